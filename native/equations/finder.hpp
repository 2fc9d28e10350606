// Finds the secrets of FoCdle, a Wordle for equations, by backtracking.
//
// A secret is a true equation `a op1 b op2 c = r`, such as 25+4*12=73. Its operators are +, -, * or
// % (remainder), its operands are from 1 to 99, and its result is positive. There are too many to
// store, so each is written from the left, and a start is dropped as soon as it breaks the limits
// that the clues put on the symbols: where each may stand, and its fewest and most copies.
//
// Equations come in dictionary order, by the numbers of their symbols. Those that start with the
// same `a op1 b` share a head. Heads are numbered in that order too, so the counts by head are an
// index into the whole set.
#pragma once

#include "shared/binding.hpp"

namespace unriddle {
// Internal linkage lets the compiler inline each function that has one caller.
namespace {

// The symbols 0 to 9 are the digits.
enum Symbol { kPlus = 10, kMinus, kTimes, kRemainder, kEquals, kSymbols };

// The longest equation is of the form 99*99*99=970299.
constexpr int kMaxPositions = 15;
// The number of possible operands, and of operators.
constexpr int kOperands = 99, kOperators = 4;
constexpr int kHeads = kOperands * kOperators * kOperands;
constexpr int kMaxResultDigits = 6;  // The largest result is 99 * 99 * 99.

// Returns the operand at this place in dictionary order. Digits come before operators, so "10+" is
// before "1+", and the order is 10 to 19, 1, 20 to 29, 2 and so on, in groups of eleven.
constexpr int operand_at(int index) {
  return index % 11 == 10 ? index / 11 + 1 : (index / 11 + 1) * 10 + index % 11;
}

// Returns `left op right`. It agrees with Python, as long as `left` is not negative where a
// remainder is taken. In `evaluate` it never is, since % binds more tightly than -.
constexpr int apply(int left, int op, int right) {
  if (op == kPlus) return left + right;
  if (op == kMinus) return left - right;
  return op == kTimes ? left * right : left % right;
}

// Returns `a op1 b op2 c`, where * and % bind more tightly than + and -.
constexpr int evaluate(int a, int op1, int b, int op2, int c) {
  const bool op2_first = op2 >= kTimes && op1 < kTimes;
  return op2_first ? apply(a, op1, apply(b, op2, c)) : apply(apply(a, op1, b), op2, c);
}

// The start of an equation. Its arrays have four bits an entry, so that it stays in registers.
struct Prefix {
  uint64_t symbols = 0;  // The symbol at each position, from the low bits up.
  uint64_t copies = 0;   // The copies of each symbol.
  int size = 0;
  int missing = 0;  // How many copies are still needed to give every symbol its minimum.
};

// Enumerates the equations that keep to one set of limits.
class EquationFinder {
 public:
  // allowed(position, symbol) says whether the symbol may stand there, and its rows set the length.
  // The other two arrays bound the copies of each symbol.
  EquationFinder(Array2D<uint8_t> allowed, Array1D<uint8_t> min_copies, Array1D<uint8_t> max_copies)
      : length_(int(allowed.shape(0))) {
    require(allowed.shape(0) >= 1 && allowed.shape(0) <= kMaxPositions,
            "expected 1 to 15 positions");
    require(allowed.shape(1) == kSymbols && min_copies.size() == kSymbols &&
                max_copies.size() == kSymbols,
            "expected limits for 15 symbols");
    for (int s = 0; s < kSymbols; ++s) {
      min_copies_[s] = min_copies(s);
      max_copies_[s] = max_copies(s);
      empty_prefix_.missing += min_copies(s);
      for (int p = 0; p < length_; ++p) allowed_[p] |= uint32_t(allowed(p, s) != 0) << s;
    }
  }

  int length() const { return length_; }

  // Calls found(head, symbols) for each equation whose head is from `first` to `last`, inclusive.
  // The symbols are packed as in `Prefix`.
  template <class Found>
  void for_each_equation(int first, int last, Found&& found) const {
    // An opening is an `a op1`. It has one head for each b.
    for (int opening = first / kOperands; opening <= last / kOperands; ++opening) {
      const int a = operand_at(opening / kOperators), op1 = kPlus + opening % kOperators;
      const int base = opening * kOperands;
      Prefix opened = empty_prefix_;
      if (!append_operand(opened, a) || !append(opened, op1)) continue;
      for (int head = std::max(first, base); head <= std::min(last, base + kOperands - 1); ++head) {
        const int b = operand_at(head - base);
        Prefix prefix = opened;
        if (!append_operand(prefix, b)) continue;
        for (int op2 = kPlus; op2 <= kRemainder; ++op2) {
          for_each_ending(prefix, a, op1, b, op2, [&](uint64_t symbols) { found(head, symbols); });
        }
      }
    }
  }

  // Returns whether the limits rule nothing out, as before the first clue.
  bool is_unlimited() const {
    for (int s = 0; s < kSymbols; ++s) {
      if (min_copies_[s] || max_copies_[s] < length_) return false;
    }
    return std::count(allowed_, allowed_ + length_, (1u << kSymbols) - 1) == length_;
  }

  // Returns how many equations have this head, if `is_unlimited`. Then only the length matters, so
  // no equation need be spelled out.
  int count_unlimited(int head) const {
    constexpr int kShortestLeftSide = 6;  // As in "1+2+3=".
    const int opening = head / kOperands, op1 = kPlus + opening % kOperators;
    const int a = operand_at(opening / kOperators), b = operand_at(head % kOperands);
    int count = 0;
    for (int c_is_long = 0; c_is_long <= 1; ++c_is_long) {
      // Each operand of two digits leaves one position fewer for the result.
      const int digits = length_ - kShortestLeftSide - (a > 9) - (b > 9) - c_is_long;
      if (digits < 1 || digits > kMaxResultDigits) continue;
      for (int op2 = kPlus; op2 <= kRemainder; ++op2) {
        for (int c = c_is_long ? 10 : 1; c <= (c_is_long ? kOperands : 9); ++c) {
          const int result = evaluate(a, op1, b, op2, c);
          // Adding the test's outcome keeps a branch out of the innermost loop.
          count += result >= kPowersOfTen[digits - 1] && result < kPowersOfTen[digits];
        }
      }
    }
    return count;
  }

 private:
  UNRIDDLE_INLINE bool allows(int position, int symbol) const {
    return allowed_[position] >> symbol & 1;
  }

  // Appends a symbol, and returns whether the limits can still be met. After false, the prefix must
  // be thrown away. The same goes for the other functions that append.
  UNRIDDLE_INLINE bool append(Prefix& prefix, int symbol) const {
    const int copies = prefix.copies >> 4 * symbol & 15;
    if (!allows(prefix.size, symbol) || copies >= max_copies_[symbol]) return false;
    prefix.missing -= copies < min_copies_[symbol];  // This is too hot for a branch.
    prefix.copies += uint64_t{1} << 4 * symbol;
    prefix.symbols |= uint64_t(symbol) << 4 * prefix.size++;
    return prefix.missing <= length_ - prefix.size;
  }

  UNRIDDLE_INLINE bool append_operand(Prefix& prefix, int number) const {
    return (number < 10 || append(prefix, number / 10)) && append(prefix, number % 10);
  }

  // Calls found(symbols) for each equation that goes on from `start`, which spells `a op1 b`, with
  // the operator `op2`.
  template <class Found>
  void for_each_ending(Prefix start, int a, int op1, int b, int op2, Found&& found) const {
    if (!append(start, op2)) return;
    // This finishes an equation whose prefix lacks the last digit of c, the "=" and the result.
    const auto try_operand = [&](Prefix prefix, int last_digit, int c) {
      const int digits = length_ - prefix.size - 2;
      if (digits < 1 || digits > kMaxResultDigits || !allows(prefix.size, last_digit)) return;
      const int result = evaluate(a, op1, b, op2, c);
      if (result < kPowersOfTen[digits - 1] || result >= kPowersOfTen[digits]) return;
      if (append(prefix, last_digit) && append(prefix, kEquals) && append_result(prefix, result)) {
        found(prefix.symbols);
      }
    };
    const bool c_may_be_long = allows(start.size + 2, kEquals);
    for (int digit = 1; digit <= 9; ++digit) {
      if (Prefix prefix = start; c_may_be_long && append(prefix, digit)) {
        for (int units = 0; units <= 9; ++units) try_operand(prefix, units, digit * 10 + units);
      }
      if (allows(start.size + 1, kEquals)) try_operand(start, digit, digit);
    }
  }

  // Appends the result, which must have just enough digits to fill the equation.
  UNRIDDLE_INLINE bool append_result(Prefix& prefix, unsigned result) const {
    uint32_t digits = 0;  // They take four bits each, with the leading digit lowest.
    for (; result; result /= 10) digits = digits << 4 | result % 10;
    for (; prefix.size < length_; digits >>= 4) {
      if (!append(prefix, digits & 15)) return false;
    }
    return true;
  }

  static constexpr int kPowersOfTen[] = {1, 10, 100, 1000, 10000, 100000, 1000000};
  int length_;
  Prefix empty_prefix_;
  // For each position, a bit for each symbol that may stand there. None may stand past the end.
  uint32_t allowed_[kMaxPositions + 1] = {};
  int min_copies_[kSymbols], max_copies_[kSymbols];
};

}  // namespace
}  // namespace unriddle
