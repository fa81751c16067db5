#include "guard/store/afterwards.hpp"

#include <algorithm>
#include <charconv>

#include "core/base/try.hpp"
#include "core/json/lenient.hpp"
#include "core/os/path.hpp"
#include "core/os/system.hpp"
#include "core/text/text.hpp"
#include "guard/store/changed_files.hpp"
#include "guard/store/cures.hpp"

namespace babelci::app {
namespace {

using guard::ChangedFile;
using ChangedFiles = std::vector<ChangedFile>;

constexpr std::string_view watch_schema = "babel-watch/1";

std::vector<guard::Rule> watched_rules(const ProjectGuard& guarded) {
  std::vector<guard::Rule> rules;
  const shell::Surroundings around = guarded.surroundings();
  for (const guard::Contract* const contract : guarded.in_force()) {
    if (contract->rules.empty() || !guarded.memory().checkout()) continue;
    const std::string branch =
        around.facts().branch(around.root, shell::Workspace::Branch::current);
    for (guard::Rule& rule : guard::visible_rules(*contract, false, branch)) {
      if (guard::find_id(rules, rule.id) == nullptr) rules.push_back(std::move(rule));
    }
  }
  return rules;
}

/// Changes when other files come to be watched.
std::string mark_of(const ProjectGuard& guarded, const std::vector<guard::Rule>& rules) {
  return rules.empty() ? "" : text::format("{}/{}", guarded.contract().digest, rules.size());
}

/// The commits that were made here since the watch began, as opposed to those that arrived.
std::vector<std::string> own_commits(const os::Git& git, const Watch& watch) {
  const std::string log =
      git.ask({"log", "--walk-reflogs", "-200", "--date=unix", "--format=%H %gd %gs"}).value_or("");
  std::vector<std::string> commits;
  for (const std::string_view line : text::split(log, '\n')) {
    const std::vector<std::string_view> fields = text::split(line, ' ');
    if (fields.size() < 4) continue;
    std::int64_t at = 0;
    const std::string_view time = fields[1].substr(fields[1].find('{') + 1);
    std::from_chars(time.data(), time.data() + time.size(), at);
    if (at < watch.since) break;
    if (fields[0] != watch.head && (fields[2] == "commit:" || fields[3] == "(amend):")) {
      commits.emplace_back(fields[0]);
    }
  }
  return commits;
}

/// Keeps the files and the added lines that are also among the session's own changes.
void keep_own(ChangedFiles& files, const ChangedFiles& own) {
  std::map<std::string_view, std::set<std::string_view>> lines;
  for (const ChangedFile& file : own) {
    std::set<std::string_view>& known = lines[file.path];
    for (const ChangedFile::Line& line : file.added) known.insert(line.text);
  }
  std::erase_if(files, [&](const ChangedFile& file) { return !lines.contains(file.path); });
  for (ChangedFile& file : files) {
    std::erase_if(file.added, [&](const ChangedFile::Line& line) {
      return !lines[file.path].contains(line.text);
    });
  }
}

bool lists(const ChangedFiles& files, const std::string& path) {
  return std::any_of(files.begin(), files.end(),
                     [&](const ChangedFile& file) { return file.path == path; });
}

/// The commands that put a file back as the session found it, where one loses nobody else's work.
class Cures {
 public:
  Cures(std::string folder, ChangedFiles beyond_head)
      : folder_(std::move(folder)), beyond_head_(std::move(beyond_head)) {}

  std::string for_breach(const guard::Breach& breach) {
    if (breach.rule->looks_at_text()) return "undo it by an edit";
    const ChangedFile& file = *breach.file;
    if (lists(beyond_head_, file.path)) return "tell the user";
    const bool removes = file.kind == ChangedFile::Kind::added;
    allowed.push_back({file.path, removes});
    const std::string path = os::relative_to(file.path, folder_);
    return text::printable(text::format("undo it with `{} -- {}`",
                                        removes ? "rm" : "git restore --source HEAD",
                                        text::shell_word(path)));
  }

  std::vector<Cure> allowed;

 private:
  std::string folder_;
  ChangedFiles beyond_head_;  ///< Those of which HEAD does not have what the session found.
};

}  // namespace

Watch Watch::read(const json::Value& record) {
  if (record["schema"].text() != watch_schema) return {};
  Watch watch{json::text_of(record["rules"]), json::text_of(record["head"]),
              json::text_of(record["tree"]), json::integer_of(record["since"])};
  for (const json::Value& key : record["reported"].items()) watch.reported.emplace_back(key.text());
  watch.has_stopped = json::is_true(record["has_stopped"]);
  return watch;
}

json::Value Watch::record() const {
  if (rules.empty()) return {};
  return json::Object{{"schema", watch_schema},
                      {"rules", rules},
                      {"head", head},
                      {"tree", tree},
                      {"since", since},
                      {"reported", reported},
                      {"has_stopped", has_stopped}};
}

Watch start_watch(const ProjectGuard& guarded) {
  std::vector<guard::Rule> rules = watched_rules(guarded);
  if (rules.empty()) return {};
  const os::Checkout& checkout = *guarded.memory().checkout();
  if (!allow_cures(guarded.memory(), {})) return {};
  Watch watch{.rules = mark_of(guarded, rules),
              .head = os::head_of(checkout).commit,
              .since = os::now_seconds()};
  Result<std::string> tree =
      WatchedFiles(std::move(rules), checkout.top, guarded.project().root).snapshot(watch.head);
  if (!tree) return {};
  watch.tree = std::move(*tree);
  return watch;
}

Result<std::vector<std::string>> new_breaches(const ProjectGuard& guarded, Watch& watch) {
  constexpr std::size_t most_lines = 10;
  std::vector<std::string> lines;
  std::vector<guard::Rule> rules = watched_rules(guarded);
  if (rules.empty() || mark_of(guarded, rules) != watch.rules) {
    watch = start_watch(guarded);
    watch.has_stopped = !watch.rules.empty();
    return lines;
  }
  watch.has_stopped = true;
  const os::Checkout& checkout = *guarded.memory().checkout();
  // What is half merged is somebody else's.
  if (os::is_mid_operation(checkout)) return lines;
  const std::string& root = guarded.project().root;
  WatchedFiles watched(std::move(rules), checkout.top, root);
  const std::string head = os::head_of(checkout).commit;
  const std::string tree = TRY(watched.snapshot(head));
  ChangedFiles files = TRY(watched.changes(watch.tree, tree));
  if (!files.empty() && !watch.head.empty()) {
    ChangedFiles own = head.empty() ? files : TRY(watched.changes(head, tree));
    for (const std::string& commit :
         head == watch.head ? std::vector<std::string>() : own_commits(watched.git(), watch)) {
      Result<ChangedFiles> committed = watched.changes(commit + "^", commit);
      if (committed) own.insert(own.end(), committed->begin(), committed->end());
    }
    keep_own(files, own);
  }

  const std::vector<guard::Breach> breaches = watched.breaches_in(files);
  Cures cures(guarded.surroundings().folder, breaches.empty() || head.empty()
                                                 ? ChangedFiles()
                                                 : TRY(watched.changes(watch.tree, head)));
  const std::set<std::string> earlier(watch.reported.begin(), watch.reported.end());
  watch.reported.clear();
  std::size_t count = 0;
  for (const guard::Breach& breach : breaches) {
    const std::string& key = watch.reported.emplace_back(breach.rule->id + " " + breach.file->path);
    if (earlier.contains(key) || ++count > most_lines) continue;
    lines.push_back(text::format(
        "rule {}: {}. {}If you did that, {}.", text::excerpt(breach.rule->id),
        breach.describe(root),
        breach.rule->reason.empty() ? "" : text::excerpt(breach.rule->reason, 300) + " ",
        cures.for_breach(breach)));
  }
  if (count > most_lines) lines.push_back(text::format("and {} more.", count - most_lines));
  TRY(allow_cures(guarded.memory(), cures.allowed));
  return lines;
}

}  // namespace babelci::app
