// A weighted sum of digits, pruned by bounds and divisibility.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstdlib>
#include <numeric>

namespace unriddle::alphametics {

constexpr int kMaxBase = 36;
constexpr int kMaxUnknowns = 192;

using Digits = uint64_t;  // A set: bit d stands for the digit d.
template <class T>
using PerLetter = std::array<T, kMaxUnknowns>;

inline int lowest(Digits set) { return std::countr_zero(set); }
inline int highest(Digits set) { return 63 - std::countl_zero(set); }
inline Digits only(int digit) { return Digits{1} << digit; }

// The letters, and the order in which a search gives them digits. The last few may be blanks, which
// can share a digit with any other.
struct Plan {
  int base = 0, letters = 0, blanks = 0;
  PerLetter<Digits> allowed{};  // By letter.
  PerLetter<uint8_t> order{};   // The letter at each depth.

  bool is_blank(int depth) const { return order[depth] >= letters - blanks; }
};

// low <= sum(weight * digit) <= low + span, modulo 2^64. Wrapping lets the caller cut a sum of any
// size into windows: one prunes as soon as its letters without digits have small weights.
class Sum {
 public:
  static constexpr int64_t kSmall = int64_t{1} << 50;

  Sum(const Plan& plan, const int64_t* weights, int64_t low, uint64_t span)
      : start(0 - uint64_t(low)), span_(span) {
    Range blanks{};
    for (int depth = plan.letters - 1; depth >= 0; --depth) {
      const int64_t weight = weight_[depth] = weights[plan.order[depth]];
      divisor_[depth] = 0, blanks_[depth] = blanks;
      if (first_ > 0) continue;
      if (weight > kSmall || weight < -kSmall) {
        first_ = depth + 1;
        continue;
      }
      if (depth + 1 < plan.letters) {
        divisor_[depth] = std::gcd(divisor_[depth + 1], weight_[depth + 1]);
      }
      if (plan.is_blank(depth)) {
        const Digits allowed = plan.allowed[plan.order[depth]];
        const int64_t first = weight * lowest(allowed), last = weight * highest(allowed);
        blanks[0] += std::min(first, last), blanks[1] += std::max(first, last);
      } else if (weight != 0) {
        (weight > 0 ? gains_ : losses_).insert(depth, std::abs(weight));
      }
    }
  }

  uint64_t start;  // The partial sum before any letter has a digit.

  uint64_t term(int depth, int digit) const { return uint64_t(weight_[depth]) * digit; }

  // Those of `tried` that may stand at `depth`, after a `partial` sum, with `free` still unused.
  Digits filter(int depth, uint64_t partial, Digits free, Digits tried, uint64_t& work) const {
    work += 4;
    if (depth + 1 < first_) return tried;
    const auto [least_gain, most_gain] = gains_.range(depth, free);
    const auto [least_loss, most_loss] = losses_.range(depth, free);
    const uint64_t most = most_gain - least_loss + blanks_[depth][1];
    const uint64_t width = most - (least_gain - most_loss + blanks_[depth][0]) + span_;
    const int64_t divisor = span_ == 0 && depth >= first_ ? divisor_[depth] : 0;
    Digits kept = 0;
    for (Digits rest = tried; rest; rest &= rest - 1) {
      const uint64_t sum = partial + term(depth, lowest(rest));
      if (sum + most > width || (divisor > 1 && int64_t(sum) % divisor != 0)) continue;
      kept |= only(lowest(rest));
    }
    return kept;
  }

 private:
  using Range = std::array<uint64_t, 2>;

  // Weights of one sign, heaviest first.
  struct Ranked {
    int size = 0;
    std::array<uint64_t, kMaxBase> weight;
    std::array<int, kMaxBase> depth;

    void insert(int at, uint64_t value) {
      int i = size++;
      for (; i > 0 && weight[i - 1] < value; --i)
        weight[i] = weight[i - 1], depth[i] = depth[i - 1];
      weight[i] = value, depth[i] = at;
    }

    // Digits differ, so the extremes come from pairing weights and digits in order.
    Range range(int after, Digits free) const {
      uint64_t least = 0, most = 0;
      Digits rising = free, falling = free;
      for (int i = 0; i < size && rising; ++i) {
        if (depth[i] <= after) continue;
        least += weight[i] * lowest(rising), most += weight[i] * highest(falling);
        rising &= rising - 1, falling ^= only(highest(falling));
      }
      return {least, most};
    }
  };

  uint64_t span_;
  int first_ = 0;  // From this depth on, every weight is small.
  Ranked gains_, losses_;
  PerLetter<int64_t> weight_, divisor_;  // By depth; the divisor is common to all later weights.
  PerLetter<Range> blanks_;              // By depth: the least and most that later blanks add.
};

}  // namespace unriddle::alphametics
