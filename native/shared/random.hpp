// A seeded random number generator that gives the same choices with every compiler, which the
// distributions of the C++ standard library do not.
#pragma once

#include <cstdint>

namespace unriddle {

// The SplitMix64 generator. Its state starts as the seed: `Random random{seed}`.
struct Random {
  uint64_t state;

  // Return the next 64 random bits.
  uint64_t next() {
    uint64_t z = state += 0x9E3779B97F4A7C15u;
    z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9u;
    z = (z ^ z >> 27) * 0x94D049BB133111EBu;
    return z ^ z >> 31;
  }

  // Return a number from 0 to bound - 1, by scaling 32 random bits to that range.
  int below(int bound) { return int((next() >> 32) * uint64_t(bound) >> 32); }
};

}  // namespace unriddle
