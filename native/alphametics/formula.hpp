// A constraint of an alphametic that compares any two expressions, such as AB * CD = EFG.
//
// An unknown is a letter, whose digit differs from every other letter's, or a blank, which may
// repeat a digit. search.hpp gives them digits in the order of a `Plan`, and an unknown's depth is
// its place in that order. At each depth it asks each `Formula` to drop the partial assignments,
// called trials, that surely fail. It has three tests:
//
// 1. Once the last n digits of every word are known, an equation must hold modulo base^n.
// 2. At any depth, intervals around the two sides must leave an accepted outcome possible.
// 3. With every digit known, an equation must hold modulo a prime, and the sides are then compared
//    as exact fractions. A trial that those cannot decide is marked for Python to confirm.
//
// The expressions are run on a stack machine, with the arithmetic of numbers.hpp: `Residue` is a
// fraction modulo a `Modulus`, `Interval` is bounds on a value, and `Ratio` is an exact fraction
// that may be unknown or undefined. All are made of doubles, which are exact below kExactBelow.
// Each operation is done for a whole batch of trials at once, which pays for interpreting it.
// `compile_formula` in unriddle/kernels/alphametics.py writes the programs.
#pragma once

#include <bitset>
#include <stdexcept>
#include <vector>

#include "alphametics/numbers.hpp"
#include "alphametics/plan.hpp"

namespace unriddle::alphametics {

// A digit for one unknown, after those that its parent and ancestors gave to the unknowns before.
struct Trial {
  Digits unused;    // The digits that no letter has taken yet.
  uint16_t parent;  // The parent's index among the trials of the depth before.
  uint8_t digit;
  bool unsure;  // Whether exact arithmetic must confirm it.
};

using Trials = std::vector<Trial>;

// Keeps the trials for which passes(index) is true, in order. Which those are cannot be predicted,
// so there is no branch.
template <class Passes>
void keep_if(Trials& trials, Passes&& passes) {
  size_t kept = 0;
  for (size_t i = 0; i < trials.size(); ++i) {
    const bool passed = passes(i);
    trials[kept] = trials[i];
    kept += passed;
  }
  trials.resize(kept);
}

// In a word, a symbol below this is a literal digit, and unknown n is kFirstUnknown + n.
constexpr int kFirstUnknown = 64;

// How the left side may compare with the right. A comparison accepts a set of these, so that <= is
// kLess | kEqual.
enum Outcome : int { kLess = 1, kEqual = 2, kGreater = 4 };

// The program of a formula.
struct Comparison {
  std::vector<uint8_t> opcodes;  // The left side and then the right, as `Op`s in postfix order.
  std::vector<std::vector<uint8_t>> words;  // The symbols of the word that each Op::word pushes.
  int accepted;                             // A set of `Outcome`s.
};

// A comparison, prepared for one order of the unknowns. It also holds the values of its words for
// the trials in hand, so each search needs its own.
class Formula {
 public:
  Formula(const Plan& plan, const Comparison& comparison) : accepted_(comparison.accepted) {
    build_nodes(comparison);
    PerUnknown<int> depth_of{};
    for (int depth = 0; depth < plan.unknowns; ++depth) depth_of[plan.order[depth]] = depth;

    // The low columns are as many of a word's last digits as fit a `Modulus`.
    int low_columns = 0;
    double low_range = 1;
    for (; low_range * plan.base <= Modulus::kLargest; ++low_columns) low_range *= plan.base;
    const Modulus low_modulus(low_range), prime(kPrime);
    std::vector<int> column_depth(low_columns, 0);  // When each low column has all its digits.

    weights_.resize(word_count_ * plan.unknowns);
    partial_values_.resize(plan.unknowns);
    partial_values_[0].resize(word_count_);
    for (Node& node : nodes_) {
      if (node.op != Op::word) {
        node.last_depth = std::max(nodes_[node.left].last_depth, nodes_[node.right].last_depth);
        if (node.op == Op::power) tests_low_digits_.set(nodes_[node.right].last_depth);
        continue;
      }
      // Read the word from the right, and credit each place value to the symbol that stands there.
      const auto& word = comparison.words[node.word];
      Amount place_value{1, 1, 1};
      for (size_t column = 0; column < word.size(); ++column) {
        const int symbol = word[word.size() - 1 - column];
        if (symbol < kFirstUnknown) {
          partial_values_[0][node.word].add(place_value, symbol);
        } else {
          const int depth = depth_of[symbol - kFirstUnknown];
          weights_[depth * word_count_ + node.word].own.add(place_value, 1);
          node.last_depth = std::max(node.last_depth, depth);
          involved_.set(depth);
          if (node.modular && column < column_depth.size()) {
            column_depth[column] = std::max(column_depth[column], depth);
          }
        }
        place_value = {std::min(place_value.size * plan.base, kHuge),
                       low_modulus.reduce(place_value.low_digits * plan.base),
                       prime.reduce(place_value.mod_prime * plan.base)};
      }
      node.rounded = place_value.size >= kExactBelow;
      last_depth_ = std::max(last_depth_, node.last_depth);
      sum_later_weights(plan, node.word);
    }

    // A column joins the modulus at the depth where it and all those to its right are complete.
    modulus_.fill(1);
    for (int column = 0, depth = 0; column < low_columns; ++column) {
      depth = std::max(depth, column_depth[column]);
      tests_low_digits_.set(depth);
      for (int later = depth; later < plan.unknowns; ++later) modulus_[later] *= plan.base;
    }
    involved_.set(last_depth_);  // Even a formula with no unknowns must be tested once.
  }

  size_t node_count() const { return nodes_.size(); }

  // Drops the trials of the unknown at `depth` that surely fail, and adds its cost to `work`, the
  // search's count of steps.
  void filter(int depth, Trials& trials, uint64_t& work) {
    ++work;
    if (!involved_[depth]) return;
    depth_ = depth;
    // This charges for a pass over the nodes, with an overhead worth 32 trials, and returns whether
    // any trial is left to test.
    auto begin_pass = [&] {
      work += pass_cost_ * (trials.size() + 32) / 8;
      return !trials.empty();
    };
    const bool is_equation = accepted_ == kEqual;
    if (is_equation && modulus_[depth] > 1 && tests_low_digits_[depth] && begin_pass()) {
      vectorized([&] { keep_congruent(trials, Modulus(modulus_[depth]), &Amount::low_digits); });
    }
    if (begin_pass()) vectorized([&] { keep_within_intervals(trials); });
    if (depth != last_depth_) return;
    if (is_equation && begin_pass()) keep_congruent(trials, Modulus(kPrime), &Amount::mod_prime);
    work += pass_cost_ * trials.size();
    keep_if(trials, [&](size_t i) { return may_hold(trials[i]); });
  }

  // Records the words' values after each of these trials at `depth`, which are to be the parents of
  // the trials at the next depth.
  void descend(int depth, const Trials& parents, uint64_t& work) {
    if (depth >= last_depth_) return;
    std::vector<Amount>& next = partial_values_[depth + 1];
    if (next.size() < parents.size() * word_count_) next.resize(parents.size() * word_count_);
    const Weights* weights = &weights_[depth * word_count_];
    Amount* out = next.data();
    for (const Trial& trial : parents) {
      const Amount* before = &partial_values_[depth][trial.parent * word_count_];
      for (size_t w = 0; w < word_count_; ++w, ++out) {
        *out = before[w];
        out->add(weights[w].own, trial.digit);
      }
    }
    work += 1 + parents.size() * word_count_ / 8;
  }

 private:
  static constexpr double kPrime = 67108859;  // The largest prime that a `Modulus` can take.

  // One opcode, as a node of an expression tree. The nodes are stored in postfix order.
  struct Node {
    Op op;
    int word = 0;             // For Op::word, the index of the word.
    int left = 0, right = 0;  // The operands' nodes. For Op::negate, both are the same.
    int subtree_start = 0;    // The first node of its subtree.
    int last_depth = 0;       // The depth at which all its unknowns have digits.
    bool modular = true;      // False under % or in an exponent, where residues are no use.
    bool rounded = false;     // Whether it is a word that may be too long for a double.
    int stack_slot = 0;       // Where its value goes on the stack.
    Ratio ratio{};            // Scratch space for `exact_value`.
  };

  // A whole number in the three forms that the tests need.
  struct Amount {
    double size = 0;        // The number itself, though only a lower bound from kHuge (1e300) up.
    double low_digits = 0;  // A number that has the same low columns.
    double mod_prime = 0;   // A number that is congruent to it modulo kPrime.

    void add(const Amount& amount, double times) {
      size += amount.size * times;
      low_digits += amount.low_digits * times;
      mod_prime += amount.mod_prime * times;
    }
  };

  // What the unknown at one depth, and those after it, contribute to one word. An unknown's weight
  // is the number by which its digit is multiplied in the word's value.
  struct Weights {
    Amount own;                    // The sum of the unknown's place values: 101 for A in ABA.
    double later_letters = 0;      // The total weight of the later letters.
    double later_least = 0;        // The least that the later letters and blanks add.
    double later_blanks_most = 0;  // The most that the later blanks add.
  };

  static size_t operand_count(Op op) {
    if (op == Op::word) return 0;
    return op == Op::negate ? 1 : 2;
  }

  // Returns roughly how long an operation takes, where an addition takes 1.
  static int relative_cost(Op op) {
    if (op == Op::power) return 40;
    return op == Op::remainder ? 4 : 1;
  }

  // Turns the opcodes into the trees of the two sides, or throws if they do not make two.
  void build_nodes(const Comparison& comparison) {
    std::vector<int> stack;
    nodes_.reserve(comparison.opcodes.size());
    for (const uint8_t opcode : comparison.opcodes) {
      Node node{Op(opcode)};
      const size_t operands = operand_count(node.op);
      if (node.op > Op::power || stack.size() < operands) throw std::invalid_argument("bad steps");
      if (operands == 0) {
        node.word = int(word_count_++);
        node.subtree_start = int(nodes_.size());
      } else {
        node.left = stack[stack.size() - operands];
        node.right = stack.back();
        node.subtree_start = nodes_[node.left].subtree_start;
        stack.resize(stack.size() - operands);
      }
      node.stack_slot = int(stack.size());
      stack.push_back(int(nodes_.size()));
      stack_height_ = std::max(stack_height_, stack.size());
      pass_cost_ += relative_cost(node.op);
      nodes_.push_back(node);
    }
    if (stack.size() != 2 || word_count_ != comparison.words.size()) {
      throw std::invalid_argument("bad steps");
    }
    left_root_ = stack[0];
    right_root_ = stack[1];
    // Going backwards reaches each node before its operands.
    for (int i = right_root_; i >= 0; --i) {
      const Node& node = nodes_[i];
      if (node.op == Op::word) continue;
      nodes_[node.left].modular = node.modular && node.op != Op::remainder;
      nodes_[node.right].modular = nodes_[node.left].modular && node.op != Op::power;
    }
  }

  // Fills in the `later_` fields of a word's weights at each depth, from their `own` fields.
  void sum_later_weights(const Plan& plan, int word) {
    for (int depth = plan.unknowns - 1; depth > 0; --depth) {
      const Weights& next = weights_[depth * word_count_ + word];
      Weights& weights = weights_[(depth - 1) * word_count_ + word];
      const Digits allowed = plan.allowed[plan.order[depth]];
      const double blank_weight = plan.is_blank(depth) ? next.own.size : 0;
      weights.later_letters = next.later_letters + (next.own.size - blank_weight);
      weights.later_blanks_most = next.later_blanks_most + blank_weight * highest(allowed);
      weights.later_least = next.later_least + next.own.size * lowest(allowed);
    }
  }

  // A slot of the stack. It holds the two numbers of an `Interval` or a `Residue` for each trial,
  // in two arrays, so that loops over the trials are vectorized.
  struct Slot {
    double *first, *second;
  };

  Slot slot_at(size_t index) {
    return {&stack_[2 * index * lanes_], &stack_[(2 * index + 1) * lanes_]};
  }

  // Sizes the stack for `lanes` trials, and returns a spare slot above it for the caller's use.
  Slot prepare_stack(size_t lanes) {
    lanes_ = lanes;
    const size_t size = 2 * (stack_height_ + 1) * lanes;
    if (stack_.size() < size) stack_.resize(size);
    return slot_at(stack_height_);
  }

  // Returns one form of a word's value after a trial, with 0 for the unknowns that come later.
  double word_value(int word, const Trial& trial, double Amount::* form) const {
    return partial_values_[depth_][trial.parent * word_count_ + word].*form +
           weights_[depth_ * word_count_ + word].own.*form * trial.digit;
  }

  void load_word(int word, const Trials& trials, double Amount::* form,
                 double* __restrict out) const {
    for (const Trial& trial : trials) *out++ = word_value(word, trial, form);
  }

  // Replaces a node's operands on the stack by operate(op, left, right), for every trial. Each
  // common operation gets a copy of the loop in which `op` is a constant, so that it can be
  // vectorized.
  template <class Value, class Operate>
  void apply_node(const Node& node, Operate&& operate) {
    const Slot a = slot_at(node.stack_slot), b = slot_at(node.stack_slot + 1);
    auto loop = [&, lanes = lanes_](Op op) {
      for (size_t i = 0; i < lanes; ++i) {
        const Value left{a.first[i], a.second[i]};
        const auto [first, second] =
            operate(op, left, op == Op::negate ? left : Value{b.first[i], b.second[i]});
        a.first[i] = first;
        a.second[i] = second;
      }
    };
    if (node.op == Op::add) return loop(Op::add);
    if (node.op == Op::subtract) return loop(Op::subtract);
    if (node.op == Op::multiply) return loop(Op::multiply);
    if (node.op == Op::divide) return loop(Op::divide);
    loop(node.op);
  }

  // Keeps the trials for which intervals around the two sides leave an accepted outcome possible.
  void keep_within_intervals(Trials& trials) {
    const size_t lanes = trials.size();
    // Every later letter will take a digit between the lowest and the highest that are unused.
    const auto [least_digit, most_digit] = prepare_stack(lanes);
    for (size_t i = 0; i < lanes; ++i) {
      const Digits unused = trials[i].unused;
      least_digit[i] = unused ? lowest(unused) : 0;
      most_digit[i] = highest(unused | 1);
    }
    for (const Node& node : nodes_) {
      if (node.op != Op::word) {
        apply_node<Interval>(node, [](Op op, Interval a, Interval b) { return apply(op, a, b); });
        continue;
      }
      const auto [low, high] = slot_at(node.stack_slot);
      const Weights weights = weights_[depth_ * word_count_ + node.word];
      load_word(node.word, trials, &Amount::size, low);
      for (size_t i = 0; i < lanes; ++i) {
        high[i] = low[i] + weights.later_letters * most_digit[i] + weights.later_blanks_most;
        low[i] += std::max(weights.later_least, weights.later_letters * least_digit[i]);
      }
      for (size_t i = 0; node.rounded && i < lanes; ++i) {
        const Interval wide = Interval::widened(low[i], high[i] >= kHuge ? kInfinity : high[i]);
        low[i] = wide.low;
        high[i] = wide.high;
      }
    }
    const Slot left = slot_at(0), right = slot_at(1);
    keep_if(trials, [&](size_t i) {
      // The possible outcomes are gathered by arithmetic, since branches could not be predicted.
      const double low = left.first[i], high = left.second[i];
      const bool may_be_less = low < right.second[i];
      const bool may_be_greater = high > right.first[i];
      const bool may_be_equal = (low <= right.second[i]) & (right.first[i] <= high);
      return accepted_ & (may_be_less * kLess | may_be_greater * kGreater | may_be_equal * kEqual);
    });
  }

  // Keeps the trials for which the two sides may be congruent. `form` picks the form of an `Amount`
  // that suits the modulus.
  void keep_congruent(Trials& trials, const Modulus modulus, double Amount::* form) {
    const size_t lanes = trials.size();
    prepare_stack(lanes);
    auto operate = [modulus](Op op, Residue a, Residue b) { return modulus.apply(op, a, b); };
    for (const Node& node : nodes_) {
      if (!node.modular) continue;
      const auto [numerator, denominator] = slot_at(node.stack_slot);
      if (node.op == Op::word) {
        load_word(node.word, trials, form, numerator);
        for (size_t i = 0; i < lanes; ++i) {
          numerator[i] = modulus.reduce(numerator[i]);
          denominator[i] = 1;
        }
      } else if (node.op == Op::power) {
        // An exponent's residue is no use, so its exact value is needed.
        const bool has_digits = nodes_[node.right].last_depth <= depth_;
        for (size_t i = 0; i < lanes; ++i) {
          const Ratio exponent = has_digits ? exact_value(node.right, trials[i]) : Ratio::unknown();
          const Residue result = modulus.power({numerator[i], denominator[i]}, exponent);
          numerator[i] = result.numerator;
          denominator[i] = result.denominator;
        }
      } else {
        apply_node<Residue>(node, operate);
      }
    }
    // The two sides are in slots 0 and 1, and this leaves their difference in slot 0.
    apply_node<Residue>(Node{Op::subtract}, operate);
    keep_if(trials, [difference = slot_at(0).first](size_t i) { return difference[i] == 0; });
  }

  // Returns the value of a subtree whose unknowns all have digits.
  Ratio exact_value(int root, const Trial& trial) {
    for (int i = nodes_[root].subtree_start; i <= root; ++i) {
      Node& node = nodes_[i];
      if (node.op == Op::word) {
        node.ratio = Ratio::of(word_value(node.word, trial, &Amount::size), 1);
      } else {
        node.ratio = apply(node.op, nodes_[node.left].ratio, nodes_[node.right].ratio);
      }
    }
    return nodes_[root].ratio;
  }

  // Returns false if the comparison surely fails, once every digit is known. If fractions cannot
  // decide it, this marks the trial as unsure and returns true.
  bool may_hold(Trial& trial) {
    const Ratio difference =
        apply(Op::subtract, exact_value(left_root_, trial), exact_value(right_root_, trial));
    if (difference.is_undefined()) return false;
    if (!difference.is_known()) {
      trial.unsure = true;
      return true;
    }
    if (difference.numerator < 0) return accepted_ & kLess;
    if (difference.numerator > 0) return accepted_ & kGreater;
    return accepted_ & kEqual;
  }

  int accepted_;
  int left_root_ = 0, right_root_ = 0;
  int last_depth_ = 0;  // The depth at which all its unknowns have digits.
  size_t word_count_ = 0, stack_height_ = 0;
  uint64_t pass_cost_ = 0;  // The work of one pass over the nodes, for eight trials.
  std::vector<Node> nodes_;
  std::vector<Weights> weights_;  // By depth, then word.
  // By depth, then parent and word: what the literal digits and the earlier unknowns add up to.
  std::vector<std::vector<Amount>> partial_values_;
  PerUnknown<uint32_t> modulus_;        // By depth: base^n, where n low columns are complete.
  std::bitset<kMaxUnknowns> involved_;  // The depths whose unknown occurs in the formula.
  // The depths that complete a low column or an exponent. At others the test would find nothing
  // new.
  std::bitset<kMaxUnknowns> tests_low_digits_;

  // These describe the pass that is under way.
  int depth_ = 0;
  size_t lanes_ = 0;  // The number of trials.
  std::vector<double> stack_;
};

}  // namespace unriddle::alphametics
