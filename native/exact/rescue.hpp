// Play where the guess limit cannot be met: lose the least weight, and then take the fewest
// guesses.
#pragma once

#include <map>

#include "exact/search.hpp"

namespace unriddle::exact {

// What a strategy comes to. A secret that is lost counts one guess more than the limit.
struct Toll {
  Cost lost = kImpossible, total = kImpossible;
  bool proved = true;  // No strategy does better.

  bool operator<(const Toll& other) const {
    return std::pair(lost, total) < std::pair(other.lost, other.total);
  }
};

// Parts in which nothing need be lost go back to `Search`, whose bounds are far tighter.
class Rescue {
 public:
  // Among more secrets, a search for a way to save them all is long when there is none.
  static constexpr size_t kSmall = 12;

  // Tries `width` guesses a turn. Parts of up to `small` secrets go to `Search` first.
  Rescue(const Problem& problem, Search& search, int left, size_t width, size_t small = kSmall)
      : problem_(problem), search_(search), width_(width), small_(small), frames_(left + 1) {}

  // The toll of playing `guess`, or some part of it that already reaches the cutoff.
  Toll play(const Node& node, Guess guess, const Toll& cutoff) {
    search_.pause();
    Split& split = frames_[node.left].split;
    search_.divide(split, node, guess);
    if (Search::futile(split, node)) return {};
    std::sort(split.parts.begin(), split.parts.end(), Search::larger);
    Toll sum{0, node.weight};
    for (Part& part : split.parts) {
      if (!(sum < cutoff)) break;
      const Toll own = solve(split, part);
      sum = {sum.lost + own.lost, sum.total + own.total, sum.proved && own.proved};
    }
    return sum;
  }

  Toll solve(Split& split, Part& part) {
    const Node& node = part.node;
    if (node.left <= 1) {
      const Cost lost = node.weight - (node.left ? problem_.best_win(node.secrets).first : 0);
      return {lost, node.left * node.weight + lost};
    }
    if (node.secrets.size() <= 2) return {0, part.bounds.upper};
    search_.recall(split, part);
    if (node.secrets.size() <= small_) search_.solve(part, kImpossible);
    if (part.bounds.upper < kImpossible && part.bounds.settled()) return within_limit(part);
    std::vector<uint32_t> key(node.secrets.begin(), node.secrets.end());
    key.push_back(kNoSecret + node.left);
    key.insert(key.end(), node.pool.begin(), node.pool.end());
    search_.work() += 200 + 2 * key.size();
    if (const auto known = known_.find(key); known != known_.end()) return known->second;
    // The last guess but one is cheap enough to choose from them all.
    const size_t width = node.left == 2 ? kAll : width_;
    Toll best;
    try_best(node, 1, best);
    if (best.lost && width > 1) try_best(node, width, best);
    best.proved &= best.lost && width == kAll;
    if (!best.lost && width > 1) {
      search_.solve(part, best.total + 1);
      if (part.bounds.upper <= best.total) best = within_limit(part);
    }
    return known_[std::move(key)] = best;
  }

 private:
  struct Frame {
    Split split;
    Shortlist list;
  };

  static Toll within_limit(const Part& part) { return {0, part.bounds.upper, part.bounds.proved}; }

  void try_best(const Node& node, size_t count, Toll& best) {
    Shortlist& list = frames_[node.left].list;
    // With two guesses left a guess loses its loss, which bounds hold if they ignore capacity.
    Node roomy = node;
    roomy.reach = kMaxSecrets;
    const bool bounded = node.left == 2 && problem_.cells != Problem::Cells::bits;
    const Cost cutoff = bounded ? Search::add(2 * node.weight + 1, best.lost) : kImpossible;
    search_.chooser().choose(roomy, cutoff, count, list, search_.call->signal);
    for (const Option& option : list.options) {
      const Toll toll = play(node, option.guess, best);
      const bool proved = best.proved && toll.proved;
      best = std::min(best, toll), best.proved = proved;
      if (!best.lost) return;
    }
  }

  const Problem& problem_;
  Search& search_;
  size_t width_, small_;
  std::vector<Frame> frames_;  // One for each number of guesses left.
  std::map<std::vector<uint32_t>, Toll> known_;
};

}  // namespace unriddle::exact
