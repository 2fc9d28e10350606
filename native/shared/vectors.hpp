// Runs a loop with the widest vector instructions that this processor has.
//
// Hot loops are plain C++ over kLanes bytes. `vectorized` compiles its argument once for each
// instruction set, so one source serves them all and the binary runs anywhere.
#pragma once

#include <cstddef>
#include <cstdlib>
#include <string_view>
#include <type_traits>

#if defined(__GNUC__)
#define UNRIDDLE_INLINE inline __attribute__((always_inline))
#define UNRIDDLE_UNROLL _Pragma("GCC unroll 32")
#else
#define UNRIDDLE_INLINE inline
#define UNRIDDLE_UNROLL
#endif

#if defined(__GNUC__) && defined(__x86_64__)
#define UNRIDDLE_X86 1
#else
#define UNRIDDLE_X86 0
#endif

// Three instrumented copies of each loop would take minutes to compile, and check nothing more.
#if defined(__SANITIZE_ADDRESS__)
#define UNRIDDLE_FLATTEN
#else
#define UNRIDDLE_FLATTEN __attribute__((flatten))
#endif

namespace unriddle {

constexpr size_t kLanes = 64;

constexpr size_t padded(size_t count) { return (count + kLanes - 1) / kLanes * kLanes; }

enum class Vectors { portable, avx2, avx512 };

// UNRIDDLE_VECTORS=portable or avx2 caps the choice, so that every path can be tested.
inline Vectors vectors() {
  static const Vectors chosen = [] {
#if UNRIDDLE_X86
    const char* setting = std::getenv("UNRIDDLE_VECTORS");
    const std::string_view cap = setting ? setting : "";
    const bool avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2");
    const bool avx512 = __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vl");
    if (avx2 && cap != "portable") return avx512 && cap != "avx2" ? Vectors::avx512 : Vectors::avx2;
#endif
    return Vectors::portable;
  }();
  return chosen;
}

template <size_t Bytes>
using Register = std::integral_constant<size_t, Bytes>;

#if UNRIDDLE_X86
__attribute__((target("avx2,bmi,bmi2,popcnt"))) UNRIDDLE_FLATTEN auto with_avx2(auto& loop) {
  return loop(Register<32>{});
}

__attribute__((target("avx512bw,avx512vl,bmi,bmi2,popcnt"))) UNRIDDLE_FLATTEN auto with_avx512(
    auto& loop) {
  return loop(Register<64>{});
}
#endif

// Tells `loop` how many bytes a register holds. Everything that it calls is inlined into it, so
// keep it to the hot loop itself.
auto packed(auto&& loop) {
#if UNRIDDLE_X86
  if (vectors() == Vectors::avx512) return with_avx512(loop);
  if (vectors() == Vectors::avx2) return with_avx2(loop);
#endif
  return loop(Register<16>{});
}

auto vectorized(auto&& loop) {
  return packed([&](auto) { return loop(); });
}

}  // namespace unriddle
