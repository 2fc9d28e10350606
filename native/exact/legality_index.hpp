// A bitmap index that finds the guesses that stay legal after a move, 64 at a time.
//
// In hard mode a guess must use all that earlier clues revealed, and in strict mode it must fit
// them completely. A clue of tiles, as in Wordle, then restricts later guesses by facts of two
// kinds: "has E at position 5" and "has at least two Es". The index has a bitset of guesses for
// each such fact, so applying a clue takes a few ANDs of bitsets. The result is the same as asking
// `Legality`, in shared/legality.hpp, about each guess.
#pragma once

#include "exact/problem.hpp"

namespace unriddle::exact {

// For each fact that tiles can reveal, a bitset of the guesses of which it is true.
class LegalityIndex {
 public:
  // Build the index. It stays empty unless the mode restricts guesses and the rule is tiles, with
  // no `classes` of secrets that one guess wins together.
  explicit LegalityIndex(const Problem& problem)
      : length_(problem.rule.length), words_(padded(problem.guess_count) / kLanes) {
    const Rule rule = problem.rule;
    if (problem.mode == Mode::normal || rule.kind != Rule::tiles || rule.classes) return;
    const size_t symbols =
        1 + *std::max_element(problem.code(0), problem.code(0) + problem.guess_count * length_);
    bits_.resize(symbols * 2 * length_ * words_);
    for (Guess guess = 0; guess < problem.guess_count; ++guess) {
      const uint8_t* code = problem.code(guess);
      for (int p = 0; p < length_; ++p) {
        for (const size_t offset : {position_fact(code, p), copies_fact(code, p)}) {
          bits_[offset + guess / kLanes] |= uint64_t{1} << guess % kLanes;
        }
      }
    }
  }

  // Return whether a set of this many legal guesses should have a bitset. A set with fewer than two
  // guesses for each word of the bitset is quicker to go through as a list.
  bool prefers_bitset(size_t legal_count) const {
    return !bits_.empty() && legal_count >= 2 * words_;
  }

  // Clear the bits of the guesses that become illegal once the guess `played` has revealed the
  // facts in `revealed`, which is a result of `Legality::revealed`. Its bit 32 + p stands for the
  // `position_fact` of `played` at position p, and its bit p for the `copies_fact`.
  void restrict_guesses(std::span<uint64_t> legal_guesses, Mode mode, const uint8_t* played,
                        uint64_t revealed) const {
    // A guess must have each fact that was revealed. In strict mode it must also lack the others.
    auto apply_fact = [&](size_t offset, bool is_revealed) {
      if (!is_revealed && mode == Mode::hard) return;
      const uint64_t* bits = &bits_[offset];
      for (size_t i = 0; i < legal_guesses.size(); ++i) {
        legal_guesses[i] &= is_revealed ? bits[i] : ~bits[i];
      }
    };
    for (int p = 0; p < length_; ++p) {
      apply_fact(position_fact(played, p), revealed >> 32 >> p & 1);
      apply_fact(copies_fact(played, p), revealed >> p & 1);
    }
  }

 private:
  // Return the offset in `bits_` of the bitset of guesses that have code[p] at position p. A code
  // is a guess's symbols, one byte each.
  size_t position_fact(const uint8_t* code, int p) const {
    return (code[p] * 2 * length_ + p) * words_;
  }

  // Return the offset of the bitset of guesses that have at least as many copies of code[p] as
  // `code` has up to and including position p.
  size_t copies_fact(const uint8_t* code, int p) const {
    return (code[p] * 2 * length_ + length_ + std::count(code, code + p, code[p])) * words_;
  }

  int length_;
  // The number of 64-bit words in one bitset. kLanes is 64, and `padded` rounds up to a multiple.
  size_t words_;
  // For each symbol, a bitset for each position and then one for each number of copies.
  std::vector<uint64_t> bits_;
};

// Return a bitset in which the first `count` bits are set. `count` must be positive.
inline std::vector<uint64_t> full_bitset(size_t count) {
  std::vector<uint64_t> bits(padded(count) / kLanes, ~uint64_t{0});
  bits.back() >>= padded(count) - count;
  return bits;
}

}  // namespace unriddle::exact
