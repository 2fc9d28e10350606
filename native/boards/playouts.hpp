// Monte Carlo playouts (rollouts) of a game with several boards, such as Quordle.
//
// A playout is given a secret for each open board, and plays the game to its end. At each turn it
// makes the guess that is cheapest by the formula in guess_cost.hpp, which looks one move ahead and
// is weighted by the `CostCoefficients`. The mean length of many playouts values a first guess more
// accurately than that formula does.
//
// A board is open until it is won, and its candidates are the secrets that fit its clues.
// `OpenBoards` holds them in one flat array, board after board. A probe is a guess made only for
// what it reveals. A `GuessEvaluator` numbers the guesses with the secrets first, so a candidate is
// also a guess. Its `load` fills `chances`, and its `score` fills `clues`, each with an entry for
// each candidate.
//
// unriddle/kernels/boards.py is the wrapper, and tests/kernels/test_boards.py has a plain version.
#pragma once

#include <cmath>
#include <cstdint>
#include <unordered_map>
#include <vector>

#include "boards/guess_cost.hpp"
#include "shared/random.hpp"

namespace unriddle {

// Plays games out with a greedy policy, and remembers its choice for each position that it meets,
// by a 64-bit hash alone.
class Playout {
 public:
  // At most this many of each board's candidates are tried as guesses, from the start of its list.
  // A board lists its likeliest first.
  static constexpr size_t kCandidatesTried = 12;

  struct Result {
    int turns = 0;
    // The boards that its guesses won, less those that they were expected to win. It averages zero,
    // so it serves as a control variate, to cancel noise in the turns.
    double luck = 0;
  };

  // Besides candidates, the policy tries the evaluator's guesses from `first_probe` to just before
  // `end_probe`.
  Playout(GuessEvaluator& evaluator, size_t first_probe, size_t end_probe,
          CostCoefficients coefficients)
      : evaluator_(evaluator),
        first_probe_(first_probe),
        end_probe_(end_probe),
        coefficients_(coefficients) {}

  // Plays until every board is won, and overwrites both arguments as it goes. `secrets` has each
  // board's true secret. It gives the clues, and never reaches `choose_guess`.
  Result play_to_end(OpenBoards& boards, std::vector<int32_t>& secrets) {
    Result result;
    for (; boards.candidates.size() > boards.board_count(); ++result.turns) {
      evaluator_.load(boards);
      evaluator_.score(choose_guess(boards));
      apply_clues(boards, secrets, result);
    }
    // Each board that is left has one candidate, and takes one turn.
    result.turns += int(boards.board_count());
    return result;
  }

 private:
  // A guess must be cheaper by this much to replace the best, so that rounding breaks no ties.
  static constexpr double kTolerance = 1e-9;

  // Returns a 64-bit hash of the boards' sizes and candidates.
  static uint64_t hash(const OpenBoards& boards) {
    Random mixer{0};
    for (size_t end : boards.ends) mixer.state = mixer.next() ^ end;
    for (int32_t secret : boards.candidates) {
      mixer.state = mixer.state * 0x9E3779B97F4A7C15u + secret;
    }
    return mixer.state;
  }

  // Returns the policy's guess for the boards, which the evaluator must have loaded. That is a
  // certain win if some board has one candidate left, and otherwise the cheapest guess tried.
  size_t choose_guess(const OpenBoards& boards) {
    size_t smallest = SIZE_MAX;
    for (size_t b = 0; b < boards.board_count(); ++b) {
      smallest = std::min(smallest, boards.size(b));
      if (smallest == 1) return boards.candidates[boards.start(b)];
    }
    const auto [entry, is_new] = guess_by_hash_.try_emplace(hash(boards));
    size_t& best = entry->second;
    if (!is_new) return best;

    double best_cost = INFINITY;
    auto try_guess = [&](size_t guess) {
      const double cost = evaluator_.cost(guess, coefficients_);
      if (cost < best_cost - kTolerance) {
        best_cost = cost;
        best = guess;
      }
    };
    for (size_t b = 0; b < boards.board_count(); ++b) {
      for (size_t i = 0; i < std::min(boards.size(b), kCandidatesTried); ++i) {
        try_guess(boards.candidates[boards.start(b) + i]);
      }
    }
    // A probe seldom pays where some board has only two candidates.
    if (smallest > 2) {
      for (size_t probe = first_probe_; probe < end_probe_; ++probe) try_guess(probe);
    }
    return best;
  }

  // Applies the guess that was last scored. Each board keeps the candidates that give the same clue
  // as its secret, the boards that are won are removed, and the turn's luck is added to `result`.
  void apply_clues(OpenBoards& boards, std::vector<int32_t>& secrets, Result& result) {
    auto& candidates = boards.candidates;
    size_t still_open = 0, kept = 0;
    for (size_t b = 0, i = 0; b < secrets.size(); ++b) {
      const auto secret = std::find(candidates.begin() + i, candidates.end(), secrets[b]);
      const uint32_t clue = evaluator_.clues[secret - candidates.begin()];
      for (; i < boards.ends[b]; ++i) {
        if (evaluator_.clues[i] == evaluator_.win) {
          result.luck -= evaluator_.chances[i];
        } else if (evaluator_.clues[i] == clue) {
          candidates[kept++] = candidates[i];
        }
      }
      if (clue == evaluator_.win) {
        result.luck += 1;
      } else {
        boards.ends[still_open] = kept;
        secrets[still_open++] = secrets[b];
      }
    }
    candidates.resize(kept);
    boards.ends.resize(still_open);
    secrets.resize(still_open);
  }

  GuessEvaluator& evaluator_;
  size_t first_probe_, end_probe_;
  CostCoefficients coefficients_;
  std::unordered_map<uint64_t, size_t> guess_by_hash_;
};

}  // namespace unriddle
