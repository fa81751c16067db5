#include "core/report/ci.hpp"

#include <algorithm>

#include "core/text/text.hpp"

namespace babelci::report {
namespace {

/// A workflow command's data. Inside a property, `:` and `,` are special too.
std::string escape_command(std::string_view raw, std::string_view special = "%") {
  std::string out;
  for (const char c : text::printable(raw)) {
    if (special.find(c) == std::string_view::npos) {
      out += c;
    } else {
      out += text::format("%{:02X}", static_cast<unsigned>(c));
    }
  }
  return out;
}

std::string workflow_command(const Annotation& annotation) {
  constexpr std::string_view in_property = "%:,";
  const std::string_view name = annotation.level == Level::error     ? "error"
                                : annotation.level == Level::warning ? "warning"
                                                                     : "notice";
  std::string place;
  if (!annotation.file.empty()) {
    place = "file=" + escape_command(annotation.file, in_property) + ",";
    if (annotation.position.line != 0) place += text::format("line={},", annotation.position.line);
    if (annotation.position.column != 0) {
      place += text::format("col={},", annotation.position.column);
    }
  }
  return text::format("::{} {}title={}::{}\n", name, place,
                      escape_command(annotation.rule, in_property),
                      escape_command(annotation.message));
}

std::string place_of(const Annotation& annotation) {
  if (annotation.file.empty() || annotation.position.line == 0) return annotation.file;
  return text::format("{}:{}", annotation.file, annotation.position.line);
}

std::string markdown_section(const Section& section) {
  std::string out = text::format("### {}: {}\n\n", text::escape_markdown(section.verdict),
                                 text::escape_markdown(section.title));
  if (!section.checks.empty()) out += "| Check | Result |\n|---|---|\n";
  std::string notes;
  for (const Check& check : section.checks) {
    out += text::format("| {} | {} |\n", text::escape_markdown(check.name),
                        text::escape_markdown(check.status));
    for (const Annotation& annotation : check.annotations) {
      const std::string place = text::escape_markdown(place_of(annotation));
      notes += text::format("- {0}`{1}`{0}{2}: {3}\n", annotation.level == Level::note ? "" : "**",
                            annotation.rule, place.empty() ? "" : " at " + place,
                            text::escape_markdown(annotation.message));
    }
  }
  return notes.empty() ? out : out + "\n" + notes;
}

std::string xml(std::string_view raw) { return text::escape_markup(text::printable(raw)); }

const Annotation* first_failure(const Check& check, Level failing) {
  const auto found = std::find_if(check.annotations.begin(), check.annotations.end(),
                                  [&](const Annotation& one) { return one.level >= failing; });
  return found == check.annotations.end() ? nullptr : &*found;
}

std::string junit_case(const Section& section, const Check& check, Level failing) {
  std::string lines;
  for (const Annotation& annotation : check.annotations) {
    const std::string place = place_of(annotation);
    lines += xml(text::format("{}{}{}: {}", annotation.rule, place.empty() ? "" : " at ", place,
                              annotation.message)) +
             "\n";
  }
  std::string out = text::format(R"(    <testcase classname="{}" name="{}")", xml(section.title),
                                 xml(check.name));
  if (const Annotation* const failure = first_failure(check, failing)) {
    if (!failure->file.empty()) out += text::format(R"( file="{}")", xml(failure->file));
    if (failure->position.line != 0) out += text::format(R"( line="{}")", failure->position.line);
    out += text::format(">\n      <failure type=\"{}\" message=\"{}\">{}</failure>\n",
                        xml(failure->rule), xml(failure->message), lines);
  } else if (check.skipped) {
    out += text::format(">\n      <skipped message=\"{}\"/>\n", xml(check.status));
  } else if (!lines.empty()) {
    out += text::format(">\n      <system-out>{}</system-out>\n", lines);
  } else {
    return out + "/>\n";
  }
  return out + "    </testcase>\n";
}

}  // namespace

std::string github(std::span<const Section> sections) {
  std::string out;
  for (const Section& section : sections) {
    for (const Check& check : section.checks) {
      for (const Annotation& annotation : check.annotations) out += workflow_command(annotation);
    }
    out += text::format("{}  {}\n", section.verdict, text::printable(section.title));
  }
  return out;
}

std::string markdown(std::span<const Section> sections) {
  std::string out;
  for (const Section& section : sections) {
    out += (out.empty() ? "" : "\n") + markdown_section(section);
  }
  return out;
}

std::string junit(std::span<const Section> sections, Level failing) {
  std::string out = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"babelci\">\n";
  for (const Section& section : sections) {
    std::size_t failures = 0;
    std::size_t skipped = 0;
    std::string cases;
    for (const Check& check : section.checks) {
      if (first_failure(check, failing) != nullptr) {
        ++failures;
      } else if (check.skipped) {
        ++skipped;
      }
      cases += junit_case(section, check, failing);
    }
    out += text::format(
        "  <testsuite name=\"{}\" tests=\"{}\" failures=\"{}\" errors=\"0\" skipped=\"{}\">\n"
        "{}  </testsuite>\n",
        xml(section.title), section.checks.size(), failures, skipped, cases);
  }
  return out + "</testsuites>\n";
}

}  // namespace babelci::report
