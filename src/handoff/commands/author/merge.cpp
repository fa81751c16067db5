#include "handoff/author/merge.hpp"

#include <algorithm>
#include <array>
#include <set>

#include "core/os/file.hpp"
#include "core/os/git.hpp"
#include "core/os/path.hpp"
#include "core/text/text.hpp"
#include "handoff/commands/author/commands.hpp"
#include "handoff/commands/author/editing.hpp"
#include "handoff/commands/author/merged_project.hpp"
#include "handoff/receipt/receipt.hpp"

namespace babelci::app {
namespace {

/// Base, ours and theirs.
using ThreeSides = std::array<Source, 3>;

struct MergedFile {
  Edited edited;
  std::string bytes{};
};

Error conflict_over(const std::string& subjects) {
  return {"conflict: both sides changed " + subjects,
          "Choose with `babelci merge --prefer ours` or `--prefer theirs`. Everything else is "
          "merged either way."};
}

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

/// One kind of file that can be merged.
struct Format {
  std::string_view name;
  std::string_view version_key;
  author::Merged (*merge)(const json::Value&, const json::Value&, const json::Value&,
                          std::optional<author::Side>);
  /// Null for the handoff, which is sealed instead.
  Status (*check)(const json::Value& document);
  json::KeyOrder order;
};

Status check_expectation(const json::Value& document) {
  TRY(read_expectation(document));
  return {};
}

/// The last also takes a file that names no version.
constexpr Format formats[] = {
    {"handoff", "babel_handoff", author::merge_handoffs, nullptr, json::KeyOrder::sorted},
    {"rulebook", "babel_intent", author::merge_rulebooks, check_contract,
     json::KeyOrder::as_written},
    {"expectation", "babel_expectation", author::merge_expectations, check_expectation,
     json::KeyOrder::sorted}};

Result<MergedFile> write_out(const Format& format, const author::Merged& merged,
                             const ThreeSides& versions) {
  if (format.check == nullptr) return seal_merged(merged, versions);
  if (const Status sound = format.check(merged.document); !sound) {
    return MergedFile{
        {.refusal = Error{text::format("conflict: the merged {} would be faulty at {}: {}",
                                       format.name, sound.error().where, sound.error().message),
                          "Take one side whole with `git checkout --ours` or `--theirs`, and add "
                          "the other's entries by hand."}}};
  }
  return MergedFile{{}, json::pretty(merged.document, format.order)};
}

Result<MergedFile> merge_versions(const ThreeSides& versions,
                                  std::optional<author::Side> preferred) {
  std::array<json::Value, 3> documents;
  for (std::size_t i = 0; i < versions.size(); ++i) {
    if (i != 0 || !is_absent(versions[i])) documents[i] = TRY(versions[i].parse());
  }
  if (receipt::is_signed(documents[1]) || !documents[1]["predicateType"].is_null())
    return MergedFile{{.edits = {{"kept", "our", "receipt"}}, .notes = {receipt_note}},
                      versions[1].text};

  const Format& format =
      *std::find_if(std::begin(formats), std::end(formats) - 1,
                    [&](const Format& one) { return !documents[1][one.version_key].is_null(); });
  for (std::size_t i = 1; i < versions.size(); ++i) {
    if (format.check != nullptr) {
      TRY(versions[i].place(format.check(documents[i])));
    } else if (auto refusal = author::refuse_broken_seal(
                   TRY(versions[i].place(parse_handoff(versions[i].text))))) {
      refusal->file = i == 1 ? "our handoff" : "their handoff";
      return MergedFile{{.refusal = refusal}};
    }
  }

  const author::Merged merged = format.merge(documents[0], documents[1], documents[2], preferred);
  const std::string conflicts = text::join(merged.conflicts, ", ");
  if (!conflicts.empty() && !preferred) return MergedFile{{.refusal = conflict_over(conflicts)}};
  MergedFile file = TRY(write_out(format, merged, versions));
  if (file.edited.refusal) return file;
  file.edited.changed = true;
  file.edited.notes.insert(file.edited.notes.end(), merged.notes.begin(), merged.notes.end());
  file.edited.edits.push_back({"merged", "the", std::string(format.name),
                               conflicts.empty() ? "" : "the preferred side won " + conflicts});
  return file;
}

/// For a file that one side changed and the other deleted. The bytes are empty when it goes.
MergedFile settle_deletion(std::string_view name, const ThreeSides& versions,
                           std::optional<author::Side> preferred) {
  if (name == receipt_file)
    return {{.edits = {{"removed", "the", "receipt"}}, .notes = {receipt_note}}};
  if (!preferred)
    return {{.refusal = conflict_over(text::format("{}, which one of them deleted", name))}};
  const Source& kept = versions[preferred == author::Side::ours ? 1 : 2];
  return {{.edits = {{is_absent(kept) ? "removed" : "kept", "the preferred side's",
                      std::string(name)}}},
          kept.text};
}

void append(Edited& all, const Edited& more) {
  all.edits.insert(all.edits.end(), more.edits.begin(), more.edits.end());
  all.notes.insert(all.notes.end(), more.notes.begin(), more.notes.end());
}

/// Merges the versions that git holds for each conflicted file of the project.
Result<MergedProject> merge_project(const os::Project& project,
                                    std::optional<author::Side> preferred) {
  const os::Git git(project.root);
  MergedProject merged{project};
  for (const std::string_view name : merged_files) {
    ThreeSides versions;
    for (std::size_t i = 0; i < versions.size(); ++i) {
      const std::string object = text::format(":{}:./.babel/{}", i + 1, name);
      const Result<std::string> bytes = git.run({"cat-file", "blob", object});
      versions[i] = TRY(decode_source(object, bytes ? *bytes : ""));
    }
    if (is_absent(versions[1]) && is_absent(versions[2])) continue;
    MergedFile file = is_absent(versions[1]) || is_absent(versions[2])
                          ? settle_deletion(name, versions, preferred)
                          : TRY(merge_versions(versions, preferred));
    if (file.edited.refusal) return MergedProject{.project = project, .edited = file.edited};
    append(merged.edited, file.edited);
    merged.files.push_back({std::string(name), file.bytes.empty()
                                                   ? std::nullopt
                                                   : std::optional(std::move(file.bytes))});
  }
  if (!merged.files.empty()) TRY(reconcile(merged));
  return merged;
}

/// The current project, and those below it in which git has stopped at a conflict.
Result<std::vector<os::Project>> projects_to_merge() {
  const os::Project top = TRY(os::project_or_here());
  const os::Git git = TRY(os::Git::open(top.root));
  std::vector<os::Project> projects{top};
  std::set<std::string> folders;
  for (const std::string& entry :
       TRY(git.list({"ls-files", "--unmerged", "--", ":(glob)*/**/.babel/*.json"}))) {
    const std::string path = entry.substr(entry.find('\t') + 1);
    const std::string folder = path.substr(0, path.rfind("/.babel/"));
    if (folders.insert(folder).second)
      projects.push_back({os::join(top.root, folder), top.path(folder)});
  }
  return projects;
}

Result<Edited> merge_from_index(std::optional<author::Side> preferred) {
  std::vector<MergedProject> settled;
  for (const os::Project& project : TRY(projects_to_merge())) {
    MergedProject merged = TRY(merge_project(project, preferred));
    if (std::optional<Error>& refusal = merged.edited.refusal) {
      if (project.from_here != ".")
        refusal->hint += text::format(" It is in {}.", project.path(".babel"));
      return merged.edited;
    }
    if (!merged.files.empty()) settled.push_back(std::move(merged));
  }
  if (settled.empty()) {
    return Error{"git has no conflict in the handoff, the expectation, the receipt or the rulebook",
                 "To merge three files, name them: BASE OURS THEIRS."};
  }
  Edited all{.changed = true};
  std::vector<std::string> folders;
  for (const MergedProject& merged : settled) {
    const os::ProjectWriter writer = TRY(os::ProjectWriter::open(merged.project));
    TRY(writer.write(merged.files));
    append(all, merged.edited);
    folders.push_back(text::shell_word(merged.project.path(".babel")));
  }
  all.notes.push_back(
      text::format("Now run `git add {}`, and finish the merge.", text::join(folders, " ")));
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
    "Merge two branches' handoffs, expectations or rulebooks, item by item",
    "git runs it as a merge driver after `babelci init --merge-driver`. With no files, it settles "
    "the conflicts that git has stopped at, here and below. A true conflict is named, changes "
    "nothing and exits 1.",
    merge_parameters,
    "babelci merge\n"
    "babelci merge --prefer theirs\n"
    "babelci merge base.json ours.json theirs.json",
    run_merge};

}  // namespace babelci::app
