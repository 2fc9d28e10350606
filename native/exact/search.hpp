// Branch and bound for the least total cost.
//
// Every routine is given a `cutoff`, and stops as soon as it knows either the exact cost or that
// the cost is at least the cutoff. A search of limited `width` tries only that many guesses at each
// node.
#pragma once

#include <deque>
#include <optional>

#include "exact/chooser.hpp"
#include "exact/split.hpp"
#include "exact/work_sharing.hpp"

namespace unriddle::exact {

struct OutOfWork {};

class Search {
 public:
  // What the threads of one call share.
  struct Call {
    StopSignal& signal;
    WorkSharing<Search>* sharing;
    uint32_t width;
    uint64_t work_limit;
  };

  static constexpr size_t kSharedParts = 100;  // Secrets worth waking a thread for.

  Search(const Problem& problem, const Numbering& numbering, Families& families,
         const PoolIndex& pools, Memo& memo)
      : problem_(problem),
        pools_(pools),
        memo_(memo),
        chooser_(problem, numbering, families),
        counts_(problem.labels) {}

  Call* call = nullptr;
  uint64_t nodes = 0;  // Guesses played out, which is the search's signature.

  uint64_t& work() { return chooser_.guess_bounds.work; }
  Chooser& chooser() { return chooser_; }

  // The cost of playing `guess`. Unless `deep`, no part is searched beyond its scan.
  Bounds play(const Node& node, Guess guess, Cost cutoff, bool deep = true) {
    const Scratch scratch(*this);
    return play(scratch->split, node, guess, cutoff, deep);
  }

  // Leaves in `split` what it learned of the parts.
  Bounds play(Split& split, const Node& node, Guess guess, Cost cutoff, bool deep) {
    ++nodes;
    pause();
    divide(split, node, guess);
    std::vector<Part>& parts = split.parts;
    if (futile(split, node)) return {kImpossible};
    Cost lower = node.weight;
    for (const Part& part : parts) lower = add(lower, part.bounds.lower);
    auto improve = [&](Part& part, auto&& step) {
      if (lower >= cutoff || part.bounds.settled()) return;
      const Cost others = lower - part.bounds.lower;
      step(std::min(cutoff - others, kImpossible));
      lower = add(others, part.bounds.lower);
    };
    // Cheap bounds on every part come before dear bounds on any.
    for (Part& part : parts) {
      if (part.node.secrets.size() <= kTiny) improve(part, [&](Cost) { try_candidates(part); });
    }
    if (lower >= cutoff) return {lower};
    const auto open = std::partition(parts.begin(), parts.end(),
                                     [](const Part& part) { return !part.bounds.settled(); });
    std::sort(parts.begin(), open, larger);
    const std::span<Part> hard(parts.begin(), open);
    for (Part& part : hard) improve(part, [&](Cost) { recall(split, part); });
    // A scan adds no more than the reach to a bound, so the largest parts cost the most for what
    // they add. Most openers are out before their turn.
    if (!deep && sifts()) {
      const auto cheap = std::ranges::find_if(hard, [&](const Part& part) {
        return part.node.secrets.size() <= size_t(node.reach) * 2 / 3;
      });
      std::reverse(hard.begin(), cheap);
      std::rotate(hard.begin(), cheap, hard.end());
    }
    for (Part& part : hard) improve(part, [&](Cost room) { scan(part, room); });
    if (deep && lower < cutoff && upper_of(node, parts) < cutoff) {
      // The guess is known to beat the cutoff, so every part needs its exact cost.
      for_each(hard.size(), node.secrets.size() >= kSharedParts, [&](Search& search, size_t i) {
        search.solve(hard[i], kImpossible);
        return true;
      });
      lower = upper_of(node, parts);
    }
    // Raising a bound gets dearer as it nears the truth, so each part is asked for a share of the
    // gap, not for all of it. What one part cannot give falls to the others.
    while (deep && lower < cutoff) {
      Cost slack = 0;
      for (const Part& part : hard) slack += slack_of(part);
      if (!slack) break;
      for (Part& part : hard) {
        const Cost own = slack_of(part);
        improve(part,
                [&](Cost) { solve(part, part.bounds.lower + share(cutoff - lower, own, slack)); });
        slack -= own;
      }
    }
    assert(lower <= upper_of(node, parts) &&
           (!deep || lower >= std::min(cutoff, upper_of(node, parts))));
    const auto proved = [](const Part& part) { return part.bounds.proved; };
    return {lower, upper_of(node, parts), std::all_of(parts.begin(), parts.end(), proved)};
  }

  // Splits a node, with the bounds that the parts' sizes give.
  void divide(Split& split, const Node& node, Guess guess) {
    split.assign(problem_, node, guess, counts_);
    for (Part& part : split.parts) part.bounds = by_size(part.node);
    work() += 40 + 4 * node.secrets.size() + 10 * split.parts.size();
  }

  void keep_whole(Split& split, const Node& node) {
    split.assign(node);
    split.parts[0].bounds = by_size(node);
  }

  // Readies a part for `scan`, `solve` and `remember`.
  void recall(Split& split, Part& part) {
    split.narrow(problem_, pools_, part, work());
    std::span<const uint16_t> names = part.node.secrets;
    if (names.size() >= kRenamed && chooser_.mirrors.can_rename()) {
      chooser_.mirrors.rename(part.node, split.names(part));
      names = {split.names(part), names.size()};
      work() += 300 + 10 * names.size();
    }
    part.key = Key(names, part.node);
    memo_.recall(part.key, call->width, part.bounds);
    work() += 60 + part.node.pool.size();
  }

  void remember(const Part& part) { memo_.store(part.key, call->width, part.bounds); }

  void solve(Part& part, Cost cutoff) {
    scan(part, cutoff);
    Bounds& bounds = part.bounds;
    if (bounds.settled() || bounds.lower >= cutoff) return;
    const Node& node = part.node;
    const Cost cap = std::min({cutoff, bounds.upper, ceiling(node)});
    Choice choice{node, cap, bounds.proved ? bounds.lower : 0};
    const Scratch scratch(*this);
    Shortlist& list = scratch->list;
    // With no good cutoff yet, a few promising guesses give one before the rest are listed.
    if (call->width == kAll && cap - bounds.lower > node.weight / 4 + 1) {
      chooser_.choose(part.node, cap, 1, list, call->signal);
      try_all(choice, list);
      choice.lower = kImpossible;
    }
    if (choice.cutoff > choice.floor) {
      chooser_.choose(part.node, choice.cutoff, call->width, list, call->signal);
      try_all(choice, list);
      // The most promising guesses may all walk into a trap that another avoids.
      if (choice.lower >= kImpossible && list.rest < choice.cutoff) {
        chooser_.choose(part.node, choice.cutoff, kWary * size_t{call->width}, list, call->signal);
        for (const Option& option : list.options) {
          if (choice.lower < kImpossible || !try_guess(choice, option)) list.skip(option.bound);
        }
      }
      // Guesses left out for want of width are taken to be no better, but that proves nothing.
      if (list.rest < choice.cutoff) choice.proved = false;
      choice.lower = std::min(choice.lower, std::max<Cost>(list.rest, choice.cutoff));
    }
    if (choice.cutoff <= choice.floor) choice.lower = choice.floor, choice.proved = true;
    if (choice.lower >= ceiling(node)) choice.lower = kImpossible;
    bounds.merge({choice.lower, choice.upper, choice.proved});
    assert(bounds.settled() || bounds.lower >= cutoff);
    remember(part);
  }

  // The first guess, in an order that nothing learned can change, that costs at most `cost`.
  std::optional<Guess> guess_within(Node node, Cost cost) {
    if (node.secrets.size() <= 2) return problem_.guess_of[node.secrets[0]];
    const Scratch scratch(*this);
    // A narrow search may have had the cost from a wider one, or from a second look.
    size_t count = call->width == kAll ? kAll : std::max<size_t>(32, 4 * size_t{call->width});
    for (;; count = std::min(kAll, kWary * count)) {
      chooser_.choose(node, cost + 1, count, scratch->list, call->signal);
      for (const Option& option : scratch->list.options) {
        if (play(node, option.guess, cost + 1).upper <= cost) return option.guess;
      }
      if (count == kAll || scratch->list.rest > cost) break;
    }
    return std::nullopt;
  }

  // What a part may still add to its lower bound, relative to other parts.
  static Cost slack_of(const Part& part) {
    if (part.bounds.settled()) return 0;
    // Bounds are tight up to about five secrets, and loosen with each doubling after that.
    return std::max<Cost>(1, part.node.weight * (rough_log(part.node.secrets.size()) - 600) / 16);
  }

  static Cost share(Cost gap, Cost own, Cost slack) {
    if (gap > kImpossible / 2) return gap;
    return std::clamp<Cost>(Cost(double(gap) * double(own) / double(slack)) + 1, 1, gap);
  }

  // Runs step(search, index) for each index, in order of demand, until one returns false.
  template <class Step>
  void for_each(size_t count, bool shared, Step&& step) {
    std::atomic<size_t> next{0};
    auto body = [&](Search& search) {
      for (size_t i; (i = next.fetch_add(1, std::memory_order_relaxed)) < count;) {
        if (!step(search, i)) return;
      }
    };
    call->sharing&& shared ? call->sharing->share(*this, body) : body(*this);
  }

  static Cost add(Cost a, Cost b) { return std::min(a + b, kImpossible); }

  static bool larger(const Part& a, const Part& b) {
    const Node &x = a.node, &y = b.node;
    return x.weight != y.weight ? x.weight > y.weight : x.secrets[0] < y.secrets[0];
  }

  // A guess that tells nothing is played only when the caller insists, as the very first.
  static bool futile(const Split& split, const Node& node) {
    const std::vector<Part>& parts = split.parts;
    return !node.root && parts.size() == 1 && parts[0].node.secrets.size() == node.secrets.size();
  }

  // Whether it is a proof in a large game with many clues, whose openers are sifted in bulk.
  bool sifts() const {
    return chooser_.guess_bounds.wary && problem_.large && problem_.rule.kind == Rule::tiles;
  }

  void pause() {
    if (work() > call->work_limit) throw OutOfWork{};
    if (work() < next_check_) return;
    next_check_ = work() + 200'000;
    call->signal.check();
  }

 private:
  static constexpr size_t kTiny = 5;      // Trying every candidate is cheaper than the memo.
  static constexpr size_t kRenamed = 16;  // Renaming is cheaper than the searches that it saves.
  static constexpr size_t kWary = 16;     // How much wider a search looks for a way past a trap.
  static constexpr size_t kShared = 600;  // Secrets times guesses worth waking a thread for.

  struct Frame {
    Split split;
    Shortlist list;
  };

  // Buffers for one level of the recursion.
  class Scratch {
   public:
    explicit Scratch(Search& search) : search_(search) {
      if (search.depth_ == search.frames_.size()) search.frames_.emplace_back();
      frame_ = &search.frames_[search.depth_++];
    }
    Scratch(const Scratch&) = delete;
    ~Scratch() { --search_.depth_; }
    Frame* operator->() const { return frame_; }

   private:
    Search& search_;
    Frame* frame_;
  };

  // The guesses of one node, competing.
  struct Choice {
    const Node& node;
    std::atomic<Cost> cutoff;  // Only a guess that costs less is of interest.
    Cost floor;                // None can cost less.
    Cost lower = kImpossible, upper = kImpossible;
    bool proved = true;
    std::mutex mutex{};
  };

  static Cost upper_of(const Node& node, const std::vector<Part>& parts) {
    Cost upper = node.weight;
    for (const Part& part : parts) upper = add(upper, part.bounds.upper);
    return upper;
  }

  // No strategy within the limit costs this much.
  static Cost ceiling(const Node& node) {
    return node.left == kNoLimit ? kImpossible : node.weight * node.left + 1;
  }

  Bounds by_size(const Node& node) const {
    if (problem_.rule.classes) return by_classes(node);
    const size_t size = node.secrets.size();
    const Capacity capacity(node.reach);
    const size_t room[] = {0, 1, capacity.two + 1, capacity.three};
    if (node.left <= 3 && size > room[node.left]) return {kImpossible};
    Cost lower = 2 * node.weight - problem_.weight[node.secrets[0]];
    if (size <= 2) return {lower, lower};
    for (size_t rank : {capacity.two, capacity.three}) {
      if (!problem_.weighted && size > rank) lower += Cost(size - rank);
      for (; problem_.weighted && rank < size; ++rank) lower += problem_.weight[node.secrets[rank]];
    }
    if (problem_.branching) lower = std::max(lower, by_depth(node));
    return {lower};
  }

  // Capacity knows three depths, which is too few where a guess has only two or three clues.
  Cost by_depth(const Node& node) const {
    const size_t size = node.secrets.size();
    if (node.left != kNoLimit && problem_.least_depth[size - 1] >= node.left) return kImpossible;
    Cost lower = node.weight;
    for (size_t rank = 0; rank < size; ++rank) {
      lower += Cost{problem_.weight[node.secrets[rank]]} * problem_.least_depth[rank];
    }
    return lower;
  }

  // At best the largest class is won now, and the others next.
  Bounds by_classes(const Node& node) const {
    const auto [won, classes] = problem_.best_win(node.secrets);
    if (node.left <= 1 && classes > size_t(node.left)) return {kImpossible};
    const Cost lower = 2 * node.weight - won;
    return {lower, classes <= 2 ? lower : kImpossible};
  }

  // The cost of guessing each secret in turn, heaviest first.
  Bounds one_by_one(const Node& node) const {
    if (node.left != kNoLimit && node.secrets.size() > size_t(node.left)) return {kImpossible};
    Cost cost = 0, turn = 0;
    for (Secret secret : node.secrets) cost += ++turn * problem_.weight[secret];
    return {cost, cost};
  }

  // The cost of a guess whose parts have at most two secrets, which need no search.
  Cost plain_cost(const Node& node, Guess guess) {
    const Scratch scratch(*this);
    divide(scratch->split, node, guess);
    return upper_of(node, scratch->split.parts);
  }

  Bounds bounds_from(const Node& node, const Shortlist& list) {
    if (list.options.empty()) return {list.rest >= ceiling(node) ? kImpossible : list.rest};
    const auto [bound, guess] = list.options[0];
    const bool one_pair =
        !problem_.weighted && !problem_.rule.classes && bound <= 2 * node.weight && node.left > 2;
    // A guess that loses over half of the secrets has a part of three, which needs a search.
    const bool crowded = chooser_.guess_bounds.wary && !problem_.weighted &&
                         !problem_.rule.classes && 2 * bound > 5 * node.weight;
    const Cost upper = one_pair ? bound : crowded ? kImpossible : plain_cost(node, guess);
    assert(bound <= upper);
    return {bound, upper, true, true};
  }

  void try_candidates(Part& part) {
    // A guess that wins without being a candidate may be illegal, and the part has no pool yet.
    if (problem_.rule.classes && problem_.mode != Mode::normal) return;
    best_.reset(2 * part.node.weight + 1, 1);
    chooser_.guess_bounds.offer_candidates(part.node, best_);
    part.bounds.merge(best_.options.empty() ? Bounds{2 * part.node.weight}
                                            : bounds_from(part.node, best_));
  }

  // Raises a part's lower bound to the least bound of any guess.
  void scan(Part& part, Cost cutoff) {
    if (part.bounds.scanned || part.bounds.settled() || part.bounds.lower >= cutoff) return;
    pause();
    // Bounds by size are far too low there, so the search would try every order of the secrets.
    if (problem_.rule.can_be_silent() && part.node.secrets.size() > kTiny &&
        chooser_.guess_bounds.in_the_dark(part.node)) {
      return part.bounds.merge(one_by_one(part.node)), remember(part);
    }
    best_.reset(std::min(cutoff, ceiling(part.node)), 1);
    chooser_.guess_bounds.scan(part.node, best_, call->signal);
    part.bounds.merge(bounds_from(part.node, best_));
    remember(part);
  }

  // Returns whether another guess could still do better.
  bool try_guess(Choice& choice, Option option) {
    const Cost cutoff = choice.cutoff.load(std::memory_order_relaxed);
    if (cutoff <= choice.floor) return false;
    Bounds result{option.bound};
    if (result.lower < cutoff) result.merge(play(choice.node, option.guess, cutoff));
    const auto lock =
        call->sharing ? std::unique_lock(choice.mutex) : std::unique_lock<std::mutex>();
    choice.lower = std::min(choice.lower, result.lower);
    choice.upper = std::min(choice.upper, result.upper);
    choice.proved &= result.proved;
    choice.cutoff.store(std::min<Cost>(choice.cutoff, result.upper), std::memory_order_relaxed);
    return true;
  }

  void try_all(Choice& choice, const Shortlist& list) {
    const std::vector<Option>& options = list.options;
    for_each(options.size(),
             options.size() > 1 && options.size() * choice.node.secrets.size() >= kShared,
             [&](Search& search, size_t i) { return search.try_guess(choice, options[i]); });
  }

  const Problem& problem_;
  const PoolIndex& pools_;
  Memo& memo_;
  Chooser chooser_;
  std::vector<uint16_t> counts_;
  std::deque<Frame> frames_;
  size_t depth_ = 0;
  Shortlist best_;
  uint64_t next_check_ = 0;
};

}  // namespace unriddle::exact
