// The moves of a game of Mastermind, which the searches in this folder take as their constraints.
//
// A code is a row of symbol numbers. A move is a guess with the two counts that it was told: its
// exact matches, in the right position, and its shared symbols, in any position. Against the secret
// 1234, the guess 1325 has 1 exact and 3 shared. A code fits if, as the secret, it would have given
// every guess its counts.
#pragma once

#include <cstdint>
#include <vector>

#include "shared/random.hpp"
#include "shared/scoring.hpp"

namespace unriddle {

// The most different symbols (colours) that a game may have.
constexpr int kMaxSymbols = 32;

// A view of the arrays of `Clues` in unriddle/kernels/pegs.py.
struct Clues {
  Codes guesses;          // A table in which guesses[move] points to the symbols of that guess.
  const uint8_t* counts;  // Two for each guess: exact, then shared (exact + misplaced).
  int symbols;            // The symbols are numbered from 0 to symbols - 1.
  bool repeats;           // Whether a code may hold a symbol more than once.

  int length() const { return guesses.length; }
  int moves() const { return int(guesses.size); }
  int exact(int move) const { return counts[2 * move]; }
  int shared(int move) const { return counts[2 * move + 1]; }

  // Returns how often the symbol occurs in the move's guess.
  int copies(int move, int symbol) const {
    return int(std::count(guesses[move], guesses[move] + length(), symbol));
  }
};

}  // namespace unriddle
