#pragma once

#include <utility>

#include "babelci/result.hpp"

/// Gives a Result's value, or returns its Error from the enclosing function.
/// A statement expression, which g++ and clang both have; C++20 offers nothing as short.
/// Keep it out of braced lists: on an Error, clang 14 leaks the elements that came before it.
#define TRY(...)                        \
  __extension__({                       \
    auto tried_ = (__VA_ARGS__);        \
    if (!tried_) return tried_.error(); \
    *std::move(tried_);                 \
  })
