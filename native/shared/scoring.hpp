// Computes clues in bulk, for 64 codes at a time. rule.hpp says how each clue is numbered.
//
// A code is a guess or a secret. A symbol of a guess is exact if the secret has it in the same
// position, and shared if the secret has it anywhere, counting each copy once. A `Rule` gives
// Wordle's tiles (a number in base 3), or is `counted` (it tells only totals, as in Mastermind), or
// looks its clues up in a table. It may also have classes: sets of codes that win for each other,
// such as 1+2=3 and 2+1=3.
//
// To score one guess against many secrets, store the secrets as `CodeColumns` and call `score_all`.
// One vector instruction then compares a symbol of the guess with the same position of a whole
// block of `kLanes` (64) secrets, each in its own lane. `vectorized` and `vectorized_packs`
// (vectors.hpp) compile a loop for the widest such instructions, and a `Pack` (pack.hpp) is one
// vector register. The loops over lanes use arithmetic on comparisons where an `if` would be
// plainer, because a branch would keep them from being vectorized.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "shared/pack.hpp"
#include "shared/rule.hpp"

namespace unriddle {

// A view of `size` codes in a row-major array. Each is `length` symbol numbers.
struct Codes {
  const uint8_t* data;
  size_t size;
  int length;

  const uint8_t* operator[](size_t index) const { return data + index * length; }
};

// One byte for each of the kLanes codes in a block.
struct alignas(kLanes) Lanes {
  uint8_t at[kLanes];
};

// Codes stored column by column (a structure of arrays), in blocks of kLanes codes.
//
// A block has a column for each position, then one for each symbol with the number of its copies,
// and then one of zeros, which serves for any higher symbol. The codes 011 and 200 give:
//
//               positions   copies of 0, 1, 2   zeros
//     lane 0:   0  1  1               1  2  0   0
//     lane 1:   2  0  0               2  0  1   0
class CodeColumns {
 public:
  CodeColumns() = default;
  explicit CodeColumns(Codes codes) {
    assign(codes.size, codes.length, [&](size_t i) { return codes[i]; });
  }

  // Replace the contents by `size` codes, where code_at(i) points to the symbols of code i.
  template <class CodeAt>
  void assign(size_t size, int length, CodeAt&& code_at) {
    uint8_t highest_symbol = 0;
    for (size_t i = 0; i < size; ++i) {
      highest_symbol = std::max(highest_symbol, *std::max_element(code_at(i), code_at(i) + length));
    }
    const int symbols = highest_symbol + 1, width = length + symbols + 1;
    size_ = size;
    length_ = length;
    symbols_ = symbols;
    lanes_.assign(blocks() * width, Lanes{});
    for (size_t i = 0; i < size; ++i) {
      Lanes* block = lanes_.data() + i / kLanes * width;
      const uint8_t* code = code_at(i);
      for (int p = 0; p < length; ++p) {
        block[p].at[i % kLanes] = code[p];
        ++block[length + code[p]].at[i % kLanes];
      }
    }
  }

  size_t size() const { return size_; }
  size_t blocks() const { return padded(size_) / kLanes; }
  // Return the first column of a block.
  const Lanes* block(size_t index) const { return &lanes_[index * (length_ + symbols_ + 1)]; }
  // Return the index, within a block, of the column that counts the copies of a symbol.
  int copies_column(uint8_t symbol) const { return length_ + std::min<int>(symbol, symbols_); }

 private:
  std::vector<Lanes> lanes_;
  size_t size_ = 0;
  int length_ = 0, symbols_ = 0;
};

// A code with its positions grouped by symbol, which is the order that scoring needs.
//
// LEVEL has 3 groups, with `symbol` L E V, `copies` 2 2 1 and `position` 0 4 1 3 2.
struct GroupedCode {
  int groups = 0;
  uint8_t symbol[kMaxLength], copies[kMaxLength], position[kMaxLength];

  GroupedCode(const uint8_t* code, int length) {
    uint32_t taken = 0;  // A bit for each position that is already in a group.
    for (int first = 0, placed = 0; first < length; ++first) {
      if (taken >> first & 1) continue;
      const int start = placed;
      for (int p = first; p < length; ++p) {
        if (code[p] == code[first]) {
          position[placed++] = uint8_t(p);
          taken |= 1u << p;
        }
      }
      symbol[groups] = code[first];
      copies[groups++] = uint8_t(placed - start);
    }
  }
};

// Count the exact and the shared symbols between one code and each code in block `index`.
//
// A symbol is shared as often as the lesser of its numbers of copies in the two codes. The counts
// are the same whichever code is the guess, so the block may hold guesses or secrets.
UNRIDDLE_INLINE void count_matches_in_block(const GroupedCode& code, const CodeColumns& columns,
                                            size_t index, Lanes& exact, Lanes& shared) {
  const Lanes* block = columns.block(index);
  Lanes exact_sum{}, shared_sum{};
  const uint8_t* position = code.position;
  for (int g = 0; g < code.groups; ++g) {
    const uint8_t symbol = code.symbol[g], copies = code.copies[g];
    const Lanes& block_copies = block[columns.copies_column(symbol)];
    for (size_t i = 0; i < kLanes; ++i) {
      shared_sum.at[i] += block_copies.at[i] < copies ? block_copies.at[i] : copies;
    }
    for (int c = 0; c < copies; ++c) {
      const Lanes& column = block[*position++];
      for (size_t i = 0; i < kLanes; ++i) exact_sum.at[i] += column.at[i] == symbol;
    }
  }
  exact = exact_sum;
  shared = shared_sum;
}

// Combine groups of tiles into kLanes clue numbers.
//
// Five tiles fit a byte, since 3^5 = 243. So tiles are summed in groups of five positions, and the
// groups are the digits of the clue in base 243.
template <class Number>
UNRIDDLE_INLINE void join_tile_groups(const Lanes* tile_groups, int length,
                                      Number* __restrict out) {
  const uint8_t *a = tile_groups[0].at, *b = tile_groups[1].at, *c = tile_groups[2].at;
  // Each case is written out. With a loop over the groups, Clang would take WebAssembly's lanes one
  // at a time.
  if (sizeof(Number) == 1 || length <= 5) {
    for (size_t i = 0; i < kLanes; ++i) out[i] = a[i];
  } else if (sizeof(Number) == 2 || length <= 10) {
    for (size_t i = 0; i < kLanes; ++i) out[i] = uint16_t(a[i] + 243 * b[i]);
  } else {
    const uint8_t* last = tile_groups[(length - 1) / 5].at;
    const uint32_t fourth_group_value = length > 15 ? 243 : 0;
    for (size_t i = 0; i < kLanes; ++i) {
      out[i] = Number(a[i] + 243 * (b[i] + 243 * (c[i] + fourth_group_value * last[i])));
    }
  }
}

// Write the kLanes tile clues that one guess gets from the secrets in block `index`.
//
// It takes one symbol of the guess at a time. The secret's copies of that symbol that are not exact
// matches are spare. From left to right, each inexact copy in the guess is marked as misplaced for
// as long as a spare one remains. So SPEED against ABIDE has only its first E misplaced.
template <size_t Bytes, class Number>
UNRIDDLE_INLINE void score_tiles_in_block(Register<Bytes>, const GroupedCode& guess, int length,
                                          const CodeColumns& secrets, size_t index,
                                          Number* __restrict out) {
  using P = Pack<uint8_t, Bytes>;
  constexpr size_t kPacks = kLanes / Bytes;
  // The power of 3 that each position has within its group of five.
  static constexpr uint8_t kPlaceValue[kMaxLength] = {1, 3, 9, 27, 81, 1, 3, 9, 27, 81,
                                                      1, 3, 9, 27, 81, 1, 3, 9, 27, 81};
  const Lanes* block = secrets.block(index);
  const P one = P::template broadcast<1>();
  Lanes tile_groups[kMaxLength / 5];
  tile_groups[0] = tile_groups[1] = Lanes{};
  if (length > 10) tile_groups[2] = tile_groups[3] = Lanes{};
  const uint8_t* position = guess.position;
  for (int g = 0; g < guess.groups; position += guess.copies[g++]) {
    const int copies = guess.copies[g];
    const P symbol = P::broadcast(guess.symbol[g]);
    const uint8_t* secret_copies = block[secrets.copies_column(guess.symbol[g])].at;
    P spare[kPacks];
    for (size_t v = 0; v < kPacks; ++v) spare[v] = P::load(secret_copies + v * Bytes);
    // Take the exact matches from the spare copies: a mask of all ones is -1. A symbol that the
    // guess has only once can skip this, since if it is exact, no other copy can be misplaced.
    for (int c = 0; copies > 1 && c < copies; ++c) {
      for (size_t v = 0; v < kPacks; ++v) {
        spare[v] = spare[v] + equal_mask(P::load(block[position[c]].at + v * Bytes), symbol);
      }
    }
    for (int c = 0; c < copies; ++c) {
      const uint8_t* column = block[position[c]].at;
      uint8_t* tile_group = tile_groups[position[c] / 5].at;
      const P place_value = P::broadcast(kPlaceValue[position[c]]);
      for (size_t v = 0; v < kPacks; ++v) {
        const P exact = equal_mask(P::load(column + v * Bytes), symbol);
        // `exact + one` is 0 for an exact match and 1 otherwise, so this is 1 or 0.
        const P misplaced = lane_min(spare[v], exact + one);
        spare[v] = spare[v] - misplaced;
        const P tile = (exact & (place_value + place_value)) | ((P{} - misplaced) & place_value);
        (P::load(tile_group + v * Bytes) + tile).store(tile_group + v * Bytes);
      }
    }
  }
  join_tile_groups(tile_groups, length, out);
}

// Write the clues of up to kLanes guesses, from `first` on, each against the secret with the same
// index. It always writes kLanes numbers. The rule must not be a table. Call it inside
// `vectorized`.
UNRIDDLE_INLINE void score_pairs(Rule rule, Codes guesses, Codes secrets, size_t first,
                                 uint32_t* __restrict out) {
  const size_t count = std::min(kLanes, guesses.size - first);
  Lanes guess[kMaxLength], secret[kMaxLength], spare[kMaxLength], exact{}, shared{};
  // Turn the codes into columns. A position of the secret is spare until something matches it.
  for (int p = 0; p < rule.length; ++p) {
    Lanes g{}, s{};
    for (size_t i = 0; i < count; ++i) {
      g.at[i] = guesses[first + i][p];
      s.at[i] = secrets[first + i][p];
    }
    for (size_t i = 0; i < kLanes; ++i) spare[p].at[i] = g.at[i] != s.at[i];
    guess[p] = g;
    secret[p] = s;
  }
  // Each position of the guess is an exact match, or else takes the first spare position of the
  // secret that has its symbol. `same + found` is then its tile: 2, 1 or 0.
  std::fill_n(out, kLanes, 0);
  uint32_t place_value = 1;
  for (int p = 0; p < rule.length; ++p, place_value *= 3) {
    Lanes same, found;
    for (size_t i = 0; i < kLanes; ++i) {
      found.at[i] = same.at[i] = guess[p].at[i] == secret[p].at[i];
    }
    for (int q = 0; q < rule.length; ++q) {
      for (size_t i = 0; i < kLanes; ++i) {
        const uint8_t taken = spare[q].at[i] & ~found.at[i] & (guess[p].at[i] == secret[q].at[i]);
        spare[q].at[i] -= taken;
        found.at[i] += taken;
      }
    }
    for (size_t i = 0; i < kLanes; ++i) {
      out[i] += place_value * (same.at[i] + found.at[i]);
      exact.at[i] += same.at[i];
      shared.at[i] += found.at[i];
    }
  }
  // A counted rule uses the two sums in place of the tiles.
  for (size_t i = 0; rule.counted() && i < kLanes; ++i) {
    out[i] = rule.counted_clue(exact.at[i], shared.at[i]);
  }
  // A guess also wins against a reordering of itself that is in its class.
  for (size_t i = 0; rule.classes && i < count; ++i) {
    const uint32_t own = shared.at[i] == rule.length ? rule.class_of(guesses[first + i]) : 0;
    if (own && own == rule.class_of(secrets[first + i])) out[i] = rule.win();
  }
}

// Do as `score_all` does, for a rule that is `counted`. Call it inside `vectorized`.
template <class Number>
UNRIDDLE_INLINE void score_all_counted(Rule rule, const uint8_t* code, const CodeColumns& secrets,
                                       Number* __restrict out) {
  const GroupedCode guess(code, rule.length);
  for (size_t b = 0, blocks = secrets.blocks(); b < blocks; ++b, out += kLanes) {
    Lanes exact, shared;
    count_matches_in_block(guess, secrets, b, exact, shared);
    for (size_t i = 0; i < kLanes; ++i) {
      out[i] = Number(rule.counted_clue(exact.at[i], shared.at[i]));
    }
  }
}

// Write the clue that the guess `code` gets from each secret, and ignore the rule's classes.
//
// `out` needs room for padded(secrets.size()) clues, and Number must be able to hold every clue.
// Call it inside `vectorized_packs`, which supplies `bytes`.
template <class Number>
UNRIDDLE_INLINE void score_all(auto bytes, Rule rule, const uint8_t* code,
                               const CodeColumns& secrets, Number* __restrict out) {
  if (rule.counted()) return score_all_counted(rule, code, secrets, out);
  const GroupedCode guess(code, rule.length);
  for (size_t b = 0, blocks = secrets.blocks(); b < blocks; ++b, out += kLanes) {
    if (rule.kind == Rule::tiles) {
      score_tiles_in_block(bytes, guess, rule.length, secrets, b, out);
    } else {
      const auto* digits = reinterpret_cast<const uint8_t*>(secrets.block(b));
      for (size_t i = 0; i < kLanes; ++i) {
        out[i] = Number(rule.table_clue(Rule::number(code), Rule::number(digits + i, kLanes)));
      }
    }
  }
}

}  // namespace unriddle
