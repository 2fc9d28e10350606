// Simulated annealing over probes: strings of symbols that are guessed only for what they reveal.
//
// A probe splits the possible secrets into parts, one for each clue, and `SplitCost`
// (split_cost.hpp) sums a cost for the size of each part. It scores the secrets in blocks of 64,
// and records the cost so far after each block in a vector, the `RunningCosts`.
//
// Annealing seeks the cheapest probe. Each step makes a small random change, and is kept if the
// cost does not rise by more than a random allowance, which shrinks as the budget of work runs out.
#pragma once

#include <array>

#include "probing/split_cost.hpp"
#include "shared/random.hpp"
#include "shared/workers.hpp"

namespace unriddle {

// Symbol numbers. Only as many entries as the game has positions are used.
using Probe = std::array<uint8_t, kMaxLength>;

// The steps that lead from one probe to the next, within the constraints of hard mode, where a
// guess must keep the symbols that earlier clues revealed. `min_copies` has an entry for every
// symbol of the game, so its size is the number of symbols to draw from.
struct Neighbourhood {
  int length;
  std::vector<int> free_positions;  // Only these may change.
  std::vector<uint8_t> min_copies;  // For each symbol, the fewest copies that a probe may have.

  // Takes a random step, and returns whether the probe changed. Half of the steps swap two symbols,
  // a quarter replace one, and a quarter replace one and then swap it. It needs at least one
  // position to be free.
  bool mutate(Probe& probe, Random& random) const {
    const auto draw_position = [&] {
      return free_positions[random.below(int(free_positions.size()))];
    };
    const Probe before = probe;
    const int position = draw_position(), kind = random.below(4);
    const bool replaces = kind >= 2, swaps = kind <= 2;
    if (replaces) {
      const uint8_t old_symbol = probe[position];
      const auto copies = std::count(probe.data(), probe.data() + length, old_symbol);
      if (copies <= min_copies[old_symbol]) return false;
      probe[position] = uint8_t(random.below(int(min_copies.size())));
    }
    if (swaps) std::swap(probe[position], probe[draw_position()]);
    return probe != before;
  }
};

// How long to anneal, and how boldly.
struct Schedule {
  // The number of blocks of secrets to score. Trying a step counts as one too.
  int64_t work;
  // How much worse a step may be at first, in thousandths of the cost. It falls in a straight line
  // to nearly 0, as the work is spent.
  int64_t temperature;
};

// Returns the cheapest probe that annealing meets, which may be the one that it starts from.
// `signal.check()` throws if the user has pressed Ctrl-C.
//
// Most steps are plainly bad, so a new probe is dropped as soon as it has fallen well behind the
// current one on the secrets seen so far. For that, the secrets should be in random order.
inline Probe anneal(Probe probe, SplitCost& split_cost, const Neighbourhood& neighbourhood,
                    Schedule schedule, Random random, StopSignal& signal) {
  // The variance of a running cost is taken to be this times the cost. That suits the caller's
  // costs, which estimate the guesses still needed, in thousandths.
  constexpr double kVarianceFactor = 2000;
  // The tolerance is a temperature, in thousandths, times a draw in 1024ths.
  constexpr int kDrawRange = 1024, kToleranceUnit = 1000 * kDrawRange;
  constexpr int kWorkBetweenChecks = 10'000;

  const size_t blocks = split_cost.blocks();
  RunningCosts running(blocks), new_running(blocks);
  int64_t cost = split_cost.evaluate(probe.data(), running), best_cost = cost;
  Probe best = probe;
  for (int64_t work_left = schedule.work, check_at = work_left; --work_left > 0 && best_cost > 0;) {
    if (work_left < check_at) {
      signal.check();
      check_at = work_left - kWorkBetweenChecks;
    }
    Probe new_probe = probe;
    if (!neighbourhood.mutate(new_probe, random)) continue;
    const int64_t temperature = schedule.temperature * work_left / schedule.work + 1;
    const int64_t tolerance = temperature * random.below(kDrawRange);
    const int64_t allowed_rise = cost * tolerance / kToleranceUnit;
    const auto should_reject = [&](size_t block, int64_t cost_so_far) {
      --work_left;
      // How far the new probe trails the current one on the same secrets, beyond the tolerance.
      const int64_t behind =
          cost_so_far - running[block] - running[block] * tolerance / kToleranceUnit;
      if (cost_so_far > cost + allowed_rise) return true;
      // Reject if `behind` is over one standard deviation. Its variance, which is `noise` /
      // `blocks`, grows with the cost so far, and fades as fewer blocks remain.
      const double noise = kVarianceFactor * double(cost_so_far) * double(blocks - block);
      return behind > 0 && double(behind) * double(behind) * double(blocks) > noise;
    };
    if (!split_cost.evaluate_until(new_probe.data(), new_running, should_reject)) continue;
    probe = new_probe;
    cost = new_running.back();
    running.swap(new_running);
    if (cost < best_cost) {
      best_cost = cost;
      best = probe;
    }
  }
  return best;
}

}  // namespace unriddle
