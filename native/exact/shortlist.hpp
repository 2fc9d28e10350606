// Collects the guesses with the lowest bounds while a scan goes through all the guesses of a node.
//
// A node is a position in the search for the best strategy. A guess's cost there is the weighted
// total of the guesses that it then takes to find every secret, so less is better. A scan (see
// guess_bounds.hpp) computes a lower bound on the cost of each guess, and offers it to a
// `Shortlist`. Once the list is full, its cutoff falls to the worst bound that it holds, which lets
// the scan reject later guesses sooner.
#pragma once

#include <limits>

#include "exact/families.hpp"

namespace unriddle::exact {

// A number of guesses, or a search width, that leaves no guess out.
constexpr size_t kAll = std::numeric_limits<uint32_t>::max();

// A guess with a lower bound on its cost. These sort by bound, and then by guess.
struct BoundedGuess {
  Cost bound;
  Guess guess;

  auto operator<=>(const BoundedGuess&) const = default;
};

// The `capacity` guesses with the least bounds below `cutoff`. Call `reset`, then `offer` or `skip`
// for every guess, and then `trim`.
struct Shortlist {
  std::vector<BoundedGuess> options;  // In no order, and possibly too many until `trim` is called.
  Cost cutoff = 0;                    // Only a guess whose bound is below this is accepted.
  Cost unlisted_bound = 0;            // A lower bound for every guess that is not listed.
  size_t capacity = 0;
  // If set, it refutes the guesses after which some secret cannot be found within the game's limit.
  // Their cost is kImpossible, so they are left out without lowering `unlisted_bound`.
  FamilyPruner* pruner = nullptr;

  // Empty the list, and prepare to collect `count` guesses.
  void reset(Cost new_cutoff, size_t count) {
    restart(new_cutoff);
    capacity = count;
    pruner = nullptr;
  }

  // Empty the list, but keep its capacity and its pruner.
  void restart(Cost new_cutoff) {
    options.clear();
    cutoff = new_cutoff;
    unlisted_bound = kImpossible;
  }

  // Record that one or more guesses are left out, and that none of them costs less than `bound`.
  void skip(Cost bound) { unlisted_bound = std::min(unlisted_bound, bound); }

  // Add a guess, unless its bound reaches the cutoff or it is sure to miss the guess limit.
  void offer(Cost bound, Guess guess) {
    if (bound >= cutoff) return skip(bound);
    if (pruner && pruner->refutes(guess)) return;
    options.push_back({bound, guess});
    // Trimming only when the list has doubled takes constant time for each guess, on average.
    if (capacity == 1 || options.size() / 2 >= capacity) trim();
  }

  // If the list is full, keep only the best `capacity` guesses, and lower the cutoff to the worst
  // of them.
  void trim() {
    if (options.size() < capacity) return;
    std::nth_element(options.begin(), options.begin() + (capacity - 1), options.end());
    cutoff = options[capacity - 1].bound;
    truncate(capacity);
  }

  // Drop every guess after the first `count`, and count their bounds in `unlisted_bound`.
  void truncate(size_t count) {
    for (; options.size() > count; options.pop_back()) skip(options.back().bound);
  }
};

}  // namespace unriddle::exact
