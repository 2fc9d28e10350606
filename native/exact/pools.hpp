// The guesses that stay legal after a move, 64 at a time. It agrees with `Legality`.
#pragma once

#include "exact/problem.hpp"

namespace unriddle::exact {

// For each thing that tiles can reveal, a bit for each guess that would reveal it too.
class PoolIndex {
 public:
  explicit PoolIndex(const Problem& problem)
      : length_(problem.rule.length), words_(padded(problem.guesses) / kLanes) {
    const Rule rule = problem.rule;
    if (problem.mode == Mode::normal || rule.kind != Rule::tiles || rule.classes) return;
    const size_t symbols =
        1 + *std::max_element(problem.code(0), problem.code(0) + problem.guesses * length_);
    bits_.resize(symbols * 2 * length_ * words_);
    for (Guess guess = 0; guess < problem.guesses; ++guess) {
      const uint8_t* code = problem.code(guess);
      for (int p = 0; p < length_; ++p) {
        for (const size_t set : {placed(code, p), held(code, p)}) {
          bits_[set + guess / kLanes] |= uint64_t{1} << guess % kLanes;
        }
      }
    }
  }

  // A smaller pool is quicker to go through as a list.
  bool suits(size_t pool) const { return !bits_.empty() && pool >= 2 * words_; }

  // Clears the guesses that are illegal once `played` has `revealed` this much.
  void narrow(std::span<uint64_t> pool, Mode mode, const uint8_t* played, uint64_t revealed) const {
    auto keep = [&](size_t set, bool shown) {
      if (!shown && mode == Mode::hard) return;
      const uint64_t* bits = &bits_[set];
      for (size_t i = 0; i < pool.size(); ++i) pool[i] &= shown ? bits[i] : ~bits[i];
    };
    for (int p = 0; p < length_; ++p) {
      keep(placed(played, p), revealed >> 32 >> p & 1), keep(held(played, p), revealed >> p & 1);
    }
  }

 private:
  // Where the bits start of the guesses with this symbol at this place,
  size_t placed(const uint8_t* code, int p) const { return (code[p] * 2 * length_ + p) * words_; }

  // and of those that hold it as often as `code` does up to there.
  size_t held(const uint8_t* code, int p) const {
    return (code[p] * 2 * length_ + length_ + std::count(code, code + p, code[p])) * words_;
  }

  int length_;
  size_t words_;
  std::vector<uint64_t> bits_;
};

// A bit for each of the first `count` guesses.
inline std::vector<uint64_t> all_bits(size_t count) {
  std::vector<uint64_t> bits(padded(count) / kLanes, ~uint64_t{0});
  bits.back() >>= padded(count) - count;
  return bits;
}

}  // namespace unriddle::exact
