// The Python extension `_boards`: values guesses in a game with several boards, such as Quordle.
//
// A board's candidates are the secrets that fit its clues. A deal gives each board one of its
// candidates, and a probe is a guess that is made only for what it reveals. There are three ways to
// value a guess, from the cheapest to the most accurate: a formula (guess_cost.hpp), simulated
// games (playouts.hpp), and an exact search (endgame.hpp). The functions here check their
// arguments, run one of those without the GIL, and return flat NumPy arrays.
//
// A table has a row of symbol numbers for each guess or secret, and `given_rule` says which clue a
// guess gets from a secret. A list of candidates holds indices into the secrets. `weights` says how
// likely each secret is relative to the others, or in `solve_endgame` each deal. A budget `work` is
// counted roughly in candidates or deals scored, so that results do not depend on a machine's
// speed.
//
// unriddle/kernels/boards.py is the wrapper, and tests/kernels/test_boards.py has plain versions of
// the formula and the playouts.
#include <nanobind/stl/vector.h>

#include <unordered_map>

#include "boards/endgame.hpp"
#include "boards/guess_cost.hpp"
#include "boards/playouts.hpp"
#include "shared/binding.hpp"

namespace unriddle {
namespace {

// The formula's coefficients: what it charges for a next turn that may win no board (stall), and
// for each board whose likeliest candidate would be wrong (miss), and what it credits for each bit
// of information (bit).
using GivenCoefficients = std::tuple<double, double, double>;

CostCoefficients as_coefficients(const GivenCoefficients& given) {
  const auto [stall, miss, bit] = given;
  return {stall, miss, bit};
}

// Returns copies of the lists of candidates, after checking them and the secrets' weights.
std::vector<Board> as_boards(const std::vector<Array1D<int32_t>>& lists, Codes secrets,
                             const Array1D<double>& weights) {
  require(weights.size() == secrets.size, "each secret needs a weight");
  for (size_t i = 0; i < weights.size(); ++i) require(weights(i) >= 1, "a weight is below 1");
  std::vector<Board> boards;
  for (const auto& list : lists) {
    const Board& board = boards.emplace_back(list.data(), list.data() + list.size());
    require(!board.empty() && board.size() <= secrets.size,
            "a board has no candidate, or too many");
    for (int32_t secret : board) {
      require(secret >= 0 && size_t(secret) < secrets.size, "no such secret");
    }
  }
  return boards;
}

// Returns the cost of each guess by the formula, where copies[i] boards have the candidates
// lists[i]. Lower is better.
auto guess_costs(const RuleArgument& given_rule, Array2D<uint8_t> guess_table,
                 Array2D<uint8_t> secret_table, Array1D<double> weights,
                 const std::vector<Array1D<int32_t>>& lists, Array1D<int32_t> copies,
                 GivenCoefficients given_coefficients) {
  const Codes secrets = as_codes(secret_table), guesses = as_codes(guess_table);
  const Rule rule = as_rule(given_rule, guesses, secrets);
  const CostCoefficients coefficients = as_coefficients(given_coefficients);
  require(copies.size() == lists.size(), "each board needs its number of copies");
  for (size_t b = 0; b < copies.size(); ++b) require(copies(b) > 0, "a board has no copy");
  OpenBoards boards;
  for (const Board& board : as_boards(lists, secrets, weights)) boards.add(board);
  GuessEvaluator evaluator(rule, secrets, weights.data(), guesses, /*cache_clues=*/false);
  evaluator.load(boards);
  return to_numpy(run_interruptibly([&](StopSignal& signal) {
    std::vector<double> costs;
    for (size_t g = 0; g < guesses.size; ++g) {
      // The evaluator numbers the secrets first, and then these guesses.
      costs.push_back(evaluator.cost(secrets.size + g, coefficients, copies.data()));
      signal.check();
    }
    return costs;
  }));
}

// How a first guess splits one list of candidates by its clues. All the deals share this.
struct FirstSplit {
  std::vector<Board> parts;
  std::vector<int32_t> part_of;  // For each candidate in the list, the index of its part.
  int32_t winning_part = -1;     // It stays -1 if the guess cannot win.
  double win_chance = 0;
};

// Returns how each guess splits each list, indexed by guess * lists.size() + list.
std::vector<FirstSplit> split_lists(Rule rule, Codes guesses, Codes secrets, const double* weights,
                                    const std::vector<Board>& lists) {
  GuessEvaluator evaluator(rule, secrets, weights, guesses, /*cache_clues=*/false);
  OpenBoards one_board;
  std::vector<FirstSplit> splits(guesses.size * lists.size());
  for (size_t list = 0; list < lists.size(); ++list) {
    one_board.clear();
    one_board.add(lists[list]);
    evaluator.load(one_board);
    for (size_t g = 0; g < guesses.size; ++g) {
      FirstSplit& split = splits[g * lists.size() + list];
      std::unordered_map<uint32_t, int32_t> part_by_clue;
      evaluator.score(secrets.size + g);
      for (size_t i = 0; i < lists[list].size(); ++i) {
        const uint32_t clue = evaluator.clues[i];
        const auto [entry, is_new] = part_by_clue.try_emplace(clue, int32_t(split.parts.size()));
        const int32_t part = entry->second;
        if (is_new) split.parts.emplace_back();
        split.parts[part].push_back(lists[list][i]);
        split.part_of.push_back(part);
        if (clue == rule.win()) {
          split.winning_part = part;
          split.win_chance += evaluator.chances[i];
        }
      }
    }
  }
  return splits;
}

// Plays out a game for each deal and first guess, and returns their turns and their luck, by deal
// and then guess. A game's luck is the boards that its guesses won, less those that they were
// expected to win. The caller uses it to take noise out of the mean of the turns. The first deal is
// always played, and the others while the budget `work` lasts.
//
// Board b has the candidates lists[list_of_board[b]], and deals(d, b) is an index into that list.
auto play_out(const RuleArgument& given_rule, Array2D<uint8_t> guess_table,
              Array2D<uint8_t> probe_table, Array2D<uint8_t> secret_table, Array1D<double> weights,
              const std::vector<Array1D<int32_t>>& given_lists, Array1D<int32_t> list_of_board,
              Array2D<int32_t> deals, GivenCoefficients coefficients, int64_t work) {
  const Codes secrets = as_codes(secret_table), guesses = as_codes(guess_table);
  const Codes probes = as_codes(probe_table);
  const Rule rule = as_rule(given_rule, guesses, secrets);
  // Later turns guess probes and secrets, so the rule must cover those too. `as_rule` checks it.
  for (Codes codes : {probes, secrets}) as_rule(given_rule, codes, secrets);
  const auto lists = as_boards(given_lists, secrets, weights);
  const size_t board_count = list_of_board.size(), deal_count = deals.shape(0);
  require(deals.shape(1) == board_count, "a deal needs a secret for each board");
  for (size_t b = 0; b < board_count; ++b) {
    require(size_t(list_of_board(b)) < lists.size(), "no such list");
    for (size_t d = 0; d < deal_count; ++d) {
      require(size_t(deals(d, b)) < lists[list_of_board(b)].size(), "no such candidate");
    }
  }

  std::vector<int32_t> turns;
  std::vector<double> lucks;
  GuessEvaluator evaluator(rule, secrets, weights.data(), probes, /*cache_clues=*/true);
  Playout playout(evaluator, secrets.size, secrets.size + probes.size,
                  as_coefficients(coefficients));
  run_interruptibly([&](StopSignal& signal) {
    const auto splits = split_lists(rule, guesses, secrets, weights.data(), lists);
    OpenBoards boards;
    std::vector<int32_t> true_secrets;
    for (size_t d = 0; d < deal_count && (d == 0 || evaluator.work < work); ++d) {
      for (size_t g = 0; g < guesses.size; ++g) {
        // Set up the boards that are still open after the first guess.
        double first_luck = 0;
        boards.clear();
        true_secrets.clear();
        for (size_t b = 0; b < board_count; ++b) {
          const FirstSplit& split = splits[g * lists.size() + list_of_board(b)];
          const int32_t part = split.part_of[deals(d, b)];
          if (part == split.winning_part) {
            first_luck += 1 - split.win_chance;
          } else {
            first_luck -= split.win_chance;
            boards.add(split.parts[part]);
            true_secrets.push_back(lists[list_of_board(b)][deals(d, b)]);
          }
        }
        const Playout::Result rest = playout.play_to_end(boards, true_secrets);
        turns.push_back(1 + rest.turns);
        lucks.push_back(first_luck + rest.luck);
      }
      signal.check();
    }
  });
  return std::tuple(to_numpy(std::move(turns)), to_numpy(std::move(lucks)));
}

// Searches exactly, and returns two numbers for each guess whose index is in `asked`: the weight of
// the deals that the best play then fails to win within `guesses_left`, and the sum over the deals
// of weight times guesses. It returns nothing at all if the budget `work` runs out. With
// `best_only`, both numbers are -1 unless the guess beats all those before it.
//
// The first `secret_count` guesses are the secrets, and each row of `deal_table` has the index of a
// secret for each board.
auto solve_endgame(const RuleArgument& given_rule, Array2D<uint8_t> guess_table,
                   size_t secret_count, Array2D<uint8_t> deal_table, Array1D<int64_t> weights,
                   Array1D<int32_t> asked, int guesses_left, bool best_only, int64_t work) {
  const Codes guesses = as_codes(guess_table), deals = as_codes(deal_table);
  const Codes secrets{guesses.data, secret_count, guesses.length};
  require(secrets.size > 0 && secrets.size <= std::min(guesses.size, Endgame::kMaxSecrets) &&
              size_t(deals.length) <= Endgame::kMaxBoards,
          "too many secrets or boards");
  require(deals.size > 0 && weights.size() == deals.size && guesses_left >= 1,
          "bad deals or limit");
  require(std::all_of(deals[0], deals[deals.size], [&](uint8_t s) { return s < secrets.size; }),
          "no such secret");
  for (size_t i = 0; i < asked.size(); ++i) require(size_t(asked(i)) < guesses.size, "no guess");
  const Rule rule = as_rule(given_rule, guesses, secrets);
  // A rule with classes lets one guess win for several secrets, as 1+2=3 does for 2+1=3.
  require(!rule.classes, "a guess may win for one secret only");

  return to_numpy(run_interruptibly([&](StopSignal& signal) -> std::vector<int64_t> {
    Endgame search(rule, guesses, secrets, deals, weights.data(), work, signal);
    std::vector<int64_t> results(2 * asked.size(), -1);
    const LossAndTotal probe_bound = search.probe_bound(guesses_left);
    LossAndTotal cutoff = Endgame::kInfinite;
    try {
      for (size_t i = 0; i < asked.size(); ++i) {
        const int32_t guess = asked(i);
        const bool is_probe = size_t(guess) >= secrets.size;
        if (best_only && is_probe) {
          if (probe_bound >= cutoff) continue;
          if (!search.note_new_split(guess)) continue;  // It could only tie with an earlier probe.
        }
        const LossAndTotal cost = search.cost_of_first_guess(guess, guesses_left, cutoff);
        if (cost >= cutoff) continue;
        results[2 * i] = cost.lost;
        results[2 * i + 1] = cost.total;
        if (best_only) cutoff = cost;
      }
    } catch (const Endgame::OutOfWork&) {
      return {};
    }
    return results;
  }));
}

}  // namespace
}  // namespace unriddle

NB_MODULE(_boards, m) {
  using namespace unriddle;
  m.attr("MAX_SECRETS") = Endgame::kMaxSecrets;
  m.attr("MAX_BOARDS") = Endgame::kMaxBoards;
  m.attr("CANDIDATES_TRIED") = Playout::kCandidatesTried;
  m.def("guess_costs", guess_costs);
  m.def("play_out", play_out);
  m.def("solve_endgame", solve_endgame);
}
