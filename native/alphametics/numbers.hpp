// Three cheap stand-ins for exact arithmetic, with which formula.hpp tests an alphametic's digits.
//
// - `Interval` is interval arithmetic: bounds on a value, while some letters still lack digits.
// - `Residue` is modular arithmetic, which tests an equation by its last digits or by a prime.
// - `Ratio` is an exact fraction, for as long as its numbers fit a double.
//
// An alphametic is a puzzle such as AB * CD = EFG, in which letters stand for digits. Each stand-in
// may say that it does not know, but none may be wrong. Python confirms any solution that is left
// in doubt with exact arithmetic.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>

#include "shared/vectors.hpp"

namespace unriddle::alphametics {

// The opcodes of an expression in postfix order, as unriddle/kernels/alphametics.py numbers them.
// `word` pushes the value of the next word. The functions named `apply` take two operands even for
// `negate`, which uses only the second.
enum class Op : uint8_t { word, negate, add, subtract, multiply, divide, remainder, power };

constexpr double kInfinity = std::numeric_limits<double>::infinity();
constexpr double kHuge = 1e300;       // Sizes are capped at this, well short of overflow.
constexpr double kExactBelow = 9e15;  // A double holds every whole number below this.

// Bounds on a value. `low` is never +infinity, nor `high` -infinity, so sums are never NaN.
struct Interval {
  double low, high;

  // Returns these bounds, made wide enough to cover rounding, underflow and overflow.
  static Interval widened(double low, double high) {
    constexpr double kRelativeError = 1e-13, kAbsoluteError = 1e-100;
    low = std::min(low, kHuge);
    high = std::max(high, -kHuge);
    return {low - std::abs(low) * kRelativeError - kAbsoluteError,
            high + std::abs(high) * kRelativeError + kAbsoluteError};
  }

  // Returns a widened interval that holds all four numbers.
  static Interval hull(double a, double b, double c, double d) {
    return widened(std::min(std::min(a, b), std::min(c, d)),
                   std::max(std::max(a, b), std::max(c, d)));
  }
};

// Returns bounds on the product of two values.
UNRIDDLE_INLINE Interval product(Interval a, Interval b) {
  // Zero times an unbounded number should be zero, but it gives NaN, which does not equal itself.
  const auto times = [](double x, double y) { return x * y == x * y ? x * y : 0; };
  return Interval::hull(times(a.low, b.low), times(a.low, b.high), times(a.high, b.low),
                        times(a.high, b.high));
}

// Returns bounds on `a op b`. The four plain operations have no branches, so that a loop over them
// is vectorized.
UNRIDDLE_INLINE Interval apply(Op op, Interval a, Interval b) {
  switch (op) {
    case Op::add:
      return Interval::widened(a.low + b.low, a.high + b.high);
    case Op::subtract:
      return Interval::widened(a.low - b.high, a.high - b.low);
    case Op::multiply:
      return product(a, b);
    case Op::divide: {
      const bool spans_zero = (b.low <= 0) & (b.high >= 0);
      const Interval quotient = product(a, Interval::widened(1 / b.high, 1 / b.low));
      return {spans_zero ? -kInfinity : quotient.low, spans_zero ? kInfinity : quotient.high};
    }
    case Op::remainder:
      // As in Python, a remainder lies between 0 and the divisor.
      if (a.low >= 0 && a.high < b.low) return a;
      return {std::min(b.low, 0.0), std::max(b.high, 0.0)};
    case Op::power: {
      if (a.low >= 1 && b.low >= 0) {  // The power rises with both operands.
        return Interval::widened(std::pow(a.low, b.low), std::pow(a.high, b.high));
      }
      // Bound its magnitude, from the bases that are nearest to 0 and farthest from it.
      const double nearest = std::max({0.0, a.low, -a.high}), farthest = std::max(-a.low, a.high);
      const Interval magnitude =
          Interval::hull(std::pow(nearest, b.low), std::pow(nearest, b.high),
                         std::pow(std::abs(farthest), b.low), std::pow(std::abs(farthest), b.high));
      return a.low >= 0 ? magnitude : Interval{-magnitude.high, magnitude.high};
    }
    default:  // Op::negate
      return {-b.high, -b.low};
  }
}

// An uncancelled fraction of whole numbers below kExactBelow. The denominator is positive, except
// in the two special values, where it is 0.
struct Ratio {
  double numerator, denominator;

  // This stands for a value that a `Ratio` cannot hold, or that was not worked out.
  static constexpr Ratio unknown() { return {0, 0}; }
  // This stands for something that surely has no value, such as 1/0.
  static constexpr Ratio undefined() { return {1, 0}; }

  // Returns the fraction top / bottom, or the special value that applies.
  static Ratio of(double top, double bottom) {
    if (bottom == 0) return undefined();
    if (std::abs(top) >= kExactBelow || std::abs(bottom) >= kExactBelow) return unknown();
    return bottom > 0 ? Ratio{top, bottom} : Ratio{-top, -bottom};
  }

  bool is_known() const { return denominator != 0; }
  bool is_undefined() const { return denominator == 0 && numerator != 0; }
  bool is_whole() const {
    return denominator == 1 || (is_known() && int64_t(numerator) % int64_t(denominator) == 0);
  }
};

// Returns `a op b` exactly, or one of the special values.
inline Ratio apply(Op op, Ratio a, Ratio b) {
  if (op == Op::negate) return {-b.numerator, b.denominator};
  if (a.is_undefined() || b.is_undefined()) return Ratio::undefined();
  const bool divides = op == Op::divide || op == Op::remainder;
  if (divides && b.is_known() && b.numerator == 0) return Ratio::undefined();
  if (!a.is_known() || !b.is_known()) return Ratio::unknown();
  if (op == Op::power && !b.is_whole()) return Ratio::unknown();  // Roots are left to Python.
  if (op == Op::multiply) {
    return Ratio::of(a.numerator * b.numerator, a.denominator * b.denominator);
  }
  if (op == Op::power) {  // This is exponentiation by squaring.
    Ratio result{1, 1};
    for (auto n = uint64_t(std::abs(b.numerator / b.denominator)); n; n >>= 1) {
      if (n & 1) result = apply(Op::multiply, result, a);
      a = apply(Op::multiply, a, a);
    }
    const bool inverts = b.numerator < 0 && result.is_known();
    return inverts ? Ratio::of(result.denominator, result.numerator) : result;
  }

  // The other operations start from the numerators over a common denominator.
  const double left = a.numerator * b.denominator, right = b.numerator * a.denominator;
  if (std::abs(left) >= kExactBelow || std::abs(right) >= kExactBelow) return Ratio::unknown();
  if (op == Op::divide) return Ratio::of(left, right);
  const double denominator = a.denominator * b.denominator;
  if (op == Op::add) return Ratio::of(left + right, denominator);
  if (op == Op::subtract) return Ratio::of(left - right, denominator);
  // As in Python, a remainder has the sign of the divisor.
  const auto remainder = double(int64_t(left) % int64_t(right));
  return Ratio::of(remainder * right < 0 ? remainder + right : remainder, denominator);
}

// An uncancelled fraction whose two numbers are kept modulo something. An unknown value is 0/0,
// which spreads through every operation and equals everything.
struct Residue {
  double numerator, denominator;
};

// Arithmetic on `Residue`s for one modulus. It uses doubles because they have vector instructions
// that divide, and they hold every product here exactly.
class Modulus {
 public:
  // Up to this modulus, a sum of two products of residues fits a double's 53 bits.
  static constexpr uint32_t kLargest = 1 << 26;

  explicit Modulus(double value) : value_(value), inverse_(1 / value) {}

  // Returns a congruent number within about half the modulus of 0, and 0 itself for a multiple.
  double reduce(double number) const { return number - value_ * std::rint(number * inverse_); }

  // Returns `a op b`. A remainder is unknown, and a power needs the function `power`.
  UNRIDDLE_INLINE Residue apply(Op op, Residue a, Residue b) const {
    switch (op) {
      case Op::negate:
        return {-b.numerator, b.denominator};
      case Op::add:
        return {reduce(a.numerator * b.denominator + b.numerator * a.denominator),
                reduce(a.denominator * b.denominator)};
      case Op::subtract:
        return {reduce(a.numerator * b.denominator - b.numerator * a.denominator),
                reduce(a.denominator * b.denominator)};
      case Op::multiply:
        return {reduce(a.numerator * b.numerator), reduce(a.denominator * b.denominator)};
      case Op::divide:
        return {reduce(a.numerator * b.denominator), reduce(a.denominator * b.numerator)};
      default:
        return {0, 0};
    }
  }

  // Returns base^exponent by repeated squaring. It is unknown unless the exponent is a whole
  // number.
  Residue power(Residue base, Ratio exponent) const {
    if (!exponent.is_whole()) return {0, 0};
    Residue result{1, 1};
    for (auto n = uint64_t(std::abs(exponent.numerator / exponent.denominator)); n; n >>= 1) {
      if (n & 1) result = apply(Op::multiply, result, base);
      if (n > 1) base = apply(Op::multiply, base, base);
    }
    return exponent.numerator < 0 ? Residue{result.denominator, result.numerator} : result;
  }

 private:
  double value_, inverse_;
};

}  // namespace unriddle::alphametics
