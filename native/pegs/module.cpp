#include "pegs/anneal.hpp"
#include "pegs/beam.hpp"
#include "pegs/climb.hpp"
#include "pegs/exhaust.hpp"
#include "shared/binding.hpp"

namespace unriddle {
namespace {

template <class T>
using Cube = nb::ndarray<const T, nb::ndim<3>, nb::c_contig, nb::device::cpu>;

template <class Array>
bool within(const Array& array, int64_t low, int64_t high) {
  return std::all_of(array.data(), array.data() + array.size(),
                     [&](int64_t value) { return low <= value && value <= high; });
}

Codes as_pegs(const Table<uint8_t>& table, int symbols) {
  require(symbols >= 1 && symbols <= kMaxSymbols, "expected 1 to 32 symbols");
  require(within(table, 0, symbols - 1), "a code holds an unknown symbol");
  return as_codes(table);
}

Clues as_clues(const Table<uint8_t>& guesses, const Table<uint8_t>& counts, int symbols,
               bool repeats) {
  require(guesses.shape(0) <= Annealer::kMaxMoves, "too many moves");
  require(
      counts.shape(0) == guesses.shape(0) && counts.shape(1) == 2 && within(counts, 0, kMaxLength),
      "expected two counts for each guess");
  return {as_pegs(guesses, symbols), counts.data(), symbols, repeats};
}

auto exhaust(Table<uint8_t> guesses, Table<uint8_t> counts, int symbols, bool repeats,
             Row<uint8_t> prefix, size_t limit, int64_t work) {
  const Clues clues = as_clues(guesses, counts, symbols, repeats);
  require(prefix.size() <= size_t(clues.length()) && within(prefix, 0, symbols - 1),
          "the prefix is not the start of a code");
  Haul haul = interruptibly([&](StopSignal& signal) {
    Haul filling{limit, work, signal};
    Exhaust(clues, {prefix.data(), prefix.size()}, filling).choose(0, clues.length());
    return filling;
  });
  return std::tuple(to_numpy(std::move(haul.codes)), haul.open());
}

auto beam(Cube<uint8_t> adds, Row<int32_t> priors, Cube<int32_t> singles, Cube<int32_t> pairs,
          Table<uint8_t> centres, Table<uint8_t> targets, Row<int32_t> weights, size_t width,
          uint64_t seed) {
  const size_t levels = adds.shape(0), options = adds.shape(1), sums = adds.shape(2);
  require(levels <= kMaxSymbols && options <= kMaxSymbols && sums >= 1 && sums <= 256,
          "too many levels, options or sums");
  require(priors.size() == options && singles.shape(0) == levels && singles.shape(1) == sums &&
              singles.shape(2) == kTotals && pairs.shape(0) == levels && pairs.shape(1) == sums &&
              pairs.shape(2) == sums && centres.shape(0) == levels && centres.shape(1) == sums &&
              targets.shape(1) == sums && weights.size() == targets.shape(0),
          "the guide's shapes do not agree");
  require(width >= 1 && std::max(width, weights.size()) <= 1 << 24, "the beam is too wide");
  require(within(adds, 0, kMaxLength) && within(targets, 0, kMaxLength) &&
              within(centres, 0, kMaxLength) && within(pairs, -8000, 8000) &&
              within(singles, kImpossible, -kImpossible) &&
              within(priors, kImpossible, -kImpossible) &&
              within(weights, kImpossible, -kImpossible),
          "a number of the guide is out of range");
  const Guide guide{int(levels),   int(options),   int(sums),    adds.data(),
                    priors.data(), singles.data(), pairs.data(), centres.data()};
  std::vector<uint8_t> choices;
  std::vector<int32_t> found;
  interruptibly([&](StopSignal& signal) {
    Beam search(guide, width, seed);
    search.run(targets.data(), weights.data(), weights.size(), signal);
    search.collect(choices, found);
  });
  return std::tuple(to_numpy(std::move(choices)), to_numpy(std::move(found)));
}

auto anneal(Table<uint8_t> guesses, Table<uint8_t> counts, int symbols, bool repeats,
            Table<uint8_t> start_table, int steps, uint64_t seed, int threads) {
  const Clues clues = as_clues(guesses, counts, symbols, repeats);
  const Codes starts = as_pegs(start_table, symbols);
  require(starts.length == clues.length() && threads >= 1, "expected codes of one length");
  std::vector<uint8_t> codes(starts.data, starts.data + start_table.size());
  std::vector<int64_t> misfits(starts.size);
  interruptibly([&](StopSignal& signal) {
    const Annealer annealer(clues);
    for_each_index(starts.size, threads, signal, [&](size_t i, int) {
      const Random random{Random{seed + i}.next()};
      vectorized([&] { misfits[i] = annealer.anneal(&codes[i * starts.length], steps, random); });
    });
  });
  return std::tuple(to_numpy(std::move(codes)), to_numpy(std::move(misfits)));
}

auto climb(Table<uint8_t> start_table, Table<uint8_t> secret_table, int symbols, bool repeats,
           Row<int64_t> part_costs, int64_t win, int sweeps, uint64_t seed, int threads) {
  const Codes starts = as_pegs(start_table, symbols), secrets = as_pegs(secret_table, symbols);
  require(starts.length == secrets.length && threads >= 1, "expected codes of one length");
  require(part_costs.size() == secrets.size + 1 && part_costs.data()[0] == 0,
          "expected a cost for each size of part");
  std::vector<uint8_t> guesses(starts.data, starts.data + start_table.size());
  std::vector<int64_t> costs(starts.size);
  interruptibly([&](StopSignal& signal) {
    const Columns columns(secrets);
    // Starting a thread costs more than a small job does.
    const bool small = starts.size * (secrets.size + 64) * (1 + 100 * size_t(sweeps)) < 2'000'000;
    const int workers = small ? 1 : int(std::min<size_t>(threads, starts.size));
    std::vector<Climber> climbers(workers, {columns, secrets.length, part_costs.data(), win});
    for_each_index(starts.size, workers, signal, [&](size_t i, int worker) {
      uint8_t* guess = &guesses[i * starts.length];
      Climber& climber = climbers[worker];
      Random random{Random{seed + i}.next()};
      vectorized([&] {
        int64_t best = climber.cost(guess), before = INT64_MAX;
        for (int sweep = 0; sweep < sweeps && best < before; ++sweep) {
          best = climber.sweep(guess, before = best, symbols, repeats, random);
        }
        costs[i] = best;
      });
    });
  });
  return std::tuple(to_numpy(std::move(guesses)), to_numpy(std::move(costs)));
}

}  // namespace
}  // namespace unriddle

NB_MODULE(_pegs, m) {
  m.def("exhaust", unriddle::exhaust);
  m.def("beam", unriddle::beam);
  m.def("anneal", unriddle::anneal);
  m.def("climb", unriddle::climb);
  m.attr("BIT") = unriddle::kBit;
  m.attr("IMPOSSIBLE") = unriddle::kImpossible;
}
