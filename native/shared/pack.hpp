// One vector register of small numbers.
//
// Many loops keep sums in registers across an inner loop, which compilers do not vectorize
// reliably by themselves. `differs` compares by arithmetic, which every instruction set treats
// alike.
#pragma once

#include <cstdint>
#include <cstring>

#include "shared/vectors.hpp"

#if UNRIDDLE_X86
#include <immintrin.h>
#elif defined(__wasm_simd128__)
#include <wasm_simd128.h>
#endif

namespace unriddle {

#if UNRIDDLE_X86
// These work through memory, since a caller that is compiled without their instruction set would
// pass a register another way.

// GCC fixes the type of a comparison's result by the function that it is written in. Only one that
// is compiled for AVX-512 gets a mask register: in any other, two results that are combined, as by
// `|`, are worked out one lane at a time.
template <class Values>
__attribute__((target("avx512bw"))) inline void compare_with_avx512(Values& x, const Values& y) {
  x = Values(x == y);
}

__attribute__((target("avx2"))) inline void look_up_bits_with_avx2(void* lanes) {
  auto* at = static_cast<__m256i*>(lanes);
  const __m256i bits = _mm256_set1_epi64x(int64_t(0x8040201008040201));
  _mm256_storeu_si256(at, _mm256_shuffle_epi8(bits, _mm256_loadu_si256(at)));
}

__attribute__((target("avx512bw"))) inline void look_up_bits_with_avx512(void* lanes) {
  const __m512i bits = _mm512_set1_epi64(int64_t(0x8040201008040201));
  _mm512_storeu_si512(lanes, _mm512_shuffle_epi8(bits, _mm512_loadu_si512(lanes)));
}
#endif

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
  friend UNRIDDLE_INLINE Pack agrees(Pack x, Pack y) {
#if UNRIDDLE_X86
    if constexpr (Bytes == 64) {
      compare_with_avx512(x.values, y.values);
      return x;
    }
#endif
    UNRIDDLE_EACH(a == b ? ~(a ^ a) : a ^ a);
  }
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

  // How many bits each lane has set.
  friend UNRIDDLE_INLINE Pack ones(Pack x) {
    x = x - (x >> 1 & all<T(0x5555)>());
    x = (x & all<T(0x3333)>()) + (x >> 2 & all<T(0x3333)>());
    x = (x + (x >> 4)) & all<T(0x0F0F)>();
    if constexpr (sizeof(T) > 1) x = (x + (x >> 8)) & all<31>();
    return x;
  }
};

// 1 << (x % 8) in each lane, where x is below 128.
template <size_t Bytes>
UNRIDDLE_INLINE Pack<uint8_t, Bytes> bit_numbered(Pack<uint8_t, Bytes> x) {
  // One instruction, which compilers do not find by themselves.
#if UNRIDDLE_X86
  if constexpr (Bytes == 32) return look_up_bits_with_avx2(&x), x;
  if constexpr (Bytes == 64) return look_up_bits_with_avx512(&x), x;
#elif defined(__wasm_simd128__)
  const v128_t bits = wasm_u64x2_const_splat(0x8040201008040201);
  return {decltype(x.values)(wasm_i8x16_swizzle(bits, v128_t(x.values & 7)))};
#endif
  using P = Pack<uint8_t, Bytes>;
  const P one = P::template all<1>(), two = P::template all<2>(), four = P::template all<4>();
  P bit = (x & one) + one;
  const P twice = bit + bit;
  bit = bit + ((twice + bit) & agrees(x & two, two));
  P high = bit;
  for (int i = 0; i < 4; ++i) high = high + high;
  return bit ^ ((bit ^ high) & agrees(x & four, four));
}

}  // namespace unriddle
