// How well a guess splits a set of secrets, as a whole number: lower is better.
#pragma once

#include <bit>
#include <cmath>
#include <cstdint>
#include <vector>

#include "common/scoring.hpp"

namespace unriddle {

enum class Measure { simple, minimax, expected_size, entropy, most_parts };

class Costs {
 public:
  Costs(Measure measure, size_t secrets) : measure(measure), of_size_(secrets + 1) {
    std::vector<int64_t> log(measure == Measure::entropy ? secrets + 1 : 0);
    // Logarithms are summed over prime factors, so entropies that are equal tie exactly.
    for (size_t prime = 2; prime < log.size(); ++prime) {
      if (log[prime]) continue;
      const int64_t step = std::llround(std::ldexp(std::log2(double(prime)), 32));
      for (size_t power = prime; power <= secrets; power *= prime) {
        for (size_t n = power; n <= secrets; n += power) log[n] += step;
      }
    }
    for (int64_t n = 1; n <= int64_t(secrets); ++n) {
      of_size_[n] = measure == Measure::minimax         ? n
                    : measure == Measure::expected_size ? n * n
                    : measure == Measure::entropy       ? n * log[n]
                    : measure == Measure::most_parts    ? n - 1
                                                        : 0;
    }
  }

  int64_t with_part(int64_t cost, uint32_t size) const {
    return measure == Measure::minimax ? std::max(cost, of_size_[size]) : cost + of_size_[size];
  }

  // The cost when every secret is alone in its part.
  int64_t perfect(size_t secrets) const {
    return measure == Measure::minimax ? 1 : int64_t(secrets) * of_size_[1];
  }

  const Measure measure;

 private:
  std::vector<int64_t> of_size_;
};

// One guess at a time, with secrets in the vector lanes. Serves every game.
class Histogram {
 public:
  explicit Histogram(Rule rule) : rule_(rule) {}

  UNRIDDLE_INLINE int64_t cost(const uint8_t* guess, const Columns& secrets, const Costs& costs) {
    const size_t count = secrets.size();
    if (clues_.size() < padded(count)) clues_.resize(padded(count));
    uint32_t* clues = clues_.data();
    score_all(rule_, guess, secrets, clues);
    const size_t slots = rule_.clues() <= kDirect ? rule_.clues() : renumber(count);
    if (sizes_.size() < slots) sizes_.resize(slots);
    uint32_t* sizes = sizes_.data();
    for (size_t i = 0; i < count; ++i) ++sizes[clues[i]];
    int64_t cost = 0;
    auto take = [&](size_t slot) { cost = costs.with_part(cost, sizes[slot]), sizes[slot] = 0; };
    if (slots < count) {
      for (size_t slot = 0; slot < slots; ++slot) take(slot);
    } else {
      for (size_t i = 0; i < count; ++i) take(clues[i]);
    }
    return cost;
  }

 private:
  static constexpr uint32_t kDirect = 1 << 16;

  // Long codes have too many clues for a counter each, so clues become slots of a hash table.
  size_t renumber(size_t count) {
    const size_t slots = std::bit_ceil(4 * count + 1);
    keys_.assign(slots, UINT32_MAX);
    for (size_t i = 0; i < count; ++i) {
      size_t slot = (clues_[i] * 0x9E3779B97F4A7C15u >> 32) & (slots - 1);
      while (keys_[slot] != UINT32_MAX && keys_[slot] != clues_[i]) slot = (slot + 1) & (slots - 1);
      keys_[slot] = clues_[i];
      clues_[i] = uint32_t(slot);
    }
    return slots;
  }

  Rule rule_;
  std::vector<uint32_t> clues_, sizes_, keys_;
};

// A block of guesses at a time, in the vector lanes. Short codes have so few counted clues that
// comparing with each one beats a histogram, and small sets of secrets waste no lanes.
class Tally {
 public:
  static bool suits(Rule rule) { return !rule.tiles && rule.length <= 9; }

  explicit Tally(Rule rule) : length_(uint8_t(rule.length)) {
    for (int exact = 0; exact <= rule.length; ++exact) {
      for (int shared = exact; shared <= rule.length; ++shared) {
        const bool possible = exact != rule.length - 1 || shared == exact;
        if (possible) possible_.push_back(uint8_t(exact * rule.length + shared));
      }
    }
    sizes_.resize(possible_.size() * kLanes);
  }

  UNRIDDLE_INLINE void costs(const Columns& guesses, size_t block,
                             const std::vector<Grouped>& secrets, const Costs& costs,
                             int64_t* __restrict out) {
    const size_t parts = possible_.size();
    uint32_t* __restrict sizes = sizes_.data();
    std::fill_n(sizes, parts * kLanes, 0);
    for (size_t start = 0; start < secrets.size(); start += kBatch) {
      const size_t count = std::min(kBatch, secrets.size() - start);
      score(guesses, block, &secrets[start], count);
      for (size_t part = 0; part < parts; ++part) {
        const Lanes size = matches(possible_[part], count);
        for (size_t i = 0; i < kLanes; ++i) sizes[part * kLanes + i] += size.at[i];
      }
    }
    fold(costs, int64_t(secrets.size()), out);
  }

 private:
  static constexpr size_t kBatch = 255;  // A byte can count this many.

  UNRIDDLE_INLINE void score(const Columns& guesses, size_t block, const Grouped* secrets,
                             size_t count) {
    const uint8_t length = length_;
    for (size_t s = 0; s < count; ++s) {
      Lanes exact, shared;
      count_block(secrets[s], guesses, block, exact, shared);
      for (size_t i = 0; i < kLanes; ++i) shared.at[i] += uint8_t(exact.at[i] * length);
      clues_[s] = shared;
    }
  }

  UNRIDDLE_INLINE Lanes matches(uint8_t clue, size_t count) const {
    Lanes size{};
    for (size_t s = 0; s < count; ++s) {
      for (size_t i = 0; i < kLanes; ++i) size.at[i] += clues_[s].at[i] == clue;
    }
    return size;
  }

  UNRIDDLE_INLINE void fold(const Costs& costs, int64_t secrets, int64_t* __restrict out) const {
    const uint32_t *begin = sizes_.data(), *end = begin + sizes_.size();
    if (costs.measure == Measure::most_parts) {
      uint32_t parts[kLanes] = {};
      for (const uint32_t* size = begin; size < end; size += kLanes) {
        for (size_t i = 0; i < kLanes; ++i) parts[i] += size[i] != 0;
      }
      for (size_t i = 0; i < kLanes; ++i) out[i] = secrets - parts[i];
      return;
    }
    std::fill_n(out, kLanes, 0);
    for (const uint32_t* size = begin; size < end; size += kLanes) {
      for (size_t i = 0; i < kLanes; ++i) out[i] = costs.with_part(out[i], size[i]);
    }
  }

  uint8_t length_;
  std::vector<uint8_t> possible_;
  std::vector<uint32_t> sizes_;
  Lanes clues_[kBatch];
};

// Weighs blocks of guesses against one set of secrets, by whichever method suits the game.
class Scales {
 public:
  Scales(Rule rule, const Costs& costs)
      : rule_(rule), costs_(costs), histogram_(rule), tally_(rule) {}

  template <class CodeAt>
  void load(size_t secrets, CodeAt&& code_at) {
    if (!Tally::suits(rule_)) return columns_.assign(secrets, rule_.length, code_at);
    grouped_.clear();
    for (size_t s = 0; s < secrets; ++s) grouped_.emplace_back(code_at(s), rule_.length);
  }

  // Writes the costs of one block of the `size` guesses. Only a Tally reads their columns.
  template <class CodeAt>
  void weigh(const Columns& guesses, CodeAt&& code_at, size_t size, size_t block, int64_t* out) {
    if (Tally::suits(rule_)) {
      return vectorized([&] { tally_.costs(guesses, block, grouped_, costs_, out); });
    }
    const size_t start = block * kLanes, count = std::min(kLanes, size - start);
    vectorized([&] {
      for (size_t i = 0; i < count; ++i) {
        out[i] = histogram_.cost(code_at(start + i), columns_, costs_);
      }
    });
  }

 private:
  Rule rule_;
  const Costs& costs_;
  Columns columns_;
  std::vector<Grouped> grouped_;
  Histogram histogram_;
  Tally tally_;
};

}  // namespace unriddle
