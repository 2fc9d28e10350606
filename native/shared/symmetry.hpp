// Permutations of positions and symbols that preserve some codes.
//
// Nothing needs every such permutation: each one that is used has been checked.
#pragma once

#include <array>
#include <numeric>
#include <utility>

#include "shared/scoring.hpp"

namespace unriddle {

inline uint64_t mix(uint64_t value) {
  value = (value + 1) * 0x9E3779B97F4A7C15u;
  return (value ^ value >> 29) * 0xBF58476D1CE4E5B9u >> 7;
}

class Symmetry {
 public:
  static constexpr int kMaxSymbols = 32;

  struct Permutation {
    std::array<uint8_t, kMaxLength> place;  // Where each position goes.
    std::array<uint8_t, kMaxSymbols> symbol;
  };

  Symmetry(int length, int symbols) : length_(length), symbols_(symbols) {
    std::iota(identity_.place.begin(), identity_.place.end(), uint8_t{0});
    std::iota(identity_.symbol.begin(), identity_.symbol.end(), uint8_t{0});
  }

  // Those that leave each played guess and its clue alone, and so map candidates to candidates.
  Symmetry(Rule rule, const std::vector<const uint8_t*>& played)
      : Symmetry(rule.length, kMaxSymbols) {
    const int length = rule.length;
    take_profile(played.size(), [&](size_t i) { return std::pair(played[i], uint32_t(mix(i))); });
    found.push_back(identity_);
    try_orders(7, [&](const Permutation& move) {
      return std::ranges::all_of(played, [&](const uint8_t* code) {
        if (!rule.counted()) return false;  // Tiles would move with their positions.
        auto stays = [&](uint8_t p) { return move.symbol[code[p]] == code[move.place[p]]; };
        return std::all_of(&identity_.place[0], identity_.place.data() + length, stays);
      });
    });
    for (uint8_t c = 0; c < kMaxSymbols; ++c) {
      auto has = [&](const uint8_t* code) { return std::count(code, code + length, c); };
      if (std::ranges::none_of(played, has)) unplayed_.push_back(c);
    }
    // `is_first` reads an image from the left, so it needs where each position comes from.
    for (Permutation& move : found) {
      const auto place = move.place;
      for (uint8_t p = 0; p < length; ++p) move.place[place[p]] = p;
      for (uint8_t c : unplayed_) move.symbol[c] = kMaxSymbols;
    }
  }

  std::vector<Permutation> found;
  // How often each symbol stands at each position, which a permutation must preserve.
  uint32_t profile[kMaxSymbols][kMaxLength];
  uint64_t column[kMaxLength];

  template <class WeightedCode>
  void take_profile(size_t size, WeightedCode&& weighted_code) {
    for (int c = 0; c < symbols_; ++c) std::fill_n(profile[c], length_, 0);
    for (size_t i = 0; i < size; ++i) {
      const auto [code, weight] = weighted_code(i);
      for (int p = 0; p < length_; ++p) profile[code[p]][p] += weight;
    }
    for (int p = 0; p < length_; ++p) {
      column[p] = 0;
      for (int c = 0; c < symbols_; ++c) column[p] += mix(profile[c][p]);
    }
  }

  // Finds those that suit the profile and that `holds` accepts. Returns roughly how many they
  // generate, counting no more than `most` for the symbols alone.
  template <class Holds>
  size_t find(size_t most, Holds&& holds) {
    found.clear();
    size_t order = 1, twins[kMaxSymbols];
    for (int c = 0; c < symbols_; ++c) {
      twins[c] = 1;
      for (int d = c; d-- && twins[c] == 1;) {
        if (!std::equal(profile[c], profile[c] + length_, profile[d])) continue;
        Permutation swap = identity_;
        std::swap(swap.symbol[c], swap.symbol[d]);
        if (!holds(swap)) continue;
        found.push_back(swap), twins[c] = twins[d] + 1;
        order = std::min(order * twins[c], most);
      }
    }
    const size_t swaps = found.size();
    try_orders(5, holds);
    return order * (1 + found.size() - swaps);
  }

  // After played guesses: false only if some permutation turns the code into an earlier one.
  bool is_first(const uint8_t* code) const {
    return std::ranges::none_of(found, [&](const Permutation& move) {
      auto symbol = move.symbol;
      for (int p = 0, fresh = 0; p < length_; ++p) {
        uint8_t& image = symbol[code[move.place[p]]];
        // Unplayed symbols are interchangeable, so the image takes them in order.
        if (image == kMaxSymbols) image = unplayed_[fresh++];
        if (image != code[p]) return image < code[p];
      }
      return false;
    });
  }

 private:
  // Tries every order of up to `longest` positions, and in longer codes each swap of two.
  template <class Holds>
  void try_orders(int longest, Holds&& holds) {
    Permutation move = identity_;
    uint8_t* place = move.place.data();
    auto attempt = [&] {
      if (match_symbols(move) && holds(move)) found.push_back(move);
    };
    while (length_ <= longest && std::next_permutation(place, place + length_)) attempt();
    for (int p = 0; length_ > longest && p < length_; ++p) {
      for (int q = 0; q < p; ++q) {
        std::swap(place[p], place[q]), attempt(), std::swap(place[p], place[q]);
      }
    }
  }

  bool match_symbols(Permutation& move) const {
    for (int p = 0; p < length_; ++p) {
      if (column[p] != column[move.place[p]]) return false;
    }
    uint32_t taken = 0;
    for (int c = 0; c < symbols_; ++c) {
      auto suits = [&](int d) {
        for (int p = 0; p < length_; ++p) {
          if (profile[c][p] != profile[d][move.place[p]]) return false;
        }
        return !(taken >> d & 1);
      };
      int d = 0;
      while (d < symbols_ && !suits(d)) ++d;
      if (d == symbols_) return false;
      move.symbol[c] = uint8_t(d), taken |= 1u << d;
    }
    return true;
  }

  int length_, symbols_;
  Permutation identity_;
  std::vector<uint8_t> unplayed_;
};

}  // namespace unriddle
