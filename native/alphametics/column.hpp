// What one column of a sum allows. Each rule is that of unriddle.alphametics.addition.
#pragma once

#include <span>

#include "alphametics/sum.hpp"

namespace unriddle::alphametics {

inline bool is_open(Digits set) { return set & (set - 1); }

// sum(weight * value) + constant = 0. The first `letters` unknowns differ, and the last two are
// carries. Each rule narrows `sets`, and leaves an empty one if the column cannot be filled.
struct Column {
  std::span<const int64_t> weights;
  int64_t constant;
  std::span<Digits> sets;
  size_t letters;

  void by_bounds() {
    int64_t least = constant, most = constant;
    for (size_t i = 0; i < sets.size(); ++i) least += end(i, false), most += end(i, true);
    for (size_t i = 0; i < sets.size(); ++i) {
      const int64_t low = end(i, true) - most, high = end(i, false) - least;
      for (Digits rest = sets[i]; rest; rest &= rest - 1) {
        const int64_t term = weights[i] * lowest(rest);
        if (term < low || term > high) sets[i] ^= only(lowest(rest));
      }
    }
  }

  void by_parity() {
    int64_t total = constant;
    size_t odd = 0, place = 0;
    for (size_t i = 0; i < sets.size(); ++i) {
      if (!is_open(sets[i])) total += weights[i] * lowest(sets[i]);
      if (is_open(sets[i]) && weights[i] % 2) ++odd, place = i;
    }
    if (odd == 1) sets[place] &= Digits{0x5555555555555555} << (total & 1);
    if (odd == 0 && total % 2) sets[0] = 0;
  }

  // Keeps the values that some way uses; but all of them if there are over `most` ways, unless 0.
  void by_trial(size_t most) {
    Trying trying{*this, most ? most : SIZE_MAX};
    std::fill_n(trying.kept.begin(), sets.size(), 0);
    trying.fill(0, constant, 0);
    if (trying.ways <= trying.most) std::copy_n(trying.kept.begin(), sets.size(), sets.begin());
  }

 private:
  int64_t end(size_t i, bool top) const {
    return weights[i] * ((weights[i] > 0) == top ? highest(sets[i]) : lowest(sets[i]));
  }

  struct Trying {
    Trying(const Column& column, size_t most) : column(column), most(most) {}

    const Column& column;
    size_t most, ways = 0;
    std::array<Digits, kMaxUnknowns + 2> kept;

    bool fill(size_t unknown, int64_t sum, Digits used) {
      const bool letter = unknown < column.letters, last = unknown + 1 == column.sets.size();
      Digits working = 0;
      for (Digits rest = column.sets[unknown] & ~(letter ? used : 0); rest && ways <= most;
           rest &= rest - 1) {
        const int value = lowest(rest);
        const int64_t total = sum + column.weights[unknown] * value;
        if (last ? total == 0 && ++ways : fill(unknown + 1, total, used | only(value)))
          working |= only(value);
      }
      kept[unknown] |= working;
      return working;
    }
  };
};

}  // namespace unriddle::alphametics
