// A parallel loop, and the signal that stops its threads after an error or Ctrl-C.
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

// The exception that unwinds a thread once its `StopSignal` has been stopped.
struct Stopped {};

// A flag for cooperative cancellation, shared by all the threads of one computation.
//
// Long loops call `check` every millisecond or so, from any thread. On the thread that made the
// signal, `check` also runs `poll` now and then, which is how Python gets to handle Ctrl-C and to
// report progress.
class StopSignal {
 public:
  // The least time between two calls of `poll`.
  static constexpr std::chrono::milliseconds kInterval{50};

  explicit StopSignal(std::function<void()> poll) : poll_(std::move(poll)) {}

  // Make every later call of `check` throw.
  void stop() { stopped_.store(true, std::memory_order_relaxed); }

  // Throw `Stopped` if the signal was stopped. Otherwise run `poll` if it is due, which may throw.
  void check() {
    if (stopped_.load(std::memory_order_relaxed)) throw Stopped{};
    if (std::this_thread::get_id() != owner_) return;
    const auto now = std::chrono::steady_clock::now();
    if (now - last_poll_ < kInterval) return;
    last_poll_ = now;
    poll_();
  }

 private:
  std::function<void()> poll_;
  std::atomic<bool> stopped_{false};
  std::thread::id owner_ = std::this_thread::get_id();
  std::chrono::steady_clock::time_point last_poll_ = std::chrono::steady_clock::now();
};

// Call task(index, worker) for each index below `count`, on up to `threads` threads.
//
// `worker` numbers the threads, and the calling thread is 0. Each takes the next index whenever it
// is free. The first exception stops the other workers, and is thrown again here.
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
    // Keep polling while the others finish, so that Ctrl-C still works.
    for (auto& other : others) {
      while (other.wait_for(StopSignal::kInterval) != std::future_status::ready) signal.check();
    }
  } catch (const Stopped&) {
    // Another worker failed, and `get` throws its exception below.
  } catch (...) {
    signal.stop();
    throw;
  }
  for (auto& other : others) other.get();
  signal.check();
}

}  // namespace unriddle
