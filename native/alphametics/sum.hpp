// A linear constraint of an alphametic, which prunes a search by bounds and by divisibility.
//
// Any sum of words is a weighted sum of digits: TO + GO = OUT is 9*T + 10*G - 98*O - 10*U = 0. Once
// some unknowns have digits, the rest can only add an amount within certain bounds, and only a
// multiple of the greatest common divisor of their weights.
//
// An unknown is a letter, whose digit differs from every other letter's, or a blank, which may
// repeat a digit. The search gives them digits in the order of a `Plan`, and an unknown's depth is
// its place in that order. `Digits` is a set of digits, as a bit mask (plan.hpp).
//
// `windows` in unriddle/kernels/alphametics.py makes these constraints, and search.hpp applies
// them.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>
#include <numeric>

#include "alphametics/plan.hpp"

namespace unriddle::alphametics {

// The constraint low <= sum(weight * digit) <= low + span, modulo 2^64.
//
// Wrapping lets the caller cut a sum of any size into windows: each is a `Sum` over one stretch of
// the bits of the weights, with a span that allows for carries from below. A window starts to prune
// as soon as all its unknowns that still lack digits have weights of at most kMaxSmallWeight.
class Sum {
 public:
  // With weights of up to this size, the bounds on a sum cannot overflow.
  static constexpr int64_t kMaxSmallWeight = int64_t{1} << 50;

  // `weights` has an entry for each unknown of the plan.
  Sum(const Plan& plan, const int64_t* weights, int64_t low, uint64_t span)
      : initial_sum(0 - uint64_t(low)), span_(span) {
    Range blanks{};
    for (int depth = plan.unknowns - 1; depth >= 0; --depth) {
      const int64_t weight = weights[plan.order[depth]];
      weight_[depth] = weight;
      later_divisor_[depth] = 0;
      later_blanks_[depth] = blanks;
      if (small_from_ > 0) continue;  // A later weight is large, so nothing is pruned here.
      if (weight > kMaxSmallWeight || weight < -kMaxSmallWeight) {
        small_from_ = depth + 1;
        continue;
      }
      if (depth + 1 < plan.unknowns) {
        later_divisor_[depth] = std::gcd(later_divisor_[depth + 1], weight_[depth + 1]);
      }
      if (plan.is_blank(depth)) {
        const Digits allowed = plan.allowed[plan.order[depth]];
        const int64_t at_lowest = weight * lowest(allowed), at_highest = weight * highest(allowed);
        blanks.least += std::min(at_lowest, at_highest);
        blanks.most += std::max(at_lowest, at_highest);
      } else if (weight != 0) {
        SortedWeights& same_sign = weight > 0 ? positive_ : negative_;
        same_sign.insert(depth, std::abs(weight));
      }
    }
  }

  // The partial sum before any unknown has a digit. It is -low, so a whole sum must end from 0 to
  // `span`.
  uint64_t initial_sum;

  // Returns what a digit at this depth adds to the partial sum.
  uint64_t term(int depth, int digit) const { return uint64_t(weight_[depth]) * digit; }

  // Returns those of the `options` that may stand at `depth`, given the partial sum of the earlier
  // depths and the digits that are still `unused`. It adds its own cost to `work`, the search's
  // count of steps.
  Digits filter(int depth, uint64_t partial_sum, Digits unused, Digits options,
                uint64_t& work) const {
    work += 4;
    if (depth + 1 < small_from_) return options;
    const auto [least_added, most_added] = positive_.range_after(depth, unused);
    const auto [least_taken, most_taken] = negative_.range_after(depth, unused);
    // The later unknowns add from `least` to `most`. So the sum up to here must lie from -most to
    // span - least, and in unsigned arithmetic one comparison tests both ends.
    const uint64_t most = most_added - least_taken + later_blanks_[depth].most;
    const uint64_t least = least_added - most_taken + later_blanks_[depth].least;
    const uint64_t width = most - least + span_;
    // With a span of 0 the sum must end at exactly 0. The later unknowns add only multiples of
    // their divisor, so the sum up to here must be such a multiple too. Otherwise the divisor is 0,
    // which skips this test.
    const int64_t divisor = span_ == 0 && depth >= small_from_ ? later_divisor_[depth] : 0;
    Digits kept = 0;
    for (Digits rest = options; rest; rest &= rest - 1) {
      const uint64_t sum = partial_sum + term(depth, lowest(rest));
      if (sum + most > width || (divisor > 1 && int64_t(sum) % divisor != 0)) continue;
      kept |= singleton(lowest(rest));
    }
    return kept;
  }

 private:
  struct Range {
    uint64_t least, most;
  };

  // The absolute weights of the letters whose weights have one sign, heaviest first.
  struct SortedWeights {
    int size = 0;
    std::array<uint64_t, kMaxBase> weight;
    std::array<int, kMaxBase> depth;

    void insert(int new_depth, uint64_t new_weight) {
      int i = size++;
      for (; i > 0 && weight[i - 1] < new_weight; --i) {
        weight[i] = weight[i - 1];
        depth[i] = depth[i - 1];
      }
      weight[i] = new_weight;
      depth[i] = new_depth;
    }

    // Returns the least and the most that the letters deeper than `after` can add up to. Their
    // digits differ, so by the rearrangement inequality the extremes pair weights and digits in
    // order.
    Range range_after(int after, Digits unused) const {
      uint64_t least = 0, most = 0;
      Digits rising = unused, falling = unused;
      for (int i = 0; i < size && rising; ++i) {
        if (depth[i] <= after) continue;
        least += weight[i] * lowest(rising);
        most += weight[i] * highest(falling);
        rising &= rising - 1;
        falling ^= singleton(highest(falling));
      }
      return {least, most};
    }
  };

  uint64_t span_;
  int small_from_ = 0;  // From this depth on, every weight is small.
  SortedWeights positive_, negative_;
  // These three are by depth.
  PerUnknown<int64_t> weight_;
  PerUnknown<int64_t> later_divisor_;  // The greatest common divisor of all later weights.
  PerUnknown<Range> later_blanks_;     // What the later blanks can add.
};

}  // namespace unriddle::alphametics
