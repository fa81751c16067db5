#pragma once

#include <utility>

#include "babelci/result.hpp"

/// Gives a Result's value, or returns its Error from the enclosing function.
/// A statement expression, which g++ and clang both have; C++20 offers nothing as short.
#define TRY(...)                        \
  __extension__({                       \
    auto tried_ = (__VA_ARGS__);        \
    if (!tried_) return tried_.error(); \
    *std::move(tried_);                 \
  })
