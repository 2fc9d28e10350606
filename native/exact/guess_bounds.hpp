// Computes a lower bound on the cost of every guess at a node, which is called a scan. Most of a
// search's time is spent here.
//
// A node is a position of the game, with the secrets that are still possible there. A guess divides
// them into parts, one for each clue. A label is a small number that stands for a clue, and a table
// has a cell with the label for each secret (its row) and guess. A cost is the number of guesses
// that it takes to find each secret, times the secret's weight (how likely it is), summed over the
// secrets. problem.hpp has the details, and describes the kinds of rule.
//
// Take six secrets of weight 1, and a guess that wins one and leaves parts of three and two. At
// best, one secret of each part is found by the second guess, and the other three by the third. So
// the guess costs at least 1 + 2 * 2 + 3 * 3 = 14, which is 2 * 6 - 1 + 3. In general:
//
//     bound = 2 * (weight of the node) - (weight that the guess wins) + penalty
//
// The penalty is the weight of all the secrets but the heaviest of each part. A node lists its
// secrets heaviest first, so those are the secrets that repeat the clue of an earlier one. Three
// things can change it:
//
//   - A part may be too large for any one guess to split it into single secrets. `Capacity` works
//     out, from the node's `max_parts`, how many can be found at each later turn. Its
//     `extra_guesses` then charges a secret up to 3, by its place in its part, instead of 1.
//   - Under a user's function with few clues, secrets must wait far longer (see `depth_penalty`).
//   - Where the rule has classes, a guess wins a whole class of secrets, as 1+2=3 wins 2+1=3 in
//     commutative Nerdle. The largest class of each part is then exempt from the penalty. Such a
//     game has no weights, and a node lists the secrets of each class together.
//
// These conventions of `Node` and `Problem` are used throughout:
//
//   max_parts       No guess makes more parts than this, with 1 added if the guess can win. A win
//                   saves as many guesses as one more part would. So where a scan counts the parts
//                   without knowing which guesses win, it adds 1 to be safe.
//   legal_guesses   The guesses that a mode such as hard mode still allows. If it is empty, all are
//                   legal. A long list is repeated as the bitset `legal_bits`.
//   cell_format     A cell holds its label in a byte (`bytes`), in 16 bits (`words`), or as the
//                   single bit 1 << label (`bits`), so that ORing cells counts their labels.
//
// A candidate is a guess that is one of the node's secrets, and a probe is a guess that cannot win.
// A scan hands its results to a `Shortlist`, which keeps up to its `capacity` of guesses. `offer`
// gives it a guess with its bound, and `skip` a bound for guesses that are passed over, of which it
// keeps the least. The list takes only bounds below its `cutoff`, which falls as it fills. `trim`
// cuts it down to its capacity, and `restart` empties it.
//
// This file chooses how to scan each node. The vector loops, which take guesses in blocks of kLanes
// (64), are in penalties.hpp and prefilters.hpp. A prefilter is a quick, weaker bound that rules
// most guesses out.
#pragma once

#include <array>
#include <tuple>

#include "exact/legality_index.hpp"
#include "exact/prefilters.hpp"
#include "exact/shortlist.hpp"

namespace unriddle::exact {

// Scans nodes. It holds scratch buffers, so each thread has its own.
class GuessBounds {
 public:
  GuessBounds(const Problem& problem, Families& families)
      : problem_(problem),
        pruner_(families),
        is_candidate_(padded(problem.guess_count)),
        labels_(problem.weight.size()),
        counts_(problem.label_count),
        all_guesses_(full_bitset(problem.guess_count)) {}

  // The time that this thread has spent, in units of roughly a nanosecond. It depends on the input
  // alone, and not on the processor, so that a limit on work gives the same result everywhere.
  uint64_t work = 0;
  // Whether a scan may use prefilters, and leave out the guesses that are sure to miss the guess
  // limit because of a family of similar secrets, such as BILLS, FILLS and HILLS (see
  // families.hpp).
  bool use_shortcuts = false;

  // Offer every legal guess to `list` with its bound, or skip it if it cannot beat the list's
  // cutoff. A probe that tells nothing may be left out altogether. Also lower the node's
  // `max_parts`, its limit on the parts that a guess can make, if the scan shows that no guess
  // makes that many.
  void scan(Node& node, Shortlist& list, StopSignal& signal) {
    // If a family proves the node impossible, no guess is offered.
    if (use_shortcuts && !pruner_.prepare(node)) return;
    list.pruner = use_shortcuts ? &pruner_ : nullptr;
    const bool use_part_counts = problem_.cell_format == Problem::CellFormat::bits &&
                                 !problem_.weighted && node.legal_guesses.empty();
    const bool prefiltered = should_prefilter(node);
    const size_t few_secrets =
        use_part_counts || prefiltered ? kFewSecrets : max_pairwise_secrets();
    // In a small node, try the candidates first. A probe costs at least twice the node's weight, so
    // once the cutoff is that low, no probe needs to be looked at.
    if (problem_.rule.classes || node.secrets.size() <= few_secrets) {
      const Cost cutoff = list.cutoff;
      offer_candidates(node, list);
      if (list.cutoff <= 2 * node.weight) {
        list.skip(2 * node.weight);
        list.trim();
        return;
      }
      // `offer_by_part_count` and `offer_prefiltered` offer the candidates again.
      if (use_part_counts || prefiltered) list.restart(cutoff);
    }
    const CandidateMarks marks(*this, node);
    if (use_part_counts) {
      offer_by_part_count(node, list);
    } else if (problem_.cell_format == Problem::CellFormat::bytes) {
      if (prefiltered) {
        offer_prefiltered<uint8_t>(node, list);
      } else {
        offer_blocks<uint8_t>(node, list, signal);
      }
    } else if (prefiltered) {
      offer_prefiltered<uint16_t>(node, list);
    } else {
      offer_blocks<uint16_t>(node, list, signal);
    }
    list.trim();
  }

  // Return the bound of one guess, without subtracting what it wins. Stop early, with some value of
  // at least `cutoff`, once the bound gets that far.
  Cost bound(const Node& node, Guess guess, Cost cutoff) {
    const size_t size = node.secrets.size();
    const Capacity capacity(node.max_parts);
    const Label* labels = labels_.data();
    uint16_t* counts = counts_.data();
    Cost total = 2 * node.weight;
    size_t i = 0;
    // Read the labels in short runs, since most guesses reach the cutoff before the end.
    while (i < size && total < cutoff) {
      const size_t end = std::min(size, i + kLabelsPerRun);
      problem_.read_labels(guess, node.secrets.subspan(i, end - i), &labels_[i]);
      if (problem_.weighted || size > capacity.within_two) {
        for (; i < end; ++i) {
          const Cost weight = problem_.weight[node.secrets[i]];
          const uint16_t rank_in_part = counts[labels[i]]++;
          total += weight * capacity.extra_guesses(rank_in_part);
        }
      } else {
        // Every secret but the first with its label adds 1.
        for (; i < end; ++i) total += std::exchange(counts[labels[i]], uint16_t{1});
      }
    }
    work += 4 + 2 * i;
    while (i--) counts[labels[i]] = 0;
    return total;
  }

  // Offer each guess that can win at a node.
  void offer_candidates(const Node& node, Shortlist& list) {
    if (problem_.rule.classes) return offer_class_winners(node, list);
    for (Secret secret : node.secrets) {
      const Guess guess = problem_.guess_of[secret];
      const Cost win = problem_.weight[secret], least = 2 * node.weight - win;
      Cost quick_bound = least;
      if (least < list.cutoff) quick_bound = bound(node, guess, list.cutoff + win) - win;
      offer_with_depth_penalty(node, guess, quick_bound, win, list);
    }
  }

  // Return whether a part may be too large to finish in two more guesses, so that `depth_penalty`
  // tells more than the plain penalty. That is only ever so under a rule with few clues, where
  // `branching` is the most parts that a guess makes. With two guesses left, `BestEffortSearch`,
  // which minimizes the weight that is lost, needs the plain penalty.
  bool is_deep(const Node& node) const {
    return problem_.branching && node.guesses_left > 2 &&
           node.secrets.size() > problem_.branching + 1;
  }

  // Return the penalty of a guess, with each secret counted once for each guess that it must wait
  // within its part. `Problem::least_depth` gives the shortest possible wait for each rank in a
  // part. With a branching of 2, a part of five secrets has the depths 0, 1, 1, 2 and 2, and so a
  // penalty of 6 where the plain one is 4.
  //
  // A guess that cannot meet the limit has an infinite cost, so any value is a bound for it. It
  // gets more than any strategy within the limit costs, and more for each secret that it must lose,
  // which is the order in which `BestEffortSearch` wants such guesses.
  Cost depth_penalty(const Node& node, Guess guess) {
    const size_t size = node.secrets.size();
    problem_.read_labels(guess, node.secrets, labels_.data());
    Cost penalty = 0, lost_weight = 0;
    for (size_t i = 0; i < size; ++i) {
      const Cost weight = problem_.weight[node.secrets[i]];
      const int depth = problem_.least_depth[counts_[labels_[i]]++];
      penalty += weight * depth;
      if (depth >= node.guesses_left - 1) lost_weight += weight;
    }
    for (size_t i = 0; i < size; ++i) counts_[labels_[i]] = 0;
    work += 4 + 3 * size;
    if (node.guesses_left == kNoLimit || !lost_weight) return penalty;
    return penalty + node.weight * node.guesses_left + lost_weight * kLostSecretCost;
  }

  // Return whether no legal guess tells any two of a node's secrets apart, except by winning.
  bool is_indistinguishable(const Node& node) {
    const size_t size = node.secrets.size();
    for (size_t i = 0; i < problem_.legal_count(node); ++i) {
      const Guess guess = node.legal_guess(i);
      problem_.read_labels(guess, node.secrets, labels_.data());
      work += 2 * size;
      const Secret winner = problem_.secret_of[guess];
      // Compare with the first secret that the guess does not win.
      const Label usual = labels_[node.secrets[0] == winner ? 1 : 0];
      for (size_t s = 0; s < size; ++s) {
        if (labels_[s] != usual && node.secrets[s] != winner) return false;
      }
    }
    return true;
  }

 private:
  // With so few secrets, a candidate often settles the node.
  static constexpr size_t kFewSecrets = 7;
  // What `depth_penalty` charges for a lost secret, which is more guesses than any limit allows.
  static constexpr Cost kLostSecretCost = 256;
  // How many labels of a guess are read between two comparisons with the cutoff.
  static constexpr size_t kLabelsPerRun = 12;
  // The most secrets for a vector loop that counts in bytes.
  static constexpr size_t kMaxByteCount = 255;
  // The most secrets for which `NeighbourFilter` is used.
  static constexpr size_t kMaxNeighbourFilterSecrets = 4000;
  // The scan of a node with more secrets than this takes long enough to delay Ctrl-C.
  static constexpr size_t kSlowScanSecrets = 2000;

  // Offer a guess that wins the weight `win`. In a deep node, first raise its bound by
  // `depth_penalty`, unless `quick_bound` already rules it out.
  void offer_with_depth_penalty(const Node& node, Guess guess, Cost quick_bound, Cost win,
                                Shortlist& list) {
    if (quick_bound >= list.cutoff || !is_deep(node)) return list.offer(quick_bound, guess);
    list.offer(std::max(quick_bound, 2 * node.weight - win + depth_penalty(node, guess)), guess);
  }

  // Return whether `penalties_by_part_size` applies, which needs few labels and no weights.
  bool use_part_sizes() const { return problem_.rule.counted() && !problem_.weighted; }

  // Return the most secrets for which comparing all pairs is the fastest way to find penalties.
  size_t max_pairwise_secrets() const {
    if (use_part_sizes()) return std::min<size_t>(kMaxByteCount, 2 * problem_.label_count);
    return kMaxByteCount;
  }

  // Return whether a prefilter applies to this node, and is likely to save time.
  //
  // Only a game with many secrets (`is_large`) repays a prefilter's set-up.
  // A prefilter reads whole rows, which is a waste if few guesses are legal. And in a node with
  // many times as many secrets as parts, most guesses would pass it.
  bool should_prefilter(const Node& node) const {
    if (!use_shortcuts || !problem_.is_large || problem_.weighted || problem_.rule.classes) {
      return false;
    }
    if (!node.legal_guesses.empty() && node.legal_bits.empty()) return false;
    const size_t size = node.secrets.size();
    if (problem_.rule.kind == Rule::tiles) {
      return !node.is_root &&
             size <= std::min<size_t>(kMaxNeighbourFilterSecrets, 2 * node.max_parts);
    }
    return problem_.cell_format == Problem::CellFormat::bytes &&
           problem_.label_count <= kMaxFilterLabels &&
           size <= std::min<size_t>(kMaxByteCount, 6 * node.max_parts);
  }

  // Scan a node in batches. Prefilter each batch, and compute full bounds only for the guesses that
  // pass. This offers candidates and probes alike.
  template <class Cell>
  void offer_prefiltered(Node& node, Shortlist& list) {
    const LabelBlock<Cell> rows = whole_rows<Cell>(node);
    // With tiles, the prefilter compares each secret only with a few that look like it.
    NeighbourFilter<Cell>& neighbour_filter = std::get<Buffers<Cell>>(buffers_).neighbour_filter;
    const bool tiles = problem_.rule.kind == Rule::tiles;
    if (tiles) neighbour_filter.start(problem_, node);
    const Cost base = 2 * node.weight - 1;  // As if the guess won.
    const auto legal =
        node.legal_guesses.empty() ? std::span<const uint64_t>(all_guesses_) : node.legal_bits;
    Cost least_penalty = kImpossible;
    FilterBatch batch;
    for (size_t first = 0; first < problem_.guess_count; first += FilterBatch::kGuesses) {
      if (list.cutoff <= base) return list.skip(base);
      const Cost limit = std::min<Cost>(list.cutoff - base, FilterBatch::kExcluded);
      batch.start(first, legal, is_candidate_.data());
      if (tiles) {
        neighbour_filter.filter(batch, limit, work);
      } else if constexpr (sizeof(Cell) == 1) {
        filter_by_part_count(rows, problem_.label_count, batch, limit, work);
      }
      // The batch now has a weak penalty for each guess, the least of them in each block, and a
      // list of the `open_blocks` in which some guess passed. kExcluded marks a guess that is out.
      const auto best = std::ranges::min_element(batch.least);
      least_penalty = std::min<Cost>(least_penalty, *best);
      // Offer the guess in lane i of block b with its full bound, and take it out of the batch.
      auto offer = [&](size_t b, size_t i) {
        const Guess guess = Guess(first + b * kLanes + i);
        list.offer(bound(node, guess, list.cutoff + is_candidate_[guess]) - is_candidate_[guess],
                   guess);
        batch.penalty[b][i] = FilterBatch::kExcluded;
      };
      // The likeliest goes first, so that the others meet a low cutoff.
      if (const size_t b = best - batch.least; batch.open_count) {
        offer(b, std::ranges::find(batch.penalty[b], *best) - batch.penalty[b]);
      }
      for (const size_t b : std::span(batch.open_blocks, batch.open_count)) {
        const auto current_limit = [&] {
          return std::min<Cost>(list.cutoff - base, FilterBatch::kExcluded);
        };
        for (size_t i = 0; batch.least[b] < current_limit() && i < kLanes; ++i) {
          if (batch.penalty[b][i] < current_limit()) offer(b, i);
        }
      }
      // Each guess that was not offered has a bound of at least both of these.
      list.skip(std::max(list.cutoff, base + *best));
    }
    // A guess with a high penalty has few parts, so the least penalty limits them all.
    node.max_parts = std::min(node.max_parts, int(rows.size) + 1 - int(least_penalty));
  }

  // Offer every legal guess in a candidate's class, whether or not it fits the clues itself.
  void offer_class_winners(const Node& node, Shortlist& list) {
    for (auto remaining = node.secrets; !remaining.empty();) {
      const size_t class_size =
          problem_.won_secrets(remaining, problem_.guess_of[remaining[0]]).size();
      for (Guess guess : problem_.class_members[problem_.class_of_secret(remaining[0])]) {
        if (!node.legal_guesses.empty() && !std::ranges::binary_search(node.legal_guesses, guess)) {
          continue;
        }
        const Cost base = 2 * node.weight - Cost(class_size);
        list.offer(class_bound(node, guess, base, list.cutoff), guess);
      }
      remaining = remaining.subspan(class_size);
    }
  }

  // Return `total` plus a guess's penalty under a rule with classes, stopping early at `cutoff`.
  // The penalty counts the secrets outside the largest class of each part.
  Cost class_bound(const Node& node, Guess guess, Cost total, Cost cutoff) {
    const size_t size = node.secrets.size();
    const Label* labels = labels_.data();
    size_t i = 0;
    for (size_t start = 0; i < size && total < cutoff;) {
      const size_t end = std::min(size, i + kLabelsPerRun);
      problem_.read_labels(guess, node.secrets.subspan(i, end - i), &labels_[i]);
      for (; i < end; ++i) {
        if (!problem_.same_class(node.secrets[i], node.secrets[start])) start = i;
        // `counts_` holds the size of each part's largest class so far. A secret either makes that
        // larger or adds to the penalty. The loop is hot, so it does not branch on which.
        const bool grows = std::count(labels + start, labels + i, labels[i]) == counts_[labels[i]];
        counts_[labels[i]] += grows;
        total += !grows;
      }
    }
    work += 4 + 4 * i;
    while (i--) counts_[labels[i]] = 0;
    return total;
  }

  // Count, for each guess of a block, the secrets that repeat a label within their own class. Store
  // the counts in `exempt_`, and return the greatest.
  //
  // The vector loops charge a penalty for every repeat, but one guess may win a whole class.
  // Subtracting these counts keeps their results lower bounds.
  template <class Cell>
  Cost count_exempt(LabelBlock<Cell> block) {
    exempt_.fill(0);
    vectorized([&] {
      for (const auto& [start, later] : class_repeats_) {
        Cell same[kLanes] = {};
        for (size_t s = start; s < later; ++s) {
          const Cell *a = block[s], *b = block[later];
          for (size_t i = 0; i < kLanes; ++i) same[i] |= a[i] == b[i];
        }
        for (size_t i = 0; i < kLanes; ++i) exempt_[i] += same[i];
      }
    });
    work += 5 + 6 * class_repeats_.size();
    return std::ranges::max(exempt_);
  }

  // Offer the probes of one block, under a rule with classes. Only those that pass a quick bound
  // get a full one. `first` is the block's index among the legal guesses, and no guess in it has a
  // penalty below `least`.
  template <class Penalty>
  void offer_probes(const Node& node, size_t first, const Penalty* penalty, Cost least,
                    Shortlist& list) {
    const Cost base = 2 * node.weight;
    if (base + least >= list.cutoff) return list.skip(base + least);
    const size_t legal_count = problem_.legal_count(node);
    for (size_t i = 0; i < std::min(kLanes, legal_count - first); ++i) {
      const Guess guess = node.legal_guess(first + i);
      const Cost quick_bound = base + Cost{penalty[i]} - exempt_[i];
      if (quick_bound >= list.cutoff) {
        list.skip(quick_bound);
      } else if (problem_.won_secrets(node.secrets, guess).empty()) {
        const Cost full_bound =
            class_repeats_.empty() ? quick_bound : class_bound(node, guess, base, list.cutoff);
        list.offer(full_bound, guess);
      }
    }
    work += 60;
  }

  // Sets `is_candidate_` for a node's candidates, and clears it again when it goes out of scope.
  struct CandidateMarks {
    GuessBounds& guess_bounds;
    const Node& node;

    CandidateMarks(GuessBounds& guess_bounds, const Node& node)
        : guess_bounds(guess_bounds), node(node) {
      mark(1);
    }
    ~CandidateMarks() { mark(0); }
    void mark(uint16_t value) {
      for (Secret s : node.secrets) {
        guess_bounds.is_candidate_[guess_bounds.problem_.guess_of[s]] = value;
      }
    }
  };

  // Offer one block of guesses, given their penalties and the least of them, in units of 2^shift.
  // `first` is the block's index among the legal guesses. The candidates of a small node are left
  // out, because `scan` has offered them already.
  template <class Penalty>
  void offer_block(const Node& node, size_t first, const Penalty* penalty, Cost least, int shift,
                   Shortlist& list) {
    const bool include_candidates = node.secrets.size() > max_pairwise_secrets();
    const Cost base = 2 * node.weight;
    const Cost best_win = include_candidates ? problem_.weight[node.secrets[0]] : 0;
    if (const Cost bound = base + (least << shift) - best_win; bound >= list.cutoff) {
      return list.skip(bound);
    }
    const size_t legal_count = problem_.legal_count(node);
    // A probe that leaves all the secrets in one part is useless. Where few guesses tell anything,
    // a search of limited width would otherwise list only such probes.
    const bool drop_useless = !include_candidates && problem_.rule.can_be_uninformative();
    const Cost useless_bound =
        drop_useless ? 3 * node.weight - problem_.weight[node.secrets[0]] : kImpossible;
    for (size_t i = 0; i < std::min(kLanes, legal_count - first); ++i) {
      const Cost bound = base + (Cost{penalty[i]} << shift);
      const Guess guess = node.legal_guess(first + i);
      if (!is_candidate_[guess]) {
        if (bound < useless_bound) offer_with_depth_penalty(node, guess, bound, 0, list);
      } else if (include_candidates) {
        const Cost win = problem_.weight[problem_.secret_of[guess]];
        offer_with_depth_penalty(node, guess, bound - win, win, list);
      }
    }
    work += 60;
  }

  // Return a view of the table's rows for a node's secrets, starting at guess 0.
  template <class Cell>
  LabelBlock<Cell> whole_rows(const Node& node) {
    std::vector<const Cell*>& rows = std::get<Buffers<Cell>>(buffers_).rows;
    rows.clear();
    for (Secret s : node.secrets) rows.push_back(problem_.row<Cell>(s));
    return {rows.data(), rows.size(), 0};
  }

  // Copy the cells of kLanes legal guesses, from index `first` on, side by side, and return a view
  // of them. Lanes past the last guess repeat the first, so that they do not change the least
  // penalty.
  template <class Cell>
  LabelBlock<Cell> gathered_rows(const Node& node, size_t first) {
    auto& buffers = std::get<Buffers<Cell>>(buffers_);
    const size_t size = node.secrets.size();
    const size_t count = std::min(kLanes, node.legal_guesses.size() - first);
    buffers.gathered.resize(size * kLanes);
    buffers.rows.resize(size);
    const Guess* __restrict guesses = &node.legal_guesses[first];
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

  // Call `penalties_by_marking` with the scratch table that suits the problem.
  template <class Cell>
  Cost marked_penalties(LabelBlock<Cell> block, uint32_t* penalty) {
    const bool bits = problem_.cell_format == Problem::CellFormat::bits;
    const size_t cell_limit = bits ? size_t{1} << problem_.label_count : problem_.label_count;
    if (!problem_.weighted) {
      return penalties_by_marking(block, scaled_weights_.data(), cell_limit, byte_marks_, penalty,
                                  work);
    }
    return penalties_by_marking(block, scaled_weights_.data(), cell_limit, weight_marks_, penalty,
                                work);
  }

  // Scan a node one block of kLanes legal guesses at a time. This is the general method, which
  // serves every rule and mode.
  template <class Cell>
  void offer_blocks(Node& node, Shortlist& list, StopSignal& signal) {
    const size_t size = node.secrets.size();
    const size_t legal_count = problem_.legal_count(node);
    const bool use_pairwise = size <= max_pairwise_secrets();
    // Penalties are summed in 32 bits. Rounding huge weights down keeps them lower bounds.
    const int shift = std::max(0, int(std::bit_width(uint64_t(node.weight))) - 32);
    scaled_weights_.clear();
    for (Secret s : node.secrets) scaled_weights_.push_back(problem_.weight[s] >> shift);
    const bool classes = problem_.rule.classes;
    class_repeats_.clear();
    exempt_.fill(0);
    for (size_t s = 1, start = 0; classes && s < size; ++s) {
      if (!problem_.same_class(node.secrets[s], node.secrets[start])) start = s;
      if (start < s) class_repeats_.emplace_back(start, s);
    }
    LabelBlock<Cell> block = whole_rows<Cell>(node);
    // No guess so far makes more parts than this. It means nothing where there are weights.
    Cost most_parts = 0;
    for (size_t first = 0; first < legal_count; first += kLanes) {
      // A probe whose penalty reaches this cannot beat the cutoff.
      const Cost limit = (list.cutoff - 2 * node.weight + (Cost{1} << shift) - 1) >> shift;
      if (use_pairwise && limit <= 0) return list.skip(2 * node.weight);
      block.offset = first;
      if (!node.legal_guesses.empty()) block = gathered_rows<Cell>(node, first);
      const Cost exempt = class_repeats_.empty() ? 0 : count_exempt(block);
      auto offer = [&](const auto* penalty, Cost least) {
        if (classes) {
          offer_probes(node, first, penalty, least - exempt, list);
        } else {
          offer_block(node, first, penalty, least, shift, list);
        }
        most_parts = std::max(most_parts, Cost(size) - least);
      };
      alignas(kLanes) Cell narrow_penalty[kLanes];
      alignas(kLanes) uint32_t penalty[kLanes];
      if (use_pairwise && !problem_.weighted) {
        offer(narrow_penalty,
              pairwise_penalties(block, nullptr, limit + exempt, narrow_penalty, work));
      } else if (use_pairwise) {
        offer(penalty, pairwise_penalties(block, scaled_weights_.data(), limit, penalty, work));
      } else if (use_part_sizes()) {
        offer(penalty, penalties_by_part_size(block, problem_.label_count, Capacity(node.max_parts),
                                              penalty, most_parts, work));
      } else {
        offer(penalty, marked_penalties(block, penalty));
      }
      if (size > kSlowScanSecrets) signal.check();
    }
    if (!problem_.weighted) node.max_parts = std::min(node.max_parts, int(most_parts) + 1);
  }

  // Scan a node whose labels are stored as bits, by counting the parts of each guess. This offers
  // candidates and probes alike, and needs every guess to be legal and no weights.
  void offer_by_part_count(Node& node, Shortlist& list) {
    const LabelBlock<uint16_t> block = whole_rows<uint16_t>(node);
    const size_t size = block.size, blocks = is_candidate_.size() / kLanes;
    part_counts_.resize(is_candidate_.size());
    block_maxima_.resize(blocks);
    count_parts(block, is_candidate_.data(), blocks, part_counts_.data(), block_maxima_.data(),
                work);
    Cost most_parts = *std::max_element(block_maxima_.begin(), block_maxima_.end());
    node.max_parts = std::min(node.max_parts, int(most_parts));
    // The penalty is the number of secrets less the number of parts, and a win counts as one more
    // part. So a guess's bound is three times the secrets, less its count of parts.
    const Cost unsplit = 3 * Cost(size);
    // In a crowded node, some parts are too large to split completely, so their sizes matter too.
    const bool use_part_sizes = size > 3 * size_t(node.max_parts);
    // If only the best guess is wanted, its bound is known already.
    if (list.capacity == 1 && !use_part_sizes) {
      list.cutoff = std::min(list.cutoff, unsplit - most_parts + 1);
    }
    for (size_t b = 0; b < blocks; ++b) {
      const size_t first = b * kLanes;
      if (unsplit - block_maxima_[b] >= list.cutoff) {
        list.skip(unsplit - block_maxima_[b]);
        continue;
      }
      alignas(kLanes) uint32_t penalty[kLanes];
      if (use_part_sizes) {
        const Cost least = penalties_by_part_size(LabelBlock<uint16_t>{block.rows, size, first},
                                                  problem_.label_count, Capacity(node.max_parts),
                                                  penalty, most_parts, work);
        if (const Cost bound = 2 * node.weight + least - 1; bound >= list.cutoff) {
          list.skip(bound);
          continue;
        }
      }
      for (size_t i = first; i < std::min(first + kLanes, problem_.guess_count); ++i) {
        const Cost bound = use_part_sizes ? 2 * node.weight + penalty[i - first] - is_candidate_[i]
                                          : unsplit - part_counts_[i];
        list.offer(bound, Guess(i));
      }
      work += 40;
    }
  }

  // The scratch space that depends on the size of a cell.
  template <class Cell>
  struct Buffers {
    std::vector<const Cell*> rows;
    std::vector<Cell> gathered;
    NeighbourFilter<Cell> neighbour_filter;
  };

  const Problem& problem_;
  FamilyPruner pruner_;
  std::vector<uint16_t> is_candidate_;  // By guess: 1 or 0, during a scan.
  std::vector<Label> labels_;           // One guess's label for each secret of a node.
  std::vector<uint16_t> counts_;        // By label. All are 0 between calls.
  std::vector<uint16_t> part_counts_, block_maxima_;  // The results of `count_parts`.
  std::vector<uint64_t> all_guesses_;                 // A bitset of every guess.
  std::vector<uint32_t> scaled_weights_;  // The node's weights, scaled to sum within 32 bits.
  // The scratch tables of `penalties_by_marking`, with and without weights.
  std::vector<uint32_t> weight_marks_;
  std::vector<uint8_t> byte_marks_;
  // A pair of indices in the node for each secret that is not the first of its class: that of the
  // first, and then its own.
  std::vector<std::pair<size_t, size_t>> class_repeats_;
  std::array<uint16_t, kLanes> exempt_{};  // The results of `count_exempt`.
  std::tuple<Buffers<uint8_t>, Buffers<uint16_t>> buffers_;
};

}  // namespace unriddle::exact
