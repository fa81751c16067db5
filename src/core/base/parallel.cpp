#include "core/base/parallel.hpp"

#include <pthread.h>

#include <algorithm>
#include <atomic>
#include <exception>
#include <thread>
#include <vector>

namespace babelci {
namespace {

/// Starts up to `count` threads. std::thread cannot size a stack, and macOS would give it 512 KiB,
/// while the limits on nesting assume the 8 MiB of a main thread.
std::vector<pthread_t> start_threads(std::size_t count, std::function<void()>& work) {
  constexpr std::size_t stack_bytes = std::size_t{8} << 20U;
  std::vector<pthread_t> threads;
  threads.reserve(count);
  pthread_attr_t attributes;
  if (count == 0 || pthread_attr_init(&attributes) != 0) return threads;
  std::size_t usual = 0;
  pthread_attr_getstacksize(&attributes, &usual);
  pthread_attr_setstacksize(&attributes, std::max(usual, stack_bytes));
  const auto run = [](void* job) -> void* {
    (*static_cast<std::function<void()>*>(job))();
    return nullptr;
  };
  for (pthread_t thread{};
       threads.size() < count && pthread_create(&thread, &attributes, run, &work) == 0;) {
    threads.push_back(thread);
  }
  pthread_attr_destroy(&attributes);
  return threads;
}

}  // namespace

void parallel_for(std::size_t count, const std::function<void(std::size_t)>& job) {
  std::atomic<std::size_t> next = 0;
  std::atomic_flag failed;
  std::exception_ptr failure;
  std::function<void()> work = [&] {
    try {
      for (std::size_t index = next++; index < count; index = next++) job(index);
    } catch (...) {
      if (!failed.test_and_set()) failure = std::current_exception();
    }
  };
  const std::size_t workers =
      count < 2 ? 1 : std::clamp<std::size_t>(std::thread::hardware_concurrency(), 1, count);
  const std::vector<pthread_t> threads = start_threads(workers - 1, work);
  work();
  for (const pthread_t& thread : threads) pthread_join(thread, nullptr);
  if (failure) std::rethrow_exception(failure);
}

void run_all(bool large, std::initializer_list<std::function<void()>> jobs) {
  if (large) return parallel_for(jobs.size(), [&](std::size_t index) { jobs.begin()[index](); });
  for (const auto& job : jobs) job();
}

}  // namespace babelci
