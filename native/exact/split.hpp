// The parts into which one guess splits a node.
#pragma once

#include "exact/memo.hpp"
#include "exact/pools.hpp"

namespace unriddle::exact {

struct Part {
  Node node;
  Bounds bounds;
  Key key;  // Empty until the memo is asked.
};

// Holds the memory that its parts point into, and keeps it from one guess to the next.
class Split {
 public:
  std::vector<Part> parts;  // All but the winning one.

  // `counts` has a zero for each label, and is left that way.
  void assign(const Problem& problem, const Node& node, Guess guess,
              std::vector<uint16_t>& counts) {
    const size_t size = node.secrets.size();
    make_room(size);
    problem.label(guess, node.secrets, labels_.data());
    size_t distinct = 0;
    for (size_t i = 0; i < size; ++i) {
      seen_[distinct] = labels_[i];
      distinct += counts[labels_[i]]++ == 0;
    }
    uint16_t end = 0;
    for (size_t p = 0; p < distinct; ++p) end += std::exchange(counts[seen_[p]], end);
    for (size_t i = 0; i < size; ++i) members_[counts[labels_[i]]++] = node.secrets[i];
    parts.clear();
    const int left = node.left == kNoLimit ? kNoLimit : node.left - 1;
    for (size_t p = 0, start = 0; p < distinct; ++p, start = end) {
      end = std::exchange(counts[seen_[p]], 0);
      const std::span<const Secret> secrets(&members_[start], end - start);
      // Every rule gives the win a label of its own.
      assert(problem.won(secrets, guess).size() % secrets.size() == 0);
      if (secrets[0] == problem.secret_of[guess]) continue;
      if (problem.rule.classes && seen_[p] == problem.rule.win()) continue;
      Cost weight = Cost(secrets.size());
      if (problem.weighted) {
        weight = 0;
        for (Secret s : secrets) weight += problem.weight[s];
      }
      Node& own = parts.emplace_back().node;  // In place: a copy would double this loop's time.
      own.secrets = secrets, own.weight = weight, own.left = left, own.reach = node.reach;
    }
    assert(end == size && parts.size() <= size_t(node.reach));
    guess_ = guess, parent_pool_ = node.pool, parent_bits_ = node.pool_bits;
    pools_used_ = 0, revealed_.clear();
  }

  // Makes the node itself the only part.
  void assign(const Node& node) {
    make_room(node.secrets.size());
    std::ranges::copy(node.secrets, members_.begin());
    parts.assign(1, {node, {}, {}});
    parts[0].node.secrets = {members_.data(), node.secrets.size()}, parts[0].node.root = false;
    parent_pool_ = {};
  }

  // Gives a part the guesses that stay legal in it. Most parts are settled without them.
  void narrow(const Problem& problem, const PoolIndex& index, Part& part, uint64_t& work) {
    if (parent_pool_.empty() || !part.node.pool.empty()) return;
    const uint8_t* played = problem.code(guess_);
    const Legality legality(problem.rule, played);
    const uint64_t clue = legality.revealed(problem.code(problem.guess_of[part.node.secrets[0]]));
    work += parent_pool_.size() * (pools_used_ ? 1 : 1 + problem.rule.length);
    if (pools_used_ == pools_.size()) pools_.emplace_back();
    auto& [pool, bits] = pools_[pools_used_++];
    if (pool.size() < parent_pool_.size()) pool.resize(parent_pool_.size());
    Guess* end = pool.data();
    if (parent_bits_.empty()) {
      for (size_t i = revealed_.size(); i < parent_pool_.size(); ++i) {
        revealed_.push_back(legality.revealed(problem.code(parent_pool_[i])));
      }
      for (size_t i = 0; i < revealed_.size(); ++i) {
        *end = parent_pool_[i], end += Legality::allows(problem.mode, revealed_[i], clue);
      }
    } else {
      bits.assign(parent_bits_.begin(), parent_bits_.end());
      index.narrow(bits, problem.mode, played, clue);
      for (size_t i = 0; i < bits.size(); ++i) {
        for (uint64_t rest = bits[i]; rest; rest &= rest - 1) {
          *end++ = Guess(i * kLanes + std::countr_zero(rest));
        }
      }
      if (index.suits(end - pool.data())) part.node.pool_bits = bits;
    }
    part.node.pool = {pool.data(), end};
    assert(std::ranges::all_of(part.node.secrets, [&](Secret s) {
      return std::ranges::binary_search(part.node.pool, problem.guess_of[s]);
    }));
  }

  // Room for another name for each of a part's secrets.
  uint16_t* names(const Part& part) { return &names_[part.node.secrets.data() - members_.data()]; }

 private:
  void make_room(size_t size) {
    if (labels_.size() >= size) return;
    for (auto* buffer : {&labels_, &members_, &names_, &seen_}) buffer->resize(size);
  }

  std::vector<uint16_t> labels_, members_, names_, seen_;
  Guess guess_ = 0;
  std::span<const Guess> parent_pool_;
  std::vector<uint64_t> revealed_;
  std::span<const uint64_t> parent_bits_;
  std::vector<std::pair<std::vector<Guess>, std::vector<uint64_t>>> pools_;
  size_t pools_used_ = 0;
};

}  // namespace unriddle::exact
