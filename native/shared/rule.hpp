// A clue rule as the C++ extensions know it. Each rule has its plain Python version in
// unriddle.rules.
//
// A code is a guess or a secret, stored as one byte for each symbol. A rule gives a guess a clue
// against a secret, and here each clue is a number. The win always has a number of its own, even if
// the player would see the same clue for some other secret. This file defines the numbers, and
// scoring.hpp computes them in bulk.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

namespace unriddle {

// The most positions that a code may have. A clue of 20 tiles still fits 32 bits.
constexpr int kMaxLength = 20;

// A description of a rule. It does not own the arrays that it points to.
struct Rule {
  // The kinds of rule. Python's `Rule.kind` uses the same numbers, and `kKinds` is their count.
  //
  // - table: clues come from a user's function, and are looked up. A code is then just its index,
  //   written as four digits of base 32.
  // - tiles: as in Wordle. The clue is a number in base 3 with a digit for each position, lowest
  //   first: 0 for absent, 1 for misplaced and 2 for exact. So --Y-G is 1 * 9 + 2 * 81 = 171.
  // - counts: as in Mastermind. The clue tells how many symbols are exact, and how many are shared,
  //   which means exact or misplaced.
  // - common: as in Jotto. The clue tells only how many symbols are shared.
  // - exact_only: as in black-peg Mastermind. The clue tells only how many symbols are exact.
  enum Kind { table, tiles, counts, common, exact_only, kKinds };

  Kind kind;
  // The number of positions in a code.
  int length;
  // For the kind `table`: the clues, with a row for each guess and a column for each secret.
  const uint32_t* clue_table = nullptr;
  // The length of a row of `clue_table` or of `classes`.
  size_t width = 0;
  // Tiles may come with classes. A class is a set of reorderings of one code, each of which wins
  // for all the others, such as 1+2=3 and 2+1=3 in commutative Nerdle. A code's key is its symbols
  // read as a number in base 32. The array has a column for each code, by ascending key, and three
  // rows: the key's high 32 bits, its low 32 bits, and the class, counted from 1.
  const uint32_t* classes = nullptr;

  // Return the class of a code, found by binary search, or 0 if it is in no class.
  uint32_t class_of(const uint8_t* code) const {
    if (!classes) return 0;
    uint64_t key = 0;
    for (int p = 0; p < length; ++p) key = key * 32 + code[p];
    const auto key_at = [&](size_t i) { return uint64_t(classes[i]) << 32 | classes[width + i]; };
    size_t first = 0;
    for (size_t count = width; count > 1; count -= count / 2) {
      if (key_at(first + count / 2) <= key) first += count / 2;
    }
    return key_at(first) == key ? classes[2 * width + first] : 0;
  }

  // Return whether a clue follows from the numbers of exact and of shared symbols. Those kinds
  // come last in the enum.
  bool counted() const { return kind >= counts; }

  // Return whether there may be secrets that no guess tells apart except by winning, as anagrams
  // are under the rule `common`, and BILLS, FILLS and HILLS may be under `exact_only`.
  bool can_be_uninformative() const { return kind != tiles && kind != counts; }

  // Return the number of a clue under a rule that is `counted`.
  uint16_t counted_clue(uint8_t exact, uint8_t shared) const {
    if (kind == exact_only) return exact;
    // An anagram of the secret shares every symbol too, so the win gets the number after that.
    if (kind == common) return shared + (exact == length);
    // Exact symbols are shared too, so `shared` is at least `exact`, and no two clues collide.
    return uint16_t(exact * uint16_t(length) + shared);
  }

  // Return the index that a code spells under the kind `table`. Its digits lie `step` bytes apart.
  static size_t number(const uint8_t* code, size_t step = 1) {
    return code[0] << 15 | code[step] << 10 | code[2 * step] << 5 | code[3 * step];
  }

  // Look up the clue for the guess and the secret with these indices. The win is 0.
  uint32_t table_clue(size_t guess, size_t secret) const {
    return guess == secret ? 0 : clue_table[guess * width + secret];
  }

  // Return the number of the winning clue.
  uint32_t win() const {
    if (kind != tiles) {
      return counted() ? counted_clue(uint8_t(length), uint8_t(length)) : 0;
    }
    // Every digit is 2, which makes 3^length - 1.
    uint32_t power = 1;
    for (int i = 0; i < length; ++i) power *= 3;
    return power - 1;
  }

  // Return a number that is greater than every clue's.
  uint32_t clue_limit() const { return kind == table ? UINT32_MAX : win() + 1; }
};

}  // namespace unriddle
