// Move ordering: which guesses are worth trying at a node, and in what order.
//
// Branch and bound prunes most when it tries the best guess first. The picker takes the guesses
// whose lower bounds are below the cutoff (guess_bounds.hpp), and keeps one of each set of
// symmetric guesses (symmetry_reduction.hpp). It then reorders the first few by an estimate of
// their true cost, and drops those that another dominates.
//
// A node is a position of the game, with the secrets that are still possible there. A guess divides
// them into parts, one for each clue. A label is a number that stands for a clue. A cost is the
// number of guesses that it takes to find each secret, times the secret's weight (how likely it
// is), summed over the secrets. The cutoff is the cost from which a guess is of no interest.
// `guess_bounds.work` is a running estimate of the time spent, in nanoseconds.
//
// A node lists its secrets heaviest first. A scan computes a lower bound for each legal guess, and
// collects the best in a `Shortlist`. `reset` gives that list a cutoff and the number of guesses to
// keep. `truncate` shortens it, and keeps the least bound of those dropped as `unlisted_bound`.
#pragma once

#include <tuple>

#include "exact/symmetry_reduction.hpp"

namespace unriddle::exact {

// Return about 256 * log2(value), interpolated linearly between powers of two. `value` must be
// positive. It uses only integers, so that the order of guesses is the same on every machine.
inline Cost fixed_point_log2(uint64_t value) {
  const int whole = std::bit_width(value) - 1;
  return 256 * whole + Cost((value << 8 >> whole) & 255);
}

// Lists the guesses to try at a node. It holds scratch buffers, so each thread has its own.
class GuessPicker {
 public:
  GuessPicker(const Problem& problem, const CodeNumbering& numbering, Families& families)
      : guess_bounds(problem, families),
        symmetry(problem, numbering),
        problem_(problem),
        labels_(problem.weight.size()),
        other_labels_(problem.weight.size()),
        tallies_(problem.label_count) {}

  GuessBounds guess_bounds;
  SymmetryReducer symmetry;

  // Fill `list` with up to `count` guesses whose bounds are below `cutoff`, most promising first. A
  // guess that is symmetric to a listed one, or dominated by it, may be left out. A `count` of kAll
  // sets no limit. The scan may also lower the node's `max_parts`.
  //
  // `preference`, if given, has a number for each guess. Of guesses with equal bounds, the one with
  // the higher number comes first, and a guess with 0 is left out.
  void choose(Node& node, Cost cutoff, size_t count, Shortlist& list, StopSignal& signal,
              const uint32_t* preference = nullptr) {
    const bool wants_all = count == kAll;
    const bool use_symmetry = node.secrets.size() >= kMinSecretsForSymmetry;
    // Bounds rank guesses only roughly, so estimate more guesses than are wanted. Collect more
    // still if symmetry is going to remove most of them: it keeps one guess from each orbit, or set
    // of guesses that are symmetric to one another.
    const size_t estimated_count = wants_all ? 16 : 4 * count + 8;
    const size_t orbit_size = use_symmetry && !wants_all ? symmetry.find_symmetries(node) : 1;
    // The list breaks ties by index, so with a `preference` it must keep every guess for now.
    list.reset(cutoff, wants_all || preference ? kAll : estimated_count * orbit_size);
    guess_bounds.scan(node, list, signal);
    std::vector<BoundedGuess>& options = list.options;
    if (preference) {
      std::erase_if(options, [&](BoundedGuess option) { return !preference[option.guess]; });
    }
    const size_t sorted_count =
        std::min(options.size(), wants_all ? kAll : estimated_count * orbit_size);
    auto before = [&](const BoundedGuess& a, const BoundedGuess& b) {
      if (!preference || a.bound != b.bound || preference[a.guess] == preference[b.guess]) {
        return a < b;
      }
      return preference[a.guess] > preference[b.guess];
    };
    std::nth_element(options.begin(), options.begin() + sorted_count, options.end(), before);
    list.truncate(sorted_count);
    std::sort(options.begin(), options.end(), before);
    guess_bounds.work += 30 * sorted_count;
    // When all guesses are wanted, look for symmetries only now, and only if several remain.
    // `find_symmetries` never returns 0. It is called to store them for `keep_one_per_orbit`.
    if (use_symmetry && (!wants_all || (sorted_count > 4 && symmetry.find_symmetries(node)))) {
      symmetry.keep_one_per_orbit(options, guess_bounds.work);
    }
    if (!wants_all) list.truncate(estimated_count);
    rank_by_estimate(node, options, std::min(estimated_count, options.size()));
    list.truncate(count);
  }

  // Return a good guess at little cost. Scan a sample of about 40 secrets, and of the 16 guesses
  // with the best bounds, take the one with the best estimate for the whole node.
  Guess quick_best_guess(const Node& node, StopSignal& signal) {
    constexpr Cost kSampleSize = 40;
    std::vector<Secret> sample;
    Node sample_node = node;
    sample_node.weight = 0;
    // Systematic sampling: take a secret whenever the cumulative weight passes another step.
    Cost cumulative_weight = 0;
    for (Secret secret : node.secrets) {
      const Cost before = cumulative_weight;
      cumulative_weight += problem_.weight[secret];
      if (cumulative_weight * kSampleSize / node.weight == before * kSampleSize / node.weight) {
        continue;
      }
      sample.push_back(secret);
      sample_node.weight += problem_.weight[secret];
    }
    sample_node.secrets = sample;
    Shortlist list;
    list.reset(kImpossible, 16);
    guess_bounds.scan(sample_node, list, signal);
    std::pair best(kImpossible, problem_.guess_of[node.secrets[0]]);
    for (const BoundedGuess& option : list.options) {
      best = std::min(best, {estimate(node, option.guess), option.guess});
    }
    return best.second;
  }

  // Return whether `guess` tells nothing that `other` does not, so that it cannot cost less.
  //
  // That is so if each part of `other` lies within one part of `guess`. For example, a guess that
  // splits four secrets as ABC|D is dominated by one that splits them as AB|C|D, because whatever
  // strategy follows the first can follow the second too. The argument holds only where no guess
  // restricts the next, and only if `guess` cannot win. Otherwise, or if `use_dominance` is off,
  // this returns false.
  bool is_dominated(const Node& node, Guess guess, Guess other) {
    if (!problem_.use_dominance || problem_.mode != Mode::normal || can_win(node, guess)) {
      return false;
    }
    const size_t size = node.secrets.size();
    problem_.read_labels(guess, node.secrets, labels_.data());
    problem_.read_labels(other, node.secrets, other_labels_.data());
    // For each part of `other`, the tally's `weight` here holds the label that `guess` gives it.
    size_t i = 0;
    for (; i < size; ++i) {
      PartTally& tally = tallies_[other_labels_[i]];
      if (tally.size && tally.weight != labels_[i]) break;
      tally = {1, labels_[i], 0};
    }
    const bool coarser = i == size;
    while (i--) tallies_[other_labels_[i]] = {};
    guess_bounds.work += 2 * size;
    return coarser;
  }

 private:
  // A smaller node takes less time to search than to examine for symmetries.
  static constexpr size_t kMinSecretsForSymmetry = 10;

  // The number of secrets in a part, their total weight, and the weight of the heaviest.
  struct PartTally {
    uint32_t size;
    Cost weight, heaviest;
  };

  bool can_win(const Node& node, Guess guess) const {
    return !problem_.won_secrets(node.secrets, guess).empty();
  }

  // Return a heuristic score for a guess, where lower is better. It only orders guesses, and is not
  // a bound.
  //
  // The score is the simplest lower bound, plus what parts of over two secrets tend to add to it.
  // That bound charges two guesses for each secret, one fewer for a secret that is won, and one
  // more (the penalty) for each that is not the heaviest of its part. The score is in 256ths of a
  // guess, and omits twice the node's weight, which is the same for every guess.
  Cost estimate(const Node& node, Guess guess) {
    const size_t size = node.secrets.size();
    problem_.read_labels(guess, node.secrets, labels_.data());
    for (size_t i = 0; i < size; ++i) {
      PartTally& tally = tallies_[labels_[i]];
      const Cost weight = problem_.weight[node.secrets[i]];
      if (tally.size == 0) tally.heaviest = weight;
      ++tally.size;
      tally.weight += weight;
    }
    // What each doubling of a part's size adds for each of its secrets, in 32nds of a guess. Clues
    // that only count symbols, as in Mastermind, split a part less finely than Wordle's tiles do.
    const Cost slope = problem_.rule.counted() ? 8 : 4;
    Cost total = 0, penalty = 0;
    for (Secret s : problem_.won_secrets(node.secrets, guess)) {
      total -= 256 * Cost{problem_.weight[s]};
    }
    // Where one guess can win several secrets, they share the winning label, and need no more
    // guesses.
    if (problem_.rule.classes) tallies_[problem_.rule.win()] = {};
    for (size_t i = 0; i < size; ++i) {
      const PartTally tally = std::exchange(tallies_[labels_[i]], {});
      if (tally.size < 2) continue;
      const Cost others = tally.weight - tally.heaviest;
      penalty += others;
      // Subtracting 256 counts only the doublings beyond a size of two.
      total += others * (fixed_point_log2(tally.size) - 256) * slope / 32;
    }
    guess_bounds.work += 10 + 5 * size;
    // Under a rule with few clues, a large part takes many more guesses.
    if (guess_bounds.is_deep(node)) {
      penalty = std::min(guess_bounds.depth_penalty(node, guess), kImpossible / 256);
    }
    return total + 256 * penalty;
  }

  // Sort the first `count` options by estimate. Drop each that is dominated by one of the last four
  // kept options with the same estimate, since those are likely to have the same parts.
  void rank_by_estimate(const Node& node, std::vector<BoundedGuess>& options, size_t count) {
    if (count < 2) return;
    ranked_.clear();
    for (size_t i = 0; i < count; ++i) {
      ranked_.emplace_back(estimate(node, options[i].guess), i, options[i]);
    }
    std::sort(ranked_.begin(), ranked_.end());
    size_t kept = 0, equal_from = 0;
    for (size_t i = 0; i < count; ++i) {
      const auto& [estimate, _, option] = ranked_[i];
      if (i && estimate != std::get<0>(ranked_[i - 1])) equal_from = kept;
      // This is max(equal_from, kept - 4), written so that it cannot wrap below 0.
      const size_t from = std::max(equal_from + 4, kept) - 4;
      auto dominates = [&, guess = option.guess](BoundedGuess o) {
        return is_dominated(node, guess, o.guess);
      };
      if (std::none_of(&options[from], &options[kept], dominates)) options[kept++] = option;
    }
    options.erase(options.begin() + kept, options.begin() + count);
  }

  const Problem& problem_;
  std::vector<Label> labels_, other_labels_;
  std::vector<PartTally> tallies_;  // By label. All are 0 between calls.
  std::vector<std::tuple<Cost, size_t, BoundedGuess>> ranked_;
};

}  // namespace unriddle::exact
