// The vector loops that compute the penalties of 64 guesses at a time, for guess_bounds.hpp.
//
// A node is a position in the search, with the secrets that are still possible there, heaviest
// (likeliest) first. A guess gives each of them a label, which stands for its clue, and secrets
// with equal labels form a part. The guess's penalty is the weight of the secrets that repeat the
// label of an earlier one. For five secrets of weight 1, the labels 7, 3, 7, 7, 5 have a penalty of
// 2. Each of those secrets needs at least one more guess than the first of its part. So the penalty
// is one term of a lower bound on the guess's cost, and less is better.
//
// There are four loops, and the caller picks the fastest for its size of node and number of labels:
//
//   pairwise_penalties       the penalty, for a small node
//   penalties_by_marking     the same penalty, for a large node
//   count_parts              the number of parts, from which an unweighted penalty follows
//   penalties_by_part_size   a larger penalty, and so a tighter bound, which also charges for parts
//                            that are too big to be split by one more guess (see `Capacity`)
//
// The labels are read from a table with a row for each secret and a cell for each guess, in blocks
// of kLanes (64) guesses. A cell usually holds its label as a number. In a game with at most 16
// labels it may instead hold label n as the single bit 1 << n, for the last two loops.
//
// A `Pack` is a vector register, and `vectorized_packs` runs a loop with the widest kind that the
// processor has. Each lane of a vector holds one guess, and the loops use arithmetic in place of
// branches so that they stay vectorized: `not_equal` gives 0 or 1 in each lane, and `equal_mask`
// gives 0 or -1. Each function adds its time to `work`, in roughly nanoseconds, by a formula that
// is the same on every processor.
#pragma once

#include <limits>

#include "exact/problem.hpp"

namespace unriddle::exact {

// How many of a node's secrets can be found within two guesses, and within three. A guess makes
// only so many parts, and the next guess wins only one secret in each, so the others must wait.
//
// `max_parts` is the most parts that any guess makes, with 1 added for a guess that can win. That 1
// lets a single figure cover both kinds of guess. Suppose that it is 5:
//
//   - A guess that can win makes at most four parts. At best, five secrets take 1, 2, 2, 2 and 3
//     guesses, which is 10 in all.
//   - A guess that cannot win makes at most five. At best they take 2 guesses each, again 10.
//
// So the bound loses nothing by assuming the first kind, with one secret found by the first guess
// and max_parts - 1 within two. For three guesses it uses a looser limit that holds for either
// kind: there are at most max_parts parts, and two more guesses find at most max_parts secrets in
// each. Any further secret takes at least four. That limit is capped so that it fits 16 bits.
struct Capacity {
  // How many secrets the bound allows to be found within two guesses, and within three.
  uint32_t within_two, within_three;

  explicit Capacity(int max_parts)
      : within_two(uint32_t(max_parts - 1)),
        within_three(uint32_t(std::min<Cost>(Cost{max_parts} * max_parts, 65535))) {}

  // Return how many guesses after the first the bound charges to a secret, from 0 to 3. Its rank is
  // the number of secrets before it in the node. A part is a node too, one guess later, so this
  // also serves for ranks within a part. It sums comparisons because it is called in a hot loop.
  int extra_guesses(uint32_t rank) const {
    return (rank >= 1) + (rank >= within_two) + (rank >= within_three);
  }
};

// A view of the labels that kLanes consecutive guesses give to each secret of a node. block[s][i]
// is the cell for the node's secret number s and the guess `offset + i`.
template <class Cell>
struct LabelBlock {
  const Cell* const* rows;
  size_t size;  // The number of secrets.
  size_t offset;

  const Cell* operator[](size_t secret) const { return rows[secret] + offset; }
};

// Return the least of kLanes values.
template <class Penalty>
UNRIDDLE_INLINE Penalty min_over_lanes(const Penalty* penalty) {
  Penalty least = std::numeric_limits<Penalty>::max();
  for (size_t i = 0; i < kLanes; ++i) least = penalty[i] < least ? penalty[i] : least;
  return least;
}

// Ask the processor to start loading the cells of a row that lie some blocks ahead.
template <class Cell>
UNRIDDLE_INLINE void prefetch([[maybe_unused]] const Cell* row,
                              [[maybe_unused]] size_t blocks_ahead = 3) {
#if defined(__GNUC__)
  const auto ahead = reinterpret_cast<uintptr_t>(row) + blocks_ahead * kLanes * sizeof(Cell);
  for (size_t i = 0; i < sizeof(Cell); ++i) {
    __builtin_prefetch(reinterpret_cast<void*>(ahead + 64 * i));
  }
#endif
}

// Write the penalties of a block of guesses and return the least, by comparing each secret's label
// with all the earlier ones. This takes quadratic time, and suits small nodes.
//
// It gives up once every guess's penalty has reached `limit`. It then returns a value of at least
// `limit`, and leaves `penalty` unset. Without weights, pass nullptr, and make Penalty the same
// type as Cell. The number of secrets must then fit that type.
template <class Cell, class Weights, class Penalty>
Cost pairwise_penalties(LabelBlock<Cell> block, Weights weights, Cost limit, Penalty* penalty,
                        uint64_t& work) {
  constexpr bool weighted = !std::is_null_pointer_v<Weights>;
  const auto [least, secrets_done] = vectorized_packs([=](auto bytes) {
    using P = Pack<Cell, bytes()>;
    const P one = P::template broadcast<1>();
    Cost lowest = 0;
    alignas(kLanes) Penalty sums[kLanes] = {};  // Local, so that no other store can alias them.
    size_t s = 0;
    for (; s < block.size && lowest < limit; s += 4) {
      // Take four secrets at a time. Past the end, the last secret stands in, and adds no penalty.
      const size_t count = std::min<size_t>(4, block.size - s), earlier = s;
      const Cell* rows[4];
      for (size_t k = 0; k < 4; ++k) {
        rows[k] = block[s + std::min(k, count - 1)];
        prefetch(rows[k]);
      }
      [[maybe_unused]] const P group_size = P::broadcast(unsigned(count));
      [[maybe_unused]] alignas(kLanes) Cell repeats[4][kLanes];
      for (size_t i = 0; i < kLanes; i += P::kSize) {
        const P a = P::load(rows[0] + i), b = P::load(rows[1] + i);
        const P c = P::load(rows[2] + i), d = P::load(rows[3] + i);
        // Each of these is 1 until an earlier secret has the same label, and then 0, because the
        // XOR of equal labels is 0.
        P new_a = one, new_b = not_equal(b, a), new_c = lane_min(not_equal(c, a), c ^ b);
        P new_d = lane_min(lane_min(not_equal(d, a), d ^ b), d ^ c);
        for (size_t t = 0; t < earlier; ++t) {
          const P other = P::load(block[t] + i);
          new_a = lane_min(new_a, a ^ other);
          new_b = lane_min(new_b, b ^ other);
          new_c = lane_min(new_c, c ^ other);
          new_d = lane_min(new_d, d ^ other);
        }
        if constexpr (weighted) {
          (one - new_a).store(repeats[0] + i);
          (one - new_b).store(repeats[1] + i);
          (one - new_c).store(repeats[2] + i);
          (one - new_d).store(repeats[3] + i);
        } else {
          (P::load(sums + i) + group_size - new_a - new_b - new_c - new_d).store(sums + i);
        }
      }
      if constexpr (weighted) {
        uint32_t w[4];
        for (size_t k = 0; k < 4; ++k) w[k] = k < count ? weights[s + k] : 0;
        for (size_t i = 0; i < kLanes; ++i) {
          sums[i] += repeats[0][i] * w[0] + repeats[1][i] * w[1] + repeats[2][i] * w[2] +
                     repeats[3][i] * w[3];
        }
      }
      lowest = min_over_lanes(sums);
    }
    if (lowest < limit) std::memcpy(penalty, sums, sizeof sums);
    return std::pair(lowest, s);
  });
  work += 5 + secrets_done * (secrets_done * sizeof(Cell) / 10 + (weighted ? 4 : 2));
  return least;
}

// Write the penalties of a block of guesses and return the least, in time linear in the secrets.
//
// For each guess, every secret writes its weight into a table at the index of its cell, lightest
// first. That leaves the heaviest weight of each part, and the penalty is the total weight less the
// sum of the table. Every cell must be below `cell_limit`. A Mark of one byte means that all
// weights are 1. `marks` is scratch space, which holds only zeros before and after.
template <class Cell, class Mark>
Cost penalties_by_marking(LabelBlock<Cell> block, const uint32_t* weights, size_t cell_limit,
                          std::vector<Mark>& marks, uint32_t* penalty, uint64_t& work) {
  constexpr size_t kGuessesAtOnce = 8;
  // Each guess has its own table. An odd number of blocks keeps them from sharing cache sets.
  const size_t stride = padded(cell_limit) | kLanes;
  marks.resize(kGuessesAtOnce * stride);
  const uint32_t total = std::accumulate(weights, weights + block.size, uint32_t{0});
  // Sum the whole table, unless the marks are so far apart that visiting each again is quicker.
  const bool sweep = stride * sizeof(Mark) <= 48 * block.size;
  for (size_t first = 0; first < kLanes; first += kGuessesAtOnce) {
    Mark* const table = marks.data();
    for (size_t s = block.size; s--;) {
      if (!first) prefetch(block[s]);
      const Cell* cells = block[s] + first;
      const Mark weight = sizeof(Mark) == 1 ? 1 : Mark(weights[s]);
      for (size_t k = 0; k < kGuessesAtOnce; ++k) table[k * stride + cells[k]] = weight;
    }
    uint32_t kept[kGuessesAtOnce] = {};
    if (sweep) {
      vectorized([&, table, stride] {
        for (size_t k = 0; k < kGuessesAtOnce; ++k) {
          uint32_t sum = 0;
          for (Mark* mark = table + k * stride; mark < table + (k + 1) * stride; ++mark) {
            sum += *mark;
          }
          kept[k] = sum;
        }
      });
      std::fill(marks.begin(), marks.end(), Mark{0});
    } else {
      for (size_t s = 0; s < block.size; ++s) {
        for (size_t k = 0; k < kGuessesAtOnce; ++k) {
          kept[k] += std::exchange(table[k * stride + block[s][first + k]], Mark{0});
        }
      }
    }
    for (size_t k = 0; k < kGuessesAtOnce; ++k) penalty[first + k] = total - kept[k];
  }
  work += 12 * block.size + (sweep ? stride * sizeof(Mark) : 30 * block.size);
  return min_over_lanes(penalty);
}

// Count the parts of every guess, where each label is stored as one bit. A guess then has as many
// parts as the OR of its cells has bits.
//
// `rows` is read for `blocks` whole blocks from its offset. `is_candidate` is 1 for each guess that
// can win, and is added to its count, as `Capacity` explains. Write the counts to `part_counts`,
// and the greatest in each block to `block_maxima`.
inline void count_parts(LabelBlock<uint16_t> rows, const uint16_t* is_candidate, size_t blocks,
                        uint16_t* part_counts, uint16_t* block_maxima, uint64_t& work) {
  work += blocks * (rows.size + 6) / 2;
  vectorized_packs([=](auto bytes) {
    using P = Pack<uint16_t, bytes()>;
    // Read a few rows at a time, which the processor can fetch ahead. Until the last of them,
    // `part_counts` holds the ORs so far.
    for (size_t s = 0; s < rows.size; s += 6) {
      const uint16_t* row[6];
      for (size_t k = 0; k < 6; ++k) row[k] = rows[std::min(s + k, rows.size - 1)];
      const bool last = s + 6 >= rows.size;
      for (size_t i = 0; i < blocks * kLanes; i += P::kSize) {
        P bits = s ? P::load(part_counts + i) : P{};
        for (const uint16_t* cells : row) bits = bits | P::load(cells + i);
        const P result = last ? popcount(bits) + P::load(is_candidate + i) : bits;
        result.store(part_counts + i);
      }
    }
    for (size_t b = 0; b < blocks; ++b) {
      uint16_t most = 0;
      for (size_t i = 0; i < kLanes; ++i) most = std::max(most, part_counts[b * kLanes + i]);
      block_maxima[b] = most;
    }
  });
}

// Write the penalties of a block of guesses and return the least, by counting the size of every
// part. This is quick when there are few labels, and needs unweighted secrets.
//
// The penalties include what `capacity` adds for a large part. Cells of one byte hold labels below
// `labels`, and cells of two bytes must hold them as bits. Also raise `most_parts` to the most
// parts that any of these guesses makes. That has no 1 added for a win, so a caller that wants a
// `max_parts` must add it.
template <class Cell>
Cost penalties_by_part_size(LabelBlock<Cell> block, size_t labels, Capacity capacity,
                            uint32_t* __restrict penalty, Cost& most_parts, uint64_t& work) {
  work += 30 + block.size * (sizeof(Cell) == 1 ? labels / 3 : 3);
  return vectorized_packs([&, block](auto bytes) {
    using P = Pack<Cell, bytes()>;
    using Wide = Pack<uint16_t, bytes()>;
    // A secret adds 1 to the penalty for each of these thresholds that its rank in its part
    // reaches. It is quicker to count the exempt secrets, min(size, threshold), and subtract them
    // at the end.
    const Wide thresholds[] = {Wide::template broadcast<1>(), Wide::broadcast(capacity.within_two),
                               Wide::broadcast(capacity.within_three)};
    alignas(kLanes) uint16_t exempt[3][kLanes] = {};
    auto add_part = [&](Wide size, size_t i) {
      for (int r = 0; r < 3; ++r) {
        (Wide::load(exempt[r] + i) + lane_min(size, thresholds[r])).store(exempt[r] + i);
      }
    };
    if constexpr (sizeof(Cell) == 2) {
      for (size_t i = 0; i < kLanes; i += P::kSize) {
        const P low_bits = P::template broadcast<0x1111>(), nibble = P::template broadcast<15>();
        P sizes[16] = {};
        for (size_t first = 0; first < block.size; first += 15) {
          // Each lane of these holds four counters of four bits, which can count 15 secrets. `a`
          // counts the labels 0, 4, 8 and 12, `b` counts 1, 5, 9 and 13, and so on.
          P a{}, b{}, c{}, d{};
          for (size_t s = first; s < std::min(first + 15, block.size); ++s) {
            if (!i) prefetch(block[s]);
            const P bits = P::load(block[s] + i);
            a = a + (bits & low_bits);
            b = b + (bits >> 1 & low_bits);
            c = c + (bits >> 2 & low_bits);
            d = d + (bits >> 3 & low_bits);
          }
          for (P* size = sizes; size < sizes + 16; size += 4) {
            size[0] = size[0] + (a & nibble);
            size[1] = size[1] + (b & nibble);
            size[2] = size[2] + (c & nibble);
            size[3] = size[3] + (d & nibble);
            a = a >> 4;
            b = b >> 4;
            c = c >> 4;
            d = d >> 4;
          }
        }
        for (const P& size : sizes) add_part(size, i);
      }
    } else {
      // Compare each load with several labels. The counters are bytes, so they are added to `sizes`
      // after every 255 secrets.
      constexpr size_t kLabelsAtOnce = 7;
      for (size_t label = 0; label < labels; label += kLabelsAtOnce) {
        P wanted[kLabelsAtOnce];
        for (size_t k = 0; k < kLabelsAtOnce; ++k) wanted[k] = P::broadcast(unsigned(label + k));
        alignas(kLanes) uint16_t sizes[kLabelsAtOnce][kLanes] = {};
        for (size_t first = 0; first < block.size; first += 255) {
          const size_t end = std::min(first + 255, block.size);
          Lanes same[kLabelsAtOnce];
          for (size_t i = 0; i < kLanes; i += P::kSize) {
            P counts[kLabelsAtOnce] = {};
            for (size_t s = first; s < end; ++s) {
              if (!label && !i) prefetch(block[s]);
              const P cells = P::load(block[s] + i);
              for (size_t k = 0; k < kLabelsAtOnce; ++k) {
                counts[k] = counts[k] - equal_mask(cells, wanted[k]);
              }
            }
            for (size_t k = 0; k < kLabelsAtOnce; ++k) counts[k].store(same[k].at + i);
          }
          for (size_t k = 0; k < kLabelsAtOnce; ++k) {
            for (size_t i = 0; i < kLanes; ++i) sizes[k][i] += same[k].at[i];
          }
        }
        for (size_t k = 0; k < std::min(kLabelsAtOnce, labels - label); ++k) {
          for (size_t i = 0; i < kLanes; i += Wide::kSize) add_part(Wide::load(sizes[k] + i), i);
        }
      }
    }
    for (size_t i = 0; i < kLanes; ++i) {
      penalty[i] = uint32_t(3 * block.size) - exempt[0][i] - exempt[1][i] - exempt[2][i];
    }
    // The first threshold exempts one secret of each part, so it counts the parts.
    uint16_t parts = 0;
    for (size_t i = 0; i < kLanes; ++i) parts = std::max(parts, exempt[0][i]);
    most_parts = std::max<Cost>(most_parts, parts);
    return min_over_lanes(penalty);
  });
}

}  // namespace unriddle::exact
