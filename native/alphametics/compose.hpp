// Finds the sets of words whose sum, or product, is another word in exactly one way.
#pragma once

#include <bitset>
#include <span>
#include <tuple>
#include <vector>

#include "alphametics/search.hpp"
#include "shared/workers.hpp"

namespace unriddle::alphametics {

struct Word {
  std::vector<uint8_t> symbols;
  std::bitset<256> letters;
  int worth;  // The number that it names. Those of a puzzle must add up too, as 0s always do.

  int length() const { return int(symbols.size()); }
};

struct Goal {
  bool product;
  int fewest, most, base;
  bool lone_zero;
};

// The words, and a digit for each symbol in rising order; or none, if 64 bits could not judge it.
using Composed = std::tuple<std::vector<int>, std::vector<uint8_t>>;

// One worker's walk over the words that may make one result. Words come longest first.
class Composer {
 public:
  std::vector<Composed> found;

  Composer(const std::vector<Word>& words, const Goal& goal, int result, StopSignal& signal)
      : words_(words), goal_(goal), result_(words[result]), signal_(signal), fitting_(goal.most) {}

  // Tries every set that starts with options[0] and goes on with later options.
  void from(std::span<const int> options) {
    extend(options, result_.letters, result_.worth, result_.length());
  }

 private:
  // `worth` and `length` are what the result has, less the words chosen so far.
  void extend(std::span<const int> options, std::bitset<256> letters, int worth, int length) {
    const Word& word = words_[chosen_.emplace_back(options[0])];
    const int count = int(chosen_.size());
    letters |= word.letters, worth -= word.worth, length -= word.length();
    // Each factor but the first adds its length to a product, or one less.
    const auto fits = [&](int left, int factors) { return !goal_.product || left + factors > 0; };
    if (count >= goal_.fewest && worth == 0 && (!goal_.product || length <= 0)) judge();
    if (count < goal_.most) {
      auto& fitting = fitting_[count];
      fitting.clear();
      int64_t available = 0;
      for (const int n : options.subspan(1)) {
        const Word& other = words_[n];
        if (other.worth > worth || !fits(length - other.length(), count + 1)) continue;
        if (int((letters | other.letters).count()) <= goal_.base) {
          fitting.push_back(n), available += other.worth;
        }
      }
      signal_.check();
      for (size_t i = 0;
           i + std::max(1, goal_.fewest - count) <= fitting.size() && available >= worth; ++i) {
        extend(std::span(fitting).subspan(i), letters, worth, length);
        available -= words_[fitting[i]].worth;
      }
    }
    chosen_.pop_back();
  }

  void judge() {
    number_.fill(-1);
    search_.plan.base = goal_.base, search_.plan.letters = 0;
    const bool whole = goal_.product ? plan_product() : plan_sum();
    const int letters = search_.plan.letters;
    search_.restart();
    std::array<uint8_t, kMaxBase + 1> row;
    int solutions = 0;
    while (solutions < 2 && !search_.finished()) {
      if (search_.next(check_at_)) {
        search_.report(row.data()), ++solutions;
        if (row[letters] || !whole) return void(found.push_back({chosen_, {}}));
      }
      if (search_.work >= check_at_) signal_.check(), check_at_ = search_.work + 100'000;
    }
    if (solutions != 1) return;
    auto& [_, digits] = found.emplace_back(chosen_, std::vector<uint8_t>());
    for (const int letter : number_) {
      if (letter >= 0) digits.push_back(row[letter]);
    }
  }

  // The number of a word's letter, given when it is first met.
  int letter_at(const Word& word, int place) {
    Plan& plan = search_.plan;
    int8_t& letter = number_[word.symbols[place]];
    if (letter < 0) plan.allowed[letter = int8_t(plan.letters++)] = only(goal_.base) - 1;
    if (place == 0 && (!goal_.lone_zero || word.length() > 1)) plan.allowed[letter] &= ~only(0);
    return letter;
  }

  // The heaviest letters go first. False if it had to leave out low columns, to fit 64 bits.
  bool plan_sum() {
    Plan& plan = search_.plan;
    int cut = result_.length();
    for (auto most = int64_t(chosen_.size() + 1); cut && (most *= goal_.base) <= Sum::kSmall;)
      --cut;
    std::array<int64_t, kMaxBase> weights{};
    const auto add = [&](const Word& word, int64_t unit) {
      for (int i = word.length() - cut; i-- > 0; unit *= goal_.base)
        weights[letter_at(word, i)] += unit;
    };
    add(result_, -1);
    for (const int addend : chosen_) add(words_[addend], 1);
    for (int letter = 0; letter < plan.letters; ++letter) {
      int depth = letter;
      for (; depth && std::abs(weights[plan.order[depth - 1]]) < std::abs(weights[letter]);
           --depth) {
        plan.order[depth] = plan.order[depth - 1];
      }
      plan.order[depth] = uint8_t(letter);
    }
    if (!cut) advance_units(weights);
    const int64_t carry = cut ? int64_t(chosen_.size()) - 1 : 0;
    search_.sums.clear();
    search_.sums.emplace_back(plan, weights.data(), -carry, carry);
    return !cut;
  }

  // Once the units column is filled, one trial in `base` is left. Its letters move up to wherever
  // that promises the fewest trials, if bounds leave as large a share as there is weight to come.
  void advance_units(const std::array<int64_t, kMaxBase>& weights) {
    const std::span order(search_.plan.order.data(), search_.plan.letters);
    std::array<bool, kMaxBase> units;
    double whole = 0, least = kInfinity;
    int count = 0;
    for (const int n : order)
      whole += double(std::abs(weights[n])), count += units[n] = weights[n] % goal_.base;
    std::array<uint8_t, kMaxBase> tried, best;
    for (size_t ahead = 0; ahead < order.size(); ++ahead) {
      if (ahead && units[order[ahead - 1]]) continue;  // The same order as the last.
      auto end = std::copy_n(order.begin(), ahead, tried.begin());
      for (const bool first : {true, false}) {
        end = std::copy_if(order.begin() + ahead, order.end(), end,
                           [&](int n) { return units[n] == first; });
      }
      double ways = 1, rest = whole, trials = 0;
      for (int depth = 0, open = count; size_t(depth) < order.size(); ++depth) {
        ways *= goal_.base - depth, rest -= double(std::abs(weights[tried[depth]]));
        if (units[tried[depth]] && !--open) ways /= goal_.base;
        trials += ways * rest;
      }
      if (trials < least) least = trials, best = tried;
    }
    std::copy_n(best.begin(), order.size(), order.begin());
  }

  // Column by column from the right, where low digits prune.
  bool plan_product() {
    std::vector<const Word*> rows;
    for (const int factor : chosen_) rows.push_back(&words_[factor]);
    rows.push_back(&result_);
    Comparison equation{{}, std::vector<std::vector<uint8_t>>(rows.size()), kEqual};
    for (int column = 1; column <= result_.length(); ++column) {
      for (const Word* word : rows) {
        if (column <= word->length()) letter_at(*word, word->length() - column);
      }
    }
    for (size_t i = 0; i < rows.size(); ++i) {
      for (const uint8_t symbol : rows[i]->symbols) {
        equation.words[i].push_back(uint8_t(kFirstLetter + number_[symbol]));
      }
      equation.steps.push_back(uint8_t(Op::word));
      if (i > 0 && i < chosen_.size()) equation.steps.push_back(uint8_t(Op::multiply));
    }
    Plan& plan = search_.plan;
    std::iota(plan.order.begin(), plan.order.begin() + plan.letters, 0);
    search_.formulas.clear();
    search_.formulas.emplace_back(plan, equation);
    return true;
  }

  const std::vector<Word>& words_;
  Goal goal_;
  const Word& result_;
  StopSignal& signal_;
  std::vector<int> chosen_;
  std::vector<std::vector<int>> fitting_;  // The options left after each number of words.
  std::array<int8_t, 256> number_{};       // By symbol; negative if the puzzle lacks it.
  Search search_;
  uint64_t check_at_ = 0;
};

}  // namespace unriddle::alphametics
