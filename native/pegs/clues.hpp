// What the searches for codes under counted clues share.
#pragma once

#include <cstdint>
#include <vector>

#include "shared/random.hpp"
#include "shared/scoring.hpp"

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

}  // namespace unriddle
