// A formula that values a guess in a game with several boards, such as Quordle, one move ahead.
//
// Each board has its own secret, and every guess is played on all the open boards: those not yet
// won. A board's candidates are the secrets that fit its clues, and a guess splits them into parts,
// one for each clue. A board misses if, after the guess, its likeliest remaining candidate is not
// its secret. Lower costs are better:
//
//   cost = 1 - expected wins + stall * P(every board is won or misses)
//            + miss * expected misses - bit * bits of information in the clues
//
// The 1 is the guess itself, and `wins` and "won" refer to the boards that this guess wins. The
// `stall` term is about the guess after it. It charges for the chance that no board is then left
// which its likeliest candidate would win.
//
// unriddle/kernels/boards.py is the wrapper, and tests/kernels/test_boards.py has a plain version.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <utility>
#include <vector>

#include "shared/scoring.hpp"

namespace unriddle {

// A board's candidates, as indices of secrets.
using Board = std::vector<int32_t>;

// The coefficients of the formula at the top of this file.
struct CostCoefficients {
  double stall, miss, bit;
};

// Returns log2(x) to within 0.01, from operations that round alike on every machine. It takes the
// exponent from the bits of the double, and fits a parabola to the logarithm of the mantissa.
inline double approximate_log2(double x) {
  constexpr int kMantissaBits = 52, kExponentBias = 1023;
  const uint64_t bits = std::bit_cast<uint64_t>(x);
  const double fraction = double(bits & ((uint64_t(1) << kMantissaBits) - 1)) * 0x1p-52;
  const int exponent = int(bits >> kMantissaBits) - kExponentBias;
  return double(exponent) + fraction + 0.3466 * fraction * (1 - fraction);
}

// The candidates of the open boards, in one flat array.
struct OpenBoards {
  std::vector<int32_t> candidates;  // Indices of secrets, one board after another.
  std::vector<size_t> ends;         // Where each board's candidates end.

  void clear() {
    candidates.clear();
    ends.clear();
  }
  void add(const Board& board) {
    candidates.insert(candidates.end(), board.begin(), board.end());
    ends.push_back(candidates.size());
  }
  size_t board_count() const { return ends.size(); }
  size_t start(size_t board) const { return board ? ends[board - 1] : 0; }
  size_t size(size_t board) const { return ends[board] - start(board); }
};

// Finds the clues and the cost of a guess on the boards that were last loaded.
//
// A guess is given by its number: the secrets come first, and then the probes, which are any other
// guesses that the caller wants to try.
class GuessEvaluator {
 public:
  // `weights` says how likely each secret is, relative to the others, and none may be 0. `rule`
  // gives the clues, and each row of a `Codes` is the symbol numbers of one guess or secret.
  //
  // With `cache_clues`, a guess's clues against every secret are kept once they have been worked
  // out. That pays when the same guesses come up again and again, as in simulated games.
  GuessEvaluator(Rule rule, Codes secrets, const double* weights, Codes probes, bool cache_clues)
      : rule_(rule), secrets_(secrets), probes_(probes), weights_(weights) {
    for (size_t i = 0; i < secrets.size; ++i) classes_.push_back(rule.class_of(secrets[i]));
    parts_.resize(std::bit_ceil(2 * secrets.size + 512));  // It is always under half full.
    if (cache_clues && secrets.size <= kMaxCachedSecrets) {
      clue_cache_.resize(secrets.size + probes.size);
      columns_ = CodeColumns(secrets);
    }
  }

  // Takes these boards, and fills `chances`. The boards must not change while guesses are scored.
  void load(const OpenBoards& boards) {
    boards_ = &boards;
    const auto& candidates = boards.candidates;
    chances.resize(candidates.size());
    // Clues are written in whole blocks of kLanes (64), the size that `padded` rounds up to.
    clues.resize(padded(candidates.size()));
    for (size_t b = 0; b < boards.board_count(); ++b) {
      double total = 0;
      for (size_t i = boards.start(b); i < boards.ends[b]; ++i) total += weights_[candidates[i]];
      for (size_t i = boards.start(b); i < boards.ends[b]; ++i) {
        chances[i] = weights_[candidates[i]] / total;
      }
    }
    if (is_caching()) return;
    columns_.assign(candidates.size(), rule_.length,
                    [&](size_t i) { return secrets_[candidates[i]]; });
    work += kLanes;
  }

  // Fills `clues` with the clue that the guess earns from each candidate.
  void score(size_t guess) {
    const auto& candidates = boards_->candidates;
    work += candidates.size() + (is_caching() ? 4 : kLanes / 2);
    if (!is_caching()) {
      score_columns(guess, clues.data(), [&](size_t i) { return candidates[i]; });
      return;
    }
    std::vector<uint32_t>& cached = clue_cache_[guess];
    if (cached.empty()) {
      cached.resize(padded(secrets_.size));
      work += secrets_.size / 8;
      score_columns(guess, cached.data(), [](size_t i) { return i; });
    }
    for (size_t i = 0; i < candidates.size(); ++i) clues[i] = cached[candidates[i]];
  }

  // Returns the guess's cost. If `copies` is given, board b stands for copies[b] identical boards.
  double cost(size_t guess, CostCoefficients coefficients, const int32_t* copies = nullptr) {
    score(guess);
    const uint32_t mask = uint32_t(parts_.size() - 1);
    double sum = 1, stall_chance = 1;
    for (size_t b = 0, i = 0; b < boards_->board_count(); ++b) {
      // Sort the board's candidates into parts, in a hash table with linear probing.
      used_slots_.clear();
      for (; i < boards_->ends[b]; ++i) {
        uint32_t slot = clues[i] & mask;
        while (parts_[slot].chance && parts_[slot].clue != clues[i]) slot = (slot + 1) & mask;
        Part& part = parts_[slot];
        if (!part.chance) {
          used_slots_.push_back(slot);
          part.clue = clues[i];
        }
        part.chance += chances[i];
        part.likeliest = std::max(part.likeliest, chances[i]);
      }
      // Add up the parts, which also empties the table.
      double win_chance = 0, miss_chance = 0, bits = 0;
      for (uint32_t slot : used_slots_) {
        const Part part = std::exchange(parts_[slot], {});
        if (part.clue == win) {
          win_chance += part.chance;
        } else {
          miss_chance += part.chance - part.likeliest;
        }
        bits -= part.chance * approximate_log2(part.chance);
      }
      for (int n = copies ? copies[b] : 1; n > 0; --n) {
        sum += coefficients.miss * miss_chance - coefficients.bit * bits - win_chance;
        stall_chance *= miss_chance + win_chance;
      }
    }
    return sum + coefficients.stall * stall_chance;
  }

  // These two follow the order of the loaded candidates.
  std::vector<double> chances;  // The chance that it is its board's secret.
  std::vector<uint32_t> clues;  // Its clue for the guess that was last scored.
  // The work so far, roughly in candidates scored. The small charges that are added above stand for
  // fixed overheads. Unlike time, it is the same on every machine.
  int64_t work = 0;

 private:
  // With more secrets than this, the cache of clues would take too much memory.
  static constexpr size_t kMaxCachedSecrets = 3000;

  // The candidates of one board that give one clue. A chance of 0 marks an empty slot.
  struct Part {
    double chance = 0;
    double likeliest = 0;  // The chance of its likeliest candidate.
    uint32_t clue = 0;
  };

  bool is_caching() const { return !clue_cache_.empty(); }

  // Writes the guess's clue against each code of `columns_`, whose code i is secret secret_at(i).
  void score_columns(size_t guess, uint32_t* out, auto&& secret_at) {
    const uint8_t* code = guess < secrets_.size ? secrets_[guess] : probes_[guess - secrets_.size];
    vectorized_packs(
        [&](auto register_bytes) { score_all(register_bytes, rule_, code, columns_, out); });
    // A guess also wins for the other codes of its class, as 1+2=3 does for 2+1=3 in Nerdle. The
    // class is 0 for a code that wins only for itself.
    if (const uint32_t guess_class = rule_.class_of(code)) {
      for (size_t i = 0; i < columns_.size(); ++i) {
        if (classes_[secret_at(i)] == guess_class) out[i] = win;
      }
    }
  }

  Rule rule_;
  Codes secrets_, probes_;
  const double* weights_;  // By secret.
  const OpenBoards* boards_ = nullptr;
  CodeColumns columns_;  // Every secret if clues are cached, and otherwise the loaded candidates.
  std::vector<std::vector<uint32_t>> clue_cache_;  // By guess, then secret.
  std::vector<Part> parts_;
  std::vector<uint32_t> used_slots_;
  std::vector<uint32_t> classes_;  // The class of each secret, as in `score_columns`.

 public:
  // The clue that wins. It is declared after `rule_`, which must be initialized first.
  const uint32_t win = rule_.win();
};

}  // namespace unriddle
