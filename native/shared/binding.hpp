// Helpers for the boundary between Python and C++, which every extension's module.cpp uses.
//
// They check the NumPy arrays that come in, hand results back as NumPy arrays, and let a long
// computation release Python's global interpreter lock (GIL) and still answer Ctrl-C. The bindings
// themselves are made with nanobind.
#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/tuple.h>

#include <stdexcept>
#include <vector>

#include "shared/scoring.hpp"
#include "shared/workers.hpp"

namespace unriddle {

namespace nb = nanobind;

// A read-only, contiguous NumPy array of one dimension.
template <class T>
using Array1D = nb::ndarray<const T, nb::ndim<1>, nb::c_contig, nb::device::cpu>;
// A read-only, contiguous NumPy array of two dimensions.
template <class T>
using Array2D = nb::ndarray<const T, nb::ndim<2>, nb::c_contig, nb::device::cpu>;

// A Python function whose result is ignored. The argument types appear in the generated stubs.
template <class... Arguments>
using Callback = nb::typed<nb::callable, void(Arguments...)>;

// Throw `std::invalid_argument`, which Python sees as ValueError, unless the condition holds.
inline void require(bool condition, const char* message) {
  if (!condition) throw std::invalid_argument(message);
}

// Return a view of an array that has a row of symbol numbers for each code (a guess or a secret).
inline Codes as_codes(const Array2D<uint8_t>& table) {
  require(table.shape(1) >= 1 && table.shape(1) <= kMaxLength, "codes have 1 to 20 positions");
  return {table.data(), table.shape(0), int(table.shape(1))};
}

// A game's way of giving clues, as Python passes it: a `Rule::Kind` (rule.hpp), and an array if the
// rule needs one. For the kind `table`, the array holds the clues of a user's own rule. For
// `tiles`, as in Wordle, it is optional and holds the classes: sets of codes that all win for each
// other, such as 1+2=3 and 2+1=3.
using RuleArgument = std::tuple<int, std::optional<Array2D<uint32_t>>>;

// Return the rule that Python passed, after checking that it can score each of these guesses
// against each of these secrets. The result points into `given`, which must outlive it.
inline Rule as_rule(const RuleArgument& given, Codes guesses, Codes secrets) {
  const auto& [kind, table] = given;
  require(kind >= 0 && kind < Rule::kKinds, "bad rule");
  require(kind == Rule::tiles || (kind == Rule::table) == bool(table), "bad rule");
  require(guesses.length == secrets.length, "the codes differ in length");
  // A `Rule` is its kind, the length of a code, and then optionally its table of clues, the length
  // of a row of its array, and its classes.
  if (!table) return {Rule::Kind(kind), guesses.length};
  // `Rule::classes` describes the three rows. The exact search marks the wins of a class in a table
  // of 16-bit clues, which hold at most ten tiles.
  if (kind == Rule::tiles) {
    require(guesses.length <= 10 && table->shape(0) == 3 && table->size() > 0, "bad classes");
    return {Rule::tiles, guesses.length, nullptr, table->shape(1), table->data()};
  }
  // Under a table, a code is just an index, written as four digits of base 32. `Rule::number` reads
  // it.
  require(guesses.length == 4 && table->size() > 0, "a table takes codes of four digits");
  // The table has a row for each guess and a column for each secret.
  for (int axis : {0, 1}) {
    const Codes codes = axis == 0 ? guesses : secrets;
    for (size_t i = 0; i < codes.size; ++i) {
      require(Rule::number(codes[i]) < table->shape(axis), "a code is not in the table");
    }
  }
  return {Rule::table, 4, table->data(), table->shape(1)};
}

// Move a vector into a one-dimensional NumPy array, which frees it when Python is done with it.
// Call this with the GIL held.
template <class T>
nb::ndarray<nb::numpy, T, nb::ndim<1>> to_numpy(std::vector<T>&& values) {
  auto* storage = new std::vector<T>(std::move(values));
  storage->reserve(1);  // An empty array needs an address too.
  nb::capsule owner(storage, [](void* p) noexcept { delete static_cast<std::vector<T>*>(p); });
  return {storage->data(), {storage->size()}, owner};
}

// Run work(signal) without the GIL, and return its result.
//
// `work` must call `signal.check()` regularly. About 20 times a second, that takes the GIL back to
// look for Ctrl-C and to call `poll`, if there is one. An exception from either ends the work.
template <class Work>
auto run_interruptibly(Work&& work, const std::function<void()>& poll = nullptr) {
  StopSignal signal([&] {
    nb::gil_scoped_acquire gil;
    if (PyErr_CheckSignals() != 0) throw nb::python_error();
    if (poll) poll();
  });
  nb::gil_scoped_release release;
  return work(signal);
}

}  // namespace unriddle
