// A comparison of any two expressions, pruned by low digits and by intervals.
#pragma once

#include <stdexcept>
#include <vector>

#include "alphametics/numbers.hpp"
#include "alphametics/sum.hpp"

namespace unriddle::alphametics {

// Symbols of a word below this are literal digits; the rest are letters, counted from it.
constexpr int kFirstLetter = 64;

// A set of these says which outcomes satisfy a comparison.
enum Outcome : int { kLess = 1, kEqual = 2, kGreater = 4 };

struct Comparison {
  std::vector<uint8_t> steps;  // Both sides, in postfix order.
  std::vector<std::vector<uint8_t>> words;
  int accepted;
};

class Formula {
 public:
  Formula(const Plan& plan, const Comparison& source) : accepted_(source.accepted) {
    link(source);
    PerLetter<int> depth_of{};
    for (int depth = 0; depth < plan.letters; ++depth) depth_of[plan.order[depth]] = depth;
    int columns = 0;
    for (; uint64_t(widest_) * plan.base < (1u << 31); ++columns) widest_ *= plan.base;
    std::vector<int> column_depth(columns, 0);  // When each low column has all its digits.
    places_.resize(words_ * plan.letters);
    known_.resize(words_ * (plan.letters + 1));
    for (Node& node : nodes_) {
      if (node.op != Op::word) {
        node.ready = std::max(nodes_[node.left].ready, nodes_[node.right].ready);
        if (node.op == Op::power) checked_ |= only(nodes_[node.right].ready);
        continue;
      }
      const auto& word = source.words[node.word];
      Amount unit{1, 1, 1};
      for (size_t column = 0; column < word.size(); ++column) {
        const int symbol = word[word.size() - 1 - column];
        if (symbol < kFirstLetter) {
          known_[node.word].add(unit, symbol);
        } else {
          const int depth = depth_of[symbol - kFirstLetter];
          places_[depth * words_ + node.word].weight.add(unit, 1);
          node.ready = std::max(node.ready, depth), involved_ |= only(depth);
          if (node.modular && column < column_depth.size()) {
            column_depth[column] = std::max(column_depth[column], depth);
          }
        }
        unit = {std::min(unit.size * plan.base, kHuge), unit.low * plan.base % widest_,
                unit.check * plan.base % kPrime};
      }
      last_ = std::max(last_, node.ready);
      for (int depth = plan.letters - 1; depth > 0; --depth) {
        const Place& next = places_[depth * words_ + node.word];
        Place& place = places_[(depth - 1) * words_ + node.word];
        const Digits allowed = plan.allowed[plan.order[depth]];
        place.later = next.later + next.weight.size;
        place.least = next.least + next.weight.size * lowest(allowed);
      }
    }
    modulus_.fill(1);
    for (int column = 0, depth = 0; column < columns; ++column) {
      depth = std::max(depth, column_depth[column]), checked_ |= only(depth);
      for (int later = depth; later < plan.letters; ++later) modulus_[later] *= plan.base;
    }
    involved_ |= only(last_);
  }

  // As Sum::filter.
  Digits filter(int depth, const uint8_t* digits, Digits free, Digits tried, uint64_t& work) {
    ++work;
    if (depth > last_) return tried;
    known_here_ = &known_[depth * words_], places_here_ = &places_[depth * words_];
    for (size_t word = 0; depth > 0 && word < words_; ++word) {
      const size_t before = (depth - 1) * words_ + word;
      (known_here_[word] = known_[before]).add(places_[before].weight, digits[depth - 1]);
    }
    work += words_;
    if (!(involved_ & only(depth))) return tried;
    const bool low_digits = accepted_ == kEqual && modulus_[depth] > 1 && checked_ & only(depth);
    Digits kept = 0;
    if (depth == last_) unsure_ = 0;
    depth_ = depth;
    for (; tried; tried &= tried - 1) {
      digit_ = lowest(tried), work += nodes_.size();
      if (low_digits && !congruent(Modulus(modulus_[depth]), &Amount::low)) continue;
      const Digits others = free & ~only(digit_);
      if (depth == last_ ? holds() : possible(others) & accepted_) kept |= only(digit_);
    }
    return kept;
  }

  // Whether these digits, which passed every filter, still need exact arithmetic.
  bool unsure(const uint8_t* digits) const { return unsure_ & only(digits[last_]); }

 private:
  static constexpr uint32_t kPrime = 2147483629;

  struct Node {
    Op op;
    int word = 0, left = 0, right = 0, first = 0;  // Its subtree starts at `first`.
    int ready = 0;                                 // The depth of its last letter.
    bool modular = true;                           // Not under % or in an exponent.
    Interval interval{};
    Ratio ratio{};
    Residue residue{};
  };

  // A number by its size (a lower bound from kHuge up), its low digits, and modulo kPrime.
  struct Amount {
    double size = 0;
    uint64_t low = 0, check = 0;

    void add(const Amount& unit, int times) {
      size += unit.size * times, low += unit.low * times, check += unit.check * times;
    }
  };

  // A letter's weight in a word, the weight of all later letters, and the least that they add.
  struct Place {
    Amount weight;
    double later = 0, least = 0;
  };

  void link(const Comparison& source) {
    std::vector<int> stack;
    nodes_.reserve(source.steps.size());
    for (const uint8_t step : source.steps) {
      Node node{Op(step)};
      const size_t operands = node.op == Op::word ? 0 : node.op == Op::negate ? 1 : 2;
      if (node.op > Op::power || stack.size() < operands) throw std::invalid_argument("bad steps");
      if (operands == 0) {
        node.word = int(words_++), node.first = int(nodes_.size());
      } else {
        node.left = stack[stack.size() - operands], node.right = stack.back();
        node.first = nodes_[node.left].first;
        stack.resize(stack.size() - operands);
      }
      stack.push_back(int(nodes_.size()));
      nodes_.push_back(node);
    }
    if (stack.size() != 2 || words_ != source.words.size())
      throw std::invalid_argument("bad steps");
    left_ = stack[0], right_ = stack[1];
    for (int i = right_; i >= 0; --i) {
      const Node& node = nodes_[i];
      if (node.op == Op::word) continue;
      nodes_[node.left].modular = node.modular && node.op != Op::remainder;
      nodes_[node.right].modular = nodes_[node.left].modular && node.op != Op::power;
    }
  }

  double size_of(int word) const {
    return known_here_[word].size + places_here_[word].weight.size * digit_;
  }

  // The outcomes that intervals leave open.
  int possible(Digits free) {
    const double least = free ? lowest(free) : 0, most = free ? highest(free) : 0;
    for (Node& node : nodes_) {
      if (node.op != Op::word) {
        node.interval = apply(node.op, nodes_[node.left].interval, nodes_[node.right].interval);
        continue;
      }
      const Place& place = places_here_[node.word];
      const double size = size_of(node.word), high = size + place.later * most;
      node.interval = {size + std::max(place.least, place.later * least), high};
      if (high >= kExact) {
        node.interval = Interval::around(node.interval.low, high >= kHuge ? kInfinity : high);
      }
    }
    const Interval a = nodes_[left_].interval, b = nodes_[right_].interval;
    return (a.low < b.high ? kLess : 0) | (a.high > b.low ? kGreater : 0) |
           (a.low <= b.high && b.low <= a.high ? kEqual : 0);
  }

  // The value of a subtree whose letters all have digits.
  Ratio exactly(int root) {
    for (int i = nodes_[root].first; i <= root; ++i) {
      Node& node = nodes_[i];
      node.ratio = node.op == Op::word
                       ? Ratio::of(size_of(node.word), 1)
                       : apply(node.op, nodes_[node.left].ratio, nodes_[node.right].ratio);
    }
    return nodes_[root].ratio;
  }

  bool congruent(Modulus modulus, uint64_t Amount::* part) {
    for (Node& node : nodes_) {
      if (!node.modular) continue;
      const Node &left = nodes_[node.left], &right = nodes_[node.right];
      if (node.op == Op::word) {
        const uint64_t weight = places_here_[node.word].weight.*part;
        node.residue = {modulus.reduce(known_here_[node.word].*part + weight * digit_), 1};
      } else if (node.op == Op::power) {
        const Ratio exponent = right.ready <= depth_ ? exactly(node.right) : Ratio::unknown();
        node.residue = modulus.power(left.residue, exponent);
      } else {
        node.residue = modulus.apply(node.op, left.residue, right.residue);
      }
    }
    return modulus.equal(nodes_[left_].residue, nodes_[right_].residue);
  }

  // With every digit known: false only if the comparison surely fails.
  bool holds() {
    const Ratio gap = apply(Op::subtract, exactly(left_), exactly(right_));
    if (gap.is_undefined()) return false;
    if (gap.known()) return accepted_ & (gap.above < 0 ? kLess : gap.above > 0 ? kGreater : kEqual);
    if (!(possible(0) & accepted_)) return false;
    if (accepted_ == kEqual && !congruent(Modulus(kPrime), &Amount::check)) return false;
    unsure_ |= only(digit_);
    return true;
  }

  int accepted_, left_ = 0, right_ = 0, last_ = 0;
  size_t words_ = 0;
  uint32_t widest_ = 1;  // The largest power of the base that a Modulus holds.
  std::vector<Node> nodes_;
  std::vector<Place> places_;  // By depth, then word.
  std::vector<Amount> known_;  // The same: what literals and earlier letters add up to.
  PerLetter<uint32_t> modulus_;
  uint64_t involved_ = 0, checked_ = 0;  // Depths with one of its letters; with news of low digits.
  Digits unsure_ = 0;

  // The trial under way.
  int depth_ = 0, digit_ = 0;
  Amount* known_here_ = nullptr;
  const Place* places_here_ = nullptr;
};

}  // namespace unriddle::alphametics
