// The Python extension `_chance`: compares guesses in a game whose clues are a matter of chance.
//
// A guess splits the weighted secrets into overlapping parts, one for each clue that may be shown
// (parts.hpp). Each function here scores many guesses, and sums something over the parts of each.
// The weights must add up to 1, so that a part's weight is the chance of its clue.
//
// unriddle/kernels/chance.py is the wrapper, and says what the sums mean.
// tests/kernels/test_chance.py checks them against plain Python.
#include <algorithm>

#include "chance/parts.hpp"
#include "shared/binding.hpp"

namespace unriddle {
namespace {

// The shown clues and their chances, with a row for each true clue. Any zero chances come last.
using ChannelArgument = std::tuple<Array2D<uint32_t>, Array2D<double>, Array2D<double>>;

NoisyChannel as_channel(const ChannelArgument& given) {
  const auto& [shown, chances, log_chances] = given;
  require(shown.size() > 0 && shown.size() == chances.size() && shown.size() == log_chances.size(),
          "expected a chance for each shown clue");
  const size_t highest = *std::max_element(shown.data(), shown.data() + shown.size());
  return {shown.data(),   chances.data(), log_chances.data(),
          shown.shape(0), highest + 1,    shown.shape(1)};
}

// Returns `kSums` numbers for each guess, which start at 0. For each of the guess's parts,
// add(sums, shown clue, part) may change them.
template <size_t kSums, class Add>
auto sum_over_parts(const RuleArgument& given_rule, Array2D<uint8_t> guess_table,
                    Array2D<uint8_t> secret_table, Array1D<double> weights,
                    const ChannelArgument& given_channel, Add&& add) {
  const Codes guesses = as_codes(guess_table), secrets = as_codes(secret_table);
  const Rule rule = as_rule(given_rule, guesses, secrets);
  const NoisyChannel channel = as_channel(given_channel);
  require(secrets.size >= 1 && weights.size() == secrets.size, "expected a weight for each secret");
  std::vector<double> sums(kSums * guesses.size);
  run_interruptibly([&](StopSignal& signal) {
    const CodeColumns columns(secrets);
    ChanceSplitter splitter(channel, weights.data(), secrets.size);
    std::vector<uint32_t> true_clues(padded(secrets.size));
    for (size_t guess = 0; guess < guesses.size; ++guess) {
      if (guess % 64 == 0) signal.check();
      vectorized_packs([&](auto register_bytes) {
        score_all(register_bytes, rule, guesses[guess], columns, true_clues.data());
      });
      require(*std::max_element(&true_clues[0], &true_clues[0] + secrets.size) < channel.true_clues,
              "a clue is not in the channel");
      splitter.split(true_clues.data(), [&](uint32_t clue, const WeightedPart& part) {
        add(&sums[kSums * guess], clue, part);
      });
    }
  });
  return to_numpy(std::move(sums));
}

// Returns four numbers for each guess: the size of its largest part, the expected size, the
// expected entropy, and the number of parts.
auto split_figures(const RuleArgument& rule, Array2D<uint8_t> guesses, Array2D<uint8_t> secrets,
                   Array1D<double> weights, const ChannelArgument& channel) {
  const auto add = [](double* sums, uint32_t, const WeightedPart& part) {
    sums[0] = std::max<double>(sums[0], part.size);
    sums[1] += part.weight * part.size;
    if (part.size > 1) sums[2] += part.weight * part.entropy();
    sums[3] += 1;
  };
  return sum_over_parts<4>(rule, guesses, secrets, weights, channel, add);
}

// Returns three numbers for each guess: the further guesses expected, the chance of losing, and the
// chance of a part that has over two secrets.
//
// In each part that is not won, the heaviest secret is guessed next. `after_miss` says what follows
// if that is wrong. Its row i has the further guesses and the chance of losing when the entropy of
// the other secrets is i / rows_per_bit. Row 0 is for a single other secret. A part of at most
// `safe_size` secrets is never lost.
auto forecasts(const RuleArgument& rule, Array2D<uint8_t> guesses, Array2D<uint8_t> secrets,
               Array1D<double> weights, const ChannelArgument& channel, uint32_t win,
               Array2D<double> after_miss, double rows_per_bit, uint32_t safe_size) {
  require(after_miss.shape(0) >= 2 && after_miss.shape(1) == 2, "expected rows of two figures");
  const double* table = after_miss.data();
  const double last_row = double(after_miss.shape(0) - 1);
  const auto add = [=](double* sums, uint32_t clue, const WeightedPart& part) {
    if (clue == win) return;
    const double miss = part.weight - part.heaviest;
    double further = table[0], lost = table[1];
    if (part.size > 2) {
      sums[2] += part.weight;
      // If rounding has swallowed the other secrets' weight, they have no entropy to speak of.
      const double entropy = miss > 0 ? part.entropy_of_rest() : 0;
      const double place = std::clamp(entropy * rows_per_bit, 0.0, last_row);
      const double row = std::min(std::floor(place), last_row - 1);
      const double* below = table + 2 * size_t(row);
      further = below[0] + (place - row) * (below[2] - below[0]);
      lost = below[1] + (place - row) * (below[3] - below[1]);
    }
    sums[0] += part.weight + miss * further;
    if (part.size > safe_size) sums[1] += miss * lost;
  };
  return sum_over_parts<3>(rule, guesses, secrets, weights, channel, add);
}

}  // namespace
}  // namespace unriddle

NB_MODULE(_chance, m) {
  m.def("split_figures", unriddle::split_figures);
  m.def("forecasts", unriddle::forecasts);
}
