// Runs one job on several threads that share a table and race to the answer.
#pragma once

#include <atomic>
#include <exception>
#include <mutex>
#include <system_error>
#include <thread>
#include <vector>

#include "budget.hpp"

namespace clobber {

// Calls `work(member, meter)` on each thread; member 0 is the caller's. When one returns true, or
// throws, the others' meters stop them. The first error is thrown again here.
template <class Work>
void race(int threads, Budget& budget, Work work) {
  std::atomic<bool> over = false;
  std::exception_ptr error;
  const auto run = [&](int member) {
    try {
      Meter meter(budget, member == 0, &over);
      if (work(member, meter)) over = true;
    } catch (const Stopped&) {
      over = true;
    } catch (...) {
      // Member 0 carries Ctrl-C, which must not be lost to another's finish.
      static std::mutex mutex;
      const std::scoped_lock lock(mutex);
      if (!error || member == 0) error = std::current_exception();
      over = true;
    }
  };
  std::vector<std::thread> helpers;
  helpers.reserve(threads);
  try {
    for (int member = 1; member < threads; ++member) helpers.emplace_back(run, member);
  } catch (const std::system_error&) {  // NOLINT(bugprone-empty-catch): fewer threads will do
  }
  run(0);
  over = true;
  for (std::thread& helper : helpers) helper.join();
  if (error) std::rethrow_exception(error);
}

}  // namespace clobber
