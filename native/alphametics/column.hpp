// Three rules that narrow the values of the variables in one column of an alphametic sum.
//
// The tens column of SEND + MORE = MONEY is the equation N + R - E + carry in - 10 * carry out = 0.
// A variable's domain is the set of values that it may still take, and it is open while there are
// several. Each rule removes values that a person could rule out by looking at this column alone.
//
// A variable is a letter, a carry, or a blank: a "?" in the puzzle, which may repeat any digit. Its
// weight is its coefficient in the equation, such as -10 for the carry out. A domain is stored as
// `Digits`, a bit mask in which bit d stands for the value d (plan.hpp).
//
// unriddle.alphametics.explanation.column_rules has the same rules, and the two must agree.
#pragma once

#include <algorithm>
#include <span>

#include "alphametics/plan.hpp"

namespace unriddle::alphametics {

inline bool is_open(Digits domain) { return domain & (domain - 1); }

// The equation sum(weight * value) + constant = 0, with a view of its variables' domains. Each rule
// narrows those in place, and leaves an empty one if it finds that the column cannot be filled.
struct Column {
  std::span<const int64_t> weights;
  int64_t constant;
  std::span<Digits> domains;  // The letters come first, then any blanks, and the two carries last.
  size_t letters;             // The number of letters, whose values must all differ.

  // Keeps the values that the other variables' largest and smallest values can balance.
  void narrow_by_bounds() {
    int64_t least = constant, most = constant;
    for (size_t i = 0; i < domains.size(); ++i) {
      least += least_term(i);
      most += most_term(i);
    }
    for (size_t i = 0; i < domains.size(); ++i) {
      // The total is 0, so this term lies between minus the most and minus the least of the rest.
      const int64_t low = most_term(i) - most, high = least_term(i) - least;
      for (Digits rest = domains[i]; rest; rest &= rest - 1) {
        const int64_t term = weights[i] * lowest(rest);
        if (term < low || term > high) domains[i] ^= singleton(lowest(rest));
      }
    }
  }

  // Where just one open variable has an odd weight, keeps only its odd or only its even values,
  // whichever make the total even. Where none has, the known terms must be even by themselves.
  void narrow_by_parity() {
    constexpr Digits kEvenDigits = 0x5555555555555555;
    int64_t known_total = constant;
    size_t odd_count = 0, odd_index = 0;
    for (size_t i = 0; i < domains.size(); ++i) {
      if (!is_open(domains[i])) {
        known_total += weights[i] * lowest(domains[i]);
      } else if (weights[i] % 2) {
        ++odd_count;
        odd_index = i;
      }
    }
    if (odd_count == 1) domains[odd_index] &= known_total % 2 ? ~kEvenDigits : kEvenDigits;
    // Any one empty domain reports the contradiction.
    if (odd_count == 0 && known_total % 2) domains[0] = 0;
  }

  // Keeps the values that some way of filling the column uses. But it changes nothing if there are
  // over `max_ways` ways, more than a person would go through. A `max_ways` of 0 means no limit.
  void narrow_by_trial(size_t max_ways) {
    Enumeration enumeration{*this, max_ways ? max_ways : SIZE_MAX};
    std::fill_n(enumeration.used_values.begin(), domains.size(), 0);
    enumeration.fill_from(0, constant, 0);
    if (enumeration.ways <= enumeration.max_ways) {
      std::copy_n(enumeration.used_values.begin(), domains.size(), domains.begin());
    }
  }

 private:
  // These return the least and the most that variable i can add to the total.
  int64_t least_term(size_t i) const {
    return weights[i] * (weights[i] > 0 ? lowest(domains[i]) : highest(domains[i]));
  }
  int64_t most_term(size_t i) const {
    return weights[i] * (weights[i] > 0 ? highest(domains[i]) : lowest(domains[i]));
  }

  // A backtracking search for the ways to fill a column. It stops once it has over `max_ways`.
  struct Enumeration {
    Enumeration(const Column& column, size_t max_ways) : column(column), max_ways(max_ways) {}

    const Column& column;
    size_t max_ways, ways = 0;
    std::array<Digits, kMaxUnknowns + 2> used_values;  // By variable: its values in the ways found.

    // Tries every value for this variable and the later ones, and returns whether any way works.
    // The constant and the earlier variables add up to `sum`, and `taken` is the set of their
    // values.
    bool fill_from(size_t variable, int64_t sum, Digits taken) {
      const bool is_letter = variable < column.letters;
      const bool is_last = variable + 1 == column.domains.size();
      const Digits options = column.domains[variable] & ~(is_letter ? taken : 0);
      Digits working = 0;
      for (Digits rest = options; rest && ways <= max_ways; rest &= rest - 1) {
        const int value = lowest(rest);
        const int64_t total = sum + column.weights[variable] * value;
        if (is_last) {
          if (total != 0) continue;
          ++ways;
        } else if (!fill_from(variable + 1, total, taken | singleton(value))) {
          continue;
        }
        working |= singleton(value);
      }
      used_values[variable] |= working;
      return working != 0;
    }
  };
};

}  // namespace unriddle::alphametics
