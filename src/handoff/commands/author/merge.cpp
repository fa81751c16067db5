#include "handoff/author/merge.hpp"

#include <array>

#include "core/os/file.hpp"
#include "core/os/git.hpp"
#include "core/text/text.hpp"
#include "handoff/commands/author/commands.hpp"
#include "handoff/commands/author/editing.hpp"
#include "handoff/receipt/receipt.hpp"

namespace babelci::app {
namespace {

/// Base, ours and theirs.
using ThreeSides = std::array<Source, 3>;

constexpr const char* receipt_note =
    "Neither receipt covers the merged handoff. Run `babelci attest` again.";

struct MergedFile {
  Edited edited;
  std::string bytes{};
};

bool is_absent(const Source& source) { return text::trim(source.text).empty(); }

Result<MergedFile> seal_merged(const author::Merged& merged, const ThreeSides& versions) {
  author::Draft ours{TRY(versions[1].place(parse_handoff(versions[1].text))), {}, {}};
  const author::Draft draft{
      TRY(parse_handoff(json::compact(merged.document), Stage::draft)), {}, {}};
  ours.handoff.summary.reset();  // The merged summary is no older than the merged state.
  const author::Finished finished = TRY(author::finish(ours, draft));
  return MergedFile{{.notes = finished.notes, .refusal = finished.refusal},
                    json::pretty(to_json(finished.handoff))};
}

Result<MergedFile> merge_versions(const ThreeSides& versions,
                                  std::optional<author::Side> preferred) {
  std::array<json::Value, 3> documents;
  for (std::size_t i = 0; i < versions.size(); ++i) {
    if (i != 0 || !is_absent(versions[i])) documents[i] = TRY(versions[i].parse());
  }
  if (receipt::is_signed(documents[1]) || !documents[1]["predicateType"].is_null()) {
    return MergedFile{{.edits = {{"kept", "our", "receipt"}}, .notes = {receipt_note}},
                      versions[1].text};
  }
  const bool are_handoffs = !documents[1]["babel_handoff"].is_null();
  for (std::size_t i = 1; i < versions.size(); ++i) {
    if (!are_handoffs) {
      TRY(versions[i].place(read_expectation(documents[i])));
    } else if (auto refusal = author::refuse_broken_seal(
                   TRY(versions[i].place(parse_handoff(versions[i].text))))) {
      refusal->file = i == 1 ? "our handoff" : "their handoff";
      return MergedFile{{.refusal = refusal}};
    }
  }
  const auto merge = are_handoffs ? author::merge_handoffs : author::merge_expectations;
  const author::Merged merged = merge(documents[0], documents[1], documents[2], preferred);
  const std::string conflicts = text::join(merged.conflicts, ", ");
  if (!conflicts.empty() && !preferred) {
    return MergedFile{{.refusal = Error{"conflict: both sides changed " + conflicts,
                                        "Choose with `babelci merge --prefer ours` or `--prefer "
                                        "theirs`. Everything else is merged either way."}}};
  }
  MergedFile file = are_handoffs ? TRY(seal_merged(merged, versions))
                                 : MergedFile{{}, json::pretty(merged.document)};
  if (file.edited.refusal) return file;
  file.edited.changed = true;
  file.edited.notes.insert(file.edited.notes.end(), merged.notes.begin(), merged.notes.end());
  file.edited.edits.push_back({"merged", "the", are_handoffs ? "handoff" : "expectation",
                               conflicts.empty() ? "" : "the preferred side won " + conflicts});
  return file;
}

/// Merges the versions that git holds for each conflicted file of the project.
Result<Edited> merge_from_index(std::optional<author::Side> preferred) {
  const os::Project project = TRY(os::require_project());
  const os::Git git = TRY(os::Git::open(project.root));
  const os::Descriptor lock = TRY(os::lock(project.path(".babel")));
  Edited all;
  std::vector<std::pair<std::string, std::string>> writes;
  for (const std::string_view name : {handoff_file, expectation_file, receipt_file}) {
    ThreeSides versions;
    for (std::size_t i = 0; i < versions.size(); ++i) {
      const std::string object = text::format(":{}:./.babel/{}", i + 1, name);
      versions[i] = TRY(decode_source(object, git.ask({"cat-file", "blob", object}).value_or("")));
    }
    if (is_absent(versions[1]) || is_absent(versions[2])) continue;
    MergedFile file = TRY(merge_versions(versions, preferred));
    if (file.edited.refusal) return file.edited;
    all.edits.push_back(file.edited.edits.front());
    all.notes.insert(all.notes.end(), file.edited.notes.begin(), file.edited.notes.end());
    writes.emplace_back(project.file(name), std::move(file.bytes));
  }
  if (writes.empty()) {
    return Error{"git has no conflict in the handoff, the expectation or the receipt",
                 "To merge three files, name them: BASE OURS THEIRS."};
  }
  for (const auto& [path, bytes] : writes) TRY(os::write_atomically(path, bytes));
  all.changed = true;
  all.notes.push_back(
      text::format("Now run `git add {}`, and finish the merge.", project.path(".babel")));
  return all;
}

Result<Exit> run_merge(const Arguments& arguments, os::Console& console) {
  std::optional<author::Side> preferred;
  if (arguments.has("--prefer"))
    preferred = arguments["--prefer"] == "ours" ? author::Side::ours : author::Side::theirs;
  if (!arguments.has("BASE"))
    return report_edits(TRY(merge_from_index(preferred)), arguments, console);
  if (!arguments.has("THEIRS"))
    return Error{"merge needs three files, or none", "Give BASE OURS THEIRS."};

  ThreeSides versions;
  versions[0] = TRY(load_file(arguments["BASE"]));
  versions[1] = TRY(load_file(arguments["OURS"]));
  versions[2] = TRY(load_file(arguments["THEIRS"]));
  const MergedFile file = TRY(merge_versions(versions, preferred));
  if (!file.edited.refusal) TRY(os::write_atomically(arguments["OURS"], file.bytes));
  return report_edits(file.edited, arguments, console);
}

constexpr Parameter merge_parameters[] = {
    {"BASE", "The common ancestor"},
    {"OURS", "Our version, which the result replaces"},
    {"THEIRS", "Their version"},
    {.name = "--prefer",
     .help = "The side that wins a true conflict",
     .value = "SIDE",
     .choices = "ours|theirs"},
    json_flag,
};

}  // namespace

constinit const Command merge_command{
    "merge",
    "Merge two branches' handoffs or expectations, item by item",
    "git runs it as a merge driver after `babelci init --merge-driver`. With no files, it settles "
    "the conflict that git has stopped at. A true conflict is named, changes nothing and exits 1.",
    merge_parameters,
    "babelci merge\n"
    "babelci merge --prefer theirs\n"
    "babelci merge base.json ours.json theirs.json",
    run_merge};

}  // namespace babelci::app
