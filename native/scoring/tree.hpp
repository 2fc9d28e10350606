// Builds the decision tree of a one-step (greedy) strategy, breadth first.
//
// A node holds the candidates: the secrets that fit the clues so far. The strategy plays the guess
// whose clues split them best, and each clue but the win leads to a child. The candidates that give
// one clue form a part, and a `Measure` (measures.hpp) turns the parts' sizes into the guess's
// cost, such as the largest size. Lower is better. The nodes of one level are expanded in parallel.
//
// A code is a guess or a secret, as a row of symbol numbers. A `SplitEvaluator` finds the costs of
// a block of `kLanes` (64) guesses at a time. Two shortcuts serve Mastermind: `Symmetry` skips
// guesses that differ from an earlier one only by renaming symbols and reordering positions, and
// `AnagramIndex` bounds the parts of all the anagrams of a guess at once.
//
// unriddle/kernels/scoring.py calls this through `one_step_tree` in module.cpp. The tests check the
// result against the plain Python strategies in tests/plain.py.
#pragma once

#include <memory>
#include <optional>

#include "scoring/anagrams.hpp"
#include "scoring/splits.hpp"
#include "shared/legality.hpp"
#include "shared/symmetry.hpp"
#include "shared/workers.hpp"

namespace unriddle {

// Pointers to codes that are stored elsewhere.
using CodeList = std::vector<const uint8_t*>;

// Returns a pointer to each row of the table.
inline CodeList rows_of(Codes codes) {
  CodeList rows(codes.size);
  for (size_t i = 0; i < codes.size; ++i) rows[i] = codes[i];
  return rows;
}

// A list of codes, with a copy of them in the columns that the vector loops read.
struct Pool {
  CodeList codes;
  CodeColumns columns;

  Pool(CodeList list, int length) : codes(std::move(list)) {
    columns.assign(codes.size(), length, [&](size_t i) { return codes[i]; });
  }
};

// The tree for one set of secrets. Call `grow` once, and then read the public arrays.
class OneStepTree {
 public:
  // In the mode `normal` every guess stays legal. In `hard` a guess must use all that the clues
  // revealed, in `strict` it must fit every clue, and in `candidates` it must be a candidate.
  struct Settings {
    Rule rule;
    Measure measure;
    Mode mode;       // Which guesses stay legal after a clue.
    bool symmetric;  // Whether to skip a guess that a symmetry turns into an earlier one.
    int threads;
  };

  // Nodes are numbered level by level, from 0 for the root.
  std::vector<uint8_t> guesses;   // The symbols of each node's guess, one guess after another.
  std::vector<int32_t> parents;   // Each node's parent, which is -1 for the root.
  std::vector<int32_t> wins;      // For each secret, the node whose guess wins it.
  std::atomic<size_t> solved{0};  // The secrets won so far, for reports of progress.

  OneStepTree(Settings settings, Codes secrets)
      : wins(secrets.size),
        settings_(settings),
        secrets_(secrets),
        costs_(settings_.measure, secrets.size) {}

  // Builds the whole tree. `pool` has the guesses that are legal at the root, and `played` those
  // that were made before it. `first_guess` is played at the root, unless it is null.
  void grow(Codes pool, CodeList played, const uint8_t* first_guess, StopSignal& signal) {
    const int length = settings_.rule.length;
    // The root has no parent (-1), and no clue leads to it, so its clue of 0 is never read.
    Node root{-1, rows_of(secrets_), std::move(played), {}, 0, first_guess, {}};
    root.pool = std::make_shared<Pool>(rows_of(pool), length);
    if (settings_.measure == Measure::most_parts && settings_.mode == Mode::normal &&
        PegCounter::supports(settings_.rule)) {
      anagrams_.emplace(pool);
    }
    std::vector<Node*> level{&root};
    std::vector<SplitEvaluator> evaluators(settings_.threads,
                                           SplitEvaluator(settings_.rule, costs_));
    while (!level.empty()) {
      // Large nodes go first, so that no thread is left with one at the end.
      std::stable_sort(level.begin(), level.end(), [](const Node* a, const Node* b) {
        return a->secrets.size() > b->secrets.size();
      });
      const size_t first_number = parents.size();
      for_each_index(level.size(), settings_.threads, signal, [&](size_t i, int worker) {
        expand(*level[i], int32_t(first_number + i), evaluators[worker], signal);
      });
      std::vector<Node*> next_level;
      for (Node* node : level) {
        parents.push_back(node->parent);
        guesses.insert(guesses.end(), node->guess, node->guess + length);
        for (Node& child : node->children) next_level.push_back(&child);
      }
      level = std::move(next_level);
    }
  }

 private:
  // With fewer secrets than this, finding a guess's cost is cheaper than testing it for symmetry.
  static constexpr size_t kMinSecretsForSymmetry = 200;
  // With more secrets, the bounds of `AnagramIndex` rule nothing out, and symmetry saves more.
  static constexpr size_t kMaxSecretsForAnagrams = 1000;
  // With fewer secrets there is nothing to choose: of two, the first splits them perfectly.
  static constexpr size_t kMinSecretsToChoose = 3;
  // With more secrets, one block of guesses takes long enough to need its own check for Ctrl-C.
  static constexpr size_t kManySecrets = 4096;

  // A position in the game. `played` and `pool` are empty if there is nothing to choose.
  struct Node {
    int32_t parent;
    CodeList secrets, played;
    // The guesses that were legal before the last clue, until `narrow_pool` applies that clue.
    std::shared_ptr<const Pool> pool;
    uint32_t clue;         // The clue that leads here from the parent.
    const uint8_t* guess;  // It is null until it has been chosen.
    std::vector<Node> children;
  };

  struct BestGuess {
    int64_t cost = INT64_MAX;
    const uint8_t* guess = nullptr;
  };

  // Chooses the node's guess, records the secrets that it wins, and sorts the rest into children.
  void expand(Node& node, int32_t node_number, SplitEvaluator& evaluator, StopSignal& signal) {
    const Rule& rule = settings_.rule;
    const int length = rule.length;
    // The measure `simple` ignores the split, and always plays the first candidate.
    if (!node.guess &&
        (node.secrets.size() < kMinSecretsToChoose || settings_.measure == Measure::simple)) {
      node.guess = node.secrets[0];
    }
    if (node.secrets.size() == 1 && node.guess == node.secrets[0]) {
      node.secrets = CodeList();
      record_win(node.guess, node_number);
      return;
    }
    const Pool secrets(std::move(node.secrets), length);
    if (!node.guess) node.guess = choose_guess(node, secrets, evaluator, signal);

    std::vector<uint32_t> clues(padded(secrets.codes.size()));
    vectorized_packs([&](auto register_bytes) {
      score_all(register_bytes, settings_.rule, node.guess, secrets.columns, clues.data());
    });
    std::vector<uint32_t> by_clue(secrets.codes.size());
    std::iota(by_clue.begin(), by_clue.end(), 0);
    std::stable_sort(by_clue.begin(), by_clue.end(),
                     [&](uint32_t a, uint32_t b) { return clues[a] < clues[b]; });

    // These are taken from the node so that they are freed here, on a worker's time.
    CodeList played = std::move(node.played);
    const auto pool = std::move(node.pool);
    played.push_back(node.guess);
    // A guess also wins for the other codes of its class, as 1+2=3 does for 2+1=3 in Nerdle.
    const uint32_t guess_class = rule.class_of(node.guess);
    for (uint32_t i : by_clue) {
      if (clues[i] == rule.win() ||
          (guess_class && rule.class_of(secrets.codes[i]) == guess_class)) {
        record_win(secrets.codes[i], node_number);
        continue;
      }
      if (node.children.empty() || node.children.back().clue != clues[i]) {
        node.children.push_back({node_number, {}, {}, {}, clues[i], nullptr, {}});
      }
      Node& child = node.children.back();
      child.secrets.push_back(secrets.codes[i]);
      if (child.secrets.size() == kMinSecretsToChoose) {
        child.played = played;
        child.pool = pool;
      }
    }
  }

  // Notes the node that wins a secret, which must point into `secrets_`.
  void record_win(const uint8_t* secret, int32_t node_number) {
    wins[(secret - secrets_.data) / secrets_.length] = node_number;
    solved.fetch_add(1, std::memory_order_relaxed);
  }

  // Returns the legal guess with the lowest cost. Ties go to a candidate, and then to the earlier
  // guess, because the candidates are searched first and only a lower cost replaces the best.
  const uint8_t* choose_guess(Node& node, const Pool& secrets, SplitEvaluator& evaluator,
                              StopSignal& signal) {
    const size_t count = secrets.codes.size();
    evaluator.load_secrets(count, [&](size_t i) { return secrets.codes[i]; });
    std::optional<Symmetry> symmetry;
    if (settings_.symmetric && count >= kMinSecretsForSymmetry) {
      symmetry.emplace(settings_.rule, node.played);
    }
    BestGuess best;
    auto search = [&](const Pool& pool) {
      if (!symmetry) return update_best(best, pool, count, evaluator, signal);
      const Pool distinct =
          filtered(pool, [&](size_t i) { return symmetry->is_canonical(pool.codes[i]); });
      update_best(best, distinct, count, evaluator, signal);
    };
    search(secrets);
    // The mode `candidates` allows no other guess. After a perfect split every part is one secret,
    // and the pool is never needed again.
    if (settings_.mode == Mode::candidates || best.cost == costs_.perfect_cost(count)) {
      return best.guess;
    }
    // The root's pool is legal as it is given.
    if (settings_.mode != Mode::normal && node.parent >= 0) narrow_pool(node, secrets.codes[0]);
    if (anagrams_ && count <= kMaxSecretsForAnagrams) {
      // Under `most_parts`, the cost is the number of secrets less the number of parts.
      const size_t best_parts = count - size_t(best.cost);
      const auto better = anagrams_->find_most_parts(evaluator.peg_secrets(), best_parts);
      // The index is into the root's pool. `anagrams_` is set only in normal mode, where every node
      // that chooses a guess has that same pool.
      return better ? node.pool->codes[*better] : best.guess;
    }
    search(*node.pool);
    return best.guess;
  }

  // Replaces `best` by the pool's first cheapest guess, if that costs less. It stops at a perfect
  // split, which nothing can beat.
  void update_best(BestGuess& best, const Pool& pool, size_t secret_count,
                   SplitEvaluator& evaluator, StopSignal& signal) const {
    const int64_t perfect = costs_.perfect_cost(secret_count);
    int64_t costs[kLanes] = {};
    for (size_t block = 0; block < pool.columns.blocks() && best.cost > perfect; ++block) {
      if (secret_count > kManySecrets || block % 64 == 63) signal.check();
      evaluator.cost_block(
          pool.columns, [&](size_t i) { return pool.codes[i]; }, pool.codes.size(), block, costs);
      const size_t start = block * kLanes, count = std::min(kLanes, pool.codes.size() - start);
      // Most blocks hold nothing better. The sign bits of the differences show that in one pass.
      const int64_t cutoff = best.cost;
      const bool has_better = vectorized([&] {
        int64_t signs = 0;
        for (size_t i = 0; i < kLanes; ++i) signs |= costs[i] - cutoff;
        return signs < 0;
      });
      for (size_t i = 0; has_better && i < count; ++i) {
        if (costs[i] < best.cost) best = {costs[i], pool.codes[start + i]};
      }
    }
  }

  // Drops from the node's pool the guesses that the last clue makes illegal, in hard or strict
  // mode. `secret` is any of the node's candidates, since they all give that clue.
  void narrow_pool(Node& node, const uint8_t* secret) const {
    const Legality legality(settings_.rule, node.played.back());
    const uint64_t revealed = legality.revealed(secret);
    node.pool = std::make_shared<Pool>(filtered(*node.pool, [&](size_t i) {
      return Legality::allows(settings_.mode, legality.revealed(node.pool->codes[i]), revealed);
    }));
  }

  // Returns the codes of the pool for which keep(index) is true.
  template <class Keep>
  Pool filtered(const Pool& pool, Keep&& keep) const {
    CodeList kept;
    for (size_t i = 0; i < pool.codes.size(); ++i) {
      if (keep(i)) kept.push_back(pool.codes[i]);
    }
    return Pool(std::move(kept), settings_.rule.length);
  }

  Settings settings_;
  Codes secrets_;
  PartCosts costs_;
  std::optional<AnagramIndex> anagrams_;  // It is set only where that faster search applies.
};

}  // namespace unriddle
