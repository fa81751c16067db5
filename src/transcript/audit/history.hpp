#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "transcript/audit/assertions.hpp"
#include "transcript/audit/terms.hpp"
#include "transcript/model/events.hpp"

namespace babelci::transcript {

/// What a session has held so far, as far as a summary can be checked against it. It keeps
/// fingerprints, and no text for longer than it must.
class History {
 public:
  struct Index {
    /// The terms of all that was said in the user's role, in order, each with its flags.
    std::vector<Fingerprint> said;
    std::vector<Fingerprint> names;  ///< Of commits and files. Sorted.
  };

  History() = default;
  explicit History(Index earlier)
      : index_(std::move(earlier)), sorted_names_(index_.names.size()) {}

  void add(const Message& message);
  void add(const Call& call);
  /// Notes the commits and files that a text names.
  void add_names(std::string_view text);

  bool supports(const Assertion& assertion);

  const Index& index();

 private:
  struct Unread {
    std::string text;
    Fingerprint flags;
  };

  void add_words(std::string text, Fingerprint flags);
  void read_words();
  void sort_names();
  bool supports_quote(std::string_view quote) const;
  bool supports_approval(std::string_view act) const;

  Index index_;
  std::size_t sorted_names_ = 0;
  /// Most sessions are never compacted, so their words wait, and are never stemmed.
  std::vector<Unread> unread_;
  std::size_t unread_bytes_ = 0;
  std::string proposal_;  ///< What the agent said last, to which the user may say yes.
};

}  // namespace babelci::transcript
