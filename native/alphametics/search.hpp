// Depth-first search for different digits that pass every sum and formula.
#pragma once

#include <random>
#include <utility>
#include <vector>

#include "alphametics/formula.hpp"
#include "alphametics/sum.hpp"

namespace unriddle::alphametics {

// It takes each letter for a batch of partial assignments at a time, and finds solutions in the
// order that taking them singly would. It stops between any two batches and resumes, so callers set
// the pace and no call is long.
class Search {
 public:
  Plan plan;
  std::vector<Sum> sums;
  std::vector<Formula> formulas;
  uint64_t work = 0;

  void restart() {
    size_t size = sums.size();
    for (const Formula& formula : formulas) size += formula.size();
    // A long puzzle gets small batches, to bound the memory and the time of each.
    batch_ = formulas.empty() ? 16 : 256;
    batch_ = std::clamp<size_t>(16384 / (size + 1), 1, batch_);
    levels_.resize(std::max<size_t>(levels_.size(), plan.letters + 1));
    Digits all = 0;
    for (int letter = 0; letter < plan.letters - plan.blanks; ++letter) all |= plan.allowed[letter];
    Level& root = levels_[depth_ = 0];
    root.trials.assign(1, {all, 0, 0, false});
    root.partials.clear();
    for (const Sum& sum : sums) root.partials.push_back(sum.start);
    root.open(0, 1);
  }

  bool finished() const { return depth_ < 0; }

  // Goes on to the next assignment that passes; false at the end, or once `work` reaches `until`.
  bool next(uint64_t until) {
    while (depth_ >= 0 && work < until) {
      Level& level = levels_[depth_];
      if (level.finished()) {
        --depth_;
      } else if (depth_ == plan.letters) {
        return ++level.next, ++work, true;
      } else {
        expand(depth_++, 1);
      }
    }
    return false;
  }

  // After `next`: a digit for each letter, then whether exact arithmetic must confirm them.
  void report(uint8_t* row) const {
    size_t index = levels_[plan.letters].next - 1;
    row[plan.letters] = levels_[plan.letters].trials[index].unsure;
    for (int depth = plan.letters; depth > 0; --depth) {
      const Trial& trial = levels_[depth].trials[index];
      row[plan.order[depth - 1]] = trial.digit, index = trial.parent;
    }
  }

  // How much is done, if the trials of a batch were all alike.
  double share() const { return finished() ? 1 : levels_[depth_].share(); }

  // An estimate of the whole search's work, from a descent that keeps a few trials of each letter.
  double probe(std::minstd_rand& random) {
    constexpr size_t kKept = 6;
    restart();
    double estimate = 0, scale = 1;
    for (int depth = 0; depth < plan.letters && !levels_[depth].finished(); ++depth) {
      const size_t stride = (levels_[depth].trials.size() + kKept - 1) / kKept;
      const uint64_t before = work;
      levels_[depth].next = random() % stride;
      expand(depth, stride);
      estimate += (scale *= double(stride)) * double(work - before);
    }
    return estimate;
  }

 private:
  // The trials that gave digits to the first so many letters, and how far their children have got.
  struct Level {
    Trials trials;
    std::vector<uint64_t> partials;  // By trial, then sum.
    size_t next = 0, parent = 0;
    Digits pending = 0;       // The digits that `parent` has yet to try.
    double from = 0, to = 1;  // The share of the search that is done before and after it.

    void open(double before, double after) { next = pending = 0, from = before, to = after; }
    bool finished() const { return next >= trials.size() && !pending; }
    double share() const {
      if (finished()) return to;
      return from + (to - from) * double(pending ? parent : next) / double(trials.size());
    }
  };

  // Makes the next batch of children from every `stride`th trial at `depth`.
  void expand(int depth, size_t stride) {
    Level &level = levels_[depth], &below = levels_[depth + 1];
    const double before = level.share();
    Trials& trials = below.trials;
    trials.clear();
    const Digits uses = !plan.is_blank(depth);
    while (trials.size() < batch_ && !level.finished()) {
      if (!level.pending) {
        level.parent = std::exchange(level.next, level.next + stride);
        level.pending = options(depth, level.parent);
      }
      const Trial parent = level.trials[level.parent];
      for (Digits& rest = level.pending; rest && trials.size() < batch_; rest &= rest - 1) {
        const int digit = lowest(rest);
        trials.push_back(
            {parent.free ^ uses << digit, uint16_t(level.parent), uint8_t(digit), parent.unsure});
      }
    }
    work += 1 + trials.size() / 2;
    for (size_t i = 0; i < formulas.size() && !trials.empty(); ++i) {
      formulas[i].filter(depth, trials, work);
    }
    below.open(before, level.share());
    if (trials.empty()) return;
    for (Formula& formula : formulas) formula.descend(depth, trials, work);
    const size_t count = sums.size();
    if (below.partials.size() < batch_ * count) below.partials.resize(batch_ * count);
    uint64_t* partial = below.partials.data();
    for (const Trial& trial : trials) {
      for (size_t i = 0; i < count; ++i) {
        *partial++ = level.partials[trial.parent * count + i] + sums[i].term(depth, trial.digit);
      }
    }
    work += trials.size() * count / 8;
  }

  Digits options(int depth, size_t parent) {
    const Level& level = levels_[depth];
    const Digits free = level.trials[parent].free;
    Digits kept = plan.allowed[plan.order[depth]];
    if (!plan.is_blank(depth)) kept &= free;
    for (size_t i = 0; kept && i < sums.size(); ++i) {
      kept = sums[i].filter(depth, level.partials[parent * sums.size() + i], free, kept, work);
    }
    return kept;
  }

  int depth_ = -1;
  size_t batch_ = 1;
  std::vector<Level> levels_;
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
