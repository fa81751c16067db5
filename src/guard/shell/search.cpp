#include "guard/shell/search.hpp"

#include <algorithm>

#include "core/text/text.hpp"
#include "guard/shell/git.hpp"

namespace babelci::shell {
namespace {

using Among = Selection::Among;

struct Searcher {
  std::string_view programs;
  std::string_view valued;
  std::string_view recursive;     ///< The options that make it so. Empty when it always is.
  std::string_view basic_unless;  ///< It takes basic expressions without one of these options.
  Among among = Among::all;
};

constexpr std::string_view grep_valued =
    "-e -f -m -A -B -C -d -D --regexp --file --max-count --after-context --before-context "
    "--context --include --exclude --exclude-dir --max-depth";
constexpr std::string_view grep_recursive = "-r -R --recursive --dereference-recursive";
constexpr std::string_view grep_extended = "-E -P --extended-regexp --perl-regexp";

constexpr Searcher searchers[] = {
    {"grep ggrep zgrep fgrep", grep_valued, grep_recursive, grep_extended},
    {"egrep", grep_valued, grep_recursive, ""},
    {"git", grep_valued, "", grep_extended, Among::committed},
    {"rg ag ack",
     "-e -f -m -A -B -C -g -t -T -j -M -r -d -E --regexp --file --max-count --after-context "
     "--before-context --context --glob --iglob --type --type-not --replace --max-depth --color "
     "--sort --max-columns",
     "", "", Among::unignored}};

/// As with any computed argument, a computed pattern counts as harmless.
constexpr const char* nothing = "$.^";

std::string pattern_of(Args given, const Options& options, const Searcher& searcher, bool fixed) {
  if (options.has("-v -L -f --invert-match --files-without-match --file")) return {};
  const bool basic = !searcher.basic_unless.empty() && !options.has(searcher.basic_unless);
  std::vector<std::string> choices;
  for (const Arg& arg : given) {
    if (arg.computed()) return nothing;
    choices.push_back(fixed ? "\\Q" + arg.text + "\\E" : basic ? from_basic(arg.text) : arg.text);
  }
  std::string pattern = text::join(choices, "|");
  if (options.has("-x --line-regexp")) {
    pattern = "^(?:" + pattern + R"()\r?$)";
  } else if (options.has("-w --word-regexp")) {
    pattern = R"((?:^|\W)(?:)" + pattern + R"()(?:\W|$))";
  }
  return (options.has("-i -S --ignore-case --smart-case") ? "(?i)" : "") + pattern;
}

/// Makes an alternative of each name.
void keep_only(Args names, Selection& selection) {
  constexpr std::size_t most_clauses = 64;
  if (names.empty() || names.size() * selection.clauses.size() > most_clauses) return;
  std::vector<Selection::Clause> clauses;
  for (const Selection::Clause& clause : selection.clauses) {
    if (clause.prunes) clauses.push_back(clause);
    for (const Arg& name : clause.prunes ? Args() : names) {
      clauses.emplace_back(clause).tests.push_back({name.text});
    }
  }
  selection.clauses = std::move(clauses);
}

void apply_filters(const Options& options, Selection& selection) {
  constexpr std::size_t most_options = 64;
  if (options.given.size() > most_options) return;
  keep_only(options.values("--include"), selection);
  for (const Arg& name : options.values("--exclude --exclude-dir")) {
    selection.skip(std::string(base_name(name.text)));
  }
  if (selection.among != Among::unignored) return;
  if (options.has("-u --no-ignore --no-ignore-vcs --unrestricted")) selection.among = Among::all;
  std::vector<Arg> globs = options.values("-g --glob --iglob");
  for (const Arg& type : options.values("-t --type")) globs.push_back({"*." + type.text + "*"});
  const bool names_hidden = std::any_of(globs.begin(), globs.end(), [](const Arg& glob) {
    return glob.text.starts_with('.') || glob.text.starts_with("*.env");
  });
  if (!names_hidden && !options.has("-. --hidden") && options.values("-u").size() < 2) {
    selection.skip(".*");
  }
  apply_globs(globs, selection);
}

}  // namespace

std::string from_basic(std::string_view basic, std::string_view plain) {
  std::string pattern;
  for (std::size_t i = 0; i < basic.size(); ++i) {
    const bool escaped = basic[i] == '\\' && i + 1 < basic.size();
    const char c = basic[escaped ? ++i : i];
    const bool swaps = plain.find(c) != std::string_view::npos;
    if (escaped && (c == '<' || c == '>')) {
      pattern += "\\b";
    } else {
      pattern.append(escaped != swaps ? "\\" : "").push_back(c);
    }
  }
  return pattern;
}

void apply_globs(Args globs, Selection& selection) {
  std::vector<Arg> wanted;
  for (const Arg& glob : globs) {
    std::string_view name = glob.text;
    if (!name.starts_with('!')) {
      wanted.push_back({std::string(base_name(name))});
      // A file that a glob names is searched even if git ignores it.
      if (name.find('.') == 0 || !has_wildcard(name)) selection.among = Among::all;
      continue;
    }
    while (name.ends_with('*') || name.ends_with('/')) name.remove_suffix(1);
    const bool is_prefix = glob.text[name.size()] == '*';
    selection.skip(std::string(base_name(name.substr(1))) + (is_prefix ? "*" : ""));
  }
  keep_only(wanted, selection);
}

std::optional<Search> read_search(std::string_view program, Args arguments,
                                  const std::string& top) {
  const Searcher* const searcher = row_for(searchers, program);
  if (searcher == nullptr) return std::nullopt;
  const std::optional<GitCall> git =
      program == "git" ? std::optional<GitCall>(arguments) : std::nullopt;
  if (git && git->verb != "grep") return std::nullopt;
  const Options options(git ? git->rest : arguments, searcher->valued);
  const bool only_lists = options.has("--files");
  const bool first_is_pattern = !only_lists && !options.has("-e -f --regexp --file");
  if (first_is_pattern && options.operands.empty()) return std::nullopt;
  const std::vector<Arg> patterns =
      first_is_pattern ? std::vector{options.operands[0]} : options.values("-e --regexp");

  Search search{pattern_of(patterns, options, *searcher,
                           program == "fgrep" || options.has("-F --fixed-strings"))};
  if (options.has("-q -c --quiet --silent --count --count-matches")) {
    search.prints = Search::Prints::nothing;
  } else if (only_lists ||
             options.has("-l -L --files-with-matches --files-without-match --name-only")) {
    search.prints = Search::Prints::names;
  }
  const bool recursive = searcher->recursive.empty() || options.has(searcher->recursive);
  const Args named = after(options.operands, first_is_pattern ? 1 : 0);
  search.places.assign(named.begin(), named.end());
  if (named.empty() && recursive) search.places.push_back({"."});
  if (git) search.places = files_in_pathspecs(search.places, Among::committed, top);
  // Each place gets a copy of the pattern and the filters.
  constexpr std::size_t most_bytes = std::size_t{1} << 20U;
  if (search.places.size() * joined(arguments).text.size() > most_bytes) return search;
  for (Arg& place : search.places) {
    if (!recursive && !place.selection) continue;
    Selection selection = place.selection
                              ? *place.selection
                              : Selection{.start = place.text, .among = searcher->among};
    selection.content = search.pattern;
    selection.sweeps = true;
    apply_filters(options, selection);
    place.selection = std::make_shared<const Selection>(std::move(selection));
  }
  return search;
}

Selection selection_of(std::string_view glob, Selection::Test::On on) {
  std::size_t fixed = 0;
  for (const std::string_view segment : text::split(glob, '/')) {
    if (has_wildcard(segment)) break;
    fixed += segment.size() + 1;
  }
  Selection selection{fixed == 0 ? "./" : unescape_glob(glob.substr(0, fixed))};
  selection.demand({(fixed == 0 ? "./" : "") + std::string(glob), on});
  return selection;
}

Arg selected(Selection selection) {
  Arg arg{selection.start};
  arg.selection = std::make_shared<const Selection>(std::move(selection));
  return arg;
}

}  // namespace babelci::shell
