// Proves without a search that the guess limit cannot be met, by looking at families of secrets.
//
// A family is a set of secrets that differ in one position, such as BILLS, FILLS, GILLS, HILLS,
// MILLS, PILLS and WILLS. A guess can tell only a few of them from the rest. FIGHT eliminates
// FILLS, GILLS and HILLS, but gives the other four the same clue. Those four are its survivors.
//
// Suppose that an adversary answers each guess with the clue that most of the family gives. Each
// guess then eliminates a fixed set of members. To be sure of winning, all the guesses but the last
// must between them eliminate all the members but one, which is a small set cover problem. If it
// has no solution, two members get the same clues up to the last guess, and one of them is lost.
// Other secrets, and limits on which guesses are legal, can only make things harder. So the proof
// holds for any node (a position in the search) at which those members are still possible.
#pragma once

#include <mutex>

#include "exact/problem.hpp"

namespace unriddle::exact {

// A subset of one family, with a bit for each member.
using MemberSet = uint32_t;
constexpr size_t kMaxFamilySize = 32;

// All the families of a problem, shared by the threads of its search.
class Families {
 public:
  struct Family {
    std::vector<Secret> secrets;
    std::once_flag computed;
    // By guess: the members that it does not eliminate.
    std::vector<MemberSet> survivors;
    // The sets in `survivors` that contain no other. Only these need be tried in a set cover.
    std::vector<MemberSet> minimal_survivors;
  };

  // Find the families of at least four secrets. There are none unless the game has enough secrets
  // to repay the effort (`is_large`), and its clues are Wordle's tiles, with no guess that wins
  // several secrets (no `classes`). A family of over kMaxFamilySize secrets is split up.
  explicit Families(const Problem& problem) : problem_(problem) {
    constexpr size_t kMinMembers = 4, kMaxBytes = 250'000'000;
    const size_t secrets = problem.weight.size();
    if (!problem.is_large || problem.rule.kind != Rule::tiles || problem.rule.classes) return;
    std::vector<std::vector<Secret>> found;
    std::vector<Secret> order(secrets);
    for (int position = 0; position < problem.rule.length; ++position) {
      // Sort the secrets with this position ignored. Each run of equal ones is then a family.
      const auto compare = [&](Secret a, Secret b) {
        const uint8_t* x = problem.code(problem.guess_of[a]);
        const uint8_t* y = problem.code(problem.guess_of[b]);
        const int before = std::memcmp(x, y, position), rest = problem.rule.length - position - 1;
        return before ? before : std::memcmp(x + position + 1, y + position + 1, rest);
      };
      std::iota(order.begin(), order.end(), Secret{0});
      std::ranges::stable_sort(order, [&](Secret a, Secret b) { return compare(a, b) < 0; });
      for (size_t start = 0, end = 1; end <= secrets; ++end) {
        const bool has_room = end < secrets && end - start < kMaxFamilySize;
        if (has_room && compare(order[start], order[end]) == 0) continue;
        if (end - start >= kMinMembers) found.emplace_back(&order[start], &order[end - 1] + 1);
        start = end;
      }
    }
    // Keep the largest families, as many as have room for their `survivors` within kMaxBytes.
    std::ranges::stable_sort(found, std::greater(), &std::vector<Secret>::size);
    families_ = std::vector<Family>(
        std::min(found.size(), kMaxBytes / sizeof(MemberSet) / problem.guess_count));
    memberships.resize(secrets);
    for (size_t n = 0; n < families_.size(); ++n) {
      MemberSet bit = 1;
      families_[n].secrets = found[n];
      for (Secret s : families_[n].secrets) {
        memberships[s].emplace_back(n, bit);
        bit <<= 1;
      }
    }
  }

  // By secret: the index of each family that it belongs to, and its bit in that family.
  std::vector<std::vector<std::pair<uint32_t, MemberSet>>> memberships;

  size_t size() const { return families_.size(); }

  // Return a family, and compute its survivors if this is their first use.
  const Family& operator[](size_t number) {
    Family& family = families_[number];
    std::call_once(family.computed, [&] { compute_survivors(family); });
    return family;
  }

 private:
  // Fill a family's `survivors` and `minimal_survivors`. A label is a number that stands for a
  // clue, and a part is the members that get the same one.
  void compute_survivors(Family& family) const {
    const size_t size = family.secrets.size();
    Label labels[kMaxFamilySize];
    std::vector<MemberSet> members_with_label(problem_.label_count);
    for (Guess guess = 0; guess < problem_.guess_count; ++guess) {
      problem_.read_labels(guess, family.secrets, labels);
      // Find the largest part. Each part is known by the index of its first member.
      uint8_t counts[kMaxFamilySize], largest = 0;
      for (size_t i = 0; i < size; ++i) {
        MemberSet& same = members_with_label[labels[i]];
        same |= MemberSet{1} << i;
        const auto first = uint8_t(std::countr_zero(same));
        counts[first] = first == i ? 1 : counts[first] + 1;
        if (counts[first] > counts[largest]) largest = first;
      }
      family.survivors.push_back(members_with_label[labels[largest]]);
      for (size_t i = 0; i < size; ++i) members_with_label[labels[i]] = 0;
    }
    // Skip a set if a kept one is a subset of it. Otherwise it replaces its kept supersets.
    for (const MemberSet survivors : family.survivors) {
      const auto is_subset = [=](MemberSet kept) { return !(kept & ~survivors); };
      const auto is_superset = [=](MemberSet kept) { return !(survivors & ~kept); };
      if (std::ranges::any_of(family.minimal_survivors, is_subset)) continue;
      std::erase_if(family.minimal_survivors, is_superset);
      family.minimal_survivors.push_back(survivors);
    }
  }

  const Problem& problem_;
  std::vector<Family> families_;
};

// Uses the families to refute nodes and guesses. Each thread has its own.
class FamilyPruner {
 public:
  explicit FamilyPruner(Families& families)
      : families_(families), present_members_(families.size()) {}

  // Return false if some family proves that a node cannot meet its limit. Nothing is checked unless
  // the node has from 3 to kMaxGuessesLeft guesses left.
  //
  // Also prepare for `refutes`, by noting the threats: the families that could no longer be
  // separated if the next guess eliminated none of their members.
  bool prepare(const Node& node) {
    threats_.clear();
    if (node.guesses_left < 3 || node.guesses_left > kMaxGuessesLeft || present_members_.empty()) {
      return true;
    }
    for (Secret secret : node.secrets) {
      for (const auto& [family, bit] : families_.memberships[secret]) {
        const MemberSet earlier = present_members_[family];
        present_members_[family] = earlier | bit;
        if (!earlier) present_families_.push_back(family);
      }
    }
    bool feasible = true;
    guesses_left_ = node.guesses_left;
    for (const uint32_t family : present_families_) {
      const MemberSet members = std::exchange(present_members_[family], 0);
      if (!feasible || can_separate(family, members, guesses_left_ - 1)) continue;
      threats_.push_back({family, members, families_[family].survivors.data()});
      feasible = can_separate(family, members, guesses_left_);
    }
    present_families_.clear();
    return feasible;
  }

  // Return whether a guess, at the node last given to `prepare`, leaves more survivors of some
  // family than the remaining guesses can separate.
  bool refutes(Guess guess) {
    for (Threat& threat : threats_) {
      if (can_separate(threat.family, threat.members & threat.survivors[guess],
                       guesses_left_ - 1)) {
        continue;
      }
      // The same threat is likely to refute the next guess, so move it to the front.
      std::swap(threat, threats_[0]);
      return true;
    }
    return false;
  }

 private:
  // With more guesses left than this, a family is no threat, and is slow to check.
  static constexpr int kMaxGuessesLeft = 7;
  // The cache of `can_separate` has 2^16 slots.
  static constexpr int kCacheBits = 16;

  // A family's members at the present node, and its survivors by guess.
  struct Threat {
    uint32_t family;
    MemberSet members;
    const MemberSet* survivors;
  };

  // Return whether `guesses_left` guesses, the winning one among them, might tell these members
  // apart. False is a proof, but true is not. It is a depth-first search for a set cover.
  bool can_separate(uint32_t family, MemberSet members, int guesses_left) {
    // With a guess for each member, they can be guessed in turn.
    if (std::popcount(members) <= guesses_left) return true;
    if (guesses_left <= 1) return false;
    if (cache_.empty()) cache_.resize(1 << kCacheBits);
    // The cache is direct-mapped. A slot holds the arguments, and the answer in its lowest bit.
    // `guesses_left` is at most kMaxGuessesLeft, so it fits its four bits.
    const uint64_t key = (uint64_t{family} << 36 | uint64_t(guesses_left) << 32 | members) << 1;
    const size_t slot = key * kFibonacciHash >> (64 - kCacheBits);
    if ((cache_[slot] & ~uint64_t{1}) == key) return cache_[slot] & 1;
    const std::vector<MemberSet>& minimal_survivors = families_[family].minimal_survivors;
    int most_eliminated = 0;
    for (const MemberSet survivors : minimal_survivors) {
      most_eliminated = std::max(most_eliminated, std::popcount(members & ~survivors));
    }
    // Some guess must eliminate one of the first two members, or both would survive to the end. The
    // order of the guesses does not matter, so let it be this one. `x & (x - 1)` clears the lowest
    // set bit of x.
    const MemberSet all_but_first = members & (members - 1);
    const MemberSet first_two = members ^ (all_but_first & (all_but_first - 1));
    // All the members but one must be eliminated before the last guess. Between this guess and the
    // last there are guesses_left - 2 others, which eliminate at most `most_eliminated` each. This
    // guess must eliminate the rest.
    const int needed = std::popcount(members) - 1 - most_eliminated * (guesses_left - 2);
    const bool possible = std::ranges::any_of(minimal_survivors, [&](MemberSet survivors) {
      return (first_two & ~survivors) && std::popcount(members & ~survivors) >= needed &&
             can_separate(family, members & survivors, guesses_left - 1);
    });
    cache_[slot] = key | possible;
    return possible;
  }

  Families& families_;
  std::vector<MemberSet> present_members_;  // By family. All are 0 between calls of `prepare`.
  std::vector<uint32_t> present_families_;
  std::vector<Threat> threats_;
  std::vector<uint64_t> cache_;
  int guesses_left_ = 0;
};

}  // namespace unriddle::exact
