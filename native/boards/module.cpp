#include <nanobind/stl/vector.h>

#include <unordered_map>

#include "boards/endgame.hpp"
#include "boards/playouts.hpp"
#include "shared/binding.hpp"

namespace unriddle {
namespace {

using GivenCharges = std::tuple<double, double, double>;

std::vector<Board> as_boards(const std::vector<Row<int32_t>>& given, Codes secrets,
                             const Row<double>& weights) {
  require(weights.size() == secrets.size, "each secret needs a weight");
  for (size_t i = 0; i < weights.size(); ++i) require(weights(i) >= 1, "a weight is below 1");
  std::vector<Board> boards;
  for (const auto& row : given) {
    const Board& board = boards.emplace_back(row.data(), row.data() + row.size());
    require(!board.empty() && board.size() <= secrets.size, "a board has no candidate, or repeats");
    for (int32_t id : board) require(id >= 0 && size_t(id) < secrets.size, "no such secret");
  }
  return boards;
}

auto costs(const GivenRule& given, Table<uint8_t> guess_table, Table<uint8_t> secret_table,
           Row<double> weights, const std::vector<Row<int32_t>>& lists, Row<int32_t> copies,
           GivenCharges charges) {
  const Codes secrets = as_codes(secret_table), guesses = as_codes(guess_table);
  const Rule rule = as_rule(given, guesses, secrets);
  require(copies.size() == lists.size(), "each board needs its number of copies");
  for (size_t b = 0; b < copies.size(); ++b) require(copies(b) > 0, "a board has no copy");
  Spread spread;
  for (const Board& board : as_boards(lists, secrets, weights)) spread.add(board);
  Judge judge(rule, secrets, weights.data(), guesses, false);
  judge.load(spread);
  return to_numpy(interruptibly([&](StopSignal& signal) {
    std::vector<double> costs;
    for (size_t g = 0; g < guesses.size; ++g, signal.check()) {
      costs.push_back(judge.cost(secrets.size + g,
                                 std::apply([](auto... each) { return Charges{each...}; }, charges),
                                 copies.data()));
    }
    return costs;
  }));
}

// Board b has the candidates lists[kinds[b]], and each deal has a place in that list for it.
auto play_out(const GivenRule& given, Table<uint8_t> guess_table, Table<uint8_t> probe_table,
              Table<uint8_t> secret_table, Row<double> weights,
              const std::vector<Row<int32_t>>& given_lists, Row<int32_t> kinds,
              Table<int32_t> deals, GivenCharges charges, int64_t work) {
  const Codes secrets = as_codes(secret_table), guesses = as_codes(guess_table);
  const Codes probes = as_codes(probe_table);
  const Rule rule = as_rule(given, guesses, secrets);
  for (Codes codes : {probes, secrets}) as_rule(given, codes, secrets);
  const auto lists = as_boards(given_lists, secrets, weights);
  require(deals.shape(1) == kinds.size(), "a deal needs a secret for each board");
  for (size_t b = 0; b < kinds.size(); ++b) {
    require(size_t(kinds(b)) < lists.size(), "no such list");
    for (size_t d = 0; d < deals.shape(0); ++d) {
      require(size_t(deals(d, b)) < lists[kinds(b)].size(), "no such candidate");
    }
  }
  std::vector<int32_t> turns;
  std::vector<double> lucks;
  Judge judge(rule, secrets, weights.data(), probes, true);
  Playout playout(judge, secrets.size, secrets.size + probes.size,
                  std::apply([](auto... each) { return Charges{each...}; }, charges));
  interruptibly([&](StopSignal& signal) {
    // The first split is shared by all the deals.
    struct First {
      std::vector<Board> parts;
      std::vector<int32_t> part_of;
      int32_t won = -1;
      double chance = 0;
    };
    Judge opening(rule, secrets, weights.data(), guesses, false);
    Spread spread;
    std::vector<First> firsts(guesses.size * lists.size());
    for (size_t k = 0; k < lists.size(); ++k) {
      spread.clear(), spread.add(lists[k]), opening.load(spread);
      for (size_t g = 0; g < guesses.size; ++g) {
        First& first = firsts[g * lists.size() + k];
        std::unordered_map<uint32_t, int32_t> places;
        opening.score(secrets.size + g);
        for (size_t i = 0; i < lists[k].size(); ++i) {
          const auto [at, is_new] = places.try_emplace(opening.clues[i], first.parts.size());
          if (is_new) first.parts.emplace_back();
          first.parts[at->second].push_back(lists[k][i]), first.part_of.push_back(at->second);
          if (at->first == rule.win()) first.won = at->second, first.chance += opening.chances[i];
        }
      }
    }
    std::vector<int32_t> hidden;
    for (size_t d = 0; d < deals.shape(0) && (!d || judge.work < work); ++d, signal.check()) {
      for (size_t g = 0; g < guesses.size; ++g) {
        double luck = 0;
        spread.clear(), hidden.clear();
        for (size_t b = 0; b < kinds.size(); ++b) {
          const First& first = firsts[g * lists.size() + kinds(b)];
          const int32_t part = first.part_of[deals(d, b)];
          luck += (part == first.won) - first.chance;
          if (part == first.won) continue;
          spread.add(first.parts[part]), hidden.push_back(lists[kinds(b)][deals(d, b)]);
        }
        const auto end = playout.finish(spread, hidden);
        turns.push_back(1 + end.turns), lucks.push_back(luck + end.luck);
      }
    }
  });
  return std::tuple(to_numpy(std::move(turns)), to_numpy(std::move(lucks)));
}

// The tolls of the guesses `asked`, or none if the work runs out. With `best_only`, each is -1
// unless it beats all before it.
auto endgame(const GivenRule& given, Table<uint8_t> guess_table, size_t secret_count,
             Table<uint8_t> deal_table, Row<int64_t> weights, Row<int32_t> asked, int left,
             bool best_only, int64_t work) {
  const Codes guesses = as_codes(guess_table), deals = as_codes(deal_table);
  const Codes secrets{guesses.data, secret_count, guesses.length};
  require(secrets.size > 0 && secrets.size <= std::min(guesses.size, Endgame::kMaxSecrets) &&
              size_t(deals.length) <= Endgame::kMaxBoards,
          "too many secrets or boards");
  require(deals.size > 0 && weights.size() == deals.size && left >= 1, "bad deals or limit");
  require(std::all_of(deals[0], deals[deals.size], [&](uint8_t s) { return s < secrets.size; }),
          "no such secret");
  for (size_t i = 0; i < asked.size(); ++i) require(size_t(asked(i)) < guesses.size, "no guess");
  const Rule rule = as_rule(given, guesses, secrets);
  require(!rule.classes, "a guess may win for one secret only");
  return to_numpy(interruptibly([&](StopSignal& signal) -> std::vector<int64_t> {
    Endgame search(rule, guesses, secrets, deals, weights.data(), work, signal);
    std::vector<int64_t> tolls(2 * asked.size(), -1);
    const Toll probing = search.probe_bound(left);
    Toll cutoff = Endgame::kNever;
    try {
      for (size_t i = 0; i < asked.size(); ++i) {
        const int32_t guess = asked(i);
        const bool probe = size_t(guess) >= secrets.size;
        if (best_only && probe && (probing >= cutoff || search.repeats(guess))) continue;
        const Toll toll = search.play(guess, left, cutoff);
        if (toll >= cutoff) continue;
        tolls[2 * i] = toll.lost, tolls[2 * i + 1] = toll.total;
        if (best_only) cutoff = toll;
      }
    } catch (const Endgame::OutOfWork&) {
      return {};
    }
    return tolls;
  }));
}

}  // namespace
}  // namespace unriddle

NB_MODULE(_boards, m) {
  using namespace unriddle;
  m.attr("MAX_SECRETS") = Endgame::kMaxSecrets;
  m.attr("MAX_BOARDS") = Endgame::kMaxBoards;
  m.attr("TRIED") = Playout::kTried;
  m.def("judge", costs);
  m.def("play_out", play_out);
  m.def("endgame", endgame);
}
