// The Python extension `_probing`: a search among all strings for the guess that reveals the most.
//
// It serves FoCdle, a Wordle for equations in which any string of symbols may be guessed. A string
// that is guessed only for what it reveals is called a probe. Guesses and secrets are rows of
// symbol numbers.
//
// A guess splits the secrets into parts by its coloured tiles, and costs the sum of a cost for each
// part's size. The caller gives those as `increments`: a part of k secrets costs increments[k] more
// once another joins it. A lower cost means a more revealing guess.
//
// unriddle/kernels/probing.py is the wrapper. tests/kernels/test_probing.py checks the costs
// against the plain Python rule in unriddle.rules.tiles.
#include <optional>

#include "probing/anneal.hpp"
#include "probing/split_cost.hpp"
#include "shared/binding.hpp"

namespace unriddle {
namespace {

// Checks the arguments, and calls task(index, split_cost, signal) for each guess, in parallel and
// without the GIL. Each thread has its own `SplitCost`, which works out the cost of any guess
// against the secrets. `signal.check()` throws if the user has pressed Ctrl-C.
template <class Task>
void for_each_guess(Codes guesses, Codes secrets, Array1D<int64_t> increments, int threads,
                    Task&& task) {
  require(guesses.length == secrets.length, "guesses and secrets differ in length");
  // The cap keeps the slot numbers of the hash table in `SplitCost` well within 32 bits.
  require(secrets.size >= 1 && secrets.size < 1u << 28, "expected some secrets");
  require(increments.size() >= secrets.size, "expected a rise in cost for each size");
  require(*std::min_element(increments.data(), increments.data() + increments.size()) >= 0,
          "costs must not fall");
  require(threads >= 1, "expected a thread");
  run_interruptibly([&](StopSignal& signal) {
    const CodeColumns columns(secrets);
    std::vector<std::optional<SplitCost>> by_worker(threads);
    for_each_index(guesses.size, threads, signal, [&](size_t index, int worker) {
      if (!by_worker[worker]) by_worker[worker].emplace(columns, secrets.length, increments.data());
      task(index, *by_worker[worker], signal);
    });
  });
}

// Returns the cost of each guess.
auto guess_costs(Array2D<uint8_t> guess_table, Array2D<uint8_t> secrets,
                 Array1D<int64_t> increments, int threads) {
  const Codes guesses = as_codes(guess_table);
  std::vector<int64_t> costs(guesses.size);
  for_each_guess(guesses, as_codes(secrets), increments, threads,
                 [&](size_t index, SplitCost& split_cost, StopSignal&) {
                   // The secrets are scored in blocks of 64, and `evaluate` writes the cost so far
                   // after each block here. Only annealing reads those.
                   RunningCosts running(split_cost.blocks());
                   costs[index] = split_cost.evaluate(guesses[index], running);
                 });
  return to_numpy(std::move(costs));
}

// Runs simulated annealing from each starting guess, and returns the symbols of each run's cheapest
// probe, one probe after another.
//
// A position keeps its symbol if its flag in `fixed` is set, and no step takes a symbol's copies
// below min_copies[symbol]. That is how hard mode is obeyed. The size of `min_copies` is also the
// number of symbols to draw from.
//
// `work` is the budget of each run: one unit for each step tried, and one for each block of 64
// secrets scored. `temperature` is the most that a step may raise the cost at first, in thousandths
// of that cost. It falls to nearly 0 as the budget is spent.
auto anneal_each(Array2D<uint8_t> start_table, Array2D<uint8_t> secrets,
                 Array1D<int64_t> increments, Array1D<uint8_t> fixed, Array1D<uint8_t> min_copies,
                 int64_t work, int temperature, uint64_t seed, int threads) {
  const Codes starts = as_codes(start_table);
  const int length = starts.length;
  std::vector<uint8_t> probes(starts.data, starts.data + starts.size * length);
  require(fixed.size() == size_t(length), "expected a flag for each position");
  const auto is_known = [&](uint8_t symbol) { return symbol < min_copies.size(); };
  require(std::all_of(probes.begin(), probes.end(), is_known),
          "expected a least number for each symbol");
  // The cap on `work` keeps temperature * work well within 64 bits.
  require(work < int64_t{1} << 40 && temperature >= 0 && temperature <= 1000,
          "effort out of range");

  Neighbourhood neighbourhood{
      length, {}, {min_copies.data(), min_copies.data() + min_copies.size()}};
  for (int p = 0; p < length; ++p) {
    if (!fixed(p)) neighbourhood.free_positions.push_back(p);
  }
  // If every position is fixed there is no step to take, so each start is returned as it is.
  const Schedule schedule{neighbourhood.free_positions.empty() ? 0 : work, temperature};
  const auto anneal_one = [&](size_t index, SplitCost& split_cost, StopSignal& signal) {
    Probe probe{};
    std::copy_n(starts[index], length, probe.begin());
    probe = anneal(probe, split_cost, neighbourhood, schedule, Random{seed + index}, signal);
    std::copy_n(probe.begin(), length, &probes[index * length]);
  };
  for_each_guess(starts, as_codes(secrets), increments, threads, anneal_one);
  return to_numpy(std::move(probes));
}

}  // namespace
}  // namespace unriddle

NB_MODULE(_probing, m) {
  m.def("guess_costs", unriddle::guess_costs);
  m.def("anneal_each", unriddle::anneal_each);
}
