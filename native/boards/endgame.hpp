// Branch and bound over every way in which the secrets of a few boards may lie.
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

// The weight that is not won in time, and then the guesses, summed by weight.
struct Toll {
  int64_t lost = 0, total = 0;

  auto operator<=>(const Toll&) const = default;
  Toll operator+(Toll other) const { return {lost + other.lost, total + other.total}; }
  Toll operator-(Toll other) const { return {lost - other.lost, total - other.total}; }
};

class Endgame {
 public:
  // A clue takes six bits of a key.
  static constexpr size_t kMaxSecrets = 63, kMaxBoards = 10;
  static constexpr Toll kNever{int64_t(1) << 61, 0};
  struct OutOfWork {};

  // A deal is one secret for each board. The first guesses are the secrets, and only they can win.
  Endgame(Rule rule, Codes guesses, Codes secrets, Codes deals, const int64_t* weights,
          int64_t work, StopSignal& signal)
      : secrets_(secrets.size), deals_(deals), weights_(weights), work_(work), signal_(signal) {
    const Columns columns(secrets);
    std::unordered_set<std::string> seen;
    for (size_t g = 0; g < guesses.size; ++g) {
      uint32_t clues[kLanes], known[kLanes] = {rule.win()};
      packed([&](auto bytes) { score_all(bytes, rule, guesses[g], columns, clues); });
      std::string& row = rows_.emplace_back(secrets.size, 0);
      for (size_t s = 0, count = 1; s < secrets.size; ++s) {
        row[s] = char(std::find(known, known + count, clues[s]) - known);
        if (size_t(row[s]) == count) known[count++] = clues[s];
      }
      if (seen.insert(row).second && g >= secrets.size) probes_.push_back(int32_t(g));
    }
  }

  // Exact if it is below `cutoff`. A game that is lost counts one guess more than are `left`.
  Toll play(int32_t guess, int left, Toll cutoff) {
    Node all{{}, (1u << deals_.length) - 1};
    for (size_t deal = 0; deal < deals_.size; ++deal) all.deals.push_back(int32_t(deal));
    return after(weighed(all), guess, left, cutoff);
  }

  // No guess that wins nothing does better.
  Toll probe_bound(int left) const {
    int64_t mass = 0;
    for (size_t deal = 0; deal < deals_.size; ++deal) mass += weights_[deal];
    return bound(mass, 0, deals_.length, left);
  }

  // Whether it splits the secrets as a guess did that was asked about before.
  bool repeats(int32_t guess) { return !asked_.insert(rows_[guess]).second; }

 private:
  using Wins = std::array<int64_t, kMaxSecrets>;

  struct Node {
    std::vector<int32_t> deals;
    uint32_t open;
    int64_t mass = 0, likeliest = 0;
  };

  // Each board takes a guess, and one more is spent wherever the next guess does not win.
  static Toll bound(int64_t mass, int64_t won, int boards, int left) {
    if (!boards) return {};
    if (left < boards) return {mass, mass * (left + 1)};
    return {left == boards ? mass - won : 0, mass * (boards + 1) - won};
  }

  static Toll bound(const Node& node, int left) {
    return bound(node.mass, node.likeliest, std::popcount(node.open), left);
  }

  Wins wins(const Node& node) const {
    Wins found{};
    for (int32_t deal : node.deals) {
      for (uint32_t open = node.open; open; open &= open - 1) {
        found[deals_[deal][std::countr_zero(open)]] += weights_[deal];
      }
    }
    return found;
  }

  Node& weighed(Node& node) const {
    for (int32_t deal : node.deals) node.mass += weights_[deal];
    const Wins found = node.deals.size() > 1 ? wins(node) : Wins{node.mass};
    node.likeliest = *std::max_element(found.begin(), found.begin() + secrets_);
    return node;
  }

  Toll best(const Node& node, int left, Toll cutoff) {
    const int boards = std::popcount(node.open);
    const Toll least = bound(node, left);
    if (!boards || left < boards || node.deals.size() == 1 || least >= cutoff) return least;
    Wins found = wins(node);
    for (;;) {
      const auto next = std::max_element(found.begin(), found.begin() + secrets_);
      if (*next <= 0 || bound(node.mass, *next, boards, left) >= cutoff) break;
      const Toll toll = after(node, int32_t(next - found.begin()), left, cutoff);
      assert(toll >= least);
      cutoff = std::min(cutoff, toll);
      // A certain win must be played some time, and it tells most if that is now.
      if (*next == node.mass) return cutoff;
      *next = -1;
    }
    const Toll probing = bound(node.mass, 0, boards, left);
    for (int32_t s = 0; s < int32_t(secrets_) && probing < cutoff; ++s) {
      if (!found[s]) cutoff = std::min(cutoff, after(node, s, left, cutoff, true));
    }
    for (size_t i = 0; i < probes_.size() && probing < cutoff; ++i) {
      cutoff = std::min(cutoff, after(node, probes_[i], left, cutoff, true));
    }
    return cutoff;
  }

  Toll after(const Node& node, int32_t guess, int left, Toll cutoff, bool must_split = false) {
    if ((work_ -= int64_t(node.deals.size()) + 8) < 0) throw OutOfWork{};
    if (++steps_ % 4096 == 0) signal_.check();
    std::vector<std::pair<uint64_t, int32_t>> keyed;
    keyed.reserve(node.deals.size());
    for (int32_t deal : node.deals) {
      uint64_t key = 0;
      for (uint32_t open = node.open; open; open &= open - 1) {
        const int board = std::countr_zero(open);
        key |= uint64_t(rows_[guess][deals_[deal][board]]) << 6 * board;
      }
      keyed.emplace_back(key, deal);
    }
    std::sort(keyed.begin(), keyed.end());
    if (must_split && keyed.front().first == keyed.back().first) return kNever;
    std::vector<Node> parts;
    Toll toll{0, node.mass};
    for (size_t start = 0, end; start < keyed.size(); start = end) {
      Node part{{}, 0};
      for (int board = 0; board < deals_.length; ++board) {
        part.open |= uint32_t((keyed[start].first >> 6 * board & 63) != 0) << board;
      }
      for (end = start + 1; end < keyed.size() && keyed[end].first == keyed[start].first;) ++end;
      if (const int64_t mass = weights_[keyed[start].second]; end == start + 1) {
        toll = toll + bound(mass, mass, std::popcount(part.open), left - 1);
        continue;
      }
      for (size_t i = start; i < end; ++i) part.deals.push_back(keyed[i].second);
      toll = toll + bound(weighed(part), left - 1);
      parts.push_back(std::move(part));
    }
    for (size_t i = 0; i < parts.size() && toll < cutoff; ++i) {
      const Toll others = toll - bound(parts[i], left - 1);
      toll = others + best(parts[i], left - 1, cutoff - others);
    }
    return toll;
  }

  size_t secrets_;
  Codes deals_;
  const int64_t* weights_;
  int64_t work_, steps_ = 0;
  StopSignal& signal_;
  // For each guess: a small number for each secret's clue, with 0 for a win.
  std::vector<std::string> rows_;
  std::vector<int32_t> probes_;
  std::unordered_set<std::string> asked_;
};

}  // namespace unriddle
