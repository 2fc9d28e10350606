// Lets idle threads join a loop that another thread is running, at any depth of the search.
#pragma once

#include <condition_variable>
#include <mutex>

#include "shared/workers.hpp"

namespace unriddle::exact {

template <class Worker>
class WorkSharing {
 public:
  explicit WorkSharing(StopSignal& signal) : signal_(signal) {}

  // Runs `body` here and on any thread that is idle before it returns. Each must take its next
  // item from a shared counter, and return when none is left.
  void share(Worker& self, const std::function<void(Worker&)>& body) {
    Loop loop{&body};
    std::unique_lock lock(mutex_);
    loop.number = ++opened_;
    open_.push_back(&loop);
    if (idle_) changed_.notify_all();
    try {
      join(lock, self, loop);
      // Only newer loops: an older one could keep this thread long after its own is done.
      help_until(lock, self, loop.number, [&] { return loop.members == 0; });
    } catch (...) {
      signal_.stop();
      if (!lock) lock.lock();
      changed_.wait(lock, [&] { return loop.members == 0; });
      throw;
    }
    lock.unlock();
    signal_.check();  // A helper that was stopped left its item undone.
  }

  void serve(Worker& self) {
    std::unique_lock lock(mutex_);
    help_until(lock, self, 0, [&] { return dismissed_; });
  }

  void dismiss() {
    const std::lock_guard lock(mutex_);
    dismissed_ = true;
    changed_.notify_all();
  }

 private:
  struct Loop {
    const std::function<void(Worker&)>* body;
    uint64_t number = 0;
    int members = 0;
  };

  void join(std::unique_lock<std::mutex>& lock, Worker& self, Loop& loop) {
    auto leave = [&] {
      lock.lock();
      std::erase(open_, &loop);
      if (--loop.members == 0) changed_.notify_all();
    };
    ++loop.members;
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

  template <class Done>
  void help_until(std::unique_lock<std::mutex>& lock, Worker& self, uint64_t after, Done done) {
    while (!done()) {
      // The oldest loop is the nearest to the root, so its items are the largest.
      const auto oldest = std::find_if(open_.begin(), open_.end(),
                                       [&](const Loop* loop) { return loop->number > after; });
      if (oldest != open_.end()) {
        join(lock, self, **oldest);
        continue;
      }
      ++idle_;
      changed_.wait_for(lock, StopSignal::kInterval);
      --idle_;
      lock.unlock();
      signal_.check();
      lock.lock();
    }
  }

  StopSignal& signal_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::vector<Loop*> open_;
  uint64_t opened_ = 0;
  int idle_ = 0;
  bool dismissed_ = false;
};

}  // namespace unriddle::exact
