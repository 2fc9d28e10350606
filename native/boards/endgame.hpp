// The exact endgame of a game with several boards, such as Quordle, by branch and bound.
//
// Each board has its own secret, and every guess is played on all the open boards: those not yet
// won. A deal is one way to give each board a different secret, and has a whole-number weight in
// proportion to its chance. A guess splits the deals into parts by the clues of all the boards
// together. The search finds the play that loses the least weight within the limit on guesses, and
// among those the one with the fewest guesses.
//
// unriddle/kernels/boards.py is the wrapper, and unriddle.evaluate.boards.endgame makes the deals.
#pragma once

#include <array>
#include <bit>
#include <cassert>
#include <compare>
#include <cstdint>
#include <string>
#include <unordered_set>
#include <utility>
#include <vector>

#include "shared/scoring.hpp"
#include "shared/workers.hpp"

namespace unriddle {

// How some play turns out over a set of deals. Lower is better, and `lost` is compared first.
struct LossAndTotal {
  int64_t lost = 0;   // The weight of the deals that are not won in time.
  int64_t total = 0;  // The sum, over the deals, of weight times guesses.

  auto operator<=>(const LossAndTotal&) const = default;
  LossAndTotal operator+(LossAndTotal other) const {
    return {lost + other.lost, total + other.total};
  }
  LossAndTotal operator-(LossAndTotal other) const {
    return {lost - other.lost, total - other.total};
  }
};

// The search for one position. Its functions that take a `cutoff` return an exact cost if that is
// below the cutoff, and otherwise some cost that is not below it.
class Endgame {
 public:
  // The clues of all the boards must fit one 64-bit key, with kClueBits (6) for each. Those bits
  // can number the win and a different clue for each of 63 secrets.
  static constexpr size_t kMaxSecrets = 63, kMaxBoards = 10;
  static constexpr LossAndTotal kInfinite{int64_t(1) << 61, 0};
  // This is thrown when the budget of work is spent.
  struct OutOfWork {};

  // The guesses start with the secrets, and only those can win. The rest are called probes. Each
  // row of `deals` has the index of a secret for each board, and `weights` has an entry for each
  // deal. The rule must let a guess win for only one secret, and so at most one board of a deal.
  //
  // A `Codes` is a table with a row of bytes for each entry, and `rule` says which clue a guess
  // gets from a secret. `work` is the budget, counted roughly in deals that a guess is tried on.
  // `signal.check()` throws if the user has pressed Ctrl-C.
  Endgame(Rule rule, Codes guesses, Codes secrets, Codes deals, const int64_t* weights,
          int64_t work, StopSignal& signal)
      : secret_count_(secrets.size),
        deals_(deals),
        weights_(weights),
        work_left_(work),
        signal_(signal) {
    const CodeColumns columns(secrets);
    std::unordered_set<std::string> distinct_rows;
    for (size_t g = 0; g < guesses.size; ++g) {
      // `score_all` writes the guess's clue from each secret, in whole blocks of kLanes (64).
      uint32_t clues[kLanes], seen[kLanes] = {rule.win()};
      vectorized_packs([&](auto bytes) { score_all(bytes, rule, guesses[g], columns, clues); });
      // Clues are renumbered as they are met, so guesses that split alike get equal rows.
      std::string& row = clue_rows_.emplace_back(secrets.size, 0);
      for (size_t s = 0, seen_count = 1; s < secrets.size; ++s) {
        row[s] = char(std::find(seen, seen + seen_count, clues[s]) - seen);
        if (size_t(row[s]) == seen_count) seen[seen_count++] = clues[s];
      }
      const bool is_new = distinct_rows.insert(row).second;
      if (is_new && g >= secrets.size) probes_.push_back(int32_t(g));
    }
  }

  // Returns the cost of playing this guess now, and the best guesses afterwards. A game that is
  // lost counts as `guesses_left` + 1 guesses.
  LossAndTotal cost_of_first_guess(int32_t guess, int guesses_left, LossAndTotal cutoff) {
    // A row of `deals_` has an entry for each board, and at the root every board is open.
    Node root{{}, (1u << deals_.length) - 1};
    for (size_t deal = 0; deal < deals_.size; ++deal) root.deals.push_back(int32_t(deal));
    fill_weights(root);
    return cost_of_guess(root, guess, guesses_left, cutoff);
  }

  // Returns a lower bound on the cost of any first guess that cannot win a board.
  LossAndTotal probe_bound(int guesses_left) const {
    int64_t weight = 0;
    for (size_t deal = 0; deal < deals_.size; ++deal) weight += weights_[deal];
    return lower_bound(weight, 0, deals_.length, guesses_left);
  }

  // Notes how the guess splits the secrets, and returns false if a guess noted before did the same.
  bool note_new_split(int32_t guess) { return noted_rows_.insert(clue_rows_[guess]).second; }

 private:
  static constexpr int kClueBits = 6, kClueMask = (1 << kClueBits) - 1;

  using WeightBySecret = std::array<int64_t, kMaxSecrets>;

  // A position in the search.
  struct Node {
    std::vector<int32_t> deals;  // Those that fit the clues so far.
    uint32_t open_boards;        // A bit for each.
    int64_t weight = 0;          // The total weight of the deals.
    int64_t best_win = 0;        // The most weight for which any one guess wins a board.
  };

  // Returns a lower bound on the cost of deals with this total weight, if the next guess wins a
  // board in deals of weight `won`. Each board takes a guess, and one more is spent wherever the
  // next guess does not win. So with fewer guesses left than boards, every deal is lost, and counts
  // as `guesses_left` + 1 guesses. With just as many, a deal is lost unless the next guess wins one
  // of its boards.
  static LossAndTotal lower_bound(int64_t weight, int64_t won, int boards, int guesses_left) {
    if (!boards) return {};
    if (guesses_left < boards) return {weight, weight * (guesses_left + 1)};
    return {guesses_left == boards ? weight - won : 0, weight * (boards + 1) - won};
  }

  static LossAndTotal lower_bound(const Node& node, int guesses_left) {
    return lower_bound(node.weight, node.best_win, std::popcount(node.open_boards), guesses_left);
  }

  // Returns, for each secret, the weight of the node's deals in which guessing it wins a board.
  WeightBySecret win_weights(const Node& node) const {
    WeightBySecret wins{};
    for (int32_t deal : node.deals) {
      for (uint32_t open = node.open_boards; open; open &= open - 1) {
        wins[deals_[deal][std::countr_zero(open)]] += weights_[deal];
      }
    }
    return wins;
  }

  // Sets the `weight` and `best_win` of a new node from its deals.
  void fill_weights(Node& node) const {
    for (int32_t deal : node.deals) node.weight += weights_[deal];
    // With one deal, any of its secrets wins with the whole weight, and only the maximum is read.
    const WeightBySecret wins =
        node.deals.size() > 1 ? win_weights(node) : WeightBySecret{node.weight};
    node.best_win = *std::max_element(wins.begin(), wins.begin() + secret_count_);
  }

  // Returns the cost of the best play from a node.
  LossAndTotal best_cost(const Node& node, int guesses_left, LossAndTotal cutoff) {
    const int boards = std::popcount(node.open_boards);
    const LossAndTotal bound = lower_bound(node, guesses_left);
    const bool bound_is_exact = !boards || guesses_left < boards || node.deals.size() == 1;
    if (bound_is_exact || bound >= cutoff) return bound;

    // First try the guesses that may win a board, the likeliest first.
    WeightBySecret wins = win_weights(node);
    for (;;) {
      const auto likeliest = std::max_element(wins.begin(), wins.begin() + secret_count_);
      if (*likeliest <= 0) break;
      if (lower_bound(node.weight, *likeliest, boards, guesses_left) >= cutoff) break;
      const int32_t guess = int32_t(likeliest - wins.begin());
      const LossAndTotal cost = cost_of_guess(node, guess, guesses_left, cutoff);
      assert(cost >= bound);
      cutoff = std::min(cutoff, cost);
      // A certain win must be played some time, and it tells most if that is now.
      if (*likeliest == node.weight) return cutoff;
      *likeliest = -1;  // This marks it as tried.
    }

    // Then try those that cannot win: the secrets that are ruled out, and the probes.
    const LossAndTotal no_win_bound = lower_bound(node.weight, 0, boards, guesses_left);
    constexpr bool kMustSplit = true;
    for (int32_t s = 0; s < int32_t(secret_count_) && no_win_bound < cutoff; ++s) {
      if (wins[s] != 0) continue;
      cutoff = std::min(cutoff, cost_of_guess(node, s, guesses_left, cutoff, kMustSplit));
    }
    for (size_t i = 0; i < probes_.size() && no_win_bound < cutoff; ++i) {
      cutoff = std::min(cutoff, cost_of_guess(node, probes_[i], guesses_left, cutoff, kMustSplit));
    }
    return cutoff;
  }

  // Returns the cost of playing the guess at a node, and the best guesses afterwards. With
  // `must_split`, a guess that gives the same clues in every deal costs kInfinite.
  LossAndTotal cost_of_guess(const Node& node, int32_t guess, int guesses_left, LossAndTotal cutoff,
                             bool must_split = false) {
    work_left_ -= int64_t(node.deals.size()) + 8;
    if (work_left_ < 0) throw OutOfWork{};
    if (++steps_ % 4096 == 0) signal_.check();

    // Sort the deals by a key made of their clues, in which a board that is won has 0.
    std::vector<std::pair<uint64_t, int32_t>> keyed;
    keyed.reserve(node.deals.size());
    for (int32_t deal : node.deals) {
      uint64_t key = 0;
      for (uint32_t open = node.open_boards; open; open &= open - 1) {
        const int board = std::countr_zero(open);
        key |= uint64_t(clue_rows_[guess][deals_[deal][board]]) << kClueBits * board;
      }
      keyed.emplace_back(key, deal);
    }
    std::sort(keyed.begin(), keyed.end());
    if (must_split && keyed.front().first == keyed.back().first) return kInfinite;

    // Each run of equal keys is a part. Start from this guess plus the parts' lower bounds.
    std::vector<Node> parts;
    LossAndTotal cost{0, node.weight};
    for (size_t start = 0, end; start < keyed.size(); start = end) {
      const uint64_t key = keyed[start].first;
      Node part{{}, 0};
      for (int board = 0; board < deals_.length; ++board) {
        const bool is_open = (key >> kClueBits * board & kClueMask) != 0;
        part.open_boards |= uint32_t(is_open) << board;
      }
      end = start + 1;
      while (end < keyed.size() && keyed[end].first == key) ++end;
      if (end == start + 1) {
        // With one deal every secret is known, so the bound is exact.
        const int64_t weight = weights_[keyed[start].second];
        const int boards = std::popcount(part.open_boards);
        cost = cost + lower_bound(weight, weight, boards, guesses_left - 1);
        continue;
      }
      for (size_t i = start; i < end; ++i) part.deals.push_back(keyed[i].second);
      fill_weights(part);
      cost = cost + lower_bound(part, guesses_left - 1);
      parts.push_back(std::move(part));
    }

    // Replace each bound by the part's true cost, until the sum reaches the cutoff.
    for (size_t i = 0; i < parts.size() && cost < cutoff; ++i) {
      const LossAndTotal others = cost - lower_bound(parts[i], guesses_left - 1);
      cost = others + best_cost(parts[i], guesses_left - 1, cutoff - others);
    }
    return cost;
  }

  size_t secret_count_;
  Codes deals_;
  const int64_t* weights_;
  int64_t work_left_, steps_ = 0;
  StopSignal& signal_;
  // For each guess, a small number for each secret's clue, with 0 for a win. The rows are strings
  // so that they can be hashed.
  std::vector<std::string> clue_rows_;
  std::vector<int32_t> probes_;  // Only those that split the secrets as no earlier guess does.
  std::unordered_set<std::string> noted_rows_;
};

}  // namespace unriddle
