// The transposition table: a cache of bounds on the costs of the nodes searched so far.
//
// Different guesses often lead to the same node. CRANE and then SLOTH leaves the same secrets as
// SLOTH and then CRANE, so what was learned on one path serves on the other. The table keeps within
// a memory limit by evicting entries, which can cost time but never makes a bound wrong.
//
// A node is a position of the game: the secrets that are still possible, the legal guesses, and the
// number of guesses left. Its cost is the least total, over those secrets, of the guesses needed to
// find each one times its weight. The width of a search is how many guesses it tries at each node.
// A lower bound from a search that left guesses out is not proved, and is only reused at the same
// width.
#pragma once

#include <array>
#include <mutex>

#include "exact/problem.hpp"

namespace unriddle::exact {

// Bounds on the least cost of a node, or of one guess at a node.
struct Bounds {
  Cost lower = 0;
  // The cost of a strategy that was found, or kImpossible if none was.
  Cost upper = kImpossible;
  // If this is false, `lower` holds only for a search of the same width.
  bool proved = true;
  // Whether `lower` already includes the least of the quick bounds on all the guesses (a scan, in
  // guess_bounds.hpp), so that another scan would add nothing.
  bool scanned = false;

  // Return whether the bounds have met, so that there is nothing more to search for.
  bool settled() const { return lower >= upper; }

  // Keep the tighter of each bound. Of two equal lower bounds, prefer one that is proved.
  void merge(const Bounds& other) {
    // A proved bound never passes the cost of a real strategy.
    assert((!proved || lower <= other.upper) && (!other.proved || other.lower <= upper));
    if (other.lower > lower || (other.lower == lower && other.proved)) {
      lower = other.lower;
      proved = other.proved;
    }
    upper = std::min(upper, other.upper);
    lower = std::min(lower, upper);
    scanned |= other.scanned;
  }
};

// Everything that a node's cost depends on. A look-up compares all of it, and uses the hash only to
// find the slot, so a collision cannot give a wrong result.
struct NodeKey {
  std::span<const uint16_t> secrets;
  std::span<const std::byte> legal_guesses;  // The bytes of their list, or of their bitset.
  uint8_t guesses_left = 0;
  uint64_t hash = 0;

  NodeKey() = default;
  // Make the key of a node. `secrets` is the node's own list, or a canonical form of it that
  // symmetric nodes share (see symmetry_reduction.hpp).
  NodeKey(std::span<const uint16_t> secrets, const Node& node)
      : secrets(secrets),
        // The legal guesses are a list only where that takes fewer bytes than a bitset. So a list
        // never has the same bytes as a bitset.
        legal_guesses(node.legal_bits.empty() ? std::as_bytes(node.legal_guesses)
                                              : std::as_bytes(node.legal_bits)),
        // Having a guess for each secret is as good as having no limit.
        guesses_left(
            uint8_t(size_t(node.guesses_left) >= secrets.size() ? kNoLimit : node.guesses_left)) {
    uint64_t sum = guesses_left + node.legal_guesses.size();
    for (uint16_t secret : secrets) sum = std::rotl(sum, 23) * 5 + secret;
    for (uint64_t bits : node.legal_bits) sum = std::rotl(sum, 23) + bits;
    for (size_t i = 0; node.legal_bits.empty() && i < node.legal_guesses.size(); ++i) {
      sum = std::rotl(sum, 23) + node.legal_guesses[i];
    }
    // Mix the bits, so that any range of them can choose a shard or a slot.
    sum = (sum ^ sum >> 31) * kFibonacciHash;
    hash = (sum ^ sum >> 29) * 0xBF58476D1CE4E5B9u;
  }
};

// A hash table from `NodeKey` to `Bounds`. The top six bits of the hash choose one of 64 shards,
// each with its own lock, so that threads seldom wait for one another.
class TranspositionTable {
 public:
  // Make a table that holds up to about `bytes`. It takes locks only if `thread_safe` is set. A
  // shard holds at most 2^31 words of 64 bits, so that an offset fits 32 bits.
  TranspositionTable(size_t bytes, bool thread_safe)
      : words_per_shard_(std::min<size_t>(bytes / kShards / 8, size_t{1} << 31)),
        thread_safe_(thread_safe) {}

  // Merge into `bounds` whatever is stored for this key and holds for a search of this width.
  void recall(const NodeKey& key, uint32_t width, Bounds& bounds) {
    Shard& shard = shards_[key.hash >> 58];
    const auto lock = lock_if_needed(shard);
    if (shard.slots.empty()) return;
    if (const Slot& slot = find_slot(shard, key); slot.offset) {
      bounds.merge(read_entry(&shard.words[slot.offset]).bounds(width));
    }
  }

  // Merge bounds, found by a search of this width, into the key's entry. A key that is too large
  // for its shard is not stored. If the entry has an unproved lower bound from another width, that
  // is discarded.
  void store(const NodeKey& key, uint32_t width, Bounds bounds) {
    Shard& shard = shards_[key.hash >> 58];
    const auto lock = lock_if_needed(shard);
    Entry entry{};
    entry.secret_count = uint16_t(key.secrets.size());
    entry.legal_bytes = uint32_t(key.legal_guesses.size());
    entry.guesses_left = key.guesses_left;
    entry.hash = uint32_t(key.hash >> 24);
    uint32_t offset = shard.slots.empty() ? 0 : find_slot(shard, key).offset;
    if (offset) {
      bounds.merge(read_entry(&shard.words[offset]).bounds(width));
    } else {
      if (!make_room(shard, entry.words())) return;
      offset = uint32_t(shard.words.size());
      find_slot(shard, key) = {entry.hash, offset};
      ++shard.entries;
      shard.words.resize(offset + entry.words());
      auto* key_data = reinterpret_cast<char*>(&shard.words[offset]) + sizeof(Entry);
      std::memcpy(key_data, key.secrets.data(), key.secrets.size_bytes());
      if (entry.legal_bytes) {
        std::memcpy(key_data + key.secrets.size_bytes(), key.legal_guesses.data(),
                    key.legal_guesses.size_bytes());
      }
    }
    entry.lower = bounds.lower;
    entry.upper = bounds.upper;
    entry.scanned = bounds.scanned;
    entry.width = bounds.proved ? 0 : width;
    std::memcpy(&shard.words[offset], &entry, sizeof entry);
  }

 private:
  static constexpr size_t kShards = 64;

  // The header of a stored node. The bytes of its secrets and of its legal guesses follow it.
  struct Entry {
    Cost lower, upper;
    uint32_t hash;  // Bits 24 to 55 of the key's hash, which choose the slot.
    uint32_t legal_bytes;
    uint32_t width;  // The width of search for which `lower` holds, or 0 if it is proved.
    uint16_t secret_count;
    uint8_t guesses_left;
    bool scanned;

    // Return the size of the header and its key together, in 64-bit words.
    size_t words() const {
      return (sizeof(Entry) + 2 * size_t{secret_count} + legal_bytes + 7) / 8;
    }

    // Return the bounds that hold for a search of this width. The upper bound always does.
    Bounds bounds(uint32_t search_width) const {
      if (width && width != search_width) return {0, upper};
      return {lower, upper, width == 0, scanned};
    }
  };

  // A cell of a shard's hash table, which points to an entry.
  struct Slot {
    uint32_t hash;
    uint32_t offset;  // Where the entry starts in the shard's `words`, or 0 if the slot is empty.
  };

  // One independent part of the table. It is aligned so that no two locks share a cache line.
  struct alignas(64) Shard {
    std::mutex mutex;
    std::vector<Slot> slots;  // Open addressing with linear probing. The size is a power of two.
    std::vector<uint64_t> words;  // The entries, oldest first, after one unused word.
    size_t entries = 0;
  };

  std::unique_lock<std::mutex> lock_if_needed(Shard& shard) const {
    return thread_safe_ ? std::unique_lock(shard.mutex) : std::unique_lock<std::mutex>();
  }

  static Entry read_entry(const uint64_t* words) {
    Entry entry;
    std::memcpy(&entry, words, sizeof entry);
    return entry;
  }

  // Return the slot that holds the key, or else the empty one where it belongs.
  static Slot& find_slot(Shard& shard, const NodeKey& key) {
    const uint32_t hash = uint32_t(key.hash >> 24);
    for (size_t i = hash;; ++i) {
      Slot& slot = shard.slots[i & (shard.slots.size() - 1)];
      if (!slot.offset) return slot;
      if (slot.hash != hash) continue;
      const Entry entry = read_entry(&shard.words[slot.offset]);
      const auto* key_data =
          reinterpret_cast<const char*>(&shard.words[slot.offset]) + sizeof(Entry);
      const size_t bytes = key.secrets.size_bytes();
      if (entry.secret_count == key.secrets.size() &&
          entry.legal_bytes == key.legal_guesses.size() && entry.guesses_left == key.guesses_left &&
          !std::memcmp(key_data, key.secrets.data(), bytes) &&
          (!entry.legal_bytes || !std::memcmp(key_data + bytes, key.legal_guesses.data(),
                                              key.legal_guesses.size_bytes()))) {
        return slot;
      }
    }
  }

  // Call visit(entry, offset) for each entry of a shard, oldest first.
  template <class Visit>
  static void for_each_entry(Shard& shard, Visit&& visit) {
    for (size_t offset = 1; offset < shard.words.size();) {
      const Entry entry = read_entry(&shard.words[offset]);
      visit(entry, offset);
      offset += entry.words();
    }
  }

  // Replace a shard's hash table by one with this many slots, and insert every entry again.
  static void rebuild_slots(Shard& shard, size_t slots) {
    shard.slots.assign(slots, Slot{});
    shard.entries = 0;
    for_each_entry(shard, [&](const Entry& entry, size_t offset) {
      size_t i = entry.hash;
      while (shard.slots[i & (slots - 1)].offset) ++i;
      shard.slots[i & (slots - 1)] = {entry.hash, uint32_t(offset)};
      ++shard.entries;
    });
  }

  // Free half of a shard's words. Small nodes go first, being the cheapest to search again, and
  // among those of about the same size, the oldest.
  static void evict(Shard& shard) {
    // Group the entries by the bit width of their number of secrets, and sum each group's words.
    std::array<size_t, 17> words_to_free{};
    for_each_entry(shard, [&](const Entry& entry, size_t) {
      words_to_free[std::bit_width(entry.secret_count)] += entry.words();
    });
    // Take the words to be freed from the smallest groups, and then close up the other entries.
    size_t still_to_free = shard.words.size() / 2 + 1, end = 1;
    for (size_t& words : words_to_free) {
      words = std::min(words, still_to_free);
      still_to_free -= words;
    }
    for_each_entry(shard, [&](const Entry& entry, size_t offset) {
      if (size_t& words = words_to_free[std::bit_width(entry.secret_count)]) {
        words -= std::min(words, entry.words());
      } else {
        std::memmove(&shard.words[end], &shard.words[offset], 8 * entry.words());
        end += entry.words();
      }
    });
    shard.words.resize(end);
    rebuild_slots(shard, shard.slots.size());
  }

  // Prepare a shard to take a new entry of this many words, by evicting or growing as needed.
  // Return false if the entry is too large to keep.
  bool make_room(Shard& shard, size_t words) const {
    // An entry takes at least five words, and at most four slots of one word each. So entries may
    // have five ninths of the allowance.
    const size_t room = words_per_shard_ * 5 / 9;
    if (words + 1 > room / 2) return false;
    if (shard.words.empty()) shard.words.push_back(0);
    if (shard.words.size() + words > room) evict(shard);
    if (const size_t needed = shard.words.size() + words; needed > shard.words.capacity()) {
      shard.words.reserve(std::min(room, 2 * needed + 64));
    }
    if (2 * shard.entries >= shard.slots.size()) {
      rebuild_slots(shard, std::max<size_t>(16, 2 * shard.slots.size()));
    }
    return true;
  }

  std::array<Shard, kShards> shards_;
  size_t words_per_shard_;  // The memory allowance of each shard, in 64-bit words.
  bool thread_safe_;
};

}  // namespace unriddle::exact
