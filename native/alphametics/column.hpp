// Goes through the ways to fill a column of a sum, which is most of the work of grading a puzzle.
#pragma once

#include <vector>

#include "alphametics/sum.hpp"

namespace unriddle::alphametics {

// sum(weight * value) + constant = 0. The last two unknowns are carries; the others differ.
struct Column {
  std::vector<int64_t> weights;
  std::vector<Digits> sets;
  std::vector<Digits> kept = std::vector<Digits>(sets.size());  // The values that some way uses.

  bool fill(size_t unknown, int64_t sum, Digits used) {
    const bool carry = unknown + 2 == sets.size();
    Digits working = 0;
    for (Digits rest = sets[unknown] & ~(carry ? 0 : used); rest; rest &= rest - 1) {
      const int value = lowest(rest);
      const int64_t total = sum + weights[unknown] * value;
      if (carry ? close(total) : fill(unknown + 1, total, used | only(value)))
        working |= only(value);
    }
    kept[unknown] |= working;
    return working;
  }

  bool close(int64_t sum) {
    const int64_t carry = sum / -weights.back();
    if (carry * -weights.back() != sum || carry < 0 || carry > 63) return false;
    const Digits found = sets.back() & only(int(carry));
    kept.back() |= found;
    return found;
  }
};

}  // namespace unriddle::alphametics
