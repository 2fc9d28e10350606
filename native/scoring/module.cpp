#include <nanobind/stl/optional.h>
#include <nanobind/stl/tuple.h>

#include "common/binding.hpp"
#include "scoring/tree.hpp"

namespace unriddle {
namespace {

Codes codes_like(const Table<uint8_t>& table, Codes other) {
  const Codes codes = as_codes(table);
  require(codes.length == other.length, "the codes differ in length");
  return codes;
}

Codes symmetric_codes(Codes codes) {
  require(std::all_of(codes[0], codes[codes.size],
                      [](uint8_t symbol) { return symbol < Symmetry::kMaxSymbols; }),
          "a symmetric game has at most 32 symbols");
  return codes;
}

Measure as_measure(int number) {
  require(number >= 0 && number <= int(Measure::most_parts), "unknown measure");
  return Measure(number);
}

auto clues(bool tiles, Table<uint8_t> guess_table, Table<uint8_t> secret_table) {
  const Codes secrets = as_codes(secret_table), guess = codes_like(guess_table, secrets);
  require(guess.size == 1, "expected one guess");
  std::vector<uint32_t> out(padded(secrets.size));
  interruptibly([&](Watch&) {
    constexpr size_t kChunk = 8 * kLanes;
    Columns columns;
    for (size_t start = 0; start < secrets.size; start += kChunk) {
      columns.assign(std::min(kChunk, secrets.size - start), secrets.length,
                     [&](size_t i) { return secrets[start + i]; });
      vectorized([&] { score_all({tiles, secrets.length}, guess[0], columns, &out[start]); });
    }
  });
  out.resize(secrets.size);
  return to_numpy(std::move(out));
}

auto costs(bool tiles, Table<uint8_t> guess_table, Table<uint8_t> secret_table, int measure,
           int threads) {
  const Codes secrets = as_codes(secret_table), guesses = codes_like(guess_table, secrets);
  require(threads >= 1, "at least one thread is needed");
  const Costs costs(as_measure(measure), secrets.size);
  std::vector<int64_t> out(padded(guesses.size));
  interruptibly([&](Watch& watch) {
    constexpr size_t kPairsWorthThreads = 1 << 20;
    const Rule rule{tiles, secrets.length};
    const Columns columns = Tally::suits(rule) ? Columns(guesses) : Columns();
    const size_t blocks = out.size() / kLanes;
    const size_t workers =
        std::min<size_t>(threads, 1 + out.size() * secrets.size / kPairsWorthThreads);
    std::vector<Scales> scales(workers, Scales(rule, costs));
    for (Scales& each : scales) each.load(secrets.size, [&](size_t i) { return secrets[i]; });
    for_each_index(blocks, int(workers), watch, [&](size_t block, int worker) {
      scales[worker].weigh(
          columns, [&](size_t i) { return guesses[i]; }, guesses.size, block, &out[block * kLanes]);
    });
  });
  out.resize(guesses.size);
  return to_numpy(std::move(out));
}

auto representatives(Table<uint8_t> guess_table, Table<uint8_t> played_table) {
  const Codes guesses = symmetric_codes(as_codes(guess_table));
  const Codes played = symmetric_codes(codes_like(played_table, guesses));
  return to_numpy(interruptibly([&](Watch&) {
    const Symmetry symmetry(rows_of(played), guesses.length);
    std::vector<int32_t> kept;
    for (size_t i = 0; i < guesses.size; ++i) {
      if (symmetry.is_first(guesses[i])) kept.push_back(int32_t(i));
    }
    return kept;
  }));
}

auto tree(bool tiles, Table<uint8_t> guess_table, Table<uint8_t> secret_table,
          std::optional<Table<uint8_t>> played_table, std::optional<Table<uint8_t>> first_table,
          int measure, int mode, int threads, nb::object progress) {
  const Codes secrets = as_codes(secret_table), guesses = codes_like(guess_table, secrets);
  const Codes none{nullptr, 0, secrets.length};
  const Codes played = played_table ? codes_like(*played_table, secrets) : none;
  const Codes first = first_table ? codes_like(*first_table, secrets) : none;
  require(secrets.size > 0 && first.size == size_t(first_table.has_value()), "a code is missing");
  require(mode >= 0 && mode <= int(Mode::candidates) && threads >= 1, "bad mode or thread count");
  if (played_table) {
    for (Codes codes : {secrets, guesses, played, first}) symmetric_codes(codes);
  }
  OneStepTree tree(
      {{tiles, secrets.length}, as_measure(measure), Mode(mode), played_table.has_value(), threads},
      secrets);
  Watch watch([&] {
    check_signals();
    nb::gil_scoped_acquire gil;
    if (!progress.is_none()) progress(tree.solved.load(), secrets.size);
  });
  {
    nb::gil_scoped_release release;
    tree.grow(guesses, rows_of(played), first.data, watch);
  }
  return std::tuple(to_numpy(std::move(tree.guesses)), to_numpy(std::move(tree.parents)),
                    to_numpy(std::move(tree.wins)));
}

}  // namespace
}  // namespace unriddle

NB_MODULE(_scoring, m) {
  using namespace unriddle;
  m.def("vectors", [] { return std::array{"portable", "avx2", "avx512"}[int(vectors())]; });
  m.def("clues", clues);
  m.def("costs", costs);
  m.def("representatives", representatives);
  m.def("tree", tree, nb::arg(), nb::arg(), nb::arg(), nb::arg().none(), nb::arg().none(),
        nb::arg(), nb::arg(), nb::arg(), nb::arg().none());
}
