// Every code that fits, by depth-first search: first how many of each symbol, then where they go.
// This is the only search whose end is a proof.
#pragma once

#include <bit>
#include <cmath>
#include <numeric>
#include <span>

#include "pegs/clues.hpp"
#include "shared/workers.hpp"

namespace unriddle {

struct Haul {
  size_t limit;
  int64_t work;
  StopSignal& signal;
  std::vector<uint8_t> codes{};
  size_t found = 0;
  uint32_t steps = 0;

  bool open() const { return work >= 0 && found <= limit; }

  bool spend(int amount) {
    if (++steps % 4096 == 0) signal.check();
    work -= amount;
    return open();
  }
};

// With the copies of each symbol fixed, only exact matches are left to satisfy. A symbol's copies
// are such a demand too: the exact matches of a guess made of that symbol alone. So there is one
// kind of row, "this many of these positions match", and the symbols' rows come first.
class Placer {
 public:
  Placer(const Clues& clues, std::span<const uint8_t> prefix)
      : clues_(clues),
        prefix_(prefix),
        rows_(clues.symbols + clues.moves()),
        width_((rows_ + kGroup - 1) / kGroup * kGroup),
        agree_(rows_ * width_),
        stack_((kMaxLength + 2) * frame_size()) {
    for (int p = 0; p < clues.length(); ++p) {
      auto at = [&](int row) {
        return row < clues.symbols ? row : clues.guesses[row - clues.symbols][p];
      };
      for (int a = 0; a < rows_; ++a) {
        for (int b = 0; b < rows_; ++b) agree_[a * width_ + b] |= uint32_t(at(a) == at(b)) << p;
      }
    }
    // Rows with few ways to be met make narrow branches, and those that fix many symbols short
    // ones.
    for (int room = 0; room <= kMaxLength; ++room) {
      double ways = 1;
      for (int need = 0; need <= room; ways = ways * (room - need) / (need + 1), ++need) {
        ranks_[room][need] = room ? int(std::lround(kNat * (std::log(ways) - 1.3 * need))) : kLast;
      }
    }
  }

  UNRIDDLE_INLINE void place(const int* copies, Haul& haul) {
    uint32_t* frame = stack_.data();
    start(frame, copies);
    for (int depth = 0; depth >= 0;) {
      frame = stack_.data() + depth * frame_size();
      const int row = settle(frame, haul);
      if (!haul.open()) return;
      if (row == kFailed || row == kSolved) {
        if (row == kSolved) record(frame, haul);
        --depth;
        continue;
      }
      const uint32_t position = 1u << std::countr_zero(frame[row]);
      std::copy_n(frame, frame_size(), frame + frame_size());
      forbid(frame, row, position);
      match(frame + frame_size(), row, position);
      ++depth;
    }
  }

 private:
  static constexpr int kGroup = 16, kFailed = -1, kSolved = -2, kNat = 256, kLast = 1 << 20;

  // A frame holds, for each row, the open positions that may match; the matches still needed; and
  // the positions that have matched. The open positions come last.
  int frame_size() const { return 3 * width_ + kGroup; }
  uint32_t& open(uint32_t* frame) const { return frame[3 * width_]; }

  UNRIDDLE_INLINE void start(uint32_t* frame, const int* copies) const {
    std::fill_n(frame, frame_size(), 0);
    std::fill_n(frame, rows_, open(frame) = (1u << clues_.length()) - 1);
    std::copy_n(copies, clues_.symbols, frame + width_);
    for (int m = 0; m < clues_.moves(); ++m) frame[width_ + clues_.symbols + m] = clues_.exact(m);
    for (size_t p = 0; p < prefix_.size(); ++p) match(frame, prefix_[p], 1u << p);
  }

  UNRIDDLE_INLINE void forbid(uint32_t* __restrict may, int row, uint32_t positions) const {
    const uint32_t* __restrict agree = &agree_[row * width_];
    for (int g = 0, width = width_; g < width; g += kGroup) {
      for (int i = 0; i < kGroup; ++i) may[g + i] &= ~(positions & agree[g + i]);
    }
  }

  UNRIDDLE_INLINE void match(uint32_t* frame, int row, uint32_t positions) const {
    const int width = width_;
    const uint32_t* __restrict agree = &agree_[row * width];
    uint32_t* __restrict may = frame, * __restrict need = frame + width;
    uint32_t* __restrict matched = frame + 2 * width;
    open(frame) &= ~positions;
    for (; positions; positions &= positions - 1) {
      const int p = std::countr_zero(positions);
      for (int g = 0; g < width; g += kGroup) {
        for (int i = g; i < g + kGroup; ++i) {
          may[i] &= ~(1u << p), need[i] -= agree[i] >> p & 1, matched[i] |= agree[i] & 1u << p;
        }
      }
    }
  }

  // Draws every forced conclusion, then names the row to branch on.
  UNRIDDLE_INLINE int settle(uint32_t* frame, Haul& haul) const {
    for (;;) {
      haul.spend(rows_ + 8);
      int best = kSolved, lowest = kLast;
      bool changed = false;
      for (int row = 0; row < rows_; ++row) {
        const uint32_t may = frame[row], need = frame[width_ + row], room = std::popcount(may);
        if (need > room) return kFailed;  // A need below zero has wrapped round, and fails too.
        if ((room != 0) & ((need == 0) | (need == room))) {
          need ? match(frame, row, may) : forbid(frame, row, may);
          changed = true;
        }
        const int rank = ranks_[room][need] + (row < clues_.symbols) * kNat;
        best = rank < lowest ? row : best, lowest = std::min(rank, lowest);
      }
      uint32_t once = 0, twice = 0;
      for (int s = 0; s < clues_.symbols; ++s) twice |= once & frame[s], once |= frame[s];
      if (once != open(frame)) return kFailed;
      for (int s = 0; once != twice && s < clues_.symbols; ++s) {
        if (const uint32_t only = frame[s] & ~twice) match(frame, s, only), changed = true;
      }
      if (!changed) return best;
    }
  }

  void record(const uint32_t* frame, Haul& haul) const {
    uint8_t code[kMaxLength];
    for (int s = 0; s < clues_.symbols; ++s) {
      for (uint32_t at = frame[2 * width_ + s]; at; at &= at - 1) {
        code[std::countr_zero(at)] = uint8_t(s);
      }
    }
    haul.codes.insert(haul.codes.end(), code, code + clues_.length());
    ++haul.found;
  }

  const Clues& clues_;
  const std::span<const uint8_t> prefix_;
  const int rows_, width_;
  std::vector<uint32_t> agree_;  // For each two rows, the positions where they hold one symbol.
  std::vector<uint32_t> stack_;
  int ranks_[kMaxLength + 1][kMaxLength + 1] = {};
};

// Exact + misplaced depends only on the copies of each symbol, so those are chosen first.
class Exhaust {
 public:
  Exhaust(const Clues& clues, std::span<const uint8_t> prefix, Haul& haul)
      : clues_(clues),
        haul_(haul),
        placer_(clues, prefix),
        moves_(clues.moves()),
        order_(clues.symbols),
        guessed_(clues.symbols * moves_),
        later_((clues.symbols + 1) * moves_),
        need_((clues.symbols + 1) * moves_) {
    int uses[kMaxSymbols] = {};
    for (int i = 0; i < moves_ * clues.length(); ++i) ++uses[clues.guesses.data[i]];
    for (uint8_t symbol : prefix) ++least_[symbol];
    std::iota(order_.begin(), order_.end(), 0);
    std::stable_sort(order_.begin(), order_.end(), [&](int a, int b) { return uses[a] > uses[b]; });
    for (int m = 0; m < moves_; ++m) {
      need_[m] = clues.shared(m);
      for (int level = clues.symbols - 1; level >= 0; --level) {
        const int i = level * moves_ + m;
        guessed_[i] = clues.copies(m, order_[level]);
        later_[i] = later_[i + moves_] + std::min(guessed_[i], most());
      }
    }
    for (int level = clues.symbols - 1; level >= 0; --level) {
      promised_[level] = promised_[level + 1] + least_[order_[level]];
    }
  }

  void choose(int level, int left) {
    if (level == clues_.symbols) return vectorized([&] { placer_.place(copies_, haul_); });
    const int symbol = order_[level], at = level * moves_, next = at + moves_;
    const int fewest = std::max(least_[symbol], left - most() * (clues_.symbols - level - 1));
    for (int n = fewest; n <= std::min(most(), left - promised_[level + 1]); ++n) {
      if (!haul_.spend(moves_ / 2 + 4)) return;
      int over = 0, under = 0;
      for (int m = 0, moves = moves_; m < moves; ++m) {
        const int need = need_[next + m] = need_[at + m] - std::min(n, guessed_[at + m]);
        over |= need | (left - n - need), under |= later_[next + m] - need;
      }
      if (over < 0) return;
      copies_[symbol] = n;
      if (under >= 0) choose(level + 1, left - n);
    }
  }

 private:
  int most() const { return clues_.repeats ? clues_.length() : 1; }

  const Clues& clues_;
  Haul& haul_;
  Placer placer_;
  const int moves_;
  std::vector<int> order_;
  // By level, then move: copies in the guess, the most that can yet be shared, and what must be.
  std::vector<int> guessed_, later_, need_;
  int least_[kMaxSymbols] = {}, promised_[kMaxSymbols + 1] = {}, copies_[kMaxSymbols] = {};
};

}  // namespace unriddle
