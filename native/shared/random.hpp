// Seeded choices that are the same with every compiler, which the standard distributions are not.
#pragma once

#include <cstdint>

namespace unriddle {

// SplitMix64.
struct Random {
  uint64_t state;

  uint64_t next() {
    uint64_t z = state += 0x9E3779B97F4A7C15u;
    z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9u;
    z = (z ^ z >> 27) * 0x94D049BB133111EBu;
    return z ^ z >> 31;
  }

  // From 0 to bound - 1.
  int below(int bound) { return int((next() >> 32) * uint64_t(bound) >> 32); }
};

}  // namespace unriddle
