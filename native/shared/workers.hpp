// Threads, and stopping them.
#pragma once

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cstddef>
#include <functional>
#include <future>
#include <thread>
#include <vector>

namespace unriddle {

struct Stopped {};

// Long loops call `check` every millisecond or so, from any thread. On the thread that made the
// signal, it also runs `poll` now and then, which is how Ctrl-C and progress reach Python.
class StopSignal {
 public:
  static constexpr std::chrono::milliseconds kInterval{50};

  explicit StopSignal(std::function<void()> poll) : poll_(std::move(poll)) {}

  void stop() { stopped_.store(true, std::memory_order_relaxed); }

  void check() {
    if (stopped_.load(std::memory_order_relaxed)) throw Stopped{};
    if (std::this_thread::get_id() != owner_) return;
    const auto now = std::chrono::steady_clock::now();
    if (now - polled_ < kInterval) return;
    polled_ = now;
    poll_();
  }

 private:
  std::function<void()> poll_;
  std::atomic<bool> stopped_{false};
  std::thread::id owner_ = std::this_thread::get_id();
  std::chrono::steady_clock::time_point polled_ = std::chrono::steady_clock::now();
};

// Calls task(index, worker) for each index below `count`, in order of demand. The first exception
// stops the other workers and is thrown again here.
template <class Task>
void for_each_index(size_t count, int threads, StopSignal& signal, Task&& task) {
  std::atomic<size_t> next{0};
  auto work = [&](int worker) {
    try {
      for (size_t index; (index = next.fetch_add(1)) < count;) {
        signal.check();
        task(index, worker);
      }
    } catch (const Stopped&) {
      // Whoever stopped the signal reports the cause.
    } catch (...) {
      signal.stop();
      throw;
    }
  };
#if defined(__EMSCRIPTEN__)
  threads = 1;  // A browser's Python has no others.
#endif
  std::vector<std::future<void>> others;
  try {
    for (int worker = 1; size_t(worker) < std::min<size_t>(threads, count); ++worker) {
      others.push_back(std::async(std::launch::async, work, worker));
    }
    work(0);
    for (auto& other : others) {
      while (other.wait_for(StopSignal::kInterval) != std::future_status::ready) signal.check();
    }
  } catch (const Stopped&) {
  } catch (...) {
    signal.stop();
    throw;
  }
  for (auto& other : others) other.get();
  signal.check();
}

}  // namespace unriddle
