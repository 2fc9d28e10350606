// Lets idle threads join a loop that another thread is running, at any depth of the search.
//
// The branches of a search differ enormously in size, so they cannot be dealt out in advance.
// Instead one thread starts the search while the others wait in `serve`. Any thread that reaches a
// loop worth sharing, such as the loop over the guesses of a node, opens it with `share`, and the
// idle threads take items from it too.
#pragma once

#include <condition_variable>
#include <mutex>

#include "shared/workers.hpp"

namespace unriddle::exact {

// The loops that are open to helpers, which are the idle threads. A Worker is the private state of
// one thread, and each thread passes its own as `self`.
//
// The `StopSignal` cancels all the threads: once one has called `stop`, `check` throws in each of
// them. On the main thread, `check` also looks for Ctrl-C, so a waiting thread wakes regularly to
// call it.
template <class Worker>
class WorkSharing {
 public:
  explicit WorkSharing(StopSignal& signal) : signal_(signal) {}

  // Run `body` on this thread, and on any other that is idle before it returns. Then wait for them
  // all to finish. `body` must take its items from a shared counter, and return when none is left.
  void share(Worker& self, const std::function<void(Worker&)>& body) {
    Loop loop{&body};
    std::unique_lock lock(mutex_);
    loop.number = ++loops_opened_;
    open_loops_.push_back(&loop);
    if (idle_threads_) changed_.notify_all();
    try {
      take_part(lock, self, loop);
      // While waiting, help only with newer loops. An older one could keep this thread long after
      // its own is done.
      help_until(lock, self, loop.number, [&] { return loop.active_threads == 0; });
    } catch (...) {
      // The loop lives on this thread's stack, so its helpers must leave before it unwinds.
      signal_.stop();
      if (!lock) lock.lock();
      changed_.wait(lock, [&] { return loop.active_threads == 0; });
      throw;
    }
    lock.unlock();
    signal_.check();  // A helper that was stopped left its item undone.
  }

  // Help with any loop that opens, until `dismiss_helpers` is called.
  void serve(Worker& self) {
    std::unique_lock lock(mutex_);
    help_until(lock, self, 0, [&] { return dismissed_; });
  }

  // Make every call of `serve` return.
  void dismiss_helpers() {
    const std::lock_guard lock(mutex_);
    dismissed_ = true;
    changed_.notify_all();
  }

 private:
  // A loop that is being shared.
  struct Loop {
    const std::function<void(Worker&)>* body;
    uint64_t number = 0;  // Loops are numbered from 1, in the order in which they were opened.
    int active_threads = 0;
  };

  // Run a loop's body until no item is left, and then close the loop to further helpers. The lock
  // is held on entry and on exit, but not while the body runs.
  void take_part(std::unique_lock<std::mutex>& lock, Worker& self, Loop& loop) {
    auto leave = [&] {
      lock.lock();
      std::erase(open_loops_, &loop);
      if (--loop.active_threads == 0) changed_.notify_all();
    };
    ++loop.active_threads;
    lock.unlock();
    try {
      (*loop.body)(self);
    } catch (...) {
      signal_.stop();
      leave();
      throw;
    }
    leave();
  }

  // Take part in loops whose numbers are above `after`, or wait for one, until done() is true.
  template <class Done>
  void help_until(std::unique_lock<std::mutex>& lock, Worker& self, uint64_t after, Done done) {
    while (!done()) {
      // The oldest loop is the nearest to the root, so its items are the largest.
      const auto oldest = std::find_if(open_loops_.begin(), open_loops_.end(),
                                       [&](const Loop* loop) { return loop->number > after; });
      if (oldest != open_loops_.end()) {
        take_part(lock, self, **oldest);
        continue;
      }
      ++idle_threads_;
      changed_.wait_for(lock, StopSignal::kInterval);
      --idle_threads_;
      lock.unlock();
      signal_.check();
      lock.lock();
    }
  }

  StopSignal& signal_;
  std::mutex mutex_;  // Guards the members below, and each loop's `active_threads`.
  std::condition_variable changed_;
  std::vector<Loop*> open_loops_;
  uint64_t loops_opened_ = 0;
  int idle_threads_ = 0;
  bool dismissed_ = false;
};

}  // namespace unriddle::exact
