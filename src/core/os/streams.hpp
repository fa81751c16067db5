#pragma once

#include <string>

#include "babelci/result.hpp"
#include "core/os/descriptor.hpp"

namespace babelci::os {

struct ProtocolStreams {
  Descriptor in;
  Descriptor out;
};

/// Takes standard input and output for a protocol's sole use. From then on, for the rest of this
/// process and its children, standard input is empty and standard output is standard error.
Result<ProtocolStreams> take_standard_streams();

Status change_folder(const std::string& folder);

}  // namespace babelci::os
