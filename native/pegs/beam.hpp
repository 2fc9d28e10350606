// A stochastic beam search, which samples the solutions of a problem and estimates their number.
//
// The problem is to choose one option at each level, where each choice adds to several sums, so
// that the sums end on a target. In Mastermind a level may be a position, an option a colour, and
// each sum the exact matches of one past guess.
//
// The search goes breadth first. Where a level outgrows the beam it is thinned by priority
// sampling: promising branches are likelier to stay, and each survivor's weight grows to stand for
// those dropped. So the weights sum to an unbiased count, however poor the heuristic is.
//
// Weights and the heuristic are logarithms, in units of 1/256 bit, so adding them multiplies.
// `kMaxLength` (20) bounds every sum, and `kMaxSymbols` (32) the number of options.
//
// unriddle/kernels/pegs.py is the wrapper, and unriddle.spaces.peg_guide builds the `Guide`.
#pragma once

#include <bit>
#include <cmath>
#include <functional>

#include "pegs/clues.hpp"
#include "shared/workers.hpp"

namespace unriddle {

constexpr int kBit = 256;                    // The logarithm of 2.
constexpr int32_t kImpossible = -(1 << 22);  // This stands for the logarithm of 0.
constexpr int kAmounts = kMaxLength + 1;     // How many values a remainder of a sum can have.

// A problem, with the heuristic that steers the search.
//
// Suppose that r[i] remains to be added to each sum i after some level. The heuristic, which
// estimates the logarithm of the number of ways to finish, is the sum of the level's `singles` at
// each r[i], plus the quadratic form d' * pairs * d, where d is r less the level's `centres`.
struct Guide {
  int levels, options, sums;
  const uint8_t* adds;     // What a choice adds, by level, option and sum.
  const int32_t* priors;   // The weight of a choice, by option.
  const int32_t* singles;  // By level, sum and amount remaining.
  const int32_t* pairs;    // By level, sum and sum. Each level's matrix is symmetric.
  const uint8_t* centres;  // By level and sum.
};

// One search. Call `run` once, and then `collect`. A state of the beam is a choice for each level
// so far, and a branch is a state with one more choice, which may or may not be kept.
class BeamSearch {
 public:
  static constexpr int kMaxSums = 256;

  // `width` is the most states to keep at each level.
  BeamSearch(const Guide& guide, size_t width, uint64_t seed)
      : guide_(guide),
        width_(width),
        random_{seed},
        padded_sums_((guide.sums + kGroup - 1) / kGroup * kGroup) {
    for (int i = 0; i < kBit; ++i) {
      log_mantissa_[i] = int(std::lround(kBit * std::log2(1 + (i + 0.5) / kBit)));
    }
  }

  // Searches from `count` targets at once. Each has an amount for every sum, and a first weight.
  // `signal.check()` throws if the user has pressed Ctrl-C.
  void run(const uint8_t* targets, const int32_t* weights, size_t count, StopSignal& signal) {
    remaining_.assign(targets, targets + count * guide_.sums);
    weights_.assign(weights, weights + count);
    for (int level = 0; level < guide_.levels; ++level) {
      start_level(level);
      for (size_t start = 0; start < weights_.size(); start += kChunk) {
        signal.check();
        vectorized([&] {
          for (size_t i = start; i < std::min(start + kChunk, weights_.size()); ++i) expand(i);
        });
        // Thinning early bounds the memory, and raises the threshold for later branches.
        if (branches_.size() > 3 * width_) thin();
      }
      thin();
      finish_level(level);
    }
  }

  // Appends, for each solution found, its option at each level to `choices` and its weight to
  // `weights`. A solution is a final state in which nothing remains of any sum. Its weight is the
  // logarithm of how many solutions it stands for, each counted by its priors and its target's
  // weight.
  void collect(std::vector<uint8_t>& choices, std::vector<int32_t>& weights) const {
    for (size_t i = 0; i < weights_.size(); ++i) {
      const uint8_t* remaining = &remaining_[i * guide_.sums];
      if (std::any_of(remaining, remaining + guide_.sums, std::identity{})) continue;
      const size_t start = choices.size();
      choices.resize(start + guide_.levels);
      size_t state = i;
      for (int level = guide_.levels - 1; level >= 0; --level) {
        choices[start + level] = uint8_t(back_pointers_[level][state] % kMaxSymbols);
        state = back_pointers_[level][state] / kMaxSymbols;
      }
      weights.push_back(weights_[i]);
    }
  }

 private:
  static constexpr size_t kChunk = 256;  // The states to expand between checks for Ctrl-C.
  static constexpr int kGroup = 16;      // The floats in the widest vector register.
  // A row of `singles_` starts with kAmounts impossible entries, for the amounts below 0. So a
  // choice that overshoots a sum needs no test of its own.
  static constexpr int kRowSize = 2 * kAmounts;
  // A priority this low includes an impossible term.
  static constexpr int32_t kHopeless = kImpossible / 2;

  struct Branch {
    int32_t priority;       // The promise plus random noise. The highest priorities survive.
    int32_t promise;        // The weight plus the heuristic.
    uint32_t back_pointer;  // This is parent * kMaxSymbols + option.
    int32_t weight;
  };

  // An amount, other than 0, that an option adds to one sum.
  struct Term {
    int sum, amount;
  };

  // Copies one level of the guide into the forms that `expand` reads, and clears the branches.
  void start_level(int level) {
    const int sums = guide_.sums;
    const int32_t* pairs = guide_.pairs + level * sums * sums;
    centres_ = guide_.centres + level * sums;
    singles_.assign(sums * kRowSize, kImpossible);
    pairs_.assign(sums * padded_sums_, 0);
    for (int i = 0; i < sums; ++i) {
      std::copy_n(guide_.singles + (level * sums + i) * kAmounts, kAmounts,
                  &singles_[i * kRowSize + kAmounts]);
      for (int j = 0; j < sums; ++j) pairs_[i * padded_sums_ + j] = float(pairs[i * sums + j]);
    }
    terms_.clear();
    for (int option = 0; option < guide_.options; ++option) {
      const uint8_t* adds = guide_.adds + (level * guide_.options + option) * sums;
      option_squares_[option] = 0;
      for (int i = 0; i < sums; ++i) {
        if (!adds[i]) continue;
        terms_.push_back({i, adds[i]});
        for (int j = 0; j < sums; ++j) {
          option_squares_[option] += adds[i] * adds[j] * pairs[i * sums + j];
        }
      }
      first_term_[option + 1] = terms_.size();
    }
    branches_.clear();
    threshold_ = kHopeless;
  }

  // Adds a branch for each option after the state `parent`, unless its priority is too low.
  //
  // An option that adds the vector a has the quadratic term (d - a)' P (d - a), with P for `pairs`.
  // That is d' P d - 2 a' P d + a' P a, so the product P d is worked out once for all the options.
  UNRIDDLE_INLINE void expand(size_t parent) {
    const int sums = guide_.sums, padded_sums = padded_sums_;
    const uint8_t* remaining = &remaining_[parent * sums];
    const int32_t* singles = singles_.data() + kAmounts;
    // Floats multiply fastest everywhere. They hold whole numbers, which are exact up to 2^24.
    float deviation[kMaxSums];  // This is d.
    for (int i = 0; i < sums; ++i) deviation[i] = float(remaining[i] - centres_[i]);
    int32_t product[kMaxSums];  // This is P d.
    for (int group = 0; group < padded_sums; group += kGroup) {
      float partial[kGroup] = {};
      for (int j = 0; j < sums; ++j) {
        const float amount = deviation[j], *column = &pairs_[j * padded_sums + group];
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC unroll 1
#endif
        for (int i = 0; i < kGroup; ++i) partial[i] += amount * column[i];
      }
      for (int i = 0; i < kGroup; ++i) product[group + i] = int32_t(partial[i]);
    }

    int64_t baseline = 0;  // The heuristic after an option that adds nothing.
    for (int i = 0; i < sums; ++i) {
      baseline += singles[i * kRowSize + remaining[i]] + (remaining[i] - centres_[i]) * product[i];
    }
    for (int option = 0; option < guide_.options; ++option) {
      const int32_t weight = weights_[parent] + guide_.priors[option];
      int64_t promise = baseline + option_squares_[option] + weight;
      for (size_t t = first_term_[option]; t < first_term_[option + 1]; ++t) {
        const auto [i, amount] = terms_[t];
        const int32_t* single = singles + i * kRowSize + remaining[i];
        promise += single[-amount] - single[0] - 2 * amount * product[i];
      }
      const int64_t priority = promise + draw_noise();
      // The upper limit, 2^21, keeps the priority well within the 32 bits that a `Branch` has.
      if (priority <= threshold_ || priority >= -kHopeless) continue;
      branches_.push_back(
          {int32_t(priority), int32_t(promise), uint32_t(parent * kMaxSymbols + option), weight});
    }
  }

  // Returns the logarithm of 1 / u, for u drawn evenly from 0 to 1.
  UNRIDDLE_INLINE int draw_noise() {
    const uint64_t bits = random_.next();
    return (std::countl_zero(bits | 1) + 1) * kBit - log_mantissa_[bits % kBit];
  }

  // Keeps at most `width_` branches, those of the highest priority. The threshold becomes the
  // highest priority that is dropped.
  void thin() {
    if (branches_.size() <= width_) return;
    priorities_.resize(branches_.size());
    for (size_t i = 0; i < branches_.size(); ++i) priorities_[i] = branches_[i].priority;
    std::nth_element(priorities_.begin(), priorities_.begin() + width_, priorities_.end(),
                     std::greater{});
    threshold_ = priorities_[width_];
    size_t kept = 0;
    // There is no `if` here, because the processor could not predict which branches stay.
    for (const Branch branch : branches_) {
      branches_[kept] = branch;
      kept += branch.priority > threshold_;
    }
    branches_.resize(kept);
  }

  // Makes the surviving branches the states of the beam.
  void finish_level(int level) {
    const int sums = guide_.sums;
    std::vector<uint32_t>& back_pointers = back_pointers_.emplace_back();
    next_remaining_.resize(branches_.size() * sums);
    weights_.clear();
    for (const Branch& branch : branches_) {
      const uint8_t* remaining = &remaining_[branch.back_pointer / kMaxSymbols * sums];
      const uint8_t* adds =
          guide_.adds + (level * guide_.options + branch.back_pointer % kMaxSymbols) * sums;
      uint8_t* __restrict next = &next_remaining_[back_pointers.size() * sums];
      uint8_t largest = 0;
      for (int i = 0; i < sums; ++i) {
        next[i] = remaining[i] - adds[i];
        largest = std::max(largest, next[i]);
      }
      // A sum was overshot and has wrapped round, although the heuristic did not rule it out.
      if (largest >= kAmounts) continue;
      back_pointers.push_back(branch.back_pointer);
      // A branch whose promise is below the threshold survived by chance. Its weight is divided by
      // that chance, which is what keeps the total unbiased.
      weights_.push_back(branch.weight + std::max(0, threshold_ - branch.promise));
    }
    remaining_.swap(next_remaining_);
  }

  const Guide guide_;
  const size_t width_;
  Random random_;
  const int padded_sums_;
  int log_mantissa_[kBit];  // The logarithms of numbers spread evenly from 1 to 2.

  // These describe the states of the beam.
  std::vector<uint8_t> remaining_, next_remaining_;   // By state and sum.
  std::vector<int32_t> weights_;                      // By state.
  std::vector<std::vector<uint32_t>> back_pointers_;  // By level and state.

  // These describe the level that is being expanded.
  const uint8_t* centres_ = nullptr;
  std::vector<int32_t> singles_, priorities_;
  std::vector<float> pairs_;
  std::vector<Term> terms_;                   // Those of each option in turn.
  size_t first_term_[kMaxSymbols + 1] = {};   // By option.
  int64_t option_squares_[kMaxSymbols] = {};  // By option, the term a' P a of `expand`.
  std::vector<Branch> branches_;
  int32_t threshold_ = kHopeless;  // A branch needs a higher priority than this to be kept.
};

}  // namespace unriddle
