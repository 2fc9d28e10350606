// The boundary with Python: checked arrays in, owned arrays out, and Ctrl-C.
#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>

#include <stdexcept>
#include <vector>

#include "common/scoring.hpp"
#include "common/workers.hpp"

namespace unriddle {

namespace nb = nanobind;

template <class T>
using Row = nb::ndarray<const T, nb::ndim<1>, nb::c_contig, nb::device::cpu>;
template <class T>
using Table = nb::ndarray<const T, nb::ndim<2>, nb::c_contig, nb::device::cpu>;

inline void require(bool holds, const char* message) {
  if (!holds) throw std::invalid_argument(message);
}

inline Codes as_codes(const Table<uint8_t>& table) {
  require(table.shape(1) >= 1 && table.shape(1) <= kMaxLength, "codes have 1 to 20 positions");
  return {table.data(), table.shape(0), int(table.shape(1))};
}

// A flat array that owns its values. Call it with the GIL held.
template <class T>
nb::ndarray<nb::numpy, T, nb::ndim<1>> to_numpy(std::vector<T>&& values) {
  auto* held = new std::vector<T>(std::move(values));
  held->reserve(1);  // An empty array needs an address too.
  nb::capsule owner(held, [](void* p) noexcept { delete static_cast<std::vector<T>*>(p); });
  return {held->data(), {held->size()}, owner};
}

inline void check_signals() {
  nb::gil_scoped_acquire gil;
  if (PyErr_CheckSignals() != 0) throw nb::python_error();
}

// Runs work(watch) without the GIL; Ctrl-C ends it with KeyboardInterrupt.
template <class Work>
auto interruptibly(Work&& work) {
  Watch watch(check_signals);
  nb::gil_scoped_release release;
  return work(watch);
}

}  // namespace unriddle
