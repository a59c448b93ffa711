#pragma once

#include <nanobind/ndarray.h>

#include <span>
#include <vector>

#include "python/bindings/support.hpp"

namespace tiltsat::python {

template <class T>
using Array = nb::ndarray<T, nb::c_contig, nb::device::cpu>;

// All entries in a row. The kernels trust their sizes, so this is where they are checked.
template <class T>
std::span<T> entries(const Array<T>& array, std::size_t count) {
  if (array.size() != count) throw UsageError{"the shapes of the arrays do not fit together"};
  return {array.data(), count};
}

template <class T>
nb::ndarray<nb::numpy, T> to_numpy(std::vector<T> values) {
  auto* const kept = new std::vector<T>{std::move(values)};
  const nb::capsule owner{kept, [](void* p) noexcept { delete static_cast<std::vector<T>*>(p); }};
  return {kept->data(), {kept->size()}, owner};
}

}  // namespace tiltsat::python
