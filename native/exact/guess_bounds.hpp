// A lower bound for every guess at a node, many guesses at a time. Most of a search is spent here.
//
// After a guess, at best the heaviest secret of each part is found next and the rest one guess
// later. So a guess costs at least twice the node's weight, less the secret that it may win on,
// plus its *loss*: the weight of the secrets that share a clue with an earlier one. A part too
// large for any guess to split completely loses more, and under a table with few clues far more.
//
// Where the rule has classes, a guess wins a whole class, and each part keeps its largest one.
#pragma once

#include <array>
#include <tuple>

#include "exact/pools.hpp"
#include "exact/screens.hpp"
#include "exact/shortlist.hpp"

namespace unriddle::exact {

class GuessBounds {
 public:
  GuessBounds(const Problem& problem, Families& families)
      : problem_(problem),
        traps_(families),
        wins_(padded(problem.guesses)),
        labels_(problem.weight.size()),
        counts_(problem.labels),
        everything_(all_bits(problem.guesses)) {}

  // In units of roughly a nanosecond. It depends on the input alone, not on the processor.
  uint64_t work = 0;
  bool wary = false;  // Whether a scan uses screens, and leaves out guesses that walk into a trap.

  // Offers every legal guess to `list`, and tightens the node's reach.
  void scan(Node& node, Shortlist& list, StopSignal& signal) {
    if (wary && !traps_.watch(node)) return;
    list.traps = wary ? &traps_ : nullptr;
    const bool counted =
        problem_.cells == Problem::Cells::bits && !problem_.weighted && node.pool.empty();
    const bool screened = screens(node);
    const size_t few = counted || screened ? kFew : pairwise();
    if (problem_.rule.classes || node.secrets.size() <= few) {
      const Cost cutoff = list.cutoff;
      offer_candidates(node, list);
      if (list.cutoff <= 2 * node.weight) return list.skip(2 * node.weight), list.trim();
      if (counted || screened) list.restart(cutoff);
    }
    const CandidateMarks marks(*this, node);
    if (counted) {
      offer_counted(node, list);
    } else if (problem_.cells == Problem::Cells::bytes) {
      screened ? offer_screened<uint8_t>(node, list) : offer_blocks<uint8_t>(node, list, signal);
    } else {
      screened ? offer_screened<uint16_t>(node, list) : offer_blocks<uint16_t>(node, list, signal);
    }
    list.trim();
  }

  // The bound of one guess that cannot win; any value from `cutoff` up once it gets there.
  Cost bound(const Node& node, Guess guess, Cost cutoff) {
    const size_t size = node.secrets.size();
    const Capacity capacity(node.reach);
    const Label* labels = labels_.data();
    uint16_t* counts = counts_.data();
    Cost total = 2 * node.weight;
    size_t i = 0;
    // In short runs, since most guesses are out before the end.
    while (i < size && total < cutoff) {
      const size_t end = std::min(size, i + 12);
      problem_.label(guess, node.secrets.subspan(i, end - i), &labels_[i]);
      if (problem_.weighted || size > capacity.two) {
        for (; i < end; ++i)
          total += Cost{problem_.weight[node.secrets[i]]} * capacity.delay(counts[labels[i]]++);
      } else {
        for (; i < end; ++i) total += std::exchange(counts[labels[i]], uint16_t{1});
      }
    }
    work += 4 + 2 * i;
    while (i--) counts[labels[i]] = 0;
    return total;
  }

  void offer_candidates(const Node& node, Shortlist& list) {
    if (problem_.rule.classes) return offer_winners(node, list);
    for (Secret secret : node.secrets) {
      const Guess guess = problem_.guess_of[secret];
      const Cost win = problem_.weight[secret], least = 2 * node.weight - win;
      const Cost quick = least >= list.cutoff ? least : bound(node, guess, list.cutoff + win) - win;
      offer_sharpened(node, guess, quick, win, list);
    }
  }

  // Whether a part may be too large to finish in two more guesses, so that `deep_loss` tells more
  // than the loss. With two guesses left `Rescue` needs the loss itself.
  bool is_deep(const Node& node) const {
    return problem_.branching && node.left > 2 && node.secrets.size() > problem_.branching + 1;
  }

  // The loss, with each secret counted once for each guess that it must wait within its part.
  //
  // A guess that cannot meet the limit has no cost, so any value is a bound for it. It gets more
  // than any strategy within the limit costs, and more for each secret that it must give up, which
  // is the order in which `Rescue` wants such guesses.
  Cost deep_loss(const Node& node, Guess guess) {
    const size_t size = node.secrets.size();
    problem_.label(guess, node.secrets, labels_.data());
    Cost loss = 0, given_up = 0;
    for (size_t i = 0; i < size; ++i) {
      const Cost weight = problem_.weight[node.secrets[i]];
      const int depth = problem_.least_depth[counts_[labels_[i]]++];
      loss += weight * depth;
      if (depth >= node.left - 1) given_up += weight;
    }
    for (size_t i = 0; i < size; ++i) counts_[labels_[i]] = 0;
    work += 4 + 3 * size;
    if (node.left == kNoLimit || !given_up) return loss;
    return loss + node.weight * node.left + given_up * kGivenUp;
  }

  // Whether no legal guess tells two secrets apart, except by winning.
  bool in_the_dark(const Node& node) {
    const size_t size = node.secrets.size();
    for (size_t i = 0; i < (node.pool.empty() ? problem_.guesses : node.pool.size()); ++i) {
      const Guess guess = node.pool.empty() ? Guess(i) : node.pool[i];
      problem_.label(guess, node.secrets, labels_.data());
      work += 2 * size;
      const Secret winner = problem_.secret_of[guess];
      const Label usual = labels_[node.secrets[0] == winner];
      for (size_t s = 0; s < size; ++s) {
        if (labels_[s] != usual && node.secrets[s] != winner) return false;
      }
    }
    return true;
  }

 private:
  static constexpr size_t kFew = 7;      // So few secrets that a candidate often settles them.
  static constexpr Cost kGivenUp = 256;  // More guesses than any limit allows a secret.

  // Offers a guess that wins the weight `win`. Only one whose `quick` bound passes is looked at
  // again.
  void offer_sharpened(const Node& node, Guess guess, Cost quick, Cost win, Shortlist& list) {
    if (quick >= list.cutoff || !is_deep(node)) return list.offer(quick, guess);
    list.offer(std::max(quick, 2 * node.weight - win + deep_loss(node, guess)), guess);
  }

  bool by_size() const { return problem_.rule.counted() && !problem_.weighted; }

  // Past this many secrets, comparing all pairs is the slower way.
  size_t pairwise() const {
    if (by_size()) return std::min<size_t>(255, 2 * problem_.labels);
    return 255;
  }

  // A screen reads whole rows, which is a waste if few guesses are legal. In a node with many times
  // as many secrets as parts, most guesses would pass it.
  bool screens(const Node& node) const {
    if (!wary || !problem_.large || problem_.weighted || problem_.rule.classes) return false;
    if (!node.pool.empty() && node.pool_bits.empty()) return false;
    const size_t size = node.secrets.size();
    if (problem_.rule.kind == Rule::tiles)
      return !node.root && size <= std::min<size_t>(4000, 2 * node.reach);
    return problem_.cells == Problem::Cells::bytes && problem_.labels <= kMostCountedLabels &&
           size <= std::min<size_t>(255, 6 * node.reach);
  }

  template <class Cell>
  void offer_screened(Node& node, Shortlist& list) {
    const Block<Cell> rows = whole_rows<Cell>(node);
    LookAlikes<Cell>& alikes = std::get<Buffers<Cell>>(buffers_).alikes;
    const bool tiles = problem_.rule.kind == Rule::tiles;
    if (tiles) alikes.start(problem_, node);
    const Cost base = 2 * node.weight - 1;  // As if the guess won.
    const auto legal = node.pool.empty() ? std::span<const uint64_t>(everything_) : node.pool_bits;
    Cost fewest = kImpossible;
    Batch batch;
    for (size_t first = 0; first < problem_.guesses; first += Batch::kGuesses) {
      if (list.cutoff <= base) return list.skip(base);
      const Cost limit = std::min<Cost>(list.cutoff - base, Batch::kBarred);
      batch.start(first, legal, wins_.data());
      if (tiles) {
        alikes.screen(batch, limit, work);
      } else if constexpr (sizeof(Cell) == 1) {
        screen_by_parts(rows, problem_.labels, batch, limit, work);
      }
      const auto best = std::ranges::min_element(batch.least);
      fewest = std::min<Cost>(fewest, *best);
      auto offer = [&](size_t b, size_t i) {
        const Guess guess = Guess(first + b * kLanes + i);
        list.offer(bound(node, guess, list.cutoff + wins_[guess]) - wins_[guess], guess);
        batch.loss[b][i] = Batch::kBarred;
      };
      // The likeliest goes first, so that the others meet a low cutoff.
      if (const size_t b = best - batch.least; batch.opened) {
        offer(b, std::ranges::find(batch.loss[b], *best) - batch.loss[b]);
      }
      for (const size_t b : std::span(batch.open, batch.opened)) {
        const auto room = [&] { return std::min<Cost>(list.cutoff - base, Batch::kBarred); };
        for (size_t i = 0; batch.least[b] < room() && i < kLanes; ++i) {
          if (batch.loss[b][i] < room()) offer(b, i);
        }
      }
      list.skip(std::max(list.cutoff, base + *best));
    }
    node.reach = std::min(node.reach, int(rows.size) + 1 - int(fewest));
  }

  // Every legal guess in a candidate's class, whether or not it fits the clues itself.
  void offer_winners(const Node& node, Shortlist& list) {
    for (auto rest = node.secrets; !rest.empty();) {
      const size_t won = problem_.won(rest, problem_.guess_of[rest[0]]).size();
      for (Guess guess : problem_.members[problem_.class_at(rest[0])]) {
        if (!node.pool.empty() && !std::ranges::binary_search(node.pool, guess)) continue;
        list.offer(class_bound(node, guess, 2 * node.weight - Cost(won), list.cutoff), guess);
      }
      rest = rest.subspan(won);
    }
  }

  // Adds a guess's loss to `total`, as far as `cutoff`. `counts_` holds each part's largest class.
  Cost class_bound(const Node& node, Guess guess, Cost total, Cost cutoff) {
    const size_t size = node.secrets.size();
    const Label* labels = labels_.data();
    size_t i = 0;
    for (size_t start = 0; i < size && total < cutoff;) {
      const size_t end = std::min(size, i + 12);
      problem_.label(guess, node.secrets.subspan(i, end - i), &labels_[i]);
      for (; i < end; ++i) {
        if (problem_.class_at(node.secrets[i]) != problem_.class_at(node.secrets[start])) start = i;
        const bool grows = std::count(labels + start, labels + i, labels[i]) == counts_[labels[i]];
        counts_[labels[i]] += grows, total += !grows;
      }
    }
    work += 4 + 4 * i;
    while (i--) counts_[labels[i]] = 0;
    return total;
  }

  // The vector loops take every secret that repeats a clue for lost, but one that repeats it within
  // its class may not be. Counts those for each guess, and returns the most.
  template <class Cell>
  Cost count_spared(Block<Cell> block) {
    spared_.fill(0);
    vectorized([&] {
      for (const auto& [start, later] : repeats_) {
        Cell same[kLanes] = {};
        for (size_t s = start; s < later; ++s) {
          const Cell *a = block[s], *b = block[later];
          for (size_t i = 0; i < kLanes; ++i) same[i] |= a[i] == b[i];
        }
        for (size_t i = 0; i < kLanes; ++i) spared_[i] += same[i];
      }
    });
    work += 5 + 6 * repeats_.size();
    return std::ranges::max(spared_);
  }

  // Offers the guesses of a block that cannot win. Only those that pass a quick bound get a full
  // one.
  template <class Loss>
  void offer_probes(const Node& node, size_t first, const Loss* loss, Cost least, Shortlist& list) {
    const Cost base = 2 * node.weight;
    if (base + least >= list.cutoff) return list.skip(base + least);
    const size_t legal = node.pool.empty() ? problem_.guesses : node.pool.size();
    for (size_t i = 0; i < std::min(kLanes, legal - first); ++i) {
      const Guess guess = node.pool.empty() ? Guess(first + i) : node.pool[first + i];
      if (const Cost quick = base + Cost{loss[i]} - spared_[i]; quick >= list.cutoff) {
        list.skip(quick);
      } else if (problem_.won(node.secrets, guess).empty()) {
        list.offer(repeats_.empty() ? quick : class_bound(node, guess, base, list.cutoff), guess);
      }
    }
    work += 60;
  }

  // Marks a node's candidates for as long as it lives.
  struct CandidateMarks {
    GuessBounds& guess_bounds;
    const Node& node;

    CandidateMarks(GuessBounds& guess_bounds, const Node& node)
        : guess_bounds(guess_bounds), node(node) {
      mark(1);
    }
    ~CandidateMarks() { mark(0); }
    void mark(uint16_t value) {
      for (Secret s : node.secrets) guess_bounds.wins_[guess_bounds.problem_.guess_of[s]] = value;
    }
  };

  // Offers one block of guesses. The candidates of a small node have been offered already.
  template <class Loss>
  void offer_block(const Node& node, size_t first, const Loss* loss, Cost least, int shift,
                   Shortlist& list) {
    const bool candidates = node.secrets.size() > pairwise();
    const Cost base = 2 * node.weight, best_win = candidates ? problem_.weight[node.secrets[0]] : 0;
    if (const Cost bound = base + (least << shift) - best_win; bound >= list.cutoff)
      return list.skip(bound);
    const size_t legal = node.pool.empty() ? problem_.guesses : node.pool.size();
    // Where little can be told, a narrow search would otherwise list only guesses that tell
    // nothing.
    const bool dim = !candidates && problem_.rule.can_be_silent();
    const Cost futile = dim ? 3 * node.weight - problem_.weight[node.secrets[0]] : kImpossible;
    for (size_t i = 0; i < std::min(kLanes, legal - first); ++i) {
      const Cost bound = base + (Cost{loss[i]} << shift);
      const Guess guess = node.pool.empty() ? Guess(first + i) : node.pool[first + i];
      if (!wins_[guess]) {
        if (bound < futile) offer_sharpened(node, guess, bound, 0, list);
      } else if (candidates) {
        const Cost win = problem_.weight[problem_.secret_of[guess]];
        offer_sharpened(node, guess, bound - win, win, list);
      }
    }
    work += 60;
  }

  template <class Cell>
  Block<Cell> whole_rows(const Node& node) {
    std::vector<const Cell*>& rows = std::get<Buffers<Cell>>(buffers_).rows;
    rows.clear();
    for (Secret s : node.secrets) rows.push_back(problem_.row<Cell>(s));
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
      const Cell* __restrict row = problem_.row<Cell>(node.secrets[s]);
      Cell* __restrict out = &buffers.gathered[s * kLanes];
      for (size_t i = 0; i < count; ++i) out[i] = row[guesses[i]];
      std::fill(out + count, out + kLanes, out[0]);
      buffers.rows[s] = out;
    }
    work += size * (8 + count / 2);
    return {buffers.rows.data(), size, 0};
  }

  template <class Cell>
  Cost marked_losses(Block<Cell> block, uint32_t* loss) {
    const bool bits = problem_.cells == Problem::Cells::bits;
    const size_t span = bits ? size_t{1} << problem_.labels : problem_.labels;
    if (!problem_.weighted) return mark_losses(block, scaled_.data(), span, ticks_, loss, work);
    return mark_losses(block, scaled_.data(), span, heaviest_, loss, work);
  }

  template <class Cell>
  void offer_blocks(Node& node, Shortlist& list, StopSignal& signal) {
    const size_t size = node.secrets.size();
    const size_t legal = node.pool.empty() ? problem_.guesses : node.pool.size();
    const bool small = size <= pairwise();
    // Losses are summed in 32 bits. Rounding huge weights down keeps them lower bounds.
    const int shift = std::max(0, int(std::bit_width(uint64_t(node.weight))) - 32);
    scaled_.clear();
    for (Secret s : node.secrets) scaled_.push_back(problem_.weight[s] >> shift);
    const bool classes = problem_.rule.classes;
    repeats_.clear(), spared_.fill(0);
    for (size_t s = 1, start = 0; classes && s < size; ++s) {
      if (problem_.class_at(node.secrets[s]) != problem_.class_at(node.secrets[start])) start = s;
      if (start < s) repeats_.emplace_back(start, s);
    }
    Block<Cell> block = whole_rows<Cell>(node);
    Cost most = 0;  // No guess makes more parts. It means nothing where there are weights.
    for (size_t first = 0; first < legal; first += kLanes) {
      const Cost limit = (list.cutoff - 2 * node.weight + (Cost{1} << shift) - 1) >> shift;
      if (small && limit <= 0) return list.skip(2 * node.weight);
      block.offset = first;
      if (!node.pool.empty()) block = gathered_rows<Cell>(node, first);
      const Cost spared = repeats_.empty() ? 0 : count_spared(block);
      auto offer = [&](const auto* loss, Cost least) {
        classes ? offer_probes(node, first, loss, least - spared, list)
                : offer_block(node, first, loss, least, shift, list);
        most = std::max(most, Cost(size) - least);
      };
      alignas(kLanes) Cell narrow[kLanes];
      alignas(kLanes) uint32_t loss[kLanes];
      if (small && !problem_.weighted) {
        offer(narrow, pair_losses(block, nullptr, limit + spared, narrow, work));
      } else if (small) {
        offer(loss, pair_losses(block, scaled_.data(), limit, loss, work));
      } else if (by_size()) {
        offer(loss, size_losses(block, problem_.labels, Capacity(node.reach), loss, most, work));
      } else {
        offer(loss, marked_losses(block, loss));
      }
      if (size > 2000) signal.check();
    }
    if (!problem_.weighted) node.reach = std::min(node.reach, int(most) + 1);
  }

  // Offers candidates and probes alike, where each clue is a bit.
  void offer_counted(Node& node, Shortlist& list) {
    const Block<uint16_t> block = whole_rows<uint16_t>(node);
    const size_t size = block.size, blocks = wins_.size() / kLanes;
    reaches_.resize(wins_.size()), furthest_.resize(blocks);
    count_reaches(block, wins_.data(), blocks, reaches_.data(), furthest_.data(), work);
    Cost reach = *std::max_element(furthest_.begin(), furthest_.end());
    node.reach = std::min(node.reach, int(reach));
    const Cost unsplit = 3 * Cost(size);
    const bool by_size = size > 3 * size_t(node.reach);
    if (list.keep == 1 && !by_size) list.cutoff = std::min(list.cutoff, unsplit - reach + 1);
    for (size_t b = 0; b < blocks; ++b) {
      const size_t first = b * kLanes;
      if (unsplit - furthest_[b] >= list.cutoff) {
        list.skip(unsplit - furthest_[b]);
        continue;
      }
      alignas(kLanes) uint32_t loss[kLanes];
      if (by_size) {
        const Cost least = size_losses(Block<uint16_t>{block.rows, size, first}, problem_.labels,
                                       Capacity(node.reach), loss, reach, work);
        if (const Cost bound = 2 * node.weight + least - 1; bound >= list.cutoff) {
          list.skip(bound);
          continue;
        }
      }
      for (size_t i = first; i < std::min(first + kLanes, problem_.guesses); ++i) {
        list.offer(by_size ? 2 * node.weight + loss[i - first] - wins_[i] : unsplit - reaches_[i],
                   Guess(i));
      }
      work += 40;
    }
  }

  template <class Cell>
  struct Buffers {
    std::vector<const Cell*> rows;
    std::vector<Cell> gathered;
    LookAlikes<Cell> alikes;
  };

  const Problem& problem_;
  Traps traps_;
  std::vector<uint16_t> wins_;  // 1 for each guess that is a candidate.
  std::vector<Label> labels_;
  std::vector<uint16_t> counts_, reaches_, furthest_;
  std::vector<uint64_t> everything_;  // A bit for each guess.
  std::vector<uint32_t> scaled_, heaviest_;
  std::vector<uint8_t> ticks_;
  // The place of each secret that is not the first of its class, after the place of that first.
  std::vector<std::pair<size_t, size_t>> repeats_;
  std::array<uint16_t, kLanes> spared_{};
  std::tuple<Buffers<uint8_t>, Buffers<uint16_t>> buffers_;
};

}  // namespace unriddle::exact
