#include "box/blame/shape.hpp"

#include <algorithm>
#include <set>

#include "core/base/glob.hpp"
#include "core/text/text.hpp"

namespace babelci::box {
namespace {

using Change = ChangedFile::Change;
using Ids = std::set<std::string_view>;

constexpr ShapeRule no_contract{"no-contract", "Each box has a contract"};
constexpr ShapeRule no_owner{"no-owner", "Each box has an owner"};
constexpr ShapeRule no_scenario{"no-scenario", "Each box is in a scenario"};
constexpr ShapeRule client_inside{"client-inside", "Each client says whether it is outside"};
constexpr ShapeRule no_box{"no-box", "Each file is in a box, or is legacy"};
constexpr ShapeRule file_size{"file-size", "No file has more lines than max_file_lines"};
constexpr ShapeRule file_name{"file-name", "Each file's name fits file_name"};
constexpr ShapeRule new_workflow{"new-workflow", "A change adds no CI workflow"};
constexpr ShapeRule private_key{"private-key", "A change adds no private key"};
constexpr ShapeRule api_token{"api-token", "A change adds no API token"};
constexpr ShapeRule kept_file{"kept-file", "Kept files remain"};
constexpr ShapeRule left_box{"left-box", "A fix stays in the boxes that it names"};

constexpr std::string_view workflows[] = {
    ".github/workflows/**", ".gitea/workflows/**", ".forgejo/workflows/**",
    ".circleci/**",         ".buildkite/**",       ".gitlab-ci.yml",
    ".travis.yml",          "azure-pipelines.yml", "bitbucket-pipelines.yml",
    "Jenkinsfile"};

/// A glob that ends in a slash takes the whole folder.
template <class Globs>
bool any_fits(const Globs& globs, std::string_view path) {
  return std::any_of(std::begin(globs), std::end(globs), [&](std::string_view glob) {
    if (glob.starts_with("./")) glob.remove_prefix(2);
    return glob::matches_path(glob.ends_with('/') ? std::string(glob) + "**" : glob, path);
  });
}

bool is_exempt(const Map& map, std::string_view path) {
  return path.starts_with(".babel/") || any_fits(map.shape.ignore, path);
}

Ids boxes_holding(const Map& map, std::string_view path) {
  Ids ids;
  for (const Box& box : map.boxes) {
    if (any_fits(box.files, path)) ids.insert(box.id);
  }
  return ids;
}

template <class Range>
bool shares_any(const Range& some, const Ids& others) {
  return std::any_of(some.begin(), some.end(), [&](auto& id) { return others.contains(id); });
}

void check_boxes(const Map& map, std::vector<ShapeProblem>& problems) {
  Ids in_scenarios;
  for (const Scenario& scenario : map.scenarios) {
    in_scenarios.insert(scenario.boxes.begin(), scenario.boxes.end());
  }
  for (const Box& box : map.boxes) {
    const auto report = [&](const ShapeRule& rule, std::string_view what) {
      problems.push_back({.rule = &rule,
                          .message = text::format("the box {} {}", box.id, what),
                          .where = text::format("$.boxes[{}]", &box - map.boxes.data())});
    };
    if (!box.has_contract) report(no_contract, "has no contract; give it a \"contract\"");
    if (text::trim(box.owner).empty()) report(no_owner, "has no owner; give it an \"owner\"");
    if (!in_scenarios.contains(box.id)) report(no_scenario, "is in no scenario; add it to one");
    if (box.kind == "client" && !box.states_outside) {
      report(client_inside,
             R"(is a client; give it "outside": true, or false if what it calls is yours)");
    }
  }
}

class FileRules {
 public:
  FileRules(const Map& map, const Map& before, const ChangedFile& file,
            std::vector<ShapeProblem>& problems)
      : map_(map), before_(before), file_(file), problems_(problems) {}

  /// These hold for exempt and legacy files too.
  void check_safety() {
    if (file_.change == Change::added && any_fits(workflows, file_.path)) {
      report(new_workflow, "a new CI workflow; add it in a change of its own, for review");
    }
    for (const Credential& found : file_.content.credentials) {
      if (found.kind == Credential::Kind::private_key) {
        report(private_key, "a private key; remove it, and replace the key", found.line);
      } else {
        report(api_token, text::format("{} token; remove it, and revoke it", found.issuer),
               found.line);
      }
    }
    const bool gone = file_.change == Change::removed ||
                      (file_.change == Change::modified && file_.content.empty);
    if (gone &&
        (any_fits(map_.shape.keep, file_.path) || any_fits(before_.shape.keep, file_.path))) {
      report(kept_file, "the map says to keep this file, and it is gone or empty; restore it");
    }
  }

  void check_layout(const Ids& boxes) {
    if (file_.change == Change::removed) return;
    if (boxes.empty() && any_fits(map_.legacy, file_.path)) return;
    if (boxes.empty()) report(no_box, "in no box; add it to a box's \"files\", or to \"legacy\"");
    const auto most = static_cast<std::size_t>(map_.shape.max_file_lines.value_or(0));
    if (most != 0 && file_.content.lines > most) {
      report(
          file_size,
          text::format("{} lines, and max_file_lines is {}; split it", file_.content.lines, most),
          most + 1);
    }
    if (map_.shape.file_name) check_name(*map_.shape.file_name);
  }

  void check_scope(const Ids& boxes, const Ids& only) {
    const Ids earlier = boxes_holding(before_, file_.path);
    const bool was_free = earlier.empty() && !any_fits(before_.legacy, file_.path);
    const bool allowed_now = shares_any(boxes, only) || is_exempt(map_, file_.path);
    if (shares_any(earlier, only) || is_exempt(before_, file_.path) || (was_free && allowed_now)) {
      return;
    }
    const Ids& owners = earlier.empty() && !allowed_now ? boxes : earlier;
    report(left_box,
           text::format("{} {}, and the fix must stay in {}", allowed_now ? "was in" : "is in",
                        owners.empty() ? "no box" : text::join(owners, " and "),
                        text::join(only, " and ")));
  }

 private:
  void check_name(const Pattern& pattern) {
    try {
      if (pattern.is_found_in(file_.path.substr(file_.path.rfind('/') + 1))) return;
      report(file_name, text::format("the name does not fit file_name, {}", pattern.source()));
    } catch (const TooCostly&) {
      report(file_name, "file_name takes too many steps on this name; simplify the pattern");
    }
  }

  void report(const ShapeRule& rule, std::string message, std::size_t line = 0) {
    problems_.push_back({&rule, std::move(message), file_.path, line});
  }

  const Map& map_;
  const Map& before_;
  const ChangedFile& file_;
  std::vector<ShapeProblem>& problems_;
};

}  // namespace

Content examine(std::string_view bytes, std::string_view before) {
  Content content{bytes.empty()};
  if (!bytes.empty() && bytes.find('\0') == std::string_view::npos) {
    content.lines = static_cast<std::size_t>(std::count(bytes.begin(), bytes.end() - 1, '\n')) + 1;
  }
  content.credentials = new_credentials(bytes, before);
  return content;
}

ShapeResult check_shape(const Map& map, const Map& before, const std::vector<ChangedFile>& files,
                        const std::vector<const Box*>& only, const std::set<std::string>& callers) {
  ShapeResult result;
  check_boxes(map, result.problems);
  Ids named;
  for (const Box* const box : only) named.insert(box->id);
  Ids concerned = named;
  for (const ChangedFile& file : files) {
    const Ids boxes = boxes_holding(map, file.path);
    concerned.insert(boxes.begin(), boxes.end());
    FileRules rules(map, before, file, result.problems);
    rules.check_safety();
    if (!is_exempt(map, file.path)) rules.check_layout(boxes);
    if (!named.empty()) rules.check_scope(boxes, named);
  }
  for (const Box& box : map.boxes) {
    if (concerned.contains(box.id)) result.boxes.push_back(&box);
  }
  concerned.insert(callers.begin(), callers.end());
  for (const Scenario& scenario : map.scenarios) {
    if (shares_any(scenario.boxes, concerned)) result.scenarios.push_back(&scenario);
  }
  return result;
}

}  // namespace babelci::box
