// A clue rule as the kernels know it. Each has its plain version in unriddle.rules.
//
// A clue is a number, and the win has one of its own, whatever clue other secrets share with it.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

namespace unriddle {

constexpr int kMaxLength = 20;

struct Rule {
  // tiles: the sum of 3^position times 0 (absent), 1 (misplaced) or 2 (exact).
  // table: each code spells its number in base 32, and `cells` has a row for each guess.
  enum Kind { table, tiles, counts, common, kKinds };

  Kind kind;
  int length;
  const uint32_t* cells = nullptr;
  size_t width = 0;
  // Tiles may come with classes: reorderings of one code, each of which wins for all the others.
  // There are `width` codes, ascending and read in base 16, and after them the class of each.
  const uint32_t* classes = nullptr;

  // 0 for a code that is in no class.
  uint32_t class_of(const uint8_t* code) const {
    if (!classes) return 0;
    uint32_t key = 0;
    for (int p = 0; p < length; ++p) key = key * 16 + code[p];
    const uint32_t* found = std::lower_bound(classes, classes + width, key);
    return found != classes + width && *found == key ? found[width] : 0;
  }

  // Whether a clue follows from the numbers of exact and of shared symbols.
  bool counted() const { return kind >= counts; }

  // Whether there may be secrets that no guess tells apart, such as anagrams.
  bool can_be_silent() const { return kind != tiles && kind != counts; }

  uint16_t counted_clue(uint8_t exact, uint8_t shared) const {
    if (kind == common) return shared + (exact == length);
    return uint16_t(exact * uint16_t(length) + shared);
  }

  static size_t number(const uint8_t* code, size_t step = 1) {
    return code[0] << 15 | code[step] << 10 | code[2 * step] << 5 | code[3 * step];
  }

  uint32_t listed_clue(size_t guess, size_t secret) const {
    return guess == secret ? 0 : cells[guess * width + secret];
  }

  uint32_t win() const {
    if (kind != tiles) return counted() ? counted_clue(uint8_t(length), uint8_t(length)) : 0;
    uint32_t power = 1;
    for (int i = 0; i < length; ++i) power *= 3;
    return power - 1;
  }

  // Every clue number is below this.
  uint32_t clues() const { return kind == table ? UINT32_MAX : win() + 1; }
};

}  // namespace unriddle
