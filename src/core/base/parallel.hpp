#pragma once

#include <cstddef>
#include <functional>
#include <initializer_list>

namespace babelci {

/// Calls `job(0)` to `job(count - 1)` over all cores, and returns when all have. A job's exception
/// is thrown again here. Where no thread can be had, the caller's does all the work.
void parallel_for(std::size_t count, const std::function<void(std::size_t)>& job);

/// Runs independent jobs, at once if they are `large` enough to repay starting a thread.
void run_all(bool large, std::initializer_list<std::function<void()>> jobs);

}  // namespace babelci
