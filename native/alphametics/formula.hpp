// A comparison of any two expressions, pruned by low digits and by intervals.
//
// Each operation is done for many trials at once, which pays for interpreting it.
#pragma once

#include <bitset>
#include <stdexcept>
#include <vector>

#include "alphametics/numbers.hpp"
#include "alphametics/sum.hpp"

namespace unriddle::alphametics {

// A digit for one letter, after those that its parent gave to the letters before.
struct Trial {
  Digits free;      // Still unused.
  uint16_t parent;  // Its place among the trials of the letter before.
  uint8_t digit;
  bool unsure;  // Exact arithmetic must confirm it.
};

using Trials = std::vector<Trial>;

// Keeps the trials for which passes(index) is true. Which those are cannot be predicted, so there
// is no branch.
template <class Passes>
void keep(Trials& trials, Passes&& passes) {
  size_t kept = 0;
  for (size_t i = 0; i < trials.size(); ++i) {
    const bool passed = passes(i);
    trials[kept] = trials[i], kept += passed;
  }
  trials.resize(kept);
}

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
    double widest = 1;
    for (; widest * plan.base <= Modulus::kLargest; ++columns) widest *= plan.base;
    const Modulus low(widest), prime(kPrime);
    std::vector<int> column_depth(columns, 0);  // When each low column has all its digits.
    places_.resize(words_ * plan.letters);
    known_.resize(plan.letters), known_[0].resize(words_);
    for (Node& node : nodes_) {
      if (node.op != Op::word) {
        node.ready = std::max(nodes_[node.left].ready, nodes_[node.right].ready);
        if (node.op == Op::power) checked_.set(nodes_[node.right].ready);
        continue;
      }
      const auto& word = source.words[node.word];
      Amount unit{1, 1, 1};
      for (size_t column = 0; column < word.size(); ++column) {
        const int symbol = word[word.size() - 1 - column];
        if (symbol < kFirstLetter) {
          known_[0][node.word].add(unit, symbol);
        } else {
          const int depth = depth_of[symbol - kFirstLetter];
          places_[depth * words_ + node.word].weight.add(unit, 1);
          node.ready = std::max(node.ready, depth), involved_.set(depth);
          if (node.modular && column < column_depth.size()) {
            column_depth[column] = std::max(column_depth[column], depth);
          }
        }
        unit = {std::min(unit.size * plan.base, kHuge), low.reduce(unit.low * plan.base),
                prime.reduce(unit.check * plan.base)};
      }
      node.rounded = unit.size >= kExact;
      last_ = std::max(last_, node.ready);
      for (int depth = plan.letters - 1; depth > 0; --depth) {
        const Place& next = places_[depth * words_ + node.word];
        Place& place = places_[(depth - 1) * words_ + node.word];
        const Digits allowed = plan.allowed[plan.order[depth]];
        const double blank = plan.is_blank(depth) ? next.weight.size : 0;
        place.later = next.later + (next.weight.size - blank);
        place.blanks = next.blanks + blank * highest(allowed);
        place.least = next.least + next.weight.size * lowest(allowed);
      }
    }
    modulus_.fill(1);
    for (int column = 0, depth = 0; column < columns; ++column) {
      depth = std::max(depth, column_depth[column]), checked_.set(depth);
      for (int later = depth; later < plan.letters; ++later) modulus_[later] *= plan.base;
    }
    involved_.set(last_);
  }

  size_t size() const { return nodes_.size(); }

  // Drops the trials of the letter at `depth` that surely fail.
  void filter(int depth, Trials& trials, uint64_t& work) {
    ++work;
    if (!involved_[depth]) return;
    depth_ = depth;
    auto due = [&] { return work += cost_ * (trials.size() + 32) / 8, !trials.empty(); };
    const bool equation = accepted_ == kEqual;
    if (equation && modulus_[depth] > 1 && checked_[depth] && due()) {
      vectorized([&] { keep_congruent(trials, Modulus(modulus_[depth]), &Amount::low); });
    }
    if (due()) vectorized([&] { keep_possible(trials); });
    if (depth != last_) return;
    if (equation && due()) keep_congruent(trials, Modulus(kPrime), &Amount::check);
    work += cost_ * trials.size();
    keep(trials, [&](size_t i) { return holds(trials[i]); });
  }

  // Readies it for the letter after `depth`, whose trials will have these parents.
  void descend(int depth, const Trials& parents, uint64_t& work) {
    if (depth >= last_) return;
    std::vector<Amount>& next = known_[depth + 1];
    if (next.size() < parents.size() * words_) next.resize(parents.size() * words_);
    const Place* places = &places_[depth * words_];
    Amount* out = next.data();
    for (const Trial& trial : parents) {
      const Amount* known = &known_[depth][trial.parent * words_];
      for (size_t w = 0; w < words_; ++w) (*out++ = known[w]).add(places[w].weight, trial.digit);
    }
    work += 1 + parents.size() * words_ / 8;
  }

 private:
  static constexpr double kPrime = 67108859;

  struct Node {
    Op op;
    int word = 0, left = 0, right = 0, first = 0;  // Its subtree starts at `first`.
    int ready = 0;                                 // The depth of its last letter.
    bool modular = true;                           // Not under % or in an exponent.
    bool rounded = false;                          // A word that may be too long for a double.
    int height = 0;                                // Its place on the stack.
    Ratio ratio{};
  };

  // A number by its size (a lower bound from kHuge up), its low digits, and modulo kPrime.
  struct Amount {
    double size = 0, low = 0, check = 0;

    void add(const Amount& unit, double times) {
      size += unit.size * times, low += unit.low * times, check += unit.check * times;
    }
  };

  // A letter's weight in a word, the weight of all later letters, the least that they and the
  // blanks add, and the most that the blanks do.
  struct Place {
    Amount weight;
    double later = 0, least = 0, blanks = 0;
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
      node.height = int(stack.size());
      stack.push_back(int(nodes_.size()));
      height_ = std::max(height_, stack.size());
      cost_ += node.op == Op::power ? 40 : node.op == Op::remainder ? 4 : 1;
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

  // Two numbers for each trial: an Interval or a Residue.
  struct Pairs {
    double *first, *second;
  };

  Pairs pairs(size_t height) {
    return {&stack_[2 * height * lanes_], &stack_[(2 * height + 1) * lanes_]};
  }

  // The stack has one more place, for the caller.
  Pairs make_room(size_t lanes) {
    lanes_ = lanes;
    if (const size_t size = 2 * (height_ + 1) * lanes; stack_.size() < size) stack_.resize(size);
    return pairs(height_);
  }

  double amount(int word, const Trial& trial, double Amount::* part) const {
    return known_[depth_][trial.parent * words_ + word].*part +
           places_[depth_ * words_ + word].weight.*part * trial.digit;
  }

  void load(int word, const Trials& trials, double Amount::* part, double* __restrict out) const {
    for (const Trial& trial : trials) *out++ = amount(word, trial, part);
  }

  // Replaces a node's operands by step(op, left, right). In each loop the operation is a constant.
  template <class Value, class Step>
  void combine(const Node& node, Step&& step) {
    const Pairs a = pairs(node.height), b = pairs(node.height + 1);
    auto loop = [&, lanes = lanes_](Op op) {
      for (size_t i = 0; i < lanes; ++i) {
        const Value left{a.first[i], a.second[i]};
        const auto [first, second] =
            step(op, left, op == Op::negate ? left : Value{b.first[i], b.second[i]});
        a.first[i] = first, a.second[i] = second;
      }
    };
    if (node.op == Op::add) return loop(Op::add);
    if (node.op == Op::subtract) return loop(Op::subtract);
    if (node.op == Op::multiply) return loop(Op::multiply);
    node.op == Op::divide ? loop(Op::divide) : loop(node.op);
  }

  // Keeps the trials for which intervals leave an accepted outcome open.
  void keep_possible(Trials& trials) {
    const size_t lanes = trials.size();
    const auto [least, most] = make_room(lanes);
    for (size_t i = 0; i < lanes; ++i) {
      const Digits free = trials[i].free;
      least[i] = free ? lowest(free) : 0, most[i] = highest(free | 1);
    }
    for (const Node& node : nodes_) {
      if (node.op != Op::word) {
        combine<Interval>(node, [](Op op, Interval a, Interval b) { return apply(op, a, b); });
        continue;
      }
      const auto [low, high] = pairs(node.height);
      const Place place = places_[depth_ * words_ + node.word];
      load(node.word, trials, &Amount::size, low);
      for (size_t i = 0; i < lanes; ++i) {
        high[i] = low[i] + place.later * most[i] + place.blanks;
        low[i] += std::max(place.least, place.later * least[i]);
      }
      for (size_t i = 0; node.rounded && i < lanes; ++i) {
        const Interval wide = Interval::around(low[i], high[i] >= kHuge ? kInfinity : high[i]);
        low[i] = wide.low, high[i] = wide.high;
      }
    }
    const Pairs a = pairs(0), b = pairs(1);
    keep(trials, [&](size_t i) {
      const double low = a.first[i], high = a.second[i];
      return accepted_ & ((low < b.second[i]) * kLess | (high > b.first[i]) * kGreater |
                          ((low <= b.second[i]) & (b.first[i] <= high)) * kEqual);
    });
  }

  void keep_congruent(Trials& trials, const Modulus modulus, double Amount::* part) {
    const size_t lanes = trials.size();
    make_room(lanes);
    auto step = [modulus](Op op, Residue a, Residue b) { return modulus.apply(op, a, b); };
    for (const Node& node : nodes_) {
      if (!node.modular) continue;
      const auto [above, below] = pairs(node.height);
      if (node.op == Op::word) {
        load(node.word, trials, part, above);
        for (size_t i = 0; i < lanes; ++i) above[i] = modulus.reduce(above[i]), below[i] = 1;
      } else if (node.op == Op::power) {
        const bool ready = nodes_[node.right].ready <= depth_;
        for (size_t i = 0; i < lanes; ++i) {
          const Ratio exponent = ready ? exactly(node.right, trials[i]) : Ratio::unknown();
          const Residue result = modulus.power({above[i], below[i]}, exponent);
          above[i] = result.above, below[i] = result.below;
        }
      } else {
        combine<Residue>(node, step);
      }
    }
    combine<Residue>(Node{Op::subtract}, step);
    keep(trials, [gap = pairs(0).first](size_t i) { return gap[i] == 0; });
  }

  // The value of a subtree whose letters all have digits.
  Ratio exactly(int root, const Trial& trial) {
    for (int i = nodes_[root].first; i <= root; ++i) {
      Node& node = nodes_[i];
      node.ratio = node.op == Op::word
                       ? Ratio::of(amount(node.word, trial, &Amount::size), 1)
                       : apply(node.op, nodes_[node.left].ratio, nodes_[node.right].ratio);
    }
    return nodes_[root].ratio;
  }

  // With every digit known: false only if the comparison surely fails.
  bool holds(Trial& trial) {
    const Ratio gap = apply(Op::subtract, exactly(left_, trial), exactly(right_, trial));
    if (gap.is_undefined()) return false;
    if (gap.known()) return accepted_ & (gap.above < 0 ? kLess : gap.above > 0 ? kGreater : kEqual);
    return trial.unsure = true;
  }

  int accepted_, left_ = 0, right_ = 0, last_ = 0;
  size_t words_ = 0, height_ = 0;
  uint64_t cost_ = 0;  // Of one pass over the nodes, for eight trials.
  std::vector<Node> nodes_;
  std::vector<Place> places_;  // By depth, then word.
  // By depth, parent and word: what literals and earlier letters add up to.
  std::vector<std::vector<Amount>> known_;
  PerLetter<uint32_t> modulus_;
  // Depths with one of its letters; with news of low digits.
  std::bitset<kMaxUnknowns> involved_, checked_;

  // The pass under way.
  int depth_ = 0;
  size_t lanes_ = 0;
  std::vector<double> stack_;
};

}  // namespace unriddle::alphametics
