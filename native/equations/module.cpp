// The Python extension `_equations`: counts and lists the secrets of FoCdle, a Wordle for
// equations.
//
// A secret is a true equation such as 25+4*12=73, and its head is its first two operands with their
// operator, here 25+4. Both functions take the limits that the clues put on the symbols:
// allowed(position, symbol) says where each may stand, and `min_copies` and `max_copies` how often.
// `allowed` has a row for each position, and so sets the length. The symbols are numbered 0 to 9
// for the digits, and then + - * % =.
//
// finder.hpp has the search, and numbers the `kHeads` possible heads in dictionary order.
// `run_interruptibly` releases the GIL, and `signal.check()` throws after Ctrl-C.
//
// unriddle/kernels/equations.py is the wrapper. tests/kernels/test_equations.py checks the results
// against plain Python, which writes equations out and scores them with unriddle.rules.tiles.
#include "equations/finder.hpp"
#include "shared/binding.hpp"

namespace unriddle {
namespace {

// Returns, for each head, how many equations start with it and keep to the limits.
auto count_by_head(Array2D<uint8_t> allowed, Array1D<uint8_t> min_copies,
                   Array1D<uint8_t> max_copies) {
  const EquationFinder finder(allowed, min_copies, max_copies);
  std::vector<int32_t> counts(kHeads);
  run_interruptibly([&](StopSignal&) {
    // With nothing ruled out, the equations can be counted without being spelled out.
    if (finder.is_unlimited()) {
      for (int head = 0; head < kHeads; ++head) counts[head] = finder.count_unlimited(head);
    } else {
      finder.for_each_equation(0, kHeads - 1, [&](int head, uint64_t) { ++counts[head]; });
    }
  });
  return to_numpy(std::move(counts));
}

// Returns the symbols of the equations that keep to the limits and start with one of these heads,
// one equation after another.
auto find_by_head(Array2D<uint8_t> allowed, Array1D<uint8_t> min_copies,
                  Array1D<uint8_t> max_copies, Array1D<int32_t> heads) {
  const EquationFinder finder(allowed, min_copies, max_copies);
  std::vector<uint8_t> codes;
  run_interruptibly([&](StopSignal& signal) {
    for (size_t i = 0; i < heads.size(); ++i) {
      require(heads(i) >= 0 && heads(i) < kHeads, "no such head");
      if (i % 256 == 0) signal.check();
      finder.for_each_equation(heads(i), heads(i), [&](int, uint64_t symbols) {
        // Each symbol is packed into four bits.
        for (int p = 0; p < finder.length(); ++p) codes.push_back(symbols >> 4 * p & 15);
      });
    }
  });
  return to_numpy(std::move(codes));
}

}  // namespace
}  // namespace unriddle

NB_MODULE(_equations, m) {
  m.def("count_by_head", unriddle::count_by_head);
  m.def("find_by_head", unriddle::find_by_head);
}
