#include <algorithm>
#include <charconv>

#include "core/command/note.hpp"
#include "core/command/output.hpp"
#include "core/command/picker.hpp"
#include "core/os/git.hpp"
#include "core/os/path.hpp"
#include "core/text/text.hpp"
#include "handoff/author/adopt.hpp"
#include "handoff/commands/author/commands.hpp"
#include "handoff/commands/author/editing.hpp"

namespace babelci::app {
namespace {

using author::Note;
using author::Proposal;
using author::Reading;
using Notes = std::vector<Note>;

constexpr std::size_t most_written = 10'000;

Result<Note> load_note(const std::string& path, os::Console& console) {
  Source source{path == "-" ? std::string(author::piped_note) : path, {}};
  if (path == "-") source.text = TRY(console.read_input());
  const std::string text = TRY(path == "-" ? decode_note(source) : read_note(path));
  if (text::trim(text).empty())
    return source.place(Error{"the input is empty", "Give it a Markdown note."});
  Note note{source.name, author::propose(text), {}};
  for (std::size_t i = 0; i < note.statements.size(); ++i) {
    if (note.statements[i].reading != Reading::unclassified) note.chosen.push_back(i);
  }
  return note;
}

/// A value of `--only`.
struct LineRange {
  std::string_view file;
  std::size_t first = 0;
  std::size_t last = 0;

  bool holds(const Note& note, const Proposal& proposal) const {
    return (file.empty() || file == note.file) && first <= proposal.line && proposal.line <= last;
  }
};

std::optional<LineRange> read_range(std::string_view typed) {
  const std::size_t colon = typed.rfind(':');
  LineRange range{colon == std::string_view::npos ? "" : typed.substr(0, colon)};
  const char* const end = typed.data() + typed.size();
  std::from_chars_result read = std::from_chars(typed.data() + (colon + 1), end, range.first);
  range.last = range.first;
  if (read.ptr != end && *read.ptr == '-') read = std::from_chars(read.ptr + 1, end, range.last);
  return read.ec == std::errc() && read.ptr == end ? std::optional(range) : std::nullopt;
}

Status keep_only(Notes& notes, const std::vector<std::string>& values) {
  std::vector<std::set<std::size_t>> kept(notes.size());
  for (const std::string& value : values) {
    const std::optional<LineRange> range = read_range(value);
    bool found = false;
    for (std::size_t n = 0; range && n < notes.size(); ++n) {
      for (const std::size_t index : notes[n].chosen) {
        if (!range->holds(notes[n], notes[n].statements[index])) continue;
        kept[n].insert(index);
        found = true;
      }
    }
    if (found) continue;
    return Error{text::format("--only {} names no proposal", text::excerpt(value)),
                 "Give a line that `import` lists, as in 12, 12-20 or NOTES.md:12."};
  }
  for (std::size_t n = 0; n < notes.size(); ++n)
    notes[n].chosen.assign(kept[n].begin(), kept[n].end());
  return {};
}

std::string proposal_line(const Proposal& proposal) {
  return text::format("  line {:<4} {:<9} {}\n", proposal.line, name_of(proposal.reading),
                      text::printable(proposal.text));
}

Status pick_proposals(Notes& notes, os::Console& console) {
  Picker picker(console);
  for (Note& note : notes) {
    for (const std::size_t index : std::exchange(note.chosen, {})) {
      if (TRY(picker.accepts(text::printable(note.file) + proposal_line(note.statements[index]))))
        note.chosen.push_back(index);
    }
  }
  return {};
}

/// The ids of the constraints and decisions that the last commit holds.
std::set<std::string> committed_ids(const os::Project& project) {
  const std::optional<std::string> text =
      os::Git(project.root).ask({"show", text::format("HEAD:./.babel/{}", handoff_file)});
  const Result<Handoff> handoff = parse_handoff(text.value_or(""));
  std::set<std::string> ids;
  if (!handoff) return ids;
  for (const Constraint& one : handoff->retained_constraints) ids.insert(one.constraint_id);
  for (const Decision& one : handoff->decisions) ids.insert(one.decision_id);
  return ids;
}

Result<Edited> write_notes(const Notes& notes) {
  std::size_t count = 0;
  for (const Note& note : notes) count += note.chosen.size();
  if (count > most_written)
    return Error{"more statements than the limit of 10,000", "Import less at a time."};
  const os::Project project = TRY(os::require_project());
  const std::set<std::string> handed_on = committed_ids(project);
  std::vector<std::string> remarks;
  Edited edited = TRY(edit_project(project, [&](author::Draft& draft) {
    author::Edits edits;
    for (Note note : notes) {
      // Named from the root, a file is the same one from whichever folder it is imported.
      if (note.file != author::piped_note)
        note.file = os::relative_to(os::resolve(note.file), os::resolve(project.root));
      const author::Adoption adoption = adopt(draft, note, handed_on);
      edits.insert(edits.end(), adoption.edits.begin(), adoption.edits.end());
      remarks.insert(remarks.end(), adoption.notes.begin(), adoption.notes.end());
    }
    return edits;
  }));
  if (!edited.refusal) edited.notes.insert(edited.notes.begin(), remarks.begin(), remarks.end());
  return edited;
}

std::string note_text(const Note& note, bool lists_the_rest, const report::Style& style) {
  std::string sorted;
  for (const std::size_t index : note.chosen) sorted += proposal_line(note.statements[index]);
  std::string left;
  for (const Proposal& proposal : note.statements) {
    if (lists_the_rest && proposal.reading == Reading::unclassified)
      left += text::format("  line {:<4} {}\n", proposal.line, text::excerpt(proposal.text, 84));
  }
  return (sorted.empty() ? "Nothing here is proposed.\n"
                         : style.strong("Proposed:") + "\n" + sorted) +
         (left.empty() ? "" : style.strong("Left unclassified:") + "\n" + left);
}

json::Value notes_json(const Notes& notes, const Edited* edited) {
  json::Array sorted;
  json::Array left;
  for (const Note& note : notes) {
    const auto entry_of = [&](const Proposal& proposal) {
      return json::Object{{"file", note.file}, {"line", proposal.line}, {"text", proposal.text}};
    };
    for (const std::size_t index : note.chosen) {
      const Proposal& proposal = note.statements[index];
      json::Object entry = entry_of(proposal);
      entry.set("kind", name_of(proposal.reading));
      if (!proposal.why.empty()) entry.set("why", proposal.why);
      if (edited != nullptr) {
        entry.set("action", edited->edits[sorted.size()].action);
        entry.set("id", edited->edits[sorted.size()].id);
      }
      sorted.emplace_back(std::move(entry));
    }
    for (const Proposal& proposal : note.statements) {
      if (proposal.reading == Reading::unclassified) left.emplace_back(entry_of(proposal));
    }
  }
  return json::Object{{"schema", "babel-import/0.1"},
                      {"written", edited != nullptr},
                      {"proposals", sorted},
                      {"unclassified", left},
                      {"notes", edited != nullptr ? edited->notes : std::vector<std::string>()}};
}

std::string closing_line(const Notes& notes, const Edited* edited) {
  if (edited == nullptr) {
    const bool any = std::any_of(notes.begin(), notes.end(),
                                 [](const Note& note) { return !note.chosen.empty(); });
    return any ? "Nothing was written. If these are right, add --write, or choose with --pick.\n"
               : "";
  }
  const auto count = [&](std::string_view action) {
    return static_cast<std::size_t>(
        std::count_if(edited->edits.begin(), edited->edits.end(),
                      [&](const author::Edit& edit) { return edit.action == action; }));
  };
  const std::size_t recorded = count("added") + count("updated") + count("replaced");
  std::string line = text::format("Recorded {}", text::count(recorded, "item"));
  if (count("replaced") > 0)
    line += text::format(", {} in place of earlier wording", count("replaced"));
  if (recorded != edited->edits.size())
    line += text::format("; the handoff knew {} already", edited->edits.size() - recorded);
  line += ". `babelci brief` shows the result.\n";
  for (const std::string& note : edited->notes) line += text::wrap(text::printable(note), "");
  return line;
}

Result<Exit> run_import(const Arguments& arguments, os::Console& console) {
  Notes notes;
  for (const std::string& path : arguments.values("FILE"))
    notes.push_back(TRY(load_note(path, console)));
  if (arguments.has("--only")) TRY(keep_only(notes, arguments.values("--only")));
  if (arguments.has("--pick")) {
    TRY(os::require_project());
    TRY(pick_proposals(notes, console));
  }
  std::optional<Edited> edited;
  if (arguments.has("--write") || arguments.has("--pick")) {
    edited = TRY(write_notes(notes));
    if (edited->refusal) return report_edits(*edited, arguments, console);
  }
  const Edited* const written = edited ? &*edited : nullptr;
  const auto text = [&](const report::Style& style) {
    const bool has_chosen = arguments.has("--only") || arguments.has("--pick");
    std::string out;
    for (const Note& note : notes) {
      if (notes.size() > 1) out += style.strong(text::printable(note.file)) + "\n";
      out += note_text(note, !has_chosen, style);
    }
    return out + closing_line(notes, written);
  };
  TRY(show({text, [&] { return notes_json(notes, written); }}, arguments, console));
  return Exit::pass;
}

constexpr Parameter import_parameters[] = {
    {"FILE",
     "A HANDOFF.md, an AGENTS.md or a compaction summary; - for standard input",
     {},
     Parameter::Count::at_least_one},
    {"--write", "Add the proposals to the handoff"},
    {"--pick", "Ask about each proposal, and add those that you take"},
    {"--only", "Take only the proposals on these lines: 12, 12-20 or FILE:12", "LINES",
     Parameter::Count::any},
    json_flag,
};

}  // namespace

constinit const Command import_command{
    "import",
    "Propose constraints, decisions, questions and next steps from Markdown notes",
    "It goes by English headings and by words such as Never and Always, copies the text word for "
    "word, and lists what it left unclassified. A reworded line replaces its earlier import. Read "
    "the proposals first: only the owner can end a MUST that was committed.",
    import_parameters,
    "babelci import HANDOFF.md\n"
    "babelci import HANDOFF.md NOTES.md --pick",
    run_import};

}  // namespace babelci::app
