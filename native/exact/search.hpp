// Depth-first branch and bound for the strategy with the least total cost.
//
// A node is a position of the game, with the secrets that are still possible there. A guess divides
// them into parts, one for each clue. A cost is the number of guesses that it takes to find each
// secret, times the secret's weight (how likely it is), summed over the secrets. A node's
// candidates are the guesses that are among its secrets. problem.hpp has the details.
//
// Two functions call each other. `solve` finds the cost of a node, which is the least cost of any
// guess. `play` finds the cost of a guess, which is the node's weight (each secret pays for that
// guess) plus the costs of the parts that it leaves.
//
// Each is given a cutoff, and stops as soon as it knows either the exact cost or that the cost is
// at least the cutoff. Suppose that the best guess so far at a node of 20 secrets costs 45. Another
// guess leaves two parts of 10, which cost at least 19 each. It costs at least 20 + 19 + 19 = 58,
// so neither part needs a search.
//
// Two things are cheaper than a search of a part. The transposition table is a cache of the bounds
// that were found for earlier nodes. A scan (guess_bounds.hpp) computes a quick lower bound for
// every guess, from the sizes of its parts, and keeps the best guesses in a `Shortlist`. Its
// `unlisted_bound` is a lower bound for all the others.
//
// A search of limited width tries only that many guesses at each node. It finds good strategies
// quickly, but its lower bounds are not proved. A width of kAll leaves no guess out.
//
// `Bounds` holds a lower bound, an upper bound (the cost of a strategy that was found), and whether
// the lower one is proved. The bounds are `settled` once they meet. `Bounds{x}` has the proved
// lower bound x and no strategy. A cost of kImpossible means that some secret cannot be found
// within the node's `guesses_left`, which is kNoLimit in a game without a limit.
//
// A node lists its secrets heaviest first. Its `max_parts` is a limit on the parts that any guess
// makes, with 1 added for a guess that can win.
//
// Each step adds a rough estimate of its time, in nanoseconds, to `work()`. A limit on that count
// ends a search at the same point on every machine.
#pragma once

#include <deque>
#include <optional>

#include "exact/guess_picker.hpp"
#include "exact/partition.hpp"
#include "exact/work_sharing.hpp"

namespace unriddle::exact {

// The exception that ends a search when it has used up its allowance of work.
struct WorkLimitReached {};

// One thread's share of a search. The problem and the transposition table are common to all
// threads.
class Search {
 public:
  // The settings of one call from Python, which all its threads share.
  struct Context {
    StopSignal& signal;
    WorkSharing<Search>* sharing;  // Null if there is only one thread.
    uint32_t width;                // How many guesses to try at each node, or kAll.
    uint64_t work_limit;           // The search ends when `work()` passes this.
  };

  // The fewest secrets for which solving a node's parts is worth waking another thread.
  static constexpr size_t kMinSecretsToShare = 100;

  Search(const Problem& problem, const CodeNumbering& numbering, Families& families,
         const LegalityIndex& legality_index, TranspositionTable& transpositions)
      : problem_(problem),
        legality_index_(legality_index),
        transpositions_(transpositions),
        picker_(problem, numbering, families),
        counts_(problem.label_count) {}

  // The caller must set this before it searches.
  Context* context = nullptr;
  // The number of guesses played out. Tests pin it, to detect any change in the search.
  uint64_t nodes = 0;

  // Return the time that this thread has spent, as `GuessBounds::work` measures it.
  uint64_t& work() { return picker_.guess_bounds.work; }
  GuessPicker& picker() { return picker_; }

  // Return bounds on the cost of playing a guess at a node.
  //
  // If `deep` is set, they either meet or have a lower bound of at least `cutoff`. Otherwise each
  // part is at most scanned, and none is searched.
  Bounds play(const Node& node, Guess guess, Cost cutoff, bool deep = true) {
    const Scratch scratch(*this);
    return play(scratch->partition, node, guess, cutoff, deep);
  }

  // Do the same, and leave the parts and their bounds in `partition`.
  Bounds play(Partition& partition, const Node& node, Guess guess, Cost cutoff, bool deep) {
    ++nodes;
    check_limits();
    partition_node(partition, node, guess);
    std::vector<Part>& parts = partition.parts;
    if (is_useless(partition, node)) return {kImpossible};
    Cost lower = node.weight;
    for (const Part& part : parts) lower = add(lower, part.bounds.lower);
    // Run step(cutoff for the part) to raise a part's bounds, and update `lower`. Do nothing if the
    // part is settled or the guess is already ruled out.
    auto improve = [&](Part& part, auto&& step) {
      if (lower >= cutoff || part.bounds.settled()) return;
      const Cost others = lower - part.bounds.lower;
      step(std::min(cutoff - others, kImpossible));
      lower = add(others, part.bounds.lower);
    };
    // Cheap bounds on every part come before costly bounds on any. So first try the candidates of
    // tiny parts, then look the others up, then scan them, and only then search them.
    for (Part& part : parts) {
      if (part.node.secrets.size() <= kMaxTinySecrets) {
        improve(part, [&](Cost) { try_candidates(part); });
      }
    }
    if (lower >= cutoff) return {lower};
    const auto first_settled = std::partition(
        parts.begin(), parts.end(), [](const Part& part) { return !part.bounds.settled(); });
    std::sort(parts.begin(), first_settled, is_heavier);
    const std::span<Part> unsettled(parts.begin(), first_settled);
    for (Part& part : unsettled) improve(part, [&](Cost) { recall(partition, part); });
    // A scan adds no more to a bound than `max_parts`, the most parts that a guess can make. So the
    // largest parts take the most time for what they add. Put those last, smallest first. Most
    // first guesses are ruled out before those parts are reached.
    if (!deep && bounds_openers_in_bulk()) {
      const auto cheap = std::ranges::find_if(unsettled, [&](const Part& part) {
        return part.node.secrets.size() <= size_t(node.max_parts) * 2 / 3;
      });
      std::reverse(unsettled.begin(), cheap);
      std::rotate(unsettled.begin(), cheap, unsettled.end());
    }
    for (Part& part : unsettled) improve(part, [&](Cost room) { scan(part, room); });
    if (deep && lower < cutoff && total_upper_bound(node, parts) < cutoff) {
      // The guess is known to beat the cutoff, so every part needs its exact cost.
      const bool shared = node.secrets.size() >= kMinSecretsToShare;
      for_each(unsettled.size(), shared, [&](Search& search, size_t i) {
        search.solve(unsettled[i], kImpossible);
        return true;
      });
      lower = total_upper_bound(node, parts);
    }
    // Raising a bound gets costlier as it nears the truth, so each part is asked for a share of the
    // gap to the cutoff, and not for all of it. What one part cannot give falls to the others.
    while (deep && lower < cutoff) {
      Cost slack = 0;
      for (const Part& part : unsettled) slack += estimated_slack(part);
      if (!slack) break;
      for (Part& part : unsettled) {
        const Cost own_slack = estimated_slack(part);
        improve(part, [&](Cost) {
          solve(part, part.bounds.lower + share_of_gap(cutoff - lower, own_slack, slack));
        });
        slack -= own_slack;
      }
    }
    assert(lower <= total_upper_bound(node, parts) &&
           (!deep || lower >= std::min(cutoff, total_upper_bound(node, parts))));
    const auto proved = [](const Part& part) { return part.bounds.proved; };
    return {lower, total_upper_bound(node, parts), std::all_of(parts.begin(), parts.end(), proved)};
  }

  // Divide a node by a guess, and give each part the bounds that follow from its size.
  void partition_node(Partition& partition, const Node& node, Guess guess) {
    partition.assign(problem_, node, guess, counts_);
    for (Part& part : partition.parts) part.bounds = bounds_by_size(part.node);
    work() += 40 + 4 * node.secrets.size() + 10 * partition.parts.size();
  }

  // Make the node itself the only part of a partition, so that it can be passed to `solve`.
  void as_single_part(Partition& partition, const Node& node) {
    partition.assign(node);
    partition.parts[0].bounds = bounds_by_size(node);
  }

  // Give a part its legal guesses and its key, and merge in its bounds from the transposition
  // table. This must come before `scan`, `solve` or `remember` on that part.
  void recall(Partition& partition, Part& part) {
    partition.restrict_guesses(problem_, legality_index_, part, work());
    std::span<const uint16_t> key_secrets = part.node.secrets;
    if (key_secrets.size() >= kMinSecretsToCanonicalize && picker_.symmetry.can_canonicalize()) {
      picker_.symmetry.canonicalize(part.node, partition.canonical_buffer(part));
      key_secrets = {partition.canonical_buffer(part), key_secrets.size()};
      work() += 300 + 10 * key_secrets.size();
    }
    part.key = NodeKey(key_secrets, part.node);
    transpositions_.recall(part.key, context->width, part.bounds);
    work() += 60 + part.node.legal_guesses.size();
  }

  // Store a part's bounds in the transposition table.
  void remember(const Part& part) { transpositions_.store(part.key, context->width, part.bounds); }

  // Search a part until its bounds meet or its lower bound reaches `cutoff`, and store them.
  void solve(Part& part, Cost cutoff) {
    scan(part, cutoff);
    Bounds& bounds = part.bounds;
    if (bounds.settled() || bounds.lower >= cutoff) return;
    const Node& node = part.node;
    const Cost cap = std::min({cutoff, bounds.upper, cost_ceiling(node)});
    // The last value is the floor, at which the search can stop. Only a proved bound will do.
    BestGuess best{node, cap, bounds.proved ? bounds.lower : 0};
    const Scratch scratch(*this);
    Shortlist& list = scratch->list;
    // If the cutoff is far above the lower bound, by over a quarter of a guess for each secret,
    // play the most promising guess alone first. Its cost is a better cutoff, under which fewer of
    // the others need to be listed.
    if (context->width == kAll && cap - bounds.lower > node.weight / 4 + 1) {
      picker_.choose(part.node, cap, 1, list, context->signal);
      try_all(best, list);
      // The full pass below accounts for that guess again, so its lower bound is not kept.
      best.lower = kImpossible;
    }
    if (best.cutoff > best.floor) {
      picker_.choose(part.node, best.cutoff, context->width, list, context->signal);
      try_all(best, list);
      // The most promising guesses may all miss the guess limit where another meets it. So look at
      // more of them, until one does.
      if (best.lower >= kImpossible && list.unlisted_bound < best.cutoff) {
        picker_.choose(part.node, best.cutoff, kWideningFactor * size_t{context->width}, list,
                       context->signal);
        for (const BoundedGuess& option : list.options) {
          if (best.lower < kImpossible || !try_guess(best, option)) list.skip(option.bound);
        }
      }
      // Guesses left out for want of width are taken to be no better, but that proves nothing.
      if (list.unlisted_bound < best.cutoff) best.proved = false;
      best.lower = std::min(best.lower, std::max<Cost>(list.unlisted_bound, best.cutoff));
    }
    // A strategy that meets a proved lower bound is optimal, however few guesses were tried.
    if (best.cutoff <= best.floor) {
      best.lower = best.floor;
      best.proved = true;
    }
    if (best.lower >= cost_ceiling(node)) best.lower = kImpossible;
    bounds.merge({best.lower, best.upper, best.proved});
    assert(bounds.settled() || bounds.lower >= cutoff);
    remember(part);
  }

  // Return the first guess that costs at most `cost`, or nothing if none is found.
  //
  // The transposition table holds costs but no guesses, so this is how a strategy is recovered. The
  // order of guesses does not depend on what was searched before, so the result is repeatable.
  std::optional<Guess> first_guess_within(Node node, Cost cost) {
    // With one or two secrets, it is best to guess the heaviest.
    if (node.secrets.size() <= 2) return problem_.guess_of[node.secrets[0]];
    const Scratch scratch(*this);
    // A search of limited width may have had the cost from a wider one, or from the second look in
    // `solve`. So start wider than it did, and widen further as needed.
    size_t count = context->width == kAll ? kAll : std::max<size_t>(32, 4 * size_t{context->width});
    for (;; count = std::min(kAll, kWideningFactor * count)) {
      picker_.choose(node, cost + 1, count, scratch->list, context->signal);
      for (const BoundedGuess& option : scratch->list.options) {
        if (play(node, option.guess, cost + 1).upper <= cost) return option.guess;
      }
      if (count == kAll || scratch->list.unlisted_bound > cost) break;
    }
    return std::nullopt;
  }

  // Estimate how far a part's true cost is above its lower bound. Only the ratios between parts
  // matter.
  static Cost estimated_slack(const Part& part) {
    if (part.bounds.settled()) return 0;
    // Bounds are tight up to about five secrets, and loosen with each doubling after that. The
    // logarithm is in 256ths, and 256 * log2(5) is about 600.
    const Cost looseness = fixed_point_log2(part.node.secrets.size()) - 600;
    return std::max<Cost>(1, part.node.weight * looseness / 16);
  }

  // Return one part's share of the gap between a guess's lower bound and the cutoff, in proportion
  // to the part's slack. The share is at least 1. A gap near kImpossible means that there is no
  // real cutoff, so each part gets all of it.
  static Cost share_of_gap(Cost gap, Cost own_slack, Cost total_slack) {
    if (gap > kImpossible / 2) return gap;
    const double share = double(gap) * double(own_slack) / double(total_slack);
    return std::clamp<Cost>(Cost(share) + 1, 1, gap);
  }

  // Call step(search, index) for each index below `count`. If `shared` is set, idle threads may
  // take some of the indices, each passing its own search. A thread stops when its step returns
  // false.
  template <class Step>
  void for_each(size_t count, bool shared, Step&& step) {
    std::atomic<size_t> next{0};
    auto body = [&](Search& search) {
      for (size_t i; (i = next.fetch_add(1, std::memory_order_relaxed)) < count;) {
        if (!step(search, i)) return;
      }
    };
    if (context->sharing && shared) {
      context->sharing->share(*this, body);
    } else {
      body(*this);
    }
  }

  // Add two costs, saturating at kImpossible.
  static Cost add(Cost a, Cost b) { return std::min(a + b, kImpossible); }

  // Order parts heaviest first, and break ties by their first secrets.
  static bool is_heavier(const Part& a, const Part& b) {
    const Node &x = a.node, &y = b.node;
    return x.weight != y.weight ? x.weight > y.weight : x.secrets[0] < y.secrets[0];
  }

  // Return whether a guess wins nothing and leaves all the secrets in one part. Such a guess is
  // played only at the root, where the caller may insist on it.
  static bool is_useless(const Partition& partition, const Node& node) {
    const std::vector<Part>& parts = partition.parts;
    return !node.is_root && parts.size() == 1 &&
           parts[0].node.secrets.size() == node.secrets.size();
  }

  // Return whether the scan's shortcuts (prefilters.hpp and families.hpp) are on in a large game
  // with Wordle's tiles, where thousands of first guesses are ruled out by scans alone.
  bool bounds_openers_in_bulk() const {
    return picker_.guess_bounds.use_shortcuts && problem_.is_large &&
           problem_.rule.kind == Rule::tiles;
  }

  // Throw if the work limit is passed or the search was stopped.
  void check_limits() {
    if (work() > context->work_limit) throw WorkLimitReached{};
    if (work() < next_check_) return;
    next_check_ = work() + kWorkBetweenChecks;
    context->signal.check();
  }

 private:
  // Up to this many secrets, trying every candidate is cheaper than the transposition table.
  static constexpr size_t kMaxTinySecrets = 5;
  // From this many secrets, finding a canonical form, which lets symmetric nodes share a key in the
  // transposition table, is cheaper than the searches that it saves.
  static constexpr size_t kMinSecretsToCanonicalize = 16;
  // How many times wider a search of limited width looks when its first guesses fail.
  static constexpr size_t kWideningFactor = 16;
  // The least product of secrets and guesses for which it is worth waking another thread.
  static constexpr size_t kMinPairsToShare = 600;
  // The stop signal is checked after this much work, which is about 0.2 ms.
  static constexpr uint64_t kWorkBetweenChecks = 200'000;

  // The buffers for one level of the recursion.
  struct Frame {
    Partition partition;
    Shortlist list;
  };

  // Borrows the next free `Frame` for as long as it is in scope. Frames are reused, so the search
  // seldom allocates memory.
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

  // The state of the loop over one node's guesses, which several threads may be running.
  struct BestGuess {
    const Node& node;
    // Only a guess that costs less is of interest. It falls as better strategies are found.
    std::atomic<Cost> cutoff;
    // No guess can cost less, so the loop ends when `cutoff` gets here.
    Cost floor;
    // The least bounds of the guesses tried so far, and whether all their lower bounds are proved.
    Cost lower = kImpossible, upper = kImpossible;
    bool proved = true;
    std::mutex mutex{};
  };

  // Return the cost of a guess if each of its parts is played by the best strategy found so far.
  static Cost total_upper_bound(const Node& node, const std::vector<Part>& parts) {
    Cost upper = node.weight;
    for (const Part& part : parts) upper = add(upper, part.bounds.upper);
    return upper;
  }

  // Return a cost that no strategy within the guess limit reaches, since none spends more than
  // `guesses_left` on any secret. A lower bound this high proves that the limit cannot be met.
  static Cost cost_ceiling(const Node& node) {
    return node.guesses_left == kNoLimit ? kImpossible : node.weight * node.guesses_left + 1;
  }

  // Return the bounds that follow from the number and weights of a node's secrets.
  //
  // At best the heaviest secret is found by the next guess and the others by the one after, so 20
  // secrets of weight 1 cost at least 39. That is exact for one or two secrets. But the second
  // guess wins only one secret in each part. So `Capacity` lets the bound charge two guesses or
  // fewer to only max_parts - 1 secrets (`within_two`), and three or fewer to only max_parts^2
  // (`within_three`). The rest take longer.
  Bounds bounds_by_size(const Node& node) const {
    if (problem_.rule.classes) return bounds_by_classes(node);
    const size_t size = node.secrets.size();
    const Capacity capacity(node.max_parts);
    // The most secrets that can be won with 0, 1, 2 and 3 guesses left. Two guesses can win one
    // more than `within_two`, if the first cannot win and makes `max_parts` parts.
    const size_t max_secrets[] = {0, 1, capacity.within_two + 1, capacity.within_three};
    if (node.guesses_left <= 3 && size > max_secrets[node.guesses_left]) return {kImpossible};
    Cost lower = 2 * node.weight - problem_.weight[node.secrets[0]];
    if (size <= 2) return {lower, lower};
    // Each secret past the first capacity takes a third guess, and each past the second a fourth.
    for (size_t rank : {capacity.within_two, capacity.within_three}) {
      if (!problem_.weighted && size > rank) lower += Cost(size - rank);
      for (; problem_.weighted && rank < size; ++rank) lower += problem_.weight[node.secrets[rank]];
    }
    // `branching` is 0 except under a rule with few clues.
    if (problem_.branching) lower = std::max(lower, bound_by_depth(node));
    return {lower};
  }

  // Return a lower bound under a rule with few clues. At best the secrets fill a complete tree,
  // heaviest first, and `Problem::least_depth` gives the depth of each. `Capacity` knows only three
  // depths, which is too few where a guess has only two or three clues.
  Cost bound_by_depth(const Node& node) const {
    const size_t size = node.secrets.size();
    if (node.guesses_left != kNoLimit && problem_.least_depth[size - 1] >= node.guesses_left) {
      return kImpossible;
    }
    Cost lower = node.weight;
    for (size_t rank = 0; rank < size; ++rank) {
      lower += Cost{problem_.weight[node.secrets[rank]]} * problem_.least_depth[rank];
    }
    return lower;
  }

  // Return the bounds for a rule with classes, which are sets of secrets that one guess wins
  // together, such as 1+2=3 and 2+1=3 in commutative Nerdle. At best the largest class is won by
  // the next guess and the others by the one after, which is exact for up to two classes.
  Bounds bounds_by_classes(const Node& node) const {
    const auto [largest_class, classes] = problem_.best_win(node.secrets);
    if (node.guesses_left <= 1 && classes > size_t(node.guesses_left)) return {kImpossible};
    const Cost lower = 2 * node.weight - largest_class;
    return {lower, classes <= 2 ? lower : kImpossible};
  }

  // Return the cost of guessing each secret in turn, heaviest first. It is optimal where no guess
  // tells the secrets apart.
  Bounds cost_one_by_one(const Node& node) const {
    if (node.guesses_left != kNoLimit && node.secrets.size() > size_t(node.guesses_left)) {
      return {kImpossible};
    }
    Cost cost = 0, turn = 0;
    for (Secret secret : node.secrets) {
      ++turn;
      cost += turn * problem_.weight[secret];
    }
    return {cost, cost};
  }

  // Return the cost of a guess if the sizes of its parts settle them all, as they do for parts of
  // up to two secrets. Otherwise return kImpossible.
  Cost cost_without_search(const Node& node, Guess guess) {
    const Scratch scratch(*this);
    partition_node(scratch->partition, node, guess);
    return total_upper_bound(node, scratch->partition.parts);
  }

  // Return a node's bounds after a scan that kept only its best guess. That guess's bound is the
  // lower bound, and its cost is the upper bound if that needs no search.
  Bounds bounds_from(const Node& node, const Shortlist& list) {
    if (list.options.empty()) {
      return {list.unlisted_bound >= cost_ceiling(node) ? kImpossible : list.unlisted_bound};
    }
    const auto [bound, guess] = list.options[0];
    // Without weights, a scan's bound is twice the secrets, less 1 if the guess can win, plus a
    // penalty of 1 for each secret that is not the first of its part. So a bound of up to twice the
    // secrets is exact, since at most one part has two secrets and the others have one. That pair
    // takes two more guesses, so three must be left.
    const bool one_pair = !problem_.weighted && !problem_.rule.classes &&
                          bound <= 2 * node.weight && node.guesses_left > 2;
    // A penalty of over half of the secrets implies a part of three, which needs a search.
    const bool crowded = picker_.guess_bounds.use_shortcuts && !problem_.weighted &&
                         !problem_.rule.classes && 2 * bound > 5 * node.weight;
    Cost upper = kImpossible;
    if (one_pair) {
      upper = bound;
    } else if (!crowded) {
      upper = cost_without_search(node, guess);
    }
    assert(bound <= upper);
    return {.lower = bound, .upper = upper, .proved = true, .scanned = true};
  }

  // Bound a tiny part by trying only its own secrets as guesses. Any other guess costs at least
  // twice the part's weight, so a candidate whose bound is no higher gives the part's lower bound.
  void try_candidates(Part& part) {
    // Under a rule with classes, a guess can win without being a candidate. Such a guess may be
    // illegal, and the part has no list of legal guesses yet.
    if (problem_.rule.classes && problem_.mode != Mode::normal) return;
    // Keep only the best candidate, and only if its bound is at most twice the weight.
    scan_result_.reset(2 * part.node.weight + 1, 1);
    picker_.guess_bounds.offer_candidates(part.node, scan_result_);
    part.bounds.merge(scan_result_.options.empty() ? Bounds{2 * part.node.weight}
                                                   : bounds_from(part.node, scan_result_));
  }

  // Raise a part's lower bound to the least bound of any guess, and store the result.
  void scan(Part& part, Cost cutoff) {
    if (part.bounds.scanned || part.bounds.settled() || part.bounds.lower >= cutoff) return;
    check_limits();
    // If no guess tells the secrets apart, the usual bounds are far too low, and the search would
    // try every order of the secrets.
    if (problem_.rule.can_be_uninformative() && part.node.secrets.size() > kMaxTinySecrets &&
        picker_.guess_bounds.is_indistinguishable(part.node)) {
      part.bounds.merge(cost_one_by_one(part.node));
      remember(part);
      return;
    }
    scan_result_.reset(std::min(cutoff, cost_ceiling(part.node)), 1);
    picker_.guess_bounds.scan(part.node, scan_result_, context->signal);
    part.bounds.merge(bounds_from(part.node, scan_result_));
    remember(part);
  }

  // Play one guess, and merge its bounds into `best`. Return false, without playing it, if no guess
  // can improve on `best`.
  bool try_guess(BestGuess& best, BoundedGuess option) {
    const Cost cutoff = best.cutoff.load(std::memory_order_relaxed);
    if (cutoff <= best.floor) return false;
    Bounds result{option.bound};
    if (result.lower < cutoff) result.merge(play(best.node, option.guess, cutoff));
    const auto lock =
        context->sharing ? std::unique_lock(best.mutex) : std::unique_lock<std::mutex>();
    best.lower = std::min(best.lower, result.lower);
    best.upper = std::min(best.upper, result.upper);
    best.proved &= result.proved;
    best.cutoff.store(std::min<Cost>(best.cutoff, result.upper), std::memory_order_relaxed);
    return true;
  }

  // Try each listed guess in order, with help from idle threads if there is enough to do.
  void try_all(BestGuess& best, const Shortlist& list) {
    const std::vector<BoundedGuess>& options = list.options;
    const size_t pairs = options.size() * best.node.secrets.size();
    const bool shared = options.size() > 1 && pairs >= kMinPairsToShare;
    for_each(options.size(), shared,
             [&](Search& search, size_t i) { return search.try_guess(best, options[i]); });
  }

  const Problem& problem_;
  const LegalityIndex& legality_index_;
  TranspositionTable& transpositions_;
  GuessPicker picker_;
  std::vector<uint16_t> counts_;  // Scratch space for `Partition::assign`.
  std::deque<Frame> frames_;      // A deque, so that adding a frame moves none that is in use.
  size_t depth_ = 0;              // The number of frames in use.
  Shortlist scan_result_;
  uint64_t next_check_ = 0;  // The amount of work at which the signal is next checked.
};

}  // namespace unriddle::exact
