// Three cheap stand-ins for exact arithmetic. Each may say "unknown"; none may be wrong.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>

#include "shared/vectors.hpp"

namespace unriddle::alphametics {

// As in unriddle.kernels.alphametics.
enum class Op : uint8_t { word, negate, add, subtract, multiply, divide, remainder, power };

constexpr double kInfinity = std::numeric_limits<double>::infinity();
constexpr double kHuge = 1e300;
constexpr double kExact = 9e15;  // A double holds every whole number below this.

// Bounds on a value. `low` is never +infinity, nor `high` -infinity, so sums are never NaN.
struct Interval {
  double low, high;

  // Wide enough to cover rounding, underflow and overflow.
  static Interval around(double low, double high) {
    low = std::min(low, kHuge), high = std::max(high, -kHuge);
    return {low - std::abs(low) * 1e-13 - 1e-100, high + std::abs(high) * 1e-13 + 1e-100};
  }

  static Interval hull(double a, double b, double c, double d) {
    return around(std::min(std::min(a, b), std::min(c, d)),
                  std::max(std::max(a, b), std::max(c, d)));
  }
};

UNRIDDLE_INLINE Interval product(Interval a, Interval b) {
  // Zero times an unbounded number is zero.
  const auto times = [](double x, double y) { return x * y == x * y ? x * y : 0; };
  return Interval::hull(times(a.low, b.low), times(a.low, b.high), times(a.high, b.low),
                        times(a.high, b.high));
}

// The four plain operations have no branches, so that a loop over them is vectorized.
UNRIDDLE_INLINE Interval apply(Op op, Interval a, Interval b) {
  switch (op) {
    case Op::add:
      return Interval::around(a.low + b.low, a.high + b.high);
    case Op::subtract:
      return Interval::around(a.low - b.high, a.high - b.low);
    case Op::multiply:
      return product(a, b);
    case Op::divide: {
      const bool zero = (b.low <= 0) & (b.high >= 0);
      const Interval quotient = product(a, Interval::around(1 / b.high, 1 / b.low));
      return {zero ? -kInfinity : quotient.low, zero ? kInfinity : quotient.high};
    }
    case Op::remainder:
      if (a.low >= 0 && a.high < b.low) return a;
      return {std::min(b.low, 0.0), std::max(b.high, 0.0)};
    case Op::power: {
      if (a.low >= 1 && b.low >= 0) {
        return Interval::around(std::pow(a.low, b.low), std::pow(a.high, b.high));
      }
      const double near = std::max({0.0, a.low, -a.high}), far = std::max(-a.low, a.high);
      const Interval size =
          Interval::hull(std::pow(near, b.low), std::pow(near, b.high),
                         std::pow(std::abs(far), b.low), std::pow(std::abs(far), b.high));
      return a.low >= 0 ? size : Interval{-size.high, size.high};
    }
    default:
      return {-b.high, -b.low};
  }
}

// A fraction of whole numbers below kExact. `below` is positive, or 0 where there is no such value.
struct Ratio {
  double above, below;

  static constexpr Ratio unknown() { return {0, 0}; }
  static constexpr Ratio undefined() { return {1, 0}; }  // Surely no value, as 1/0.

  static Ratio of(double above, double below) {
    if (below == 0) return undefined();
    if (std::abs(above) >= kExact || std::abs(below) >= kExact) return unknown();
    return below > 0 ? Ratio{above, below} : Ratio{-above, -below};
  }

  bool known() const { return below != 0; }
  bool is_undefined() const { return below == 0 && above != 0; }
  bool whole() const { return below == 1 || (known() && int64_t(above) % int64_t(below) == 0); }
};

inline Ratio apply(Op op, Ratio a, Ratio b) {
  if (op == Op::negate) return {-b.above, b.below};
  if (a.is_undefined() || b.is_undefined()) return Ratio::undefined();
  const bool divides = op == Op::divide || op == Op::remainder;
  if (divides && b.known() && b.above == 0) return Ratio::undefined();
  if (!a.known() || !b.known()) return Ratio::unknown();
  if (op == Op::power && !b.whole()) return Ratio::unknown();  // Roots are left to the caller.
  if (op == Op::multiply) return Ratio::of(a.above * b.above, a.below * b.below);
  if (op == Op::power) {
    Ratio result{1, 1};
    for (auto n = uint64_t(std::abs(b.above / b.below)); n; n >>= 1) {
      if (n & 1) result = apply(Op::multiply, result, a);
      a = apply(Op::multiply, a, a);
    }
    return b.above < 0 && result.known() ? Ratio::of(result.below, result.above) : result;
  }
  const double left = a.above * b.below, right = b.above * a.below;
  if (std::abs(left) >= kExact || std::abs(right) >= kExact) return Ratio::unknown();
  if (op == Op::divide) return Ratio::of(left, right);
  if (op == Op::add) return Ratio::of(left + right, a.below * b.below);
  if (op == Op::subtract) return Ratio::of(left - right, a.below * b.below);
  const auto rest = double(int64_t(left) % int64_t(right));
  return Ratio::of(rest * right < 0 ? rest + right : rest, a.below * b.below);
}

// The top and bottom of an uncancelled fraction, modulo some number. Unknown is 0/0, which spreads
// through every operation and equals everything.
struct Residue {
  double above, below;
};

// Doubles have vector instructions that divide, and they hold every product here exactly.
class Modulus {
 public:
  static constexpr uint32_t kLargest = 1 << 26;

  explicit Modulus(double value) : value_(value), inverse_(1 / value) {}

  // To within about half the modulus of 0, and to 0 itself for a multiple.
  double reduce(double number) const { return number - value_ * std::rint(number * inverse_); }

  UNRIDDLE_INLINE Residue apply(Op op, Residue a, Residue b) const {
    switch (op) {
      case Op::negate:
        return {-b.above, b.below};
      case Op::add:
        return {reduce(a.above * b.below + b.above * a.below), reduce(a.below * b.below)};
      case Op::subtract:
        return {reduce(a.above * b.below - b.above * a.below), reduce(a.below * b.below)};
      case Op::multiply:
        return {reduce(a.above * b.above), reduce(a.below * b.below)};
      case Op::divide:
        return {reduce(a.above * b.below), reduce(a.below * b.above)};
      default:
        return {0, 0};
    }
  }

  Residue power(Residue a, Ratio exponent) const {
    if (!exponent.whole()) return {0, 0};
    Residue result{1, 1};
    for (auto n = uint64_t(std::abs(exponent.above / exponent.below)); n; n >>= 1) {
      if (n & 1) result = apply(Op::multiply, result, a);
      if (n > 1) a = apply(Op::multiply, a, a);
    }
    return exponent.above < 0 ? Residue{result.below, result.above} : result;
  }

 private:
  double value_, inverse_;
};

}  // namespace unriddle::alphametics
