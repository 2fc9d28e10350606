// Composes alphametics: finds sets of words whose sum, or product, is a given word in exactly one
// way.
//
// In an alphametic, each letter stands for a different digit. Given MONEY as the result, it would
// find SEND + MORE. The words on the left are called operands, and no word is used twice. Sets of
// them are enumerated by backtracking, which drops a set once it has more different letters than
// there are digits. Each set that is left is solved by search.hpp, as far as a second solution.
//
// The `Search` of search.hpp calls the letters unknowns, numbers them from 0, and gives them digits
// in the order of its `Plan`. A letter's depth is its place in that order, and a trial is one digit
// tried for one letter. A set of digits is a bit mask, and singleton(d) is the set 1 << d.
//
// In a sum, a letter's weight is the total of its place values, with those in the result negative:
// TO + GO = OUT is 9*T + 10*G - 98*O - 10*U = 0. The heaviest letter has the largest absolute
// weight, here O.
//
// unriddle.alphametics.composition.word_search calls this, through `Vocabulary` in module.cpp.
#pragma once

#include <bitset>
#include <span>
#include <tuple>
#include <vector>

#include "alphametics/search.hpp"
#include "shared/workers.hpp"

namespace unriddle::alphametics {

// The letters of a word, as a set of bytes.
using LetterSet = std::bitset<256>;

struct Word {
  std::vector<uint8_t> symbols;  // Its spelling, with one byte for each letter.
  LetterSet letters;
  // The number that the word names, which is never negative. It serves doubly true sums, such as
  // THREE + SEVEN + TEN + TWENTY + THIRTY = SEVENTY, in which these numbers must add up too. For
  // ordinary sums and for all products the caller makes every value 0, so the tests on values pass.
  int value;

  int length() const { return int(symbols.size()); }
};

// The kind of puzzle that is wanted.
struct PuzzleKind {
  bool is_product;
  int min_operands, max_operands;
  int base;
  bool allows_lone_zero;  // Whether a word of one letter may be 0. No longer word may start with 0.
};

// A puzzle: the indices of its operands, and its solution. The solution has a digit for each
// different letter, from the letter with the lowest byte to the one with the highest. It is empty
// if the numbers were too large to settle the puzzle here, and Python must then solve it.
using ComposedPuzzle = std::tuple<std::vector<int>, std::vector<uint8_t>>;

// One thread's search for the puzzles whose result is words[result]. `signal.check()` throws if the
// user has pressed Ctrl-C.
class Composer {
 public:
  std::vector<ComposedPuzzle> found;

  Composer(const std::vector<Word>& words, const PuzzleKind& kind, int result, StopSignal& signal)
      : words_(words),
        kind_(kind),
        result_(words[result]),
        signal_(signal),
        options_after_(kind.max_operands) {}

  // Tries every set of operands that starts with options[0] and goes on with later options.
  //
  // The options are different indices into `words`, and there is at least one. The caller has left
  // out the result, and every word that is longer than the result, has a higher value, or has more
  // different letters together with the result than there are digits. So options[0] is not checked
  // here. The options come longest first, which lets the caller skip every start whose first word
  // is too short to be the longest operand.
  void search_from(std::span<const int> options) {
    add_operand(options, result_.letters, result_.value, result_.length());
  }

 private:
  // How often to check for Ctrl-C, in the steps that `Search::work` counts.
  static constexpr uint64_t kWorkBetweenChecks = 100'000;

  // Adds options[0] to the operands, tests that set, and then extends it with later options.
  // `letters` are those of the result and the earlier operands. `value_left` and `length_left` are
  // the result's value and length, less those of the earlier operands.
  void add_operand(std::span<const int> options, LetterSet letters, int value_left,
                   int length_left) {
    operands_.push_back(options[0]);
    const Word& word = words_[options[0]];
    const int count = int(operands_.size());
    letters |= word.letters;
    value_left -= word.value;
    length_left -= word.length();
    // A product is no longer than its factors put together, and at most one digit shorter than that
    // for each factor after the first. In `makes_too_long`, the new factor would bring the number
    // of factors after the first to `count`.
    const bool long_enough = !kind_.is_product || length_left <= 0;
    const auto makes_too_long = [&](const Word& factor) {
      return kind_.is_product && length_left - factor.length() + count + 1 <= 0;
    };
    if (count >= kind_.min_operands && value_left == 0 && long_enough) record_if_unique();

    if (count < kind_.max_operands) {
      auto& next_options = options_after_[count];
      next_options.clear();
      int64_t value_available = 0;
      for (const int index : options.subspan(1)) {
        const Word& other = words_[index];
        if (other.value > value_left || makes_too_long(other)) continue;
        if (int((letters | other.letters).count()) <= kind_.base) {
          next_options.push_back(index);
          value_available += other.value;
        }
      }
      signal_.check();
      // Stop when the options that remain are too few, or their values add up to too little.
      const int needed = std::max(1, kind_.min_operands - count);
      for (size_t i = 0; i + needed <= next_options.size() && value_available >= value_left; ++i) {
        add_operand(std::span(next_options).subspan(i), letters, value_left, length_left);
        value_available -= words_[next_options[i]].value;
      }
    }
    operands_.pop_back();
  }

  // Solves the puzzle with the present operands, and adds it to `found` if it has just one
  // solution. It is also added, without a solution, as soon as the search finds digits that it
  // cannot confirm: either columns of a sum were left out, or a product is `unsure`, which means
  // that its numbers were too large for the doubles in which the search compares the two sides.
  void record_if_unique() {
    unknown_of_.fill(-1);
    search_.plan.base = kind_.base;
    search_.plan.unknowns = 0;
    bool is_exact = true;
    if (kind_.is_product) {
      plan_product();
    } else {
      is_exact = plan_sum();
    }
    const int unknowns = search_.plan.unknowns;
    search_.restart();
    // `write_solution` puts a digit here for each unknown, and then a flag: 1 if they are unsure.
    std::array<uint8_t, kMaxBase + 1> row;
    int solutions = 0;
    while (solutions < 2 && !search_.finished()) {
      if (search_.find_next(check_at_)) {
        search_.write_solution(row.data());
        ++solutions;
        const bool unsure = row[unknowns];
        if (unsure || !is_exact) {
          found.push_back({operands_, {}});
          return;
        }
      }
      if (search_.work >= check_at_) {
        signal_.check();
        check_at_ = search_.work + kWorkBetweenChecks;
      }
    }
    if (solutions != 1) return;
    auto& [_, digits] = found.emplace_back(operands_, std::vector<uint8_t>());
    for (const int unknown : unknown_of_) {
      if (unknown >= 0) digits.push_back(row[unknown]);
    }
  }

  // Returns the unknown for the letter at this position of a word, and adds it to the plan if it is
  // new. If the letter leads the word, this also rules out 0 for it.
  int register_letter(const Word& word, int position) {
    Plan& plan = search_.plan;
    int8_t& unknown = unknown_of_[word.symbols[position]];
    if (unknown < 0) {
      unknown = int8_t(plan.unknowns++);
      plan.allowed[unknown] = singleton(kind_.base) - 1;  // This is every digit of the base.
    }
    if (position == 0 && (!kind_.allows_lone_zero || word.length() > 1)) {
      plan.allowed[unknown] &= ~singleton(0);
    }
    return unknown;
  }

  // Sets up the search for a sum, with the heaviest letters first, since their digits do most to
  // bound the total. Returns whether it is exact, which it is unless some columns on the right had
  // to be left out to fit 64 bits.
  bool plan_sum() {
    Plan& plan = search_.plan;
    // Columns are kept from the left, for as long as no weight could pass kMaxSmallWeight (2^50),
    // up to which the search's bounds cannot overflow. With k columns, each word adds less than
    // base^k to the size of a weight, and the words are the operands and the result.
    int dropped_columns = result_.length();
    for (auto max_weight = int64_t(operands_.size() + 1); dropped_columns; --dropped_columns) {
      max_weight *= kind_.base;
      if (max_weight > Sum::kMaxSmallWeight) break;
    }
    std::array<int64_t, kMaxBase> weights{};
    const auto add_word = [&](const Word& word, int64_t place_value) {
      for (int i = word.length() - dropped_columns; i-- > 0; place_value *= kind_.base) {
        weights[register_letter(word, i)] += place_value;
      }
    };
    add_word(result_, -1);
    for (const int addend : operands_) add_word(words_[addend], 1);

    for (int letter = 0; letter < plan.unknowns; ++letter) {  // This is an insertion sort.
      int depth = letter;
      while (depth && std::abs(weights[plan.order[depth - 1]]) < std::abs(weights[letter])) {
        plan.order[depth] = plan.order[depth - 1];
        --depth;
      }
      plan.order[depth] = uint8_t(letter);
    }
    const bool is_exact = dropped_columns == 0;
    if (is_exact) move_units_letters_up(weights);
    // The columns that were left out may carry into the rest, and n operands carry at most n - 1.
    const int64_t max_carry = is_exact ? 0 : int64_t(operands_.size()) - 1;
    // The kept columns of the operands, plus that carry, equal those of the result. So the weighted
    // sum of the digits must lie from -max_carry to 0. A `Sum` takes its range as the lowest value
    // and the width, which are -max_carry and max_carry.
    search_.sums.clear();
    search_.sums.emplace_back(plan, weights.data(), -max_carry, max_carry);
    return is_exact;
  }

  // Moves the letters of the units column up the order, to wherever that promises the fewest
  // trials.
  //
  // Once that column is filled, it must add up modulo the base, which leaves only one trial in
  // `base`. Against that, bounds on what the later letters can add prune best when heavy letters
  // come first. The estimate supposes that the share of trials that bounds leave is the share of
  // the weight that is still to come.
  void move_units_letters_up(const std::array<int64_t, kMaxBase>& weights) {
    const std::span order(search_.plan.order.data(), search_.plan.unknowns);
    // By letter: whether it affects the units column. Every other column adds a multiple of the
    // base to a weight, so these are the letters whose weights are not such multiples.
    std::array<bool, kMaxBase> in_units;
    double total_weight = 0, fewest_trials = kInfinity;
    int units_count = 0;
    for (const int letter : order) {
      total_weight += double(std::abs(weights[letter]));
      in_units[letter] = weights[letter] % kind_.base != 0;
      units_count += int(in_units[letter]);
    }

    std::array<uint8_t, kMaxBase> new_order, best_order;
    for (size_t unmoved = 0; unmoved < order.size(); ++unmoved) {
      if (unmoved && in_units[order[unmoved - 1]])
        continue;  // It gives the same order as the last.
      // The first letters stay, the other letters of the units column follow, and then the rest.
      auto end = std::copy_n(order.begin(), unmoved, new_order.begin());
      for (const bool units : {true, false}) {
        end = std::copy_if(order.begin() + unmoved, order.end(), end,
                           [&](int letter) { return in_units[letter] == units; });
      }
      double assignments = 1, weight_left = total_weight, trials = 0;
      for (int depth = 0, units_left = units_count; size_t(depth) < order.size(); ++depth) {
        const int letter = new_order[depth];
        assignments *= kind_.base - depth;
        weight_left -= double(std::abs(weights[letter]));
        if (in_units[letter] && --units_left == 0) assignments /= kind_.base;
        trials += assignments * weight_left;
      }
      if (trials < fewest_trials) {
        fewest_trials = trials;
        best_order = new_order;
      }
    }
    std::copy_n(best_order.begin(), order.size(), order.begin());
  }

  // Sets up the search for a product. Its letters go column by column from the right, so that the
  // last digits prune early.
  void plan_product() {
    std::vector<const Word*> rows;
    for (const int factor : operands_) rows.push_back(&words_[factor]);
    rows.push_back(&result_);
    // It starts with no opcodes and an empty word for each row, and its sides must be equal.
    Comparison equation{{}, std::vector<std::vector<uint8_t>>(rows.size()), kEqual};
    for (int column = 1; column <= result_.length(); ++column) {
      for (const Word* word : rows) {
        if (column <= word->length()) register_letter(*word, word->length() - column);
      }
    }
    // In postfix order, the two sides of A * B * C = D are written as A B * C * D. In the
    // equation's words, a byte below kFirstUnknown (64) is a literal digit, and unknown n is
    // kFirstUnknown + n.
    for (size_t i = 0; i < rows.size(); ++i) {
      for (const uint8_t symbol : rows[i]->symbols) {
        equation.words[i].push_back(uint8_t(kFirstUnknown + unknown_of_[symbol]));
      }
      equation.opcodes.push_back(uint8_t(Op::word));
      if (i > 0 && i < operands_.size()) equation.opcodes.push_back(uint8_t(Op::multiply));
    }
    Plan& plan = search_.plan;
    std::iota(plan.order.begin(), plan.order.begin() + plan.unknowns, 0);
    search_.formulas.clear();
    search_.formulas.emplace_back(plan, equation);
  }

  const std::vector<Word>& words_;
  PuzzleKind kind_;
  const Word& result_;
  StopSignal& signal_;
  std::vector<int> operands_;                    // Indices into `words_`.
  std::vector<std::vector<int>> options_after_;  // At n: the words that fit after n operands.
  std::array<int8_t, 256> unknown_of_{};         // By symbol. It is -1 if the puzzle lacks it.
  Search search_;
  uint64_t check_at_ = 0;  // The search's work at which to check for Ctrl-C next.
};

}  // namespace unriddle::alphametics
