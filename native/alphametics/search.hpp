// Depth-first search for different digits that pass every sum and formula.
#pragma once

#include <random>
#include <utility>
#include <vector>

#include "alphametics/formula.hpp"
#include "alphametics/sum.hpp"

namespace unriddle::alphametics {

// It stops between any two steps and resumes, so callers set the pace and no call is long.
class Search {
 public:
  Plan plan;
  std::vector<Sum> sums;
  std::vector<Formula> formulas;
  uint64_t work = 0;

  void restart() { depth_ = 0, free_ = everything(), left_[0] = all_[0] = options(0, free_); }

  bool finished() const { return depth_ < 0; }

  // Goes on to the next assignment that passes; false at the end, or once `work` reaches `until`.
  bool next(uint64_t until) {
    while (depth_ >= 0 && work < until) {
      if (!left_[depth_]) {
        if (--depth_ >= 0) free_ |= only(digits_[depth_]);
        continue;
      }
      const int digit = digits_[depth_] = uint8_t(lowest(left_[depth_]));
      left_[depth_] ^= only(digit), ++work;
      if (depth_ + 1 == plan.letters) return true;
      free_ ^= only(digit), ++depth_;
      left_[depth_] = all_[depth_] = options(depth_, free_);
    }
    return false;
  }

  // After `next`: a digit for each letter, then whether exact arithmetic must confirm them.
  void report(uint8_t* row) const {
    for (int depth = 0; depth < plan.letters; ++depth) row[plan.order[depth]] = digits_[depth];
    row[plan.letters] = 0;
    for (const Formula& formula : formulas) row[plan.letters] |= formula.unsure(digits_.data());
  }

  // How much is done, if every branch were as large as its siblings.
  double share() const {
    double done = finished(), branch = 1;
    for (int depth = 0; depth <= depth_ && all_[depth]; ++depth) {
      branch /= std::popcount(all_[depth]);
      done += branch * (std::popcount(all_[depth] ^ left_[depth]) - (depth < depth_));
    }
    return done;
  }

  // Knuth's unbiased estimate of the whole search's work, from one random descent.
  double probe(std::minstd_rand& random) {
    double estimate = 0, branches = 1;
    Digits free = everything();
    for (int depth = 0; depth < plan.letters; ++depth) {
      const uint64_t before = work;
      Digits choices = options(depth, free);
      estimate += branches * double(++work - before);
      if (!choices) break;
      branches *= std::popcount(choices);
      for (auto skip = random() % std::popcount(choices); skip; --skip) choices &= choices - 1;
      free ^= only(digits_[depth] = uint8_t(lowest(choices)));
    }
    return estimate;
  }

 private:
  Digits everything() const {
    Digits all = 0;
    for (int letter = 0; letter < plan.letters; ++letter) all |= plan.allowed[letter];
    return all;
  }

  Digits options(int depth, Digits free) {
    Digits kept = free & plan.allowed[plan.order[depth]];
    for (size_t i = 0; kept && i < sums.size(); ++i) {
      kept = sums[i].filter(depth, digits_.data(), free, kept, work);
    }
    for (size_t i = 0; kept && i < formulas.size(); ++i) {
      kept = formulas[i].filter(depth, digits_.data(), free, kept, work);
    }
    return kept;
  }

  int depth_ = -1;
  Digits free_ = 0;
  PerLetter<uint8_t> digits_{};
  PerLetter<Digits> all_{}, left_{};
};

// The search that promises the least work. Probing stops at a small part of that work.
inline Search cheapest(std::vector<Search> searches) {
  constexpr double kWorthwhile = 6, kMostWork = 2e6;
  std::vector<double> total(searches.size());
  std::minstd_rand random;
  size_t best = 0;
  uint64_t spent = 0;
  for (int round = 1; searches.size() > 1; ++round) {
    spent = 0;
    for (size_t i = 0; i < searches.size(); ++i) {
      total[i] += searches[i].probe(random), spent += searches[i].work;
    }
    best = std::min_element(total.begin(), total.end()) - total.begin();
    // Most descents die early and promise too little, so the first few prove nothing.
    const double promise = round < 4 ? *std::max_element(total.begin(), total.end()) : total[best];
    if (double(spent) > std::min(kMostWork, promise / round / kWorthwhile)) break;
  }
  searches[best].work = spent;
  searches[best].restart();
  return std::move(searches[best]);
}

}  // namespace unriddle::alphametics
