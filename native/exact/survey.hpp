// A lower bound for every guess at a node, many guesses at a time. Most of a search is spent here.
//
// After a guess, at best the heaviest secret of each part is found next and the rest one guess
// later. So a guess costs at least twice the node's weight, less the secret that it may win on,
// plus its *loss*: the weight of the secrets that share a clue with an earlier one. A part too
// large for any guess to split completely loses more.
#pragma once

#include "exact/losses.hpp"

namespace unriddle::exact {

constexpr size_t kAll = std::numeric_limits<uint32_t>::max();

struct Option {
  Cost bound;
  Guess guess;

  auto operator<=>(const Option&) const = default;
};

// Collects the `keep` options with the least bounds below `bar`.
struct Shortlist {
  std::vector<Option> options;
  Cost bar = 0;
  Cost rest = 0;  // A lower bound for every guess that is not listed.
  size_t keep = 0;

  void reset(Cost below, size_t count) {
    options.clear();
    bar = below, rest = kImpossible, keep = count;
  }

  void skip(Cost bound) { rest = std::min(rest, bound); }

  void offer(Cost bound, Guess guess) {
    if (bound >= bar) return skip(bound);
    options.push_back({bound, guess});
    if (keep == 1 || options.size() / 2 >= keep) trim();
  }

  void trim() {
    if (options.size() < keep) return;
    std::nth_element(options.begin(), options.begin() + (keep - 1), options.end());
    bar = options[keep - 1].bound;
    cut(keep);
  }

  void cut(size_t count) {
    for (; options.size() > count; options.pop_back()) skip(options.back().bound);
  }
};

class Surveyor {
 public:
  explicit Surveyor(const Puzzle& puzzle)
      : puzzle_(puzzle),
        present_(puzzle.weight.size()),
        labels_(puzzle.weight.size()),
        counts_(puzzle.labels),
        stamps_(puzzle.labels) {}

  // In units of roughly a nanosecond. It depends on the input alone, not on the processor.
  uint64_t work = 0;

  // Offers every legal guess to `list`, and tightens the node's reach.
  void survey(Node& node, Shortlist& list, Watch& watch) {
    const bool bits = puzzle_.cells == Puzzle::Cells::bits && !puzzle_.weighted;
    const bool count_first = bits && node.pool.empty() && node.secrets.size() > kFew;
    if (count_first) count_parts(node);
    offer_candidates(node, list, count_first);
    if (list.bar <= 2 * node.weight) {
      list.skip(2 * node.weight);
    } else {
      for (Secret s : node.secrets) present_[s] = true;
      if (bits && node.pool.empty()) {
        if (!count_first) count_parts(node);
        offer_counted(node, list);
      } else if (puzzle_.cells == Puzzle::Cells::bytes) {
        offer_probes<uint8_t>(node, list, watch);
      } else {
        offer_probes<uint16_t>(node, list, watch);
      }
      for (Secret s : node.secrets) present_[s] = false;
    }
    list.trim();
  }

  // The bound of one guess that cannot win; any value from `bar` up once it gets there.
  Cost bound(const Node& node, Guess guess, Cost bar) {
    const size_t size = node.secrets.size();
    const Capacity capacity(node.reach);
    puzzle_.label(guess, node.secrets, labels_.data());
    Cost total = 2 * node.weight;
    size_t i = 0;
    for (; i < size && total < bar; ++i) {
      total += Cost{puzzle_.weight[node.secrets[i]]} * capacity.delay(counts_[labels_[i]]++);
    }
    while (i--) counts_[labels_[i]] = 0;
    work += 4 + 2 * size;
    return total;
  }

  void offer_candidates(const Node& node, Shortlist& list, bool counted = false) {
    const Cost size = Cost(node.secrets.size());
    for (Secret secret : node.secrets) {
      const Guess guess = puzzle_.guess_of[secret];
      const Cost win = puzzle_.weight[secret];
      const Cost least = 2 * node.weight - win + (counted ? size - parts_[guess] : 0);
      list.offer(least >= list.bar ? least : bound(node, guess, list.bar + win) - win, guess);
    }
  }

 private:
  static constexpr size_t kFew = 7;         // So few secrets that a candidate often settles them.
  static constexpr size_t kPairwise = 255;  // Past this, comparing all pairs is the slower way.

  // One guess at a time, for large nodes.
  template <class Cell>
  Cost stamp_losses(Block<Cell> block, uint32_t* loss) {
    std::vector<Cell>& copy = std::get<Buffers<Cell>>(buffers_).copy;
    copy.resize(block.size * kLanes);
    for (size_t s = 0; s < block.size; ++s) std::copy_n(block[s], kLanes, &copy[s * kLanes]);
    const uint32_t* __restrict weights = scaled_.data();
    uint64_t* __restrict stamps = stamps_.data();
    for (size_t i = 0; i < kLanes; ++i) {
      const uint64_t stamp = ++stamp_;
      const Cell* cell = &copy[i];
      uint32_t lost = 0;
      for (size_t s = 0; s < block.size; ++s, cell += kLanes) {
        const size_t label = sizeof(Cell) == 2 && puzzle_.cells == Puzzle::Cells::bits
                                 ? std::countr_zero(*cell | 1u << 15)
                                 : *cell;
        lost += weights[s] & (0 - uint32_t(stamps[label] == stamp));
        stamps[label] = stamp;
      }
      loss[i] = lost;
    }
    work += block.size * kLanes * 2 / 3;
    return least_of(loss);
  }

  // Offers one block of guesses, leaving out the candidates.
  template <class Loss>
  void offer_block(const Node& node, size_t first, const Loss* loss, Cost least, int shift,
                   Shortlist& list) {
    const Cost base = 2 * node.weight;
    if (base + (least << shift) >= list.bar) return list.skip(base + (least << shift));
    const size_t legal = node.pool.empty() ? puzzle_.guesses : node.pool.size();
    for (size_t i = 0; i < std::min(kLanes, legal - first); ++i) {
      const Cost bound = base + (Cost{loss[i]} << shift);
      if (bound >= list.bar) {
        list.skip(bound);
        continue;
      }
      const Guess guess = node.pool.empty() ? Guess(first + i) : node.pool[first + i];
      const Secret secret = puzzle_.secret_of[guess];
      if (secret == kNoSecret || !present_[secret]) list.offer(bound, guess);
    }
    work += 60;
  }

  template <class Cell>
  Block<Cell> whole_rows(const Node& node) {
    std::vector<const Cell*>& rows = std::get<Buffers<Cell>>(buffers_).rows;
    rows.clear();
    for (Secret s : node.secrets) rows.push_back(puzzle_.row<Cell>(s));
    return {rows.data(), rows.size(), 0};
  }

  // The clues of the next kLanes guesses of the pool, side by side.
  template <class Cell>
  Block<Cell> gathered_rows(const Node& node, size_t first) {
    auto& buffers = std::get<Buffers<Cell>>(buffers_);
    const size_t size = node.secrets.size(), count = std::min(kLanes, node.pool.size() - first);
    buffers.gathered.resize(size * kLanes), buffers.rows.resize(size);
    const Guess* __restrict guesses = &node.pool[first];
    for (size_t s = 0; s < size; ++s) {
      const Cell* __restrict row = puzzle_.row<Cell>(node.secrets[s]);
      Cell* __restrict out = &buffers.gathered[s * kLanes];
      for (size_t i = 0; i < count; ++i) out[i] = row[guesses[i]];
      std::fill(out + count, out + kLanes, out[0]);
      buffers.rows[s] = out;
    }
    work += size * (8 + count / 2);
    return {buffers.rows.data(), size, 0};
  }

  template <class Cell>
  void offer_probes(const Node& node, Shortlist& list, Watch& watch) {
    const size_t size = node.secrets.size();
    const size_t legal = node.pool.empty() ? puzzle_.guesses : node.pool.size();
    const bool by_size = !puzzle_.rule.tiles && !puzzle_.weighted && size > 2 * puzzle_.labels;
    // Losses are summed in 32 bits. Rounding huge weights down keeps them lower bounds.
    const int shift = std::max(0, int(std::bit_width(uint64_t(node.weight))) - 32);
    scaled_.clear();
    for (Secret s : node.secrets) scaled_.push_back(puzzle_.weight[s] >> shift);
    Block<Cell> block = whole_rows<Cell>(node);
    for (size_t first = 0; first < legal; first += kLanes) {
      const Cost limit = (list.bar - 2 * node.weight + (Cost{1} << shift) - 1) >> shift;
      if (limit <= 0) return list.skip(2 * node.weight);
      block.offset = first;
      if (!node.pool.empty()) block = gathered_rows<Cell>(node, first);
      if (size <= kPairwise && !puzzle_.weighted && !by_size) {
        alignas(kLanes) Cell loss[kLanes];
        offer_block(node, first, loss, pair_losses(block, nullptr, limit, loss, work), 0, list);
        continue;
      }
      alignas(kLanes) uint32_t loss[kLanes];
      const Cost least = by_size
                             ? size_losses(block, puzzle_.labels, Capacity(node.reach), loss, work)
                         : size <= kPairwise ? pair_losses(block, scaled_.data(), limit, loss, work)
                                             : stamp_losses(block, loss);
      offer_block(node, first, loss, least, shift, list);
      if (size > 8 * kPairwise) look_up(node, watch);
    }
  }

  // Checks for a stop in the middle of a survey, leaving the surveyor fit for the next.
  void look_up(const Node& node, Watch& watch) {
    try {
      watch.check();
    } catch (...) {
      for (Secret s : node.secrets) present_[s] = false;
      throw;
    }
  }

  // With one bit for each clue, a guess has as many parts as the OR of its column has bits.
  void count_parts(Node& node) {
    const size_t size = node.secrets.size(), width = padded(puzzle_.guesses);
    parts_.assign(width, 0);
    auto row = [&](size_t s) { return puzzle_.row<uint16_t>(node.secrets[std::min(s, size - 1)]); };
    most_parts_ = vectorized([&] {
      uint16_t* __restrict seen = parts_.data();
      for (size_t s = 0; s < size; s += 4) {
        const uint16_t *a = row(s), *b = row(s + 1), *c = row(s + 2), *d = row(s + 3);
        for (size_t i = 0; i < width; ++i) seen[i] |= a[i] | b[i] | c[i] | d[i];
      }
      uint16_t most = 0;
      for (size_t i = 0; i < width; ++i) {
        uint16_t bits = seen[i];
        bits = uint16_t(bits - (bits >> 1 & 0x5555));
        bits = uint16_t((bits & 0x3333) + (bits >> 2 & 0x3333));
        bits = uint16_t(uint16_t(bits + (bits >> 4)) & 0x0F0F);
        seen[i] = bits = uint16_t(uint16_t(bits * 0x0101) >> 8);
        most = bits > most ? bits : most;
      }
      return most;
    });
    int reach = most_parts_;
    for (Secret s : node.secrets) reach = std::max(reach, parts_[puzzle_.guess_of[s]] + 1);
    node.reach = std::min(node.reach, reach);
    work += width * (size + 8) / 80;
  }

  void offer_counted(const Node& node, Shortlist& list) {
    const size_t size = node.secrets.size();
    const Cost unsplit = 2 * node.weight + Cost(size);
    const bool by_size = size > 3 * size_t(node.reach);
    Block<uint16_t> block = whole_rows<uint16_t>(node);
    for (size_t first = 0; first < puzzle_.guesses; first += kLanes) {
      if (unsplit - most_parts_ >= list.bar) return list.skip(unsplit - most_parts_);
      alignas(kLanes) uint32_t loss[kLanes];
      Cost least = vectorized([&] {
        const uint16_t* __restrict parts = &parts_[first];
        for (size_t i = 0; i < kLanes; ++i) loss[i] = uint32_t(size) - parts[i];
        return least_of(loss);
      });
      if (by_size && 2 * node.weight + least < list.bar) {
        block.offset = first;
        least = size_losses(block, puzzle_.labels, Capacity(node.reach), loss, work);
      }
      offer_block(node, first, loss, least, 0, list);
    }
  }

  template <class Cell>
  struct Buffers {
    std::vector<const Cell*> rows;
    std::vector<Cell> gathered, copy;
  };

  const Puzzle& puzzle_;
  std::vector<uint8_t> present_;
  std::vector<Label> labels_;
  std::vector<uint16_t> counts_, parts_;
  std::vector<uint32_t> scaled_;
  std::vector<uint64_t> stamps_;
  std::tuple<Buffers<uint8_t>, Buffers<uint16_t>> buffers_;
  uint64_t stamp_ = 0;
  int most_parts_ = 0;
};

}  // namespace unriddle::exact
