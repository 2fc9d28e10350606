// The boundary with Python: checked arrays in, owned arrays out, and Ctrl-C.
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

template <class T>
using Row = nb::ndarray<const T, nb::ndim<1>, nb::c_contig, nb::device::cpu>;
template <class T>
using Table = nb::ndarray<const T, nb::ndim<2>, nb::c_contig, nb::device::cpu>;

template <class... Arguments>
using Callback = nb::typed<nb::callable, void(Arguments...)>;

inline void require(bool holds, const char* message) {
  if (!holds) throw std::invalid_argument(message);
}

inline Codes as_codes(const Table<uint8_t>& table) {
  require(table.shape(1) >= 1 && table.shape(1) <= kMaxLength, "codes have 1 to 20 positions");
  return {table.data(), table.shape(0), int(table.shape(1))};
}

// A kind of rule, and its table if it has one.
using GivenRule = std::tuple<int, std::optional<Table<uint32_t>>>;

// The rule, checked to cover every pair of these codes. `given` must outlive it.
inline Rule as_rule(const GivenRule& given, Codes guesses, Codes secrets) {
  const auto& [kind, table] = given;
  require(kind >= 0 && kind < Rule::kKinds, "bad rule");
  require(kind == Rule::tiles || (kind == Rule::table) == bool(table), "bad rule");
  require(guesses.length == secrets.length, "the codes differ in length");
  if (!table) return {Rule::Kind(kind), guesses.length};
  if (kind == Rule::tiles) {
    require(guesses.length <= 8 && table->shape(0) == 2, "bad classes");
    return {Rule::tiles, guesses.length, nullptr, table->shape(1), table->data()};
  }
  require(guesses.length == 4 && table->size() > 0, "a table takes codes of four digits");
  for (int axis : {0, 1}) {
    const Codes codes = axis ? secrets : guesses;
    for (size_t i = 0; i < codes.size; ++i) {
      require(Rule::number(codes[i]) < table->shape(axis), "a code is not in the table");
    }
  }
  return {Rule::table, 4, table->data(), table->shape(1)};
}

// A flat array that owns its values. Call it with the GIL held.
template <class T>
nb::ndarray<nb::numpy, T, nb::ndim<1>> to_numpy(std::vector<T>&& values) {
  auto* held = new std::vector<T>(std::move(values));
  held->reserve(1);  // An empty array needs an address too.
  nb::capsule owner(held, [](void* p) noexcept { delete static_cast<std::vector<T>*>(p); });
  return {held->data(), {held->size()}, owner};
}

// Runs work(signal) without the GIL. Now and then it takes it, to look for Ctrl-C and to `poll`.
template <class Work>
auto interruptibly(Work&& work, const std::function<void()>& poll = nullptr) {
  StopSignal signal([&] {
    nb::gil_scoped_acquire gil;
    if (PyErr_CheckSignals() != 0) throw nb::python_error();
    if (poll) poll();
  });
  nb::gil_scoped_release release;
  return work(signal);
}

}  // namespace unriddle
