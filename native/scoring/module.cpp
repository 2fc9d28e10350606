#include "scoring/tree.hpp"
#include "shared/binding.hpp"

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

auto clues(const GivenRule& given, Table<uint8_t> guess_table, Table<uint8_t> secret_table) {
  const Codes secrets = as_codes(secret_table), guess = as_codes(guess_table);
  const Rule rule = as_rule(given, guess, secrets);
  require(guess.size == 1, "expected one guess");
  std::vector<uint32_t> out(padded(secrets.size));
  interruptibly([&](StopSignal&) {
    constexpr size_t kChunk = 8 * kLanes;
    Columns columns;
    for (size_t start = 0; start < secrets.size; start += kChunk) {
      columns.assign(std::min(kChunk, secrets.size - start), secrets.length,
                     [&](size_t i) { return secrets[start + i]; });
      packed([&](auto bytes) { score_all(bytes, rule, guess[0], columns, &out[start]); });
    }
  });
  out.resize(secrets.size);
  return to_numpy(std::move(out));
}

auto paired(const GivenRule& given, Table<uint8_t> guess_table, Table<uint8_t> secret_table) {
  const Codes secrets = as_codes(secret_table), guesses = as_codes(guess_table);
  const Rule rule = as_rule(given, guesses, secrets);
  require(guesses.size == secrets.size && !rule.cells, "expected pairs, and no table");
  std::vector<uint32_t> out(padded(guesses.size));
  vectorized([&] {
    for (size_t i = 0; i < out.size(); i += kLanes) score_pairs(rule, guesses, secrets, i, &out[i]);
  });
  out.resize(guesses.size);
  return to_numpy(std::move(out));
}

// Row by row: whether hard mode allows a guess, once one was played against a secret.
auto hard_allows(const GivenRule& given, Table<uint8_t> played_table, Table<uint8_t> secret_table,
                 Table<uint8_t> guess_table) {
  const Codes played = as_codes(played_table), secrets = codes_like(secret_table, played);
  const Codes guesses = codes_like(guess_table, played);
  const Rule rule = as_rule(given, played, secrets);
  require(rule.kind == Rule::tiles, "only tiles have a hard mode");
  require(secrets.size == played.size && guesses.size == played.size, "the rows differ in number");
  std::vector<uint8_t> out(played.size);
  for (size_t i = 0; i < out.size(); ++i) {
    const Legality legality(rule, played[i]);
    out[i] =
        Legality::allows(Mode::hard, legality.revealed(guesses[i]), legality.revealed(secrets[i]));
  }
  return to_numpy(std::move(out));
}

auto costs(const GivenRule& given, Table<uint8_t> guess_table, Table<uint8_t> secret_table,
           int measure, int threads) {
  const Codes secrets = as_codes(secret_table), guesses = as_codes(guess_table);
  const Rule rule = as_rule(given, guesses, secrets);
  require(threads >= 1, "at least one thread is needed");
  const Costs costs(as_measure(measure), secrets.size);
  std::vector<int64_t> out(padded(guesses.size));
  interruptibly([&](StopSignal& signal) {
    constexpr size_t kPairsWorthThreads = 1 << 20;
    const Columns columns = Tally::suits(rule) ? Columns(guesses) : Columns();
    const size_t blocks = out.size() / kLanes;
    const size_t workers =
        std::min<size_t>(threads, 1 + out.size() * secrets.size / kPairsWorthThreads);
    std::vector<Splitter> splitter(workers, Splitter(rule, costs));
    for (Splitter& each : splitter) each.load(secrets.size, [&](size_t i) { return secrets[i]; });
    for_each_index(blocks, int(workers), signal, [&](size_t block, int worker) {
      splitter[worker].weigh(
          columns, [&](size_t i) { return guesses[i]; }, guesses.size, block, &out[block * kLanes]);
    });
  });
  out.resize(guesses.size);
  return to_numpy(std::move(out));
}

auto representatives(const GivenRule& given, Table<uint8_t> guess_table,
                     Table<uint8_t> played_table) {
  const Codes guesses = symmetric_codes(as_codes(guess_table));
  const Codes played = symmetric_codes(codes_like(played_table, guesses));
  return to_numpy(interruptibly([&](StopSignal&) {
    const Symmetry symmetry(as_rule(given, guesses, played), rows_of(played));
    std::vector<int32_t> kept;
    for (size_t i = 0; i < guesses.size; ++i) {
      if (symmetry.is_first(guesses[i])) kept.push_back(int32_t(i));
    }
    return kept;
  }));
}

auto tree(const GivenRule& given, Table<uint8_t> guess_table, Table<uint8_t> secret_table,
          std::optional<Table<uint8_t>> played_table, std::optional<Table<uint8_t>> first_table,
          int measure, int mode, int threads, const Callback<size_t, size_t>& progress) {
  const Codes secrets = as_codes(secret_table), guesses = as_codes(guess_table);
  const Rule rule = as_rule(given, guesses, secrets);
  const Codes none{nullptr, 0, secrets.length};
  const Codes played = played_table ? codes_like(*played_table, secrets) : none;
  const Codes first = first_table ? codes_like(*first_table, secrets) : none;
  require(secrets.size > 0 && first.size == size_t(first_table.has_value()), "a code is missing");
  require(mode >= 0 && mode <= int(Mode::candidates) && threads >= 1, "bad mode or thread count");
  if (played_table) {
    for (Codes codes : {secrets, guesses, played, first}) symmetric_codes(codes);
  }
  OneStepTree tree({rule, as_measure(measure), Mode(mode), played_table.has_value(), threads},
                   secrets);
  auto grow = [&](StopSignal& signal) { tree.grow(guesses, rows_of(played), first.data, signal); };
  interruptibly(grow, [&] { progress(tree.solved.load(), secrets.size); });
  return std::tuple(to_numpy(std::move(tree.guesses)), to_numpy(std::move(tree.parents)),
                    to_numpy(std::move(tree.wins)));
}

}  // namespace
}  // namespace unriddle

NB_MODULE(_scoring, m) {
  using namespace unriddle;
  m.def("vectors", [] { return std::array{"portable", "avx2", "avx512"}[int(vectors())]; });
  m.def("clues", clues);
  m.def("paired", paired);
  m.def("hard_allows", hard_allows);
  m.def("costs", costs);
  m.def("representatives", representatives);
  m.def("tree", tree, nb::arg(), nb::arg(), nb::arg(), nb::arg().none(), nb::arg().none(),
        nb::arg(), nb::arg(), nb::arg(), nb::arg());
}
