// Which guesses stay legal after one is played, as `Game.objection` defines it.
#pragma once

#include <bit>

#include "shared/rule.hpp"

namespace unriddle {

enum class Mode { normal, hard, strict, candidates };

class Legality {
 public:
  Legality(Rule rule, const uint8_t* played)
      : rule_(rule), played_(played), class_(rule.class_of(played)) {
    for (int p = 0; p < rule.length; ++p) places_[played[p]] |= 1u << p;
  }

  // What the guess would reveal if `code` were the secret. For tiles: its exact positions in the
  // high half, and in the low half one bit for each copy of a symbol that is exact or misplaced.
  uint64_t revealed(const uint8_t* code) const {
    if (rule_.cells) return rule_.listed_clue(Rule::number(played_), Rule::number(code));
    uint32_t exact = 0, shared = 0;
    for (int p = 0; p < rule_.length; ++p) {
      const uint32_t unmatched = places_[code[p]] & ~shared;
      shared |= unmatched & (0 - unmatched);
      exact |= uint32_t(code[p] == played_[p]) << p;
    }
    // A win shows more than its tiles do.
    if (class_ && std::popcount(shared) == rule_.length && rule_.class_of(code) == class_) {
      exact |= 1u << kMaxLength;
    }
    if (!rule_.counted()) return uint64_t(exact) << 32 | shared;
    return rule_.counted_clue(uint8_t(std::popcount(exact)), uint8_t(std::popcount(shared)));
  }

  // A guess must reveal all that the secret did and, in strict mode, no more.
  static bool allows(Mode mode, uint64_t by_guess, uint64_t by_secret) {
    return (by_guess & (mode == Mode::hard ? by_secret : ~uint64_t{0})) == by_secret;
  }

 private:
  Rule rule_;
  const uint8_t* played_;
  uint32_t class_;
  uint32_t places_[256] = {};
};

}  // namespace unriddle
