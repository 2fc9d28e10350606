// Several boards: a quick judgement of a guess, and games played out by it.
#pragma once

#include <bit>
#include <cmath>
#include <cstdint>
#include <utility>
#include <vector>

#include "shared/scoring.hpp"

namespace unriddle {

// A board's candidates, as numbers of secrets.
using Board = std::vector<int32_t>;

// What a judgement charges, beside 1 for a guess that wins no board. docs/boards.md explains them.
struct Charges {
  double stall, miss, bit;
};

// Within 0.01 of log2, from operations that round alike everywhere.
inline double rough_log(double x) {
  const uint64_t bits = std::bit_cast<uint64_t>(x);
  const double rest = double(bits & ((uint64_t(1) << 52) - 1)) * 0x1p-52;
  return double(int(bits >> 52) - 1023) + rest + 0.3466 * rest * (1 - rest);
}

// The open boards, side by side in one run of columns.
class Spread {
 public:
  Spread(Rule rule, Codes secrets, const double* weights)
      : rule_(rule), secrets_(secrets), weights_(weights) {}

  void load(const std::vector<Board>& boards) {
    ids.clear(), chances.clear(), ends.clear();
    size_t largest = 0;
    for (const Board& board : boards) {
      double whole = 0;
      for (int32_t id : board) whole += weights_[id];
      for (int32_t id : board) ids.push_back(id), chances.push_back(weights_[id] / whole);
      ends.push_back(ids.size());
      largest = std::max(largest, board.size());
    }
    columns_.assign(ids.size(), rule_.length, [&](size_t i) { return secrets_[ids[i]]; });
    classes_.clear();
    for (int32_t id : ids) classes_.push_back(rule_.class_of(secrets_[id]));
    clues.resize(padded(ids.size()));
    if (parts_.size() < 2 * largest) parts_.resize(std::bit_ceil(2 * largest + 512));
  }

  void score(const uint8_t* guess) {
    vectorized([&] { score_all(rule_, guess, columns_, clues.data()); });
    if (const uint32_t own = rule_.class_of(guess)) {
      for (size_t i = 0; i < ids.size(); ++i) clues[i] = classes_[i] == own ? rule_.win() : clues[i];
    }
    work += ids.size() + kLanes / 2;
  }

  // Lower is better. Board b stands for copies[b] boards, or for one if there are no `copies`.
  double judge(const uint8_t* guess, Charges charges, const int32_t* copies = nullptr) {
    score(guess);
    const uint32_t win = rule_.win(), mask = uint32_t(parts_.size() - 1);
    double cost = 1, stall = 1;
    for (size_t b = 0, i = 0; b < ends.size(); ++b) {
      double won = 0, miss = 0, bits = 0;
      used_.clear();
      for (; i < ends[b]; ++i) {
        uint32_t slot = clues[i] & mask;
        while (parts_[slot].mass && parts_[slot].clue != clues[i]) slot = (slot + 1) & mask;
        Part& part = parts_[slot];
        if (!part.mass) used_.push_back(slot), part.clue = clues[i];
        part.mass += chances[i], part.heaviest = std::max(part.heaviest, chances[i]);
      }
      for (uint32_t slot : used_) {
        const Part part = std::exchange(parts_[slot], {});
        (part.clue == win ? won : miss) += part.mass - (part.clue == win ? 0 : part.heaviest);
        bits -= part.mass * rough_log(part.mass);
      }
      for (int n = copies ? copies[b] : 1; n--;) {
        cost += charges.miss * miss - charges.bit * bits - won, stall *= miss + won;
      }
    }
    return cost + charges.stall * stall;
  }

  std::vector<int32_t> ids;
  std::vector<double> chances;
  std::vector<size_t> ends;
  std::vector<uint32_t> clues;
  int64_t work = 0;

 private:
  struct Part {
    double mass = 0, heaviest = 0;
    uint32_t clue = 0;
  };

  Rule rule_;
  Codes secrets_;
  const double* weights_;
  Columns columns_;
  std::vector<Part> parts_;
  std::vector<uint32_t> used_, classes_;
};

class Playout {
 public:
  // How many of each board's candidates are judged; a board lists its likeliest first.
  static constexpr size_t kTried = 12;

  struct End {
    int turns;
    // The boards that it won by gambles, less those that it could expect to.
    double luck;
  };

  Playout(Rule rule, Codes secrets, const double* weights, Codes probes, Charges charges)
      : rule_(rule),
        secrets_(secrets),
        probes_(probes),
        charges_(charges),
        spread_(rule, secrets, weights) {}

  // `hidden` has each board's secret. It gives the clues, and never reaches `choose`.
  End finish(std::vector<Board>& boards, std::vector<int32_t>& hidden) {
    End end{0, 0};
    for (; !boards.empty(); ++end.turns) {
      auto is_certain = [](const Board& board) { return board.size() == 1; };
      if (std::all_of(boards.begin(), boards.end(), is_certain)) break;
      spread_.load(boards);
      const auto certain = std::find_if(boards.begin(), boards.end(), is_certain);
      spread_.score(certain == boards.end() ? choose(boards) : secrets_[certain->front()]);
      narrow(boards, hidden, end);
    }
    end.turns += int(boards.size());
    return end;
  }

  int64_t work() const { return spread_.work; }

 private:
  const uint8_t* choose(const std::vector<Board>& boards) {
    const uint8_t* best = nullptr;
    double least = INFINITY;
    auto offer = [&](const uint8_t* guess) {
      if (const double cost = spread_.judge(guess, charges_); cost < least - 1e-9) {
        least = cost, best = guess;
      }
    };
    for (const Board& board : boards) {
      for (size_t i = 0; i < std::min(board.size(), kTried); ++i) offer(secrets_[board[i]]);
    }
    // A probe cannot pay where some board is a matter of two.
    auto is_wide = [](const Board& board) { return board.size() > 2; };
    if (std::all_of(boards.begin(), boards.end(), is_wide)) {
      for (size_t i = 0; i < probes_.size; ++i) offer(probes_[i]);
    }
    return best;
  }

  void narrow(std::vector<Board>& boards, std::vector<int32_t>& hidden, End& end) {
    size_t kept = 0;
    for (size_t b = 0, start = 0; b < boards.size(); start = spread_.ends[b++]) {
      Board& board = boards[b];
      const uint32_t* clues = &spread_.clues[start];
      const uint32_t clue = clues[std::find(board.begin(), board.end(), hidden[b]) - board.begin()];
      size_t left = 0;
      for (size_t i = 0; i < board.size(); ++i) {
        if (clues[i] == rule_.win()) end.luck -= spread_.chances[start + i];
        if (clues[i] == clue) board[left++] = board[i];
      }
      board.resize(left);
      if (clue == rule_.win()) {
        end.luck += 1;
      } else {
        std::swap(boards[kept], board), hidden[kept++] = hidden[b];
      }
    }
    boards.resize(kept), hidden.resize(kept);
  }

  Rule rule_;
  Codes secrets_, probes_;
  Charges charges_;
  Spread spread_;
};

}  // namespace unriddle
