// Splits weighted secrets by the clue that a guess is shown, where that clue is a matter of chance.
//
// The guess and a secret give a true clue, and a channel says how likely each shown clue then is
// (unriddle/model/chance.py). A part holds the secrets that may lead to one shown clue, each
// reweighted by its chance of doing so. So unlike an ordinary game's parts, these overlap.
#pragma once

#include <cmath>
#include <cstdint>
#include <vector>

namespace unriddle {

// The sums that describe a set of weighted secrets.
struct WeightedPart {
  double weight = 0;
  // The sum of w * log2(w) over the weights w, from which the entropy follows.
  double log_sum = 0;
  // The greatest weight, and its log2.
  double heaviest = 0;
  double log_heaviest = 0;
  uint32_t size = 0;

  static WeightedPart of_one(double weight) {
    const double logarithm = std::log2(weight);
    return {weight, weight * logarithm, weight, logarithm, 1};
  }

  // Adds the secrets of another part, with their weights multiplied by `chance`.
  void add(const WeightedPart& other, double chance, double log_chance) {
    weight += chance * other.weight;
    log_sum += chance * (other.log_sum + log_chance * other.weight);
    const bool heavier = chance * other.heaviest > heaviest;
    heaviest = heavier ? chance * other.heaviest : heaviest;
    log_heaviest = heavier ? log_chance + other.log_heaviest : log_heaviest;
    size += other.size;
  }

  // The entropy of the secrets, in bits.
  double entropy() const { return std::log2(weight) - log_sum / weight; }

  // The entropy of the secrets other than the heaviest, which must have some weight.
  double entropy_of_rest() const {
    const double rest = weight - heaviest;
    return std::log2(rest) - (log_sum - heaviest * log_heaviest) / rest;
  }
};

// Parts that are numbered by a clue. Clearing them takes time only for those that are in use.
class PartsByClue {
 public:
  explicit PartsByClue(size_t clues) : parts_(clues), used_(clues + 1) {}

  void add(uint32_t clue, const WeightedPart& secrets, double chance, double log_chance) {
    // The clue is written always, and kept only if it is new, since a branch would be mispredicted.
    used_[count_] = clue;
    count_ += parts_[clue].size == 0;
    parts_[clue].add(secrets, chance, log_chance);
  }

  // Calls visit(clue, part) for each part that has a secret, and empties them all.
  template <class Visit>
  void drain(Visit&& visit) {
    for (size_t i = 0; i < count_; ++i) {
      visit(used_[i], parts_[used_[i]]);
      parts_[used_[i]] = {};
    }
    count_ = 0;
  }

 private:
  std::vector<WeightedPart> parts_;
  std::vector<uint32_t> used_;
  size_t count_ = 0;
};

// A view of a channel's arrays, which have a row of `width` outcomes for each true clue.
struct NoisyChannel {
  const uint32_t* shown;
  const double* chances;
  const double* log_chances;
  size_t true_clues, shown_clues, width;
};

// Finds the parts of one guess after another, for one set of secrets.
class ChanceSplitter {
 public:
  ChanceSplitter(const NoisyChannel& channel, const double* weights, size_t secrets)
      : channel_(channel), by_true_clue_(channel.true_clues), by_shown_clue_(channel.shown_clues) {
    for (size_t i = 0; i < secrets; ++i) secrets_.push_back(WeightedPart::of_one(weights[i]));
  }

  // Calls visit(shown clue, part) for each part, given the true clue of each secret.
  template <class Visit>
  void split(const uint32_t* true_clues, Visit&& visit) {
    // Secrets with one true clue go through the channel together.
    for (size_t i = 0; i < secrets_.size(); ++i) {
      by_true_clue_.add(true_clues[i], secrets_[i], 1, 0);
    }
    by_true_clue_.drain([&](uint32_t clue, const WeightedPart& group) {
      const size_t end = (clue + 1) * channel_.width;
      for (size_t i = clue * channel_.width; i < end && channel_.chances[i] > 0; ++i) {
        by_shown_clue_.add(channel_.shown[i], group, channel_.chances[i], channel_.log_chances[i]);
      }
    });
    by_shown_clue_.drain(visit);
  }

 private:
  NoisyChannel channel_;
  std::vector<WeightedPart> secrets_;
  PartsByClue by_true_clue_, by_shown_clue_;
};

}  // namespace unriddle
