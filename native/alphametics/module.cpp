#include <nanobind/stl/vector.h>

#include "alphametics/compose.hpp"
#include "alphametics/grade.hpp"
#include "shared/binding.hpp"

namespace unriddle::alphametics {
namespace {

using Window = std::tuple<std::vector<int64_t>, int64_t, uint64_t>;
using Given = std::tuple<std::vector<int>, std::vector<int64_t>, int64_t>;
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

// A search in the most promising of the orders. `allowed` has a set of digits for each letter, and
// then for each blank.
Search start(int base, const std::vector<Digits>& allowed, const std::vector<Window>& windows,
             const std::vector<Program>& programs, const std::vector<std::vector<int>>& orders,
             size_t blanks) {
  require_base(base);
  require(!allowed.empty() && allowed.size() <= kMaxUnknowns, "there are 1 to 192 unknowns");
  require(blanks <= allowed.size() && allowed.size() - blanks <= kMaxBase, "too many letters");
  require(!orders.empty(), "an order is needed");
  Plan plan{base, int(allowed.size()), int(blanks)};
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
    std::bitset<kMaxUnknowns> seen;
    for (int depth = 0; depth < plan.letters; ++depth) {
      const int letter = orders[i][depth];
      require(letter >= 0 && letter < plan.letters && !seen[letter],
              "an order names each letter once");
      plan.order[depth] = uint8_t(letter), seen.set(letter);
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

void require_column(const std::vector<int64_t>& weights, int64_t constant, size_t size) {
  require(size >= 2 && size <= kMaxUnknowns + 2, "a column has digits and two carries");
  const auto small = [](int64_t number) { return std::abs(double(number)) < 1e12; };
  require(weights.size() == size && std::ranges::count(weights, 0) == 0, "each has a weight");
  require(small(constant) && std::ranges::all_of(weights, small), "too heavy");
}

// Column::by_trial. It takes microseconds, so it keeps the GIL.
std::vector<Digits> workable(const std::vector<int64_t>& weights, int64_t constant,
                             std::vector<Digits> sets, size_t letters, size_t most) {
  require_column(weights, constant, sets.size());
  double trials = 1;
  for (const Digits set : sets) trials *= std::max(1, std::popcount(set));
  require(trials <= 1e7, "too many ways");
  Column{weights, constant, sets, letters}.by_trial(most);
  return sets;
}

// `start` has the letters, the blanks, and a carry for each column and one more.
int count_cases(const std::vector<Digits>& start, int letters, const std::vector<Given>& columns,
                int most) {
  const int digits = int(start.size()) - int(columns.size()) - 1;
  require(letters >= 0 && letters <= digits && most <= 1000, "bad counts");
  if (std::ranges::count(start, 0)) return 0;
  std::vector<Equation> equations;
  for (const auto& [unknowns, weights, constant] : columns) {
    require_column(weights, constant, unknowns.size());
    for (const int n : unknowns) require(n >= 0 && size_t(n) < start.size(), "no such unknown");
    require(std::ranges::is_sorted(unknowns) && unknowns.end()[-2] >= digits, "carries go last");
    equations.push_back({unknowns, weights, constant});
  }
  nb::gil_scoped_release release;
  return Grader(std::move(equations), letters, digits, most).cases(start);
}

struct Vocabulary {
  std::vector<Word> words;

  // The words come longest first.
  Vocabulary(const std::vector<nb::bytes>& spellings, const std::vector<int>& worths) {
    require(worths.size() == spellings.size(), "each word has a worth");
    for (const auto& spelling : spellings) {
      require(spelling.size() > 0 && worths[words.size()] >= 0, "a word has letters and a worth");
      require(words.empty() || spelling.size() <= words.back().symbols.size(), "longest first");
      Word& word = words.emplace_back(Word{copy_of(spelling), {}, worths[words.size()]});
      for (const uint8_t symbol : word.symbols) word.letters.set(symbol);
    }
  }

  // It tries `count` choices of first word from `start`, and also returns how many there are.
  auto puzzles(int result, const std::tuple<bool, int, int, int, bool>& wanted, size_t start,
               size_t count, int threads, const Callback<double>& progress) const {
    const auto goal = std::apply([](auto... parts) { return Goal{parts...}; }, wanted);
    require_base(goal.base);
    require(result >= 0 && size_t(result) < words.size(), "the result is one of the words");
    require(goal.fewest > 1 && goal.fewest <= goal.most && threads >= 1, "bad counts");
    std::atomic<size_t> done{start};
    size_t leaders = 0;  // Words long enough to be the longest.
    const Word& total = words[result];
    std::vector<int> options;
    for (int i = 0; size_t(i) < words.size(); ++i) {
      const int shorter = total.length() - words[i].length();
      if (i == result || shorter < 0 || words[i].worth > total.worth) continue;
      if (int((total.letters | words[i].letters).count()) > goal.base) continue;
      options.push_back(i);
      leaders += goal.product ? int64_t{words[i].length()} * goal.most >= total.length()
                              : std::pow(goal.base, shorter - 1) <= goal.most;
    }
    count = std::min(count, leaders - std::min(start, leaders));
    std::vector<Composed> found;
    auto search = [&](StopSignal& signal) {
      std::vector<Composer> composers(threads, {words, goal, result, signal});
      for_each_index(count, threads, signal, [&](size_t first, int worker) {
        composers[worker].from(std::span(options).subspan(start + first));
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
  nb::class_<Search>(module, "Search")
      .def("advance", advance)
      .def_prop_ro("finished", &Search::finished)
      .def_prop_ro("share", &Search::share)
      .def_ro("work", &Search::work);
  module.def("start", start);
  module.def("workable", workable);
  module.def("count_cases", count_cases);
  nb::class_<Vocabulary>(module, "Vocabulary")
      .def(nb::init<const std::vector<nb::bytes>&, const std::vector<int>&>())
      .def("puzzles", &Vocabulary::puzzles);
}

}  // namespace unriddle::alphametics
