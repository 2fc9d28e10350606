// Finds the best play when no strategy can win every secret within the guess limit.
//
// With BILLS, FILLS and HILLS still possible and one guess left, two of them will be lost whatever
// is played. `Search`, the branch and bound in search.hpp, only reports that such a position is
// impossible. The search here loses as little weight as it can, and among the ways to do that,
// takes the fewest guesses.
//
// A node is a position of the game, with the secrets that are still possible there. A guess divides
// them into parts, one for each clue. A cost is the number of guesses that it takes to find each
// secret, times the secret's weight (how likely it is), summed over the secrets. problem.hpp has
// the details. Python calls this through `rescue` and `totals`, in module.cpp.
#pragma once

#include <map>

#include "exact/search.hpp"

namespace unriddle::exact {

// The result of a strategy. Outcomes are ordered by `lost` and then by `total`, and the default is
// worse than any real one.
struct Outcome {
  // The weight of the secrets that are not won in time.
  Cost lost = kImpossible;
  // The cost, in which a lost secret counts one guess more than the limit.
  Cost total = kImpossible;
  // Whether it is proved that no strategy does better.
  bool proved = true;

  bool operator<(const Outcome& other) const {
    return std::pair(lost, total) < std::pair(other.lost, other.total);
  }
};

// A depth-first search for the least `Outcome`. It hands parts in which nothing need be lost back
// to `Search`, whose bounds are far tighter.
class BestEffortSearch {
 public:
  // The default size of the largest part that goes to `Search` first. Among more secrets, a search
  // for a way to win them all is long when there is none.
  static constexpr size_t kMaxExactSecrets = 12;

  // Prepare to search nodes with up to `guesses_left` guesses left, trying the `width` most
  // promising guesses at each turn, or every guess if it is kAll. A part of up to
  // `max_exact_secrets` secrets goes to `search` first. The callers check that the game has a
  // limit, so `guesses_left` is never kNoLimit.
  BestEffortSearch(const Problem& problem, Search& search, int guesses_left, size_t width,
                   size_t max_exact_secrets = kMaxExactSecrets)
      : problem_(problem),
        search_(search),
        width_(width),
        max_exact_secrets_(max_exact_secrets),
        frames_(guesses_left + 1) {}

  // Return the outcome of playing a guess at a node. If the sum over its parts reaches `cutoff`,
  // stop and return the sum so far. A guess that neither wins nor tells anything gets the default
  // outcome, except at the root.
  Outcome play(const Node& node, Guess guess, const Outcome& cutoff) {
    search_.check_limits();
    Partition& partition = frames_[node.guesses_left].partition;
    search_.partition_node(partition, node, guess);
    if (Search::is_useless(partition, node)) return {};
    std::sort(partition.parts.begin(), partition.parts.end(), Search::is_heavier);
    Outcome sum{0, node.weight};
    for (Part& part : partition.parts) {
      if (!(sum < cutoff)) break;
      const Outcome part_outcome = solve(partition, part);
      sum = {sum.lost + part_outcome.lost, sum.total + part_outcome.total,
             sum.proved && part_outcome.proved};
    }
    return sum;
  }

  // Return the best outcome found for one part of a partition.
  Outcome solve(Partition& partition, Part& part) {
    const Node& node = part.node;
    // A last guess wins the most weight that it can, and the rest is lost. Every secret pays for
    // the guesses that are left, and a lost one pays for one more.
    if (node.guesses_left <= 1) {
      const Cost won = node.guesses_left ? problem_.best_win(node.secrets).first : 0;
      const Cost lost = node.weight - won;
      return {lost, node.guesses_left * node.weight + lost};
    }
    // Two secrets can be guessed in turn, so the part came with its exact cost. For a larger one,
    // `recall` looks up what earlier searches found.
    if (node.secrets.size() <= 2) return {0, part.bounds.upper};
    search_.recall(partition, part);
    // As a cutoff, kImpossible asks for the exact cost. As an upper bound, it means that no
    // strategy was found that wins every secret. Bounds are `settled` once they meet.
    if (node.secrets.size() <= max_exact_secrets_) search_.solve(part, kImpossible);
    if (part.bounds.upper < kImpossible && part.bounds.settled()) return within_limit(part);
    // The key lists the secrets and then the legal guesses. Between them are the guesses left,
    // raised above every secret's number so that they also separate the two lists.
    std::vector<uint32_t> key(node.secrets.begin(), node.secrets.end());
    key.push_back(kNoSecret + node.guesses_left);
    key.insert(key.end(), node.legal_guesses.begin(), node.legal_guesses.end());
    // `work` is a running estimate of the time spent, in nanoseconds, which a caller may limit.
    search_.work() += 200 + 2 * key.size();
    if (const auto cached = cache_.find(key); cached != cache_.end()) return cached->second;
    // With two guesses left, the parts need no search, so every guess can be tried.
    const size_t width = node.guesses_left == 2 ? kAll : width_;
    // Try the most promising guess alone first, since it often loses nothing.
    Outcome best;
    try_best_guesses(node, 1, best);
    if (best.lost && width > 1) try_best_guesses(node, width, best);
    // The loop over guesses stops at the first that loses nothing, so it proves no such total.
    // `Search` can improve on that total, or prove it. Its cutoff is exclusive, so adding 1 lets it
    // confirm an equal total.
    best.proved &= best.lost && width == kAll;
    if (!best.lost && width > 1) {
      search_.solve(part, best.total + 1);
      if (part.bounds.upper <= best.total) best = within_limit(part);
    }
    cache_[std::move(key)] = best;
    return best;
  }

 private:
  // The buffers for one level of the recursion.
  struct Frame {
    Partition partition;
    Shortlist list;
  };

  // Return the outcome of a part for which `Search` found a strategy that wins every secret.
  static Outcome within_limit(const Part& part) {
    return {0, part.bounds.upper, part.bounds.proved};
  }

  // Play the `count` most promising guesses, and lower `best` to the best outcome. Stop as soon as
  // one loses nothing.
  void try_best_guesses(const Node& node, size_t count, Outcome& best) {
    Shortlist& list = frames_[node.guesses_left].list;
    // With two guesses left, one secret of each part is won. A guess's lower bound (see
    // guess_bounds.hpp) is then twice the node's weight, less what it wins at once, plus the weight
    // that it loses. So the bound shows whether it can match `best`. That needs bounds that add
    // nothing for a large part, which a huge `max_parts` ensures. That field limits how many parts
    // a guess can make. With cells in the format `bits`, a scan may lower it again before it
    // computes the bounds, so no cutoff is used there.
    Node unrestricted = node;
    unrestricted.max_parts = kMaxSecrets;
    const bool bounded =
        node.guesses_left == 2 && problem_.cell_format != Problem::CellFormat::bits;
    const Cost cutoff = bounded ? Search::add(2 * node.weight + 1, best.lost) : kImpossible;
    search_.picker().choose(unrestricted, cutoff, count, list, search_.context->signal);
    for (const BoundedGuess& option : list.options) {
      const Outcome outcome = play(node, option.guess, best);
      const bool proved = best.proved && outcome.proved;
      best = std::min(best, outcome);
      best.proved = proved;
      if (!best.lost) return;
    }
  }

  const Problem& problem_;
  Search& search_;
  size_t width_, max_exact_secrets_;
  std::vector<Frame> frames_;  // One for each number of guesses left.
  std::map<std::vector<uint32_t>, Outcome> cache_;
};

}  // namespace unriddle::exact
