#include "front/cli/markdown.hpp"

#include <functional>

#include "core/text/text.hpp"
#include "front/cli/help.hpp"

namespace babelci::cli {
namespace {

/// The help's `code` stays code, and the rest stays text.
std::string markdown_prose(std::string_view line) {
  std::string out;
  bool is_code = false;
  for (const char c : line) {
    if (c == '`') is_code = !is_code;
    if (!is_code && std::string_view("\\*<[$").find(c) != std::string_view::npos) out += '\\';
    out += c;
  }
  return out;
}

std::string markdown_command(const app::Command& command) {
  std::string out = text::format("\n### {}\n\n{}.\n\n    {}\n", command.name,
                                 markdown_prose(command.summary), usage_line(command));
  for (const std::string_view paragraph : text::split(command.details, '\n')) {
    if (!paragraph.empty()) out += text::format("\n{}\n", markdown_prose(paragraph));
  }
  if (!command.parameters.empty()) out += "\n";
  for (const app::Parameter& parameter : command.parameters) {
    out += text::format("- `{}`: {}\n", label_of(parameter), markdown_prose(help_of(parameter)));
  }
  return out;
}

std::string markdown_row(const std::vector<std::string>& cells) {
  std::string out = "|";
  for (const std::string& cell : cells)
    out += text::format(" {} |", text::join(text::split(markdown_prose(cell), '|'), "\\|"));
  return out + "\n";
}

std::string markdown_appendix(const Appendix& appendix) {
  const std::vector<std::string>& columns = appendix.rows.front();
  std::string out = text::format("\n## {}\n\n{}\n\n", appendix.heading, appendix.introduction) +
                    markdown_row(columns) +
                    markdown_row(std::vector<std::string>(columns.size(), "---"));
  for (const auto& row : std::span(appendix.rows).subspan(1)) out += markdown_row(row);
  return out;
}

std::string link_to(std::string_view heading) {
  return text::format("[{}](#{})", heading,
                      text::join(text::split(text::ascii_lower(heading), ' '), "-"));
}

template <class Parts, class HeadingOf>
std::string contents_row(std::string_view label, const Parts& parts, HeadingOf heading_of) {
  std::vector<std::string> links;
  links.reserve(parts.size());
  for (const auto& part : parts) links.push_back(link_to(std::invoke(heading_of, part)));
  return text::format("| {} | {} |\n", label, text::join(links, ", "));
}

}  // namespace

std::string code_span(std::string_view text) { return text::format("`{}`", text); }

std::string markdown_reference(std::span<const Group> groups) {
  const std::vector<Appendix> tables = table_appendices();
  const std::vector<Appendix> formats = format_appendices();
  std::string out =
      "<!-- Written by `make reference`, from the program's own tables and schemas. -->\n"
      "# Reference\n\n"
      "This page lists every command, finding, rule and key. `babelci COMMAND --help` and\n"
      "`man babelci` add examples. The exit codes are 0 for a pass, 1 for a failure, 2 when\n"
      "something could not be checked, and 3 when it needs review.\n\n"
      "| Topic | Sections |\n| --- | --- |\n";
  for (const Group& group : groups)
    out += contents_row(group.heading, group.commands, &app::Command::name);
  out += contents_row("Findings and rules", tables, &Appendix::heading);
  out += contents_row("File formats", formats, &Appendix::heading);
  for (const Group& group : groups) {
    out += text::format("\n## {}\n", group.heading);
    for (const app::Command* const command : group.commands) out += markdown_command(*command);
  }
  for (const Appendix& appendix : tables) out += markdown_appendix(appendix);
  for (const Appendix& appendix : formats) out += markdown_appendix(appendix);
  return out;
}

}  // namespace babelci::cli
