// The general way to find the cost of a guess: score it against every secret, and count how many
// secrets give each clue. The secrets that give one clue form a part, and `PartCosts`
// (measures.hpp) turns the sizes of the parts into a cost, such as the largest size. Lower is
// better.
//
// This serves every `Rule`, which is a game's way of giving clues, as numbers. peg_counter.hpp has
// a faster way for short Mastermind codes.
#pragma once

#include <bit>
#include <cstdint>
#include <vector>

#include "scoring/measures.hpp"
#include "shared/scoring.hpp"

namespace unriddle {

// Finds the cost of one guess at a time, against many secrets at once by SIMD instructions. It
// keeps its buffers from one guess to the next, so each thread needs its own.
class ClueHistogram {
 public:
  explicit ClueHistogram(Rule rule) : rule_(rule) {}

  // Some rules group codes into classes whose members all win for each other, as 1+2=3 and 2+1=3 do
  // in Nerdle. Under such a rule, the caller fills this with the class of each secret. A class of 0
  // means none.
  std::vector<uint32_t> secret_classes;

  // Returns the cost of the guess. Call it inside `vectorized_packs` (shared/vectors.hpp), which
  // picks the instruction set and supplies its `register_bytes`.
  UNRIDDLE_INLINE int64_t cost(auto register_bytes, const uint8_t* guess,
                               const CodeColumns& secrets, const PartCosts& costs) {
    const size_t count = secrets.size();
    // `score_all` writes a clue for each secret, in whole blocks of 64, which `padded` allows for.
    if (clues_.size() < padded(count)) clues_.resize(padded(count));
    uint32_t* clues = clues_.data();
    score_all(register_bytes, rule_, guess, secrets, clues);

    const size_t slots =
        rule_.clue_limit() <= kMaxDirectClues ? rule_.clue_limit() : hash_clues(count);
    if (part_sizes_.size() < slots) part_sizes_.resize(slots);
    uint32_t* sizes = part_sizes_.data();
    for (size_t i = 0; i < count; ++i) ++sizes[clues[i]];

    int64_t cost = 0;
    // Nothing is left to do for a secret that is won, so each counts as a part of its own.
    if (const uint32_t guess_class = rule_.class_of(guess)) {
      for (size_t i = 0; i < count; ++i) {
        if (secret_classes[i] == guess_class) {
          --sizes[clues[i]];
          cost = costs.add_part(cost, 1);
        }
      }
    }

    // Clearing a counter readies it for the next guess, and keeps a part from being added twice.
    auto add_and_clear = [&](size_t slot) {
      cost = costs.add_part(cost, sizes[slot]);
      sizes[slot] = 0;
    };
    // Either loop reaches every part, so the shorter one is used.
    if (slots < count) {
      for (size_t slot = 0; slot < slots; ++slot) add_and_clear(slot);
    } else {
      for (size_t i = 0; i < count; ++i) add_and_clear(clues[i]);
    }
    return cost;
  }

 private:
  // With up to this many possible clues, each has a counter of its own.
  static constexpr uint32_t kMaxDirectClues = 1 << 16;
  static constexpr uint32_t kEmptySlot = UINT32_MAX;
  // This is 2^64 divided by the golden ratio, the multiplier of Fibonacci hashing.
  static constexpr uint64_t kHashMultiplier = 0x9E3779B97F4A7C15u;

  // Replaces each of the first `count` clues by its slot in a hash table with linear probing, and
  // returns the size of the table. Long codes have too many possible clues for a counter each.
  size_t hash_clues(size_t count) {
    const size_t slots = std::bit_ceil(4 * count + 1);
    slot_clues_.assign(slots, kEmptySlot);
    for (size_t i = 0; i < count; ++i) {
      size_t slot = (clues_[i] * kHashMultiplier >> 32) & (slots - 1);
      while (slot_clues_[slot] != kEmptySlot && slot_clues_[slot] != clues_[i]) {
        slot = (slot + 1) & (slots - 1);
      }
      slot_clues_[slot] = clues_[i];
      clues_[i] = uint32_t(slot);
    }
    return slots;
  }

  Rule rule_;
  std::vector<uint32_t> clues_;       // By secret.
  std::vector<uint32_t> part_sizes_;  // By clue or slot. They are all 0 between guesses.
  std::vector<uint32_t> slot_clues_;  // The hash table: the clue that owns each slot.
};

}  // namespace unriddle
