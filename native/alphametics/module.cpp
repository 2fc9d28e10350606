#include <nanobind/stl/vector.h>

#include "alphametics/column.hpp"
#include "alphametics/compose.hpp"
#include "shared/binding.hpp"

namespace unriddle::alphametics {
namespace {

using Window = std::tuple<std::vector<int64_t>, int64_t, uint64_t>;
using Program = std::tuple<nb::bytes, std::vector<nb::bytes>, int>;

std::vector<uint8_t> copy_of(const nb::bytes& bytes) {
  const auto* data = static_cast<const uint8_t*>(bytes.data());
  return {data, data + bytes.size()};
}

void require_base(int base) { require(base >= 2 && base <= kMaxBase, "the base is 2 to 36"); }

Comparison checked(const Program& program, const Plan& plan) {
  const auto& [steps, words, accepted] = program;
  Comparison comparison{copy_of(steps), {}, accepted};
  for (const auto& word : words) {
    for (const int symbol : comparison.words.emplace_back(copy_of(word))) {
      require(
          symbol < plan.base || (symbol >= kFirstLetter && symbol < kFirstLetter + plan.letters),
          "a symbol is a digit or a letter");
    }
  }
  return comparison;
}

// A search in the most promising of the orders. `allowed` has a set of digits for each letter.
Search start(int base, const std::vector<Digits>& allowed, const std::vector<Window>& windows,
             const std::vector<Program>& programs, const std::vector<std::vector<int>>& orders) {
  require_base(base);
  require(!allowed.empty() && allowed.size() <= kMaxBase, "there are 1 to 36 letters");
  require(!orders.empty(), "an order is needed");
  Plan plan{base, int(allowed.size())};
  for (int letter = 0; letter < plan.letters; ++letter) {
    require(allowed[letter] && allowed[letter] < only(base), "each letter has digits of the base");
    plan.allowed[letter] = allowed[letter];
  }
  std::vector<Comparison> comparisons;
  for (const auto& program : programs) comparisons.push_back(checked(program, plan));

  nb::gil_scoped_release release;
  std::vector<Search> searches(orders.size());
  for (size_t i = 0; i < orders.size(); ++i) {
    require(orders[i].size() == allowed.size(), "an order names every letter");
    uint64_t seen = 0;
    for (int depth = 0; depth < plan.letters; ++depth) {
      const int letter = orders[i][depth];
      require(letter >= 0 && letter < plan.letters && !(seen & only(letter)),
              "an order names each letter once");
      plan.order[depth] = uint8_t(letter), seen |= only(letter);
    }
    searches[i].plan = plan;
    for (const auto& [weights, low, span] : windows) {
      require(weights.size() == allowed.size(), "a sum has a weight for each letter");
      searches[i].sums.emplace_back(plan, weights.data(), low, span);
    }
    for (const auto& comparison : comparisons) searches[i].formulas.emplace_back(plan, comparison);
  }
  return cheapest(std::move(searches));
}

// Up to `most` rows: a digit for each letter, then 1 if exact arithmetic must confirm them.
nb::bytes advance(Search& search, size_t most, uint64_t until) {
  std::vector<uint8_t> rows;
  {
    nb::gil_scoped_release release;
    const size_t width = search.plan.letters + 1;
    for (size_t count = 0; count < most && search.next(until); ++count) {
      rows.resize(rows.size() + width);
      search.report(&rows[count * width]);
    }
  }
  return nb::bytes(rows.data(), rows.size());
}

// The members of each set that can help make sum(weight * value) + constant zero. All values
// differ, but for the last two, which are carries. It takes microseconds, so it keeps the GIL.
std::vector<Digits> workable(std::vector<int64_t> weights, int64_t constant,
                             std::vector<Digits> sets) {
  require(sets.size() >= 2 && sets.size() <= kMaxBase + 2, "a column has letters and two carries");
  require(weights.size() == sets.size() && weights.back() < 0, "the carry out weighs less than 0");
  const auto small = [](int64_t number) { return -Sum::kSmall < number && number < Sum::kSmall; };
  require(small(constant) && std::all_of(weights.begin(), weights.end(), small), "too heavy");
  double trials = 1;
  for (size_t i = 0; i + 1 < sets.size(); ++i) trials *= std::max(1, std::popcount(sets[i]));
  require(trials <= 1e6, "too many ways");
  Column column{std::move(weights), std::move(sets)};
  column.fill(0, constant, 0);
  return std::move(column.kept);
}

struct Vocabulary {
  std::vector<Word> words;

  // The words come longest first.
  explicit Vocabulary(const std::vector<nb::bytes>& spellings) {
    for (const auto& spelling : spellings) {
      require(spelling.size() > 0, "a word has letters");
      require(words.empty() || spelling.size() <= words.back().symbols.size(), "longest first");
      Word& word = words.emplace_back(Word{copy_of(spelling), {}});
      for (const uint8_t symbol : word.symbols) word.letters.set(symbol);
    }
  }

  // The addends of each sum with one solution, or too long to judge in 64 bits. It tries `count`
  // choices of first addend from `start`, and also returns how many there are.
  auto sums(int result, int addends, int base, bool lone_zero, size_t start, size_t count,
            int threads, const Callback<double>& progress) const {
    require_base(base);
    require(result >= 0 && size_t(result) < words.size(), "the result is one of the words");
    require(addends >= 1 && size_t(addends) < words.size() && threads >= 1, "bad counts");
    std::atomic<size_t> done{start};
    size_t leaders = 0;  // Words long enough to be the longest addend.
    const Word& total = words[result];
    std::vector<int> options;
    for (int i = 0; size_t(i) < words.size(); ++i) {
      const int shorter = int(total.symbols.size()) - int(words[i].symbols.size());
      if (i == result || shorter < 0) continue;
      if (int((total.letters | words[i].letters).count()) > base) continue;
      options.push_back(i);
      leaders += std::pow(base, shorter - 1) <= addends;
    }
    count = std::min(count, leaders - std::min(start, leaders));
    std::vector<std::vector<int>> found;
    auto search = [&](StopSignal& signal) {
      std::vector<Composer> composers(threads, {words, base, lone_zero, result, addends, signal});
      for_each_index(count, threads, signal, [&](size_t first, int worker) {
        composers[worker].extend(0, std::span(options).subspan(start + first), total.letters);
        ++done;
      });
      for (auto& each : composers) found.insert(found.end(), each.found.begin(), each.found.end());
    };
    interruptibly(search, [&] { progress(double(done) / double(std::max<size_t>(leaders, 1))); });
    return std::tuple(std::move(found), leaders);
  }
};

}  // namespace

NB_MODULE(_alphametics, module) {
  nb::set_leak_warnings(false);  // A search that is left unfinished may outlive the interpreter.
  nb::class_<Search>(module, "Search")
      .def("advance", advance)
      .def_prop_ro("finished", &Search::finished)
      .def_prop_ro("share", &Search::share)
      .def_ro("work", &Search::work);
  module.def("start", start);
  module.def("workable", workable);
  nb::class_<Vocabulary>(module, "Vocabulary")
      .def(nb::init<const std::vector<nb::bytes>&>())
      .def("sums", &Vocabulary::sums);
}

}  // namespace unriddle::alphametics
