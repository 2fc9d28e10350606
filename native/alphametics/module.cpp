// The Python extension `_alphametics`: solves, grades and composes puzzles like SEND + MORE =
// MONEY.
//
// An unknown is a letter, whose digit differs from every other letter's, or a blank, which may
// repeat a digit. Unknowns are known here only by number. A set of digits, or `Digits`, is the bits
// of an integer (plan.hpp), and a domain is the set that an unknown or a carry may still take.
//
// The functions here check their arguments and call the headers: search.hpp to solve, column.hpp
// and grade.hpp to explain a sum and grade its difficulty, and compose.hpp to find new puzzles
// among a list of words.
//
// unriddle/kernels/alphametics.py is the wrapper, and encodes the puzzles.
// tests/kernels/test_alphametics.py checks the results against trying every permutation of the
// digits, and against the explanations that Python builds.
#include <nanobind/stl/vector.h>

#include "alphametics/compose.hpp"
#include "alphametics/grade.hpp"
#include "shared/binding.hpp"

namespace unriddle::alphametics {
namespace {

// These are the tuples in which Python gives the arguments or fields of the types named.
//
// (weights, low, span), for low <= sum(weight * digit) <= low + span, modulo 2^64.
using GivenSum = std::tuple<std::vector<int64_t>, int64_t, uint64_t>;
// (opcodes, words, accepted outcomes), for a comparison of any two expressions (formula.hpp).
using GivenComparison = std::tuple<nb::bytes, std::vector<nb::bytes>, int>;
// (variables, weights, constant), for one column of a sum: sum(weight * value) + constant = 0.
using GivenColumnEquation = std::tuple<std::vector<int>, std::vector<int64_t>, int64_t>;
// (is a product, fewest operands, most operands, base, whether a one-letter word may be 0).
using GivenPuzzleKind = std::tuple<bool, int, int, int, bool>;

std::vector<uint8_t> to_vector(const nb::bytes& bytes) {
  const auto* data = static_cast<const uint8_t*>(bytes.data());
  return {data, data + bytes.size()};
}

void require_base(int base) { require(base >= 2 && base <= kMaxBase, "the base is 2 to 36"); }

// Returns the comparison, after checking that its words hold only the plan's digits and unknowns.
Comparison as_comparison(const GivenComparison& given, const Plan& plan) {
  const auto& [opcodes, words, accepted] = given;
  Comparison comparison{to_vector(opcodes), {}, accepted};
  for (const auto& word : words) {
    comparison.words.push_back(to_vector(word));
    for (const int symbol : comparison.words.back()) {
      // A symbol below kFirstUnknown (64) is a literal digit, and unknown n is kFirstUnknown + n.
      const bool is_unknown = symbol >= kFirstUnknown && symbol < kFirstUnknown + plan.unknowns;
      require(symbol < plan.base || is_unknown, "a symbol is a digit or a letter");
    }
  }
  return comparison;
}

// Returns a search for digits that pass the sums and comparisons. It takes the unknowns in
// whichever of the `orders` promises the least work. `allowed` has a set of digits for each letter,
// and then for each of the `blanks`.
Search start_search(int base, const std::vector<Digits>& allowed, const std::vector<GivenSum>& sums,
                    const std::vector<GivenComparison>& given_comparisons,
                    const std::vector<std::vector<int>>& orders, size_t blanks) {
  require_base(base);
  require(!allowed.empty() && allowed.size() <= kMaxUnknowns, "there are 1 to 192 unknowns");
  require(blanks <= allowed.size() && allowed.size() - blanks <= kMaxBase, "too many letters");
  require(!orders.empty(), "an order is needed");
  Plan plan{base, int(allowed.size()), int(blanks)};
  for (int unknown = 0; unknown < plan.unknowns; ++unknown) {
    require(allowed[unknown] && allowed[unknown] < singleton(base),
            "each letter has digits of the base");
    plan.allowed[unknown] = allowed[unknown];
  }
  std::vector<Comparison> comparisons;
  for (const auto& given : given_comparisons) comparisons.push_back(as_comparison(given, plan));

  nb::gil_scoped_release release;
  std::vector<Search> searches(orders.size());
  for (size_t i = 0; i < orders.size(); ++i) {
    require(orders[i].size() == allowed.size(), "an order names every letter");
    std::bitset<kMaxUnknowns> seen;
    for (int depth = 0; depth < plan.unknowns; ++depth) {
      const int unknown = orders[i][depth];
      require(unknown >= 0 && unknown < plan.unknowns && !seen[unknown],
              "an order names each letter once");
      plan.order[depth] = uint8_t(unknown);
      seen.set(unknown);
    }
    searches[i].plan = plan;
    for (const auto& [weights, low, span] : sums) {
      require(weights.size() == allowed.size(), "a sum has a weight for each letter");
      searches[i].sums.emplace_back(plan, weights.data(), low, span);
    }
    for (const auto& comparison : comparisons) searches[i].formulas.emplace_back(plan, comparison);
  }
  return cheapest_search(std::move(searches));
}

// Runs the search on until it has `max_rows` more solutions, ends, or its count of steps, `work`,
// reaches `work_limit`. Returns a row for each solution: a digit for each unknown, and then 1 if
// exact arithmetic must confirm them.
nb::bytes advance_search(Search& search, size_t max_rows, uint64_t work_limit) {
  std::vector<uint8_t> rows;
  {
    nb::gil_scoped_release release;
    const size_t width = search.plan.unknowns + 1;
    for (size_t count = 0; count < max_rows && search.find_next(work_limit); ++count) {
      rows.resize(rows.size() + width);
      search.write_solution(&rows[count * width]);
    }
  }
  return nb::bytes(rows.data(), rows.size());
}

// Checks that a column has `size` weights, none of them 0, and that its total cannot overflow.
void require_column(const std::vector<int64_t>& weights, int64_t constant, size_t size) {
  require(size >= 2 && size <= kMaxUnknowns + 2, "a column has digits and two carries");
  const auto is_small = [](int64_t number) { return std::abs(double(number)) < 1e12; };
  require(weights.size() == size && std::ranges::count(weights, 0) == 0, "each has a weight");
  require(is_small(constant) && std::ranges::all_of(weights, is_small), "too heavy");
}

// Returns a column's domains, cut down to the values that some way of filling it uses. They are
// unchanged if there are over `max_ways` ways, where 0 means no limit. The first `letters`
// variables must differ. It takes microseconds, and the cap on combinations bounds it, so it keeps
// the GIL.
std::vector<Digits> usable_values(const std::vector<int64_t>& weights, int64_t constant,
                                  std::vector<Digits> domains, size_t letters, size_t max_ways) {
  require_column(weights, constant, domains.size());
  double combinations = 1;
  for (const Digits domain : domains) combinations *= std::max(1, std::popcount(domain));
  require(combinations <= 1e7, "too many ways");
  Column{weights, constant, domains, letters}.narrow_by_trial(max_ways);
  return domains;
}

// Returns how many cases the explanation of a sum must rule out where deduction alone gets stuck.
// Past `max_cases` it stops, and returns some higher number. `domains` is for the letters, then the
// blanks, and then a carry for each column and one more.
int count_cases(const std::vector<Digits>& domains, int letters,
                const std::vector<GivenColumnEquation>& columns, int max_cases) {
  const int first_carry = int(domains.size()) - int(columns.size()) - 1;
  require(letters >= 0 && letters <= first_carry && max_cases <= 1000, "bad counts");
  if (std::ranges::count(domains, 0)) return 0;  // An empty domain is a contradiction already.
  std::vector<ColumnEquation> equations;
  for (const auto& [variables, weights, constant] : columns) {
    require_column(weights, constant, variables.size());
    for (const int v : variables) require(v >= 0 && size_t(v) < domains.size(), "no such unknown");
    const int carry_in = variables[variables.size() - 2];
    require(std::ranges::is_sorted(variables) && carry_in >= first_carry, "carries go last");
    equations.push_back({variables, weights, constant});
  }
  nb::gil_scoped_release release;
  return CaseCounter(std::move(equations), letters, first_carry, max_cases).count(domains);
}

// Returns whether a word is long enough to be the longest operand of a puzzle with this result.
//
// A product is no longer than its factors put together. A sum of n words of at most this length is
// below n * base^length, and it must reach base^(the result's length - 1).
bool can_be_longest(const Word& word, const Word& result, const PuzzleKind& kind) {
  if (kind.is_product) return int64_t{word.length()} * kind.max_operands >= result.length();
  return std::pow(kind.base, result.length() - word.length() - 1) <= kind.max_operands;
}

// A list of words from which to compose puzzles. The operands of a puzzle are the words that are
// added or multiplied to make its result.
struct Vocabulary {
  std::vector<Word> words;

  // The words must come longest first. `values` has the number that each names, for sums such as
  // THREE + SEVEN + TEN + TWENTY + THIRTY = SEVENTY, in which those numbers must add up too. For
  // other sums, and for products, the values are all 0.
  Vocabulary(const std::vector<nb::bytes>& spellings, const std::vector<int>& values) {
    require(values.size() == spellings.size(), "each word has a worth");
    for (size_t i = 0; i < spellings.size(); ++i) {
      const nb::bytes& spelling = spellings[i];
      require(spelling.size() > 0 && values[i] >= 0, "a word has letters and a worth");
      require(words.empty() || spelling.size() <= words.back().symbols.size(), "longest first");
      Word& word = words.emplace_back(Word{to_vector(spelling), {}, values[i]});
      for (const uint8_t symbol : word.symbols) word.letters.set(symbol);
    }
  }

  // Returns the puzzles with just one solution whose result is words[result], and how many choices
  // of first operand there are. It tries only `count` of those choices, from `start` on, so that
  // the caller can work in slices. `progress` is told the share of all the choices that is done.
  //
  // A puzzle is the indices of its operands, which are all different, and its solution: a digit for
  // each different letter, from the lowest byte to the highest. The digits are empty if Python must
  // still check the puzzle with exact arithmetic.
  auto find_puzzles(int result, const GivenPuzzleKind& given_kind, size_t start, size_t count,
                    int threads, const Callback<double>& progress) const {
    const auto kind = std::apply([](auto... fields) { return PuzzleKind{fields...}; }, given_kind);
    require_base(kind.base);
    require(result >= 0 && size_t(result) < words.size(), "the result is one of the words");
    require(kind.min_operands > 1 && kind.min_operands <= kind.max_operands && threads >= 1,
            "bad counts");

    // The first operand is the longest, so the choices for it are at the front of the options.
    const Word& result_word = words[result];
    std::vector<int> options;
    size_t first_choices = 0;
    for (int i = 0; size_t(i) < words.size(); ++i) {
      const Word& word = words[i];
      if (i == result || word.length() > result_word.length()) continue;
      if (word.value > result_word.value) continue;
      if (int((result_word.letters | word.letters).count()) > kind.base) continue;
      options.push_back(i);
      if (can_be_longest(word, result_word, kind)) ++first_choices;
    }
    count = std::min(count, first_choices - std::min(start, first_choices));

    std::atomic<size_t> done{start};
    std::vector<ComposedPuzzle> found;
    auto search = [&](StopSignal& signal) {
      std::vector<Composer> composers(threads, {words, kind, result, signal});
      for_each_index(count, threads, signal, [&](size_t choice, int worker) {
        composers[worker].search_from(std::span(options).subspan(start + choice));
        ++done;
      });
      for (const Composer& composer : composers) {
        found.insert(found.end(), composer.found.begin(), composer.found.end());
      }
    };
    auto report = [&] { progress(double(done) / double(std::max<size_t>(first_choices, 1))); };
    run_interruptibly(search, report);
    return std::tuple(std::move(found), first_choices);
  }
};

}  // namespace

NB_MODULE(_alphametics, module) {
  nb::class_<Search>(module, "Search")
      .def("advance", advance_search)
      .def_prop_ro("finished", &Search::finished)
      .def_prop_ro("share", &Search::share_done)
      .def_ro("work", &Search::work);
  module.def("start", start_search);
  module.def("usable_values", usable_values);
  module.def("count_cases", count_cases);
  nb::class_<Vocabulary>(module, "Vocabulary")
      .def(nb::init<const std::vector<nb::bytes>&, const std::vector<int>&>())
      .def("find_puzzles", &Vocabulary::find_puzzles);
}

}  // namespace unriddle::alphametics
