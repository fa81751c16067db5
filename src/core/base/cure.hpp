#pragma once

#include <string>

#include "babelci/result.hpp"

namespace babelci {

/// An Error and its hint, on one printable line.
std::string with_cure(const Error& error);

}  // namespace babelci
