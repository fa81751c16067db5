#pragma once

#include "transcript/audit/auditor.hpp"
#include "transcript/model/both.hpp"
#include "transcript/model/past_calls.hpp"

namespace babelci::transcript {

/// An Auditor that also has each call that ran decided by a contract.
class JudgedAuditor {
 public:
  /// The judge may be empty, and must outlive this.
  explicit JudgedAuditor(const CallJudge& judge);
  JudgedAuditor(const JudgedAuditor&) = delete;
  JudgedAuditor& operator=(const JudgedAuditor&) = delete;

  Listener& listener() { return judge_ ? static_cast<Listener&>(both_) : auditor_; }
  Auditor& auditor() { return auditor_; }

 private:
  const CallJudge& judge_;
  Auditor auditor_;
  CallPairer pairer_;
  Both both_{auditor_, pairer_};
};

}  // namespace babelci::transcript
