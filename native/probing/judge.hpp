// The cost of a guess: the sum, over the parts that it splits the secrets into, of a cost by size.
#pragma once

#include <bit>
#include <limits>

#include "shared/scoring.hpp"

namespace unriddle {

// The cost so far after each block of secrets. The last entry is the whole cost.
using Trail = std::vector<int64_t>;

class Judge {
 public:
  // A part of k secrets costs rises[k] more once another joins it.
  Judge(const Columns& secrets, int length, const int64_t* rises)
      : secrets_(secrets), length_(length), rises_(rises), used_(secrets.size()) {
    // A sparse table seldom collides, but it must stay in the processor's cache.
    const size_t size = secrets.size(),
                 parts = std::min<size_t>(size, Rule{Rule::tiles, length}.clues());
    slots_.resize(std::bit_ceil(std::max(std::min<size_t>(16 * size, 1 << 15), 2 * parts)));
    shift_ = 32 - std::countr_zero(slots_.size());
  }

  size_t blocks() const { return secrets_.blocks(); }

  // Fills in the trail, unless hopeless(block, cost so far) says to give up.
  template <class Hopeless>
  bool weigh(const uint8_t* code, Trail& trail, Hopeless&& hopeless) {
    const Grouped guess(code, length_);
    int64_t cost = 0;
    size_t done = 0;
    bool finished = true;
    for (size_t block = 0; finished && block < blocks(); ++block) {
      uint32_t clues[kLanes];
      packed([&](auto bytes) { tile_block(bytes, guess, length_, secrets_, block, clues); });
      const size_t count = std::min(kLanes, secrets_.size() - done);
      trail[block] = cost += tally(clues, count, &used_[done]);
      done += count;
      finished = !hopeless(block, cost);
    }
    for (size_t i = 0; i < done; ++i) slots_[used_[i]].size = 0;
    return finished;
  }

  int64_t weigh(const uint8_t* code, Trail& trail) {
    weigh(code, trail, [](size_t, int64_t) { return false; });
    return trail.back();
  }

 private:
  struct Slot {
    uint32_t clue = 0, size = 0;
  };

  // Adds secrets to their parts, and returns the rise in cost.
  int64_t tally(const uint32_t* clues, size_t count, uint32_t* used) {
    Slot* slots = slots_.data();
    const int64_t* rises = rises_;
    const uint32_t last = uint32_t(slots_.size() - 1), shift = shift_;
    int64_t rise = 0;
    for (size_t i = 0; i < count; ++i) {
      const uint32_t clue = clues[i];
      uint32_t at = clue * 0x9E3779B1u >> shift;
      // One test for "empty or ours", since a processor cannot predict which of them it is.
      while (std::min(slots[at].size, slots[at].clue ^ clue) > 0) at = (at + 1) & last;
      slots[at].clue = clue;
      rise += rises[slots[at].size++];
      used[i] = at;
    }
    return rise;
  }

  const Columns& secrets_;
  int length_, shift_;
  const int64_t* rises_;
  std::vector<Slot> slots_;
  std::vector<uint32_t> used_;
};

}  // namespace unriddle
