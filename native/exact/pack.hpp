// One vector register of small numbers.
//
// The loops here keep sums in registers across an inner loop, which compilers do not vectorize
// reliably by themselves. `differs` compares by arithmetic, which every instruction set treats
// alike.
#pragma once

#include <cstring>

#include "shared/vectors.hpp"

namespace unriddle::exact {

template <class T, size_t Bytes>
struct Pack {
  static constexpr size_t kSize = Bytes / sizeof(T);

#if defined(__GNUC__)
  typedef T Values __attribute__((vector_size(Bytes)));
#define UNRIDDLE_EACH(expression)            \
  const Values &a = x.values, &b = y.values; \
  return Pack { expression }
#else
  typedef T Values[kSize];
#define UNRIDDLE_EACH(expression)             \
  Pack result;                                \
  for (size_t i = 0; i < kSize; ++i) {        \
    const T a = x.values[i], b = y.values[i]; \
    result.values[i] = T(expression);         \
  }                                           \
  return result
#endif

  Values values;

  // Through memory: GCC builds `Values{} + value` one lane at a time unless it is a constant.
  static UNRIDDLE_INLINE Pack all(unsigned value) {
    alignas(Bytes) T lanes[kSize];
    for (T& lane : lanes) lane = T(value);
    return load(lanes);
  }
  template <T Value>
  static UNRIDDLE_INLINE Pack all() {
#if defined(__GNUC__)
    return {Values{} + Value};
#else
    return all(Value);
#endif
  }
  static UNRIDDLE_INLINE Pack load(const T* from) {
    Pack pack;
    std::memcpy(&pack.values, from, Bytes);
    return pack;
  }
  UNRIDDLE_INLINE void store(T* to) const { std::memcpy(to, &values, Bytes); }

  friend UNRIDDLE_INLINE Pack operator+(Pack x, Pack y) { UNRIDDLE_EACH(a + b); }
  friend UNRIDDLE_INLINE Pack operator-(Pack x, Pack y) { UNRIDDLE_EACH(a - b); }
  friend UNRIDDLE_INLINE Pack operator^(Pack x, Pack y) { UNRIDDLE_EACH(a ^ b); }
  friend UNRIDDLE_INLINE Pack operator|(Pack x, Pack y) { UNRIDDLE_EACH(a | b); }
  friend UNRIDDLE_INLINE Pack operator&(Pack x, Pack y) { UNRIDDLE_EACH(a & b); }
  friend UNRIDDLE_INLINE Pack lesser(Pack x, Pack y) { UNRIDDLE_EACH(a < b ? a : b); }
  // All ones where two packs agree, and 0 where they differ.
  friend UNRIDDLE_INLINE Pack agrees(Pack x, Pack y) { UNRIDDLE_EACH(a == b ? ~(a ^ a) : a ^ a); }
#undef UNRIDDLE_EACH

  friend UNRIDDLE_INLINE Pack operator>>(Pack x, int bits) {
#if defined(__GNUC__)
    x.values >>= bits;
#else
    for (T& lane : x.values) lane >>= bits;
#endif
    return x;
  }

  // 1 where two packs differ, and 0 where they agree.
  friend UNRIDDLE_INLINE Pack differs(Pack x, Pack y) { return lesser(x ^ y, all<1>()); }
};

}  // namespace unriddle::exact
