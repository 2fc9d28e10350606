#include "common/binding.hpp"

namespace unriddle {
namespace {

auto clues(bool tiles, Table<uint8_t> guess_table, Table<uint8_t> secret_table) {
  const Codes guess = as_codes(guess_table), secrets = as_codes(secret_table);
  require(guess.size == 1 && guess.length == secrets.length, "expected one guess of that length");
  std::vector<uint32_t> out(padded(secrets.size));
  interruptibly([&](Watch&) {
    constexpr size_t kChunk = 8 * kLanes;
    Columns columns;
    for (size_t start = 0; start < secrets.size; start += kChunk) {
      columns.assign(std::min(kChunk, secrets.size - start), secrets.length,
                     [&](size_t i) { return secrets[start + i]; });
      vectorized([&] { score_all({tiles, secrets.length}, guess[0], columns, &out[start]); });
    }
  });
  out.resize(secrets.size);
  return to_numpy(std::move(out));
}

}  // namespace
}  // namespace unriddle

NB_MODULE(_scoring, m) { m.def("clues", unriddle::clues); }
