// The Python extension `_scoring`: clues in bulk, the costs of guesses, and greedy decision trees.
//
// A code (a guess or a secret) is a row of symbol numbers, and a clue is a number. A guess splits
// the secrets into parts, one for each clue, and its cost says how good that split is: lower is
// better. A measure, such as the size of the largest part, defines the cost (measures.hpp).
// `given_rule` names the game's way of giving clues, such as Wordle's tiles (shared/rule.hpp).
//
// A game is symmetric if renaming its symbols or reordering its positions leaves it the same, as
// with Mastermind. Many of its guesses are then equivalent, and `Symmetry` finds which.
//
// The vector (SIMD) loops take codes in blocks of `kLanes` (64), stored as `CodeColumns`, and
// `padded` rounds a count up to whole blocks. `vectorized` runs a loop with the widest instructions
// that the processor has, and `vectorized_packs` also tells the loop that width. The functions here
// check their arguments, call the loops in the headers, and return flat NumPy arrays.
//
// unriddle/kernels/scoring.py is the wrapper. tests/kernels/test_scoring.py checks the results
// against the plain Python rules in unriddle.rules, and against plain Python strategies.
#include "scoring/tree.hpp"
#include "shared/binding.hpp"

namespace unriddle {
namespace {

// Returns the table as codes, after checking that they are as long as `other`'s.
Codes as_codes_like(const Array2D<uint8_t>& table, Codes other) {
  const Codes codes = as_codes(table);
  require(codes.length == other.length, "the codes differ in length");
  return codes;
}

// Checks that `Symmetry` has room for every symbol of the codes.
void require_few_symbols(Codes codes) {
  const auto fits = [](uint8_t symbol) { return symbol < Symmetry::kMaxSymbols; };
  require(std::all_of(codes[0], codes[codes.size], fits),
          "a symmetric game has at most 32 symbols");
}

Measure as_measure(int number) {
  require(number >= 0 && number <= int(Measure::most_parts), "unknown measure");
  return Measure(number);
}

// Returns the clue that one guess earns from each secret. It ignores any classes of the rule: the
// sets of codes, such as 1+2=3 and 2+1=3, that win for each other.
auto clues_of_guess(const RuleArgument& given_rule, Array2D<uint8_t> guess_table,
                    Array2D<uint8_t> secret_table) {
  const Codes secrets = as_codes(secret_table), guess = as_codes(guess_table);
  const Rule rule = as_rule(given_rule, guess, secrets);
  require(guess.size == 1, "expected one guess");
  std::vector<uint32_t> clues(padded(secrets.size));
  run_interruptibly([&](StopSignal&) {
    // The secrets are copied into columns a few at a time, so that the copy stays in the cache.
    constexpr size_t kChunk = 8 * kLanes;
    CodeColumns columns;
    for (size_t start = 0; start < secrets.size; start += kChunk) {
      columns.assign(std::min(kChunk, secrets.size - start), secrets.length,
                     [&](size_t i) { return secrets[start + i]; });
      vectorized_packs([&](auto register_bytes) {
        score_all(register_bytes, rule, guess[0], columns, &clues[start]);
      });
    }
  });
  clues.resize(secrets.size);
  return to_numpy(std::move(clues));
}

// Returns the clue that each guess earns from the secret in the same row. The rule must not be one
// whose clues are looked up in a table.
auto clues_of_pairs(const RuleArgument& given_rule, Array2D<uint8_t> guess_table,
                    Array2D<uint8_t> secret_table) {
  const Codes secrets = as_codes(secret_table), guesses = as_codes(guess_table);
  const Rule rule = as_rule(given_rule, guesses, secrets);
  require(guesses.size == secrets.size && !rule.clue_table, "expected pairs, and no table");
  std::vector<uint32_t> clues(padded(guesses.size));
  vectorized([&] {
    for (size_t i = 0; i < clues.size(); i += kLanes) {
      score_pairs(rule, guesses, secrets, i, &clues[i]);
    }
  });
  clues.resize(guesses.size);
  return to_numpy(std::move(clues));
}

// Returns, for each row i, 1 if Wordle's hard mode allows guesses[i] after played[i] has had its
// clue from secrets[i], and otherwise 0.
auto hard_mode_allows(const RuleArgument& given_rule, Array2D<uint8_t> played_table,
                      Array2D<uint8_t> secret_table, Array2D<uint8_t> guess_table) {
  const Codes played = as_codes(played_table);
  const Codes secrets = as_codes_like(secret_table, played);
  const Codes guesses = as_codes_like(guess_table, played);
  const Rule rule = as_rule(given_rule, played, secrets);
  require(rule.kind == Rule::tiles, "only tiles have a hard mode");
  require(secrets.size == played.size && guesses.size == played.size, "the rows differ in number");
  std::vector<uint8_t> allowed(played.size);
  for (size_t i = 0; i < allowed.size(); ++i) {
    // The new guess is legal if, as a secret, it would have revealed all that the real one did.
    const Legality legality(rule, played[i]);
    allowed[i] =
        Legality::allows(Mode::hard, legality.revealed(guesses[i]), legality.revealed(secrets[i]));
  }
  return to_numpy(std::move(allowed));
}

// Returns the cost of each guess's split of the secrets. `measure` is the number of a `Measure`.
auto split_costs(const RuleArgument& given_rule, Array2D<uint8_t> guess_table,
                 Array2D<uint8_t> secret_table, int measure, int threads) {
  const Codes secrets = as_codes(secret_table), guesses = as_codes(guess_table);
  const Rule rule = as_rule(given_rule, guesses, secrets);
  require(threads >= 1, "at least one thread is needed");
  const PartCosts part_costs(as_measure(measure), secrets.size);
  std::vector<int64_t> costs(padded(guesses.size));
  run_interruptibly([&](StopSignal& signal) {
    // It takes this many pairs of a guess and a secret to pay for starting another thread.
    constexpr size_t kPairsPerThread = 1 << 20;
    // Only `PegCounter`, the fast path for short Mastermind codes, reads the guesses as columns.
    const CodeColumns guess_columns =
        PegCounter::supports(rule) ? CodeColumns(guesses) : CodeColumns();
    const size_t blocks = costs.size() / kLanes;
    const size_t workers =
        std::min<size_t>(threads, 1 + costs.size() * secrets.size / kPairsPerThread);
    std::vector<SplitEvaluator> evaluators(workers, SplitEvaluator(rule, part_costs));
    for (SplitEvaluator& evaluator : evaluators) {
      evaluator.load_secrets(secrets.size, [&](size_t i) { return secrets[i]; });
    }
    for_each_index(blocks, int(workers), signal, [&](size_t block, int worker) {
      const auto guess_at = [&](size_t i) { return guesses[i]; };
      evaluators[worker].cost_block(guess_columns, guess_at, guesses.size, block,
                                    &costs[block * kLanes]);
    });
  });
  costs.resize(guesses.size);
  return to_numpy(std::move(costs));
}

// Returns the indices of the guesses to keep in a symmetric game. A guess is dropped if some
// permutation of symbols and positions that preserves the played guesses makes it a
// lexicographically earlier code. So with each guess, the table must hold all its equivalents.
auto representatives(const RuleArgument& given_rule, Array2D<uint8_t> guess_table,
                     Array2D<uint8_t> played_table) {
  const Codes guesses = as_codes(guess_table);
  require_few_symbols(guesses);
  const Codes played = as_codes_like(played_table, guesses);
  require_few_symbols(played);
  return to_numpy(run_interruptibly([&](StopSignal&) {
    const Symmetry symmetry(as_rule(given_rule, guesses, played), rows_of(played));
    std::vector<int32_t> kept;
    for (size_t i = 0; i < guesses.size; ++i) {
      if (symmetry.is_canonical(guesses[i])) kept.push_back(int32_t(i));
    }
    return kept;
  }));
}

// Builds the decision tree of the greedy strategy that looks one step ahead, and always plays the
// cheapest guess. Returns the symbols of each node's guess, one guess after another, each node's
// parent (-1 for the root), and for each secret the node that wins it.
//
// `played_table` has the guesses so far, and is given only if the game is symmetric. `first_table`
// may hold one row, which fixes the first guess. `mode` is the number of a `Mode`, which says how
// clues restrict later guesses (shared/legality.hpp). `progress` is told how many secrets are
// solved, and how many there are.
auto one_step_tree(const RuleArgument& given_rule, Array2D<uint8_t> guess_table,
                   Array2D<uint8_t> secret_table, std::optional<Array2D<uint8_t>> played_table,
                   std::optional<Array2D<uint8_t>> first_table, int measure, int mode, int threads,
                   const Callback<size_t, size_t>& progress) {
  const Codes secrets = as_codes(secret_table), guesses = as_codes(guess_table);
  const Rule rule = as_rule(given_rule, guesses, secrets);
  const Codes no_codes{nullptr, 0, secrets.length};
  const Codes played = played_table ? as_codes_like(*played_table, secrets) : no_codes;
  const Codes first = first_table ? as_codes_like(*first_table, secrets) : no_codes;
  require(secrets.size > 0, "a secret is missing");
  require(!first_table || first.size == 1, "expected one first guess");
  require(mode >= 0 && mode <= int(Mode::candidates) && threads >= 1, "bad mode or thread count");
  const bool symmetric = played_table.has_value();
  if (symmetric) {
    for (Codes codes : {secrets, guesses, played, first}) require_few_symbols(codes);
  }
  OneStepTree tree({rule, as_measure(measure), Mode(mode), symmetric, threads}, secrets);
  auto grow = [&](StopSignal& signal) { tree.grow(guesses, rows_of(played), first.data, signal); };
  run_interruptibly(grow, [&] { progress(tree.solved.load(), secrets.size); });
  return std::tuple(to_numpy(std::move(tree.guesses)), to_numpy(std::move(tree.parents)),
                    to_numpy(std::move(tree.wins)));
}

}  // namespace
}  // namespace unriddle

NB_MODULE(_scoring, m) {
  using namespace unriddle;
  // This returns the name of the instruction set that the vector loops use.
  m.def("vectors", [] { return std::array{"portable", "avx2", "avx512"}[int(instruction_set())]; });
  m.def("clues_of_guess", clues_of_guess);
  m.def("clues_of_pairs", clues_of_pairs);
  m.def("hard_mode_allows", hard_mode_allows);
  m.def("split_costs", split_costs);
  m.def("representatives", representatives);
  // The fourth and fifth arguments may be None.
  m.def("one_step_tree", one_step_tree, nb::arg(), nb::arg(), nb::arg(), nb::arg().none(),
        nb::arg().none(), nb::arg(), nb::arg(), nb::arg(), nb::arg());
}
