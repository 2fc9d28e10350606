// Branch and bound for the least total cost.
//
// Every routine is given a `bar`, and stops as soon as it knows either the exact cost or that the
// cost is at least the bar. A search of limited `width` tries only that many guesses at each node.
#pragma once

#include <deque>
#include <optional>

#include "exact/chooser.hpp"
#include "exact/crew.hpp"
#include "exact/split.hpp"

namespace unriddle::exact {

struct OutOfWork {};

class Search {
 public:
  // What the threads of one call share.
  struct Call {
    Watch& watch;
    Crew<Search>* crew;
    uint32_t width;
    uint64_t work_limit;
  };

  static constexpr size_t kSharedParts = 100;  // Secrets worth waking a thread for.

  Search(const Puzzle& puzzle, const Numbering& numbering, Memo& memo)
      : puzzle_(puzzle), memo_(memo), chooser_(puzzle, numbering), counts_(puzzle.labels) {}

  Call* call = nullptr;
  uint64_t nodes = 0;  // Guesses played out, which is the search's signature.

  uint64_t& work() { return chooser_.surveyor.work; }
  Chooser& chooser() { return chooser_; }

  // The cost of playing `guess`. Unless `deep`, no part is searched beyond its survey.
  Bounds play(const Node& node, Guess guess, Cost bar, bool deep = true) {
    const Scratch scratch(*this);
    return play(scratch->split, node, guess, bar, deep);
  }

  // Leaves in `split` what it learned of the parts.
  Bounds play(Split& split, const Node& node, Guess guess, Cost bar, bool deep) {
    ++nodes;
    pause();
    divide(split, node, guess);
    std::vector<Part>& parts = split.parts;
    // A guess that tells nothing is played only when the caller insists, as the very first.
    const bool futile = parts.size() == 1 && parts[0].node.secrets.size() == node.secrets.size();
    if (futile && !node.root) return {kImpossible};
    Cost lower = node.weight;
    for (const Part& part : parts) lower = add(lower, part.bounds.lower);
    auto improve = [&](Part& part, auto&& step) {
      if (lower >= bar || part.bounds.settled()) return;
      const Cost others = lower - part.bounds.lower;
      step(std::min(bar - others, kImpossible));
      lower = add(others, part.bounds.lower);
    };
    // Cheap bounds on every part come before dear bounds on any.
    for (Part& part : parts) {
      if (part.node.secrets.size() <= kTiny) improve(part, [&](Cost) { try_candidates(part); });
    }
    if (lower >= bar) return {lower};
    const auto open = std::partition(parts.begin(), parts.end(),
                                     [](const Part& part) { return !part.bounds.settled(); });
    std::sort(parts.begin(), open, larger);
    const std::span<Part> hard(parts.begin(), open);
    for (Part& part : hard) improve(part, [&](Cost) { recall(split, part); });
    for (Part& part : hard) improve(part, [&](Cost room) { survey(part, room); });
    if (deep && lower < bar && upper_of(node, parts) < bar) {
      // The guess is known to beat the bar, so every part needs its exact cost.
      for_each(hard.size(), node.secrets.size() >= kSharedParts, [&](Search& search, size_t i) {
        search.solve(hard[i], kImpossible);
        return true;
      });
      lower = upper_of(node, parts);
    }
    // Raising a bound gets dearer as it nears the truth, so each part is asked for a share of the
    // gap, not for all of it. What one part cannot give falls to the others.
    while (deep && lower < bar) {
      Cost slack = 0;
      for (const Part& part : hard) slack += slack_of(part);
      if (!slack) break;
      for (Part& part : hard) {
        const Cost own = slack_of(part);
        improve(part,
                [&](Cost) { solve(part, part.bounds.lower + share(bar - lower, own, slack)); });
        slack -= own;
      }
    }
    assert(lower <= upper_of(node, parts) &&
           (!deep || lower >= std::min(bar, upper_of(node, parts))));
    const auto proved = [](const Part& part) { return part.bounds.proved; };
    return {lower, upper_of(node, parts), std::all_of(parts.begin(), parts.end(), proved)};
  }

  // Splits a node, with the bounds that the parts' sizes give.
  void divide(Split& split, const Node& node, Guess guess) {
    split.assign(puzzle_, node, guess, counts_);
    for (Part& part : split.parts) part.bounds = by_size(part.node);
    work() += 40 + 4 * node.secrets.size() + 10 * split.parts.size();
  }

  // Readies a part for `survey`, `solve` and `remember`.
  void recall(Split& split, Part& part) {
    split.narrow(puzzle_, part, work());
    std::span<const uint16_t> names = part.node.secrets;
    if (names.size() >= kRenamed && chooser_.symmetry.can_rename()) {
      chooser_.symmetry.rename(part.node, split.names(part));
      names = {split.names(part), names.size()};
      work() += 300 + 10 * names.size();
    }
    part.key = Key(names, part.node.pool, part.node.left);
    memo_.recall(part.key, call->width, part.bounds);
    work() += 60 + part.node.pool.size();
  }

  void remember(const Part& part) { memo_.store(part.key, call->width, part.bounds); }

  void solve(Part& part, Cost bar) {
    survey(part, bar);
    Bounds& bounds = part.bounds;
    if (bounds.settled() || bounds.lower >= bar) return;
    const Node& node = part.node;
    const Cost cap = std::min({bar, bounds.upper, ceiling(node)});
    Contest contest{node, cap, bounds.proved ? bounds.lower : 0};
    const Scratch scratch(*this);
    Shortlist& list = scratch->list;
    // With no good bar yet, a few promising guesses give one before the rest are listed.
    if (call->width == kAll && cap - bounds.lower > node.weight / 4 + 1) {
      chooser_.choose(part.node, cap, 1, list, call->watch);
      hold(contest, list);
      contest.lower = kImpossible;
    }
    if (contest.bar > contest.floor) {
      chooser_.choose(part.node, contest.bar, call->width, list, call->watch);
      hold(contest, list);
      // The most promising guesses may all walk into a trap that another avoids.
      if (contest.lower >= kImpossible && list.rest < contest.bar) {
        chooser_.choose(part.node, contest.bar, kWary * size_t{call->width}, list, call->watch);
        for (const Option& option : list.options) {
          if (contest.lower < kImpossible || !enter(contest, option)) list.skip(option.bound);
        }
      }
      // Guesses left out for want of width are taken to be no better, but that proves nothing.
      if (list.rest < contest.bar) contest.proved = false;
      contest.lower = std::min(contest.lower, std::max<Cost>(list.rest, contest.bar));
    }
    if (contest.bar <= contest.floor) contest.lower = contest.floor, contest.proved = true;
    if (contest.lower >= ceiling(node)) contest.lower = kImpossible;
    bounds.merge({contest.lower, contest.upper, contest.proved});
    assert(bounds.settled() || bounds.lower >= bar);
    remember(part);
  }

  // The first guess, in an order that nothing learned can change, that costs at most `cost`.
  std::optional<Guess> guess_within(Node node, Cost cost) {
    if (node.secrets.size() <= 2) return puzzle_.guess_of[node.secrets[0]];
    const Scratch scratch(*this);
    const size_t count = call->width == kAll ? kAll : std::max<size_t>(32, 4 * size_t{call->width});
    chooser_.choose(node, cost + 1, count, scratch->list, call->watch);
    for (const Option& option : scratch->list.options) {
      if (play(node, option.guess, cost + 1).upper <= cost) return option.guess;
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
    call->crew&& shared ? call->crew->share(*this, body) : body(*this);
  }

  static Cost add(Cost a, Cost b) { return std::min(a + b, kImpossible); }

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
  struct Contest {
    const Node& node;
    std::atomic<Cost> bar;  // Only a guess that costs less is of interest.
    Cost floor;             // None can cost less.
    Cost lower = kImpossible, upper = kImpossible;
    bool proved = true;
    std::mutex mutex{};
  };

  static bool larger(const Part& a, const Part& b) {
    const Node &x = a.node, &y = b.node;
    return x.weight != y.weight ? x.weight > y.weight : x.secrets[0] < y.secrets[0];
  }

  static Cost upper_of(const Node& node, const std::vector<Part>& parts) {
    Cost upper = node.weight;
    for (const Part& part : parts) upper = add(upper, part.bounds.upper);
    return upper;
  }

  // No strategy within the limit costs this much.
  static Cost ceiling(const Node& node) {
    return node.left == kNoLimit ? kImpossible : node.weight * node.left + 1;
  }

  void pause() {
    if (work() > call->work_limit) throw OutOfWork{};
    if (work() < next_check_) return;
    next_check_ = work() + 200'000;
    call->watch.check();
  }

  Bounds by_size(const Node& node) const {
    const size_t size = node.secrets.size();
    const Capacity capacity(node.reach);
    const size_t room[] = {0, 1, capacity.two + 1, capacity.three};
    if (node.left <= 3 && size > room[node.left]) return {kImpossible};
    Cost lower = 2 * node.weight - puzzle_.weight[node.secrets[0]];
    if (size <= 2) return {lower, lower};
    for (size_t rank : {capacity.two, capacity.three}) {
      if (!puzzle_.weighted && size > rank) lower += Cost(size - rank);
      for (; puzzle_.weighted && rank < size; ++rank) lower += puzzle_.weight[node.secrets[rank]];
    }
    return {lower};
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
    const bool one_pair = !puzzle_.weighted && bound <= 2 * node.weight && node.left > 2;
    const Cost upper = one_pair ? bound : plain_cost(node, guess);
    assert(bound <= upper);
    return {bound, upper, true, true};
  }

  void try_candidates(Part& part) {
    glance_.reset(2 * part.node.weight + 1, 1);
    chooser_.surveyor.offer_candidates(part.node, glance_);
    part.bounds.merge(glance_.options.empty() ? Bounds{2 * part.node.weight}
                                              : bounds_from(part.node, glance_));
  }

  // Raises a part's lower bound to the least bound of any guess.
  void survey(Part& part, Cost bar) {
    if (part.bounds.surveyed || part.bounds.settled() || part.bounds.lower >= bar) return;
    pause();
    glance_.reset(std::min(bar, ceiling(part.node)), 1);
    chooser_.surveyor.survey(part.node, glance_, call->watch);
    part.bounds.merge(bounds_from(part.node, glance_));
    remember(part);
  }

  // Returns whether another guess could still do better.
  bool enter(Contest& contest, Option option) {
    const Cost bar = contest.bar.load(std::memory_order_relaxed);
    if (bar <= contest.floor) return false;
    Bounds result{option.bound};
    if (result.lower < bar) result.merge(play(contest.node, option.guess, bar));
    const auto lock = call->crew ? std::unique_lock(contest.mutex) : std::unique_lock<std::mutex>();
    contest.lower = std::min(contest.lower, result.lower);
    contest.upper = std::min(contest.upper, result.upper);
    contest.proved &= result.proved;
    contest.bar.store(std::min<Cost>(contest.bar, result.upper), std::memory_order_relaxed);
    return true;
  }

  void hold(Contest& contest, const Shortlist& list) {
    const std::vector<Option>& options = list.options;
    for_each(options.size(),
             options.size() > 1 && options.size() * contest.node.secrets.size() >= kShared,
             [&](Search& search, size_t i) { return search.enter(contest, options[i]); });
  }

  const Puzzle& puzzle_;
  Memo& memo_;
  Chooser chooser_;
  std::vector<uint16_t> counts_;
  std::deque<Frame> frames_;
  size_t depth_ = 0;
  Shortlist glance_;
  uint64_t next_check_ = 0;
};

}  // namespace unriddle::exact
