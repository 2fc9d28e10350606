// Plays every secret with a one-step rule, level by level.
#pragma once

#include <memory>
#include <optional>

#include "scoring/anagrams.hpp"
#include "shared/legality.hpp"
#include "shared/symmetry.hpp"
#include "shared/workers.hpp"

namespace unriddle {

using CodeList = std::vector<const uint8_t*>;

inline CodeList rows_of(Codes codes) {
  CodeList rows(codes.size);
  for (size_t i = 0; i < codes.size; ++i) rows[i] = codes[i];
  return rows;
}

// Codes together with their columns.
struct Pool {
  CodeList codes;
  Columns columns;

  Pool(CodeList list, int length) : codes(std::move(list)) {
    columns.assign(codes.size(), length, [&](size_t i) { return codes[i]; });
  }
};

class OneStepTree {
 public:
  struct Settings {
    Rule rule;
    Measure measure;
    Mode mode;
    bool symmetric;
    int threads;
  };

  std::vector<uint8_t> guesses;
  std::vector<int32_t> parents, wins;
  std::atomic<size_t> solved{0};

  OneStepTree(Settings settings, Codes secrets)
      : wins(secrets.size), set_(settings), secrets_(secrets), costs_(set_.measure, secrets.size) {}

  void grow(Codes pool, CodeList played, const uint8_t* first, StopSignal& signal) {
    const int length = set_.rule.length;
    Node root{-1, rows_of(secrets_), std::move(played), {}, 0, first, {}};
    root.pool = std::make_shared<Pool>(rows_of(pool), length);
    if (set_.measure == Measure::most_parts && set_.mode == Mode::normal &&
        Tally::suits(set_.rule)) {
      anagrams_.emplace(pool);
    }
    std::vector<Node*> level{&root};
    std::vector<Splitter> splitter(set_.threads, Splitter(set_.rule, costs_));
    while (!level.empty()) {
      // Large nodes first, so that no thread is left with one at the end.
      std::stable_sort(level.begin(), level.end(), [](const Node* a, const Node* b) {
        return a->secrets.size() > b->secrets.size();
      });
      const size_t start = parents.size();
      for_each_index(level.size(), set_.threads, signal, [&](size_t i, int worker) {
        expand(*level[i], int32_t(start + i), splitter[worker], signal);
      });
      std::vector<Node*> next;
      for (Node* node : level) {
        parents.push_back(node->parent);
        guesses.insert(guesses.end(), node->guess, node->guess + length);
        for (Node& child : node->children) next.push_back(&child);
      }
      level = std::move(next);
    }
  }

 private:
  // With fewer secrets than this, weighing a guess is cheaper than testing it for symmetry.
  static constexpr size_t kWorthSymmetry = 200;
  // With more, every set of pegs reaches its limit, and symmetry saves more.
  static constexpr size_t kWorthAnagrams = 1000;
  // Of two secrets, the first splits perfectly.
  static constexpr size_t kWorthChoosing = 3;

  struct Node {
    int32_t parent;
    CodeList secrets, played;
    std::shared_ptr<const Pool> pool;  // As before the last guess, until `expand` narrows it.
    uint32_t clue;
    const uint8_t* guess;
    std::vector<Node> children;
  };

  struct Best {
    int64_t cost = INT64_MAX;
    const uint8_t* guess = nullptr;
  };

  void expand(Node& node, int32_t number, Splitter& splitter, StopSignal& signal) {
    const int length = set_.rule.length;
    if (!node.guess && (node.secrets.size() < kWorthChoosing || set_.measure == Measure::simple)) {
      node.guess = node.secrets[0];
    }
    if (node.secrets.size() == 1 && node.guess == node.secrets[0]) {
      node.secrets = CodeList();
      return win(node.guess, number);
    }
    const Pool secrets(std::move(node.secrets), length);
    if (!node.guess) node.guess = choose(node, secrets, splitter, signal);

    std::vector<uint32_t> clues(padded(secrets.codes.size()));
    packed([&](auto bytes) {
      score_all(bytes, set_.rule, node.guess, secrets.columns, clues.data());
    });
    std::vector<uint32_t> order(secrets.codes.size());
    std::iota(order.begin(), order.end(), 0);
    std::stable_sort(order.begin(), order.end(),
                     [&](uint32_t a, uint32_t b) { return clues[a] < clues[b]; });
    // Taken from the node so that they are freed here, on a worker's time.
    CodeList played = std::move(node.played);
    const auto pool = std::move(node.pool);
    played.push_back(node.guess);
    const uint32_t own = set_.rule.class_of(node.guess);
    for (uint32_t i : order) {
      if (clues[i] == set_.rule.win() || (own && set_.rule.class_of(secrets.codes[i]) == own)) {
        win(secrets.codes[i], number);
        continue;
      }
      if (node.children.empty() || node.children.back().clue != clues[i]) {
        node.children.push_back({number, {}, {}, {}, clues[i], nullptr, {}});
      }
      Node& child = node.children.back();
      child.secrets.push_back(secrets.codes[i]);
      if (child.secrets.size() == kWorthChoosing) child.played = played, child.pool = pool;
    }
  }

  void win(const uint8_t* secret, int32_t node) {
    wins[(secret - secrets_.data) / secrets_.length] = node;
    solved.fetch_add(1, std::memory_order_relaxed);
  }

  // Candidates go first and only a lower cost replaces the best, which is the rule for ties.
  const uint8_t* choose(Node& node, const Pool& secrets, Splitter& splitter, StopSignal& signal) {
    const size_t count = secrets.codes.size();
    splitter.load(count, [&](size_t i) { return secrets.codes[i]; });
    std::optional<Symmetry> symmetry;
    if (set_.symmetric && count >= kWorthSymmetry) symmetry.emplace(set_.rule, node.played);
    Best best;
    auto search = [&](const Pool& pool) {
      if (!symmetry) return improve(best, pool, count, splitter, signal);
      improve(best, filtered(pool, [&](size_t i) { return symmetry->is_first(pool.codes[i]); }),
              count, splitter, signal);
    };
    search(secrets);
    // After a perfect split every part is one secret, and the pool is never needed again.
    if (set_.mode == Mode::candidates || best.cost == costs_.perfect(count)) return best.guess;
    if (set_.mode != Mode::normal && node.parent >= 0) narrow_pool(node, secrets.codes[0]);
    if (anagrams_ && count <= kWorthAnagrams) {
      const auto better = anagrams_->best(splitter.tallied(), count - size_t(best.cost));
      return better ? node.pool->codes[*better] : best.guess;
    }
    search(*node.pool);
    return best.guess;
  }

  void improve(Best& best, const Pool& pool, size_t secrets, Splitter& splitter,
               StopSignal& signal) const {
    const int64_t perfect = costs_.perfect(secrets);
    int64_t costs[kLanes] = {};
    for (size_t block = 0; block < pool.columns.blocks() && best.cost > perfect; ++block) {
      if (secrets > 4096 || block % 64 == 63) signal.check();
      splitter.weigh(
          pool.columns, [&](size_t i) { return pool.codes[i]; }, pool.codes.size(), block, costs);
      const size_t start = block * kLanes, count = std::min(kLanes, pool.codes.size() - start);
      const int64_t cutoff = best.cost;
      const bool better = vectorized([&] {
        int64_t any = 0;
        for (size_t i = 0; i < kLanes; ++i) any |= costs[i] - cutoff;
        return any < 0;
      });
      for (size_t i = 0; better && i < count; ++i) {
        if (costs[i] < best.cost) best = {costs[i], pool.codes[start + i]};
      }
    }
  }

  void narrow_pool(Node& node, const uint8_t* secret) const {
    const Legality legality(set_.rule, node.played.back());
    const uint64_t clue = legality.revealed(secret);
    node.pool = std::make_shared<Pool>(filtered(*node.pool, [&](size_t i) {
      return Legality::allows(set_.mode, legality.revealed(node.pool->codes[i]), clue);
    }));
  }

  template <class Keep>
  Pool filtered(const Pool& pool, Keep&& keep) const {
    CodeList kept;
    for (size_t i = 0; i < pool.codes.size(); ++i) {
      if (keep(i)) kept.push_back(pool.codes[i]);
    }
    return Pool(std::move(kept), set_.rule.length);
  }

  Settings set_;
  Codes secrets_;
  Costs costs_;
  std::optional<Anagrams> anagrams_;
};

}  // namespace unriddle
