// Partial assignments, many at a time.
#pragma once

#include <vector>

#include "alphametics/sum.hpp"

namespace unriddle::alphametics {

// A digit for one letter, after those that its parent gave to the letters before.
struct Trial {
  Digits free;      // Still unused.
  uint16_t parent;  // Its place among the trials of the letter before.
  uint8_t digit;
  bool unsure;  // Exact arithmetic must confirm it.
};

using Trials = std::vector<Trial>;

// Keeps the trials for which passes(index) is true. Which those are cannot be predicted, so there
// is no branch.
template <class Passes>
void keep(Trials& trials, Passes&& passes) {
  size_t kept = 0;
  for (size_t i = 0; i < trials.size(); ++i) {
    const bool passed = passes(i);
    trials[kept] = trials[i], kept += passed;
  }
  trials.resize(kept);
}

}  // namespace unriddle::alphametics
