// What is known about the nodes seen so far, within a memory limit.
#pragma once

#include <array>
#include <mutex>

#include "exact/problem.hpp"

namespace unriddle::exact {

// Bounds on the least cost of a node, or of one guess at a node.
struct Bounds {
  Cost lower = 0;
  Cost upper = kImpossible;  // The cost of a real strategy.
  bool proved = true;        // Otherwise `lower` holds only for a search of the same width.
  bool scanned = false;      // Another scan would not raise `lower`.

  bool settled() const { return lower >= upper; }

  void merge(const Bounds& other) {
    // A proved bound never passes the cost of a real strategy.
    assert((!proved || lower <= other.upper) && (!other.proved || other.lower <= upper));
    if (other.lower > lower || (other.lower == lower && other.proved)) {
      lower = other.lower, proved = other.proved;
    }
    upper = std::min(upper, other.upper);
    lower = std::min(lower, upper);
    scanned |= other.scanned;
  }
};

// Everything that a node's cost depends on. Hits compare all of it; the hash only finds the place.
struct Key {
  std::span<const uint16_t> secrets;
  std::span<const std::byte> pool;  // As a list, or as bits.
  uint8_t left = 0;
  uint64_t hash = 0;

  Key() = default;
  Key(std::span<const uint16_t> secrets, const Node& node)
      : secrets(secrets),
        // A pool that has no bits is shorter than any that has, so the two cannot be confused.
        pool(node.pool_bits.empty() ? std::as_bytes(node.pool) : std::as_bytes(node.pool_bits)),
        // A guess for each secret is as good as no limit.
        left(uint8_t(size_t(node.left) >= secrets.size() ? kNoLimit : node.left)) {
    uint64_t sum = left + node.pool.size();
    for (uint16_t secret : secrets) sum = std::rotl(sum, 23) * 5 + secret;
    for (uint64_t bits : node.pool_bits) sum = std::rotl(sum, 23) + bits;
    for (size_t i = 0; node.pool_bits.empty() && i < node.pool.size(); ++i) {
      sum = std::rotl(sum, 23) + node.pool[i];
    }
    sum = (sum ^ sum >> 31) * 0x9E3779B97F4A7C15u;
    hash = (sum ^ sum >> 29) * 0xBF58476D1CE4E5B9u;
  }
};

class Memo {
 public:
  Memo(size_t bytes, bool shared)
      : words_(std::min<size_t>(bytes / kShards / 8, size_t{1} << 31)), shared_(shared) {}

  // Merges what is known into `bounds`, for a search of this width.
  void recall(const Key& key, uint32_t width, Bounds& bounds) {
    Shard& shard = shards_[key.hash >> 58];
    const auto lock = hold(shard);
    if (shard.slots.empty()) return;
    if (const Slot& slot = find(shard, key); slot.place) {
      bounds.merge(read(&shard.words[slot.place]).bounds(width));
    }
  }

  void store(const Key& key, uint32_t width, Bounds bounds) {
    Shard& shard = shards_[key.hash >> 58];
    const auto lock = hold(shard);
    Entry entry{};
    entry.secrets = uint16_t(key.secrets.size()), entry.pool = uint32_t(key.pool.size());
    entry.left = key.left, entry.hash = uint32_t(key.hash >> 24);
    uint32_t place = shard.slots.empty() ? 0 : find(shard, key).place;
    if (place) {
      bounds.merge(read(&shard.words[place]).bounds(width));
    } else {
      if (!make_room(shard, entry.words())) return;
      place = uint32_t(shard.words.size());
      find(shard, key) = {entry.hash, place};
      ++shard.entries;
      shard.words.resize(place + entry.words());
      auto* text = reinterpret_cast<char*>(&shard.words[place]) + sizeof(Entry);
      std::memcpy(text, key.secrets.data(), key.secrets.size_bytes());
      if (entry.pool) {
        std::memcpy(text + key.secrets.size_bytes(), key.pool.data(), key.pool.size_bytes());
      }
    }
    entry.lower = bounds.lower, entry.upper = bounds.upper, entry.scanned = bounds.scanned;
    entry.width = bounds.proved ? 0 : width;
    std::memcpy(&shard.words[place], &entry, sizeof entry);
  }

 private:
  static constexpr size_t kShards = 64;

  // Followed in memory by its secrets and its pool.
  struct Entry {
    Cost lower, upper;
    uint32_t hash, pool, width;  // Width 0: the lower bound is proved.
    uint16_t secrets;
    uint8_t left;
    bool scanned;

    size_t words() const { return (sizeof(Entry) + 2 * size_t{secrets} + pool + 7) / 8; }

    Bounds bounds(uint32_t asked) const {
      if (width && width != asked) return {0, upper};
      return {lower, upper, width == 0, scanned};
    }
  };

  struct Slot {
    uint32_t hash, place;  // Place 0: empty.
  };

  struct alignas(64) Shard {
    std::mutex mutex;
    std::vector<Slot> slots;
    std::vector<uint64_t> words;
    size_t entries = 0;
  };

  std::unique_lock<std::mutex> hold(Shard& shard) const {
    return shared_ ? std::unique_lock(shard.mutex) : std::unique_lock<std::mutex>();
  }

  static Entry read(const uint64_t* words) {
    Entry entry;
    std::memcpy(&entry, words, sizeof entry);
    return entry;
  }

  // The slot that holds the key, or the empty one where it belongs.
  static Slot& find(Shard& shard, const Key& key) {
    const uint32_t hash = uint32_t(key.hash >> 24);
    for (size_t i = hash;; ++i) {
      Slot& slot = shard.slots[i & (shard.slots.size() - 1)];
      if (!slot.place) return slot;
      if (slot.hash != hash) continue;
      const Entry entry = read(&shard.words[slot.place]);
      const auto* text = reinterpret_cast<const char*>(&shard.words[slot.place]) + sizeof(Entry);
      const size_t bytes = key.secrets.size_bytes();
      if (entry.secrets == key.secrets.size() && entry.pool == key.pool.size() &&
          entry.left == key.left && !std::memcmp(text, key.secrets.data(), bytes) &&
          (!entry.pool || !std::memcmp(text + bytes, key.pool.data(), key.pool.size_bytes()))) {
        return slot;
      }
    }
  }

  template <class Visit>
  static void for_each_entry(Shard& shard, Visit&& visit) {
    for (size_t place = 1; place < shard.words.size();) {
      const Entry entry = read(&shard.words[place]);
      visit(entry, place);
      place += entry.words();
    }
  }

  static void index(Shard& shard, size_t slots) {
    shard.slots.assign(slots, Slot{});
    shard.entries = 0;
    for_each_entry(shard, [&](const Entry& entry, size_t place) {
      size_t i = entry.hash;
      while (shard.slots[i & (slots - 1)].place) ++i;
      shard.slots[i & (slots - 1)] = {entry.hash, uint32_t(place)};
      ++shard.entries;
    });
  }

  // Frees half of a shard. Small nodes go first, being the cheapest to search again, and among
  // those of a size the oldest.
  static void evict(Shard& shard) {
    std::array<size_t, 17> doomed{};
    for_each_entry(shard, [&](const Entry& entry, size_t) {
      doomed[std::bit_width(entry.secrets)] += entry.words();
    });
    size_t owed = shard.words.size() / 2 + 1, end = 1;
    for (size_t& words : doomed) words = std::min(words, owed), owed -= words;
    for_each_entry(shard, [&](const Entry& entry, size_t place) {
      if (size_t& words = doomed[std::bit_width(entry.secrets)]) {
        words -= std::min(words, entry.words());
      } else {
        std::memmove(&shard.words[end], &shard.words[place], 8 * entry.words());
        end += entry.words();
      }
    });
    shard.words.resize(end);
    index(shard, shard.slots.size());
  }

  bool make_room(Shard& shard, size_t words) const {
    // An entry takes at least five words, and at most four slots of one word each.
    const size_t room = words_ * 5 / 9;
    if (words + 1 > room / 2) return false;
    if (shard.words.empty()) shard.words.push_back(0);
    if (shard.words.size() + words > room) evict(shard);
    if (const size_t needed = shard.words.size() + words; needed > shard.words.capacity()) {
      shard.words.reserve(std::min(room, 2 * needed + 64));
    }
    if (2 * shard.entries >= shard.slots.size()) {
      index(shard, std::max<size_t>(16, 2 * shard.slots.size()));
    }
    return true;
  }

  std::array<Shard, kShards> shards_;
  size_t words_;  // The allowance of each shard.
  bool shared_;
};

}  // namespace unriddle::exact
