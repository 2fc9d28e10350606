// Which guesses are worth trying at a node, and in what order.
#pragma once

#include <tuple>

#include "exact/mirrors.hpp"

namespace unriddle::exact {

// 256 times the binary logarithm, drawn straight between powers of two: whole numbers, so that the
// order of guesses is the same on every machine.
inline Cost rough_log(uint64_t value) {
  const int whole = std::bit_width(value) - 1;
  return 256 * whole + Cost((value << 8 >> whole) & 255);
}

class Chooser {
 public:
  Chooser(const Problem& problem, const Numbering& numbering, Families& families)
      : guess_bounds(problem, families),
        mirrors(problem, numbering),
        problem_(problem),
        labels_(problem.weight.size()),
        others_(problem.weight.size()),
        tallies_(problem.labels) {}

  GuessBounds guess_bounds;
  Mirrors mirrors;

  // Lists the `count` most promising guesses whose bounds are below `cutoff`, one of each kind,
  // best first. Of equal guesses, the one with more `favour` comes first; one with none is left
  // out.
  void choose(Node& node, Cost cutoff, size_t count, Shortlist& list, StopSignal& signal,
              const uint32_t* favour = nullptr) {
    const bool everything = count == kAll, large = node.secrets.size() >= kSymmetric;
    const size_t looked_at = everything ? 16 : 4 * count + 8;
    const size_t copies = large && !everything ? mirrors.find(node) : 1;
    list.reset(cutoff, everything || favour ? kAll : looked_at * copies);
    guess_bounds.scan(node, list, signal);
    std::vector<Option>& options = list.options;
    if (favour) std::erase_if(options, [&](Option option) { return !favour[option.guess]; });
    const size_t sorted = std::min(options.size(), everything ? kAll : looked_at * copies);
    auto before = [&](const Option& a, const Option& b) {
      if (!favour || a.bound != b.bound || favour[a.guess] == favour[b.guess]) return a < b;
      return favour[a.guess] > favour[b.guess];
    };
    std::nth_element(options.begin(), options.begin() + sorted, options.end(), before);
    list.cut(sorted);
    std::sort(options.begin(), options.end(), before);
    guess_bounds.work += 30 * sorted;
    if (large && (!everything || (sorted > 4 && mirrors.find(node)))) {
      mirrors.thin(options, guess_bounds.work);
    }
    if (!everything) list.cut(looked_at);
    refine(node, options, std::min(looked_at, options.size()));
    list.cut(count);
  }

  // A good guess at little cost: of those that split a sample well, the best for the whole node.
  Guess promising(const Node& node, StopSignal& signal) {
    constexpr Cost kSample = 40;
    std::vector<Secret> sample;
    Node judges = node;
    judges.weight = 0;
    // At even steps through the weight.
    Cost passed = 0;
    for (Secret secret : node.secrets) {
      const Cost before = std::exchange(passed, passed + problem_.weight[secret]);
      if (passed * kSample / node.weight == before * kSample / node.weight) continue;
      sample.push_back(secret), judges.weight += problem_.weight[secret];
    }
    judges.secrets = sample;
    Shortlist list;
    list.reset(kImpossible, 16);
    guess_bounds.scan(judges, list, signal);
    std::pair best(kImpossible, problem_.guess_of[node.secrets[0]]);
    for (const Option& option : list.options) {
      best = std::min(best, {estimate(node, option.guess), option.guess});
    }
    return best.second;
  }

  // Whether `guess` tells nothing that `other` does not, so that it cannot cost less. That holds
  // only where no guess restricts the next, and only if it cannot win.
  bool outdone(const Node& node, Guess guess, Guess other) {
    if (!problem_.drops_outdone || problem_.mode != Mode::normal || can_win(node, guess))
      return false;
    const size_t size = node.secrets.size();
    problem_.label(guess, node.secrets, labels_.data());
    problem_.label(other, node.secrets, others_.data());
    size_t i = 0;
    for (; i < size; ++i) {
      Tally& tally = tallies_[others_[i]];
      if (tally.size && tally.weight != labels_[i]) break;
      tally = {1, labels_[i], 0};
    }
    const bool coarser = i == size;
    while (i--) tallies_[others_[i]] = {};
    guess_bounds.work += 2 * size;
    return coarser;
  }

 private:
  static constexpr size_t kSymmetric = 10;  // Smaller nodes are searched faster than examined.

  struct Tally {
    uint32_t size;
    Cost weight, heaviest;
  };

  bool can_win(const Node& node, Guess guess) const {
    return !problem_.won(node.secrets, guess).empty();
  }

  // The cost to expect, times 256: the simplest bound, plus what larger parts tend to add to it.
  Cost estimate(const Node& node, Guess guess) {
    const size_t size = node.secrets.size();
    problem_.label(guess, node.secrets, labels_.data());
    for (size_t i = 0; i < size; ++i) {
      Tally& tally = tallies_[labels_[i]];
      const Cost weight = problem_.weight[node.secrets[i]];
      if (!tally.size++) tally.heaviest = weight;
      tally.weight += weight;
    }
    const Cost slope = problem_.rule.counted() ? 8 : 4;  // In 32nds of a guess for each doubling.
    Cost total = 0, loss = 0;
    for (Secret s : problem_.won(node.secrets, guess)) total -= 256 * Cost{problem_.weight[s]};
    if (problem_.rule.classes) tallies_[problem_.rule.win()] = {};
    for (size_t i = 0; i < size; ++i) {
      const Tally tally = std::exchange(tallies_[labels_[i]], {});
      if (tally.size < 2) continue;
      const Cost others = tally.weight - tally.heaviest;
      loss += others;
      total += others * (rough_log(tally.size) - 256) * slope / 32;
    }
    guess_bounds.work += 10 + 5 * size;
    if (guess_bounds.is_deep(node)) {
      loss = std::min(guess_bounds.deep_loss(node, guess), kImpossible / 256);
    }
    return total + 256 * loss;
  }

  // Reorders the first `count` options by estimate, and drops those that split like a neighbour.
  void refine(const Node& node, std::vector<Option>& options, size_t count) {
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
      const size_t from = std::max(equal_from + 4, kept) - 4;
      auto better = [&, guess = option.guess](Option o) { return outdone(node, guess, o.guess); };
      if (std::none_of(&options[from], &options[kept], better)) options[kept++] = option;
    }
    options.erase(options.begin() + kept, options.begin() + count);
  }

  const Problem& problem_;
  std::vector<Label> labels_, others_;
  std::vector<Tally> tallies_;
  std::vector<std::tuple<Cost, size_t, Option>> ranked_;
};

}  // namespace unriddle::exact
