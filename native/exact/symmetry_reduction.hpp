// Symmetry reduction for games such as Mastermind, whose rules treat all positions and all symbols
// alike. A node is a position in the search, with the secrets that are still possible there, and
// its cost is the total of the guesses that it takes to find them. Symmetry saves work in two ways:
//
// - If a permutation of the positions and symbols maps a node to itself, it maps each strategy to
//   another of the same cost. So only one guess needs a search from each orbit, a set of guesses
//   that such permutations map to one another. At the start of Mastermind, the 1,296 guesses fall
//   into five orbits: those of 1111, 1112, 1122, 1123 and 1234.
// - If a permutation maps one node to another, they cost the same. The nodes {1122, 1212} and
//   {3344, 3434} are such a pair. Given a canonical form, they share an entry in the transposition
//   table, which caches bounds on costs.
//
// A code is the symbols of a guess or a secret. A node's profile counts how many of its secrets
// have each symbol at each position. `Symmetry`, in shared/symmetry.hpp, proposes permutations that
// preserve the profile, and this file checks them.
#pragma once

#include "exact/guess_bounds.hpp"
#include "shared/symmetry.hpp"

namespace unriddle::exact {

// Numbers each code by reading it in base `symbols`, so that the guess with a given code can be
// found by one look-up.
class CodeNumbering {
 public:
  // Build the look-up table. It stays empty, which turns symmetry reduction off, if the game is not
  // symmetric, has weights, or has too many symbols or over 2^20 possible codes, for which the
  // table would pass 4 MB. `symmetric` is the caller's promise that the game treats all positions
  // and all symbols alike.
  CodeNumbering(const Problem& problem, bool symmetric) {
    const int length = problem.rule.length;
    if (!symmetric || problem.weighted) return;
    symbols =
        1 + *std::max_element(problem.code(0), problem.code(0) + problem.guess_count * length);
    size_t size = 1;
    for (int p = length; p--; size *= symbols) {
      if (symbols > Symmetry::kMaxSymbols || size * symbols > size_t{1} << 20) return;
      place_value[p] = uint32_t(size);
    }
    guess_at.assign(size, kNoGuess);
    for (Guess guess = 0; guess < problem.guess_count; ++guess) {
      guess_at[std::inner_product(place_value, place_value + length, problem.code(guess), 0u)] =
          guess;
    }
  }

  static constexpr Guess kNoGuess = ~Guess{0};
  int symbols = 0;
  uint32_t place_value[kMaxLength] = {};  // By position: a power of `symbols`.
  std::vector<Guess> guess_at;            // By number: the guess with that code, or kNoGuess.
};

// Finds and applies the symmetries of nodes. Each thread has its own.
class SymmetryReducer {
 public:
  SymmetryReducer(const Problem& problem, const CodeNumbering& numbering)
      : problem_(problem),
        numbering_(numbering),
        length_(problem.rule.length),
        symmetry_(length_, numbering.symbols) {}

  // Find permutations that map a node to itself, and keep them for `keep_one_per_orbit`. Return
  // roughly the order of the group that they generate, which is 1 if there are none.
  size_t find_symmetries(const Node& node) {
    generators_.clear();
    if (numbering_.guess_at.empty()) return 1;
    marks_.resize(problem_.guess_count);
    compute_profile(node);
    // Bit q of reached[p] is set once a permutation is kept that fixes every position before p, and
    // moves p to q.
    uint32_t reached[kMaxLength] = {};
    // `find` proposes each permutation to the lambda, which says whether it is a symmetry. No orbit
    // is larger than the number of guesses, so that caps the count of the symbols' renamings.
    return symmetry_.find(problem_.guess_count, [&](const Symmetry::Permutation& permutation) {
      Mapping mapping{{}, permutation.symbol};
      for (int p = 0; p < length_; ++p) {
        mapping.place_value[p] = numbering_.place_value[permutation.place[p]];
      }
      if (!preserves(node, mapping)) return false;
      // Of the permutations whose first moved position goes to the same place, keep only one. With
      // those that fix that position, it generates the rest, as in a stabilizer chain. A
      // permutation that only renames symbols (p == length_) is always kept.
      int p = 0;
      while (p < length_ && permutation.place[p] == p) ++p;
      if (p == length_ || !(reached[p] >> permutation.place[p] & 1)) generators_.push_back(mapping);
      if (p < length_) reached[p] |= 1u << permutation.place[p];
      return true;
    });
  }

  // Remove each option that the symmetries last found map to an earlier option. Each orbit is
  // marked by a breadth-first search from its first member. Add an estimate of the time taken, in
  // nanoseconds, to `work`.
  void keep_one_per_orbit(std::vector<BoundedGuess>& options, uint64_t& work) {
    if (generators_.empty()) return;
    const uint64_t seen = ++last_mark_;
    std::erase_if(options, [&](const BoundedGuess& option) {
      if (marks_[option.guess] == seen) return true;
      marks_[option.guess] = seen;
      orbit_.assign(1, option.guess);
      for (size_t i = 0; i < orbit_.size(); ++i) {
        for (const Mapping& mapping : generators_) {
          const Guess image = image_of(mapping, orbit_[i]);
          if (image == CodeNumbering::kNoGuess) {
            throw std::invalid_argument("the game is not symmetric");
          }
          if (std::exchange(marks_[image], seen) != seen) orbit_.push_back(image);
        }
      }
      work += 4 * orbit_.size() * symmetry_.found.size();
      return false;
    });
  }

  // Return whether `canonicalize` may be used. The numbers of codes must fit 16 bits, and every
  // guess must stay legal, as it does in normal mode, because the legal guesses are not permuted
  // with the secrets.
  bool can_canonicalize() const {
    return !numbering_.guess_at.empty() && numbering_.guess_at.size() <= 65536 &&
           problem_.mode == Mode::normal;
  }

  // Write a canonical form of a node: the numbers of its secrets' codes, ascending, after a
  // permutation of the positions and symbols.
  //
  // The permutation sorts positions and symbols by hashes that do not depend on their names, as in
  // colour refinement. So symmetric nodes nearly always get the same form. Where hashes tie they
  // may not, which costs a cache hit but is never wrong: any permutation preserves the cost.
  void canonicalize(const Node& node, uint16_t* out) {
    const int symbols = numbering_.symbols;
    uint64_t first_hash[Symmetry::kMaxSymbols][kMaxLength], symbol_hash[Symmetry::kMaxSymbols],
        position_hash[kMaxLength];
    compute_profile(node);
    // Hash each pair of a symbol and a position by how often it occurs, and by the counts in its
    // row and its column of the profile. The multipliers, here and below, only keep the terms of a
    // hash apart.
    for (int c = 0; c < symbols; ++c) {
      uint64_t sum = 0;
      for (int p = 0; p < length_; ++p) sum += hash_mix(symmetry_.profile[c][p]);
      for (int p = 0; p < length_; ++p) {
        first_hash[c][p] =
            hash_mix(sum + symmetry_.profile[c][p] * 0x10001 + symmetry_.column[p] * 3);
      }
    }
    // Refine each pair's hash by the hashes of the secrets in which it occurs.
    uint64_t refined_hash[Symmetry::kMaxSymbols][kMaxLength];
    for (int c = 0; c < symbols; ++c) std::fill_n(refined_hash[c], length_, 0);
    for (Secret secret : node.secrets) {
      const uint8_t* code = problem_.code(problem_.guess_of[secret]);
      uint64_t sum = 0;
      for (int p = 0; p < length_; ++p) sum += first_hash[code[p]][p];
      sum = hash_mix(sum);
      for (int p = 0; p < length_; ++p) refined_hash[code[p]][p] += sum;
    }
    // Sort the positions by their hashes, and then the symbols, using the positions' new order.
    int new_position[kMaxLength], new_symbol[Symmetry::kMaxSymbols];
    for (int p = 0; p < length_; ++p) {
      position_hash[p] = 0;
      for (int c = 0; c < symbols; ++c) position_hash[p] += hash_mix(refined_hash[c][p]);
    }
    rank(position_hash, length_, new_position);
    for (int c = 0; c < symbols; ++c) {
      symbol_hash[c] = 0;
      for (int p = 0; p < length_; ++p) {
        symbol_hash[c] += refined_hash[c][p] * (2 * uint64_t(new_position[p]) * 0x9E3779B9 + 1);
      }
    }
    rank(symbol_hash, symbols, new_symbol);
    Mapping mapping;
    for (int p = 0; p < length_; ++p) {
      mapping.place_value[p] = numbering_.place_value[new_position[p]];
    }
    for (int c = 0; c < symbols; ++c) mapping.symbol[c] = uint8_t(new_symbol[c]);
    // Sort the images by setting a bit for each, which is faster than comparing them. Reading the
    // bits back clears them.
    bits_.resize(numbering_.guess_at.size() / 64 + 1);
    for (Secret secret : node.secrets) {
      const uint32_t image = image_number(mapping, problem_.guess_of[secret]);
      bits_[image / 64] |= uint64_t{1} << image % 64;
    }
    for (size_t word = 0; word < bits_.size(); ++word) {
      for (uint64_t& bits = bits_[word]; bits; bits &= bits - 1) {
        *out++ = uint16_t(word * 64 + std::countr_zero(bits));
      }
    }
  }

 private:
  // A permutation, in a form that gives the number of a code's image directly.
  struct Mapping {
    uint32_t place_value[kMaxLength];  // By position: the place value of where it goes.
    std::array<uint8_t, Symmetry::kMaxSymbols> symbol;
  };

  // Write the index that each value would have after a stable sort.
  static void rank(const uint64_t* values, int count, int* places) {
    for (int i = 0; i < count; ++i) {
      places[i] = 0;
      for (int j = 0; j < count; ++j) {
        const bool comes_before = j < i ? values[j] <= values[i] : values[j] < values[i];
        places[i] += comes_before;  // A branch on hashes would be mispredicted half the time.
      }
    }
  }

  uint32_t image_number(const Mapping& mapping, Guess guess) const {
    const uint8_t* code = problem_.code(guess);
    uint32_t sum = 0;
    for (int p = 0; p < length_; ++p) sum += mapping.place_value[p] * mapping.symbol[code[p]];
    return sum;
  }

  // Return the guess to which a permutation maps this one, or kNoGuess if that code is no guess.
  Guess image_of(const Mapping& mapping, Guess guess) const {
    return numbering_.guess_at[image_number(mapping, guess)];
  }

  // Count how often the node's secrets, each with a weight of 1, have each symbol at each position.
  // Leave the counts in `symmetry_.profile`, and a hash of each position's in `symmetry_.column`.
  void compute_profile(const Node& node) {
    symmetry_.compute_profile(node.secrets.size(), [&](size_t i) {
      return std::pair(problem_.code(problem_.guess_of[node.secrets[i]]), 1u);
    });
  }

  // Return whether a permutation maps a node's secrets, and also its legal guesses, to themselves.
  // An empty list of legal guesses stands for all of them, and in a symmetric game needs no check.
  bool preserves(const Node& node, const Mapping& mapping) {
    auto is_closed = [&](const auto& members, auto guess_of) {
      const uint64_t member = ++last_mark_;
      for (auto item : members) marks_[guess_of(item)] = member;
      return std::all_of(members.begin(), members.end(), [&](auto item) {
        const Guess image = image_of(mapping, guess_of(item));
        return image != CodeNumbering::kNoGuess && marks_[image] == member;
      });
    };
    return is_closed(node.secrets, [&](Secret s) { return problem_.guess_of[s]; }) &&
           is_closed(node.legal_guesses, [](Guess guess) { return guess; });
  }

  const Problem& problem_;
  const CodeNumbering& numbering_;
  const int length_;
  Symmetry symmetry_;
  std::vector<Mapping> generators_;  // The symmetries of the node last given to `find_symmetries`.
  std::vector<Guess> orbit_;
  // By guess. A set is marked with a fresh value of `last_mark_`, so marks never need clearing.
  std::vector<uint64_t> marks_;
  std::vector<uint64_t> bits_;  // By code number. All are 0 between calls of `canonicalize`.
  uint64_t last_mark_ = 0;
};

}  // namespace unriddle::exact
