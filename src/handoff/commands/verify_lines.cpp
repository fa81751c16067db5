#include "handoff/commands/verify_lines.hpp"

#include "core/base/parallel.hpp"
#include "core/command/output.hpp"
#include "core/os/file.hpp"
#include "core/os/lines.hpp"
#include "core/text/text.hpp"
#include "handoff/commands/commands.hpp"

namespace babelci::app {
namespace {

/// Only one batch is in memory at a time.
constexpr std::size_t batch_lines = 512;
constexpr std::size_t batch_bytes = 4 << 20;

struct Checked {
  Exit exit = Exit::pass;
  std::string printed;
  std::optional<Error> error;
};

class Archive {
 public:
  Archive(const Policy& policy, const Arguments& arguments, os::Console& console)
      : options_(policy.options()),
        format_(chosen_format(arguments)),
        detail_(detail_of(arguments)),
        style_(console.style()),
        console_(console) {}

  Status check_file(const std::string& path) {
    const bool piped = path == "-";
    const os::Descriptor file = piped ? os::Descriptor() : TRY(os::open_for_reading(path));
    const std::string name = piped ? "standard input" : path;
    os::LineReader reader(piped ? 0 : file.number(), name);
    for (;;) {
      const std::vector<os::Line> batch = TRY(read_batch(reader));
      if (batch.empty()) return {};
      std::vector<Checked> results(batch.size());
      parallel_for(batch.size(),
                   [&](std::size_t i) { results[i] = check_line(name, piped, batch[i]); });
      for (const Checked& checked : results) record(checked);
      console_.progress(text::format("{}: {} checked, {} failed", name, total_, failed_));
    }
  }

  Result<Exit> finish() {
    if (total_ == 0) return Error{"there is no handoff to check", "Give one JSON document a line."};
    const std::string tally = text::format("{}: {} passed, {} failed, {} could not be checked\n",
                                           text::count(total_, "handoff"),
                                           total_ - failed_ - unreadable_, failed_, unreadable_);
    if (format_ != "json") console_.out(tally);
    return exit_;
  }

 private:
  static Result<std::vector<os::Line>> read_batch(os::LineReader& reader) {
    std::vector<os::Line> batch;
    for (std::size_t bytes = 0; batch.size() < batch_lines && bytes < batch_bytes;) {
      std::optional<os::Line> line = TRY(reader.next());
      if (!line) break;
      if (line->text && text::trim(*line->text).empty()) continue;
      bytes += line->text ? line->text->size() : 0;
      batch.push_back(std::move(*line));
    }
    return batch;
  }

  Result<Verification> verify_line(const std::string& name, const os::Line& line) const {
    Result<Verification> result = line.text ? verify_text(*line.text, options_) : line.text.error();
    if (!result) {
      Error error = result.error();
      error.file = name;
      error.position.line = line.number;
      return error;
    }
    for (LayerReport& report : result->layers) {
      for (Finding& finding : report.findings) {
        if (finding.position.line != 0) finding.position.line = line.number;
      }
    }
    return result;
  }

  Checked check_line(const std::string& name, bool piped, const os::Line& line) const {
    const report::Verified verified{name, verify_line(name, line), piped, true, line.number};
    Checked checked{exit_of(verified), {}, {}};
    if (!verified.result) checked.error = verified.result.error();
    if (format_ == "json") {
      checked.printed = json::compact(verification_json(verified)) + "\n";
    } else if (format_ == "github") {
      const report::Section section = verification_section(verified);
      checked.printed = report::github({&section, 1});
    } else if (checked.exit == Exit::pass && detail_ == report::Detail::usual) {
      checked.printed =
          text::format("{}  {}\n", style_.good("PASS"), text::printable(verified.title()));
    } else {
      checked.printed = verification_text(verified, detail_, style_);
    }
    return checked;
  }

  void record(const Checked& checked) {
    console_.out(checked.printed);
    if (checked.error) console_.error(*checked.error);
    exit_ = worse(exit_, checked.exit);
    ++total_;
    failed_ += checked.exit == Exit::fail ? 1 : 0;
    unreadable_ += checked.error ? 1 : 0;
  }

  VerifyOptions options_;
  std::string format_;
  report::Detail detail_;
  report::Style style_;
  os::Console& console_;
  Exit exit_ = Exit::pass;
  std::size_t total_ = 0;
  std::size_t failed_ = 0;
  std::size_t unreadable_ = 0;
};

}  // namespace

Exit exit_of(const report::Verified& verified) {
  if (!verified.result) return Exit::could_not_check;
  return verified.result->passed() ? Exit::pass : Exit::fail;
}

Result<Exit> verify_lines(const Policy& policy, const Arguments& arguments, os::Console& console) {
  if (!arguments.has("FILE")) return Error{"--lines needs a FILE", "Name the archive, or give -."};
  const std::string format = chosen_format(arguments);
  if ((format != "text" && format != "json" && format != "github") || arguments.has("--report")) {
    return Error{"--lines prints as it goes, so it cannot write a whole report",
                 "Use --format text, json or github, and no --report."};
  }
  Archive archive(policy, arguments, console);
  for (const std::string& path : arguments.values("FILE")) TRY(archive.check_file(path));
  return archive.finish();
}

}  // namespace babelci::app
