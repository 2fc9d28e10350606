// Runs a loop with the widest vector (SIMD) instructions that this processor has.
//
// Hot loops are plain C++ over kLanes values at a time. `vectorized` compiles its argument once for
// each instruction set and chooses among them at run time, so one source serves them all and the
// binary runs anywhere:
//
//     vectorized([&] {
//       for (size_t i = 0; i < kLanes; ++i) sums[i] += values[i];
//     });
#pragma once

#include <cstddef>
#include <cstdlib>
#include <string_view>
#include <type_traits>

// UNRIDDLE_INLINE forces a function to be inlined, so that it is compiled for its caller's
// instruction set. UNRIDDLE_UNROLL unrolls the loop that follows it.
#if defined(__GNUC__)
#define UNRIDDLE_INLINE inline __attribute__((always_inline))
#define UNRIDDLE_UNROLL _Pragma("GCC unroll 32")
#else
#define UNRIDDLE_INLINE inline
#define UNRIDDLE_UNROLL
#endif

// Only GCC and Clang on x86-64 get versions for AVX2 and AVX-512.
#if defined(__GNUC__) && defined(__x86_64__)
#define UNRIDDLE_X86 1
#else
#define UNRIDDLE_X86 0
#endif

// UNRIDDLE_FLATTEN inlines everything that a function calls. It is off under the sanitizers, where
// three instrumented copies of each loop would take minutes to compile, and check nothing more.
#if defined(__SANITIZE_ADDRESS__)
#define UNRIDDLE_FLATTEN
#else
#define UNRIDDLE_FLATTEN __attribute__((flatten))
#endif

namespace unriddle {

// How many codes (guesses or secrets) a hot loop handles at a time. It is also the size in bytes of
// the widest register and of a cache line.
constexpr size_t kLanes = 64;

// Round a count up to a multiple of kLanes.
constexpr size_t padded(size_t count) { return (count + kLanes - 1) / kLanes * kLanes; }

// The instruction sets that loops are compiled for, from the narrowest to the widest.
enum class InstructionSet { portable, avx2, avx512 };

// Return the widest instruction set that the processor supports. The environment variable
// UNRIDDLE_VECTORS=portable or avx2 caps the choice, so that every path can be tested.
inline InstructionSet instruction_set() {
  static const InstructionSet chosen = [] {
#if UNRIDDLE_X86
    const char* setting = std::getenv("UNRIDDLE_VECTORS");
    const std::string_view cap = setting ? setting : "";
    const bool avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2");
    const bool avx512 = __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vl");
    if (avx2 && cap != "portable") {
      if (avx512 && cap != "avx2") return InstructionSet::avx512;
      return InstructionSet::avx2;
    }
#endif
    return InstructionSet::portable;
  }();
  return chosen;
}

// The size of a register in bytes, as a type, so that a generic lambda can use it as a constant.
template <size_t Bytes>
using Register = std::integral_constant<size_t, Bytes>;

#if UNRIDDLE_X86
// These two run a copy of `loop` that is compiled for one instruction set. scripts/check_vectors.py
// finds the copies by these names.
__attribute__((target("avx2,bmi,bmi2,popcnt"))) UNRIDDLE_FLATTEN auto with_avx2(auto& loop) {
  return loop(Register<32>{});
}

__attribute__((target("avx512bw,avx512vl,bmi,bmi2,popcnt"))) UNRIDDLE_FLATTEN auto with_avx512(
    auto& loop) {
  return loop(Register<64>{});
}
#endif

// Return loop(bytes), run with the widest instruction set, where `bytes` is the size of its
// registers. This is for loops that use `Pack` (pack.hpp), an explicit vector register. Everything
// that `loop` calls is inlined into it, so keep it to the hot loop itself.
auto vectorized_packs(auto&& loop) {
#if UNRIDDLE_X86
  if (instruction_set() == InstructionSet::avx512) return with_avx512(loop);
  if (instruction_set() == InstructionSet::avx2) return with_avx2(loop);
#endif
  return loop(Register<16>{});
}

// Return loop(), run with the widest instruction set. This is for loops that the compiler can
// vectorize by itself.
auto vectorized(auto&& loop) {
  return vectorized_packs([&](auto) { return loop(); });
}

}  // namespace unriddle
