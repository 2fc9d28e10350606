// Finds how well each guess splits a set of secrets by its clues, as a cost: lower is better.
//
// The secrets that give one clue form a part, and `PartCosts` (measures.hpp) turns the sizes of the
// parts into the cost. There are two ways to work it out, and this file picks one: `PegCounter` for
// short Mastermind codes, and `ClueHistogram` for everything else.
//
// A code is a guess or a secret, and `Rule` is the game's way of giving clues. A block is `kLanes`
// (64) codes, which `CodeColumns` lays out for SIMD instructions.
#pragma once

#include <cstdint>
#include <vector>

#include "scoring/histogram.hpp"
#include "scoring/peg_counter.hpp"

namespace unriddle {

// Finds the costs of blocks of guesses against one set of secrets. Each thread needs its own.
class SplitEvaluator {
 public:
  SplitEvaluator(Rule rule, const PartCosts& costs)
      : rule_(rule), costs_(costs), histogram_(rule) {}

  // Replaces the secrets by secret_at(0) to secret_at(count - 1).
  template <class CodeAt>
  void load_secrets(size_t count, CodeAt&& secret_at) {
    // Some rules have classes of codes that all win for each other, such as 1+2=3 and 2+1=3.
    histogram_.secret_classes.clear();
    for (size_t s = 0; rule_.classes && s < count; ++s) {
      histogram_.secret_classes.push_back(rule_.class_of(secret_at(s)));
    }
    if (!PegCounter::supports(rule_)) {
      secret_columns_.assign(count, rule_.length, secret_at);
      return;
    }
    peg_secrets_.clear();
    for (size_t s = 0; s < count; ++s) peg_secrets_.emplace_back(secret_at(s), rule_.length);
  }

  // Returns the loaded secrets, if `PegCounter` supports the rule.
  const std::vector<PegCounter::Secret>& peg_secrets() const { return peg_secrets_; }

  // Writes the costs of one block of guesses to `out`, which must have room for `kLanes`.
  // The guesses are given in two forms: `PegCounter` reads only `guess_columns`, and
  // `ClueHistogram` only calls guess_at(index).
  template <class CodeAt>
  void cost_block(const CodeColumns& guess_columns, CodeAt&& guess_at, size_t guess_count,
                  size_t block, int64_t* out) {
    if (PegCounter::supports(rule_)) {
      PegCounter::cost_block(rule_.length, guess_columns, block, peg_secrets_, costs_, out);
      return;
    }
    const size_t start = block * kLanes, count = std::min(kLanes, guess_count - start);
    vectorized_packs([&](auto register_bytes) {
      for (size_t i = 0; i < count; ++i) {
        out[i] = histogram_.cost(register_bytes, guess_at(start + i), secret_columns_, costs_);
      }
    });
  }

 private:
  Rule rule_;
  const PartCosts& costs_;
  // Only one of these two holds the secrets, whichever the rule's method reads.
  CodeColumns secret_columns_;
  std::vector<PegCounter::Secret> peg_secrets_;
  ClueHistogram histogram_;
};

}  // namespace unriddle
