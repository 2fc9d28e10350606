// Decides which guesses stay legal after a move, in the modes that restrict them.
//
// Each move reveals some facts about the secret. A later guess is tested by pretending that it is
// the secret, and comparing what the move would then have revealed. For example, CRANE against the
// secret TABLE reveals an E in the last place and an A somewhere. Hard mode then allows GRAPE,
// which has both. Strict mode does not, because GRAPE also has the R that the clue ruled out.
//
// A code is a guess or a secret, as a row of symbol numbers. A `Rule` (rule.hpp) gives the clues:
// as Wordle's tiles, as counts like Mastermind's, or from a table. The results must agree with
// `Game.objection` in Python, which says why a guess is illegal.
#pragma once

#include <bit>

#include "shared/rule.hpp"

namespace unriddle {

// How earlier clues restrict a guess. In `normal` mode they do not. In `hard` mode a guess must use
// all that was revealed, in `strict` mode it must fit every clue, and with `candidates` it must be
// a secret that fits every clue.
enum class Mode { normal, hard, strict, candidates };

// Works out what one guess that was played reveals about any code.
class Legality {
 public:
  Legality(Rule rule, const uint8_t* played)
      : rule_(rule), played_(played), played_class_(rule.class_of(played)) {
    for (int p = 0; p < rule.length; ++p) positions_of_[played[p]] |= 1u << p;
  }

  // Return what the played guess would reveal if `code` were the secret.
  //
  // For tiles, this is a set of facts with a bit for each. In the high 32 bits, bit p is set if
  // position p is an exact match. In the low 32 bits, bit p is set if `code` has at least as many
  // copies of the played symbol at p as the played guess has up to and including p. For any other
  // rule, the result is the clue's number.
  uint64_t revealed(const uint8_t* code) const {
    if (rule_.clue_table) return rule_.table_clue(Rule::number(played_), Rule::number(code));
    uint32_t exact = 0, shared = 0;
    for (int p = 0; p < rule_.length; ++p) {
      // Match this symbol with its first copy in the played guess that is still unmatched. `x & -x`
      // is the lowest set bit of x.
      const uint32_t unmatched = positions_of_[code[p]] & ~shared;
      shared |= unmatched & (0 - unmatched);
      exact |= uint32_t(code[p] == played_[p]) << p;
    }
    // Some games have classes of codes, such as 1+2=3 and 2+1=3, and a guess wins against any code
    // in its own. A class of 0 means none. The tiles do not show that win, so it gets a bit of its
    // own.
    if (played_class_ && std::popcount(shared) == rule_.length &&
        rule_.class_of(code) == played_class_) {
      exact |= 1u << kMaxLength;
    }
    if (!rule_.counted()) return uint64_t(exact) << 32 | shared;
    return rule_.counted_clue(uint8_t(std::popcount(exact)), uint8_t(std::popcount(shared)));
  }

  // Return whether a guess is legal, given the results of `revealed` for it and for the secret. It
  // must reveal all that the secret did and, except in hard mode, nothing more.
  static bool allows(Mode mode, uint64_t by_guess, uint64_t by_secret) {
    const uint64_t compared_bits = mode == Mode::hard ? by_secret : ~uint64_t{0};
    return (by_guess & compared_bits) == by_secret;
  }

 private:
  Rule rule_;
  const uint8_t* played_;
  uint32_t played_class_;
  // For each symbol, a bit for each position at which the played guess has it.
  uint32_t positions_of_[256] = {};
};

}  // namespace unriddle
