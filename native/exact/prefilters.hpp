// Prefilters: quick lower bounds on the penalties of many guesses, for guess_bounds.hpp.
//
// A node is a position in the search, with the secrets that are still possible there. A guess gives
// each of them a label, which stands for its clue, and secrets with equal labels form a part. Its
// penalty is the number of secrets that repeat the label of an earlier one, so the labels 7, 3, 7,
// 7, 5 have a penalty of 2. The search wants the guesses with the lowest penalties, and in a large
// game nearly every guess has a far higher penalty than the best. A prefilter finds most of each
// penalty cheaply, and only the few guesses that stay under a limit need a full count. It never
// counts too much, so it never rejects a guess that the full count would accept.
//
// `NeighbourFilter` is for games with many clues, and `filter_by_part_count` for games with few.
// Both need unweighted secrets. They add their time to `work`, in roughly nanoseconds.
//
// The labels are read from a table with a row for each secret and a cell for each guess, in blocks
// of kLanes (64) guesses. A `Pack` is a vector register, and `vectorized_packs` runs a loop with
// the widest kind that the processor has. `equal_mask` gives -1 in each lane that matches, so
// subtracting it counts the matches.
#pragma once

#include <array>

#include "exact/penalties.hpp"

namespace unriddle::exact {

// A run of consecutive guesses on its way through a prefilter, in blocks of kLanes.
//
// It is long enough for memory to deliver its stretch of a row of the table at full speed, and
// short enough for its stretches of all the node's rows to stay in the cache.
struct FilterBatch {
  static constexpr size_t kBlocks = 16, kGuesses = kBlocks * kLanes;
  // The penalty of a guess that is illegal or already dealt with. No limit is higher, and it leaves
  // room in 16 bits for the repeats that are still added to it.
  static constexpr uint16_t kExcluded = 30'000;

  size_t first;                                       // The first guess of the batch.
  alignas(kLanes) uint16_t penalty[kBlocks][kLanes];  // What has been counted so far, by guess.
  uint16_t least[kBlocks];                            // The least penalty in each block.
  uint8_t open_blocks[kBlocks];  // The blocks in which some guess may still pass.
  size_t open_count;

  // Begin a batch at the guess `from`. `legal` is a bitset of all the legal guesses, and
  // `is_candidate` is 1 for each guess that can win and 0 for the others.
  //
  // A guess that can win starts with a penalty of 0, and any other with 1, since it costs one guess
  // more for the same parts.
  void start(size_t from, std::span<const uint64_t> legal, const uint16_t* is_candidate) {
    static constexpr uint16_t kBits[16] = {1,   2,   4,    8,    16,   32,   64,    128,
                                           256, 512, 1024, 2048, 4096, 8192, 16384, 32768};
    first = from;
    open_count = 0;
    std::fill_n(least, kBlocks, kExcluded);
    vectorized([&] {
      for (size_t b = 0; b < std::min(kBlocks, legal.size() - from / kLanes); ++b) {
        const uint64_t bits = legal[from / kLanes + b];
        if (!bits) continue;
        open_blocks[open_count++] = uint8_t(b);
        least[b] = 0;
        alignas(kLanes) uint16_t initial[kLanes];
        std::memcpy(initial, is_candidate + from + b * kLanes, sizeof initial);
        for (size_t i = 0; i < kLanes; ++i) initial[i] = 1 - initial[i];
        // Exclude the illegal guesses, if the block has any, 16 at a time.
        for (size_t i = 0; ~bits && i < kLanes; i += 16) {
          const auto legal_16 = uint16_t(bits >> i);
          for (size_t k = 0; k < 16; ++k) initial[i + k] |= legal_16 & kBits[k] ? 0 : kExcluded;
        }
        std::memcpy(penalty[b], initial, sizeof initial);
      }
    });
  }

  // Add to the penalties of each open block, and close the blocks in which all have reached
  // `limit`. count(first, out) must write the amounts for the kLanes guesses from `first` on.
  template <class Cell, class Count>
  UNRIDDLE_INLINE void add(Cost limit, Count&& count) {
    size_t kept = 0;
    for (size_t k = 0, block_count = open_count; k < block_count; ++k) {
      const size_t b = open_blocks[k];
      alignas(kLanes) Cell more[kLanes];
      count(first + b * kLanes, more);
      uint16_t* __restrict sums = penalty[b];
      for (size_t i = 0; i < kLanes; ++i) sums[i] += more[i];
      least[b] = min_over_lanes(sums);
      // This loop is hot, so it always writes, and advances only past a block that stays open.
      open_blocks[kept] = uint8_t(b);
      kept += least[b] < limit;
    }
    open_count = kept;
  }
};

// A prefilter that compares each secret only with its nearest neighbours among the earlier ones.
//
// A secret that shares its clue with any earlier secret nearly always shares it with one that looks
// like it, as MATCH does with WATCH. So four or eight comparisons find nearly every repeat. Two
// secrets count as near if many guesses in a fixed sample give them the same clue.
template <class Cell>
class NeighbourFilter {
 public:
  // Prepare for a node. Neighbours are found only when they are needed, since a batch is often
  // rejected before its last secret.
  void start(const Problem& problem, const Node& node) {
    problem_ = &problem;
    secrets_ = node.secrets;
    samples_.resize(problem.weight.size());
    sampled_.resize(samples_.size());
    sample_columns_.clear();
    neighbour_rows_.clear();
    // No guess makes more parts at this node than `max_parts`.
    is_crowded_ = 3 * secrets_.size() > size_t(node.max_parts);
    add_next_secret();
  }

  // Add the repeats to a batch's penalties, a few secrets at a time, until every block has reached
  // `limit` or no secret is left. It starts at the second secret, since the first has no earlier
  // one to repeat.
  void filter(FilterBatch& batch, Cost limit, uint64_t& work) {
    for (size_t done = 1; batch.open_count && done < secrets_.size(); done += kSecretsAtOnce) {
      const size_t end = std::min(secrets_.size(), done + kSecretsAtOnce);
      while (neighbour_rows_.size() < end) {
        add_next_secret();
        work += 30 + std::min(neighbour_rows_.size(), kLookBack);
      }
      work += batch.open_count * (5 + 2 * sizeof(Cell) * (end - done));
      // The rows of the next group are prefetched while this one is counted. The 0 passed to
      // `prefetch` asks for the same block of guesses, and not for one further along the row.
      const Cell* next[kSecretsAtOnce];
      for (size_t k = 0; k < kSecretsAtOnce; ++k) {
        next[k] = end + k < secrets_.size() ? row(end + k) : nullptr;
      }
      const std::span<const NeighbourRows> group(&neighbour_rows_[done], end - done);
      // A lambda that captured the register's size could not use it as a constant.
      vectorized_packs([&, group]<size_t Bytes>(Register<Bytes>) {
        batch.add<Cell>(limit, [&](size_t first, Cell* out) {
          for (const Cell* later : next) {
            if (later) prefetch(later + first, 0);
          }
          if (is_crowded_) {
            count_repeats<Bytes, kNeighbours>(group, first, out);
          } else {
            count_repeats<Bytes, kNeighbours / 2>(group, first, out);
          }
        });
      });
    }
  }

 private:
  static constexpr size_t kNeighbours = 8;
  // Neighbours are sought among this many preceding secrets, and back to the start of their block.
  static constexpr size_t kLookBack = 255;
  static constexpr size_t kSecretsAtOnce = 8;
  // A secret's row of the table, and then its neighbours' rows.
  using NeighbourRows = std::array<const Cell*, 1 + kNeighbours>;
  // A secret's labels for kLanes guesses that are spread evenly over all the guesses.
  using Sample = std::array<Cell, kLanes>;

  // Return the row of the table for the node's secret with this index.
  const Cell* row(size_t index) const { return problem_->row<Cell>(secrets_[index]); }

  // Find the neighbours of the node's next secret, and append their rows to `neighbour_rows_`.
  void add_next_secret() {
    const size_t index = neighbour_rows_.size(), start = index - std::min(index, kLookBack);
    Sample& sample = samples_[secrets_[index]];
    if (!std::exchange(sampled_[secrets_[index]], 1)) {
      for (size_t i = 0; i < kLanes; ++i) {
        sample[i] = row(index)[i * problem_->guess_count / kLanes];
      }
    }
    // Earlier samples are stored column by column, in blocks of kLanes secrets, so that this one
    // can be compared with many at a time.
    if (index % kLanes == 0) sample_columns_.emplace_back();
    const auto nearest = vectorized_packs([&, index, start](auto bytes) {
      using P = Pack<Cell, bytes()>;
      // An earlier secret's key holds its index, counted from `from`, in the low 9 bits. The higher
      // bits hold the number of sampled guesses that give both secrets the same label. So the
      // greatest key is the most similar secret, and of equally similar ones, the latest.
      alignas(kLanes) uint16_t keys[kLookBack + 1 + kLanes];
      const size_t from = start / kLanes * kLanes, count = padded(index) - from;
      for (size_t at = from; at < from + count; at += kLanes) {
        alignas(kLanes) Cell agreements[kLanes];
        P same[kLanes / P::kSize] = {};
        for (size_t i = 0; i < kLanes; ++i) {
          const P own = P::broadcast(sample[i]);
          for (size_t v = 0; v < std::size(same); ++v) {
            same[v] =
                same[v] -
                equal_mask(own, P::load(sample_columns_[at / kLanes][i].data() + v * P::kSize));
          }
        }
        for (size_t v = 0; v < std::size(same); ++v) same[v].store(agreements + v * P::kSize);
        const auto offset = uint16_t(at - from), end = uint16_t(index - from);
        for (uint16_t i = 0; i < kLanes; ++i) {
          const uint16_t other = offset + i;
          keys[other] = other < end ? uint16_t(agreements[i] << 9 | other) : 0;
        }
      }
      // Take the greatest keys in turn. If they run out, the secret at `from` fills the places. A
      // neighbour that is listed twice does no harm, since `count_repeats` ORs the comparisons.
      std::array<size_t, kNeighbours> found{};
      for (size_t& neighbour :
           std::span(found).first(is_crowded_ ? kNeighbours : kNeighbours / 2)) {
        uint16_t best = 0;
        for (size_t at = 0; at < count; at += kLanes) {
          for (size_t i = 0; i < kLanes; ++i) best = std::max(best, keys[at + i]);
        }
        keys[best % 512] = 0;
        neighbour = from + best % 512;
      }
      return found;
    });
    for (size_t i = 0; i < kLanes; ++i) sample_columns_.back()[i][index % kLanes] = sample[i];
    NeighbourRows& rows = neighbour_rows_.emplace_back(NeighbourRows{row(index)});
    for (size_t k = 0; k < kNeighbours; ++k) rows[k + 1] = row(nearest[k]);
  }

  // For the kLanes guesses from `first` on, write how many of these secrets have the same label as
  // one of their first `Count` neighbours.
  template <size_t Bytes, size_t Count>
  static UNRIDDLE_INLINE void count_repeats(std::span<const NeighbourRows> secrets, size_t first,
                                            Cell* out) {
    using P = Pack<Cell, Bytes>;
    P repeats[kLanes / P::kSize] = {};
    for (const NeighbourRows& rows : secrets) {
      for (size_t v = 0; v < std::size(repeats); ++v) {
        const size_t at = first + v * P::kSize;
        const P own = P::load(rows[0] + at);
        P same{};
        for (size_t k = 1; k <= Count; ++k) same = same | equal_mask(own, P::load(rows[k] + at));
        repeats[v] = repeats[v] - same;
      }
    }
    for (size_t v = 0; v < std::size(repeats); ++v) repeats[v].store(out + v * P::kSize);
  }

  const Problem* problem_ = nullptr;
  std::span<const Secret> secrets_;
  std::vector<Sample> samples_;  // By secret, once it is `sampled_`.
  std::vector<uint8_t> sampled_;
  std::vector<std::array<Sample, kLanes>> sample_columns_;
  std::vector<NeighbourRows> neighbour_rows_;
  // Whether the node has many secrets for its number of parts. If not, half the neighbours suffice.
  bool is_crowded_ = false;
};

// The most labels that `filter_by_part_count` can handle.
constexpr size_t kMaxFilterLabels = 48;

// Add to a batch's penalties the number of secrets less the number of parts, for a node of up to
// 255 secrets. That is the whole count of repeats. It leaves out only what the full bound adds for
// a part that is too large to finish in two more guesses (see `Capacity`).
//
// Each guess's labels are collected as a bitset of `Groups` bytes, where the label L is bit L % 8
// of byte L / 8. The function calls itself with a larger `Groups` until every label fits.
//
// `block` has a row of the table for each of the node's `block.size` secrets. The caller checks
// that they number at most 255, and that `label_count` is at most kMaxFilterLabels.
template <size_t Groups = 3>
void filter_by_part_count(LabelBlock<uint8_t> block, size_t label_count, FilterBatch& batch,
                          Cost limit, uint64_t& work) {
  if constexpr (8 * Groups < kMaxFilterLabels) {
    if (label_count > 8 * Groups) {
      return filter_by_part_count<Groups + 1>(block, label_count, batch, limit, work);
    }
  }
  work += batch.open_count * (8 + block.size * Groups / 2);
  vectorized_packs([=, &batch](auto bytes) {
    using P = Pack<uint8_t, bytes()>;
    const P size = P::broadcast(unsigned(block.size));
    P group_start[Groups] = {};
    for (size_t g = 1; g < Groups; ++g) {
      group_start[g] = group_start[g - 1] + P::template broadcast<8>();
    }
    batch.add<uint8_t>(limit, [&](size_t first, uint8_t* out) {
      constexpr size_t kPacks = kLanes / P::kSize;
      P seen[kPacks * Groups] = {};
      for (size_t s = 0; s < block.size; ++s) {
        const uint8_t* cells = block[s] + first;
        prefetch(cells);
        UNRIDDLE_UNROLL
        for (size_t k = 0; k < kPacks * Groups; ++k) {
          const P label = P::load(cells + k / Groups * P::kSize);
          const P in_group =
              equal_mask(label & P::template broadcast<0xF8>(), group_start[k % Groups]);
          seen[k] = seen[k] | (one_hot(label) & in_group);
        }
      }
      // Start from the number of secrets, and subtract the labels that were seen in each group.
      P repeats[kPacks];
      UNRIDDLE_UNROLL
      for (size_t k = 0; k < kPacks * Groups; ++k) {
        repeats[k / Groups] = (k % Groups ? repeats[k / Groups] : size) - popcount(seen[k]);
      }
      for (size_t v = 0; v < kPacks; ++v) repeats[v].store(out + v * P::kSize);
    });
  });
}

}  // namespace unriddle::exact
