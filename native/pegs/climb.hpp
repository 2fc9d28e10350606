// Hill climbing towards a good Mastermind guess, when the guesses are too many to try them all.
//
// A guess splits a sample of secrets into parts, one for each clue that it can earn. The caller
// gives the cost of a part of each size, and a guess costs the sum over its parts. The climb
// changes or swaps one symbol at a time, and keeps each change that does not raise that cost.
//
// A clue is two counts: the symbols that are exact, in the right position, and those that are
// shared, in any position. `CodeColumns` (shared/scoring.hpp) stores the secrets so that SIMD
// instructions can score many at once, and `vectorized` compiles a loop for those instructions.
//
// `hill_climb` in unriddle/kernels/pegs.py is the wrapper.
#pragma once

#include <utility>

#include "pegs/clues.hpp"

namespace unriddle {

// Improves guesses against one set of secrets. It has scratch space, so each thread needs its own.
class HillClimber {
 public:
  // part_costs[n] is the cost of a part of n secrets, and part_costs[0] must be 0. The part that
  // the guess wins costs `win_cost` for each secret instead.
  HillClimber(const CodeColumns& secrets, int length, const int64_t* part_costs, int64_t win_cost)
      : secrets_(secrets),
        rule_{Rule::counts, length},
        part_costs_(part_costs),
        win_cost_(win_cost),
        clues_(padded(secrets.size())) {}

  // Returns the sum of the costs of the guess's parts. Call it inside `vectorized`.
  UNRIDDLE_INLINE int64_t cost(const uint8_t* guess) {
    const size_t count = secrets_.size();
    uint16_t* clues = clues_.data();
    score_all_counted(rule_, guess, secrets_, clues);
    int64_t total = 0;
    auto add_part = [&](uint32_t clue, uint32_t size) {
      total += clue == rule_.win() ? size * win_cost_ : part_costs_[size];
    };

    // The win is the highest clue. With few secrets, it is quicker to visit their clues than every
    // clue. A counter is cleared when it is read, so a part is added only once.
    if (count <= 2 * rule_.win()) {
      for (size_t i = 0; i < count; ++i) ++histograms_[0][clues[i]];
      for (size_t i = 0; i < count; ++i) {
        add_part(clues[i], std::exchange(histograms_[0][clues[i]], 0));
      }
      return total;
    }

    // Neighbouring secrets often earn the same clue and would wait on one counter, so they are
    // counted in different histograms.
    size_t i = 0;
    for (; i + kHistograms <= count; i += kHistograms) {
      for (size_t h = 0; h < kHistograms; ++h) ++histograms_[h][clues[i + h]];
    }
    for (; i < count; ++i) ++histograms_[0][clues[i]];
    for (uint32_t clue = 0; clue <= rule_.win(); ++clue) {
      uint32_t size = 0;
      for (auto& histogram : histograms_) size += std::exchange(histogram[clue], 0);
      add_part(clue, size);
    }
    return total;
  }

  // Tries every swap and every change of one symbol on `guess`, in place, and returns its new cost.
  // `best` is its cost on entry. `symbols` is the number of symbols in the game, and `repeats` says
  // whether a guess may use one twice. A step that costs the same is taken too, to cross the
  // plateaus that small sets of secrets have.
  UNRIDDLE_INLINE int64_t sweep(uint8_t* guess, int64_t best, int symbols, bool repeats,
                                Random& random) {
    const int length = rule_.length, first_position = random.below(length);
    for (int turn = 0; turn < length; ++turn) {
      const int p = (first_position + turn) % length, first_symbol = random.below(symbols);
      // The first steps put each symbol at p, and the rest swap p with each earlier position q.
      for (int step = 0; step < symbols + p; ++step) {
        const bool is_swap = step >= symbols;
        const int q = is_swap ? step - symbols : p;
        const uint8_t old_symbol = guess[p];
        const uint8_t new_symbol = is_swap ? guess[q] : uint8_t((step + first_symbol) % symbols);
        if (new_symbol == old_symbol) continue;
        if (!is_swap && !repeats && std::count(guess, guess + length, new_symbol)) continue;
        // Where q is p, the second assignment overwrites the first, here and in the undoing.
        guess[q] = old_symbol;
        guess[p] = new_symbol;
        if (const int64_t new_cost = cost(guess); new_cost <= best) {
          best = new_cost;
        } else {
          guess[q] = new_symbol;
          guess[p] = old_symbol;
        }
      }
    }
    return best;
  }

 private:
  static constexpr size_t kHistograms = 4;
  // A clue's number is exact * length + shared.
  static constexpr size_t kMaxClues = kMaxLength * (kMaxLength + 1) + 1;

  const CodeColumns& secrets_;
  const Rule rule_;
  const int64_t* part_costs_;
  const int64_t win_cost_;
  std::vector<uint16_t> clues_;                       // By secret.
  uint32_t histograms_[kHistograms][kMaxClues] = {};  // They are all 0 between guesses.
};

}  // namespace unriddle
