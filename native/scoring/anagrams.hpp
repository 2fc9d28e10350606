// Finds the guess that makes the most parts, in a large pool of a game with counted clues.
//
// Guesses with the same pegs in any order share equally many with a secret. That limits the parts
// of them all at once, and for those still in the running only the exact pegs are left to count.
#pragma once

#include <cstring>
#include <optional>
#include <tuple>
#include <utility>

#include "scoring/splits.hpp"

namespace unriddle {

class Anagrams {
 public:
  explicit Anagrams(Codes pool) : length_(pool.length) {
    std::vector<std::pair<uint64_t, uint32_t>> sorted;
    for (uint32_t place = 0; place < pool.size; ++place) {
      uint8_t pegs[8] = {};
      std::copy_n(pool[place], length_, pegs);
      for (int p = 1; p < length_; ++p) {
        for (int q = p; q; --q)
          std::tie(pegs[q - 1], pegs[q]) = std::pair(std::minmax({pegs[q - 1], pegs[q]}));
      }
      sorted.emplace_back(std::bit_cast<uint64_t>(pegs), place);
    }
    std::ranges::sort(sorted);
    for (size_t i = 0, lane = 0; i < sorted.size(); ++i, ++lane) {
      const auto [pegs, place] = sorted[i];
      const bool fresh = !i || pegs != sorted[i - 1].first;
      if (fresh) starts_.push_back(runs_.size());
      if (fresh || lane == kRun) runs_.emplace_back(), lane = 0;
      Run& run = runs_.back();
      // The first guess of a run also fills the lanes that no other takes.
      for (size_t l = lane; l < (lane ? lane + 1 : kRun); ++l) {
        run.place[l] = place;
        for (int p = 0; p < length_; ++p) run.pegs[p][l] = pool[place][p];
      }
    }
    sets_.assign(starts_.size(), length_, [&](size_t set) { return pool[first_of(set)]; });
    starts_.push_back(runs_.size());
  }

  // The place in the pool of the first guess with the most parts, if they are more than `parts`.
  template <int Length = 1>
  std::optional<size_t> best(const std::vector<Tally::Secret>& secrets, size_t parts) const {
    if constexpr (Length < Tally::kLongest) {
      if (length_ > Length) return best<Length + 1>(secrets, parts);
    }
    std::optional<size_t> found;
    std::vector<Lanes> shared(sets_.blocks() * secrets.size()), limits(sets_.blocks());
    vectorized([&] {
      uint8_t top = 0;
      for (size_t b = 0; b < limits.size(); ++b) {
        limits[b] = limit<Length>(b, secrets, &shared[b * secrets.size()]);
        for (uint8_t each : limits[b].at) top = std::max(top, each);
      }
      for (; top > parts || (found && top == parts); --top) {
        const uint8_t *const first = limits[0].at, *const end = first + sets_.size();
        for (auto at = first; (at = static_cast<const uint8_t*>(std::memchr(at, top, end - at)));
             ++at) {
          const size_t set = at - first;
          const uint8_t* own = &shared[set / kLanes * secrets.size()].at[set % kLanes];
          for (size_t r = starts_[set]; r < starts_[set + 1]; ++r) {
            if (top == parts && runs_[r].place[0] > *found) break;
            const auto [most, place] = try_run<Length>(runs_[r], secrets, own);
            if (most > parts || (found && most == parts && place < *found))
              parts = most, found = place;
          }
        }
      }
    });
    return found;
  }

 private:
  static constexpr size_t kRun = 32;

  // Guesses with the same pegs, in the pool's order.
  struct Run {
    uint8_t pegs[Tally::kLongest][kRun];
    uint32_t place[kRun];
  };

  size_t first_of(size_t set) const { return runs_[starts_[set]].place[0]; }

  // The most parts that any order of each set's pegs could make. Writes what each secret shares.
  template <int Length>
  UNRIDDLE_INLINE Lanes limit(size_t block, const std::vector<Tally::Secret>& secrets,
                              Lanes* shared) const {
    Lanes parts[Length + 1] = {}, sum{};
    for (const Tally::Secret secret : secrets) {
      const Lanes own = *shared++ = Tally::shared_pegs<Length>(sets_, sets_.block(block), secret);
      for (size_t i = 0; i < kLanes; ++i) {
        // From none to all of the shared pegs are exact, but never all of a code's pegs but one.
        for (int n = 0; n <= Length; ++n) {
          parts[n].at[i] = std::min<uint8_t>(parts[n].at[i] + (own.at[i] == n), n + (n < Length));
        }
      }
    }
    for (const Lanes& each : parts) {
      for (size_t i = 0; i < kLanes; ++i) sum.at[i] += each.at[i];
    }
    return sum;
  }

  // The most parts of any guess in a run, and the first that makes them.
  template <int Length>
  static UNRIDDLE_INLINE std::pair<size_t, size_t> try_run(
      const Run& run, const std::vector<Tally::Secret>& secrets, const uint8_t* shared) {
    uint8_t seen[Length + 1][kRun] = {}, parts[kRun] = {}, most = 0;
    for (const Tally::Secret secret : secrets) {
      uint8_t* __restrict bits = seen[*shared];
      shared += kLanes;
      for (size_t i = 0; i < kRun; ++i) {
        uint8_t bit = 1;
        for (int p = 0; p < Length; ++p) bit += bit & -(run.pegs[p][i] == secret.symbol[p]);
        bits[i] |= bit;
      }
    }
    for (const auto& bits : seen) {
      for (size_t i = 0; i < kRun; ++i) parts[i] += Tally::ones(bits[i]);
    }
    for (uint8_t each : parts) most = std::max(most, each);
    uint8_t lane = kRun;
    for (uint8_t i = 0; i < kRun; ++i) lane = std::min<uint8_t>(lane, parts[i] == most ? i : kRun);
    return {most, run.place[lane]};
  }

  int length_;
  std::vector<Run> runs_;
  std::vector<size_t> starts_;  // Each set's first run.
  Columns sets_;                // One guess of each.
};

}  // namespace unriddle
