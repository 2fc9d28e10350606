// Gives a worker thread enough stack for a search that is hundreds of guesses deep.
//
// Each level of the search takes about 1 KB of stack. A new thread gets only 512 KB on macOS and
// 128 KB with musl, and std::thread cannot ask for more, so this uses POSIX threads directly.
#pragma once

#include <cstddef>
#include <future>
#include <system_error>

#if defined(__linux__) || defined(__APPLE__)
#include <pthread.h>
#endif

namespace unriddle::exact {

// Run `work` with a large stack, wait for it, and pass on any exception that it throws.
//
// Call this from a thread that was started with the default stack size. If that size is enough,
// `work` runs on the calling thread, and otherwise on a new one.
void with_deep_stack(auto&& work) {
#if defined(__linux__) || defined(__APPLE__)
  constexpr size_t kStackBytes = size_t{8} << 20;  // 8 MB, which is what glibc usually gives.
  struct Attributes {
    pthread_attr_t value;
    Attributes() { pthread_attr_init(&value); }
    ~Attributes() { pthread_attr_destroy(&value); }
  } attributes;
  size_t default_bytes = 0;
  pthread_attr_getstacksize(&attributes.value, &default_bytes);
  if (default_bytes < kStackBytes) {
    using Task = std::packaged_task<void()>;
    Task task([&] { work(); });
    const auto start = [](void* argument) -> void* {
      (*static_cast<Task*>(argument))();
      return nullptr;
    };
    pthread_t thread;
    pthread_attr_setstacksize(&attributes.value, kStackBytes);
    if (const int error = pthread_create(&thread, &attributes.value, start, &task)) {
      throw std::system_error(error, std::generic_category());
    }
    pthread_join(thread, nullptr);
    return task.get_future().get();
  }
#endif
  work();
}

}  // namespace unriddle::exact
