// The vector loops of a scan. Those that find the losses of kLanes guesses return the least.
//
// `work` is counted in roughly nanoseconds, by a rule that is the same on every processor.
#pragma once

#include <limits>

#include "exact/problem.hpp"

namespace unriddle::exact {

// How many secrets can be found within two, and within three, guesses.
struct Capacity {
  uint32_t two, three;

  explicit Capacity(int reach)
      : two(uint32_t(reach - 1)), three(uint32_t(std::min<Cost>(Cost{reach} * reach, 65535))) {}

  // The guesses after the first that a part's secret needs, with `rank` heavier ones beside it.
  int delay(uint32_t rank) const { return (rank >= 1) + (rank >= two) + (rank >= three); }
};

// The labels that kLanes guesses give to each secret of a node.
template <class Cell>
struct Block {
  const Cell* const* rows;
  size_t size, offset;

  const Cell* operator[](size_t secret) const { return rows[secret] + offset; }
};

template <class Loss>
UNRIDDLE_INLINE Loss least_of(const Loss* loss) {
  Loss least = std::numeric_limits<Loss>::max();
  for (size_t i = 0; i < kLanes; ++i) least = loss[i] < least ? loss[i] : least;
  return least;
}

template <class Cell>
UNRIDDLE_INLINE void prefetch([[maybe_unused]] const Cell* row,
                              [[maybe_unused]] size_t blocks_ahead = 3) {
#if defined(__GNUC__)
  const auto ahead = reinterpret_cast<uintptr_t>(row) + blocks_ahead * kLanes * sizeof(Cell);
  for (size_t i = 0; i < sizeof(Cell); ++i)
    __builtin_prefetch(reinterpret_cast<void*>(ahead + 64 * i));
#endif
}

// Compares each secret's label with all earlier ones, four secrets at a time, and gives up once
// every guess has lost `limit`, leaving `loss` unset. Without weights, pass nullptr, and losses as
// narrow as the labels.
template <class Cell, class Weights, class Loss>
Cost pair_losses(Block<Cell> block, Weights weights, Cost limit, Loss* loss, uint64_t& work) {
  constexpr bool weighted = !std::is_null_pointer_v<Weights>;
  const auto [least, done] = packed([=](auto bytes) {
    using P = Pack<Cell, bytes()>;
    const P one = P::template all<1>();
    Cost lowest = 0;
    alignas(kLanes) Loss sums[kLanes] = {};  // Local, so that no other store can alias them.
    size_t s = 0;
    for (; s < block.size && lowest < limit; s += 4) {
      // Past the end, the last secret stands in, and its losses are not counted.
      const size_t count = std::min<size_t>(4, block.size - s), earlier = s;
      const Cell* rows[4];
      for (size_t k = 0; k < 4; ++k) prefetch(rows[k] = block[s + std::min(k, count - 1)]);
      [[maybe_unused]] const P counted = P::all(unsigned(count));
      [[maybe_unused]] alignas(kLanes) Cell repeats[4][kLanes];
      for (size_t i = 0; i < kLanes; i += P::kSize) {
        const P a = P::load(rows[0] + i), b = P::load(rows[1] + i);
        const P c = P::load(rows[2] + i), d = P::load(rows[3] + i);
        // 1 until an earlier secret has the same label, then 0.
        P za = one, zb = differs(b, a), zc = lesser(differs(c, a), c ^ b);
        P zd = lesser(lesser(differs(d, a), d ^ b), d ^ c);
        for (size_t t = 0; t < earlier; ++t) {
          const P other = P::load(block[t] + i);
          za = lesser(za, a ^ other), zb = lesser(zb, b ^ other);
          zc = lesser(zc, c ^ other), zd = lesser(zd, d ^ other);
        }
        if constexpr (weighted) {
          (one - za).store(repeats[0] + i), (one - zb).store(repeats[1] + i);
          (one - zc).store(repeats[2] + i), (one - zd).store(repeats[3] + i);
        } else {
          (P::load(sums + i) + counted - za - zb - zc - zd).store(sums + i);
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
      lowest = least_of(sums);
    }
    if (lowest < limit) std::memcpy(loss, sums, sizeof sums);
    return std::pair(lowest, s);
  });
  work += 5 + done * (done * sizeof(Cell) / 10 + (weighted ? 4 : 2));
  return least;
}

// Marks each cell's value, which is below `span`, with the weight of the heaviest secret that has
// it. What is not in the marks is lost. `marks` holds only zeros, before and after.
template <class Cell, class Mark>
Cost mark_losses(Block<Cell> block, const uint32_t* weights, size_t span, std::vector<Mark>& marks,
                 uint32_t* loss, uint64_t& work) {
  constexpr size_t kAtOnce = 8;
  const size_t stride = padded(span) | kLanes;
  marks.resize(kAtOnce * stride);
  const uint32_t total = std::accumulate(weights, weights + block.size, uint32_t{0});
  const bool sweep = stride * sizeof(Mark) <= 48 * block.size;  // Else the marks are far apart.
  for (size_t first = 0; first < kLanes; first += kAtOnce) {
    Mark* const table = marks.data();
    for (size_t s = block.size; s--;) {
      if (!first) prefetch(block[s]);
      const Cell* cells = block[s] + first;
      const Mark weight = sizeof(Mark) == 1 ? 1 : Mark(weights[s]);
      for (size_t k = 0; k < kAtOnce; ++k) table[k * stride + cells[k]] = weight;
    }
    uint32_t kept[kAtOnce] = {};
    if (sweep) {
      vectorized([&, table, stride] {
        for (size_t k = 0; k < kAtOnce; ++k) {
          uint32_t sum = 0;
          for (Mark* mark = table + k * stride; mark < table + (k + 1) * stride; ++mark)
            sum += *mark;
          kept[k] = sum;
        }
      });
      std::fill(marks.begin(), marks.end(), Mark{0});
    } else {
      for (size_t s = 0; s < block.size; ++s) {
        for (size_t k = 0; k < kAtOnce; ++k)
          kept[k] += std::exchange(table[k * stride + block[s][first + k]], Mark{0});
      }
    }
    for (size_t k = 0; k < kAtOnce; ++k) loss[first + k] = total - kept[k];
  }
  work += 12 * block.size + (sweep ? stride * sizeof(Mark) : 30 * block.size);
  return least_of(loss);
}

// Where each clue is a bit, a guess has as many parts as the OR of its column has bits. Writes the
// reach of every guess, which is its parts plus its entry in `wins`, and the furthest in each
// block.
inline void count_reaches(Block<uint16_t> rows, const uint16_t* wins, size_t blocks,
                          uint16_t* reaches, uint16_t* furthest, uint64_t& work) {
  work += blocks * (rows.size + 6) / 2;
  packed([=](auto bytes) {
    using P = Pack<uint16_t, bytes()>;
    // A few rows at a time, which the processor can fetch ahead.
    for (size_t s = 0; s < rows.size; s += 6) {
      const uint16_t* row[6];
      for (size_t k = 0; k < 6; ++k) row[k] = rows[std::min(s + k, rows.size - 1)];
      const bool last = s + 6 >= rows.size;
      for (size_t i = 0; i < blocks * kLanes; i += P::kSize) {
        P bits = s ? P::load(reaches + i) : P{};
        for (const uint16_t* each : row) bits = bits | P::load(each + i);
        (last ? ones(bits) + P::load(wins + i) : bits).store(reaches + i);
      }
    }
    for (size_t b = 0; b < blocks; ++b) {
      uint16_t most = 0;
      for (size_t i = 0; i < kLanes; ++i) most = std::max(most, reaches[b * kLanes + i]);
      furthest[b] = most;
    }
  });
}

// Counts the size of every part, which is quick when there are few labels. Wide cells hold bits.
// Raises `most` to the most parts of any guess.
template <class Cell>
Cost size_losses(Block<Cell> block, size_t labels, Capacity capacity, uint32_t* __restrict loss,
                 Cost& most, uint64_t& work) {
  work += 30 + block.size * (sizeof(Cell) == 1 ? labels / 3 : 3);
  return packed([&, block](auto bytes) {
    using P = Pack<Cell, bytes()>;
    using Wide = Pack<uint16_t, bytes()>;
    // Each secret is lost once for each of these that its rank reaches. Counting the secrets that
    // are spared instead takes only a `lesser`.
    const Wide rooms[] = {Wide::template all<1>(), Wide::all(capacity.two),
                          Wide::all(capacity.three)};
    alignas(kLanes) uint16_t spared[3][kLanes] = {};
    auto spare = [&](Wide size, size_t i) {
      for (int r = 0; r < 3; ++r)
        (Wide::load(spared[r] + i) + lesser(size, rooms[r])).store(spared[r] + i);
    };
    if constexpr (sizeof(Cell) == 2) {
      for (size_t i = 0; i < kLanes; i += P::kSize) {
        const P lowest = P::template all<0x1111>(), nibble = P::template all<15>();
        P sizes[16] = {};
        for (size_t first = 0; first < block.size; first += 15) {
          P a{}, b{}, c{}, d{};  // Four counters in each lane, which hold up to 15.
          for (size_t s = first; s < std::min(first + 15, block.size); ++s) {
            if (!i) prefetch(block[s]);
            const P bits = P::load(block[s] + i);
            a = a + (bits & lowest), b = b + (bits >> 1 & lowest);
            c = c + (bits >> 2 & lowest), d = d + (bits >> 3 & lowest);
          }
          for (P* size = sizes; size < sizes + 16; size += 4) {
            size[0] = size[0] + (a & nibble), size[1] = size[1] + (b & nibble);
            size[2] = size[2] + (c & nibble), size[3] = size[3] + (d & nibble);
            a = a >> 4, b = b >> 4, c = c >> 4, d = d >> 4;
          }
        }
        for (const P& size : sizes) spare(size, i);
      }
    } else {
      // A few labels for each load.
      constexpr size_t kAtOnce = 7;
      for (size_t label = 0; label < labels; label += kAtOnce) {
        P wanted[kAtOnce];
        for (size_t k = 0; k < kAtOnce; ++k) wanted[k] = P::all(unsigned(label + k));
        alignas(kLanes) uint16_t sizes[kAtOnce][kLanes] = {};
        for (size_t first = 0; first < block.size; first += 255) {
          const size_t end = std::min(first + 255, block.size);
          Lanes same[kAtOnce];
          for (size_t i = 0; i < kLanes; i += P::kSize) {
            P counts[kAtOnce] = {};
            for (size_t s = first; s < end; ++s) {
              if (!label && !i) prefetch(block[s]);
              const P own = P::load(block[s] + i);
              for (size_t k = 0; k < kAtOnce; ++k) counts[k] = counts[k] - agrees(own, wanted[k]);
            }
            for (size_t k = 0; k < kAtOnce; ++k) counts[k].store(same[k].at + i);
          }
          for (size_t k = 0; k < kAtOnce; ++k) {
            for (size_t i = 0; i < kLanes; ++i) sizes[k][i] += same[k].at[i];
          }
        }
        for (size_t k = 0; k < std::min(kAtOnce, labels - label); ++k) {
          for (size_t i = 0; i < kLanes; i += Wide::kSize) spare(Wide::load(sizes[k] + i), i);
        }
      }
    }
    for (size_t i = 0; i < kLanes; ++i) {
      loss[i] = uint32_t(3 * block.size) - spared[0][i] - spared[1][i] - spared[2][i];
    }
    uint16_t parts = 0;
    for (size_t i = 0; i < kLanes; ++i) parts = std::max(parts, spared[0][i]);
    most = std::max<Cost>(most, parts);
    return least_of(loss);
  });
}

}  // namespace unriddle::exact
