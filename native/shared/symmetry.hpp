// Finds symmetries of a set of codes: ways to reorder positions and rename symbols that preserve
// it.
//
// A code is a guess or a secret, as a row of symbol numbers. In Mastermind, after the guess 1122,
// swapping the first two positions changes nothing, and nor does swapping the unplayed colours 3
// and 4. So 1344 and 3144 are equally good next guesses, and only one of them needs to be examined.
//
// The search is not exhaustive. A symmetry that is missed costs only time, and each one that is
// used has been checked.
#pragma once

#include <array>
#include <numeric>
#include <utility>

#include "shared/scoring.hpp"

namespace unriddle {

// Scramble a number, so that a sum of such hashes identifies a multiset with high probability.
inline uint64_t hash_mix(uint64_t value) {
  value = (value + 1) * 0x9E3779B97F4A7C15u;
  return (value ^ value >> 29) * 0xBF58476D1CE4E5B9u >> 7;
}

// A list of symmetries, and the means of finding them. It has two uses:
//
// - Construct it from the guesses played, and ask `is_canonical` about each possible next guess.
// - Construct it from a length and a number of symbols. Then call `compute_profile` and `find` for
//   any set of codes.
class Symmetry {
 public:
  static constexpr int kMaxSymbols = 32;

  // A reordering of the positions together with a renaming of the symbols.
  struct Permutation {
    std::array<uint8_t, kMaxLength> place;    // Where each position goes.
    std::array<uint8_t, kMaxSymbols> symbol;  // What each symbol becomes.
  };

  Symmetry(int length, int symbols) : length_(length), symbols_(symbols) {
    std::iota(identity_.place.begin(), identity_.place.end(), uint8_t{0});
    std::iota(identity_.symbol.begin(), identity_.symbol.end(), uint8_t{0});
  }

  // Find the permutations that leave each played guess and its clue unchanged. These map the
  // secrets that are still possible to one another. The game itself must be unchanged by any
  // renaming and reordering, as Mastermind is, and its symbols must be below kMaxSymbols.
  Symmetry(Rule rule, const std::vector<const uint8_t*>& played)
      : Symmetry(rule.length, kMaxSymbols) {
    const int length = rule.length;
    // Each guess gets a hash as its weight in the profile, because it must map to itself and not to
    // another guess.
    compute_profile(played.size(),
                    [&](size_t i) { return std::pair(played[i], uint32_t(hash_mix(i))); });
    found.push_back(identity_);
    try_position_orders(kMaxPermutedAfterGuesses, [&](const Permutation& permutation) {
      return std::ranges::all_of(played, [&](const uint8_t* code) {
        // A `counted` clue gives only totals, as in Mastermind, so reordering leaves it alone.
        if (!rule.counted()) return false;  // Wordle's tiles would move with their positions.
        auto stays = [&](uint8_t p) {
          return permutation.symbol[code[p]] == code[permutation.place[p]];
        };
        return std::all_of(&identity_.place[0], identity_.place.data() + length, stays);
      });
    });
    for (uint8_t c = 0; c < kMaxSymbols; ++c) {
      auto has = [&](const uint8_t* code) { return std::count(code, code + length, c); };
      if (std::ranges::none_of(played, has)) unplayed_.push_back(c);
    }
    // `is_canonical` reads an image from the left, so invert `place` to say where each position
    // comes from. kMaxSymbols marks the unplayed symbols, whose images it chooses for itself.
    for (Permutation& permutation : found) {
      const auto place = permutation.place;
      for (uint8_t p = 0; p < length; ++p) permutation.place[place[p]] = p;
      for (uint8_t c : unplayed_) permutation.symbol[c] = kMaxSymbols;
    }
  }

  // The symmetries that were found.
  std::vector<Permutation> found;
  // The total weight of the codes that have each symbol at each position. A symmetry must preserve
  // it, which rules most permutations out quickly.
  uint32_t profile[kMaxSymbols][kMaxLength];
  // For each position, a hash of its column of `profile` that ignores the order of the symbols.
  uint64_t column[kMaxLength];

  // Fill `profile` and `column` from `size` codes. weighted_code(i) returns a code and its weight:
  // any number that a symmetry must preserve.
  template <class WeightedCode>
  void compute_profile(size_t size, WeightedCode&& weighted_code) {
    for (int c = 0; c < symbols_; ++c) std::fill_n(profile[c], length_, 0);
    for (size_t i = 0; i < size; ++i) {
      const auto [code, weight] = weighted_code(i);
      for (int p = 0; p < length_; ++p) profile[code[p]][p] += weight;
    }
    for (int p = 0; p < length_; ++p) {
      column[p] = 0;
      for (int c = 0; c < symbols_; ++c) column[p] += hash_mix(profile[c][p]);
    }
  }

  // Set `found` to permutations that preserve the profile and that `is_symmetry` accepts.
  //
  // Return roughly the order of the group that they generate, in which the renamings of symbols
  // alone count for no more than `max_order`.
  template <class IsSymmetry>
  size_t find(size_t max_order, IsSymmetry&& is_symmetry) {
    found.clear();
    // First try swaps of two symbols. A class of k interchangeable symbols has k! renamings.
    size_t order = 1, class_size[kMaxSymbols];
    for (int c = 0; c < symbols_; ++c) {
      class_size[c] = 1;
      for (int d = c; d-- && class_size[c] == 1;) {
        if (!std::equal(profile[c], profile[c] + length_, profile[d])) continue;
        Permutation swap = identity_;
        std::swap(swap.symbol[c], swap.symbol[d]);
        if (!is_symmetry(swap)) continue;
        found.push_back(swap);
        class_size[c] = class_size[d] + 1;
        order = std::min(order * class_size[c], max_order);
      }
    }
    const size_t swaps = found.size();
    try_position_orders(kMaxPermutedInSearch, is_symmetry);
    return order * (1 + found.size() - swaps);
  }

  // Return false if some symmetry turns the code into a lexicographically earlier one, so that the
  // code can be skipped. This needs the constructor that takes the played guesses.
  bool is_canonical(const uint8_t* code) const {
    return std::ranges::none_of(found, [&](const Permutation& permutation) {
      auto symbol = permutation.symbol;
      for (int p = 0, fresh = 0; p < length_; ++p) {
        uint8_t& image = symbol[code[permutation.place[p]]];
        // Unplayed symbols are interchangeable, so the image takes them in order.
        if (image == kMaxSymbols) image = unplayed_[fresh++];
        if (image != code[p]) return image < code[p];
      }
      return false;
    });
  }

 private:
  // The longest codes for which every order of the positions is tried: 7! = 5,040 orders for a
  // list of played guesses, and 5! = 120 for `find`, which a search calls at many nodes.
  static constexpr int kMaxPermutedAfterGuesses = 7;
  static constexpr int kMaxPermutedInSearch = 5;

  // Add to `found` the symmetries that reorder the positions. Try every order in codes of up to
  // `longest` positions, and in longer codes only the swaps of two.
  template <class IsSymmetry>
  void try_position_orders(int longest, IsSymmetry&& is_symmetry) {
    Permutation permutation = identity_;
    uint8_t* place = permutation.place.data();
    auto attempt = [&] {
      if (match_symbols(permutation) && is_symmetry(permutation)) found.push_back(permutation);
    };
    while (length_ <= longest && std::next_permutation(place, place + length_)) attempt();
    for (int p = 0; length_ > longest && p < length_; ++p) {
      for (int q = 0; q < p; ++q) {
        std::swap(place[p], place[q]);
        attempt();
        std::swap(place[p], place[q]);
      }
    }
  }

  // Complete a reordering of the positions with a renaming of the symbols that preserves the
  // profile. Each symbol takes the first free one that fits. Return false if there is none.
  bool match_symbols(Permutation& permutation) const {
    for (int p = 0; p < length_; ++p) {
      if (column[p] != column[permutation.place[p]]) return false;
    }
    uint32_t taken = 0;
    for (int c = 0; c < symbols_; ++c) {
      auto fits = [&](int d) {
        for (int p = 0; p < length_; ++p) {
          if (profile[c][p] != profile[d][permutation.place[p]]) return false;
        }
        return !(taken >> d & 1);
      };
      int d = 0;
      while (d < symbols_ && !fits(d)) ++d;
      if (d == symbols_) return false;
      permutation.symbol[c] = uint8_t(d);
      taken |= 1u << d;
    }
    return true;
  }

  int length_, symbols_;
  Permutation identity_;
  // The symbols that are in no played guess, ascending.
  std::vector<uint8_t> unplayed_;
};

}  // namespace unriddle
