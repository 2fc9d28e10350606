// Searches all strings of some symbols for the one whose tiles split the secrets best.
#include <array>
#include <optional>

#include "probing/judge.hpp"
#include "shared/binding.hpp"
#include "shared/random.hpp"

namespace unriddle {
namespace {

using Probe = std::array<uint8_t, kMaxLength>;

// The steps from one probe to the next: swap two free positions, or change the symbol of one.
struct Steps {
  int length;
  std::vector<int> free;
  // The fewest copies of each symbol.
  std::vector<uint8_t> least;

  bool take(Probe& probe, Random& random) const {
    const auto place = [&] { return free[random.below(int(free.size()))]; };
    const Probe before = probe;
    const int first = place(), kind = random.below(4);
    if (kind >= 2) {
      const uint8_t old = probe[first];
      if (std::count(probe.data(), probe.data() + length, old) <= least[old]) return false;
      probe[first] = uint8_t(random.below(int(least.size())));
    }
    if (kind <= 2) std::swap(probe[first], probe[place()]);
    return probe != before;
  }
};

struct Effort {
  // Blocks of secrets to score. Trying a step counts as one too.
  int64_t work;
  // How much worse a step may be at first, in thousandths of the cost. It falls to nothing.
  int64_t heat;
};

// Suits costs in thousandths of a guess, and secrets in random order.
constexpr double kNoise = 2000;

// Simulated annealing. Most steps are plainly bad, so a probe is dropped as soon as it has fallen
// well behind the current one on the secrets seen so far.
Probe anneal(Probe probe, Judge& judge, const Steps& steps, Effort effort, Random random,
             StopSignal& signal) {
  const size_t blocks = judge.blocks();
  Trail trail(blocks), tried(blocks);
  int64_t cost = judge.weigh(probe.data(), trail), lowest = cost;
  Probe best = probe;
  for (int64_t left = effort.work, check = left; --left > 0 && lowest > 0;) {
    if (left < check) signal.check(), check = left - 10'000;
    Probe next = probe;
    if (!steps.take(next, random)) continue;
    const int64_t warmth = (effort.heat * left / effort.work + 1) * random.below(1024);
    const int64_t leeway = cost * warmth / 1'024'000;
    const auto hopeless = [&](size_t block, int64_t so_far) {
      --left;
      const int64_t behind = so_far - trail[block] - trail[block] * warmth / 1'024'000;
      if (so_far > cost + leeway) return true;
      // The noise in `behind` grows as the root of the cost so far, and fades towards the end.
      const double noise = kNoise * double(so_far) * double(blocks - block);
      return behind > 0 && double(behind) * double(behind) * double(blocks) > noise;
    };
    if (!judge.weigh(next.data(), tried, hopeless)) continue;
    probe = next, cost = tried.back();
    trail.swap(tried);
    if (cost < lowest) lowest = cost, best = probe;
  }
  return best;
}

// Calls task(index, judge, signal) for each guess.
template <class Task>
void for_each_guess(Codes guesses, Codes secrets, Row<int64_t> rises, int threads, Task&& task) {
  require(guesses.length == secrets.length, "guesses and secrets differ in length");
  require(secrets.size >= 1 && secrets.size < 1u << 28, "expected some secrets");
  require(rises.size() >= secrets.size, "expected a rise in cost for each size");
  require(*std::min_element(rises.data(), rises.data() + rises.size()) >= 0, "costs must not fall");
  require(threads >= 1, "expected a thread");
  interruptibly([&](StopSignal& signal) {
    const Columns columns(secrets);
    std::vector<std::optional<Judge>> judges(threads);
    for_each_index(guesses.size, threads, signal, [&](size_t index, int worker) {
      if (!judges[worker]) judges[worker].emplace(columns, secrets.length, rises.data());
      task(index, *judges[worker], signal);
    });
  });
}

auto weigh(Table<uint8_t> guess_table, Table<uint8_t> secrets, Row<int64_t> rises, int threads) {
  const Codes guesses = as_codes(guess_table);
  std::vector<int64_t> out(guesses.size);
  for_each_guess(guesses, as_codes(secrets), rises, threads,
                 [&](size_t index, Judge& judge, StopSignal&) {
                   Trail trail(judge.blocks());
                   out[index] = judge.weigh(guesses[index], trail);
                 });
  return to_numpy(std::move(out));
}

auto climb(Table<uint8_t> start_table, Table<uint8_t> secrets, Row<int64_t> rises,
           Row<uint8_t> fixed, Row<uint8_t> least, int64_t work, int heat, uint64_t seed,
           int threads) {
  const Codes starts = as_codes(start_table);
  const int length = starts.length;
  std::vector<uint8_t> out(starts.data, starts.data + starts.size * length);
  require(fixed.size() == size_t(length), "expected a flag for each position");
  require(std::all_of(out.begin(), out.end(), [&](uint8_t s) { return s < least.size(); }),
          "expected a least number for each symbol");
  require(work < int64_t{1} << 40 && heat >= 0 && heat <= 1000, "effort out of range");
  Steps steps{length, {}, {least.data(), least.data() + least.size()}};
  for (int p = 0; p < length; ++p) {
    if (!fixed(p)) steps.free.push_back(p);
  }
  const Effort effort{steps.free.empty() ? 0 : work, heat};
  for_each_guess(starts, as_codes(secrets), rises, threads,
                 [&](size_t index, Judge& judge, StopSignal& signal) {
                   Probe probe{};
                   std::copy_n(starts[index], length, probe.begin());
                   probe = anneal(probe, judge, steps, effort, {seed + index}, signal);
                   std::copy_n(probe.begin(), length, &out[index * length]);
                 });
  return to_numpy(std::move(out));
}

}  // namespace
}  // namespace unriddle

NB_MODULE(_probing, m) {
  m.def("weigh", unriddle::weigh);
  m.def("climb", unriddle::climb);
}
