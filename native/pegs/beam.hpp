// A weighted sample of the ways to choose one option at each level so that their vectors add up to
// a target.
//
// The search goes breadth first. Where a level outgrows the beam it is thinned by priority
// sampling: promising branches are likelier to stay, and each survivor's weight grows to stand for
// those dropped. So the weights sum to an unbiased count however poor the guide is.
//
// Weights are logarithms, in units of 1/256 bit.
#pragma once

#include <bit>
#include <cmath>
#include <functional>

#include "pegs/clues.hpp"
#include "shared/workers.hpp"

namespace unriddle {

constexpr int kBit = 256;
constexpr int kTotals = kMaxLength + 1;
constexpr int32_t kImpossible = -(1 << 22);

// The promise of having the vector r left after a level is the sum of its `singles` at each r[i],
// plus d' `pairs` d, where d is r less the level's `centres`.
struct Guide {
  int levels, options, sums;
  const uint8_t* adds;     // By level, option and sum.
  const int32_t* priors;   // By option.
  const int32_t* singles;  // By level, sum and amount left.
  const int32_t* pairs;    // By level, sum and sum; symmetric.
  const uint8_t* centres;  // By level and sum.
};

class Beam {
 public:
  Beam(const Guide& guide, size_t width, uint64_t seed)
      : guide_(guide), width_(width), random_{seed}, padded_((guide.sums + 15) / 16 * 16) {
    for (int i = 0; i < kBit; ++i) {
      fraction_[i] = int(std::lround(kBit * std::log2(1 + (i + 0.5) / kBit)));
    }
  }

  void run(const uint8_t* targets, const int32_t* weights, size_t count, StopSignal& signal) {
    left_.assign(targets, targets + count * guide_.sums);
    weights_.assign(weights, weights + count);
    for (int level = 0; level < guide_.levels; ++level) {
      load(level);
      for (size_t start = 0; start < weights_.size(); start += kChunk) {
        signal.check();
        vectorized([&] {
          for (size_t i = start; i < std::min(start + kChunk, weights_.size()); ++i) branch(i);
        });
        if (branches_.size() > 3 * width_) thin();
      }
      thin();
      advance(level);
    }
  }

  // Appends the options and the weight of each way found.
  void collect(std::vector<uint8_t>& choices, std::vector<int32_t>& weights) const {
    for (size_t i = 0; i < weights_.size(); ++i) {
      const uint8_t* left = &left_[i * guide_.sums];
      if (std::any_of(left, left + guide_.sums, std::identity{})) continue;
      const size_t start = choices.size();
      choices.resize(start + guide_.levels);
      size_t at = i;
      for (int level = guide_.levels - 1; level >= 0; --level) {
        choices[start + level] = uint8_t(trail_[level][at] % kMaxSymbols);
        at = trail_[level][at] / kMaxSymbols;
      }
      weights.push_back(weights_[i]);
    }
  }

 private:
  static constexpr size_t kChunk = 256;
  static constexpr int kSpan = 2 * kTotals, kMaxSums = 256;
  static constexpr int32_t kHopeless = kImpossible / 2;

  struct Branch {
    int32_t priority, worth;  // Worth is weight times promise; priority is that times luck.
    uint32_t step;            // The parent and the option.
    int32_t weight;
  };

  struct Term {
    int sum, amount;
  };

  void load(int level) {
    const int sums = guide_.sums;
    const int32_t* pairs = guide_.pairs + level * sums * sums;
    centres_ = guide_.centres + level * sums;
    singles_.assign(sums * kSpan, kImpossible);
    pairs_.assign(sums * padded_, 0);
    for (int i = 0; i < sums; ++i) {
      std::copy_n(guide_.singles + (level * sums + i) * kTotals, kTotals,
                  &singles_[i * kSpan + kTotals]);
      for (int j = 0; j < sums; ++j) pairs_[i * padded_ + j] = float(pairs[i * sums + j]);
    }
    terms_.clear();
    for (int option = 0; option < guide_.options; ++option) {
      const uint8_t* adds = guide_.adds + (level * guide_.options + option) * sums;
      own_[option] = 0;
      for (int i = 0; i < sums; ++i) {
        if (!adds[i]) continue;
        terms_.push_back({i, adds[i]});
        for (int j = 0; j < sums; ++j) own_[option] += adds[i] * adds[j] * pairs[i * sums + j];
      }
      ends_[option + 1] = terms_.size();
    }
    branches_.clear();
    bar_ = kHopeless;
  }

  UNRIDDLE_INLINE void branch(size_t parent) {
    const int sums = guide_.sums, padded = padded_;
    const uint8_t* left = &left_[parent * sums];
    const int32_t* singles = singles_.data() + kTotals;
    // Floats multiply fastest everywhere. They hold small whole numbers, so nothing is rounded.
    float away[kMaxSums];
    for (int i = 0; i < sums; ++i) away[i] = float(left[i] - centres_[i]);
    int32_t pull[kMaxSums];
    for (int g = 0; g < padded; g += 16) {
      float part[16] = {};
      for (int j = 0; j < sums; ++j) {
        const float amount = away[j], *column = &pairs_[j * padded + g];
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC unroll 1
#endif
        for (int i = 0; i < 16; ++i) part[i] += amount * column[i];
      }
      for (int i = 0; i < 16; ++i) pull[g + i] = int32_t(part[i]);
    }
    int64_t base = 0;
    for (int i = 0; i < sums; ++i)
      base += singles[i * kSpan + left[i]] + (left[i] - centres_[i]) * pull[i];
    for (int option = 0; option < guide_.options; ++option) {
      const int32_t weight = weights_[parent] + guide_.priors[option];
      int64_t worth = base + own_[option] + weight;
      for (size_t t = ends_[option]; t < ends_[option + 1]; ++t) {
        const auto [i, amount] = terms_[t];
        const int32_t* single = singles + i * kSpan + left[i];
        worth += single[-amount] - single[0] - 2 * amount * pull[i];
      }
      const int64_t priority = worth + luck();
      if (priority <= bar_ || priority >= -kHopeless) continue;
      branches_.push_back(
          {int32_t(priority), int32_t(worth), uint32_t(parent * kMaxSymbols + option), weight});
    }
  }

  // The logarithm of 1 / u, for u drawn evenly from 0 to 1.
  UNRIDDLE_INLINE int luck() {
    const uint64_t bits = random_.next();
    return (std::countl_zero(bits | 1) + 1) * kBit - fraction_[bits % kBit];
  }

  void thin() {
    if (branches_.size() <= width_) return;
    priorities_.resize(branches_.size());
    for (size_t i = 0; i < branches_.size(); ++i) priorities_[i] = branches_[i].priority;
    std::nth_element(priorities_.begin(), priorities_.begin() + width_, priorities_.end(),
                     std::greater{});
    bar_ = priorities_[width_];
    size_t kept = 0;
    for (const Branch branch : branches_) branches_[kept] = branch, kept += branch.priority > bar_;
    branches_.resize(kept);
  }

  void advance(int level) {
    const int sums = guide_.sums;
    std::vector<uint32_t>& steps = trail_.emplace_back();
    next_.resize(branches_.size() * sums);
    weights_.clear();
    for (const Branch& branch : branches_) {
      const uint8_t* left = &left_[branch.step / kMaxSymbols * sums];
      const uint8_t* adds =
          guide_.adds + (level * guide_.options + branch.step % kMaxSymbols) * sums;
      uint8_t* __restrict next = &next_[steps.size() * sums];
      uint8_t largest = 0;
      for (int i = 0; i < sums; ++i)
        next[i] = left[i] - adds[i], largest = std::max(largest, next[i]);
      if (largest >= kTotals) continue;  // Overdrawn, although the guide did not say so.
      steps.push_back(branch.step);
      weights_.push_back(branch.weight + std::max(0, bar_ - branch.worth));
    }
    left_.swap(next_);
  }

  const Guide guide_;
  const size_t width_;
  Random random_;
  const int padded_;
  int fraction_[kBit];

  std::vector<uint8_t> left_, next_;
  std::vector<int32_t> weights_;
  std::vector<std::vector<uint32_t>> trail_;

  // The level in hand.
  const uint8_t* centres_ = nullptr;
  std::vector<int32_t> singles_, priorities_;
  std::vector<float> pairs_;
  std::vector<Term> terms_;
  size_t ends_[kMaxSymbols + 1] = {};
  int64_t own_[kMaxSymbols] = {};
  std::vector<Branch> branches_;
  int32_t bar_ = kHopeless;
};

}  // namespace unriddle
