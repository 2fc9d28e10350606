// `Pack`: one SIMD register of small unsigned numbers, with operations that act on every lane,
// which is the place of one number.
//
// Many hot loops keep sums in registers across an inner loop, which compilers do not vectorize
// reliably by themselves. Those loops are written with packs. GCC and Clang compile a pack with
// their vector extensions, and any other compiler gets an array and plain loops. The register's
// size comes from `vectorized_packs`, in vectors.hpp:
//
//     vectorized_packs([&](auto bytes) {
//       using P = Pack<uint8_t, bytes()>;
//       lane_min(P::load(a), P::load(b)).store(out);  // out[i] = min(a[i], b[i]) for i < P::kSize.
//     });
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
// The next three functions take their operands by address, since a caller that is compiled without
// their instruction set would pass a register by another convention.

// Replace each lane of x by all ones if it equals that lane of y, and by 0 if it does not.
//
// GCC fixes the type of a comparison's result by the function that it is written in. Only one that
// is compiled for AVX-512 gets a mask register: in any other, two results that are combined, as by
// `|`, are worked out one lane at a time.
template <class Values>
__attribute__((target("avx512bw"))) inline void compare_with_avx512(Values& x, const Values& y) {
  x = Values(x == y);
}

// Replace each of 32 bytes x by 1 << (x % 8). The shuffle looks x up in the table 1, 2, 4, ... 128.
__attribute__((target("avx2"))) inline void one_hot_with_avx2(void* lanes) {
  auto* at = static_cast<__m256i*>(lanes);
  const __m256i bits = _mm256_set1_epi64x(int64_t(0x8040201008040201));
  _mm256_storeu_si256(at, _mm256_shuffle_epi8(bits, _mm256_loadu_si256(at)));
}

// Do the same for 64 bytes.
__attribute__((target("avx512bw"))) inline void one_hot_with_avx512(void* lanes) {
  const __m512i bits = _mm512_set1_epi64(int64_t(0x8040201008040201));
  _mm512_storeu_si512(lanes, _mm512_shuffle_epi8(bits, _mm512_loadu_si512(lanes)));
}
#endif

// A register of `Bytes` bytes, divided into lanes of type T, which is uint8_t or uint16_t.
// Arithmetic wraps around within each lane.
template <class T, size_t Bytes>
struct Pack {
  // The number of lanes.
  static constexpr size_t kSize = Bytes / sizeof(T);

// UNRIDDLE_LANEWISE is the body of a function of two packs, x and y. It returns the pack that has
// the value of `expression` in each lane, where a and b stand for that lane of x and of y.
#if defined(__GNUC__)
  typedef T Values __attribute__((vector_size(Bytes)));
#define UNRIDDLE_LANEWISE(expression)        \
  const Values &a = x.values, &b = y.values; \
  return Pack { expression }
#else
  typedef T Values[kSize];
#define UNRIDDLE_LANEWISE(expression)         \
  Pack result;                                \
  for (size_t i = 0; i < kSize; ++i) {        \
    const T a = x.values[i], b = y.values[i]; \
    result.values[i] = T(expression);         \
  }                                           \
  return result
#endif

  Values values;

  // Return a pack with `value` in every lane. It goes through memory, because GCC builds `Values{}
  // + value` one lane at a time unless the value is a constant.
  static UNRIDDLE_INLINE Pack broadcast(unsigned value) {
    alignas(Bytes) T lanes[kSize];
    for (T& lane : lanes) lane = T(value);
    return load(lanes);
  }
  // Return a pack with a constant in every lane.
  template <T Value>
  static UNRIDDLE_INLINE Pack broadcast() {
#if defined(__GNUC__)
    return {Values{} + Value};
#else
    return broadcast(Value);
#endif
  }
  // Read kSize values. Neither this nor `store` needs an aligned address.
  static UNRIDDLE_INLINE Pack load(const T* from) {
    Pack pack;
    std::memcpy(&pack.values, from, Bytes);
    return pack;
  }
  UNRIDDLE_INLINE void store(T* to) const { std::memcpy(to, &values, Bytes); }

  friend UNRIDDLE_INLINE Pack operator+(Pack x, Pack y) { UNRIDDLE_LANEWISE(a + b); }
  friend UNRIDDLE_INLINE Pack operator-(Pack x, Pack y) { UNRIDDLE_LANEWISE(a - b); }
  friend UNRIDDLE_INLINE Pack operator^(Pack x, Pack y) { UNRIDDLE_LANEWISE(a ^ b); }
  friend UNRIDDLE_INLINE Pack operator|(Pack x, Pack y) { UNRIDDLE_LANEWISE(a | b); }
  friend UNRIDDLE_INLINE Pack operator&(Pack x, Pack y) { UNRIDDLE_LANEWISE(a & b); }
  friend UNRIDDLE_INLINE Pack lane_min(Pack x, Pack y) { UNRIDDLE_LANEWISE(a < b ? a : b); }
  // Return all ones in the lanes where two packs agree, and 0 in the others. All ones is -1, so
  // subtracting the result from a pack of counters counts the matches.
  friend UNRIDDLE_INLINE Pack equal_mask(Pack x, Pack y) {
#if UNRIDDLE_X86
    if constexpr (Bytes == 64) {
      compare_with_avx512(x.values, y.values);
      return x;
    }
#endif
    // `a ^ a` is a zero of the right type, whether a is a vector or a single lane.
    UNRIDDLE_LANEWISE(a == b ? ~(a ^ a) : a ^ a);
  }
#undef UNRIDDLE_LANEWISE

  friend UNRIDDLE_INLINE Pack operator>>(Pack x, int bits) {
#if defined(__GNUC__)
    x.values >>= bits;
#else
    for (T& lane : x.values) lane >>= bits;
#endif
    return x;
  }

  // Return 1 in the lanes where two packs differ, and 0 in the others. It uses arithmetic and no
  // comparison, because every instruction set treats arithmetic alike.
  friend UNRIDDLE_INLINE Pack not_equal(Pack x, Pack y) { return lane_min(x ^ y, broadcast<1>()); }

  // Return the number of set bits in each lane, by summing them in pairs, then fours, then eights.
  friend UNRIDDLE_INLINE Pack popcount(Pack x) {
    x = x - (x >> 1 & broadcast<T(0x5555)>());
    x = (x & broadcast<T(0x3333)>()) + (x >> 2 & broadcast<T(0x3333)>());
    x = (x + (x >> 4)) & broadcast<T(0x0F0F)>();
    if constexpr (sizeof(T) > 1) x = (x + (x >> 8)) & broadcast<31>();
    return x;
  }
};

// Return 1 << (x % 8) in each lane. Every lane of x must be below 128.
template <size_t Bytes>
UNRIDDLE_INLINE Pack<uint8_t, Bytes> one_hot(Pack<uint8_t, Bytes> x) {
// A byte shuffle does this in one instruction, which compilers do not find by themselves.
#if UNRIDDLE_X86
  if constexpr (Bytes == 32) {
    one_hot_with_avx2(&x);
    return x;
  }
  if constexpr (Bytes == 64) {
    one_hot_with_avx512(&x);
    return x;
  }
#elif defined(__wasm_simd128__)
  const v128_t bits = wasm_u64x2_const_splat(0x8040201008040201);
  return {decltype(x.values)(wasm_i8x16_swizzle(bits, v128_t(x.values & 7)))};
#endif
  // Otherwise start from 1, and multiply by 2, 4 and 16 where bits 0, 1 and 2 of x are set.
  using P = Pack<uint8_t, Bytes>;
  const P one = P::template broadcast<1>(), two = P::template broadcast<2>(),
          four = P::template broadcast<4>();
  P bit = (x & one) + one;
  const P twice = bit + bit;
  bit = bit + ((twice + bit) & equal_mask(x & two, two));
  P high = bit;
  for (int i = 0; i < 4; ++i) high = high + high;
  return bit ^ ((bit ^ high) & equal_mask(x & four, four));
}

}  // namespace unriddle
