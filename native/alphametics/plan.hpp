// The unknowns of an alphametic, and sets of digits.
//
// An alphametic, such as SEND + MORE = MONEY, is solved by giving each letter a different digit. A
// blank, written "?", is an unknown that may share its digit with any other. Unknowns are known
// here only by their numbers, with the letters first and the blanks last.
#pragma once

#include <array>
#include <bit>
#include <cstdint>

namespace unriddle::alphametics {

constexpr int kMaxBase = 36;
// In a formula an unknown takes one byte, of which 64 values are kept for literal digits.
constexpr int kMaxUnknowns = 192;

// A set of digits, in which bit d stands for the digit d. `set &= set - 1` removes the lowest
// digit, which is how loops go through a set.
using Digits = uint64_t;

inline int lowest(Digits set) { return std::countr_zero(set); }
inline int highest(Digits set) { return 63 - std::countl_zero(set); }
inline Digits singleton(int digit) { return Digits{1} << digit; }

// An array with room for an entry for each unknown, or for each depth of the search.
template <class T>
using PerUnknown = std::array<T, kMaxUnknowns>;

// The unknowns of a puzzle, and the order in which a search gives them digits. An unknown's depth
// is its place in that order.
struct Plan {
  int base = 0;
  int unknowns = 0;              // The number of letters and blanks together.
  int blanks = 0;                // The number of blanks, which are the last unknowns.
  PerUnknown<Digits> allowed{};  // The digits that each unknown may take.
  PerUnknown<uint8_t> order{};   // The unknown at each depth.

  bool is_blank(int depth) const { return order[depth] >= unknowns - blanks; }
};

}  // namespace unriddle::alphametics
