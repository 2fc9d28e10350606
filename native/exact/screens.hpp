// Screens: quick lower bounds on the losses of many guesses. In a large game nearly every guess is
// far worse than the best, and only the few that pass a screen need their true loss.
#pragma once

#include <array>

#include "exact/losses.hpp"

namespace unriddle::exact {

// A run of guesses on its way through a screen. It is long enough for memory to deliver a row's
// share at full speed, and short enough for the shares of all rows to stay in the cache.
struct Batch {
  static constexpr size_t kBlocks = 16, kGuesses = kBlocks * kLanes;
  static constexpr uint16_t kBarred = 30'000;

  size_t first;
  alignas(kLanes) uint16_t loss[kBlocks][kLanes];
  uint16_t least[kBlocks];
  uint8_t open[kBlocks];  // The blocks in which some guess may still pass.
  size_t opened;

  // The loss starts at nothing for a guess that `wins`, and at one for any other. `legal` has a bit
  // for each guess.
  void start(size_t from, std::span<const uint64_t> legal, const uint16_t* wins) {
    static constexpr uint16_t kBits[16] = {1,   2,   4,    8,    16,   32,   64,    128,
                                           256, 512, 1024, 2048, 4096, 8192, 16384, 32768};
    first = from, opened = 0;
    std::fill_n(least, kBlocks, kBarred);
    vectorized([&] {
      for (size_t b = 0; b < std::min(kBlocks, legal.size() - from / kLanes); ++b) {
        const uint64_t bits = legal[from / kLanes + b];
        if (!bits) continue;
        open[opened++] = uint8_t(b), least[b] = 0;
        alignas(kLanes) uint16_t own[kLanes];
        std::memcpy(own, wins + from + b * kLanes, sizeof own);
        for (size_t i = 0; i < kLanes; ++i) own[i] = 1 - own[i];
        for (size_t i = 0; ~bits && i < kLanes; i += 16) {
          const auto some = uint16_t(bits >> i);
          for (size_t k = 0; k < 16; ++k) own[i + k] |= some & kBits[k] ? 0 : kBarred;
        }
        std::memcpy(loss[b], own, sizeof own);
      }
    });
  }

  // Adds lost(first guess, out) to each open block, and closes those that reach `limit`.
  template <class Cell, class Lost>
  UNRIDDLE_INLINE void add(Cost limit, Lost&& lost) {
    size_t kept = 0;
    for (size_t k = 0, count = opened; k < count; ++k) {
      const size_t b = open[k];
      alignas(kLanes) Cell more[kLanes];
      lost(first + b * kLanes, more);
      uint16_t* __restrict sums = loss[b];
      for (size_t i = 0; i < kLanes; ++i) sums[i] += more[i];
      least[b] = least_of(sums);
      open[kept] = uint8_t(b), kept += least[b] < limit;
    }
    opened = kept;
  }
};

// For games with many clues. A secret that shares its clue with any earlier one nearly always
// shares it with one of a few look-alikes, so it is compared with those alone.
template <class Cell>
class LookAlikes {
 public:
  void start(const Problem& problem, const Node& node) {
    problem_ = &problem, secrets_ = node.secrets;
    samples_.resize(problem.weight.size()), sampled_.resize(samples_.size());
    met_.clear(), mates_.clear();
    many_ = 3 * secrets_.size() > size_t(node.reach);
    meet();
  }

  void screen(Batch& batch, Cost limit, uint64_t& work) {
    for (size_t done = 1; batch.opened && done < secrets_.size(); done += kAtOnce) {
      const size_t end = std::min(secrets_.size(), done + kAtOnce);
      while (mates_.size() < end) meet(), work += 30 + std::min(mates_.size(), kLookBack);
      work += batch.opened * (5 + 2 * sizeof(Cell) * (end - done));
      const Cell* next[kAtOnce];
      for (size_t k = 0; k < kAtOnce; ++k) {
        next[k] = end + k < secrets_.size() ? row(end + k) : nullptr;
      }
      const std::span<const Mates> group(&mates_[done], end - done);
      // A lambda that captured the register's size could not use it as a constant.
      packed([&, group]<size_t Bytes>(Register<Bytes>) {
        batch.add<Cell>(limit, [&](size_t first, Cell* out) {
          for (const Cell* later : next) {
            if (later) prefetch(later + first, 0);
          }
          many_ ? count_repeats<Bytes, kMates>(group, first, out)
                : count_repeats<Bytes, kMates / 2>(group, first, out);
        });
      });
    }
  }

 private:
  static constexpr size_t kMates = 8, kLookBack = 255, kAtOnce = 8;
  using Mates = std::array<const Cell*, 1 + kMates>;  // A secret's row, then its look-alikes'.
  using Sample = std::array<Cell, kLanes>;

  const Cell* row(size_t place) const { return problem_->row<Cell>(secrets_[place]); }

  // Finds the next secret's look-alikes, by the clues of a sample of guesses.
  void meet() {
    const size_t place = mates_.size(), start = place - std::min(place, kLookBack);
    Sample& sample = samples_[secrets_[place]];
    if (!std::exchange(sampled_[secrets_[place]], 1)) {
      for (size_t i = 0; i < kLanes; ++i) sample[i] = row(place)[i * problem_->guesses / kLanes];
    }
    // On their side, in blocks of secrets, so that one is compared with many at a time.
    if (place % kLanes == 0) met_.emplace_back();
    const auto nearest = packed([&, place, start](auto bytes) {
      using P = Pack<Cell, bytes()>;
      alignas(kLanes) uint16_t keys[kLookBack + 1 + kLanes];  // Agreements, then nearness.
      const size_t from = start / kLanes * kLanes, count = padded(place) - from;
      for (size_t at = from; at < from + count; at += kLanes) {
        alignas(kLanes) Cell agreements[kLanes];
        P same[kLanes / P::kSize] = {};
        for (size_t i = 0; i < kLanes; ++i) {
          const P own = P::all(sample[i]);
          for (size_t v = 0; v < std::size(same); ++v) {
            same[v] = same[v] - agrees(own, P::load(met_[at / kLanes][i].data() + v * P::kSize));
          }
        }
        for (size_t v = 0; v < std::size(same); ++v) same[v].store(agreements + v * P::kSize);
        const auto offset = uint16_t(at - from), end = uint16_t(place - from);
        for (uint16_t i = 0; i < kLanes; ++i) {
          const uint16_t other = offset + i;
          keys[other] = other < end ? uint16_t(agreements[i] << 9 | other) : 0;
        }
      }
      std::array<size_t, kMates> found{};
      for (size_t& mate : std::span(found).first(many_ ? kMates : kMates / 2)) {
        uint16_t best = 0;
        for (size_t at = 0; at < count; at += kLanes) {
          for (size_t i = 0; i < kLanes; ++i) best = std::max(best, keys[at + i]);
        }
        keys[best % 512] = 0, mate = from + best % 512;
      }
      return found;
    });
    for (size_t i = 0; i < kLanes; ++i) met_.back()[i][place % kLanes] = sample[i];
    Mates& mates = mates_.emplace_back(Mates{row(place)});
    for (size_t k = 0; k < kMates; ++k) mates[k + 1] = row(nearest[k]);
  }

  template <size_t Bytes, size_t Count>
  static UNRIDDLE_INLINE void count_repeats(std::span<const Mates> secrets, size_t first,
                                            Cell* out) {
    using P = Pack<Cell, Bytes>;
    P lost[kLanes / P::kSize] = {};
    for (const Mates& rows : secrets) {
      for (size_t v = 0; v < std::size(lost); ++v) {
        const size_t at = first + v * P::kSize;
        const P own = P::load(rows[0] + at);
        P same{};
        for (size_t k = 1; k <= Count; ++k) same = same | agrees(own, P::load(rows[k] + at));
        lost[v] = lost[v] - same;
      }
    }
    for (size_t v = 0; v < std::size(lost); ++v) lost[v].store(out + v * P::kSize);
  }

  const Problem* problem_ = nullptr;
  std::span<const Secret> secrets_;
  std::vector<Sample> samples_;  // By secret, once it is `sampled_`.
  std::vector<uint8_t> sampled_;
  std::vector<std::array<Sample, kLanes>> met_;
  std::vector<Mates> mates_;
  bool many_ = false;  // A crowded node needs all the mates, and any other half of them.
};

constexpr size_t kMostCountedLabels = 48;

// For games with few clues and nodes of up to 255 secrets: counts the parts as bits. That leaves
// out only what a part loses for being too large.
template <size_t Groups = 3>
void screen_by_parts(Block<uint8_t> block, size_t labels, Batch& batch, Cost limit,
                     uint64_t& work) {
  if constexpr (8 * Groups < kMostCountedLabels) {
    if (labels > 8 * Groups) return screen_by_parts<Groups + 1>(block, labels, batch, limit, work);
  }
  work += batch.opened * (8 + block.size * Groups / 2);
  packed([=, &batch](auto bytes) {
    using P = Pack<uint8_t, bytes()>;
    const P size = P::all(unsigned(block.size));
    P wanted[Groups] = {};
    for (size_t g = 1; g < Groups; ++g) wanted[g] = wanted[g - 1] + P::template all<8>();
    batch.add<uint8_t>(limit, [&](size_t first, uint8_t* out) {
      constexpr size_t kPacks = kLanes / P::kSize;
      P seen[kPacks * Groups] = {};
      for (size_t s = 0; s < block.size; ++s) {
        const uint8_t* cells = block[s] + first;
        prefetch(cells);
        UNRIDDLE_UNROLL
        for (size_t k = 0; k < kPacks * Groups; ++k) {
          const P label = P::load(cells + k / Groups * P::kSize);
          const P mine = agrees(label & P::template all<0xF8>(), wanted[k % Groups]);
          seen[k] = seen[k] | (bit_numbered(label) & mine);
        }
      }
      P lost[kPacks];
      UNRIDDLE_UNROLL
      for (size_t k = 0; k < kPacks * Groups; ++k) {
        lost[k / Groups] = (k % Groups ? lost[k / Groups] : size) - ones(seen[k]);
      }
      for (size_t v = 0; v < kPacks; ++v) lost[v].store(out + v * P::kSize);
    });
  });
}

}  // namespace unriddle::exact
