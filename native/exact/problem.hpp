// What a search is about: secrets, guesses, and the table of clues between them.
#pragma once

#include <algorithm>
#include <bit>
#include <cassert>
#include <cstdint>
#include <cstring>
#include <map>
#include <memory>
#include <new>
#include <numeric>
#include <span>
#include <stdexcept>
#include <utility>
#include <vector>

#if defined(__linux__)
#include <sys/mman.h>
#endif

#include "shared/legality.hpp"
#include "shared/scoring.hpp"
#include "shared/workers.hpp"

namespace unriddle::exact {

using Cost = int64_t;     // Guesses, summed over secrets, each times its weight.
using Secret = uint16_t;  // Numbered heaviest first, so any ascending list is heaviest first too.
using Guess = uint32_t;
using Label = uint16_t;  // Stands for a clue. Only labels from one guess can be compared.

constexpr Cost kImpossible = Cost{1} << 60;
constexpr size_t kMaxSecrets = 65535;
constexpr Secret kNoSecret = 65535;
constexpr int kNoLimit = 255;

// A position in the search.
struct Node {
  std::span<const Secret> secrets;  // Ascending.
  std::span<const Guess> pool;      // The legal guesses, ascending; empty when all are legal.
  Cost weight;
  int left;  // Guesses left, or kNoLimit.
  // No guess makes more parts than this, here or below, counting a winning part twice.
  int reach;
  bool root = false;
  std::span<const uint64_t> pool_bits{};  // A large pool again, as a bit for each guess.
};

class Problem {
 public:
  // How the table stores a label. With at most 16 clues each is one bit, so that the parts of a
  // guess can be counted by OR.
  enum class Cells { bytes, words, bits };

  static Cells cells_for(Rule rule) {
    if (rule.kind == Rule::counts && rule.length <= 4) return Cells::bits;
    return rule.counted() || rule.clues() <= 256 ? Cells::bytes : Cells::words;
  }

  static size_t cell_bytes(Rule rule) { return cells_for(rule) == Cells::bytes ? 1 : 2; }

  Problem(Rule rule, Mode mode, Codes secrets, const uint32_t* weights, Codes guesses, int threads,
          StopSignal& signal)
      : rule(rule),
        mode(mode),
        weighted(weights != nullptr),
        cells(cells_for(rule)),
        labels(rule.kind == Rule::counts ? size_t(rule.length + 1) * (rule.length + 2) / 2
                                         : rule.clues()),
        guesses(guesses.size),
        given_as(secrets.size),
        secret_of(guesses.size, kNoSecret),
        codes_(guesses.data, guesses.data + guesses.size * rule.length),
        // An odd number of cache lines, so that a column does not fall into one cache set.
        stride_((padded(guesses.size) * cell_bytes(rule)) | kLanes),
        table_(allocate(stride_ * secrets.size)) {
    std::iota(given_as.begin(), given_as.end(), Secret{0});
    if (weighted) {
      std::stable_sort(given_as.begin(), given_as.end(),
                       [&](Secret a, Secret b) { return weights[a] > weights[b]; });
    }
    if (rule.classes) {
      list_classes();
      std::ranges::stable_sort(given_as, {}, [&](Secret s) { return class_of[find(secrets[s])]; });
    }
    for (Secret given : given_as) {
      const Guess guess = find(secrets[given]);
      if (secret_of[guess] != kNoSecret) throw std::invalid_argument("a secret is given twice");
      secret_of[guess] = Secret(guess_of.size());
      guess_of.push_back(guess);
      weight.push_back(weighted ? weights[given] : 1);
    }
    fill(threads, signal);
    if (rule.classes) mark_wins();
    if (rule.kind == Rule::table) list_depths();
  }

  // Whether it is worth preparing for: a game with many secrets.
  bool large = false;
  bool drops_outdone = true;

  const Rule rule;
  const Mode mode;
  const bool weighted;
  const Cells cells;
  size_t labels;  // Every label is below this.
  const size_t guesses;
  std::vector<Secret> given_as;  // Each secret's place in the caller's order.
  std::vector<uint32_t> weight;
  std::vector<Guess> guess_of;
  std::vector<Secret> secret_of;
  // Where the rule has classes: each guess's, and the guesses in each. Secrets are then unweighted,
  // and numbered class by class.
  std::vector<uint32_t> class_of;
  std::vector<std::vector<Guess>> members;
  // Where the rule is a table, which may have very few clues: the most parts that a guess makes,
  // apart from its win. A strategy has at most branching^d turns at depth d, and each wins one
  // secret, so at best a node's secrets fill the depths in order, heaviest first.
  size_t branching = 0;
  std::vector<uint16_t> least_depth;  // By a secret's rank in its node. The first turn has depth 0.

  uint32_t class_at(Secret secret) const { return class_of[guess_of[secret]]; }

  // Those of some ascending secrets for which a guess wins.
  std::span<const Secret> won(std::span<const Secret> secrets, Guess guess) const {
    // Not `equal_range`, whose result Clang 14 cannot compile.
    const uint32_t wanted = rule.classes ? class_of[guess] : secret_of[guess];
    const auto key = [&](Secret s) { return rule.classes ? class_at(s) : s; };
    const auto first = std::ranges::lower_bound(secrets, wanted, {}, key);
    return {first, std::find_if(first, secrets.end(), [&](Secret s) { return key(s) != wanted; })};
  }

  // The most weight that one guess can win, and the guesses that it takes to win it all.
  std::pair<Cost, size_t> best_win(std::span<const Secret> secrets) const {
    if (!rule.classes) return {weight[secrets[0]], secrets.size()};
    size_t most = 0, classes = 0;
    for (size_t i = 0, start = 0; i < secrets.size(); ++i) {
      if (!i || class_at(secrets[i]) != class_at(secrets[start])) start = i, ++classes;
      most = std::max(most, i + 1 - start);
    }
    return {Cost(most), classes};
  }

  const uint8_t* code(Guess guess) const { return &codes_[size_t(guess) * rule.length]; }

  template <class Cell>
  Cell* row(Secret secret) const {
    return reinterpret_cast<Cell*>(table_.get() + stride_ * secret);
  }

  void label(Guess guess, std::span<const Secret> secrets, Label* out) const {
    // Counts are the same either way round, and one row is quicker to read than a column.
    if (cells == Cells::bytes && rule.kind == Rule::counts && secret_of[guess] != kNoSecret) {
      const uint8_t* own = row<uint8_t>(secret_of[guess]);
      for (Secret s : secrets) *out++ = own[guess_of[s]];
    } else if (cells == Cells::bytes) {
      for (Secret s : secrets) *out++ = row<uint8_t>(s)[guess];
    } else if (cells == Cells::words) {
      for (Secret s : secrets) *out++ = row<uint16_t>(s)[guess];
    } else {
      for (Secret s : secrets) *out++ = Label(std::countr_zero(row<uint16_t>(s)[guess] | 1u << 16));
    }
  }

 private:
  static constexpr size_t kHugePage = size_t{2} << 20;

  struct Release {
    std::align_val_t alignment;
    void operator()(uint8_t* memory) const { ::operator delete(memory, alignment); }
  };
  using Memory = std::unique_ptr<uint8_t, Release>;

  static Memory allocate(size_t bytes) {
    const bool large = bytes >= kHugePage;
    const std::align_val_t alignment{large ? kHugePage : kLanes};
    Memory memory(static_cast<uint8_t*>(::operator new(bytes, alignment)), Release{alignment});
#if defined(MADV_HUGEPAGE)
    if (large) madvise(memory.get(), bytes, MADV_HUGEPAGE);  // Rows are read in no order.
#endif
    return memory;
  }

  void list_classes() {
    std::map<uint32_t, size_t> places;
    for (Guess guess = 0; guess < guesses; ++guess) {
      const uint32_t given = rule.class_of(code(guess));
      const size_t place =
          given ? places.emplace(given, members.size()).first->second : members.size();
      if (place == members.size()) members.emplace_back();
      members[place].push_back(guess), class_of.push_back(uint32_t(place));
    }
  }

  void mark_wins() {
    for (size_t s = 0; s < weight.size(); ++s) {
      for (Guess guess : members[class_at(Secret(s))]) {
        if (cells == Cells::bytes) {
          row<uint8_t>(Secret(s))[guess] = uint8_t(rule.win());
        } else {
          row<uint16_t>(Secret(s))[guess] = uint16_t(rule.win());
        }
      }
    }
  }

  void list_depths() {
    branching = 1;
    for (Guess guess = 0; guess < guesses; ++guess) {
      const bool wins = secret_of[guess] != kNoSecret;
      branching = std::max(branching, parts_[guess] - size_t{wins});
    }
    size_t turns = 1;
    for (uint16_t depth = 0; least_depth.size() < weight.size(); ++depth, turns *= branching) {
      least_depth.resize(std::min(weight.size(), least_depth.size() + turns), depth);
    }
  }

  Guess find(const uint8_t* wanted) const {
    Guess low = 0;
    for (Guess high = Guess(guesses); low < high;) {
      const Guess middle = (low + high) / 2;
      const int order = std::memcmp(code(middle), wanted, rule.length);
      if (order == 0) return middle;
      order < 0 ? low = middle + 1 : high = middle;
    }
    throw std::invalid_argument("the guesses must be sorted and include the secrets");
  }

  // The tiles that a block of guesses gets from one secret: `tile_block` the other way round.
  template <size_t Bytes, class Number>
  static UNRIDDLE_INLINE void tiles_from(const Grouped& secret, const uint8_t* code, int length,
                                         const Lanes* block, Number* __restrict out) {
    using P = Pack<uint8_t, Bytes>;
    const P one = P::template all<1>();
    Lanes fives[kMaxLength / 5];  // Five tiles fit a byte.
    for (size_t i = 0; i < kLanes; i += Bytes) {
      P tile[kMaxLength];
      auto column = [&](int p) { return P::load(block[p].at + i); };
      for (int p = 0; p < length; ++p) {
        const P exact = one - differs(column(p), P::all(code[p]));
        tile[p] = exact + exact;
      }
      const uint8_t* position = secret.position;
      for (int g = 0; g < secret.groups; position += secret.copies[g++]) {
        const P symbol = P::all(secret.symbol[g]);
        P spare{};
        for (int c = 0; c < secret.copies[g]; ++c)
          spare = spare + differs(column(position[c]), symbol);
        for (int p = 0; p < length; ++p) {
          const P misplaced = lesser(one - lesser((column(p) ^ symbol) | tile[p], one), spare);
          spare = spare - misplaced, tile[p] = tile[p] + misplaced;
        }
      }
      for (int first = 0; first < length; first += 5) {
        P five{};
        for (int p = std::min(length, first + 5); p-- > first;) {
          // The mask changes nothing, but hides a product of bytes, which WebAssembly lacks.
          five = five + five + (five & P::template all<127>()) + tile[p];
        }
        five.store(fives[first / 5].at + i);
      }
    }
    join_fives(fives, length, out);
  }

  template <class Cell>
  void fill_row(Secret secret, const Columns& columns) {
    const uint8_t* own = code(guess_of[secret]);
    const int length = rule.length;
    const Grouped grouped(own, length);
    const size_t blocks = columns.blocks();
    Cell* const cells = row<Cell>(secret);
    if (rule.kind == Rule::tiles) {
      // The usual length gets a loop of its own, whose tiles stay in registers.
      return packed([=, &columns](auto bytes) {
        for (size_t b = 0; b < blocks; ++b) {
          if (sizeof(Cell) == 1 && length == 5) {
            tiles_from<bytes()>(grouped, own, 5, columns.block(b), cells + b * kLanes);
          } else {
            tiles_from<bytes()>(grouped, own, length, columns.block(b), cells + b * kLanes);
          }
        }
      });
    }
    vectorized([&] {
      const Rule own_rule = rule;
      const bool packs = sizeof(Cell) == 2 || rule.kind == Rule::counts;
      for (size_t b = 0; b < blocks; ++b) {
        Lanes exact, shared;
        count_block(grouped, columns, b, exact, shared);
        Cell* __restrict out = cells + b * kLanes;
        for (size_t i = 0; i < kLanes; ++i) {
          // Counts are packed closer than their numbers, which leave gaps.
          const uint16_t label = packs
                                     ? exact.at[i] + uint16_t(shared.at[i] * (shared.at[i] + 1)) / 2
                                     : own_rule.counted_clue(exact.at[i], shared.at[i]);
          out[i] = Cell(sizeof(Cell) == 1 ? label : 1u << label);
        }
      }
    });
  }

  // Labels each guess's clues in the order of their first secrets, and counts them in `parts_`.
  void fill_block(size_t block, const Columns& columns) {
    const size_t secrets = weight.size(), slots = std::bit_ceil(2 * secrets);
    const size_t start = block * kLanes, count = std::min(kLanes, guesses - start);
    std::vector<uint32_t> clues(secrets * kLanes);
    packed([&](auto bytes) {
      for (size_t s = 0; s < secrets; ++s) {
        const uint8_t* own = code(guess_of[s]);
        uint32_t* out = &clues[s * kLanes];
        if (!rule.cells) {
          tiles_from<bytes()>(Grouped(own, rule.length), own, rule.length, columns.block(block),
                              out);
        }
        for (size_t i = 0; rule.cells && i < count; ++i) {
          out[i] = rule.listed_clue(Rule::number(code(Guess(start + i))), Rule::number(own));
        }
      }
    });
    std::vector<Secret> first;
    for (size_t lane = 0; lane < kLanes; ++lane) {
      first.assign(slots, kNoSecret);
      Label used = 0;
      for (size_t s = 0; s < secrets; ++s) {
        const uint32_t clue = clues[s * kLanes + lane];
        size_t slot = (clue * 0x9E3779B97F4A7C15u >> 40) & (slots - 1);
        while (first[slot] != kNoSecret && clues[first[slot] * kLanes + lane] != clue) {
          slot = (slot + 1) & (slots - 1);
        }
        const bool fresh = first[slot] == kNoSecret;
        if (fresh) first[slot] = Secret(s);
        row<Label>(Secret(s))[start + lane] =
            fresh ? used++ : row<Label>(first[slot])[start + lane];
      }
      parts_[start + lane] = used;
    }
  }

  void fill(int threads, StopSignal& signal) {
    const Columns columns(Codes{codes_.data(), guesses, rule.length});
    if (labels > 1 << 16) {
      parts_.resize(padded(guesses));
      for_each_index(columns.blocks(), threads, signal,
                     [&](size_t block, int) { fill_block(block, columns); });
      labels = std::ranges::max(parts_);
    } else {
      for_each_index(weight.size(), threads, signal, [&](size_t secret, int) {
        cells == Cells::bytes ? fill_row<uint8_t>(Secret(secret), columns)
                              : fill_row<uint16_t>(Secret(secret), columns);
      });
    }
  }

  std::vector<uint8_t> codes_;
  std::vector<Label> parts_;  // By guess, where there are too many clues to be their own labels.
  size_t stride_;
  Memory table_;
};

}  // namespace unriddle::exact
