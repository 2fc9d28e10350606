// Several boards: a quick judgement of a guess, and games played out by it.
#pragma once

#include <bit>
#include <cmath>
#include <cstdint>
#include <unordered_map>
#include <utility>
#include <vector>

#include "shared/random.hpp"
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

// The candidates of the open boards, one board after another.
struct Spread {
  std::vector<int32_t> ids;
  std::vector<size_t> ends;

  void clear() { ids.clear(), ends.clear(); }
  void add(const Board& board) {
    ids.insert(ids.end(), board.begin(), board.end());
    ends.push_back(ids.size());
  }
  size_t start(size_t board) const { return board ? ends[board - 1] : 0; }
  size_t size(size_t board) const { return ends[board] - start(board); }
};

// Scores and judges guesses, which it numbers through the secrets and then the probes.
class Judge {
 public:
  // Up to this many secrets, a guess that is met again and again has all its clues kept.
  static constexpr size_t kMostKept = 3000;

  Judge(Rule rule, Codes secrets, const double* weights, Codes probes, bool keep)
      : rule_(rule), secrets_(secrets), probes_(probes), weights_(weights) {
    for (size_t i = 0; i < secrets.size; ++i) classes_.push_back(rule.class_of(secrets[i]));
    parts_.resize(std::bit_ceil(2 * secrets.size + 512));
    if (keep && secrets.size <= kMostKept) {
      rows_.resize(secrets.size + probes.size), columns_ = Columns(secrets);
    }
  }

  // `spread` must stay as it is while guesses are scored.
  void load(const Spread& spread) {
    const auto& ids = (spread_ = &spread)->ids;
    chances.resize(ids.size()), clues.resize(padded(ids.size()));
    for (size_t b = 0; b < spread.ends.size(); ++b) {
      double whole = 0;
      for (size_t i = spread.start(b); i < spread.ends[b]; ++i) whole += weights_[ids[i]];
      for (size_t i = spread.start(b); i < spread.ends[b]; ++i) {
        chances[i] = weights_[ids[i]] / whole;
      }
    }
    if (!rows_.empty()) return;
    columns_.assign(ids.size(), rule_.length, [&](size_t i) { return secrets_[ids[i]]; });
    work += kLanes;
  }

  void score(size_t guess) {
    const auto& ids = spread_->ids;
    work += ids.size() + (rows_.empty() ? kLanes / 2 : 4);
    if (rows_.empty()) return fill(guess, clues.data(), [&](size_t i) { return ids[i]; });
    std::vector<uint32_t>& row = rows_[guess];
    if (row.empty()) {
      row.resize(padded(secrets_.size)), work += secrets_.size / 8;
      fill(guess, row.data(), [](size_t i) { return i; });
    }
    for (size_t i = 0; i < ids.size(); ++i) clues[i] = row[ids[i]];
  }

  // Lower is better. Board b stands for copies[b] boards, or for one if there are no `copies`.
  double cost(size_t guess, Charges charges, const int32_t* copies = nullptr) {
    score(guess);
    const uint32_t mask = uint32_t(parts_.size() - 1);
    double sum = 1, stall = 1;
    for (size_t b = 0, i = 0; b < spread_->ends.size(); ++b) {
      double won = 0, miss = 0, bits = 0;
      used_.clear();
      for (; i < spread_->ends[b]; ++i) {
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
        sum += charges.miss * miss - charges.bit * bits - won, stall *= miss + won;
      }
    }
    return sum + charges.stall * stall;
  }

  // For each candidate that is loaded.
  std::vector<double> chances;
  std::vector<uint32_t> clues;
  int64_t work = 0;

 private:
  struct Part {
    double mass = 0, heaviest = 0;
    uint32_t clue = 0;
  };

  void fill(size_t guess, uint32_t* out, auto&& id_at) {
    const uint8_t* code = guess < secrets_.size ? secrets_[guess] : probes_[guess - secrets_.size];
    packed([&](auto bytes) { score_all(bytes, rule_, code, columns_, out); });
    if (const uint32_t own = rule_.class_of(code)) {
      for (size_t i = 0; i < columns_.size(); ++i) {
        if (classes_[id_at(i)] == own) out[i] = win;
      }
    }
  }

  Rule rule_;
  Codes secrets_, probes_;
  const double* weights_;
  const Spread* spread_ = nullptr;
  Columns columns_;
  std::vector<std::vector<uint32_t>> rows_;
  std::vector<Part> parts_;
  std::vector<uint32_t> used_, classes_;

 public:
  const uint32_t win = rule_.win();
};

class Playout {
 public:
  // How many of each board's candidates are judged; a board lists its likeliest first.
  static constexpr size_t kTried = 12;

  struct End {
    int turns = 0;
    // The boards that it won, less those that it could expect to.
    double luck = 0;
  };

  // The probes to try have the numbers from `first` up to `last`.
  Playout(Judge& judge, size_t first, size_t last, Charges charges)
      : judge_(judge), first_(first), last_(last), charges_(charges) {}

  // `hidden` has each board's secret. It gives the clues, and never reaches `choose`.
  End finish(Spread& spread, std::vector<int32_t>& hidden) {
    End end;
    for (; spread.ids.size() > spread.ends.size(); ++end.turns) {
      judge_.load(spread);
      judge_.score(choose(spread));
      narrow(spread, hidden, end);
    }
    end.turns += int(spread.ends.size());
    return end;
  }

 private:
  size_t choose(const Spread& spread) {
    size_t smallest = SIZE_MAX;
    for (size_t b = 0; b < spread.ends.size(); ++b) {
      if ((smallest = std::min(smallest, spread.size(b))) == 1) return spread.ids[spread.start(b)];
    }
    Random key{0};
    for (size_t end : spread.ends) key.state = key.next() ^ end;
    for (int32_t id : spread.ids) key.state = key.state * 0x9E3779B97F4A7C15u + id;
    const auto [chosen, is_new] = chosen_.try_emplace(key.state);
    if (!is_new) return chosen->second;
    double least = INFINITY;
    auto offer = [&, &best = chosen->second](size_t guess) {
      if (const double cost = judge_.cost(guess, charges_); cost < least - 1e-9) {
        least = cost, best = guess;
      }
    };
    for (size_t b = 0; b < spread.ends.size(); ++b) {
      for (size_t i = 0; i < std::min(spread.size(b), kTried); ++i) {
        offer(spread.ids[spread.start(b) + i]);
      }
    }
    // A probe seldom pays where some board is a matter of two.
    for (size_t probe = first_; probe < last_ && smallest > 2; ++probe) offer(probe);
    return chosen->second;
  }

  void narrow(Spread& spread, std::vector<int32_t>& hidden, End& end) {
    auto& ids = spread.ids;
    size_t open = 0, kept = 0;
    for (size_t b = 0, i = 0; b < hidden.size(); ++b) {
      const auto place = std::find(ids.begin() + i, ids.end(), hidden[b]) - ids.begin();
      const uint32_t clue = judge_.clues[place];
      for (; i < spread.ends[b]; ++i) {
        if (judge_.clues[i] == judge_.win) {
          end.luck -= judge_.chances[i];
        } else if (judge_.clues[i] == clue) {
          ids[kept++] = ids[i];
        }
      }
      end.luck += clue == judge_.win;
      if (clue != judge_.win) spread.ends[open] = kept, hidden[open++] = hidden[b];
    }
    ids.resize(kept), spread.ends.resize(open), hidden.resize(open);
  }

  Judge& judge_;
  size_t first_, last_;
  Charges charges_;
  // By a hash of the boards.
  std::unordered_map<uint64_t, size_t> chosen_;
};

}  // namespace unriddle
