// The exact search of one position, a step at a time. Python decides the steps.
#include <nanobind/stl/vector.h>

#include "exact/deep_stack.hpp"
#include "exact/rescue.hpp"
#include "shared/binding.hpp"

namespace unriddle::exact {
namespace {

using Finding = std::tuple<Cost, Cost, bool>;    // Lower, upper, proved.
using Known = std::tuple<uint32_t, Cost, Cost>;  // A part's first secret, lower, upper.

auto polling(const std::optional<Callback<>>& poll) {
  return [&poll] { poll ? (*poll)() : nb::object(); };
}

class Engine {
 public:
  Engine(Problem problem, bool symmetric, size_t memory, int threads)
      : problem_(std::move(problem)),
        numbering_(problem_, symmetric),
        families_(problem_),
        pools_(problem_),
        memo_(memory, threads > 1),
        secrets_(problem_.weight.size()),
        pool_(problem_.mode == Mode::normal ? 0 : problem_.guesses) {
    if (pools_.suits(pool_.size())) pool_bits_ = all_bits(pool_.size());
    for (int i = 0; i < threads; ++i)
      searches_.emplace_back(problem_, numbering_, families_, pools_, memo_);
    std::iota(secrets_.begin(), secrets_.end(), Secret{0});
    std::iota(pool_.begin(), pool_.end(), Guess{0});
  }

  template <class Count>
  uint64_t summed(Count count) {
    uint64_t sum = 0;
    for (Search& search : searches_) sum += std::invoke(count, search);
    return sum;
  }

  // Under a table, guesses that are too uneven to meet the limit come last, and the bounds are then
  // those of strategies that meet it. Other rules ignore `left`, as their traps would hide guesses.
  auto openers(uint32_t count, const std::optional<Row<uint32_t>>& favour,
               std::optional<Callback<>> poll, int left) {
    require(count >= 1, "at least one opener must be asked for");
    require(!favour || favour->size() == problem_.guesses, "each guess needs its favour");
    Node node = root(problem_.branching ? left : kNoLimit);
    Shortlist list;
    run({kAll, kEndless, poll}, [&](Search& search) {
      search.chooser().choose(node, kImpossible, count, list, search.call->signal,
                              favour ? favour->data() : nullptr);
    });
    std::vector<std::tuple<Guess, Cost>> listed;
    for (const Option& option : list.options) listed.emplace_back(option.guess, option.bound);
    return std::tuple(listed, list.rest);
  }

  // Plays each guess against the cutoff, which falls to `margin` above each better cost found.
  // Guesses that the work limit left unfinished have no finding.
  auto play(const std::vector<Guess>& guesses, int left, Cost cutoff, Cost margin, bool deep,
            uint32_t width, uint64_t work_limit, std::optional<Callback<>> poll) {
    for (Guess guess : guesses) check(guess);
    require(width >= 1 && margin >= 0 && margin <= kImpossible, "bad width or margin");
    require(searches_.size() == 1 || work_limit == kEndless, "a work limit needs one thread");
    Node node = root(left);
    std::vector<std::optional<Finding>> findings(guesses.size());
    std::atomic<Cost> lowest = std::clamp<Cost>(cutoff, 0, kImpossible);
    try {
      auto step = [&](Search& search, size_t i) {
        const Bounds bounds = search.play(node, guesses[i], lowest, deep);
        findings[i] = {bounds.lower, bounds.upper, bounds.proved};
        for (Cost seen = lowest; bounds.upper + margin < seen;) {
          lowest.compare_exchange_weak(seen, bounds.upper + margin);
        }
        return true;
      };
      // The first guess is usually the best, so the others wait for the cutoff that it sets.
      const size_t alone = deep && !guesses.empty();
      run({width, work_limit, poll}, [&](Search& first) {
        if (!deep && guesses.size() > 1 && first.sifts()) node.reach = true_reach(first);
        if (alone) step(first, 0);
        first.for_each(guesses.size() - alone, true,
                       [&](Search& search, size_t i) { return step(search, i + alone); });
      });
    } catch (const OutOfWork&) {
    }
    return findings;
  }

  // The toll of each guess that was finished within the work limit. Unless `each` is wanted in
  // full, one that is worse than an earlier guess is dropped.
  auto rescue(const std::vector<Guess>& guesses, int left, bool each, uint32_t width,
              uint64_t work_limit) {
    for (Guess guess : guesses) check(guess);
    require(width >= 1 && left < kNoLimit && searches_.size() == 1, "bad width, limit or threads");
    const Node node = root(left);
    std::vector<std::tuple<Guess, Cost, Cost, bool>> tolls;
    try {
      run({width, work_limit, {}, false}, [&](Search& search) {
        Rescue rescue(problem_, search, left, width);
        Toll cutoff;
        for (Guess guess : guesses) {
          const Toll toll = rescue.play(node, guess, cutoff);
          if (!(toll < cutoff)) continue;
          tolls.emplace_back(guess, toll.lost, toll.total, toll.proved);
          if (!each) cutoff = toll;
        }
      });
    } catch (const OutOfWork&) {
    }
    return tolls;
  }

  // At the position that `path` leads to, of which `candidate` is any candidate: the weight lost,
  // the total and whether they are proved, for the best strategy and for the best that opens with
  // `guess`. Where a loss is certain, `width` guesses are tried a turn. Nothing if the work limit
  // is reached.
  auto totals(const std::vector<Guess>& path, uint32_t candidate, Guess guess, int limit,
              uint32_t width, uint64_t work_limit) {
    check(guess);
    require(width >= 1 && size_t(limit) > path.size() && limit < kNoLimit, "bad width or limit");
    using Figures = std::tuple<Cost, Cost, bool>;
    std::optional<std::tuple<Figures, Figures>> found;
    try {
      run({kAll, work_limit, {}, false}, [&](Search& search) {
        std::deque<Split> splits;
        Part& part = follow(search, splits, root(limit), path, candidate);
        Node node = part.node;
        node.root = true;
        Rescue rescue(problem_, search, node.left, width, kMaxSecrets);
        const Toll best = rescue.solve(splits.back(), part), own = rescue.play(node, guess, {});
        found = {Figures{best.lost, best.total, best.proved},
                 Figures{own.lost, own.total, own.proved}};
      });
    } catch (const OutOfWork&) {
    }
    return found;
  }

  // The guess that looks best at such a position.
  Guess promising(const std::vector<Guess>& path, uint32_t candidate) {
    Guess guess = 0;
    run({}, [&](Search& search) {
      std::deque<Split> splits;
      Part& part = follow(search, splits, root(kNoLimit), path, candidate);
      guess = search.chooser().promising(part.node, search.call->signal);
    });
    return guess;
  }

  // Takes in what is `known` of a guess's parts, from this solver or another like it. Gives the
  // guess's lower bound, and for each part that needs a search its bounds and the cutoff to search
  // it to next. It searches nothing and leaves the running search alone, so `poll` may call it.
  auto parts(Guess guess, int left, Cost cutoff, const std::vector<Known>& known) {
    check(guess);
    const Node node = root(left);
    StopSignal signal([] {});
    Search::Call call{signal, nullptr, kAll, kEndless};
    Search search(problem_, numbering_, families_, pools_, memo_);
    search.call = &call;
    Split split = recalled(search, node, guess);
    for (const auto& [secret, lower, upper] : known) {
      require(0 <= lower && lower <= upper && upper <= kImpossible, "bad bounds");
      Part& part = part_with(split.parts, secret);
      part.bounds.merge({lower, upper});
      search.remember(part);
    }
    Cost lower = node.weight, slack = 0;
    for (const Part& part : split.parts) {
      lower = Search::add(lower, part.bounds.lower), slack += Search::slack_of(part);
    }
    const Cost gap = std::clamp<Cost>(cutoff, 0, kImpossible) - lower;
    std::vector<std::tuple<Secret, Cost, Cost, Cost>> findings;
    for (const Part& part : split.parts) {
      if (!needs_search(part)) continue;
      const Cost own = Search::slack_of(part);
      const Cost share = gap > 0 && own ? Search::share(gap, own, slack) : 0;
      findings.emplace_back(part.node.secrets[0], part.bounds.lower, part.bounds.upper,
                            Search::add(part.bounds.lower, share));
    }
    return std::tuple(lower, findings);
  }

  std::tuple<Cost, Cost> solve_part(Guess guess, int left, uint32_t secret, Cost cutoff,
                                    std::optional<Callback<>> poll) {
    check(guess);
    const Node node = root(left);
    Bounds bounds;
    run({kAll, kEndless, poll}, [&](Search& search) {
      Split split = recalled(search, node, guess);
      Part& part = part_with(split.parts, secret);
      search.solve(part, std::min(cutoff, kImpossible));
      bounds = part.bounds;
    });
    return {bounds.lower, bounds.upper};
  }

  // A strategy that starts with `guess`, as in unriddle.model.tree, or none if none is found.
  auto tree(Guess guess, int left, uint32_t width, std::optional<Callback<>> poll) {
    check(guess);
    require(width >= 1, "bad width");
    const Node node = root(left);
    std::vector<Turn> turns;
    run({width, kEndless, poll}, [&](Search& search) { turns = grow(search, node, guess); });
    std::vector<int32_t> guesses, parents, wins(secrets_.size());
    for (const Turn& turn : turns) {
      const int32_t here = int32_t(guesses.size());
      for (Secret secret : turn.won) wins[problem_.given_as[secret]] = here;
      guesses.push_back(int32_t(turn.guess)), parents.push_back(here - turn.back);
    }
    auto arrays = std::tuple(to_numpy(std::move(guesses)), to_numpy(std::move(parents)),
                             to_numpy(std::move(wins)));
    return turns.empty() ? std::nullopt : std::optional(arrays);
  }

  static constexpr uint64_t kEndless = ~uint64_t{0};

 private:
  struct Turn {
    Guess guess;
    int32_t back;  // How far before it its parent stands.
    std::vector<Secret> won;
  };

  struct Terms {
    uint32_t width = kAll;
    uint64_t work_limit = kEndless;
    std::optional<Callback<>> poll{};
    bool wins_all = true;  // Whether only strategies within the limit are of interest.
  };

  void check(Guess guess) const { require(guess < problem_.guesses, "no such guess"); }

  Node root(int left) const {
    require(left >= 1 && left <= kNoLimit, "the guesses left must be from 1 to 255");
    const Cost weight = std::accumulate(problem_.weight.begin(), problem_.weight.end(), Cost{0});
    return {secrets_, pool_, weight, left, int(problem_.labels) + 1, true, pool_bits_};
  }

  // By a scan of the root, and far below the number of clues.
  int true_reach(Search& search) {
    if (reach_) return reach_;
    Node node = root(kNoLimit);
    Shortlist list;
    list.reset(kImpossible, 1);
    search.chooser().guess_bounds.scan(node, list, search.call->signal);
    return reach_ = node.reach;
  }

  Part& follow(Search& search, std::deque<Split>& splits, const Node& start,
               const std::vector<Guess>& path, uint32_t candidate) const {
    search.keep_whole(splits.emplace_back(), start);
    Part* part = &splits.back().parts[0];
    const auto secret = std::ranges::find(problem_.given_as, candidate) - problem_.given_as.begin();
    for (const Guess guess : path) {
      check(guess);
      Split& split = splits.emplace_back();
      search.divide(split, part->node, guess);
      const auto next = std::ranges::find_if(split.parts, [&](const Part& each) {
        return std::ranges::binary_search(each.node.secrets, secret);
      });
      require(next != split.parts.end(), "no such candidate");
      search.recall(split, *(part = &*next));
    }
    return *part;
  }

  static bool needs_search(const Part& part) { return part.node.secrets.size() > 2; }

  static Split recalled(Search& search, const Node& node, Guess guess) {
    Split split;
    search.divide(split, node, guess);
    for (Part& part : split.parts) {
      if (needs_search(part)) search.recall(split, part);
    }
    return split;
  }

  static Part& part_with(std::vector<Part>& parts, uint32_t secret) {
    const auto part = std::find_if(parts.begin(), parts.end(), [&](const Part& each) {
      return each.node.secrets[0] == secret && needs_search(each);
    });
    require(part != parts.end(), "no such part");
    return *part;
  }

  // The turns of a strategy, each before those that follow from it. None if none is found.
  std::vector<Turn> grow(Search& search, const Node& node, Guess guess) const {
    Split split = recalled(search, node, guess);
    std::vector<std::vector<Turn>> branches(split.parts.size());
    auto follow = [&](Search& helper, size_t i) {
      Part& part = split.parts[i];
      helper.solve(part, kImpossible);
      if (part.bounds.upper >= kImpossible) return false;
      part.node.reach = node.reach;  // What was learned must not sway the order of guesses.
      auto next = helper.guess_within(part.node, part.bounds.upper);
      // A narrow search need not find again what it found under other conditions.
      if (!next) next = helper.guess_within(part.node, kImpossible - 1);
      if (next) branches[i] = grow(helper, part.node, *next);
      return true;
    };
    search.for_each(branches.size(), node.secrets.size() >= Search::kSharedParts, follow);
    const std::span<const Secret> won = problem_.won(node.secrets, guess);
    std::vector<Turn> turns{{guess, 1, {won.begin(), won.end()}}};
    for (std::vector<Turn>& branch : branches) {
      if (branch.empty()) return {};
      branch[0].back = int32_t(turns.size());
      turns.insert(turns.end(), branch.begin(), branch.end());
    }
    return turns;
  }

  // Runs job(search) without the GIL, with the other threads ready to help.
  void run(const Terms& terms, const std::function<void(Search&)>& job) {
    require(!busy_, "this solver is already searching");
    struct Busy {
      bool& flag;
      ~Busy() { flag = false; }
    } const busy{busy_ = true};
    auto search = [&](StopSignal& signal) {
      WorkSharing<Search> sharing(signal);
      const size_t threads = searches_.size();
      Search::Call call{signal, threads > 1 ? &sharing : nullptr, terms.width, terms.work_limit};
      for (Search& each : searches_) {
        each.call = &call;
        // The work of examining a family depends on who met it first, so a budget cannot count it.
        each.chooser().guess_bounds.wary = terms.work_limit == kEndless && terms.wins_all;
      }
      for_each_index(threads, int(threads), signal, [&](size_t role, int worker) {
        const auto act = [&] {
          if (role) return sharing.serve(searches_[role]);
          job(searches_[0]);
          sharing.dismiss();
        };
        worker ? with_deep_stack(act) : act();  // Worker 0 is the caller, which must poll.
      });
    };
    interruptibly(search, polling(terms.poll));
  }

  Problem problem_;
  Numbering numbering_;
  Families families_;
  PoolIndex pools_;
  Memo memo_;
  std::vector<Secret> secrets_;
  std::vector<Guess> pool_;
  std::vector<uint64_t> pool_bits_;
  std::deque<Search> searches_;
  int reach_ = 0;
  bool busy_ = false;  // Guarded by the GIL.
};

void create(Engine* self, Table<uint8_t> secrets, std::optional<Row<uint32_t>> weights,
            Table<uint8_t> guesses, const GivenRule& given, int mode, bool symmetric, size_t memory,
            int threads, size_t large, bool dominance, std::optional<Callback<>> poll) {
  const Codes own = as_codes(secrets), all = as_codes(guesses);
  const Rule rule = as_rule(given, all, Mode(mode) == Mode::strict ? all : own);
  as_rule(given, all, own);
  require(own.size >= 1 && own.size <= kMaxSecrets, "there must be 1 to 65,535 secrets");
  require(all.size >= own.size && all.size < size_t{1} << 31, "bad number of guesses");
  require(!weights || weights->size() == own.size, "each secret needs its weight");
  require(!weights || !std::count(weights->data(), weights->data() + own.size, 0u),
          "weights must be positive");
  require(mode >= 0 && mode <= 2 && (rule.kind == Rule::tiles || Mode(mode) != Mode::hard),
          "bad mode");
  require(!rule.classes || !(weights || symmetric), "classes take no weights or symmetry");
  require(threads >= 1, "there must be a thread");
  interruptibly(
      [&](StopSignal& signal) {
        Problem problem(rule, Mode(mode), own, weights ? weights->data() : nullptr, all, threads,
                        signal);
        problem.large = own.size >= (rule.kind == Rule::tiles ? large : 2 * large);
        problem.drops_outdone = dominance;
        new (self) Engine(std::move(problem), symmetric, memory, threads);
      },
      polling(poll));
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
  nb::class_<Engine>(module, "Search")
      .def("__init__", create, "secrets"_a, "weights"_a.none(), "guesses"_a, "rule"_a.noconvert(),
           "mode"_a, "symmetric"_a, "memory"_a, "threads"_a = 1, "large"_a = 1000,
           "dominance"_a = true, "poll"_a = nb::none(), nb::keep_alive<1, 5>())
      .def_prop_ro("nodes", [](Engine& engine) { return engine.summed(&Search::nodes); })
      .def_prop_ro("work", [](Engine& engine) { return engine.summed(&Search::work); })
      .def("list_openers", &Engine::openers, "count"_a, "favour"_a.none(), "poll"_a.none(),
           "left"_a = kNoLimit)
      .def("try_guesses", &Engine::play, "guesses"_a, "left"_a, "cutoff"_a, "margin"_a, "deep"_a,
           "width"_a, "work_limit"_a, "poll"_a.none())
      .def("rescue", &Engine::rescue, "guesses"_a, "left"_a, "each"_a, "width"_a, "work_limit"_a)
      .def("totals", &Engine::totals, "path"_a, "candidate"_a, "guess"_a, "limit"_a, "width"_a,
           "work_limit"_a)
      .def("promising", &Engine::promising, "path"_a, "candidate"_a)
      .def("bound_parts", &Engine::parts, "guess"_a, "left"_a, "cutoff"_a, "known"_a)
      .def("solve_part", &Engine::solve_part, "guess"_a, "left"_a, "secret"_a, "cutoff"_a,
           "poll"_a.none())
      .def("tree", &Engine::tree, "guess"_a, "left"_a, "width"_a, "poll"_a.none());
}

}  // namespace unriddle::exact
