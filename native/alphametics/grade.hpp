// Counts the cases of a sum's explanation. It makes the deductions of
// unriddle.alphametics.reasoning in any order, since they end in the same place, and splits on the
// same unknown.
#pragma once

#include <vector>

#include "alphametics/column.hpp"

namespace unriddle::alphametics {

struct Equation {
  std::vector<int> unknowns;
  std::vector<int64_t> weights;
  int64_t constant;
};

class Grader {
 public:
  Grader(std::vector<Equation> columns, int letters, int digits, int most)
      : columns_(std::move(columns)), letters_(letters), digits_(digits), most_(most) {}

  // Stops at some number past `most`.
  int cases(const std::vector<Digits>& start) {
    explore(start, std::vector<Digits>(start.size()));
    return cases_;
  }

 private:
  using Sets = std::vector<Digits>;
  static constexpr size_t kMostWays = 6, kMostTrials = 1000, kMostCarries = 12;

  // `read` is how things stood when nothing more followed.
  void explore(Sets left, Sets read) {
    if (!settle(left, read)) return;
    const int unknown = to_split(left);
    if (unknown < 0) return;
    cases_ += std::popcount(read[unknown]) - 1;
    for (Digits rest = read[unknown]; rest && cases_ <= most_; rest &= rest - 1) {
      left[unknown] = only(lowest(rest));
      explore(left, read);
    }
  }

  // False at a contradiction.
  bool settle(Sets& left, Sets& read) const {
    for (Sets before; left != read; read.swap(before)) {
      before = left;
      if (!by_digits(left)) return false;
      for (const Equation& column : columns_) {
        const auto changed = [&](int unknown) { return left[unknown] != read[unknown]; };
        if (std::ranges::any_of(column.unknowns, changed) && !narrow(column, left)) return false;
      }
      if (left == before && !by_links(left)) return false;
    }
    return true;
  }

  bool narrow(const Equation& equation, Sets& left) const {
    std::array<Digits, kMaxUnknowns + 2> held;
    const std::span sets(held.data(), equation.unknowns.size());
    size_t letters = 0, open = 0, trials = 1;
    for (size_t i = 0; i < sets.size(); ++i) {
      sets[i] = left[equation.unknowns[i]], letters += equation.unknowns[i] < letters_;
      if (i + 2 < sets.size() && is_open(sets[i]) && ++open <= 3) trials *= std::popcount(sets[i]);
    }
    const auto alive = [&] { return std::ranges::find(sets, 0) == sets.end(); };
    Column column{equation.weights, equation.constant, sets, letters};
    if (column.by_bounds(); !alive()) return false;
    if (column.by_parity(); !alive()) return false;
    const bool few = open < 3 || (open == 3 && trials <= kMostTrials);
    if (few && size_t(std::popcount(sets[sets.size() - 2])) <= kMostCarries) {
      column.by_trial(open == 3 ? kMostWays : 0);
    }
    for (size_t i = 0; i < sets.size(); ++i) left[equation.unknowns[i]] = sets[i];
    return alive();
  }

  bool by_links(Sets& left) const {
    for (const Equation& link : columns_) {
      std::vector<size_t> pair;
      int64_t known = link.constant;
      for (size_t i = 0; i < link.unknowns.size(); ++i) {
        const Digits set = left[link.unknowns[i]];
        is_open(set) ? pair.push_back(i) : void(known += link.weights[i] * lowest(set));
      }
      if (pair.size() != 2 || link.unknowns[pair[1]] >= digits_) continue;
      for (const Equation& column : columns_) {
        Equation rest{{}, {}, column.constant};
        int64_t weights[2] = {};
        for (size_t i = 0; i < column.unknowns.size(); ++i) {
          const int unknown = column.unknowns[i];
          if (unknown == link.unknowns[pair[0]] || unknown == link.unknowns[pair[1]]) {
            weights[unknown == link.unknowns[pair[1]]] = column.weights[i];
          } else {
            rest.unknowns.push_back(unknown), rest.weights.push_back(column.weights[i]);
          }
        }
        const int64_t times = weights[0] / link.weights[pair[0]];
        const auto cancels = [&](int n) { return weights[n] == times * link.weights[pair[n]]; };
        rest.constant -= times * known;
        if (times && cancels(0) && cancels(1) && !narrow(rest, left)) return false;
      }
    }
    return true;
  }

  bool by_digits(Sets& left) const {
    // Any one, two or three letters with as many digits between them use those up.
    for (int a = 0; a < letters_; ++a) {
      const int end = is_open(left[a]) ? letters_ : a + 1;
      for (int b = a; b < end && std::popcount(left[a]) <= 3; ++b) {
        for (int c = b; c < end && std::popcount(left[a] | left[b]) <= 3; ++c) {
          const Digits shared = left[a] | left[b] | left[c];
          if (std::popcount(shared) > 1 + (b != a) + (c != b)) continue;
          for (int other = 0; other < letters_; ++other) {
            if (other != a && other != b && other != c && !(left[other] &= ~shared)) return false;
          }
        }
      }
    }
    Digits usable = 0, contested = 0;
    for (int letter = 0; letter < letters_; ++letter) {
      contested |= usable & left[letter], usable |= left[letter];
    }
    for (int letter = 0; letter < letters_ && std::popcount(usable) == letters_; ++letter) {
      const Digits alone = left[letter] & ~contested;
      if (is_open(alone)) return false;
      if (alone) left[letter] = alone;
    }
    return std::popcount(usable) >= letters_;
  }

  // Negative if all are known.
  int to_split(const Sets& left) const {
    std::vector<int64_t> pull(left.size(), 1);
    for (const Equation& column : columns_) {
      const int64_t open =
          std::ranges::count_if(column.unknowns, [&](int n) { return is_open(left[n]); });
      for (const int n : column.unknowns) {
        if (open) pull[n] += 1'000'000 * (n < digits_ ? 3 : 2) / (open * open);
      }
    }
    const auto cost = [&](int n) { return std::popcount(left[n]) / double(pull[n]); };
    int best = -1;
    for (int n = 0; size_t(n) < left.size(); ++n) {
      if (is_open(left[n]) && (best < 0 || cost(n) < cost(best))) best = n;
    }
    return best;
  }

  std::vector<Equation> columns_;
  int letters_, digits_, most_, cases_ = 0;
};

}  // namespace unriddle::alphametics
