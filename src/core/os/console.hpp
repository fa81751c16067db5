#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "babelci/result.hpp"
#include "core/report/style.hpp"

namespace babelci::os {

/// A command's standard streams: the process's own, or strings when another command or a server
/// runs it. Results go to `out`, diagnostics to `err`.
class Console {
 public:
  static Console standard();
  static Console capturing(std::string input = {});

  /// Buffered. A closed pipe is not an error, so that the verdict keeps its exit code.
  void out(std::string_view text);
  void err(std::string_view text);
  /// `babelci: message`, then the hint.
  void error(const Error& error);
  /// An Error when some output was lost for another reason than a closed pipe.
  Status flush();

  /// All of standard input.
  Result<std::string> read_input();

  /// The next line of standard input, after showing all output so far. Empty at its end.
  std::optional<std::string> read_line();

  /// Colour on a terminal or with BABELCI_FORCE_COLOR, never with NO_COLOR.
  report::Style style() const;
  bool is_capturing() const { return capturing_; }

  /// Shows one transient line, at most ten times a second and only on a terminal.
  void progress(std::string_view line);

  bool has_printed() const { return has_printed_; }
  const std::optional<Error>& last_error() const { return last_error_; }

  const std::string& captured_out() const { return out_; }
  const std::string& captured_err() const { return err_; }

 private:
  Console() = default;
  void clear_progress();

  bool capturing_ = false;
  std::string input_;
  std::string out_;
  std::string err_;
  Status written_;
  bool has_printed_ = false;
  std::optional<Error> last_error_;
  long long progress_due_ms_ = 0;
  bool progress_shown_ = false;
};

bool input_is_terminal();

}  // namespace babelci::os
