// Simulated annealing towards a Mastermind code that fits the clues (see clues.hpp).
//
// A move is a past guess with its two counts: the symbols that are exact, in the right position,
// and those that are shared with the secret, in any position. A code fits if, as the secret, it
// would have given every move its counts.
//
// Annealing finds codes that nearly fit, for when the other searches find none that does. A code's
// error is the sum, over the moves, of the squared differences between the counts that it would
// have given and the true ones. So a code fits just when its error is 0. Each step swaps two
// symbols or replaces one, and updates the differences from tables instead of scoring the code
// again.
//
// `anneal` in unriddle/kernels/pegs.py is the wrapper.
#pragma once

#include <bit>

#include "pegs/clues.hpp"

namespace unriddle {

// The tables for one set of clues. Annealing does not change them, so threads can share one.
class Annealer {
 public:
  // This is a game's limit of 200 guesses, rounded up to a multiple of kGroup.
  static constexpr int kMaxMoves = 224;

  explicit Annealer(const Clues& clues)
      : clues_(clues),
        padded_moves_((clues.moves() + kGroup - 1) / kGroup * kGroup),
        exact_gains_(clues.length() * clues.symbols * padded_moves_),
        shared_gains_((clues.length() + 1) * clues.symbols * padded_moves_) {
    for (int m = 0; m < clues.moves(); ++m) {
      for (int p = 0; p < clues.length(); ++p) {
        const int symbol = clues.guesses[m][p];
        exact_gains_[offset(p, symbol) + m] = 1;
        for (int n = 0; n < clues.copies(m, symbol); ++n) shared_gains_[offset(n, symbol) + m] = 1;
      }
    }
  }

  // Anneals `code` in place for this many `steps`, and returns the error of the final code.
  UNRIDDLE_INLINE int anneal(uint8_t* code, int steps, Random random) const {
    const int length = clues_.length(), width = padded_moves_;
    // For each move, these hold the code's count less the true count.
    int16_t exact[kMaxMoves] = {}, shared[kMaxMoves] = {};
    int copies[kMaxSymbols] = {}, error = 0;
    for (int p = 0; p < length; ++p) {
      const int16_t* more_exact = exact_gains(p, code[p]);
      const int16_t* more_shared = shared_gains(copies[code[p]]++, code[p]);
      for (int m = 0; m < width; ++m) {
        exact[m] += more_exact[m];
        shared[m] += more_shared[m];
      }
    }
    for (int m = 0; m < clues_.moves(); ++m) {
      exact[m] = int16_t(exact[m] - clues_.exact(m));
      shared[m] = int16_t(shared[m] - clues_.shared(m));
      error += exact[m] * exact[m] + shared[m] * shared[m];
    }

    for (int step = 0; step < steps; ++step) {
      // Three steps in four swap positions p and q. The fourth puts a random symbol at p.
      const bool is_swap = step % 4 != 0;
      const int p = random.below(length), q = random.below(length), old_symbol = code[p];
      const int new_symbol = is_swap ? code[q] : random.below(clues_.symbols);
      if (new_symbol == old_symbol || (!is_swap && !clues_.repeats && copies[new_symbol])) continue;

      // Both kinds of step change the exact matches at p. A swap also changes those at q, while a
      // new symbol changes what is shared. A mask sends that second change to the right count, so
      // that one vector loop serves both kinds.
      const int16_t *gained = exact_gains(p, new_symbol), *lost = exact_gains(p, old_symbol);
      const int16_t* also_gained =
          is_swap ? exact_gains(q, old_symbol) : shared_gains(copies[new_symbol], new_symbol);
      const int16_t* also_lost =
          is_swap ? exact_gains(q, new_symbol) : shared_gains(copies[old_symbol] - 1, old_symbol);
      int16_t new_exact[kMaxMoves], new_shared[kMaxMoves];
      const int16_t swap_mask = is_swap ? -1 : 0;
      int new_error = 0;
      for (int group = 0; group < width; group += kGroup) {
        for (int m = group; m < group + kGroup; ++m) {
          const int16_t change = int16_t(also_gained[m] - also_lost[m]);
          const int16_t e = new_exact[m] =
              int16_t(exact[m] + gained[m] - lost[m] + (change & swap_mask));
          const int16_t s = new_shared[m] = int16_t(shared[m] + (change & ~swap_mask));
          new_error += e * e + s * s;
        }
      }

      // This is the Metropolis rule: each `temperature` sixteenths of extra error halve the chance
      // of taking the step. The 256 converts both factors on the right from sixteenths.
      const int temperature = kCold + int(int64_t(kHot - kCold) * (steps - step) / steps);
      if (new_error > error && (new_error - error) * 256 > temperature * draw_exponential(random)) {
        continue;
      }
      error = new_error;
      std::copy_n(new_exact, width, exact);
      std::copy_n(new_shared, width, shared);
      code[p] = uint8_t(new_symbol);
      if (is_swap) {
        code[q] = uint8_t(old_symbol);
      } else {
        --copies[old_symbol];
        ++copies[new_symbol];
      }
    }
    return error;
  }

 private:
  // The moves are padded to a multiple of this, so that the vector loop has no remainder.
  static constexpr int kGroup = 32;
  // The temperature, in sixteenths of a unit of error, falls in a straight line from kHot to kCold.
  static constexpr int kHot = 24, kCold = 8;

  // Returns about log2(1 / u) in sixteenths, for u drawn evenly from 0 to 1.
  static int draw_exponential(Random& random) {
    const uint64_t bits = random.next();
    return std::countl_zero(bits) * 16 + int(bits % 16);
  }

  int offset(int row, int symbol) const { return (row * clues_.symbols + symbol) * padded_moves_; }

  // Returns, for each move, 1 if the symbol at this position is an exact match, and otherwise 0.
  const int16_t* exact_gains(int position, int symbol) const {
    return exact_gains_.data() + offset(position, symbol);
  }

  // Returns, for each move, 1 if a code with this many `copies` of the symbol would share one more
  // by getting another, and otherwise 0.
  const int16_t* shared_gains(int copies, int symbol) const {
    return shared_gains_.data() + offset(copies, symbol);
  }

  const Clues& clues_;
  const int padded_moves_;
  std::vector<int16_t> exact_gains_, shared_gains_;
};

}  // namespace unriddle
