// Lists every Mastermind code that fits the clues (see clues.hpp), by backtracking.
//
// A move is a past guess with its two counts: the symbols that are exact, in the right position,
// and those that are shared with the secret, in any position. `Clues` holds the moves, and a code
// fits if, as the secret, it would have given each its counts. A peg is one position's symbol.
//
// There are two stages. `CopiesSearch` chooses how many copies of each symbol the code has, which
// settles every shared count. For each such choice, `PlacementSearch` finds where the copies can go
// to give every exact count. Of the searches in this folder, only this one can prove that no other
// code fits.
//
// unriddle/kernels/pegs.py is the wrapper. The tests compare the result with scoring every code.
#pragma once

#include <bit>
#include <cmath>
#include <numeric>
#include <span>

#include "pegs/clues.hpp"
#include "shared/workers.hpp"

namespace unriddle {

// The codes that a search has found, and the limits at which it gives up.
struct Findings {
  size_t max_codes;   // The search stops once it has found more than this.
  int64_t work_left;  // The budget, counted roughly in constraints examined.
  StopSignal& signal;
  std::vector<uint8_t> codes{};  // Their symbols, one code after another.
  size_t code_count = 0;
  uint32_t steps = 0;

  // If this is still true when the search ends, then every code that fits was found.
  bool within_limits() const { return work_left >= 0 && code_count <= max_codes; }

  // Charges for some work, checks for Ctrl-C now and then, and returns whether to go on.
  bool spend(int work) {
    if (++steps % 4096 == 0) signal.check();
    work_left -= work;
    return within_limits();
  }
};

// Places a given number of copies of each symbol, by depth-first search with constraint
// propagation.
//
// Each move demands that the code match its guess in as many positions as its exact count. A
// symbol's copies are the same kind of demand: three copies of 5 are three exact matches with the
// guess 55555. So there is one kind of constraint, called a row. The symbols' rows come first, then
// the moves'.
//
// The state at one depth is a frame of 32-bit words, in which a set of positions is a bit mask. It
// has three arrays of `padded_rows_` words, and then one more word:
//
//   possible[row]  the empty positions at which the code may still match the row
//   needed[row]    how many more matches the row needs
//   matched[row]   the positions at which the code does match the row
//   empty          the positions that have no symbol yet
class PlacementSearch {
 public:
  // Only codes that start with `prefix` are sought.
  PlacementSearch(const Clues& clues, std::span<const uint8_t> prefix)
      : clues_(clues),
        prefix_(prefix),
        rows_(clues.symbols + clues.moves()),
        padded_rows_((rows_ + kGroup - 1) / kGroup * kGroup),
        agree_(rows_ * padded_rows_),
        stack_((kMaxLength + 2) * frame_size()) {
    for (int p = 0; p < clues.length(); ++p) {
      auto symbol_of = [&](int row) {
        return row < clues.symbols ? row : clues.guesses[row - clues.symbols][p];
      };
      for (int a = 0; a < rows_; ++a) {
        for (int b = 0; b < rows_; ++b) {
          agree_[a * padded_rows_ + b] |= uint32_t(symbol_of(a) == symbol_of(b)) << p;
        }
      }
    }
    // The row of the lowest rank is branched on. A row with few ways to be met makes few branches,
    // and one that needs many matches fixes many symbols, which makes the branches short.
    constexpr double kBonusPerMatch = 1.3;
    ranks_[0][0] = kNeverBranch;
    for (int room = 1; room <= kMaxLength; ++room) {
      double ways = 1;  // This is the binomial coefficient, `room` choose `needed`.
      for (int needed = 0; needed <= room; ++needed) {
        const double rank = std::log(ways) - kBonusPerMatch * needed;
        ranks_[room][needed] = int(std::lround(kRankUnit * rank));
        ways = ways * (room - needed) / (needed + 1);
      }
    }
  }

  // Adds to `findings` each code that has copies[s] of each symbol s and gives every exact count.
  // Call it inside `vectorized` (shared/vectors.hpp), which compiles it for the widest SIMD
  // instructions.
  UNRIDDLE_INLINE void search(const int* copies, Findings& findings) {
    uint32_t* frame = stack_.data();
    fill_first_frame(frame, copies);
    for (int depth = 0; depth >= 0;) {
      frame = stack_.data() + depth * frame_size();
      const int row = propagate(frame, findings);
      if (!findings.within_limits()) return;
      if (row == kFailed || row == kSolved) {
        if (row == kSolved) record_code(frame, findings);
        --depth;
        continue;
      }
      // Branch on whether the row matches at its first possible position. The next frame says that
      // it does, and this frame, which is resumed afterwards, says that it does not.
      const uint32_t position = 1u << std::countr_zero(frame[row]);
      std::copy_n(frame, frame_size(), frame + frame_size());
      forbid(frame, row, position);
      match(frame + frame_size(), row, position);
      ++depth;
    }
  }

 private:
  // The rows are padded to a multiple of this, so that the vector loops have no remainder.
  static constexpr int kGroup = 16;
  // `propagate` returns one of these when there is no row to branch on.
  static constexpr int kFailed = -1, kSolved = -2;
  // Ranks are natural logarithms in fixed point, with this for 1.
  static constexpr int kRankUnit = 256;
  // This is the rank of a row with no possible position left.
  static constexpr int kNeverBranch = 1 << 20;

  int frame_size() const { return 3 * padded_rows_ + kGroup; }
  uint32_t& empty_positions(uint32_t* frame) const { return frame[3 * padded_rows_]; }

  // Sets up the frame in which only the prefix has been placed.
  UNRIDDLE_INLINE void fill_first_frame(uint32_t* frame, const int* copies) const {
    std::fill_n(frame, frame_size(), 0);
    const uint32_t all_positions = (1u << clues_.length()) - 1;
    empty_positions(frame) = all_positions;
    std::fill_n(frame, rows_, all_positions);
    std::copy_n(copies, clues_.symbols, frame + padded_rows_);
    for (int m = 0; m < clues_.moves(); ++m) {
      frame[padded_rows_ + clues_.symbols + m] = clues_.exact(m);
    }
    for (size_t p = 0; p < prefix_.size(); ++p) match(frame, prefix_[p], 1u << p);
  }

  // Rules out the row's symbol at these positions, for every row that has the same symbol there.
  // `possible` is the start of a frame.
  UNRIDDLE_INLINE void forbid(uint32_t* __restrict possible, int row, uint32_t positions) const {
    const uint32_t* __restrict agree = &agree_[row * padded_rows_];
    for (int group = 0, width = padded_rows_; group < width; group += kGroup) {
      for (int i = 0; i < kGroup; ++i) possible[group + i] &= ~(positions & agree[group + i]);
    }
  }

  // Fills these positions with the row's symbols, and counts a match for every row that agrees.
  UNRIDDLE_INLINE void match(uint32_t* frame, int row, uint32_t positions) const {
    const int width = padded_rows_;
    const uint32_t* __restrict agree = &agree_[row * width];
    uint32_t* __restrict possible = frame;
    uint32_t* __restrict needed = frame + width;
    uint32_t* __restrict matched = frame + 2 * width;
    empty_positions(frame) &= ~positions;
    for (; positions; positions &= positions - 1) {
      const int p = std::countr_zero(positions);
      for (int group = 0; group < width; group += kGroup) {
        for (int i = group; i < group + kGroup; ++i) {
          possible[i] &= ~(1u << p);
          needed[i] -= agree[i] >> p & 1;
          matched[i] |= agree[i] & 1u << p;
        }
      }
    }
  }

  // Draws every forced conclusion, and returns the row to branch on, or kSolved or kFailed.
  // This is the hot loop, so its tests use & and | and arithmetic, to save on branches.
  UNRIDDLE_INLINE int propagate(uint32_t* frame, Findings& findings) const {
    for (;;) {
      findings.spend(rows_ + 8);
      int best_row = kSolved, best_rank = kNeverBranch;
      bool changed = false;
      for (int row = 0; row < rows_; ++row) {
        const uint32_t possible = frame[row], needed = frame[padded_rows_ + row];
        const uint32_t room = std::popcount(possible);
        if (needed > room) return kFailed;  // A need below zero has wrapped round, and fails too.
        // A row that needs all of its possible positions, or none of them, leaves no choice.
        if ((room != 0) & ((needed == 0) | (needed == room))) {
          if (needed) {
            match(frame, row, possible);
          } else {
            forbid(frame, row, possible);
          }
          changed = true;
        }
        // A move's row is preferred to a symbol's, by one unit.
        const int rank = ranks_[room][needed] + (row < clues_.symbols) * kRankUnit;
        best_row = rank < best_rank ? row : best_row;
        best_rank = std::min(rank, best_rank);
      }

      // Each empty position needs some symbol, and is settled if only one is possible there.
      uint32_t has_one = 0, has_two = 0;  // The positions with at least 1, or 2, possible symbols.
      for (int s = 0; s < clues_.symbols; ++s) {
        has_two |= has_one & frame[s];
        has_one |= frame[s];
      }
      if (has_one != empty_positions(frame)) return kFailed;
      for (int s = 0; has_one != has_two && s < clues_.symbols; ++s) {
        if (const uint32_t forced = frame[s] & ~has_two) {
          match(frame, s, forced);
          changed = true;
        }
      }
      if (!changed) return best_row;
    }
  }

  // Adds the code of a solved frame to `findings`. Each symbol stands where its row has matched.
  void record_code(const uint32_t* frame, Findings& findings) const {
    uint8_t code[kMaxLength];
    for (int s = 0; s < clues_.symbols; ++s) {
      for (uint32_t matched = frame[2 * padded_rows_ + s]; matched; matched &= matched - 1) {
        code[std::countr_zero(matched)] = uint8_t(s);
      }
    }
    findings.codes.insert(findings.codes.end(), code, code + clues_.length());
    ++findings.code_count;
  }

  const Clues& clues_;
  const std::span<const uint8_t> prefix_;
  // `padded_rows_` is the number of rows, rounded up to a multiple of kGroup.
  const int rows_, padded_rows_;
  std::vector<uint32_t> agree_;  // For each two rows, the positions where their symbols agree.
  std::vector<uint32_t> stack_;  // A frame for each depth.
  int ranks_[kMaxLength + 1][kMaxLength + 1] = {};  // By possible positions, then needed matches.
};

// Chooses how many copies of each symbol the code has, and hands each choice that gives every
// shared count to a `PlacementSearch`. Each level of the search decides one symbol, the most
// guessed first.
class CopiesSearch {
 public:
  CopiesSearch(const Clues& clues, std::span<const uint8_t> prefix, Findings& findings)
      : clues_(clues),
        findings_(findings),
        placement_(clues, prefix),
        moves_(clues.moves()),
        symbol_order_(clues.symbols),
        guess_copies_(clues.symbols * moves_),
        can_share_((clues.symbols + 1) * moves_),
        must_share_((clues.symbols + 1) * moves_) {
    int uses[kMaxSymbols] = {};
    for (int i = 0; i < moves_ * clues.length(); ++i) ++uses[clues.guesses.data[i]];
    for (uint8_t symbol : prefix) ++prefix_copies_[symbol];
    std::iota(symbol_order_.begin(), symbol_order_.end(), 0);
    std::stable_sort(symbol_order_.begin(), symbol_order_.end(),
                     [&](int a, int b) { return uses[a] > uses[b]; });
    for (int m = 0; m < moves_; ++m) {
      must_share_[m] = clues.shared(m);
      for (int level = clues.symbols - 1; level >= 0; --level) {
        const int i = level * moves_ + m;
        guess_copies_[i] = clues.copies(m, symbol_order_[level]);
        can_share_[i] = can_share_[i + moves_] + std::min(guess_copies_[i], max_copies());
      }
    }
    for (int level = clues.symbols - 1; level >= 0; --level) {
      reserved_[level] = reserved_[level + 1] + prefix_copies_[symbol_order_[level]];
    }
  }

  // Tries each way to share out `pegs_left` pegs among the symbols from `level` on. The whole
  // search is search(0, length).
  void search(int level, int pegs_left) {
    if (level == clues_.symbols) {
      vectorized([&] { placement_.search(copies_, findings_); });
      return;
    }
    const int symbol = symbol_order_[level], here = level * moves_, next = here + moves_;
    const int later_symbols = clues_.symbols - level - 1;
    const int fewest = std::max(prefix_copies_[symbol], pegs_left - max_copies() * later_symbols);
    for (int n = fewest; n <= std::min(max_copies(), pegs_left - reserved_[level + 1]); ++n) {
      if (!findings_.spend(moves_ / 2 + 4)) return;
      // Each of these gathers sign bits, so that the loop has no branch. `too_many` turns negative
      // if a move has shared too much, or needs more than the pegs left, and more copies cannot
      // cure that. `too_few` does if a move needs more than the later symbols can share with it.
      int too_many = 0, too_few = 0;
      for (int m = 0, moves = moves_; m < moves; ++m) {
        const int needed = must_share_[here + m] - std::min(n, guess_copies_[here + m]);
        must_share_[next + m] = needed;
        too_many |= needed | (pegs_left - n - needed);
        too_few |= can_share_[next + m] - needed;
      }
      if (too_many < 0) return;
      copies_[symbol] = n;
      if (too_few >= 0) search(level + 1, pegs_left - n);
    }
  }

 private:
  int max_copies() const { return clues_.repeats ? clues_.length() : 1; }

  const Clues& clues_;
  Findings& findings_;
  PlacementSearch placement_;
  const int moves_;
  std::vector<int> symbol_order_;  // The symbol of each level.

  // These three are by level, and then by move.
  std::vector<int> guess_copies_;  // The guess's copies of the level's symbol.
  std::vector<int> can_share_;     // The most that the symbols from this level on can share.
  std::vector<int> must_share_;    // What those symbols must share, given the choices so far.

  int prefix_copies_[kMaxSymbols] = {};  // By symbol.
  int reserved_[kMaxSymbols + 1] = {};   // By level: the prefix's pegs of this and later symbols.
  int copies_[kMaxSymbols] = {};         // By symbol: the choices so far.
};

}  // namespace unriddle
