#pragma once

#include <initializer_list>
#include <memory>
#include <optional>
#include <string_view>

namespace re2 {
class RE2;
}

namespace babelci::transcript {

/// A set of RE2 patterns, any of which may match. Compiling takes longer than a hook's whole run,
/// so each cue is a local static of the function that needs it.
class Cue {
 public:
  Cue(std::initializer_list<std::string_view> patterns);
  /// Each pattern follows `lead`.
  Cue(std::string_view lead, std::initializer_list<std::string_view> patterns);
  ~Cue();

  bool is_in(std::string_view text) const;
  /// The first match, as a part of `text`.
  std::optional<std::string_view> find(std::string_view text) const;

 private:
  std::unique_ptr<re2::RE2> pattern_;
};

}  // namespace babelci::transcript
