// How well a guess splits a set of secrets, as a whole number: lower is better.
#pragma once

#include <bit>
#include <cmath>
#include <cstdint>
#include <vector>

#include "shared/scoring.hpp"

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

  std::vector<uint32_t> classes;  // Of the secrets, if the rule has any.

  UNRIDDLE_INLINE int64_t cost(auto bytes, const uint8_t* guess, const Columns& secrets,
                               const Costs& costs) {
    const size_t count = secrets.size();
    if (clues_.size() < padded(count)) clues_.resize(padded(count));
    uint32_t* clues = clues_.data();
    score_all(bytes, rule_, guess, secrets, clues);
    const size_t slots = rule_.clues() <= kDirect ? rule_.clues() : renumber(count);
    if (sizes_.size() < slots) sizes_.resize(slots);
    uint32_t* sizes = sizes_.data();
    for (size_t i = 0; i < count; ++i) ++sizes[clues[i]];
    int64_t cost = 0;
    // Nothing is left to do for a secret that is won, so each counts as a part of its own.
    if (const uint32_t own = rule_.class_of(guess)) {
      for (size_t i = 0; i < count; ++i) {
        if (classes[i] == own) --sizes[clues[i]], cost = costs.with_part(cost, 1);
      }
    }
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
  static constexpr int kLongest = 7;  // A byte has a bit for each number of exact pegs.

  static bool suits(Rule rule) { return rule.kind == Rule::counts && rule.length <= kLongest; }

  // Each peg with the number of its like before it: a guess shares the peg if it has more.
  struct Secret {
    uint8_t symbol[kLongest], before[kLongest];

    Secret(const uint8_t* code, int length) {
      for (int p = 0; p < length; ++p) {
        symbol[p] = code[p], before[p] = uint8_t(std::count(code, code + p, code[p]));
      }
    }
  };

  // The length is a template argument so that the loops over pegs and clues are unrolled.
  template <int Length = 1>
  static void weigh(int length, const Columns& guesses, size_t block,
                    const std::vector<Secret>& secrets, const Costs& costs, int64_t* out) {
    if constexpr (Length < kLongest) {
      if (length > Length) return weigh<Length + 1>(length, guesses, block, secrets, costs, out);
    }
    if (costs.measure == Measure::most_parts) {
      vectorized([&] { count_parts<Length>(guesses, block, secrets, out); });
    } else {
      vectorized([&] { size_parts<Length>(guesses, block, secrets, costs, out); });
    }
  }

  template <int Length>
  static UNRIDDLE_INLINE Lanes shared_pegs(const Columns& guesses, const Lanes* block,
                                           const Secret& secret) {
    const Lanes* held[Length];
    for (int p = 0; p < Length; ++p) held[p] = block + guesses.copies_column(secret.symbol[p]);
    Lanes shared;
    for (size_t i = 0; i < kLanes; ++i) {
      uint8_t sum = 0;
      for (int p = 0; p < Length; ++p) sum += int8_t(held[p]->at[i]) > int8_t(secret.before[p]);
      shared.at[i] = sum;
    }
    return shared;
  }

  static UNRIDDLE_INLINE uint8_t ones(uint8_t bits) {
    bits -= bits >> 1 & 0x55;
    bits = (bits & 0x33) + (bits >> 2 & 0x33);
    return (bits + (bits >> 4)) & 0x0F;
  }

 private:
  // For each number of shared pegs, one bit for each number of exact ones.
  template <int Length>
  static UNRIDDLE_INLINE void count_parts(const Columns& guesses, size_t index,
                                          const std::vector<Secret>& secrets, int64_t* out) {
    const Lanes* block = guesses.block(index);
    Lanes seen[Length + 1] = {};
    for (const Secret secret : secrets) {
      const Lanes shared = shared_pegs<Length>(guesses, block, secret);
      for (size_t i = 0; i < kLanes; ++i) {
        uint8_t bit = 1;
        for (int p = 0; p < Length; ++p) bit += bit & -(block[p].at[i] == secret.symbol[p]);
        for (int n = 0; n <= Length; ++n) seen[n].at[i] |= bit & -(shared.at[i] == n);
      }
    }
    Lanes parts{};
    for (int n = 0; n <= Length; ++n) {
      for (size_t i = 0; i < kLanes; ++i) parts.at[i] += ones(seen[n].at[i]);
    }
    for (size_t i = 0; i < kLanes; ++i) out[i] = int64_t(secrets.size()) - parts.at[i];
  }

  template <int Length>
  static UNRIDDLE_INLINE void size_parts(const Columns& guesses, size_t index,
                                         const std::vector<Secret>& secrets, const Costs& costs,
                                         int64_t* __restrict out) {
    constexpr int kParts = (Length + 1) * (Length + 2) / 2;
    constexpr size_t kBatch = 255;  // A byte can count this many.
    const Lanes* block = guesses.block(index);
    uint32_t sizes[kParts][kLanes] = {};
    for (size_t start = 0; start < secrets.size(); start += kBatch) {
      Lanes counts[Length + 1][Length + 1] = {};
      for (size_t s = start, end = std::min(start + kBatch, secrets.size()); s < end; ++s) {
        const Secret secret = secrets[s];
        const Lanes shared = shared_pegs<Length>(guesses, block, secret);
        for (size_t i = 0; i < kLanes; ++i) {
          uint8_t exact = 0;
          for (int p = 0; p < Length; ++p) exact += block[p].at[i] == secret.symbol[p];
          for (int n = 0; n <= Length; ++n) {
            const uint8_t hit = -(shared.at[i] == n);
            for (int e = 0; e <= Length; ++e) {
              if (e <= n) counts[n][e].at[i] -= hit & -(exact == e);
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
      for (int part = 0; part < kParts; ++part) cost = costs.with_part(cost, sizes[part][i]);
      out[i] = cost;
    }
  }
};

// Weighs blocks of guesses against one set of secrets, by whichever method suits the game.
class Splitter {
 public:
  Splitter(Rule rule, const Costs& costs) : rule_(rule), costs_(costs), histogram_(rule) {}

  template <class CodeAt>
  void load(size_t secrets, CodeAt&& code_at) {
    histogram_.classes.clear();
    for (size_t s = 0; rule_.classes && s < secrets; ++s) {
      histogram_.classes.push_back(rule_.class_of(code_at(s)));
    }
    if (!Tally::suits(rule_)) return columns_.assign(secrets, rule_.length, code_at);
    secrets_.clear();
    for (size_t s = 0; s < secrets; ++s) secrets_.emplace_back(code_at(s), rule_.length);
  }

  const std::vector<Tally::Secret>& tallied() const { return secrets_; }

  // Writes the costs of one block of the `size` guesses. Only a Tally reads their columns.
  template <class CodeAt>
  void weigh(const Columns& guesses, CodeAt&& code_at, size_t size, size_t block, int64_t* out) {
    if (Tally::suits(rule_)) {
      return Tally::weigh(rule_.length, guesses, block, secrets_, costs_, out);
    }
    const size_t start = block * kLanes, count = std::min(kLanes, size - start);
    packed([&](auto bytes) {
      for (size_t i = 0; i < count; ++i) {
        out[i] = histogram_.cost(bytes, code_at(start + i), columns_, costs_);
      }
    });
  }

 private:
  Rule rule_;
  const Costs& costs_;
  Columns columns_;
  std::vector<Tally::Secret> secrets_;
  Histogram histogram_;
};

}  // namespace unriddle
