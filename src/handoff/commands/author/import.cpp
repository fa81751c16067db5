#include "handoff/author/import.hpp"

#include <algorithm>

#include "core/command/output.hpp"
#include "core/json/encoding.hpp"
#include "core/os/file.hpp"
#include "core/text/text.hpp"
#include "core/text/utf8.hpp"
#include "handoff/commands/author/commands.hpp"
#include "handoff/commands/author/editing.hpp"

namespace babelci::app {
namespace {

using author::Proposal;
using author::Reading;

constexpr std::size_t largest_note = 1 << 20;
constexpr std::ptrdiff_t most_written = 10'000;

std::ptrdiff_t count_classified(const std::vector<Proposal>& proposals) {
  return std::count_if(proposals.begin(), proposals.end(),
                       [](const Proposal& one) { return one.reading != Reading::unclassified; });
}

/// A summary pasted from a chat often comes inside one fence, which would make all of it code.
void unwrap_fence(std::string& text) {
  const std::string_view body = text::trim(text);
  const std::string_view opening = text::trim(body.substr(0, body.find('\n')));
  const std::string_view language =
      opening.substr(std::min(opening.size(), opening.find_first_not_of('`')));
  if (opening.starts_with("```") && body.ends_with("```") &&
      (language == "markdown" || language == "md")) {
    text = *json::decode(std::move(text));
  }
}

Result<Source> load_note(const std::string& path, os::Console& console) {
  Source note{path == "-" ? "standard input" : path, {}};
  note.text = TRY(note.place(
      json::to_utf8(TRY(path == "-" ? console.read_input() : os::read_file(path, largest_note)))));
  if (note.text.size() > largest_note)
    return note.place(Error{"larger than the limit of 1 MiB", "Split the note."});
  if (text::trim(note.text).empty())
    return note.place(Error{"the input is empty", "Give it a Markdown note."});
  if (const std::size_t bad = std::min(utf8::find_invalid(note.text), note.text.find('\0'));
      bad != std::string::npos) {
    return note.place(Error{.message = "bytes that are not UTF-8 text",
                            .hint = "Save the file as UTF-8.",
                            .position = text::position_of(note.text, bad)});
  }
  unwrap_fence(note.text);
  return note;
}

std::string proposals_text(const std::vector<Proposal>& proposals, const report::Style& style) {
  std::string sorted;
  std::string left;
  for (const Proposal& proposal : proposals) {
    if (proposal.reading == Reading::unclassified) {
      left += text::format("  line {:<4} {}\n", proposal.line, text::excerpt(proposal.text, 84));
    } else {
      sorted += text::format("  line {:<4} {:<9} {}\n", proposal.line, name_of(proposal.reading),
                             text::printable(proposal.text));
    }
  }
  return (sorted.empty() ? "Nothing here reads as a rule, a decision or a question.\n"
                         : style.strong("Proposed:") + "\n" + sorted) +
         (left.empty() ? "" : style.strong("Left unclassified:") + "\n" + left);
}

json::Value proposals_json(const std::vector<Proposal>& proposals, const Edited* edited) {
  json::Array sorted;
  json::Array left;
  for (const Proposal& proposal : proposals) {
    json::Object entry{{"line", proposal.line}, {"text", proposal.text}};
    if (proposal.reading != Reading::unclassified) {
      entry.set("kind", name_of(proposal.reading));
      if (!proposal.why.empty()) entry.set("why", proposal.why);
      if (edited != nullptr) {
        entry.set("action", edited->edits[sorted.size()].action);
        entry.set("id", edited->edits[sorted.size()].id);
      }
    }
    (proposal.reading == Reading::unclassified ? left : sorted).emplace_back(std::move(entry));
  }
  return json::Object{{"schema", "babel-import/0.1"},
                      {"written", edited != nullptr},
                      {"proposals", sorted},
                      {"unclassified", left}};
}

std::string closing_line(const std::vector<Proposal>& proposals, const Edited* edited) {
  if (edited == nullptr) {
    const bool any = count_classified(proposals) > 0;
    return any ? "Nothing was written. If these are right, add --write.\n" : "";
  }
  const auto is_new = [](const author::Edit& edit) {
    return edit.action == "added" || edit.action == "updated";
  };
  const auto added =
      static_cast<std::size_t>(std::count_if(edited->edits.begin(), edited->edits.end(), is_new));
  std::string line = text::format("Recorded {}", text::count(added, "item"));
  if (added != edited->edits.size())
    line += text::format("; the handoff knew {} already", edited->edits.size() - added);
  line += ". `babelci brief` shows the result.\n";
  for (const std::string& note : edited->notes) line += text::wrap(text::printable(note), "");
  return line;
}

Result<Exit> run_import(const Arguments& arguments, os::Console& console) {
  const Source note = TRY(load_note(arguments["FILE"], console));
  const std::vector<Proposal> proposals = author::propose(note.text);
  std::optional<Edited> edited;
  if (arguments.has("--write")) {
    if (count_classified(proposals) > most_written) {
      return note.place(Error{"more statements than the limit of 10,000", "Split the note."});
    }
    edited = TRY(edit_project(TRY(os::require_project()), [&](author::Draft& draft) {
      return adopt(draft, proposals, note.name);
    }));
    if (edited->refusal) return report_edits(*edited, arguments, console);
  }
  const Edited* const written = edited ? &*edited : nullptr;
  TRY(show({[&](const report::Style& style) {
              return proposals_text(proposals, style) + closing_line(proposals, written);
            },
            [&] { return proposals_json(proposals, written); }},
           arguments, console));
  return Exit::pass;
}

constexpr Parameter import_parameters[] = {
    {"FILE",
     "A HANDOFF.md, an AGENTS.md or a compaction summary; - for standard input",
     {},
     Parameter::Count::required},
    {"--write", "Add the proposals to the handoff"},
    json_flag,
};

}  // namespace

constinit const Command import_command{
    "import",
    "Propose rules, decisions and questions from Markdown notes",
    "It goes by English headings and by words such as Never and Always, copies the text word for "
    "word, and lists what it left unclassified. Read the proposals first: only the owner can end a "
    "MUST.",
    import_parameters,
    "babelci import HANDOFF.md\n"
    "babelci import AGENTS.md --write",
    run_import};

}  // namespace babelci::app
