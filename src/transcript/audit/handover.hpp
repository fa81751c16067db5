#pragma once

#include <deque>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "transcript/model/events.hpp"

namespace babelci::transcript {

/// What another agent needs of a session, beside its audit.
class Handover final : public Listener {
 public:
  void on_opening(const Opening& opening) override { folder_ = opening.folder; }
  void on_message(const Message& message) override;
  void on_call(const Call& call) override;
  void on_result(const CallResult& result) override;
  void on_compaction(const Compaction& compaction) override;

  std::string first_prompt;
  std::string last_prompt;  ///< Empty when there was only one.
  std::string last_reply;
  std::optional<std::string> summary;  ///< The last one, if it can be read.
  std::size_t summary_line = 0;
  std::set<std::string> changed_files;  ///< By an editing tool, from the session's folder.

 private:
  struct Edit {
    std::string id;
    std::vector<std::string> files;
  };

  std::string folder_;
  std::deque<Edit> waiting_;
};

}  // namespace babelci::transcript
