// The cost of a guess under Wordle's coloured tiles, worked out so that a bad guess can be dropped
// early.
//
// A guess splits the secrets into parts, one for each clue that it can earn, and costs the sum of a
// cost for each part's size. Lower is better. The secrets are added to their parts a block of
// `kLanes` (64) at a time, since `CodeColumns` (shared/scoring.hpp) stores them in such blocks for
// SIMD instructions. The cost never falls as they are added, so the caller can look at it after
// each block and give up.
#pragma once

#include <bit>
#include <limits>

#include "shared/scoring.hpp"

namespace unriddle {

// A guess's cost so far after each block of secrets. The last entry is its whole cost.
using RunningCosts = std::vector<int64_t>;

// Finds the costs of guesses against one set of secrets. Each thread needs its own.
class SplitCost {
 public:
  // A part of k secrets costs increments[k] more once another joins it. `length` is the number of
  // symbols in a guess or secret.
  SplitCost(const CodeColumns& secrets, int length, const int64_t* increments)
      : secrets_(secrets), length_(length), increments_(increments), slot_of_(secrets.size()) {
    // A sparse table seldom collides, but it must stay in the processor's cache. In any case it has
    // twice as many slots as there can be parts.
    constexpr size_t kSlotsPerSecret = 16, kSlotsInCache = 1 << 15;
    const size_t sparse_size = std::min(kSlotsPerSecret * secrets.size(), kSlotsInCache);
    const size_t max_parts =
        std::min<size_t>(secrets.size(), Rule{Rule::tiles, length}.clue_limit());
    slots_.resize(std::bit_ceil(std::max(sparse_size, 2 * max_parts)));
    hash_shift_ = 32 - std::countr_zero(slots_.size());
  }

  size_t blocks() const { return secrets_.blocks(); }

  // Fills in `running`, which needs an entry for each block, and returns true. But it stops and
  // returns false as soon as should_stop(block, cost so far) does, even after the last block.
  template <class ShouldStop>
  bool evaluate_until(const uint8_t* code, RunningCosts& running, ShouldStop&& should_stop) {
    const GroupedCode guess(code, length_);
    int64_t cost = 0;
    size_t secrets_done = 0;
    bool going_on = true;
    for (size_t block = 0; going_on && block < blocks(); ++block) {
      uint32_t clues[kLanes];
      // This writes the number of the clue that the guess gets from each secret of the block.
      vectorized_packs([&](auto register_bytes) {
        score_tiles_in_block(register_bytes, guess, length_, secrets_, block, clues);
      });
      const size_t count = std::min(kLanes, secrets_.size() - secrets_done);
      cost += add_to_parts(clues, count, &slot_of_[secrets_done]);
      running[block] = cost;
      secrets_done += count;
      going_on = !should_stop(block, cost);
    }
    // This empties the table for the next guess.
    for (size_t i = 0; i < secrets_done; ++i) slots_[slot_of_[i]].size = 0;
    return going_on;
  }

  // Fills in all of `running`, and returns the guess's whole cost.
  int64_t evaluate(const uint8_t* code, RunningCosts& running) {
    evaluate_until(code, running, [](size_t, int64_t) { return false; });
    return running.back();
  }

 private:
  // This is about 2^32 divided by the golden ratio, the multiplier of Fibonacci hashing.
  static constexpr uint32_t kHashMultiplier = 0x9E3779B1u;

  // A part in a hash table with linear probing. The slot is empty if its size is 0.
  struct Slot {
    uint32_t clue = 0, size = 0;
  };

  // Adds the secrets that gave these clues to their parts, and returns the rise in cost. It writes
  // each one's slot to `slots_out`.
  int64_t add_to_parts(const uint32_t* clues, size_t count, uint32_t* slots_out) {
    Slot* slots = slots_.data();
    const int64_t* increments = increments_;
    const uint32_t mask = uint32_t(slots_.size() - 1), shift = hash_shift_;
    int64_t rise = 0;
    for (size_t i = 0; i < count; ++i) {
      const uint32_t clue = clues[i];
      uint32_t at = clue * kHashMultiplier >> shift;
      // The minimum is 0 if the slot is empty or holds this clue. One test serves for both, since a
      // processor cannot predict which of them it is.
      while (std::min(slots[at].size, slots[at].clue ^ clue) > 0) at = (at + 1) & mask;
      slots[at].clue = clue;
      rise += increments[slots[at].size++];
      slots_out[i] = at;
    }
    return rise;
  }

  const CodeColumns& secrets_;
  int length_, hash_shift_;
  const int64_t* increments_;
  std::vector<Slot> slots_;
  std::vector<uint32_t> slot_of_;  // Each secret's slot, for the guess in hand.
};

}  // namespace unriddle
