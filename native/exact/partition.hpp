// Divides a node of the search into parts, by the clue that one guess gets from each secret.
//
// For example, the guess BILLS divides BILLS, FILLS, HILLS and BELLS into the parts {FILLS, HILLS}
// and {BELLS}. BILLS itself is won, and needs no part. Each part is a node with one guess fewer
// left.
//
// A node is a position of the game: the secrets that are still possible, as ascending indices, and
// the guesses that are legal. A label is a small number that stands for a clue. problem.hpp has the
// details.
#pragma once

#include "exact/legality_index.hpp"
#include "exact/transposition_table.hpp"

namespace unriddle::exact {

// One part of a partition, with bounds on its cost: the guesses that it takes to find all its
// secrets, each times the secret's weight.
struct Part {
  Node node;
  Bounds bounds;
  NodeKey key;  // Empty until the part is looked up in the cache of bounds, `TranspositionTable`.
};

// The parts of one guess at one node. It owns the memory that they point into, and reuses it from
// one guess to the next, so a part is valid only until the next call of `assign`.
class Partition {
 public:
  std::vector<Part> parts;  // All but the winning one.

  // Divide a node by a guess. The parts get neither bounds nor lists of legal guesses yet.
  //
  // `counts` is scratch space. It must have a zero for each label, and is left that way.
  void assign(const Problem& problem, const Node& node, Guess guess,
              std::vector<uint16_t>& counts) {
    const size_t size = node.secrets.size();
    reserve(size);
    problem.read_labels(guess, node.secrets, labels_.data());
    // Group the secrets by label with a counting sort, which keeps each part ascending. The first
    // loop is hot, and lists the distinct labels without a branch.
    size_t distinct = 0;
    for (size_t i = 0; i < size; ++i) {
      distinct_labels_[distinct] = labels_[i];
      distinct += counts[labels_[i]]++ == 0;
    }
    uint16_t end = 0;
    for (size_t p = 0; p < distinct; ++p) end += std::exchange(counts[distinct_labels_[p]], end);
    for (size_t i = 0; i < size; ++i) secrets_[counts[labels_[i]]++] = node.secrets[i];
    // Each count is now the end of its label's run. Make a part of each run but the winning one.
    parts.clear();
    const int guesses_left = node.guesses_left == kNoLimit ? kNoLimit : node.guesses_left - 1;
    for (size_t p = 0, start = 0; p < distinct; ++p, start = end) {
      end = std::exchange(counts[distinct_labels_[p]], 0);
      const std::span<const Secret> secrets(&secrets_[start], end - start);
      // Every rule gives the win a label of its own, so the guess wins all of a run or none of it.
      // `secret_of` gives the secret that has the same code as the guess, if there is one.
      assert(problem.won_secrets(secrets, guess).size() % secrets.size() == 0);
      if (secrets[0] == problem.secret_of[guess]) continue;
      // Under a rule with classes, one guess can win several secrets.
      if (problem.rule.classes && distinct_labels_[p] == problem.rule.win()) continue;
      Cost weight = Cost(secrets.size());
      if (problem.weighted) {
        weight = 0;
        for (Secret s : secrets) weight += problem.weight[s];
      }
      // Build the node in place, since a copy would double this loop's time.
      Node& child = parts.emplace_back().node;
      child.secrets = secrets;
      child.weight = weight;
      child.guesses_left = guesses_left;
      child.max_parts = node.max_parts;
    }
    assert(end == size && parts.size() <= size_t(node.max_parts));
    guess_ = guess;
    parent_legal_ = node.legal_guesses;
    parent_bits_ = node.legal_bits;
    legal_buffers_used_ = 0;
    revealed_.clear();
  }

  // Make the node itself the only part, as if no guess had been played.
  void assign(const Node& node) {
    reserve(node.secrets.size());
    std::ranges::copy(node.secrets, secrets_.begin());
    parts.assign(1, {node, {}, {}});
    parts[0].node.secrets = {secrets_.data(), node.secrets.size()};
    parts[0].node.is_root = false;
    // The part has the node's legal guesses already, so `restrict_guesses` must leave it alone.
    parent_legal_ = {};
  }

  // Give a part its list of legal guesses, in the modes that restrict them, such as Wordle's hard
  // mode. Add an estimate of the time taken, in nanoseconds, to `work`. This is a separate step
  // because most parts are settled without the list.
  void restrict_guesses(const Problem& problem, const LegalityIndex& index, Part& part,
                        uint64_t& work) {
    // An empty list in the parent means that the mode allows every guess, so the part's stays empty
    // too. A list that was filled is never empty, since a part's own secrets are always legal.
    if (parent_legal_.empty() || !part.node.legal_guesses.empty()) return;
    const uint8_t* played = problem.code(guess_);
    const Legality legality(problem.rule, played);
    // `revealed` gives what the guess that was played would reveal if a code were the secret. A
    // later guess is legal if, taken as the secret, it reveals all that the part's secrets do and,
    // except in hard mode, nothing more. They all give the same clue, so the first stands for them.
    const uint64_t clue = legality.revealed(problem.code(problem.guess_of[part.node.secrets[0]]));
    work += parent_legal_.size() * (legal_buffers_used_ ? 1 : 1 + problem.rule.length);
    if (legal_buffers_used_ == legal_buffers_.size()) legal_buffers_.emplace_back();
    auto& [legal_guesses, bits] = legal_buffers_[legal_buffers_used_++];
    if (legal_guesses.size() < parent_legal_.size()) legal_guesses.resize(parent_legal_.size());
    Guess* end = legal_guesses.data();
    // Filter a short list one guess at a time, and a long one through the bitmap index.
    if (parent_bits_.empty()) {
      // What the move reveals about each guess is the same for every part, so compute it once.
      for (size_t i = revealed_.size(); i < parent_legal_.size(); ++i) {
        revealed_.push_back(legality.revealed(problem.code(parent_legal_[i])));
      }
      for (size_t i = 0; i < revealed_.size(); ++i) {
        // This loop is hot, so it always writes, and advances only past a legal guess.
        *end = parent_legal_[i];
        end += Legality::allows(problem.mode, revealed_[i], clue);
      }
    } else {
      bits.assign(parent_bits_.begin(), parent_bits_.end());
      index.restrict_guesses(bits, problem.mode, played, clue);
      for (size_t i = 0; i < bits.size(); ++i) {
        for (uint64_t rest = bits[i]; rest; rest &= rest - 1) {
          *end++ = Guess(i * kLanes + std::countr_zero(rest));
        }
      }
      if (index.prefers_bitset(end - legal_guesses.data())) part.node.legal_bits = bits;
    }
    part.node.legal_guesses = {legal_guesses.data(), end};
    assert(std::ranges::all_of(part.node.secrets, [&](Secret s) {
      return std::ranges::binary_search(part.node.legal_guesses, problem.guess_of[s]);
    }));
  }

  // Return room for one number for each of a part's secrets, to hold their canonical form: a
  // renumbering that symmetric parts share, so that they share a key (see symmetry_reduction.hpp).
  uint16_t* canonical_buffer(const Part& part) {
    return &canonical_[part.node.secrets.data() - secrets_.data()];
  }

 private:
  void reserve(size_t size) {
    if (labels_.size() >= size) return;
    for (auto* buffer : {&labels_, &secrets_, &canonical_, &distinct_labels_}) buffer->resize(size);
  }

  std::vector<uint16_t> labels_;           // The label of each of the node's secrets.
  std::vector<uint16_t> secrets_;          // The node's secrets, part by part.
  std::vector<uint16_t> canonical_;        // Laid out as `secrets_` is.
  std::vector<uint16_t> distinct_labels_;  // In order of first appearance.
  Guess guess_ = 0;
  std::span<const Guess> parent_legal_;    // The legal guesses of the node that was divided.
  std::vector<uint64_t> revealed_;         // `Legality::revealed` for each of those.
  std::span<const uint64_t> parent_bits_;  // The same guesses as a bitset, if they have one.
  // A list and a bitset of legal guesses for each part that has been given them.
  std::vector<std::pair<std::vector<Guess>, std::vector<uint64_t>>> legal_buffers_;
  size_t legal_buffers_used_ = 0;
};

}  // namespace unriddle::exact
