// Measures how hard an alphametic sum, such as SEND + MORE = MONEY, is for a person, by how many
// cases its explanation must rule out.
//
// An explanation makes every deduction that a person could, which is constraint propagation. When
// nothing more follows, it splits on one variable and treats each of its values as a case. The
// variables are numbered with the letters first, then the blanks (each "?" of the puzzle, which may
// repeat any digit), and then the carries. A variable's domain is the set of values that it may
// still take, and it is open while there are several. It is stored as `Digits`, a bit mask in which
// bit d stands for the value d (plan.hpp).
//
// This is a fast version of `ProofBuilder.count_cases` in unriddle.alphametics.explanation.cases,
// and must give the same count. It makes the deductions of unriddle.alphametics.explanation.deduce
// in any order, since they end in the same place, and it splits on the same variable.
#pragma once

#include <vector>

#include "alphametics/column.hpp"

namespace unriddle::alphametics {

// One column of a sum, as sum(weight * variable) + constant = 0. The variables are in rising order,
// so the carries into and out of the column come last.
struct ColumnEquation {
  std::vector<int> variables;
  std::vector<int64_t> weights;
  int64_t constant;
};

// Counts the cases of one sum. Each function that narrows domains returns false at a contradiction.
class CaseCounter {
 public:
  CaseCounter(std::vector<ColumnEquation> columns, int letters, int first_carry, int max_cases)
      : columns_(std::move(columns)),
        letters_(letters),
        first_carry_(first_carry),
        max_cases_(max_cases) {}

  // Returns the number of cases from these domains, or some number over `max_cases` if it is more.
  // A split among n values counts as n - 1 cases.
  int count(const std::vector<Digits>& domains) {
    // Empty domains differ from all the real ones, so every column is looked at to begin with.
    explore(domains, Domains(domains.size()));
    return cases_;
  }

 private:
  using Domains = std::vector<Digits>;

  // A person tries the ways to fill a column only if it has at most this many open letters and
  // blanks, and at most this many values for the carry in.
  // unriddle.alphametics.explanation.column_rules has the same limits.
  static constexpr size_t kMaxOpenDigits = 3, kMaxCarryValues = 12;
  // These two apply only where the column has the most open digits that are allowed. They cap the
  // ways that work, and the product of the sizes of those digits' domains.
  static constexpr size_t kMaxWays = 6, kMaxCombinations = 1000;

  // Deduces what it can, and then explores each case of one split. `settled` is how the domains
  // stood when nothing more followed from them.
  void explore(Domains domains, Domains settled) {
    if (!propagate(domains, settled)) return;
    const int variable = variable_to_split(domains);
    if (variable < 0) return;
    cases_ += std::popcount(settled[variable]) - 1;
    for (Digits rest = settled[variable]; rest && cases_ <= max_cases_; rest &= rest - 1) {
      domains[variable] = singleton(lowest(rest));
      explore(domains, settled);
    }
  }

  // Applies every rule until nothing changes, and leaves `settled` equal to the domains. A column
  // is skipped while its variables are as they are in `settled`.
  bool propagate(Domains& domains, Domains& settled) const {
    Domains before;
    while (domains != settled) {
      before = domains;
      if (!narrow_by_different_digits(domains)) return false;
      for (const ColumnEquation& column : columns_) {
        const auto changed = [&](int variable) { return domains[variable] != settled[variable]; };
        if (!std::ranges::any_of(column.variables, changed)) continue;
        if (!narrow_by_column(column, domains)) return false;
      }
      // Combining columns is slow, so it waits until the other rules find nothing.
      if (domains == before && !narrow_by_linked_columns(domains)) return false;
      settled.swap(before);
    }
    return true;
  }

  // Applies the three rules of column.hpp to one equation: bounds on its total, its parity, and
  // trying every way to fill it.
  bool narrow_by_column(const ColumnEquation& equation, Domains& domains) const {
    std::array<Digits, kMaxUnknowns + 2> storage;
    const std::span own(storage.data(), equation.variables.size());
    size_t letters = 0, open_digits = 0, combinations = 1;
    for (size_t i = 0; i < own.size(); ++i) {
      own[i] = domains[equation.variables[i]];
      if (equation.variables[i] < letters_) ++letters;
      const bool is_carry = i + 2 >= own.size();
      if (is_carry || !is_open(own[i])) continue;
      ++open_digits;
      if (open_digits <= kMaxOpenDigits) combinations *= std::popcount(own[i]);
    }

    const auto is_consistent = [&] { return std::ranges::find(own, 0) == own.end(); };
    Column column{equation.weights, equation.constant, own, letters};
    column.narrow_by_bounds();
    if (!is_consistent()) return false;
    column.narrow_by_parity();
    if (!is_consistent()) return false;
    const bool at_limit = open_digits == kMaxOpenDigits;
    const bool few_digits =
        open_digits < kMaxOpenDigits || (at_limit && combinations <= kMaxCombinations);
    const Digits carry_in = own[own.size() - 2];
    if (few_digits && size_t(std::popcount(carry_in)) <= kMaxCarryValues) {
      column.narrow_by_trial(at_limit ? kMaxWays : 0);  // 0 means no limit.
    }
    for (size_t i = 0; i < own.size(); ++i) domains[equation.variables[i]] = own[i];
    return is_consistent();
  }

  // Substitutes one column into another. A column whose only open variables are two digits links
  // them, as in N = E + 1. Where a multiple of that link cancels both digits from a column, what is
  // left of the column is a new equation.
  bool narrow_by_linked_columns(Domains& domains) const {
    for (const ColumnEquation& link : columns_) {
      std::vector<size_t> open;  // Indices into the link's variables.
      int64_t known_total = link.constant;
      for (size_t i = 0; i < link.variables.size(); ++i) {
        const Digits domain = domains[link.variables[i]];
        if (is_open(domain)) {
          open.push_back(i);
        } else {
          known_total += link.weights[i] * lowest(domain);
        }
      }
      if (open.size() != 2 || link.variables[open[1]] >= first_carry_) continue;

      for (const ColumnEquation& column : columns_) {
        ColumnEquation rest{{}, {}, column.constant};
        int64_t first_weight = 0, second_weight = 0;  // The linked digits' weights in this column.
        for (size_t i = 0; i < column.variables.size(); ++i) {
          const int variable = column.variables[i];
          if (variable == link.variables[open[1]]) {
            second_weight = column.weights[i];
          } else if (variable == link.variables[open[0]]) {
            first_weight = column.weights[i];
          } else {
            rest.variables.push_back(variable);
            rest.weights.push_back(column.weights[i]);
          }
        }
        const int64_t multiple = first_weight / link.weights[open[0]];
        const bool cancels = multiple != 0 && first_weight == multiple * link.weights[open[0]] &&
                             second_weight == multiple * link.weights[open[1]];
        rest.constant -= multiple * known_total;
        if (cancels && !narrow_by_column(rest, domains)) return false;
      }
    }
    return true;
  }

  // Applies the rule that letters stand for different digits, in the two ways that Sudoku players
  // call naked subsets and hidden singles.
  bool narrow_by_different_digits(Domains& domains) const {
    // Any one, two or three letters with only as many digits between them use those up. A group is
    // a <= b <= c, where repeating a letter makes a smaller group.
    for (int a = 0; a < letters_; ++a) {
      // A letter with only one digit left uses it up alone, so it needs no larger group.
      const int end = is_open(domains[a]) ? letters_ : a + 1;
      for (int b = a; b < end && std::popcount(domains[a]) <= 3; ++b) {
        for (int c = b; c < end && std::popcount(domains[a] | domains[b]) <= 3; ++c) {
          const Digits used_up = domains[a] | domains[b] | domains[c];
          int group_size = 1;
          if (b != a) ++group_size;
          if (c != b) ++group_size;
          if (std::popcount(used_up) > group_size) continue;
          for (int other = 0; other < letters_; ++other) {
            if (other == a || other == b || other == c) continue;
            domains[other] &= ~used_up;
            if (!domains[other]) return false;
          }
        }
      }
    }

    // With no digit to spare, each must be used. So one that only one letter can take goes to it.
    Digits usable = 0, contested = 0;  // The digits that at least one letter, or two, can take.
    for (int letter = 0; letter < letters_; ++letter) {
      contested |= usable & domains[letter];
      usable |= domains[letter];
    }
    for (int letter = 0; letter < letters_ && std::popcount(usable) == letters_; ++letter) {
      const Digits uncontested = domains[letter] & ~contested;
      if (is_open(uncontested)) return false;  // One letter cannot take two digits.
      if (uncontested) domains[letter] = uncontested;
    }
    return std::popcount(usable) >= letters_;
  }

  // Returns an open variable with few values, in columns that have few other open ones, or -1 if
  // none is open. `Reasoner._variable_to_split` in Python must make the same choice.
  int variable_to_split(const Domains& domains) const {
    // Each column adds to a variable's influence in inverse proportion to the square of its open
    // variables. A digit counts for more than a carry, and the scale is large so that whole numbers
    // lose little in the division.
    constexpr int kDigitInfluence = 3'000'000, kCarryInfluence = 2'000'000;
    std::vector<int64_t> influence(domains.size(), 1);
    for (const ColumnEquation& column : columns_) {
      const int64_t open =
          std::ranges::count_if(column.variables, [&](int v) { return is_open(domains[v]); });
      if (open == 0) continue;
      for (const int v : column.variables) {
        influence[v] += (v < first_carry_ ? kDigitInfluence : kCarryInfluence) / (open * open);
      }
    }
    const auto cost = [&](int v) { return std::popcount(domains[v]) / double(influence[v]); };
    int best = -1;
    for (int v = 0; size_t(v) < domains.size(); ++v) {
      if (is_open(domains[v]) && (best < 0 || cost(v) < cost(best))) best = v;
    }
    return best;
  }

  std::vector<ColumnEquation> columns_;
  int letters_;      // The variables below this are letters.
  int first_carry_;  // The variables below this are digits: letters or blanks.
  int max_cases_, cases_ = 0;
};

}  // namespace unriddle::alphametics
