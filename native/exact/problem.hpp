// The input of the exact search, which finds the best strategy for a game such as Wordle or
// Mastermind: the secrets, the guesses, and a table of the clue for each pair.
//
// This file also defines the terms that the rest of native/exact uses:
//
// - A code is a guess or a secret, stored as one byte for each symbol.
// - A node is a position in the search: the secrets that are still possible (its candidates), the
//   legal guesses, and the number of guesses left.
// - A guess divides a node into parts, one for each clue that it can get.
// - The cost of a strategy is the number of guesses that it takes to find each secret, times the
//   secret's weight (how likely it is, as an integer), summed over the secrets. Finding three
//   secrets of weight 1 in 1, 2 and 2 guesses costs 5.
// - A label is a small number that stands for a clue. The search only ever asks whether a guess
//   gives two secrets the same clue, so it does not need the clues themselves.
// - A `Rule` (shared/rule.hpp) says what a clue tells. With `tiles`, it marks each position, as in
//   Wordle. With `counts`, it gives the numbers of exact and of shared symbols, as in Mastermind.
//   With `common`, it gives only the number of shared ones, as in Jotto, and with `exact_only`
//   only the number of exact ones. Those last three are `counted()`. A rule of the kind `table` is
//   a user's clue function, whose clues Python has listed.
// - Under some rules, such as commutative Nerdle's, one guess wins a whole class of secrets: 1+2=3
//   also wins against 2+1=3.
// - The `Mode` says how clues restrict later guesses. In normal mode they do not. In hard mode a
//   guess must use all that was revealed, and in strict mode it must fit every clue.
// - Vector loops take guesses in blocks of kLanes, which is 64. `padded` rounds a count up to a
//   whole number of blocks.
//
// search.hpp describes the search itself.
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

// A number of guesses times a weight, summed over secrets.
using Cost = int64_t;
// The index of a secret. Secrets are numbered heaviest first, so any ascending list of them is
// heaviest first too.
using Secret = uint16_t;
// The index of a guess, in the caller's sorted list.
using Guess = uint32_t;
// A number that stands for a clue. Only labels from the same guess can be compared.
using Label = uint16_t;

// The cost when the guess limit cannot be met. A few of these can be added without overflow.
constexpr Cost kImpossible = Cost{1} << 60;
// A `Secret` has 16 bits, and its highest value is kept to mean none.
constexpr size_t kMaxSecrets = 65535;
constexpr Secret kNoSecret = 65535;
// The number of guesses left in a game that has no limit.
constexpr int kNoLimit = 255;
// The multiplier of Fibonacci hashing, which is 2^64 divided by the golden ratio.
constexpr uint64_t kFibonacciHash = 0x9E3779B97F4A7C15u;

// A position in the search. It does not own the lists that it points to.
struct Node {
  // The secrets that are still possible, ascending.
  std::span<const Secret> secrets;
  // The legal guesses, ascending. It is empty when all are legal.
  std::span<const Guess> legal_guesses;
  // The total weight of `secrets`.
  Cost weight;
  // How many more guesses may be played, or kNoLimit.
  int guesses_left;
  // No guess makes more parts than this, here or at any node below. A guess that can win counts its
  // winning part, and then 1 more, because the win saves as much as one more part would. A secret
  // that is won takes one guess instead of two, and a secret that gets a part of its own takes two
  // instead of three. So one figure limits what any guess can save, whether or not it can win.
  // `Capacity`, in penalties.hpp, turns that figure into lower bounds on costs.
  int max_parts;
  // Whether this is the position that the caller asked about.
  bool is_root = false;
  // `legal_guesses` again as a bitset, if there are many. Otherwise it is empty.
  std::span<const uint64_t> legal_bits{};

  // Return the guess that has this index among the legal ones.
  Guess legal_guess(size_t index) const {
    return legal_guesses.empty() ? Guess(index) : legal_guesses[index];
  }
};

// The secrets and guesses of one position, and the table of labels, which has a row for each secret
// and a cell in that row for each guess. All the threads of a search read the same problem.
class Problem {
 public:
  // How a cell stores its label: as one byte, as a 16-bit word, or as the word `1 << label`. The
  // last needs at most 16 labels, and lets the parts of a guess be counted by ORing its cells.
  enum class CellFormat { bytes, words, bits };

  // Return the format in which a rule's labels are stored. The rule `counts` has 15 labels for
  // codes of length 4 and 21 for length 5, so `bits` fits only lengths up to 4. A `counted` rule's
  // labels always fit a byte. Every clue's number is below `clue_limit`, which is 3^length for
  // tiles and 2^32 - 1 for a table.
  static CellFormat cell_format_for(Rule rule) {
    if (rule.kind == Rule::counts && rule.length <= 4) return CellFormat::bits;
    return rule.counted() || rule.clue_limit() <= 256 ? CellFormat::bytes : CellFormat::words;
  }

  // Return the size of one cell of the table under a rule.
  static size_t cell_bytes(Rule rule) { return cell_format_for(rule) == CellFormat::bytes ? 1 : 2; }

  // Number the secrets and fill the table, on up to `threads` threads.
  //
  // `Codes` is a view of a list of codes. `weights` has an entry for each secret, or is null if all
  // weigh 1. `signal` lets Ctrl-C end the work.
  //
  // This throws if a secret is given twice or is not found among the guesses. The guesses must be
  // sorted, which is not checked. The only caller, `construct_engine` in module.cpp, checks that:
  //
  // - there are 1 to kMaxSecrets secrets, with the same length as the guesses;
  // - every weight is positive, and a rule with classes has no weights;
  // - the clues of a user's function cover every pair of a guess and a secret;
  // - hard mode is used only with tiles.
  Problem(Rule rule, Mode mode, Codes secrets, const uint32_t* weights, Codes guesses, int threads,
          StopSignal& signal)
      : rule(rule),
        mode(mode),
        weighted(weights != nullptr),
        cell_format(cell_format_for(rule)),
        // The rule `counts` has a label for each pair with 0 <= exact <= shared <= length. Other
        // clues are their own labels, unless `fill_table` finds them too many.
        label_count(rule.kind == Rule::counts ? size_t(rule.length + 1) * (rule.length + 2) / 2
                                              : rule.clue_limit()),
        guess_count(guesses.size),
        caller_index(secrets.size),
        secret_of(guesses.size, kNoSecret),
        codes_(guesses.data, guesses.data + guesses.size * rule.length),
        // A row takes an odd number of 64-byte cache lines, so that a column does not fall into one
        // cache set. The OR adds a line if their number is even.
        stride_((padded(guesses.size) * cell_bytes(rule)) | kLanes),
        table_(allocate(stride_ * secrets.size)) {
    std::iota(caller_index.begin(), caller_index.end(), Secret{0});
    if (weighted) {
      std::stable_sort(caller_index.begin(), caller_index.end(),
                       [&](Secret a, Secret b) { return weights[a] > weights[b]; });
    }
    if (rule.classes) {
      index_classes();
      std::ranges::stable_sort(caller_index, {},
                               [&](Secret s) { return class_of[find_guess(secrets[s])]; });
    }
    for (Secret given : caller_index) {
      const Guess guess = find_guess(secrets[given]);
      if (secret_of[guess] != kNoSecret) throw std::invalid_argument("a secret is given twice");
      secret_of[guess] = Secret(guess_of.size());
      guess_of.push_back(guess);
      weight.push_back(weighted ? weights[given] : 1);
    }
    fill_table(threads, signal);
    if (rule.classes) mark_class_wins();
    if (rule.kind == Rule::table || rule.kind == Rule::exact_only) compute_least_depths();
  }

  // Whether the game has enough secrets for prefilters.hpp and families.hpp to repay their set-up.
  // The caller sets this and `use_dominance` after construction.
  bool is_large = false;
  // Whether to drop a guess that tells nothing that another does not. See `GuessPicker`.
  bool use_dominance = true;

  const Rule rule;
  const Mode mode;
  const bool weighted;
  const CellFormat cell_format;
  size_t label_count;  // Every label is below this.
  const size_t guess_count;
  std::vector<Secret> caller_index;  // By secret: its index in the caller's order.
  std::vector<uint32_t> weight;      // By secret.
  std::vector<Guess> guess_of;       // By secret: the guess with the same code.
  std::vector<Secret> secret_of;     // By guess: the secret with the same code, or kNoSecret.
  // Only where the rule has classes: the class of each guess, and the guesses in each class.
  // Secrets are then unweighted, and numbered class by class.
  std::vector<uint32_t> class_of;
  std::vector<std::vector<Guess>> class_members;
  // Only for the rules that may have very few clues, which are a table and `exact_only`: no guess
  // makes more parts than this, apart from its win. It is 0 for other rules.
  size_t branching = 0;
  // A strategy has at most branching^d turns at depth d, and each wins one secret. So at best a
  // node's secrets fill the depths in order, heaviest first. This gives that depth for each rank in
  // a node, with the first turn at depth 0. For a branching of 2, it is 0, 1, 1, 2, 2, 2, 2, 3...
  std::vector<uint16_t> least_depth;

  uint32_t class_of_secret(Secret secret) const { return class_of[guess_of[secret]]; }
  bool same_class(Secret a, Secret b) const { return class_of_secret(a) == class_of_secret(b); }

  // Return the number of guesses that are legal at a node.
  size_t legal_count(const Node& node) const {
    return node.legal_guesses.empty() ? guess_count : node.legal_guesses.size();
  }

  // Return the secrets, out of an ascending list, that a guess wins. Without classes, there is at
  // most one.
  std::span<const Secret> won_secrets(std::span<const Secret> secrets, Guess guess) const {
    // This avoids `equal_range`, whose result Clang 14 cannot compile.
    const uint32_t wanted = rule.classes ? class_of[guess] : secret_of[guess];
    const auto key = [&](Secret s) { return rule.classes ? class_of_secret(s) : s; };
    const auto first = std::ranges::lower_bound(secrets, wanted, {}, key);
    return {first, std::find_if(first, secrets.end(), [&](Secret s) { return key(s) != wanted; })};
  }

  // Return the most weight that one guess can win among these secrets, and the number of winning
  // guesses that it takes to win them all. The list must be ascending and not empty, so that it
  // starts with the heaviest secret and keeps each class together.
  std::pair<Cost, size_t> best_win(std::span<const Secret> secrets) const {
    if (!rule.classes) return {weight[secrets[0]], secrets.size()};
    size_t largest_class = 0, classes = 0;
    for (size_t i = 0, start = 0; i < secrets.size(); ++i) {
      if (i == 0 || !same_class(secrets[i], secrets[start])) {
        start = i;
        ++classes;
      }
      largest_class = std::max(largest_class, i + 1 - start);
    }
    return {Cost(largest_class), classes};
  }

  // Return the symbols of a guess.
  const uint8_t* code(Guess guess) const { return &codes_[size_t(guess) * rule.length]; }

  // Return a secret's row of the table, indexed by guess and padded to whole blocks. Cell must be
  // uint8_t for the format `bytes`, and uint16_t for the others.
  template <class Cell>
  Cell* row(Secret secret) const {
    return reinterpret_cast<Cell*>(table_.get() + stride_ * secret);
  }

  // Write the label that a guess gives to each of these secrets.
  void read_labels(Guess guess, std::span<const Secret> secrets, Label* out) const {
    // Under the rule `counts`, swapping the guess and the secret leaves the clue the same. So a
    // guess that is also a secret can use its own row, which is quicker to read than a column.
    if (cell_format == CellFormat::bytes && rule.kind == Rule::counts &&
        secret_of[guess] != kNoSecret) {
      const uint8_t* guess_row = row<uint8_t>(secret_of[guess]);
      for (Secret s : secrets) *out++ = guess_row[guess_of[s]];
    } else if (cell_format == CellFormat::bytes) {
      for (Secret s : secrets) *out++ = row<uint8_t>(s)[guess];
    } else if (cell_format == CellFormat::words) {
      for (Secret s : secrets) *out++ = row<uint16_t>(s)[guess];
    } else {
      // The label is the index of the cell's one bit. Bit 16 spares the compiler a test for 0.
      for (Secret s : secrets) *out++ = Label(std::countr_zero(row<uint16_t>(s)[guess] | 1u << 16));
    }
  }

 private:
  static constexpr size_t kHugePage = size_t{2} << 20;

  // Frees memory that was allocated with an alignment.
  struct AlignedDelete {
    std::align_val_t alignment;
    void operator()(uint8_t* memory) const { ::operator delete(memory, alignment); }
  };
  using Memory = std::unique_ptr<uint8_t, AlignedDelete>;

  // Allocate the table, uninitialized and aligned for vector loads. A large one asks for huge
  // pages, because its rows are read in no order, and would otherwise often miss the TLB.
  static Memory allocate(size_t bytes) {
    const bool is_large = bytes >= kHugePage;
    const std::align_val_t alignment{is_large ? kHugePage : kLanes};
    Memory memory(static_cast<uint8_t*>(::operator new(bytes, alignment)),
                  AlignedDelete{alignment});
#if defined(MADV_HUGEPAGE)
    if (is_large) madvise(memory.get(), bytes, MADV_HUGEPAGE);
#endif
    return memory;
  }

  // Fill `class_of` and `class_members`. A guess that the rule puts in no class gets one to itself.
  void index_classes() {
    std::map<uint32_t, size_t> index_of_class;
    for (Guess guess = 0; guess < guess_count; ++guess) {
      const uint32_t rule_class = rule.class_of(code(guess));
      size_t index = class_members.size();
      if (rule_class)
        index = index_of_class.emplace(rule_class, class_members.size()).first->second;
      if (index == class_members.size()) class_members.emplace_back();
      class_members[index].push_back(guess);
      class_of.push_back(uint32_t(index));
    }
  }

  // Give the winning label to each pair of a secret and a guess in the same class. Codes with
  // classes have at most ten positions, so their clues are their own labels.
  void mark_class_wins() {
    for (size_t s = 0; s < weight.size(); ++s) {
      for (Guess guess : class_members[class_of_secret(Secret(s))]) {
        if (cell_format == CellFormat::bytes) {
          row<uint8_t>(Secret(s))[guess] = uint8_t(rule.win());
        } else {
          row<uint16_t>(Secret(s))[guess] = uint16_t(rule.win());
        }
      }
    }
  }

  // Set `branching` and `least_depth`. The table of a user's clue function is always filled by
  // `fill_block`, so `part_counts_` is set.
  void compute_least_depths() {
    if (rule.kind == Rule::exact_only) {
      branching = size_t(rule.length);  // A guess that does not win has 0 to length - 1 exact.
    } else {
      branching = 1;
      for (Guess guess = 0; guess < guess_count; ++guess) {
        const size_t winning_parts = secret_of[guess] != kNoSecret ? 1 : 0;
        branching = std::max(branching, part_counts_[guess] - winning_parts);
      }
    }
    size_t turns = 1;
    for (uint16_t depth = 0; least_depth.size() < weight.size(); ++depth, turns *= branching) {
      least_depth.resize(std::min(weight.size(), least_depth.size() + turns), depth);
    }
  }

  // Return the guess that has this code, found by binary search.
  Guess find_guess(const uint8_t* wanted) const {
    Guess low = 0;
    for (Guess high = Guess(guess_count); low < high;) {
      const Guess middle = (low + high) / 2;
      const int order = std::memcmp(code(middle), wanted, rule.length);
      if (order == 0) return middle;
      if (order < 0) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    throw std::invalid_argument("the guesses must be sorted and include the secrets");
  }

  // Write the tile clues that a block of kLanes guesses gets from one secret. A clue is a number in
  // base 3, with a digit for each position: 0 for absent, 1 for misplaced and 2 for exact.
  //
  // `code` is the secret's symbols, and `secret` is the same with its positions grouped by symbol.
  // block[p] holds each guess's symbol at position p. A `Pack` is a vector register of `Bytes`
  // bytes, with one guess in each lane. `score_tiles_in_block`, in shared/scoring.hpp, does the
  // same for one guess and a block of secrets.
  template <size_t Bytes, class Number>
  static UNRIDDLE_INLINE void score_tiles_against_secret(const GroupedCode& secret,
                                                         const uint8_t* code, int length,
                                                         const Lanes* block,
                                                         Number* __restrict out) {
    using P = Pack<uint8_t, Bytes>;
    const P one = P::template broadcast<1>();
    Lanes tile_groups[kMaxLength / 5];  // Five tiles fit a byte.
    for (size_t i = 0; i < kLanes; i += Bytes) {
      P tile[kMaxLength];
      auto column = [&](int p) { return P::load(block[p].at + i); };
      // An exact match has the tile 2.
      for (int p = 0; p < length; ++p) {
        const P exact = one - not_equal(column(p), P::broadcast(code[p]));
        tile[p] = exact + exact;
      }
      // For each symbol of the secret, count its copies that are not exact matches. From left to
      // right, each of those makes one inexact copy in the guess misplaced, which is the tile 1.
      const uint8_t* position = secret.position;
      for (int g = 0; g < secret.groups; position += secret.copies[g++]) {
        const P symbol = P::broadcast(secret.symbol[g]);
        P spare{};
        for (int c = 0; c < secret.copies[g]; ++c) {
          spare = spare + not_equal(column(position[c]), symbol);
        }
        for (int p = 0; p < length; ++p) {
          const P misplaced = lane_min(one - lane_min((column(p) ^ symbol) | tile[p], one), spare);
          spare = spare - misplaced;
          tile[p] = tile[p] + misplaced;
        }
      }
      // Read each five tiles as a number in base 3, by Horner's rule.
      for (int first = 0; first < length; first += 5) {
        P tile_group{};
        for (int p = std::min(length, first + 5); p-- > first;) {
          // This triples the sum so far. The mask changes nothing, but keeps the compiler from
          // seeing a product of bytes, which WebAssembly lacks.
          tile_group =
              tile_group + tile_group + (tile_group & P::template broadcast<127>()) + tile[p];
        }
        tile_group.store(tile_groups[first / 5].at + i);
      }
    }
    join_tile_groups(tile_groups, length, out);
  }

  // Fill one secret's row of the table, where a label can be computed directly from its clue.
  // `columns` holds the guesses.
  template <class Cell>
  void fill_row(Secret secret, const CodeColumns& columns) {
    const uint8_t* secret_code = code(guess_of[secret]);
    const int length = rule.length;
    const GroupedCode grouped(secret_code, length);
    const size_t blocks = columns.blocks();
    Cell* const cells = row<Cell>(secret);
    if (rule.kind == Rule::tiles) {
      // The usual length gets a loop of its own, whose tiles stay in registers.
      return vectorized_packs([=, &columns](auto bytes) {
        for (size_t b = 0; b < blocks; ++b) {
          if (sizeof(Cell) == 1 && length == 5) {
            score_tiles_against_secret<bytes()>(grouped, secret_code, 5, columns.block(b),
                                                cells + b * kLanes);
          } else {
            score_tiles_against_secret<bytes()>(grouped, secret_code, length, columns.block(b),
                                                cells + b * kLanes);
          }
        }
      });
    }
    vectorized([&] {
      const Rule local_rule = rule;
      // Only `counted` rules get here, so a cell of two bytes is in the format `bits`.
      const bool dense_labels = sizeof(Cell) == 2 || rule.kind == Rule::counts;
      for (size_t b = 0; b < blocks; ++b) {
        Lanes exact, shared;
        count_matches_in_block(grouped, columns, b, exact, shared);
        Cell* __restrict out = cells + b * kLanes;
        for (size_t i = 0; i < kLanes; ++i) {
          // The clue numbers of `counts` leave gaps, so its label is the index of (exact, shared)
          // in the triangle exact <= shared.
          const uint16_t label = dense_labels
                                     ? exact.at[i] + uint16_t(shared.at[i] * (shared.at[i] + 1)) / 2
                                     : local_rule.counted_clue(exact.at[i], shared.at[i]);
          out[i] = Cell(sizeof(Cell) == 1 ? label : 1u << label);
        }
      }
    });
  }

  // Fill the table for one block of kLanes guesses, where the rule has too many clues for them to
  // be their own labels. Each guess's clues are labelled 0, 1, 2... in order of first appearance,
  // and their number is kept in `part_counts_`. This serves a user's clue function, and tiles with
  // over ten positions.
  void fill_block(size_t block, const CodeColumns& columns) {
    const size_t secrets = weight.size(), slots = std::bit_ceil(2 * secrets);
    const size_t start = block * kLanes, count = std::min(kLanes, guess_count - start);
    std::vector<uint32_t> clues(secrets * kLanes);
    vectorized_packs([&](auto bytes) {
      for (size_t s = 0; s < secrets; ++s) {
        const uint8_t* secret_code = code(guess_of[s]);
        uint32_t* out = &clues[s * kLanes];
        if (!rule.clue_table) {
          score_tiles_against_secret<bytes()>(GroupedCode(secret_code, rule.length), secret_code,
                                              rule.length, columns.block(block), out);
        }
        for (size_t i = 0; rule.clue_table && i < count; ++i) {
          out[i] = rule.table_clue(Rule::number(code(Guess(start + i))), Rule::number(secret_code));
        }
      }
    });
    // A hash table with linear probing maps each clue to the first secret that gave it. The slot
    // comes from high bits of the product, which are the best mixed.
    std::vector<Secret> first_secret;
    for (size_t lane = 0; lane < kLanes; ++lane) {
      first_secret.assign(slots, kNoSecret);
      Label labels_used = 0;
      for (size_t s = 0; s < secrets; ++s) {
        const uint32_t clue = clues[s * kLanes + lane];
        size_t slot = (clue * kFibonacciHash >> 40) & (slots - 1);
        while (first_secret[slot] != kNoSecret &&
               clues[first_secret[slot] * kLanes + lane] != clue) {
          slot = (slot + 1) & (slots - 1);
        }
        const bool is_new = first_secret[slot] == kNoSecret;
        if (is_new) first_secret[slot] = Secret(s);
        row<Label>(Secret(s))[start + lane] =
            is_new ? labels_used++ : row<Label>(first_secret[slot])[start + lane];
      }
      part_counts_[start + lane] = labels_used;
    }
  }

  // Fill the whole table in parallel.
  void fill_table(int threads, StopSignal& signal) {
    const CodeColumns columns(Codes{codes_.data(), guess_count, rule.length});
    if (label_count > 1 << 16) {  // The clue numbers would not fit a Label.
      part_counts_.resize(padded(guess_count));
      for_each_index(columns.blocks(), threads, signal,
                     [&](size_t block, int) { fill_block(block, columns); });
      label_count = std::ranges::max(part_counts_);
    } else {
      for_each_index(weight.size(), threads, signal, [&](size_t secret, int) {
        if (cell_format == CellFormat::bytes) {
          fill_row<uint8_t>(Secret(secret), columns);
        } else {
          fill_row<uint16_t>(Secret(secret), columns);
        }
      });
    }
  }

  std::vector<uint8_t> codes_;      // The symbols of every guess, one after another.
  std::vector<Label> part_counts_;  // By guess. Only `fill_block` sets it.
  size_t stride_;                   // The bytes from one row of the table to the next.
  Memory table_;
};

}  // namespace unriddle::exact
