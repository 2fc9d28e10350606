// Solves an alphametic by backtracking: a depth-first search for digits that pass every constraint.
//
// An alphametic is a puzzle such as SEND + MORE = MONEY. Its unknowns are letters, whose digits all
// differ, and blanks, which may repeat a digit. A constraint is a `Sum`, which bounds a weighted
// sum of the digits, or a `Formula`, which compares any two expressions. `Digits` is a set of
// digits, as a bit mask.
//
// The unknowns get their digits in the order of a `Plan`, and an unknown's depth is its place in
// that order. A trial is a node of the search tree: a digit for one unknown, after those of its
// parent. Progress is counted in units of work, which are the same on every machine, unlike time.
//
// unriddle.alphametics.solving runs the search, through unriddle/kernels/alphametics.py.
// tests/kernels/test_alphametics.py checks it against trying every permutation of the digits.
#pragma once

#include <random>
#include <utility>
#include <vector>

#include "alphametics/formula.hpp"
#include "alphametics/sum.hpp"

namespace unriddle::alphametics {

// A search that can be paused. Fill in the plan and the constraints, call `restart`, and then call
// `find_next` until it is `finished`.
//
// It extends a batch of trials at a time, but finds solutions in the order that taking them singly
// would. It can stop between any two batches, so callers set the pace and no call is long.
class Search {
 public:
  Plan plan;
  std::vector<Sum> sums;
  std::vector<Formula> formulas;
  uint64_t work = 0;  // The work done so far. `restart` does not reset it.

  // Goes back to the root, where no unknown has a digit.
  void restart() {
    // Formulas gain from large batches. But a long puzzle gets small ones, to bound the memory and
    // the time of each.
    constexpr size_t kSumBatch = 16, kFormulaBatch = 256, kMaxValuesPerBatch = 16384;
    size_t values_per_trial = sums.size();
    for (const Formula& formula : formulas) values_per_trial += formula.node_count();
    const size_t largest_batch = formulas.empty() ? kSumBatch : kFormulaBatch;
    batch_size_ = std::clamp<size_t>(kMaxValuesPerBatch / (values_per_trial + 1), 1, largest_batch);

    levels_.resize(std::max<size_t>(levels_.size(), plan.unknowns + 1));
    Digits usable = 0;
    for (int letter = 0; letter < plan.unknowns - plan.blanks; ++letter) {
      usable |= plan.allowed[letter];
    }
    depth_ = 0;
    Level& root = levels_[0];
    // A trial's fields are the digits that no letter has taken, its parent's index in the level
    // above, its own digit, and whether it is `unsure`: a formula could not decide it. The root has
    // every usable digit unused, and no parent or digit of its own.
    root.trials.assign(1, {usable, 0, 0, false});
    root.partial_sums.clear();
    for (const Sum& sum : sums) root.partial_sums.push_back(sum.initial_sum);
    root.begin_batch(0, 1);
  }

  bool finished() const { return depth_ < 0; }

  // Goes on to the next assignment that passes, and returns true. It returns false at the end of
  // the search, or once `work` reaches `work_limit`.
  bool find_next(uint64_t work_limit) {
    while (depth_ >= 0 && work < work_limit) {
      Level& level = levels_[depth_];
      if (level.finished()) {
        --depth_;
      } else if (depth_ == plan.unknowns) {
        ++level.next;
        ++work;
        return true;
      } else {
        expand(depth_++, 1);  // A stride of 1 skips no trial.
      }
    }
    return false;
  }

  // Writes what `find_next` has just found: a digit for each unknown, and then 1 if the
  // constraints' numbers were too large to be sure and Python must confirm them, or else 0.
  void write_solution(uint8_t* row) const {
    size_t index = levels_[plan.unknowns].next - 1;
    row[plan.unknowns] = levels_[plan.unknowns].trials[index].unsure;
    for (int depth = plan.unknowns; depth > 0; --depth) {
      const Trial& trial = levels_[depth].trials[index];
      row[plan.order[depth - 1]] = trial.digit;
      index = trial.parent;
    }
  }

  // Returns the share of the search that is done, supposing that a batch's trials take equally
  // long.
  double share_done() const { return finished() ? 1 : levels_[depth_].share_done(); }

  // Returns a random estimate of the whole search's work, in the manner of Knuth's estimator for
  // the size of a tree. One descent keeps a few trials at each depth, and scales up the work that
  // they take. The search must be restarted afterwards.
  double estimate_work(std::minstd_rand& random) {
    constexpr size_t kTrialsKept = 6;
    restart();
    double estimate = 0, scale = 1;
    for (int depth = 0; depth < plan.unknowns && !levels_[depth].finished(); ++depth) {
      const size_t stride = (levels_[depth].trials.size() + kTrialsKept - 1) / kTrialsKept;
      const uint64_t work_before = work;
      levels_[depth].next = random() % stride;
      expand(depth, stride);
      scale *= double(stride);
      estimate += scale * double(work - work_before);
    }
    return estimate;
  }

 private:
  // Level d holds a batch of trials that have given digits to the first d unknowns, and records how
  // far the making of their children has got.
  struct Level {
    Trials trials;
    std::vector<uint64_t> partial_sums;  // By trial, then `Sum`.
    size_t next = 0;                     // The first trial that has not been started on.
    size_t parent = 0;                   // The trial whose children are being made.
    Digits pending = 0;                  // The digits that `parent` has yet to try.
    // The share of the whole search that is done before this batch, and after it.
    double share_before = 0, share_after = 1;

    void begin_batch(double before, double after) {
      next = 0;
      pending = 0;
      share_before = before;
      share_after = after;
    }

    bool finished() const { return next >= trials.size() && !pending; }

    double share_done() const {
      if (finished()) return share_after;
      const size_t trials_done = pending ? parent : next;
      return share_before +
             (share_after - share_before) * double(trials_done) / double(trials.size());
    }
  };

  // Fills the next level with a batch of children of every `stride`th trial at `depth`. Sums choose
  // which digits to try, and formulas then drop some of the children.
  void expand(int depth, size_t stride) {
    Level &level = levels_[depth], &below = levels_[depth + 1];
    const double share_before = level.share_done();
    Trials& children = below.trials;
    children.clear();
    const Digits used_up = plan.is_blank(depth) ? 0 : 1;  // A blank leaves its digit for others.
    while (children.size() < batch_size_ && !level.finished()) {
      if (!level.pending) {
        level.parent = std::exchange(level.next, level.next + stride);
        level.pending = digits_to_try(depth, level.parent);
      }
      const Trial parent = level.trials[level.parent];
      for (Digits& rest = level.pending; rest && children.size() < batch_size_; rest &= rest - 1) {
        const int digit = lowest(rest);
        const Digits unused = parent.unused ^ (used_up << digit);
        children.push_back({unused, uint16_t(level.parent), uint8_t(digit), parent.unsure});
      }
    }
    work += 1 + children.size() / 2;
    for (size_t i = 0; i < formulas.size() && !children.empty(); ++i) {
      formulas[i].filter(depth, children, work);
    }
    below.begin_batch(share_before, level.share_done());
    if (children.empty()) return;

    // Record what each surviving child's digits add up to, for its own children.
    for (Formula& formula : formulas) formula.descend(depth, children, work);
    const size_t sum_count = sums.size();
    if (below.partial_sums.size() < batch_size_ * sum_count) {
      below.partial_sums.resize(batch_size_ * sum_count);
    }
    uint64_t* out = below.partial_sums.data();
    for (const Trial& child : children) {
      for (size_t i = 0; i < sum_count; ++i) {
        *out++ =
            level.partial_sums[child.parent * sum_count + i] + sums[i].term(depth, child.digit);
      }
    }
    work += children.size() * sum_count / 8;
  }

  // Returns the digits that every `Sum` allows for the unknown at `depth`, after the trial
  // `parent`.
  Digits digits_to_try(int depth, size_t parent) {
    const Level& level = levels_[depth];
    const Digits unused = level.trials[parent].unused;
    Digits options = plan.allowed[plan.order[depth]];
    if (!plan.is_blank(depth)) options &= unused;
    for (size_t i = 0; options && i < sums.size(); ++i) {
      const uint64_t partial_sum = level.partial_sums[parent * sums.size() + i];
      options = sums[i].filter(depth, partial_sum, unused, options, work);
    }
    return options;
  }

  int depth_ = -1;
  size_t batch_size_ = 1;
  std::vector<Level> levels_;
};

// Returns the search with the lowest estimate of its work, ready to run. The searches are for one
// puzzle, with its unknowns in different orders. Estimating goes on in rounds until it has cost a
// small part of the expected work, and that cost is charged to the winner.
inline Search cheapest_search(std::vector<Search> searches) {
  // Estimating stops at a sixth of the expected work, and in any case at kMaxEstimatingWork.
  constexpr double kWorkPerEstimating = 6, kMaxEstimatingWork = 2e6;
  constexpr int kRoundsToTrust = 4;
  std::vector<double> totals(searches.size());  // The sum of each search's estimates.
  std::minstd_rand random;
  size_t best = 0;
  uint64_t spent = 0;
  for (int round = 1; searches.size() > 1; ++round) {
    spent = 0;
    for (size_t i = 0; i < searches.size(); ++i) {
      totals[i] += searches[i].estimate_work(random);
      spent += searches[i].work;
    }
    best = std::min_element(totals.begin(), totals.end()) - totals.begin();
    // Most descents die early and estimate too little, so the first rounds go by the highest total.
    const double total =
        round < kRoundsToTrust ? *std::max_element(totals.begin(), totals.end()) : totals[best];
    if (double(spent) > std::min(kMaxEstimatingWork, total / round / kWorkPerEstimating)) break;
  }
  searches[best].work = spent;
  searches[best].restart();
  return std::move(searches[best]);
}

}  // namespace unriddle::alphametics
