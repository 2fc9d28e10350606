// Finds, in a large pool of Mastermind guesses, the one that splits the secrets into the most
// parts.
//
// A clue is two counts: the pegs that a guess shares with the secret in any position, and those
// that are exact. The secrets that give one clue form a part. Anagrams, such as 1123 and 3121,
// share equally many pegs with any secret, which gives one upper bound on the parts of them all. So
// this is branch and bound: sets of anagrams are tried from the highest bound down, until no set
// can beat the best guess found. Within a set, only the exact pegs are left to count.
//
// A peg is the symbol at one position of a code. `Lanes` is `kLanes` (64) bytes that SIMD
// instructions handle together, and each byte is a lane. `CodeColumns` stores codes in blocks of
// that many, one to a lane. The loops over lanes do arithmetic on comparisons, since a branch would
// stop them from being vectorized.
#pragma once

#include <bit>
#include <cstring>
#include <optional>
#include <tuple>
#include <utility>

#include "scoring/peg_counter.hpp"

namespace unriddle {

// A pool of guesses, grouped into sets of anagrams. The codes may have at most
// `PegCounter::kMaxPegs` (7) pegs.
class AnagramIndex {
 public:
  explicit AnagramIndex(Codes pool) : length_(pool.length) {
    // Each guess is keyed by its sorted pegs, so sorting the keys brings anagrams together.
    std::vector<std::pair<uint64_t, uint32_t>> keyed;
    for (uint32_t index = 0; index < pool.size; ++index) {
      uint8_t pegs[sizeof(uint64_t)] = {};
      std::copy_n(pool[index], length_, pegs);
      for (int p = 1; p < length_; ++p) {  // This is an insertion sort without branches.
        for (int q = p; q; --q) {
          std::tie(pegs[q - 1], pegs[q]) = std::pair(std::minmax({pegs[q - 1], pegs[q]}));
        }
      }
      keyed.emplace_back(std::bit_cast<uint64_t>(pegs), index);
    }
    std::ranges::sort(keyed);

    for (size_t i = 0, lane = 0; i < keyed.size(); ++i, ++lane) {
      const auto [key, index] = keyed[i];
      const bool starts_set = i == 0 || key != keyed[i - 1].first;
      if (starts_set) first_batch_.push_back(batches_.size());
      if (starts_set || lane == kBatchSize) {
        batches_.emplace_back();
        lane = 0;
      }
      Batch& batch = batches_.back();
      // The first guess of a batch also fills the lanes that no other takes.
      const size_t end_lane = lane == 0 ? kBatchSize : lane + 1;
      for (size_t l = lane; l < end_lane; ++l) {
        batch.pool_index[l] = index;
        for (int p = 0; p < length_; ++p) batch.pegs[p][l] = pool[index][p];
      }
    }
    sets_.assign(first_batch_.size(), length_, [&](size_t set) { return pool[first_guess(set)]; });
    first_batch_.push_back(batches_.size());
  }

  // Returns the index in the pool of the first guess with the most parts, or nothing if no guess
  // makes more than `best_parts`. It calls itself until `Length` is the length of the codes, so
  // that the loops over pegs can be unrolled. A `PegCounter::Secret` is the symbols of a secret,
  // prepared for counting shared pegs.
  template <int Length = 1>
  std::optional<size_t> find_most_parts(const std::vector<PegCounter::Secret>& secrets,
                                        size_t best_parts) const {
    if constexpr (Length < PegCounter::kMaxPegs) {
      if (length_ > Length) return find_most_parts<Length + 1>(secrets, best_parts);
    }
    std::optional<size_t> best;
    // A lane stands for a set. `shared` is by block of sets and then by secret.
    std::vector<Lanes> shared(sets_.blocks() * secrets.size()), bounds(sets_.blocks());
    vectorized([&] {
      uint8_t bound = 0;
      for (size_t block = 0; block < bounds.size(); ++block) {
        bounds[block] = bound_parts<Length>(block, secrets, &shared[block * secrets.size()]);
        for (uint8_t set_bound : bounds[block].at) bound = std::max(bound, set_bound);
      }
      // A set that can only tie is still tried, since it may hold an earlier guess.
      for (; bound > best_parts || (best && bound == best_parts); --bound) {
        const uint8_t *const first = bounds[0].at, *const end = first + sets_.size();
        // This visits each set that has exactly this bound.
        for (auto at = first; (at = static_cast<const uint8_t*>(std::memchr(at, bound, end - at)));
             ++at) {
          const size_t set = at - first;
          const uint8_t* set_shared = &shared[set / kLanes * secrets.size()].at[set % kLanes];
          for (size_t b = first_batch_[set]; b < first_batch_[set + 1]; ++b) {
            if (bound == best_parts && batches_[b].pool_index[0] > *best) break;
            const auto [parts, index] = best_in_batch<Length>(batches_[b], secrets, set_shared);
            if (parts > best_parts || (best && parts == best_parts && index < *best)) {
              best_parts = parts;
              best = index;
            }
          }
        }
      }
    });
    return best;
  }

 private:
  static constexpr size_t kBatchSize = 32;

  // Some guesses of one set, in the pool's order, with one in each vector lane.
  struct Batch {
    uint8_t pegs[PegCounter::kMaxPegs][kBatchSize];
    uint32_t pool_index[kBatchSize];
  };

  size_t first_guess(size_t set) const { return batches_[first_batch_[set]].pool_index[0]; }

  // Returns, for each set in a block, an upper bound on the parts that any of its guesses makes.
  // It also writes to `shared_out`, for each secret, the pegs that it shares with each set.
  template <int Length>
  UNRIDDLE_INLINE Lanes bound_parts(size_t block, const std::vector<PegCounter::Secret>& secrets,
                                    Lanes* shared_out) const {
    // parts[n] counts the secrets that share n pegs, up to the number of clues that they can give.
    Lanes parts[Length + 1] = {}, total{};
    for (const PegCounter::Secret secret : secrets) {
      const Lanes shared = *shared_out++ =
          PegCounter::shared_pegs<Length>(sets_, sets_.block(block), secret);
      for (size_t i = 0; i < kLanes; ++i) {
        // From 0 to n of the shared pegs are exact, which makes n + 1 clues. If every peg is shared
        // there is one clue fewer, since a single peg cannot be out of place.
        for (int n = 0; n <= Length; ++n) {
          parts[n].at[i] =
              std::min<uint8_t>(parts[n].at[i] + (shared.at[i] == n), n + (n < Length));
        }
      }
    }
    for (const Lanes& count : parts) {
      for (size_t i = 0; i < kLanes; ++i) total.at[i] += count.at[i];
    }
    return total;
  }

  // Returns the most parts that a guess in the batch makes, and the pool index of the first such
  // guess. shared[s * kLanes] is the number of pegs that the batch's set shares with secret s.
  template <int Length>
  static UNRIDDLE_INLINE std::pair<size_t, size_t> best_in_batch(
      const Batch& batch, const std::vector<PegCounter::Secret>& secrets, const uint8_t* shared) {
    // Bit e of seen[n][guess] is set once some secret gives n shared pegs, of which e are exact.
    uint8_t seen[Length + 1][kBatchSize] = {}, parts[kBatchSize] = {}, most = 0;
    for (const PegCounter::Secret secret : secrets) {
      uint8_t* __restrict bits = seen[*shared];
      shared += kLanes;
      for (size_t i = 0; i < kBatchSize; ++i) {
        uint8_t bit = 1;  // Each exact peg doubles it.
        for (int p = 0; p < Length; ++p) bit += bit & -(batch.pegs[p][i] == secret.symbol[p]);
        bits[i] |= bit;
      }
    }
    for (const auto& bits : seen) {
      for (size_t i = 0; i < kBatchSize; ++i) parts[i] += PegCounter::count_bits(bits[i]);
    }
    for (uint8_t count : parts) most = std::max(most, count);
    uint8_t lane = kBatchSize;
    for (uint8_t i = 0; i < kBatchSize; ++i) {
      lane = std::min<uint8_t>(lane, parts[i] == most ? i : kBatchSize);
    }
    return {most, batch.pool_index[lane]};
  }

  int length_;
  std::vector<Batch> batches_;
  std::vector<size_t> first_batch_;  // By set, with one more entry to end the last set.
  CodeColumns sets_;                 // One guess of each set.
};

}  // namespace unriddle
