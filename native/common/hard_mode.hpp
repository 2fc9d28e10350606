// What one row of tiles demands of later guesses in hard mode, as in unriddle.core.modes.
#pragma once

#include "common/scoring.hpp"

namespace unriddle {

class HardDemands {
 public:
  HardDemands(const uint8_t* guess, uint32_t clue, int length) : guess_(guess), length_(length) {
    uint8_t marks[kMaxLength];
    for (int p = 0; p < length; ++p, clue /= 3) marks[p] = clue % 3;
    for (int p = 0; p < length; ++p) {
      fixed_[p] = marks[p] == 2;
      for (int q = 0; q < length; ++q) copies_[p] += marks[q] && guess[q] == guess[p];
    }
  }

  bool met_by(const uint8_t* code) const {
    for (int p = 0; p < length_; ++p) {
      if (fixed_[p] && code[p] != guess_[p]) return false;
      if (copies_[p] && std::count(code, code + length_, guess_[p]) < copies_[p]) return false;
    }
    return true;
  }

 private:
  const uint8_t* guess_;
  int length_;
  bool fixed_[kMaxLength] = {};
  uint8_t copies_[kMaxLength] = {};
};

}  // namespace unriddle
