#pragma once

#include <vector>

#include "front/hooks/moments.hpp"
#include "transcript/audit/auditor.hpp"

/// After a compaction, the user's lost words come back and the summary's inventions are named.
namespace babelci::hooks {

class Recall {
 public:
  /// Reads on in the transcript if a compaction has made that due. Trouble with the transcript
  /// leaves nothing to say.
  Recall(const Occasion& occasion, Moment moment);

  /// How much of the host's cap on context it would like.
  std::size_t room_wanted() const;

  /// Goes after the brief, in the room that is left.
  void add_to(Reply& reply) const;

 private:
  struct Debt;

  void read(const Occasion& occasion, Debt& debt);

  const Host& host_;
  std::vector<transcript::Instruction> lost_;
  std::vector<transcript::Finding> unsupported_;
  Status saved_;
};

/// Whether the handoff answers for an instruction, which a `must:` or `should:` line began.
bool is_recorded_rule(std::string_view instruction);

}  // namespace babelci::hooks
