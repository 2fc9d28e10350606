// Skips guesses that mirror an earlier one, in games where positions and symbols are all alike.
#pragma once

#include <array>
#include <cstring>
#include <numeric>
#include <vector>

#include "common/scoring.hpp"

namespace unriddle {

// Permutations of positions and symbols that leave every played guess as it is. They map
// candidates to candidates and keep the size of every part.
class Symmetry {
 public:
  static constexpr int kMaxSymbols = 32;

  Symmetry(const std::vector<const uint8_t*>& played, int length)
      : played_(played), length_(length) {
    std::array<bool, kMaxSymbols> used{};
    for (const uint8_t* guess : played) {
      for (int p = 0; p < length; ++p) used[guess[p]] = true;
    }
    for (int s = 0; s < kMaxSymbols; ++s) {
      if (!used[s]) unplayed_.push_back(uint8_t(s));
    }
    for (int p = 0; p < length; ++p) {
      twin_[p] = p - 1;
      auto same = [&](const uint8_t* guess) { return guess[p] == guess[twin_[p]]; };
      while (twin_[p] >= 0 && !std::all_of(played.begin(), played.end(), same)) --twin_[p];
    }
    Mirror start;
    start.symbol.fill(kUnset);
    extend(start, 0, 0, 0);
  }

  // False only if some symmetry turns the code into an earlier one.
  bool is_first(const uint8_t* code) const {
    for (int p = 0; p < length_; ++p) {
      if (twin_[p] >= 0 && code[twin_[p]] > code[p]) return false;
    }
    return std::none_of(mirrors_.begin(), mirrors_.end(),
                        [&](const Mirror& mirror) { return comes_earlier(mirror, code); });
  }

 private:
  static constexpr uint8_t kUnset = 255;
  // Any subset of the symmetries is sound, so the search for them may stop early.
  static constexpr size_t kMaxMirrors = 720, kMaxSteps = 100000;

  struct Mirror {
    std::array<uint8_t, kMaxLength> source;
    std::array<uint8_t, kMaxSymbols> symbol;
  };

  void extend(const Mirror& mirror, int p, uint32_t sources, uint32_t images) {
    if (p == length_) return mirrors_.push_back(mirror);
    for (int source = 0; source < length_; ++source) {
      if (mirrors_.size() == kMaxMirrors || ++steps_ > kMaxSteps) return;
      // Twin positions stay in order: `is_first` sorts them instead.
      const bool in_order = twin_[source] < 0 || sources >> twin_[source] & 1;
      if (sources >> source & 1 || !in_order) continue;
      Mirror next = mirror;
      next.source[p] = uint8_t(source);
      uint32_t taken = images;
      auto stays = [&](const uint8_t* guess) {
        uint8_t& image = next.symbol[guess[source]];
        if (image == kUnset && !(taken >> guess[p] & 1)) image = guess[p], taken |= 1u << guess[p];
        return image == guess[p];
      };
      if (std::all_of(played_.begin(), played_.end(), stays)) {
        extend(next, p + 1, sources | 1u << source, taken);
      }
    }
  }

  // Unplayed symbols are interchangeable, so the image takes them in order.
  bool comes_earlier(const Mirror& mirror, const uint8_t* code) const {
    auto symbol = mirror.symbol;
    for (int p = 0, fresh = 0; p < length_; ++p) {
      uint8_t& image = symbol[code[mirror.source[p]]];
      if (image == kUnset) image = unplayed_[fresh++];
      if (image != code[p]) return image < code[p];
    }
    return false;
  }

  std::vector<const uint8_t*> played_;
  int length_;
  std::array<int, kMaxLength> twin_{};  // The last earlier position that every guess treats alike.
  std::vector<uint8_t> unplayed_;
  std::vector<Mirror> mirrors_;
  size_t steps_ = 0;
};

}  // namespace unriddle
