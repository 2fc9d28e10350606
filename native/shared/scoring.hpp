// The clue rules, for one guess against many secrets.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "shared/pack.hpp"
#include "shared/rule.hpp"

namespace unriddle {

// One row of symbol numbers for each code.
struct Codes {
  const uint8_t* data;
  size_t size;
  int length;

  const uint8_t* operator[](size_t index) const { return data + index * length; }
};

struct alignas(kLanes) Lanes {
  uint8_t at[kLanes];
};

// Codes turned on their side, in blocks of kLanes: one column for each position, then one for each
// symbol with the number of its copies, then one of zeros for symbols that no code holds.
class Columns {
 public:
  Columns() = default;
  explicit Columns(Codes codes) {
    assign(codes.size, codes.length, [&](size_t i) { return codes[i]; });
  }

  template <class CodeAt>
  void assign(size_t size, int length, CodeAt&& code_at) {
    uint8_t top = 0;
    for (size_t i = 0; i < size; ++i) {
      top = std::max(top, *std::max_element(code_at(i), code_at(i) + length));
    }
    const int symbols = top + 1, width = length + symbols + 1;
    size_ = size, length_ = length, symbols_ = symbols;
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
  const Lanes* block(size_t index) const { return &lanes_[index * (length_ + symbols_ + 1)]; }
  int copies_column(uint8_t symbol) const { return length_ + std::min<int>(symbol, symbols_); }

 private:
  std::vector<Lanes> lanes_;
  size_t size_ = 0;
  int length_ = 0, symbols_ = 0;
};

// A code with its positions grouped by symbol, which is the order that scoring needs.
struct Grouped {
  int groups = 0;
  uint8_t symbol[kMaxLength], copies[kMaxLength], position[kMaxLength];

  Grouped(const uint8_t* code, int length) {
    uint32_t taken = 0;
    for (int first = 0, placed = 0; first < length; ++first) {
      if (taken >> first & 1) continue;
      const int start = placed;
      for (int p = first; p < length; ++p) {
        if (code[p] == code[first]) position[placed++] = uint8_t(p), taken |= 1u << p;
      }
      symbol[groups] = code[first];
      copies[groups++] = uint8_t(placed - start);
    }
  }
};

// Counts are the same whichever code is the guess, so the block may hold guesses or secrets.
UNRIDDLE_INLINE void count_block(const Grouped& code, const Columns& columns, size_t index,
                                 Lanes& exact, Lanes& shared) {
  const Lanes* block = columns.block(index);
  Lanes same{}, both{};
  const uint8_t* position = code.position;
  for (int g = 0; g < code.groups; ++g) {
    const uint8_t symbol = code.symbol[g], copies = code.copies[g];
    const Lanes& held = block[columns.copies_column(symbol)];
    for (size_t i = 0; i < kLanes; ++i) both.at[i] += held.at[i] < copies ? held.at[i] : copies;
    for (int c = 0; c < copies; ++c) {
      const Lanes& column = block[*position++];
      for (size_t i = 0; i < kLanes; ++i) same.at[i] += column.at[i] == symbol;
    }
  }
  exact = same, shared = both;
}

// Five tiles fit a byte, so tiles are gathered in fives and joined at the end.
template <class Number>
UNRIDDLE_INLINE void join_fives(const Lanes* fives, int length, Number* __restrict out) {
  const uint8_t *a = fives[0].at, *b = fives[1].at, *c = fives[2].at;
  // With a loop over the fives, Clang would take WebAssembly's lanes one at a time.
  if (sizeof(Number) == 1 || length <= 5) {
    for (size_t i = 0; i < kLanes; ++i) out[i] = a[i];
  } else if (sizeof(Number) == 2 || length <= 10) {
    for (size_t i = 0; i < kLanes; ++i) out[i] = uint16_t(a[i] + 243 * b[i]);
  } else {
    const uint8_t* last = fives[(length - 1) / 5].at;
    const uint32_t worth = length > 15 ? 243 : 0;
    for (size_t i = 0; i < kLanes; ++i) {
      out[i] = Number(a[i] + 243 * (b[i] + 243 * (c[i] + worth * last[i])));
    }
  }
}

template <size_t Bytes, class Number>
UNRIDDLE_INLINE void tile_block(Register<Bytes>, const Grouped& guess, int length,
                                const Columns& secrets, size_t index, Number* __restrict out) {
  using P = Pack<uint8_t, Bytes>;
  constexpr size_t kPacks = kLanes / Bytes;
  static constexpr uint8_t kWorth[kMaxLength] = {1, 3, 9, 27, 81, 1, 3, 9, 27, 81,
                                                 1, 3, 9, 27, 81, 1, 3, 9, 27, 81};
  const Lanes* block = secrets.block(index);
  const P one = P::template all<1>();
  Lanes fives[kMaxLength / 5];
  fives[0] = fives[1] = Lanes{};
  if (length > 10) fives[2] = fives[3] = Lanes{};
  const uint8_t* position = guess.position;
  for (int g = 0; g < guess.groups; position += guess.copies[g++]) {
    const int copies = guess.copies[g];
    const P symbol = P::all(guess.symbol[g]);
    const uint8_t* held = block[secrets.copies_column(guess.symbol[g])].at;
    P spare[kPacks];
    for (size_t v = 0; v < kPacks; ++v) spare[v] = P::load(held + v * Bytes);
    // A lone copy that is exact leaves no other to be misplaced.
    for (int c = 0; copies > 1 && c < copies; ++c) {
      for (size_t v = 0; v < kPacks; ++v) {
        spare[v] = spare[v] + agrees(P::load(block[position[c]].at + v * Bytes), symbol);
      }
    }
    for (int c = 0; c < copies; ++c) {
      const uint8_t* column = block[position[c]].at;
      uint8_t* five = fives[position[c] / 5].at;
      const P worth = P::all(kWorth[position[c]]);
      for (size_t v = 0; v < kPacks; ++v) {
        const P exact = agrees(P::load(column + v * Bytes), symbol);
        const P misplaced = lesser(spare[v], exact + one);
        spare[v] = spare[v] - misplaced;
        const P tile = (exact & (worth + worth)) | ((P{} - misplaced) & worth);
        (P::load(five + v * Bytes) + tile).store(five + v * Bytes);
      }
    }
  }
  join_fives(fives, length, out);
}

// The clues of up to kLanes guesses, from `first` on, each against the secret in its own row.
// Writes kLanes. Call it inside `vectorized`.
UNRIDDLE_INLINE void score_pairs(Rule rule, Codes guesses, Codes secrets, size_t first,
                                 uint32_t* __restrict out) {
  const size_t count = std::min(kLanes, guesses.size - first);
  Lanes guess[kMaxLength], secret[kMaxLength], spare[kMaxLength], exact{}, shared{};
  for (int p = 0; p < rule.length; ++p) {
    Lanes g{}, s{};
    for (size_t i = 0; i < count; ++i)
      g.at[i] = guesses[first + i][p], s.at[i] = secrets[first + i][p];
    for (size_t i = 0; i < kLanes; ++i) spare[p].at[i] = g.at[i] != s.at[i];
    guess[p] = g, secret[p] = s;
  }
  std::fill_n(out, kLanes, 0);
  uint32_t worth = 1;
  for (int p = 0; p < rule.length; ++p, worth *= 3) {
    Lanes same, found;
    for (size_t i = 0; i < kLanes; ++i)
      found.at[i] = same.at[i] = guess[p].at[i] == secret[p].at[i];
    for (int q = 0; q < rule.length; ++q) {
      for (size_t i = 0; i < kLanes; ++i) {
        const uint8_t taken = spare[q].at[i] & ~found.at[i] & (guess[p].at[i] == secret[q].at[i]);
        spare[q].at[i] -= taken, found.at[i] += taken;
      }
    }
    for (size_t i = 0; i < kLanes; ++i) {
      out[i] += worth * (same.at[i] + found.at[i]);
      exact.at[i] += same.at[i], shared.at[i] += found.at[i];
    }
  }
  for (size_t i = 0; rule.counted() && i < kLanes; ++i) {
    out[i] = rule.counted_clue(exact.at[i], shared.at[i]);
  }
  for (size_t i = 0; rule.classes && i < count; ++i) {
    const uint32_t own = shared.at[i] == rule.length ? rule.class_of(guesses[first + i]) : 0;
    if (own && own == rule.class_of(secrets[first + i])) out[i] = rule.win();
  }
}

// As `score_all`, for a counted rule. Call it inside `vectorized`.
template <class Number>
UNRIDDLE_INLINE void count_all(Rule rule, const uint8_t* code, const Columns& secrets,
                               Number* __restrict out) {
  const Grouped guess(code, rule.length);
  for (size_t b = 0, blocks = secrets.blocks(); b < blocks; ++b, out += kLanes) {
    Lanes exact, shared;
    count_block(guess, secrets, b, exact, shared);
    for (size_t i = 0; i < kLanes; ++i)
      out[i] = Number(rule.counted_clue(exact.at[i], shared.at[i]));
  }
}

// Writes padded(secrets.size()) clues. Number must hold rule.win(). Call it inside `packed`.
template <class Number>
UNRIDDLE_INLINE void score_all(auto bytes, Rule rule, const uint8_t* code, const Columns& secrets,
                               Number* __restrict out) {
  if (rule.counted()) return count_all(rule, code, secrets, out);
  const Grouped guess(code, rule.length);
  for (size_t b = 0, blocks = secrets.blocks(); b < blocks; ++b, out += kLanes) {
    if (rule.kind == Rule::tiles) {
      tile_block(bytes, guess, rule.length, secrets, b, out);
    } else {
      const auto* digits = reinterpret_cast<const uint8_t*>(secrets.block(b));
      for (size_t i = 0; i < kLanes; ++i) {
        out[i] = Number(rule.listed_clue(Rule::number(code), Rule::number(digits + i, kLanes)));
      }
    }
  }
}

}  // namespace unriddle
