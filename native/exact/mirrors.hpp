// What symmetry saves the search: guesses that mirror another, and nodes that do.
#pragma once

#include "exact/guess_bounds.hpp"
#include "shared/symmetry.hpp"

namespace unriddle::exact {

// Numbers each code by reading it in base `symbols`.
class Numbering {
 public:
  Numbering(const Problem& problem, bool symmetric) {
    const int length = problem.rule.length;
    if (!symmetric || problem.weighted) return;
    symbols = 1 + *std::max_element(problem.code(0), problem.code(0) + problem.guesses * length);
    size_t size = 1;
    for (int p = length; p--; size *= symbols) {
      if (symbols > Symmetry::kMaxSymbols || size * symbols > size_t{1} << 20) return;
      worth[p] = uint32_t(size);
    }
    guess_at.assign(size, kNoGuess);
    for (Guess guess = 0; guess < problem.guesses; ++guess) {
      guess_at[std::inner_product(worth, worth + length, problem.code(guess), 0u)] = guess;
    }
  }

  static constexpr Guess kNoGuess = ~Guess{0};
  int symbols = 0;
  uint32_t worth[kMaxLength] = {};
  std::vector<Guess> guess_at;  // Empty when symmetry is not used.
};

class Mirrors {
 public:
  Mirrors(const Problem& problem, const Numbering& numbering)
      : problem_(problem),
        numbering_(numbering),
        length_(problem.rule.length),
        symmetry_(length_, numbering.symbols) {}

  // Finds permutations that map the node to itself. Returns roughly how many they generate.
  size_t find(const Node& node) {
    moves_.clear();
    if (numbering_.guess_at.empty()) return 1;
    marks_.resize(problem_.guesses);
    take_profile(node);
    uint32_t reached[kMaxLength] = {};
    return symmetry_.find(problem_.guesses, [&](const Symmetry::Permutation& permutation) {
      Move move{{}, permutation.symbol};
      for (int p = 0; p < length_; ++p) move.worth[p] = numbering_.worth[permutation.place[p]];
      if (!preserves(node, move)) return false;
      // Of those that first move the same position to the same place, one generates the rest.
      int p = 0;
      while (p < length_ && permutation.place[p] == p) ++p;
      if (p == length_ || !(reached[p] >> permutation.place[p] & 1)) moves_.push_back(move);
      if (p < length_) reached[p] |= 1u << permutation.place[p];
      return true;
    });
  }

  // Keeps the first option of each set that the permutations last found carry into one another.
  void thin(std::vector<Option>& options, uint64_t& work) {
    if (moves_.empty()) return;
    const uint64_t seen = ++mark_;
    std::erase_if(options, [&](const Option& option) {
      if (marks_[option.guess] == seen) return true;
      marks_[option.guess] = seen;
      orbit_.assign(1, option.guess);
      for (size_t i = 0; i < orbit_.size(); ++i) {
        for (const Move& move : moves_) {
          const Guess image = apply(move, orbit_[i]);
          if (image == Numbering::kNoGuess)
            throw std::invalid_argument("the game is not symmetric");
          if (std::exchange(marks_[image], seen) != seen) orbit_.push_back(image);
        }
      }
      work += 4 * orbit_.size() * symmetry_.found.size();
      return false;
    });
  }

  bool can_rename() const {
    return !numbering_.guess_at.empty() && numbering_.guess_at.size() <= 65536 &&
           problem_.mode == Mode::normal;
  }

  // Writes the node's secrets as numbers, after a permutation chosen so that nodes which are images
  // of each other nearly always come out the same.
  void rename(const Node& node, uint16_t* out) {
    const int symbols = numbering_.symbols;
    uint64_t cell[Symmetry::kMaxSymbols][kMaxLength], by_symbol[Symmetry::kMaxSymbols],
        by_position[kMaxLength];
    take_profile(node);
    // Describes each pair of symbol and position by the company that it keeps.
    for (int c = 0; c < symbols; ++c) {
      uint64_t whole = 0;
      for (int p = 0; p < length_; ++p) whole += mix(symmetry_.profile[c][p]);
      for (int p = 0; p < length_; ++p) {
        cell[c][p] = mix(whole + symmetry_.profile[c][p] * 0x10001 + symmetry_.column[p] * 3);
      }
    }
    uint64_t company[Symmetry::kMaxSymbols][kMaxLength];
    for (int c = 0; c < symbols; ++c) std::fill_n(company[c], length_, 0);
    for (Secret secret : node.secrets) {
      const uint8_t* code = problem_.code(problem_.guess_of[secret]);
      uint64_t whole = 0;
      for (int p = 0; p < length_; ++p) whole += cell[code[p]][p];
      whole = mix(whole);
      for (int p = 0; p < length_; ++p) company[code[p]][p] += whole;
    }
    int positions[kMaxLength], order[Symmetry::kMaxSymbols];
    for (int p = 0; p < length_; ++p) {
      by_position[p] = 0;
      for (int c = 0; c < symbols; ++c) by_position[p] += mix(company[c][p]);
    }
    rank(by_position, length_, positions);
    for (int c = 0; c < symbols; ++c) {
      by_symbol[c] = 0;
      for (int p = 0; p < length_; ++p) {
        by_symbol[c] += company[c][p] * (2 * uint64_t(positions[p]) * 0x9E3779B9 + 1);
      }
    }
    rank(by_symbol, symbols, order);
    Move move;
    for (int p = 0; p < length_; ++p) move.worth[p] = numbering_.worth[positions[p]];
    for (int c = 0; c < symbols; ++c) move.symbol[c] = uint8_t(order[c]);
    // A bit for each number sorts them faster than comparing would.
    bits_.resize(numbering_.guess_at.size() / 64 + 1);
    for (Secret secret : node.secrets) {
      const uint32_t image = number(move, problem_.guess_of[secret]);
      bits_[image / 64] |= uint64_t{1} << image % 64;
    }
    for (size_t word = 0; word < bits_.size(); ++word) {
      for (uint64_t& bits = bits_[word]; bits; bits &= bits - 1) {
        *out++ = uint16_t(word * 64 + std::countr_zero(bits));
      }
    }
  }

 private:
  struct Move {
    uint32_t worth[kMaxLength];  // Of the place that each position goes to.
    std::array<uint8_t, Symmetry::kMaxSymbols> symbol;
  };

  // Each value's place in ascending order.
  static void rank(const uint64_t* values, int count, int* places) {
    for (int i = 0; i < count; ++i) {
      places[i] = 0;
      for (int j = 0; j < count; ++j)
        places[i] += j < i ? values[j] <= values[i] : values[j] < values[i];
    }
  }

  uint32_t number(const Move& move, Guess guess) const {
    const uint8_t* code = problem_.code(guess);
    uint32_t sum = 0;
    for (int p = 0; p < length_; ++p) sum += move.worth[p] * move.symbol[code[p]];
    return sum;
  }

  Guess apply(const Move& move, Guess guess) const {
    return numbering_.guess_at[number(move, guess)];
  }

  void take_profile(const Node& node) {
    symmetry_.take_profile(node.secrets.size(), [&](size_t i) {
      return std::pair(problem_.code(problem_.guess_of[node.secrets[i]]), 1u);
    });
  }

  // Whether it maps the secrets, and the legal guesses, to themselves.
  bool preserves(const Node& node, const Move& move) {
    auto keeps = [&](const auto& members, auto guess_of) {
      const uint64_t member = ++mark_;
      for (auto item : members) marks_[guess_of(item)] = member;
      return std::all_of(members.begin(), members.end(), [&](auto item) {
        const Guess image = apply(move, guess_of(item));
        return image != Numbering::kNoGuess && marks_[image] == member;
      });
    };
    return keeps(node.secrets, [&](Secret s) { return problem_.guess_of[s]; }) &&
           keeps(node.pool, [](Guess guess) { return guess; });
  }

  const Problem& problem_;
  const Numbering& numbering_;
  const int length_;
  Symmetry symmetry_;
  std::vector<Move> moves_;
  std::vector<Guess> orbit_;
  std::vector<uint64_t> marks_, bits_;
  uint64_t mark_ = 0;
};

}  // namespace unriddle::exact
