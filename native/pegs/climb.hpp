// Improves a guess one change at a time, by how it splits a set of secrets.
#pragma once

#include <utility>

#include "pegs/clues.hpp"

namespace unriddle {

class Climber {
 public:
  // costs[n] is the cost of a part of n secrets. The part that wins costs `win` for each.
  Climber(const Columns& secrets, int length, const int64_t* costs, int64_t win)
      : secrets_(secrets),
        rule_{Rule::counts, length},
        costs_(costs),
        win_(win),
        clues_(padded(secrets.size())) {}

  UNRIDDLE_INLINE int64_t cost(const uint8_t* guess) {
    const size_t count = secrets_.size();
    uint16_t* clues = clues_.data();
    count_all(rule_, guess, secrets_, clues);
    int64_t total = 0;
    auto take = [&](uint32_t clue, uint32_t size) {
      total += clue == rule_.win() ? size * win_ : costs_[size];
    };
    if (count <= 2 * rule_.win()) {
      for (size_t i = 0; i < count; ++i) ++sizes_[0][clues[i]];
      for (size_t i = 0; i < count; ++i) take(clues[i], std::exchange(sizes_[0][clues[i]], 0));
      return total;
    }
    // Several tallies, because neighbours often earn one clue and would wait on one counter.
    size_t i = 0;
    for (; i + kTallies <= count; i += kTallies) {
      for (size_t t = 0; t < kTallies; ++t) ++sizes_[t][clues[i + t]];
    }
    for (; i < count; ++i) ++sizes_[0][clues[i]];
    for (uint32_t clue = 0; clue <= rule_.win(); ++clue) {
      uint32_t size = 0;
      for (auto& tally : sizes_) size += std::exchange(tally[clue], 0);
      take(clue, size);
    }
    return total;
  }

  // One pass over every swap and every change of a symbol. Steps that cost the same are taken too,
  // to cross the plateaus of small sets.
  UNRIDDLE_INLINE int64_t sweep(uint8_t* guess, int64_t best, int symbols, bool repeats,
                                Random& random) {
    const int length = rule_.length, first = random.below(length);
    for (int turn = 0; turn < length; ++turn) {
      const int p = (first + turn) % length, shift = random.below(symbols);
      for (int step = 0; step < symbols + p; ++step) {
        const bool swap = step >= symbols;
        const int q = swap ? step - symbols : p;
        const uint8_t old = guess[p], offered = swap ? guess[q] : uint8_t((step + shift) % symbols);
        if (offered == old) continue;
        if (!swap && !repeats && std::count(guess, guess + length, offered)) continue;
        guess[q] = old, guess[p] = offered;
        if (const int64_t after = cost(guess); after <= best) {
          best = after;
        } else {
          guess[q] = offered, guess[p] = old;
        }
      }
    }
    return best;
  }

 private:
  static constexpr size_t kTallies = 4;

  const Columns& secrets_;
  const Rule rule_;
  const int64_t* costs_;
  const int64_t win_;
  std::vector<uint16_t> clues_;
  uint32_t sizes_[kTallies][kMaxLength * (kMaxLength + 1) + 1] = {};
};

}  // namespace unriddle
