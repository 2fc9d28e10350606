// The best guesses that a scan has met so far.
#pragma once

#include <limits>

#include "exact/traps.hpp"

namespace unriddle::exact {

constexpr size_t kAll = std::numeric_limits<uint32_t>::max();

struct Option {
  Cost bound;
  Guess guess;

  auto operator<=>(const Option&) const = default;
};

// Collects the `keep` options with the least bounds below `cutoff`.
struct Shortlist {
  std::vector<Option> options;
  Cost cutoff = 0;
  Cost rest = 0;  // A lower bound for every guess that is not listed.
  size_t keep = 0;
  Traps* traps = nullptr;  // Those that it calls fatal are left out.

  void reset(Cost below, size_t count) { restart(below), keep = count, traps = nullptr; }

  void restart(Cost below) { options.clear(), cutoff = below, rest = kImpossible; }

  void skip(Cost bound) { rest = std::min(rest, bound); }

  void offer(Cost bound, Guess guess) {
    if (bound >= cutoff) return skip(bound);
    if (traps && traps->fatal(guess)) return;
    options.push_back({bound, guess});
    if (keep == 1 || options.size() / 2 >= keep) trim();
  }

  void trim() {
    if (options.size() < keep) return;
    std::nth_element(options.begin(), options.begin() + (keep - 1), options.end());
    cutoff = options[keep - 1].bound;
    cut(keep);
  }

  void cut(size_t count) {
    for (; options.size() > count; options.pop_back()) skip(options.back().bound);
  }
};

}  // namespace unriddle::exact
