// Finds the equations `a op b op c = r` that keep to limits on their symbols, without a table.
//
// Symbols are the ten digits, then plus, minus, times, remainder and equals. Equations come in
// symbol order. Those that start with the same `a op b` share a head, and heads are numbered in
// that order too, so the counts by head are an index into the whole set.
#include "shared/binding.hpp"

namespace unriddle {
namespace {

enum Symbol { kPlus = 10, kMinus, kTimes, kRemainder, kEquals, kSymbols };

constexpr int kLongest = 15, kOperands = 99, kHeads = kOperands * 4 * kOperands;

// Digits come before operators, so the order is 10 to 19, 1, 20 to 29, 2 and so on.
constexpr int operand(int index) {
  return index % 11 == 10 ? index / 11 + 1 : (index / 11 + 1) * 10 + index % 11;
}

// Python's meaning, as long as `left` is not negative where a remainder is taken.
constexpr int apply(int left, int op, int right) {
  if (op == kPlus) return left + right;
  if (op == kMinus) return left - right;
  return op == kTimes ? left * right : left % right;
}

constexpr int value(int a, int op, int b, int next, int c) {
  const bool later_first = next >= kTimes && op < kTimes;
  return later_first ? apply(a, op, apply(b, next, c)) : apply(apply(a, op, b), next, c);
}

// The start of an equation. Four bits for each symbol, and for each count, keep it in registers.
struct Draft {
  uint64_t symbols = 0, copies = 0;
  int size = 0, owed = 0;
};

class Finder {
 public:
  Finder(Table<uint8_t> allowed, Row<uint8_t> least, Row<uint8_t> most)
      : length_(int(allowed.shape(0))) {
    require(allowed.shape(0) >= 1 && allowed.shape(0) <= kLongest, "expected 1 to 15 positions");
    require(allowed.shape(1) == kSymbols && least.size() == kSymbols && most.size() == kSymbols,
            "expected limits for 15 symbols");
    for (int s = 0; s < kSymbols; ++s) {
      least_[s] = least(s), most_[s] = most(s), empty_.owed += least(s);
      for (int p = 0; p < length_; ++p) allowed_[p] |= uint32_t(allowed(p, s) != 0) << s;
    }
  }

  int length() const { return length_; }

  // Calls found(head, symbols) for each equation whose head is from `first` to `last`.
  template <class Found>
  void visit(int first, int last, Found&& found) const {
    for (int start = first / kOperands; start <= last / kOperands; ++start) {
      const int a = operand(start / 4), op = kPlus + start % 4, base = start * kOperands;
      Draft opening = empty_;
      if (!put_operand(opening, a) || !put(opening, op)) continue;
      for (int head = std::max(first, base); head <= std::min(last, base + kOperands - 1); ++head) {
        const int b = operand(head - base);
        Draft draft = opening;
        if (!put_operand(draft, b)) continue;
        for (int next = kPlus; next <= kRemainder; ++next) {
          finish(draft, a, op, b, next, [&](uint64_t symbols) { found(head, symbols); });
        }
      }
    }
  }

  bool unlimited() const {
    for (int s = 0; s < kSymbols; ++s) {
      if (least_[s] || most_[s] < length_) return false;
    }
    return std::count(allowed_, allowed_ + length_, (1u << kSymbols) - 1) == length_;
  }

  // Before any clue only the length matters, so no equation need be spelled out.
  int count_unlimited(int head) const {
    const int start = head / kOperands, op = kPlus + start % 4;
    const int a = operand(start / 4), b = operand(head % kOperands);
    int count = 0;
    for (int wide = 0; wide <= 1; ++wide) {
      const int digits = length_ - 6 - (a > 9) - (b > 9) - wide;
      if (digits < 1 || digits > 6) continue;
      for (int next = kPlus; next <= kRemainder; ++next) {
        for (int c = wide ? 10 : 1; c <= (wide ? kOperands : 9); ++c) {
          const int r = value(a, op, b, next, c);
          count += r >= kPowers[digits - 1] && r < kPowers[digits];
        }
      }
    }
    return count;
  }

 private:
  UNRIDDLE_INLINE bool allows(int place, int symbol) const { return allowed_[place] >> symbol & 1; }

  UNRIDDLE_INLINE bool put(Draft& draft, int symbol) const {
    const int copies = draft.copies >> 4 * symbol & 15;
    if (!allows(draft.size, symbol) || copies >= most_[symbol]) return false;
    draft.owed -= copies < least_[symbol];
    draft.copies += uint64_t{1} << 4 * symbol;
    draft.symbols |= uint64_t(symbol) << 4 * draft.size++;
    return draft.owed <= length_ - draft.size;
  }

  UNRIDDLE_INLINE bool put_operand(Draft& draft, int number) const {
    return (number < 10 || put(draft, number / 10)) && put(draft, number % 10);
  }

  template <class Found>
  void finish(Draft start, int a, int op, int b, int next, Found&& found) const {
    if (!put(start, next)) return;
    const auto close = [&](Draft draft, int units, int c) {
      const int digits = length_ - draft.size - 2;
      if (digits < 1 || digits > 6 || !allows(draft.size, units)) return;
      const int r = value(a, op, b, next, c);
      if (r < kPowers[digits - 1] || r >= kPowers[digits]) return;
      if (put(draft, units) && put(draft, kEquals) && put_result(draft, r)) found(draft.symbols);
    };
    const bool two_digits = allows(start.size + 2, kEquals);
    for (int digit = 1; digit <= 9; ++digit) {
      if (Draft draft = start; two_digits && put(draft, digit)) {
        for (int units = 0; units <= 9; ++units) close(draft, units, digit * 10 + units);
      }
      if (allows(start.size + 1, kEquals)) close(start, digit, digit);
    }
  }

  UNRIDDLE_INLINE bool put_result(Draft& draft, unsigned result) const {
    uint32_t digits = 0;
    for (; result; result /= 10) digits = digits << 4 | result % 10;
    for (; draft.size < length_; digits >>= 4) {
      if (!put(draft, digits & 15)) return false;
    }
    return true;
  }

  static constexpr int kPowers[] = {1, 10, 100, 1000, 10000, 100000, 1000000};
  int length_;
  Draft empty_;
  // Nothing is allowed past the end.
  uint32_t allowed_[kLongest + 1] = {};
  int least_[kSymbols], most_[kSymbols];
};

auto count(Table<uint8_t> allowed, Row<uint8_t> least, Row<uint8_t> most) {
  const Finder finder(allowed, least, most);
  std::vector<int32_t> counts(kHeads);
  interruptibly([&](StopSignal&) {
    if (finder.unlimited()) {
      for (int head = 0; head < kHeads; ++head) counts[head] = finder.count_unlimited(head);
    } else {
      finder.visit(0, kHeads - 1, [&](int head, uint64_t) { ++counts[head]; });
    }
  });
  return to_numpy(std::move(counts));
}

auto find(Table<uint8_t> allowed, Row<uint8_t> least, Row<uint8_t> most, Row<int32_t> heads) {
  const Finder finder(allowed, least, most);
  std::vector<uint8_t> codes;
  interruptibly([&](StopSignal& signal) {
    for (size_t i = 0; i < heads.size(); ++i) {
      require(heads(i) >= 0 && heads(i) < kHeads, "no such head");
      if (i % 256 == 0) signal.check();
      finder.visit(heads(i), heads(i), [&](int, uint64_t symbols) {
        for (int p = 0; p < finder.length(); ++p) codes.push_back(symbols >> 4 * p & 15);
      });
    }
  });
  return to_numpy(std::move(codes));
}

}  // namespace
}  // namespace unriddle

NB_MODULE(_equations, m) {
  m.def("count", unriddle::count);
  m.def("find", unriddle::find);
}
