// What the searches for codes under counted clues share.
#pragma once

#include <cstdint>
#include <vector>

#include "common/scoring.hpp"

namespace unriddle {

constexpr int kMaxSymbols = 32;

struct Clues {
  Codes guesses;
  const uint8_t* counts;  // For each guess: exact, then exact + misplaced.
  int symbols;
  bool repeats;

  int length() const { return guesses.length; }
  int moves() const { return int(guesses.size); }
  int exact(int move) const { return counts[2 * move]; }
  int shared(int move) const { return counts[2 * move + 1]; }
  int copies(int move, int symbol) const {
    return int(std::count(guesses[move], guesses[move] + length(), symbol));
  }
};

// SplitMix64: the standard distributions differ between libraries.
struct Random {
  uint64_t state;

  uint64_t next() {
    uint64_t z = state += 0x9E3779B97F4A7C15u;
    z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9u;
    z = (z ^ z >> 27) * 0x94D049BB133111EBu;
    return z ^ z >> 31;
  }

  int below(int bound) { return int((next() >> 32) * uint64_t(bound) >> 32); }
};

}  // namespace unriddle
