// The Python extension `_exact`, which searches one position for the strategy with the least cost.
//
// Python decides what to search next, and calls `Engine` for one step at a time: list the first
// guesses (openers), bound or search some of them, and recover the best strategy as a tree.
// src/unriddle/kernels/exact.py wraps it. search.hpp explains the search, and problem.hpp has the
// details of its terms.
//
// A node is a position of the game, with the secrets that are still possible there. A guess divides
// them into parts, one for each clue. A cost is the number of guesses that it takes to find each
// secret, times the secret's weight (how likely it is), summed over the secrets. To scan a node is
// to compute a quick lower bound for each of its guesses.
//
// A guess is an index into the caller's sorted guesses. These arguments recur:
//
// - `guesses_left` is how many guesses the game still allows, or kNoLimit.
// - `cutoff` lets a search stop as soon as it knows that a cost is at least that high.
// - `width` is how many guesses are tried at each later turn. Only kAll is sure to give a proof.
// - `work_limit` ends a search when the engine's count of work passes it. That count is an estimate
//   of nanoseconds that is the same on every machine, and it runs on from one call to the next.
// - `poll` is a Python function that is called about 20 times a second, and may raise to stop.
#include <nanobind/stl/vector.h>

#include "exact/best_effort.hpp"
#include "exact/deep_stack.hpp"
#include "shared/binding.hpp"

namespace unriddle::exact {
namespace {

// A lower and an upper bound on a guess's cost, and whether the lower one is proved.
using Finding = std::tuple<Cost, Cost, bool>;
// A part, named by the number that `Problem` gives its first secret, and a lower and an upper bound
// on its cost.
using PartBounds = std::tuple<uint32_t, Cost, Cost>;

// Return a function that calls `poll`, if there is one. `poll` must outlive it.
auto as_function(const std::optional<Callback<>>& poll) {
  return [&poll] {
    if (poll) (*poll)();
  };
}

// A problem, its transposition table (a cache of bounds on the costs of nodes), and a `Search` for
// each thread. Python knows it as `_exact.Search`. What one call learns is kept for the next, and
// only one may search at a time.
class Engine {
 public:
  // Set up a search whose transposition table may take `memory` bytes.
  Engine(Problem problem, bool symmetric, size_t memory, int threads)
      : problem_(std::move(problem)),
        numbering_(problem_, symmetric),
        families_(problem_),
        legality_index_(problem_),
        transpositions_(memory, threads > 1),
        secrets_(problem_.weight.size()),
        legal_guesses_(problem_.mode == Mode::normal ? 0 : problem_.guess_count) {
    if (legality_index_.prefers_bitset(legal_guesses_.size())) {
      legal_bits_ = full_bitset(legal_guesses_.size());
    }
    for (int i = 0; i < threads; ++i) {
      searches_.emplace_back(problem_, numbering_, families_, legality_index_, transpositions_);
    }
    std::iota(secrets_.begin(), secrets_.end(), Secret{0});
    std::iota(legal_guesses_.begin(), legal_guesses_.end(), Guess{0});
  }

  // Return the sum of a counter, which is a member of `Search`, over all the threads.
  template <class Count>
  uint64_t sum_over_threads(Count count) {
    uint64_t sum = 0;
    for (Search& search : searches_) sum += std::invoke(count, search);
    return sum;
  }

  // Return the `count` most promising first guesses, each with its lower bound, and a lower bound
  // for the rest. `preference`, if given, has a number for each guess: the higher one wins a tie,
  // and 0 leaves the guess out.
  //
  // Under a rule with few clues, which is when `Problem::branching` is not 0, guesses that are too
  // uneven to meet the limit come last. The bounds are then those of strategies that meet it. Other
  // rules ignore `guesses_left`, because families.hpp would then hide the guesses that cannot meet
  // the limit.
  auto list_openers(uint32_t count, const std::optional<Array1D<uint32_t>>& preference,
                    std::optional<Callback<>> poll, int guesses_left) {
    require(count >= 1, "at least one opener must be asked for");
    require(!preference || preference->size() == problem_.guess_count,
            "each guess needs its favour");
    Node node = root(problem_.branching ? guesses_left : kNoLimit);
    Shortlist list;
    run({kAll, kEndless, poll}, [&](Search& search) {
      search.picker().choose(node, kImpossible, count, list, search.context->signal,
                             preference ? preference->data() : nullptr);
    });
    std::vector<std::tuple<Guess, Cost>> listed;
    for (const BoundedGuess& option : list.options) listed.emplace_back(option.guess, option.bound);
    return std::tuple(listed, list.unlisted_bound);
  }

  // Search each of these first guesses, and return a `Finding` for each, or nothing for a guess
  // that the work limit left unfinished. A work limit needs a single thread, because each thread
  // counts its own work.
  //
  // Each strategy that is found lowers the cutoff to its cost plus `margin`. So a margin of 1 still
  // gives exact costs for ties, and kImpossible keeps the cutoff as it is. Unless `deep` is set,
  // the parts are only scanned, and not searched.
  auto try_guesses(const std::vector<Guess>& guesses, int guesses_left, Cost cutoff, Cost margin,
                   bool deep, uint32_t width, uint64_t work_limit, std::optional<Callback<>> poll) {
    for (Guess guess : guesses) check_guess(guess);
    require(width >= 1 && margin >= 0 && margin <= kImpossible, "bad width or margin");
    require(searches_.size() == 1 || work_limit == kEndless, "a work limit needs one thread");
    Node node = root(guesses_left);
    std::vector<std::optional<Finding>> findings(guesses.size());
    std::atomic<Cost> shared_cutoff = std::clamp<Cost>(cutoff, 0, kImpossible);
    try {
      auto step = [&](Search& search, size_t i) {
        const Bounds bounds = search.play(node, guesses[i], shared_cutoff, deep);
        findings[i] = {bounds.lower, bounds.upper, bounds.proved};
        // This is an atomic minimum, since other threads lower the cutoff too.
        for (Cost seen = shared_cutoff; bounds.upper + margin < seen;) {
          shared_cutoff.compare_exchange_weak(seen, bounds.upper + margin);
        }
        return true;
      };
      // The first guess is usually the best, so the others wait for the cutoff that it sets.
      const size_t played_alone = deep && !guesses.empty() ? 1 : 0;
      run({width, work_limit, poll}, [&](Search& main_search) {
        if (!deep && guesses.size() > 1 && main_search.bounds_openers_in_bulk()) {
          node.max_parts = root_max_parts(main_search);
        }
        if (played_alone) step(main_search, 0);
        // `true` lets the idle threads take some of the guesses.
        main_search.for_each(guesses.size() - played_alone, true, [&](Search& search, size_t i) {
          return step(search, i + played_alone);
        });
      });
    } catch (const WorkLimitReached&) {
      // Return what was finished.
    }
    return findings;
  }

  // Search these first guesses where the limit may be out of reach (see best_effort.hpp). For each
  // that was finished within the work limit, return the guess, the weight of the secrets that it
  // loses, the total, and whether they are proved. The total is the cost, with a lost secret
  // counted as one guess more than the limit. Unless `keep_all` is set, drop a guess that is no
  // better than an earlier one.
  auto rescue(const std::vector<Guess>& guesses, int guesses_left, bool keep_all, uint32_t width,
              uint64_t work_limit) {
    for (Guess guess : guesses) check_guess(guess);
    require(width >= 1 && guesses_left < kNoLimit && searches_.size() == 1,
            "bad width, limit or threads");
    const Node node = root(guesses_left);
    std::vector<std::tuple<Guess, Cost, Cost, bool>> outcomes;
    try {
      run({.width = width, .work_limit = work_limit, .must_win_all = false}, [&](Search& search) {
        BestEffortSearch best_effort(problem_, search, guesses_left, width);
        // The default `Outcome` is worse than any real one, so it cuts nothing off.
        Outcome cutoff;
        for (Guess guess : guesses) {
          const Outcome outcome = best_effort.play(node, guess, cutoff);
          if (!(outcome < cutoff)) continue;
          outcomes.emplace_back(guess, outcome.lost, outcome.total, outcome.proved);
          if (!keep_all) cutoff = outcome;
        }
      });
    } catch (const WorkLimitReached&) {
      // Return what was finished.
    }
    return outcomes;
  }

  // Value the best play at a later position: the one that the guesses in `path` lead to if the
  // secret is `candidate`, an index in the caller's order. If `guess` is given, play starts with
  // it. `limit` is the number of guesses left at the root.
  //
  // Return the weight lost, the total and whether they are proved, as `rescue` does, or nothing if
  // the work limit is reached. Where a loss is certain, `width` guesses are tried at each turn.
  auto totals(const std::vector<Guess>& path, uint32_t candidate, std::optional<Guess> guess,
              int limit, uint32_t width, uint64_t work_limit) {
    if (guess) check_guess(*guess);
    require(width >= 1 && size_t(limit) > path.size() && limit < kNoLimit, "bad width or limit");
    std::optional<std::tuple<Cost, Cost, bool>> found;
    try {
      run({.work_limit = work_limit, .must_win_all = false}, [&](Search& search) {
        std::deque<Partition> partitions;
        Part& part = follow(search, partitions, root(limit), path, candidate);
        Node node = part.node;
        // Only at a root is a guess played even if it tells nothing, as `guess` may.
        node.is_root = true;
        // With kMaxSecrets, a part of any size is first searched for a way to win every secret.
        BestEffortSearch best_effort(problem_, search, node.guesses_left, width, kMaxSecrets);
        // The empty `Outcome` sets no cutoff.
        const Outcome outcome =
            guess ? best_effort.play(node, *guess, {}) : best_effort.solve(partitions.back(), part);
        found = {outcome.lost, outcome.total, outcome.proved};
      });
    } catch (const WorkLimitReached&) {
      // `found` stays empty.
    }
    return found;
  }

  // Return a guess that looks good, without a search, at the position that `follow` finds from
  // `path` and `candidate`.
  Guess quick_best_guess(const std::vector<Guess>& path, uint32_t candidate) {
    Guess guess = 0;
    run({}, [&](Search& search) {
      std::deque<Partition> partitions;
      Part& part = follow(search, partitions, root(kNoLimit), path, candidate);
      guess = search.picker().quick_best_guess(part.node, search.context->signal);
    });
    return guess;
  }

  // Record what is `known` of a first guess's parts, from this engine or another for the same
  // problem, and report what remains to be done.
  //
  // Return the guess's lower bound and, for each part that needs a search, its first secret, its
  // two bounds, and the cutoff for its next search. This searches nothing and leaves a running
  // search alone, so `poll` may call it.
  auto bound_parts(Guess guess, int guesses_left, Cost cutoff,
                   const std::vector<PartBounds>& known) {
    check_guess(guess);
    const Node node = root(guesses_left);
    StopSignal signal([] {});
    // This call has a `Search` of its own, with no helper threads (the null pointer).
    Search::Context context{signal, nullptr, kAll, kEndless};
    Search search(problem_, numbering_, families_, legality_index_, transpositions_);
    search.context = &context;
    Partition partition = partition_and_recall(search, node, guess);
    for (const auto& [secret, lower, upper] : known) {
      require(0 <= lower && lower <= upper && upper <= kImpossible, "bad bounds");
      Part& part = find_part(partition.parts, secret);
      part.bounds.merge({lower, upper});
      search.remember(part);
    }
    Cost lower = node.weight, slack = 0;
    for (const Part& part : partition.parts) {
      lower = Search::add(lower, part.bounds.lower);
      slack += Search::estimated_slack(part);
    }
    // Share the gap to the cutoff among the parts, as `Search::play` does.
    const Cost gap = std::clamp<Cost>(cutoff, 0, kImpossible) - lower;
    std::vector<std::tuple<Secret, Cost, Cost, Cost>> findings;
    for (const Part& part : partition.parts) {
      if (!needs_search(part)) continue;
      const Cost own_slack = Search::estimated_slack(part);
      const Cost share = gap > 0 && own_slack ? Search::share_of_gap(gap, own_slack, slack) : 0;
      findings.emplace_back(part.node.secrets[0], part.bounds.lower, part.bounds.upper,
                            Search::add(part.bounds.lower, share));
    }
    return std::tuple(lower, findings);
  }

  // Search one part of a first guess, named by its first secret, until its cost is known or reaches
  // `cutoff`. Return its lower and upper bound.
  std::tuple<Cost, Cost> solve_part(Guess guess, int guesses_left, uint32_t secret, Cost cutoff,
                                    std::optional<Callback<>> poll) {
    check_guess(guess);
    const Node node = root(guesses_left);
    Bounds bounds;
    run({kAll, kEndless, poll}, [&](Search& search) {
      Partition partition = partition_and_recall(search, node, guess);
      Part& part = find_part(partition.parts, secret);
      search.solve(part, std::min(cutoff, kImpossible));
      bounds = part.bounds;
    });
    return {bounds.lower, bounds.upper};
  }

  // Return the best strategy found that starts with `guess`, or nothing if none meets the limit.
  //
  // The result is three arrays, as in unriddle.model.tree: each turn's guess, each turn's parent
  // (-1 for the first), and for each secret in the caller's order, the turn that wins it.
  auto tree(Guess guess, int guesses_left, uint32_t width, std::optional<Callback<>> poll) {
    check_guess(guess);
    require(width >= 1, "bad width");
    const Node node = root(guesses_left);
    std::vector<Turn> turns;
    run({width, kEndless, poll}, [&](Search& search) { turns = build_tree(search, node, guess); });
    std::vector<int32_t> guesses, parents, wins(secrets_.size());
    for (const Turn& turn : turns) {
      const int32_t here = int32_t(guesses.size());
      for (Secret secret : turn.won_secrets) wins[problem_.caller_index[secret]] = here;
      guesses.push_back(int32_t(turn.guess));
      parents.push_back(here - turn.parent_distance);
    }
    auto arrays = std::tuple(to_numpy(std::move(guesses)), to_numpy(std::move(parents)),
                             to_numpy(std::move(wins)));
    return turns.empty() ? std::nullopt : std::optional(arrays);
  }

  // A work limit that is never reached.
  static constexpr uint64_t kEndless = ~uint64_t{0};

 private:
  // One guess in a strategy's tree, which is stored as a list in preorder.
  struct Turn {
    Guess guess;
    int32_t parent_distance;  // How many places before this turn its parent stands.
    std::vector<Secret> won_secrets;
  };

  // The settings of one call of `run`.
  struct RunOptions {
    uint32_t width = kAll;
    uint64_t work_limit = kEndless;
    std::optional<Callback<>> poll{};
    bool must_win_all = true;  // Whether only strategies within the limit are of interest.
  };

  void check_guess(Guess guess) const { require(guess < problem_.guess_count, "no such guess"); }

  // Return the node at which every secret is possible and every guess is legal. In normal mode its
  // list of legal guesses is empty, which stands for all of them.
  //
  // `max_parts` limits the parts that a guess makes, with 1 added for a guess that can win. A label
  // is a number that stands for a clue, so no guess makes more parts than there are labels.
  Node root(int guesses_left) const {
    require(guesses_left >= 1 && guesses_left <= kNoLimit,
            "the guesses left must be from 1 to 255");
    const Cost weight = std::accumulate(problem_.weight.begin(), problem_.weight.end(), Cost{0});
    return {.secrets = secrets_,
            .legal_guesses = legal_guesses_,
            .weight = weight,
            .guesses_left = guesses_left,
            .max_parts = int(problem_.label_count) + 1,
            .is_root = true,
            .legal_bits = legal_bits_};
  }

  // Return the root's `max_parts` as a scan finds it, which is far below the number of labels. The
  // scan lowers it in the node, and the list of guesses is not used. The result is cached.
  int root_max_parts(Search& search) {
    if (root_max_parts_) return root_max_parts_;
    Node node = root(kNoLimit);
    Shortlist list;
    list.reset(kImpossible, 1);
    search.picker().guess_bounds.scan(node, list, search.context->signal);
    root_max_parts_ = node.max_parts;
    return root_max_parts_;
  }

  // Return the part that is reached by playing the guesses in `path`, if the secret is `candidate`,
  // an index in the caller's order. The part lives in the last partition that is appended to
  // `partitions`.
  Part& follow(Search& search, std::deque<Partition>& partitions, const Node& start,
               const std::vector<Guess>& path, uint32_t candidate) const {
    search.as_single_part(partitions.emplace_back(), start);
    Part* part = &partitions.back().parts[0];
    const auto secret =
        std::ranges::find(problem_.caller_index, candidate) - problem_.caller_index.begin();
    for (const Guess guess : path) {
      check_guess(guess);
      Partition& partition = partitions.emplace_back();
      search.partition_node(partition, part->node, guess);
      const auto next = std::ranges::find_if(partition.parts, [&](const Part& child) {
        return std::ranges::binary_search(child.node.secrets, secret);
      });
      require(next != partition.parts.end(), "no such candidate");
      part = &*next;
      search.recall(partition, *part);
    }
    return *part;
  }

  // Return whether a part is too large to be settled by its size alone.
  static bool needs_search(const Part& part) { return part.node.secrets.size() > 2; }

  // Divide a node by a guess, and look up each part that needs a search in the transposition table.
  static Partition partition_and_recall(Search& search, const Node& node, Guess guess) {
    Partition partition;
    search.partition_node(partition, node, guess);
    for (Part& part : partition.parts) {
      if (needs_search(part)) search.recall(partition, part);
    }
    return partition;
  }

  // Return the part that starts with this secret. It must be one that needs a search.
  static Part& find_part(std::vector<Part>& parts, uint32_t secret) {
    const auto part = std::find_if(parts.begin(), parts.end(), [&](const Part& other) {
      return other.node.secrets[0] == secret && needs_search(other);
    });
    require(part != parts.end(), "no such part");
    return *part;
  }

  // Return the turns of the best strategy found that starts with `guess`, in preorder. The list is
  // empty if some part has no strategy within the limit.
  std::vector<Turn> build_tree(Search& search, const Node& node, Guess guess) const {
    Partition partition = partition_and_recall(search, node, guess);
    std::vector<std::vector<Turn>> branches(partition.parts.size());
    auto build_branch = [&](Search& helper, size_t i) {
      Part& part = partition.parts[i];
      helper.solve(part, kImpossible);
      if (part.bounds.upper >= kImpossible) return false;
      part.node.max_parts = node.max_parts;  // What was learned must not sway the order of guesses.
      auto next = helper.first_guess_within(part.node, part.bounds.upper);
      // A search of limited width need not find again what it found under other conditions. In that
      // case, accept any strategy within the limit.
      if (!next) next = helper.first_guess_within(part.node, kImpossible - 1);
      if (next) branches[i] = build_tree(helper, part.node, *next);
      return true;
    };
    search.for_each(branches.size(), node.secrets.size() >= Search::kMinSecretsToShare,
                    build_branch);
    const std::span<const Secret> won_secrets = problem_.won_secrets(node.secrets, guess);
    // A distance of 1 gives the tree's first turn the parent -1. The loop sets it for each branch.
    std::vector<Turn> turns{{guess, 1, {won_secrets.begin(), won_secrets.end()}}};
    for (std::vector<Turn>& branch : branches) {
      if (branch.empty()) return {};
      branch[0].parent_distance = int32_t(turns.size());
      turns.insert(turns.end(), branch.begin(), branch.end());
    }
    return turns;
  }

  // Run job(search) on one thread without Python's lock (the GIL), while the other threads stand by
  // to help with its loops.
  void run(const RunOptions& options, const std::function<void(Search&)>& job) {
    require(!busy_, "this solver is already searching");
    busy_ = true;
    // Clears the flag however this function ends.
    struct BusyGuard {
      bool& flag;
      ~BusyGuard() { flag = false; }
    } const guard{busy_};
    auto search = [&](StopSignal& signal) {
      WorkSharing<Search> sharing(signal);
      const size_t threads = searches_.size();
      Search::Context context{signal, threads > 1 ? &sharing : nullptr, options.width,
                              options.work_limit};
      for (Search& thread_search : searches_) {
        thread_search.context = &context;
        // The work of examining a family depends on which search met it first, so it cannot count
        // towards a work limit. Families also refute guesses that a best-effort search needs.
        thread_search.picker().guess_bounds.use_shortcuts =
            options.work_limit == kEndless && options.must_win_all;
      }
      // Role 0 runs the job, and every other role helps until the job is done.
      for_each_index(threads, int(threads), signal, [&](size_t role, int worker) {
        const auto act = [&] {
          if (role != 0) return sharing.serve(searches_[role]);
          job(searches_[0]);
          sharing.dismiss_helpers();
        };
        if (worker != 0) {
          with_deep_stack(act);
        } else {
          act();  // Worker 0 is the calling thread, and must stay on it in order to poll.
        }
      });
    };
    run_interruptibly(search, as_function(options.poll));
  }

  Problem problem_;
  CodeNumbering numbering_;
  Families families_;
  LegalityIndex legality_index_;
  TranspositionTable transpositions_;
  // The root node points into these three.
  std::vector<Secret> secrets_;
  std::vector<Guess> legal_guesses_;
  std::vector<uint64_t> legal_bits_;
  std::deque<Search> searches_;  // One for each thread.
  int root_max_parts_ = 0;       // 0 until it is computed.
  bool busy_ = false;            // Guarded by the GIL.
};

// Check Python's arguments, fill the table of clues, and construct an engine at `self`.
//
// `secrets` and `guesses` have a row of symbols each. The guesses must be sorted and include the
// secrets. The other arguments are:
//
// - `given`: the rule for clues, as shared/binding.hpp describes it.
// - `mode`: 0 for normal, 1 for hard and 2 for strict.
// - `symmetric`: whether the game treats all positions and all symbols alike, as Mastermind does.
// - `memory`: the most bytes for the transposition table.
// - `large_from`: the number of secrets from which a game with Wordle's tiles counts as large,
//   which turns on shortcuts that take time to set up. Other games need twice as many.
// - `dominance`: whether to drop a guess that tells nothing that another does not.
void construct_engine(Engine* self, Array2D<uint8_t> secrets,
                      std::optional<Array1D<uint32_t>> weights, Array2D<uint8_t> guesses,
                      const RuleArgument& given, int mode, bool symmetric, size_t memory,
                      int threads, size_t large_from, bool dominance,
                      std::optional<Callback<>> poll) {
  const Codes secret_codes = as_codes(secrets), guess_codes = as_codes(guesses);
  // Strict mode also scores guesses against each other, so the rule must cover those pairs too.
  const Rule rule =
      as_rule(given, guess_codes, Mode(mode) == Mode::strict ? guess_codes : secret_codes);
  // This call is only for its checks.
  as_rule(given, guess_codes, secret_codes);
  require(secret_codes.size >= 1 && secret_codes.size <= kMaxSecrets,
          "there must be 1 to 65,535 secrets");
  require(guess_codes.size >= secret_codes.size && guess_codes.size < size_t{1} << 31,
          "bad number of guesses");
  require(!weights || weights->size() == secret_codes.size, "each secret needs its weight");
  require(!weights || !std::count(weights->data(), weights->data() + secret_codes.size, 0u),
          "weights must be positive");
  require(mode >= 0 && mode <= 2 && (rule.kind == Rule::tiles || Mode(mode) != Mode::hard),
          "bad mode");
  require(!rule.classes || !(weights || symmetric), "classes take no weights or symmetry");
  require(threads >= 1, "there must be a thread");
  run_interruptibly(
      [&](StopSignal& signal) {
        Problem problem(rule, Mode(mode), secret_codes, weights ? weights->data() : nullptr,
                        guess_codes, threads, signal);
        problem.is_large =
            secret_codes.size >= (rule.kind == Rule::tiles ? large_from : 2 * large_from);
        problem.use_dominance = dominance;
        new (self) Engine(std::move(problem), symmetric, memory, threads);
      },
      as_function(poll));
}

}  // namespace

NB_MODULE(_exact, module) {
  using namespace nb::literals;
  module.attr("IMPOSSIBLE") = kImpossible;
  module.attr("MAX_SECRETS") = kMaxSecrets;
  module.attr("NO_LIMIT") = kNoLimit;
  module.attr("ALL") = kAll;
  module.attr("ENDLESS") = Engine::kEndless;
  module.def("cell_bytes",
             [](int kind, int length) { return Problem::cell_bytes({Rule::Kind(kind), length}); });
  // The engine points into the array in `rule`, so `keep_alive<1, 5>` keeps that argument alive.
  nb::class_<Engine>(module, "Search")
      .def("__init__", construct_engine, "secrets"_a, "weights"_a.none(), "guesses"_a,
           "rule"_a.noconvert(), "mode"_a, "symmetric"_a, "memory"_a, "threads"_a = 1,
           "large"_a = 1000, "dominance"_a = true, "poll"_a = nb::none(), nb::keep_alive<1, 5>())
      .def_prop_ro("nodes", [](Engine& engine) { return engine.sum_over_threads(&Search::nodes); })
      .def_prop_ro("work", [](Engine& engine) { return engine.sum_over_threads(&Search::work); })
      .def("list_openers", &Engine::list_openers, "count"_a, "favour"_a.none(), "poll"_a.none(),
           "left"_a = kNoLimit)
      .def("try_guesses", &Engine::try_guesses, "guesses"_a, "left"_a, "cutoff"_a, "margin"_a,
           "deep"_a, "width"_a, "work_limit"_a, "poll"_a.none())
      .def("rescue", &Engine::rescue, "guesses"_a, "left"_a, "each"_a, "width"_a, "work_limit"_a)
      .def("totals", &Engine::totals, "path"_a, "candidate"_a, "guess"_a.none(), "limit"_a,
           "width"_a, "work_limit"_a)
      .def("quick_best_guess", &Engine::quick_best_guess, "path"_a, "candidate"_a)
      .def("bound_parts", &Engine::bound_parts, "guess"_a, "left"_a, "cutoff"_a, "known"_a)
      .def("solve_part", &Engine::solve_part, "guess"_a, "left"_a, "secret"_a, "cutoff"_a,
           "poll"_a.none())
      .def("tree", &Engine::tree, "guess"_a, "left"_a, "width"_a, "poll"_a.none());
}

}  // namespace unriddle::exact
