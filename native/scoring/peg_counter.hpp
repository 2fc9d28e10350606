// A fast way to find the costs of guesses in Mastermind, where the codes are short.
//
// A code is a row of pegs. A clue is two counts: the pegs that the guess shares with the secret, in
// any position, and those of them that are exact, in the right position. A guess splits the secrets
// into parts, one for each clue, and `PartCosts` (measures.hpp) turns the sizes of the parts into a
// cost. Lower is better.
//
// `CodeColumns` (shared/scoring.hpp) stores the guesses in blocks of `kLanes` (64). A block is a
// series of columns, each a `Lanes` with one byte for each guess: first the symbols at each
// position, and then the copies of each symbol.
//
// The inner loops run over the guesses of a block, and compile to vector instructions. A branch
// would prevent that, so they do arithmetic on comparisons: `-(a == b)` has all its bits set if a
// equals b, and is 0 otherwise.
#pragma once

#include <cstdint>
#include <vector>

#include "scoring/measures.hpp"
#include "shared/scoring.hpp"

namespace unriddle {

// Finds the costs of a block of `kLanes` guesses at a time, with one guess in each vector lane.
// Short codes have so few clues that comparing with each one beats a histogram, and a small set of
// secrets wastes no lanes.
class PegCounter {
 public:
  // The limit comes from needing a bit of one byte for each number of exact pegs, from 0 up.
  static constexpr int kMaxPegs = 7;

  static bool supports(Rule rule) { return rule.kind == Rule::counts && rule.length <= kMaxPegs; }

  // A secret, prepared for counting shared pegs. A guess shares the peg at position p if it has
  // more than `earlier_copies[p]` pegs of that symbol. For 1213, the earlier copies are 0, 0, 1, 0.
  struct Secret {
    uint8_t symbol[kMaxPegs], earlier_copies[kMaxPegs];

    Secret(const uint8_t* code, int length) {
      for (int p = 0; p < length; ++p) {
        symbol[p] = code[p];
        earlier_copies[p] = uint8_t(std::count(code, code + p, code[p]));
      }
    }
  };

  // Writes to `out` the `kLanes` costs of one block of the guesses. It calls itself until the
  // template argument equals `length`, so that the loops over pegs and clues can be unrolled.
  template <int Length = 1>
  static void cost_block(int length, const CodeColumns& guesses, size_t block,
                         const std::vector<Secret>& secrets, const PartCosts& costs, int64_t* out) {
    if constexpr (Length < kMaxPegs) {
      if (length > Length) {
        return cost_block<Length + 1>(length, guesses, block, secrets, costs, out);
      }
    }
    if (costs.measure == Measure::most_parts) {
      vectorized([&] { cost_by_part_count<Length>(guesses, block, secrets, out); });
    } else {
      vectorized([&] { cost_by_part_sizes<Length>(guesses, block, secrets, costs, out); });
    }
  }

  // Returns how many pegs each guess in a block shares with the secret.
  template <int Length>
  static UNRIDDLE_INLINE Lanes shared_pegs(const CodeColumns& guesses, const Lanes* block,
                                           const Secret& secret) {
    const Lanes* copies[Length];  // For each peg of the secret, its copies in each guess.
    for (int p = 0; p < Length; ++p) copies[p] = block + guesses.copies_column(secret.symbol[p]);
    Lanes shared;
    for (size_t i = 0; i < kLanes; ++i) {
      uint8_t sum = 0;
      for (int p = 0; p < Length; ++p) {
        sum += int8_t(copies[p]->at[i]) > int8_t(secret.earlier_copies[p]);
      }
      shared.at[i] = sum;
    }
    return shared;
  }

  // Returns the number of set bits. Unlike std::popcount, this is vectorized over bytes.
  static UNRIDDLE_INLINE uint8_t count_bits(uint8_t bits) {
    bits -= bits >> 1 & 0x55;
    bits = (bits & 0x33) + (bits >> 2 & 0x33);
    return (bits + (bits >> 4)) & 0x0F;
  }

 private:
  // Writes a block's costs under `most_parts`: the number of secrets less the number of parts. That
  // only needs to know which clues occur.
  template <int Length>
  static UNRIDDLE_INLINE void cost_by_part_count(const CodeColumns& guesses, size_t block_index,
                                                 const std::vector<Secret>& secrets, int64_t* out) {
    const Lanes* block = guesses.block(block_index);
    // Bit e of seen[n] is set once some secret gives n shared pegs, of which e are exact.
    Lanes seen[Length + 1] = {};
    for (const Secret secret : secrets) {
      const Lanes shared = shared_pegs<Length>(guesses, block, secret);
      for (size_t i = 0; i < kLanes; ++i) {
        uint8_t bit = 1;  // Each exact peg doubles it.
        for (int p = 0; p < Length; ++p) bit += bit & -(block[p].at[i] == secret.symbol[p]);
        for (int n = 0; n <= Length; ++n) seen[n].at[i] |= bit & -(shared.at[i] == n);
      }
    }
    Lanes parts{};
    for (int n = 0; n <= Length; ++n) {
      for (size_t i = 0; i < kLanes; ++i) parts.at[i] += count_bits(seen[n].at[i]);
    }
    for (size_t i = 0; i < kLanes; ++i) out[i] = int64_t(secrets.size()) - parts.at[i];
  }

  // Writes a block's costs under any measure, by counting the secrets that give each clue.
  template <int Length>
  static UNRIDDLE_INLINE void cost_by_part_sizes(const CodeColumns& guesses, size_t block_index,
                                                 const std::vector<Secret>& secrets,
                                                 const PartCosts& costs, int64_t* __restrict out) {
    // There is a part for each pair of counts with exact <= shared <= Length.
    constexpr int kParts = (Length + 1) * (Length + 2) / 2;
    // Secrets are counted in bytes, which are added to `sizes` before they can overflow.
    constexpr size_t kBatch = 255;
    const Lanes* block = guesses.block(block_index);
    uint32_t sizes[kParts][kLanes] = {};
    for (size_t start = 0; start < secrets.size(); start += kBatch) {
      Lanes counts[Length + 1][Length + 1] = {};  // By shared pegs n, then exact pegs e.
      for (size_t s = start, end = std::min(start + kBatch, secrets.size()); s < end; ++s) {
        const Secret secret = secrets[s];
        const Lanes shared = shared_pegs<Length>(guesses, block, secret);
        for (size_t i = 0; i < kLanes; ++i) {
          uint8_t exact = 0;
          for (int p = 0; p < Length; ++p) exact += block[p].at[i] == secret.symbol[p];
          // From six pegs, GCC would leave these two loops rolled, and so not vectorize the lanes.
          UNRIDDLE_UNROLL
          for (int n = 0; n <= Length; ++n) {
            const uint8_t shares_n = -(shared.at[i] == n);
            UNRIDDLE_UNROLL
            for (int e = 0; e <= Length; ++e) {
              // Subtracting a mask with all its bits set adds 1.
              if (e <= n) counts[n][e].at[i] -= shares_n & -(exact == e);
            }
          }
        }
      }
      for (int n = 0, part = 0; n <= Length; ++n) {
        for (int e = 0; e <= n; ++e, ++part) {
          for (size_t i = 0; i < kLanes; ++i) sizes[part][i] += counts[n][e].at[i];
        }
      }
    }
    for (size_t i = 0; i < kLanes; ++i) {
      int64_t cost = 0;
      for (int part = 0; part < kParts; ++part) cost = costs.add_part(cost, sizes[part][i]);
      out[i] = cost;
    }
  }
};

}  // namespace unriddle
