#pragma once

#include <optional>
#include <string>

#include "babelci/handoff.hpp"

namespace babelci {

/// Computes the state digest and the summary's commitment. With `declare_authority`, that id's
/// entry is set to the world digest. An Error when the result would break the contract.
Result<Handoff> seal(Handoff draft, const std::optional<std::string>& declare_authority = {});

struct CarryOptions {
  std::string checkpoint_id;
  std::optional<std::string> handoff_id{};  ///< By default the checkpoint's id.
  std::optional<std::string> producer{};    ///< By default the predecessor's consumer.
  std::optional<std::string> consumer{};
  std::optional<std::string> summary{};
};

/// The successor's draft, with all-zero digests. The predecessor is not verified here.
Result<Handoff> carry(Handoff predecessor, const CarryOptions& options);

}  // namespace babelci
