// Room for a search that is hundreds of guesses deep, each of which takes about 1 KB of stack.
//
// A new thread gets 512 KB on macOS and 128 KB with musl, and std::thread cannot ask for more.
#pragma once

#include <cstddef>
#include <future>
#include <system_error>

#if defined(__linux__) || defined(__APPLE__)
#include <pthread.h>
#endif

namespace unriddle::exact {

// Runs `work` for a new thread: on that thread if it has the room, or else on one that has.
void with_deep_stack(auto&& work) {
#if defined(__linux__) || defined(__APPLE__)
  constexpr size_t kWanted = size_t{8} << 20;  // What glibc usually gives.
  struct Attributes {
    pthread_attr_t held;
    Attributes() { pthread_attr_init(&held); }
    ~Attributes() { pthread_attr_destroy(&held); }
  } attributes;
  size_t usual = 0;
  pthread_attr_getstacksize(&attributes.held, &usual);
  if (usual < kWanted) {
    using Task = std::packaged_task<void()>;
    Task task([&] { work(); });
    const auto start = [](void* given) -> void* { return (*static_cast<Task*>(given))(), nullptr; };
    pthread_t thread;
    pthread_attr_setstacksize(&attributes.held, kWanted);
    if (const int error = pthread_create(&thread, &attributes.held, start, &task)) {
      throw std::system_error(error, std::generic_category());
    }
    pthread_join(thread, nullptr);
    return task.get_future().get();
  }
#endif
  work();
}

}  // namespace unriddle::exact
