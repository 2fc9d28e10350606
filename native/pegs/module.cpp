// The Python extension `_pegs`: searches for games of Mastermind whose codes are too many to list.
//
// Three searches look for codes that fit the clues so far: backtracking lists them, a beam search
// samples them, and simulated annealing finds near misses. Hill climbing looks for a good next
// guess. Each has a header of its own. The functions here check their arguments, run a search
// without the GIL, and return flat NumPy arrays, in which codes lie one after another.
//
// A code is a row of numbers below `symbols`, and `repeats` says whether it may hold one twice.
// `counts` has a row for each of the past `guesses`: its exact matches, and then the symbols that
// it shares with the secret in any position. A code fits if, as the secret, it would have given
// every guess its counts.
//
// unriddle/kernels/pegs.py is the wrapper. tests/kernels/test_pegs.py checks the results against
// the plain Python rule in unriddle.rules.counts.
#include "pegs/anneal.hpp"
#include "pegs/backtrack.hpp"
#include "pegs/beam.hpp"
#include "pegs/climb.hpp"
#include "shared/binding.hpp"

namespace unriddle {
namespace {

template <class T>
using Array3 = nb::ndarray<const T, nb::ndim<3>, nb::c_contig, nb::device::cpu>;

// Returns whether every value in the array is from `low` to `high`, inclusive.
template <class Array>
bool all_within(const Array& array, int64_t low, int64_t high) {
  return std::all_of(array.data(), array.data() + array.size(),
                     [&](int64_t value) { return low <= value && value <= high; });
}

// Returns the table as codes, after checking that it holds only the game's symbols.
Codes as_pegs(const Array2D<uint8_t>& table, int symbols) {
  require(symbols >= 1 && symbols <= kMaxSymbols, "expected 1 to 32 symbols");
  require(all_within(table, 0, symbols - 1), "a code holds an unknown symbol");
  return as_codes(table);
}

// Returns a checked view of the moves. The arrays must outlive it.
Clues as_clues(const Array2D<uint8_t>& guesses, const Array2D<uint8_t>& counts, int symbols,
               bool repeats) {
  require(guesses.shape(0) <= Annealer::kMaxMoves, "too many moves");
  require(counts.shape(0) == guesses.shape(0) && counts.shape(1) == 2 &&
              all_within(counts, 0, kMaxLength),
          "expected two counts for each guess");
  return {as_pegs(guesses, symbols), counts.data(), symbols, repeats};
}

// Returns codes that fit and start with `prefix`, and whether they are all that do. The search
// stops early once it has over `max_codes` of them, or has spent the budget `work`, which is
// counted roughly in constraints examined.
auto list_fitting(Array2D<uint8_t> guesses, Array2D<uint8_t> counts, int symbols, bool repeats,
                  Array1D<uint8_t> prefix, size_t max_codes, int64_t work) {
  const Clues clues = as_clues(guesses, counts, symbols, repeats);
  require(prefix.size() <= size_t(clues.length()) && all_within(prefix, 0, symbols - 1),
          "the prefix is not the start of a code");
  Findings result = run_interruptibly([&](StopSignal& signal) {
    Findings findings{max_codes, work, signal};
    // The search starts at its first level, 0, with all the positions still to be given symbols.
    CopiesSearch(clues, {prefix.data(), prefix.size()}, findings).search(0, clues.length());
    return findings;
  });
  return std::tuple(to_numpy(std::move(result.codes)), result.within_limits());
}

// Returns up to `width` ways to meet one of the targets, and the logarithm of each one's weight.
//
// A way chooses one option at each level, such as a colour for each position. Each choice `adds` to
// several sums, such as the exact matches with each guess, and a target has a value for every sum.
// A way's weight says how many ways it stands for, including those that the search dropped.
//
// `priors` weights the options, and `weights` the targets. `singles`, `pairs` and `centres` are the
// heuristic that steers the search, which `Guide` in beam.hpp defines. Logarithms are whole
// numbers, with kBit for that of 2 and kImpossible for that of 0.
auto beam_search(Array3<uint8_t> adds, Array1D<int32_t> priors, Array3<int32_t> singles,
                 Array3<int32_t> pairs, Array2D<uint8_t> centres, Array2D<uint8_t> targets,
                 Array1D<int32_t> weights, size_t width, uint64_t seed) {
  // These caps keep a state's index times kMaxSymbols, and the heuristic's products, within 32
  // bits.
  constexpr size_t kMaxWidth = 1 << 24;
  constexpr int kMaxPairTerm = 8000;
  const size_t levels = adds.shape(0), options = adds.shape(1), sums = adds.shape(2);
  require(
      levels <= kMaxSymbols && options <= kMaxSymbols && sums >= 1 && sums <= BeamSearch::kMaxSums,
      "too many levels, options or sums");
  require(priors.size() == options && singles.shape(0) == levels && singles.shape(1) == sums &&
              singles.shape(2) == kAmounts && pairs.shape(0) == levels && pairs.shape(1) == sums &&
              pairs.shape(2) == sums && centres.shape(0) == levels && centres.shape(1) == sums &&
              targets.shape(1) == sums && weights.size() == targets.shape(0),
          "the guide's shapes do not agree");
  require(width >= 1 && std::max(width, weights.size()) <= kMaxWidth, "the beam is too wide");
  require(all_within(adds, 0, kMaxLength) && all_within(targets, 0, kMaxLength) &&
              all_within(centres, 0, kMaxLength) &&
              all_within(pairs, -kMaxPairTerm, kMaxPairTerm) &&
              all_within(singles, kImpossible, -kImpossible) &&
              all_within(priors, kImpossible, -kImpossible) &&
              all_within(weights, kImpossible, -kImpossible),
          "a number of the guide is out of range");
  const Guide guide{int(levels),   int(options),   int(sums),    adds.data(),
                    priors.data(), singles.data(), pairs.data(), centres.data()};
  std::vector<uint8_t> choices;
  std::vector<int32_t> choice_weights;
  run_interruptibly([&](StopSignal& signal) {
    BeamSearch search(guide, width, seed);
    search.run(targets.data(), weights.data(), weights.size(), signal);
    search.collect(choices, choice_weights);
  });
  return std::tuple(to_numpy(std::move(choices)), to_numpy(std::move(choice_weights)));
}

// Anneals each starting code towards fitting for this many `steps`, and returns the final codes and
// their errors. An error is the sum of the squared differences in the counts, so it is 0 for a code
// that fits. Each start has a seed of its own, so the results do not depend on the number of
// threads.
auto anneal(Array2D<uint8_t> guesses, Array2D<uint8_t> counts, int symbols, bool repeats,
            Array2D<uint8_t> start_table, int steps, uint64_t seed, int threads) {
  const Clues clues = as_clues(guesses, counts, symbols, repeats);
  const Codes starts = as_pegs(start_table, symbols);
  require(starts.length == clues.length() && threads >= 1, "expected codes of one length");
  std::vector<uint8_t> codes(starts.data, starts.data + start_table.size());
  std::vector<int64_t> errors(starts.size);
  run_interruptibly([&](StopSignal& signal) {
    const Annealer annealer(clues);
    for_each_index(starts.size, threads, signal, [&](size_t i, int) {
      const Random random{Random{seed + i}.next()};
      vectorized([&] { errors[i] = annealer.anneal(&codes[i * starts.length], steps, random); });
    });
  });
  return std::tuple(to_numpy(std::move(codes)), to_numpy(std::move(errors)));
}

// Improves each starting guess by hill climbing, and returns the guesses and their costs. A climb
// ends after `sweeps` passes over the guess, or after a pass that does not lower its cost.
//
// A guess splits the secrets into parts, one for each clue, and costs part_costs[n] for each part
// of n secrets. The part that it wins costs `win_cost` for each secret instead.
auto hill_climb(Array2D<uint8_t> start_table, Array2D<uint8_t> secret_table, int symbols,
                bool repeats, Array1D<int64_t> part_costs, int64_t win_cost, int sweeps,
                uint64_t seed, int threads) {
  const Codes starts = as_pegs(start_table, symbols), secrets = as_pegs(secret_table, symbols);
  require(starts.length == secrets.length && threads >= 1, "expected codes of one length");
  require(part_costs.size() == secrets.size + 1 && part_costs.data()[0] == 0,
          "expected a cost for each size of part");
  std::vector<uint8_t> guesses(starts.data, starts.data + start_table.size());
  std::vector<int64_t> costs(starts.size);
  run_interruptibly([&](StopSignal& signal) {
    const CodeColumns columns(secrets);
    // Starting a thread costs more than a small job does. The work is roughly the clues to score.
    constexpr size_t kGuessesPerSweep = 100, kMinWorkForThreads = 2'000'000;
    const size_t work =
        starts.size * (secrets.size + kLanes) * (1 + kGuessesPerSweep * size_t(sweeps));
    const int workers = work < kMinWorkForThreads ? 1 : int(std::min<size_t>(threads, starts.size));
    std::vector<HillClimber> climbers(workers,
                                      {columns, secrets.length, part_costs.data(), win_cost});
    for_each_index(starts.size, workers, signal, [&](size_t i, int worker) {
      uint8_t* guess = &guesses[i * starts.length];
      HillClimber& climber = climbers[worker];
      Random random{Random{seed + i}.next()};
      vectorized([&] {
        int64_t cost = climber.cost(guess), previous_cost = INT64_MAX;
        for (int sweep = 0; sweep < sweeps && cost < previous_cost; ++sweep) {
          previous_cost = cost;
          cost = climber.sweep(guess, cost, symbols, repeats, random);
        }
        costs[i] = cost;
      });
    });
  });
  return std::tuple(to_numpy(std::move(guesses)), to_numpy(std::move(costs)));
}

}  // namespace
}  // namespace unriddle

NB_MODULE(_pegs, m) {
  m.def("list_fitting", unriddle::list_fitting);
  m.def("beam_search", unriddle::beam_search);
  m.def("anneal", unriddle::anneal);
  m.def("hill_climb", unriddle::hill_climb);
  m.attr("BIT") = unriddle::kBit;
  m.attr("IMPOSSIBLE") = unriddle::kImpossible;
}
