// Finds the sets of words whose sum is another word in exactly one way.
#pragma once

#include <bitset>
#include <span>
#include <vector>

#include "alphametics/search.hpp"
#include "shared/workers.hpp"

namespace unriddle::alphametics {

struct Word {
  std::vector<uint8_t> symbols;
  std::bitset<256> letters;
};

// One worker's walk over the addends for one result. Words come longest first.
class Composer {
 public:
  // The addends of each sum with one solution, and of each that is too long to judge in 64 bits.
  std::vector<std::vector<int>> found;

  Composer(const std::vector<Word>& words, int base, bool lone_zero, int result, int addends,
           StopSignal& signal)
      : words_(words), base_(base), lone_zero_(lone_zero), result_(words[result]), signal_(signal) {
    chosen_.resize(addends), fitting_.resize(addends);
    // No weight can pass (addends + 1) * base^length.
    too_long_ = (addends + 1) * std::pow(base, result_.symbols.size()) > double(Sum::kSmall);
  }

  // Tries every set that starts with options[0] and goes on with later options.
  void extend(size_t count, std::span<const int> options, std::bitset<256> letters) {
    const Word& word = words_[chosen_[count] = options[0]];
    letters |= word.letters;
    if (++count == chosen_.size()) return judge();
    auto& fitting = fitting_[count];
    fitting.clear();
    for (const int other : options.subspan(1)) {
      if (int((letters | words_[other].letters).count()) <= base_) fitting.push_back(other);
    }
    signal_.check();
    for (size_t i = 0; i + chosen_.size() - count <= fitting.size(); ++i) {
      extend(count, std::span(fitting).subspan(i), letters);
    }
  }

 private:
  void judge() {
    if (too_long_ || unique()) found.push_back(chosen_);
  }

  bool unique() {
    Plan& plan = search_.plan;
    plan.base = base_, plan.letters = 0;
    std::array<int8_t, 256> number;
    number.fill(-1);
    PerLetter<int64_t> weights{};
    const auto add = [&](const Word& word, int64_t unit) {
      for (size_t i = word.symbols.size(); i--; unit *= base_) {
        int8_t& letter = number[word.symbols[i]];
        if (letter < 0) plan.allowed[letter = int8_t(plan.letters++)] = only(base_) - 1;
        weights[letter] += unit;
      }
      if (!lone_zero_ || word.symbols.size() > 1) plan.allowed[number[word.symbols[0]]] &= ~only(0);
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
    search_.sums.clear();
    search_.sums.emplace_back(plan, weights.data(), 0, 0);
    search_.restart();
    int solutions = 0;
    while (solutions < 2 && !search_.finished()) {
      solutions += search_.next(check_at_);
      if (search_.work >= check_at_) signal_.check(), check_at_ = search_.work + 100'000;
    }
    return solutions == 1;
  }

  const std::vector<Word>& words_;
  int base_;
  bool lone_zero_, too_long_;
  const Word& result_;
  StopSignal& signal_;
  std::vector<int> chosen_;
  std::vector<std::vector<int>> fitting_;  // The options left after each number of addends.
  Search search_;
  uint64_t check_at_ = 0;
};

}  // namespace unriddle::alphametics
