// Families of secrets that differ in one place, such as .ILLS, which can show a limit to be out of
// reach without a search.
//
// Let every guess get the clue that most of the family gives. A guess then strikes off a fixed set
// of members, and all guesses but the last must between them strike off all members but one.
#pragma once

#include <mutex>

#include "exact/problem.hpp"

namespace unriddle::exact {

using Members = uint32_t;  // A bit for each secret of a family.

class Families {
 public:
  struct Family {
    std::vector<Secret> secrets;
    std::once_flag examined;
    std::vector<Members> spared;  // By guess: those that it does not strike off.
    std::vector<Members> best;    // The values of `spared` that hold no other.
  };

  explicit Families(const Problem& problem) : problem_(problem) {
    constexpr size_t kSmallest = 4, kMostBytes = 250'000'000;
    const size_t secrets = problem.weight.size();
    if (!problem.large || problem.rule.kind != Rule::tiles || problem.rule.classes) return;
    std::vector<std::vector<Secret>> found;
    std::vector<Secret> order(secrets);
    for (int place = 0; place < problem.rule.length; ++place) {
      const auto compare = [&](Secret a, Secret b) {
        const uint8_t *x = problem.code(problem.guess_of[a]),
                      *y = problem.code(problem.guess_of[b]);
        const int before = std::memcmp(x, y, place), rest = problem.rule.length - place - 1;
        return before ? before : std::memcmp(x + place + 1, y + place + 1, rest);
      };
      std::iota(order.begin(), order.end(), Secret{0});
      std::ranges::stable_sort(order, [&](Secret a, Secret b) { return compare(a, b) < 0; });
      for (size_t start = 0, end = 1; end <= secrets; ++end) {
        if (end < secrets && end - start < 32 && !compare(order[start], order[end])) continue;
        if (end - start >= kSmallest) found.emplace_back(&order[start], &order[end - 1] + 1);
        start = end;
      }
    }
    std::ranges::stable_sort(found, std::greater(), &std::vector<Secret>::size);
    families_ =
        std::vector<Family>(std::min(found.size(), kMostBytes / sizeof(Members) / problem.guesses));
    places.resize(secrets);
    for (size_t n = 0; n < families_.size(); ++n) {
      Members bit = 1;
      for (Secret s : families_[n].secrets = found[n]) places[s].emplace_back(n, bit), bit <<= 1;
    }
  }

  std::vector<std::vector<std::pair<uint32_t, Members>>> places;  // By secret: its families.

  size_t size() const { return families_.size(); }

  const Family& operator[](size_t number) {
    Family& family = families_[number];
    std::call_once(family.examined, [&] { examine(family); });
    return family;
  }

 private:
  void examine(Family& family) const {
    const size_t size = family.secrets.size();
    Label labels[32];
    std::vector<Members> sharing(problem_.labels);
    for (Guess guess = 0; guess < problem_.guesses; ++guess) {
      problem_.label(guess, family.secrets, labels);
      uint8_t counts[32], top = 0;
      for (size_t i = 0; i < size; ++i) {
        Members& same = sharing[labels[i]];
        const auto first = uint8_t(std::countr_zero(same |= Members{1} << i));
        counts[first] = first == i ? 1 : counts[first] + 1;
        if (counts[first] > counts[top]) top = first;
      }
      family.spared.push_back(sharing[labels[top]]);
      for (size_t i = 0; i < size; ++i) sharing[labels[i]] = 0;
    }
    for (const Members spared : family.spared) {
      if (std::ranges::any_of(family.best, [=](Members m) { return !(m & ~spared); })) continue;
      std::erase_if(family.best, [=](Members m) { return !(spared & ~m); });
      family.best.push_back(spared);
    }
  }

  const Problem& problem_;
  std::vector<Family> families_;
};

// One thread's view of the families.
class Traps {
 public:
  explicit Traps(Families& families) : families_(families), present_(families.size()) {}

  // Notes the families that a wasted guess would put out of reach. False if one is already.
  bool watch(const Node& node) {
    threats_.clear();
    if (node.left < 3 || node.left > kMostLeft || present_.empty()) return true;
    for (Secret secret : node.secrets) {
      for (const auto& [family, bit] : families_.places[secret]) {
        if (!std::exchange(present_[family], present_[family] | bit)) met_.push_back(family);
      }
    }
    bool open = true;
    left_ = node.left;
    for (const uint32_t family : met_) {
      const Members members = std::exchange(present_[family], 0);
      if (!open || can_tell(family, members, left_ - 1)) continue;
      threats_.push_back({family, members, families_[family].spared.data()});
      open = can_tell(family, members, left_);
    }
    met_.clear();
    return open;
  }

  // Whether a guess at the watched node leaves a family out of reach.
  bool fatal(Guess guess) {
    for (Threat& threat : threats_) {
      if (can_tell(threat.family, threat.members & threat.spared[guess], left_ - 1)) continue;
      return std::swap(threat, threats_[0]), true;
    }
    return false;
  }

 private:
  static constexpr int kMostLeft = 7;  // With more, a family is no threat, and dear to check.
  static constexpr int kRememberedBits = 16;

  struct Threat {
    uint32_t family;
    Members members;
    const Members* spared;
  };

  // Whether `left` guesses, the winning one among them, might tell the members apart.
  bool can_tell(uint32_t family, Members members, int left) {
    if (std::popcount(members) <= left) return true;
    if (left <= 1) return false;
    if (remembered_.empty()) remembered_.resize(1 << kRememberedBits);
    const uint64_t key = (uint64_t{family} << 36 | uint64_t(left) << 32 | members) << 1;
    const size_t slot = key * 0x9E3779B97F4A7C15u >> (64 - kRememberedBits);
    if ((remembered_[slot] & ~uint64_t{1}) == key) return remembered_[slot] & 1;
    const std::vector<Members>& best = families_[family].best;
    int most = 0;
    for (const Members spared : best) most = std::max(most, std::popcount(members & ~spared));
    // One of the first two members must go, and the order of the guesses is of no account.
    const Members later = members & (members - 1), pair = members ^ (later & (later - 1));
    const int needed = std::popcount(members) - 1 - most * (left - 2);
    const bool can = std::ranges::any_of(best, [&](Members spared) {
      return (pair & ~spared) && std::popcount(members & ~spared) >= needed &&
             can_tell(family, members & spared, left - 1);
    });
    return remembered_[slot] = key | can, can;
  }

  Families& families_;
  std::vector<Members> present_;  // By family; all 0 between calls.
  std::vector<uint32_t> met_;
  std::vector<Threat> threats_;
  std::vector<uint64_t> remembered_;
  int left_ = 0;
};

}  // namespace unriddle::exact
