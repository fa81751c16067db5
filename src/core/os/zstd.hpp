#pragma once

#include <string>

#include "core/os/lines.hpp"

namespace babelci::os {

/// The content of a Zstandard stream, as it is unpacked. `name` is for errors.
ByteSource unpack_zstd(int descriptor, std::string name);

}  // namespace babelci::os
