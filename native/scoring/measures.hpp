// The measures of how well a guess splits a set of secrets.
//
// A guess splits the secrets into parts, one for each clue that it can earn. Each measure turns the
// sizes of those parts into a whole number, the guess's cost, and lower is better. For parts of 3,
// 2 and 1 secrets, `minimax` gives 3, `expected_size` gives 9 + 4 + 1, and `most_parts` 2 + 1 + 0.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <vector>

namespace unriddle {

// These are in the order of `MEASURES` in unriddle/kernels/scoring.py. Below, n is a part's size.
enum class Measure {
  simple,         // The split is ignored, and every guess costs 0.
  minimax,        // The largest n.
  expected_size,  // The sum of n * n.
  entropy,        // The sum of n * log2(n), in units of 2^-32. It falls as entropy rises.
  most_parts,     // The sum of n - 1, which is the number of secrets less the number of parts.
};

// A table of what a part of each size costs under one measure.
class PartCosts {
 public:
  // Fills the table for parts of up to `secret_count` secrets.
  PartCosts(Measure measure, size_t secret_count) : measure(measure), by_size_(secret_count + 1) {
    std::vector<int64_t> logs;
    if (measure == Measure::entropy) logs = fixed_point_logs(secret_count);
    for (int64_t size = 1; size <= int64_t(secret_count); ++size) {
      if (measure == Measure::minimax) {
        by_size_[size] = size;
      } else if (measure == Measure::expected_size) {
        by_size_[size] = size * size;
      } else if (measure == Measure::entropy) {
        by_size_[size] = size * logs[size];
      } else if (measure == Measure::most_parts) {
        by_size_[size] = size - 1;
      }
    }
  }

  // Returns the cost of a split that has so far cost `cost`, once a part of `size` secrets is
  // added. An empty part changes nothing.
  int64_t add_part(int64_t cost, uint32_t size) const {
    return measure == Measure::minimax ? std::max(cost, by_size_[size]) : cost + by_size_[size];
  }

  // Returns the lowest possible cost, which is when every secret is alone in its part.
  int64_t perfect_cost(size_t secret_count) const {
    return measure == Measure::minimax ? 1 : int64_t(secret_count) * by_size_[1];
  }

  const Measure measure;

 private:
  static constexpr int kLogFractionBits = 32;

  // Returns log2(n) in fixed point for each n up to `largest`, by the sieve of Eratosthenes.
  // Only the logarithms of primes are rounded, and the others are their sums. So two splits whose
  // entropies are equal tie exactly.
  static std::vector<int64_t> fixed_point_logs(size_t largest) {
    std::vector<int64_t> logs(largest + 1);
    for (size_t prime = 2; prime <= largest; ++prime) {
      if (logs[prime]) continue;  // It has a smaller factor.
      const int64_t log = std::llround(std::ldexp(std::log2(double(prime)), kLogFractionBits));
      for (size_t power = prime; power <= largest; power *= prime) {
        for (size_t n = power; n <= largest; n += power) logs[n] += log;
      }
    }
    return logs;
  }

  std::vector<int64_t> by_size_;
};

}  // namespace unriddle
