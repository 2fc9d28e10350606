// Codes that nearly fit, by simulated annealing, for when none that fits can be found.
#pragma once

#include <bit>

#include "pegs/clues.hpp"

namespace unriddle {

class Annealer {
 public:
  explicit Annealer(const Clues& clues)
      : clues_(clues),
        width_((clues.moves() + kGroup - 1) / kGroup * kGroup),
        matches_(clues.length() * clues.symbols * width_),
        gains_((clues.length() + 1) * clues.symbols * width_) {
    for (int m = 0; m < clues.moves(); ++m) {
      for (int p = 0; p < clues.length(); ++p) {
        const int symbol = clues.guesses[m][p];
        matches_[at(p, symbol) + m] = 1;
        for (int n = 0; n < clues.copies(m, symbol); ++n) gains_[at(n, symbol) + m] = 1;
      }
    }
  }

  // Changes `code` in place. Returns its misfit: the squared errors of its exact and shared counts.
  UNRIDDLE_INLINE int anneal(uint8_t* code, int steps, Random random) const {
    const int length = clues_.length(), width = width_;
    int16_t exact[kMaxMoves] = {}, shared[kMaxMoves] = {};
    int copies[kMaxSymbols] = {}, misfit = 0;
    for (int p = 0; p < length; ++p) {
      const int16_t *match = matches(p, code[p]), *gain = gains(copies[code[p]]++, code[p]);
      for (int m = 0; m < width; ++m) exact[m] += match[m], shared[m] += gain[m];
    }
    for (int m = 0; m < clues_.moves(); ++m) {
      exact[m] = int16_t(exact[m] - clues_.exact(m));
      shared[m] = int16_t(shared[m] - clues_.shared(m));
      misfit += exact[m] * exact[m] + shared[m] * shared[m];
    }
    for (int step = 0; step < steps; ++step) {
      const int p = random.below(length), q = random.below(length), old = code[p];
      const int offered = step % 4 ? code[q] : random.below(clues_.symbols);
      if (offered == old || (step % 4 == 0 && !clues_.repeats && copies[offered])) continue;
      const bool swap = step % 4;
      // A swap changes two positions' matches; a new symbol changes one, and what is shared.
      const int16_t *in = matches(p, offered), *out = matches(p, old);
      const int16_t* more = swap ? matches(q, old) : gains(copies[offered], offered);
      const int16_t* less = swap ? matches(q, offered) : gains(copies[old] - 1, old);
      int16_t new_exact[kMaxMoves], new_shared[kMaxMoves];
      const int16_t to_exact = swap ? -1 : 0;
      int after = 0;
      for (int g = 0; g < width; g += kGroup) {
        for (int m = g; m < g + kGroup; ++m) {
          const int16_t change = int16_t(more[m] - less[m]);
          const int16_t e = new_exact[m] = int16_t(exact[m] + in[m] - out[m] + (change & to_exact));
          const int16_t s = new_shared[m] = int16_t(shared[m] + (change & ~to_exact));
          after += e * e + s * s;
        }
      }
      // Each `heat` sixteenths of extra misfit halve the chance of taking a step.
      const int heat = kCold + int(int64_t(kHot - kCold) * (steps - step) / steps);
      if (after > misfit && (after - misfit) * 256 > heat * toll(random)) continue;
      misfit = after;
      std::copy_n(new_exact, width, exact), std::copy_n(new_shared, width, shared);
      code[p] = uint8_t(offered);
      if (swap) {
        code[q] = uint8_t(old);
      } else {
        --copies[old], ++copies[offered];
      }
    }
    return misfit;
  }

  static constexpr int kMaxMoves = 224;

 private:
  static constexpr int kGroup = 32, kHot = 24, kCold = 8;

  // About log2(1 / u) in sixteenths, for u drawn evenly from 0 to 1.
  static int toll(Random& random) {
    const uint64_t bits = random.next();
    return std::countl_zero(bits) * 16 + int(bits % 16);
  }

  int at(int row, int symbol) const { return (row * clues_.symbols + symbol) * width_; }
  const int16_t* matches(int p, int symbol) const { return matches_.data() + at(p, symbol); }
  const int16_t* gains(int copies, int symbol) const { return gains_.data() + at(copies, symbol); }

  const Clues& clues_;
  const int width_;
  // For each move: whether a symbol at a position is exact, and whether one more copy is shared.
  std::vector<int16_t> matches_, gains_;
};

}  // namespace unriddle
