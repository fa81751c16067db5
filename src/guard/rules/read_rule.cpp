#include "guard/rules/read_rule.hpp"

#include <algorithm>

#include "core/json/path.hpp"
#include "core/text/text.hpp"
#include "guard/rules/pattern.hpp"
#include "guard/rules/spellings.hpp"
#include "guard/shell/options.hpp"

namespace babelci::guard {
namespace {

using json::Node;

constexpr std::string_view keys_of_0_2 =
    "except source env folder branch reads removes adds drops existing recursive outside";

/// A list that would silently switch its check off if it were empty.
std::vector<std::string> filled(const Node& list) {
  std::vector<std::string> texts = list.texts();
  if (list.present() && texts.empty()) list.fail("must not be empty", "Fill it, or remove it.");
  return texts;
}

std::vector<std::string> filled_globs(const Node& list) {
  filled(list);
  return read_globs(list);
}

std::vector<std::string> command_words(const Node& list) {
  constexpr std::size_t most_commands = 100;
  std::vector<std::string> words = read_words(list);
  std::size_t commands = 1;
  for (const std::string& word : words) {
    if (!word.starts_with('{') || (commands *= choices_in(word).size()) <= most_commands) continue;
    list.fail("its braces stand for more than 100 commands", "Use wildcards, or several rules.");
    break;
  }
  return words;
}

std::vector<std::string> line_patterns(const Node& list) {
  for (const Node& item : list.items()) {
    const Status usable = check_pattern(item.text());
    if (!usable) item.fail(usable.error().message, usable.error().hint);
  }
  return filled(list);
}

std::vector<Action> examples(const Node& list) {
  std::vector<Action> actions;
  for (const Node& item : list.items()) {
    if (item.value().string() != nullptr) {
      actions.push_back(shell_action(item.text()));
    } else if (Result<Action> action = read_action(item.value())) {
      actions.push_back(std::move(*action));
    } else {
      item.fail(action.error().message, action.error().hint);
    }
  }
  return actions;
}

void read_where(const Node& node, Matcher& matcher) {
  if (!node.present()) return;
  const json::Object* const members = node.value().object();
  if (members == nullptr || members->empty()) {
    return node.fail("must map JSON Pointers to globs", R"(Write it as {"/to": "*@example.com"}.)");
  }
  for (const json::Member& member : *members) {
    if (!json::is_pointer(member.key)) {
      node[member.key].fail("is not a JSON Pointer", "Start it with a slash, as in \"/to\".");
    }
    matcher.where.emplace_back(member.key, node[member.key].text());
  }
}

Origin read_origin(const Node& node) {
  node.keys({"file", "line", "text"});
  return {node["file"].text(), node["line"].optional_integer(1, 1'000'000'000).value_or(0),
          node["text"].optional_text().value_or("")};
}

void read_matcher_key(std::string_view key, const Node& field, Matcher& matcher) {
  if (key == "command") matcher.command = command_words(field);
  if (key == "any_arg") matcher.any_arg = filled(field);
  if (key == "env") matcher.env = filled(field);
  if (key == "folder") matcher.folder = filled_globs(field);
  if (key == "branch") matcher.branch = filled_globs(field);
  if (key == "writes") matcher.writes = filled_globs(field);
  if (key == "reads") matcher.reads = filled_globs(field);
  if (key == "removes") matcher.removes = filled_globs(field);
  if (key == "adds") matcher.adds = line_patterns(field);
  if (key == "drops") matcher.drops = line_patterns(field);
  if (key == "existing") matcher.existing = field.flag();
  if (key == "recursive") matcher.recursive = field.flag();
  if (key == "outside") matcher.outside = field.flag();
  if (key == "tool") matcher.tool = field.text();
  if (key == "where") read_where(field, matcher);
}

bool says_what(const Matcher& matcher) {
  return !matcher.command.empty() || matcher.looks_at_files() || !matcher.tool.empty() ||
         !matcher.where.empty();
}

void check_sense(const Node& node, const Rule& rule) {
  if (rule.narrows_command() && rule.command.empty()) {
    const char* const key = !rule.env.empty() ? "env" : rule.folder.empty() ? "any_arg" : "folder";
    node[key].fail("needs a \"command\"", R"(Add one. ["*"] stands for any program.)");
  } else if (rule.narrows_files() && !rule.looks_at_files()) {
    const char* const key = rule.existing ? "existing" : rule.outside ? "outside" : "recursive";
    node[key].fail("needs paths to narrow", R"(Add "writes". ["**"] stands for any file.)");
  } else if (!says_what(rule)) {
    node.fail("the rule says nothing about what it matches",
              rule.version == Version::v0_1
                  ? R"(Give it "command", "writes", "tool" or "where".)"
                  : R"(Give it "command", "writes", "reads", "adds", "tool" or "where".)");
  } else if (rule.effect != Effect::allow && rule.has_conditions()) {
    node["effect"].fail(rule.effect == Effect::block
                            ? "a blocking rule takes no conditions"
                            : "a rule with this effect takes no conditions",
                        "Make it \"allow\": the action then waits for its conditions.");
  } else if (!rule.probe.empty() && !rule.once) {
    node["probe"].fail("only a \"once\" rule has outcomes to probe", "Add \"once\": true.");
  }
}

}  // namespace

std::string new_id(const Node& node, Ids& ids) {
  std::string id = node.text();
  if (!ids.insert(id).second) {
    node.fail(text::format("the id \"{}\" is used twice", text::excerpt(id)),
              "Rename one of them.");
  } else if (id.starts_with("builtin:") || id.starts_with('-')) {
    node.fail("an id cannot start with a dash or with \"builtin:\"", "Rename it.");
  }
  return id;
}

void demand_0_2(const Node& node, Version version) {
  if (version != Version::v0_1 || !node.present()) return;
  node.fail("this is not part of version 0.1",
            R"(Set "babel_intent" to "0.2", and run `babelci guard authorize`.)");
}

std::vector<std::string> read_references(const Node& list, const Ids& ids,
                                         std::string_view section) {
  for (const Node& item : list.items()) {
    if (ids.contains(item.text())) continue;
    const std::vector<std::string_view> known(ids.begin(), ids.end());
    item.fail(
        text::format("\"{}\" is not defined under \"{}\"", text::excerpt(item.text()), section),
        known.empty() ? "Define it there." : json::suggestion(item.text(), known));
    break;
  }
  return list.texts();
}

std::vector<std::string> read_globs(const Node& list) {
  std::vector<std::string> globs = list.texts();
  constexpr std::size_t most_globs = 1000;
  const std::size_t given = globs.size();
  for (std::size_t i = 0; i < globs.size();) {
    const std::string glob = globs[i];
    const std::size_t close = glob.find('}', std::min(glob.find(','), glob.size()));
    const std::size_t open = close == std::string::npos ? close : glob.rfind('{', close);
    if (open == std::string::npos || glob.size() > shell::longest_path ||
        (open > 0 && glob[open - 1] == '\\')) {
      ++i;
      continue;
    }
    const auto choices =
        text::split(std::string_view(glob).substr(open + 1, close - open - 1), ',');
    if (globs.size() + choices.size() > given + most_globs) {
      list.fail("its braces stand for more than 1,000 globs", "Use wildcards instead.");
      break;
    }
    const auto with = [&](std::string_view choice) {
      return text::format("{}{}{}", glob.substr(0, open), choice, glob.substr(close + 1));
    };
    globs[i] = with(choices.front());
    for (const std::string_view choice : std::span(choices).subspan(1))
      globs.push_back(with(choice));
  }
  return globs;
}

std::vector<std::string> read_words(const Node& list) {
  constexpr const char* cure = R"(Give each word by itself, as in ["git", "push"].)";
  if (list.value().string() != nullptr) list.fail("must be a list, but is a string", cure);
  std::vector<std::string> words = filled(list);
  if (!words.empty() && words[0].find(' ') != std::string::npos && !words[0].starts_with('/')) {
    list.fail("the program's name has a space in it", cure);
  }
  return words;
}

std::vector<Matcher> read_exceptions(const Node& list) {
  constexpr std::size_t most_exceptions = 1000;
  if (list.value().items().size() > most_exceptions) {
    list.fail("has more than 1,000 entries", "Use globs to cover several cases with one entry.");
    return {};
  }
  std::vector<Matcher> exceptions;
  for (const Node& node : list.items()) {
    node.keys({"command", "any_arg", "env", "folder", "branch", "writes", "reads", "removes",
               "adds", "existing", "recursive", "outside", "tool", "where"});
    if (node.value().object() == nullptr) break;
    Matcher& matcher = exceptions.emplace_back();
    matcher.version = Version::v0_2;
    for (const json::Member& member : *node.value().object()) {
      if (!member.value.is_null()) read_matcher_key(member.key, node[member.key], matcher);
    }
    if (!says_what(matcher) && !matcher.narrows_files() && !matcher.narrows_command() &&
        matcher.branch.empty()) {
      node.fail("this exception would fit everything",
                R"(Give it a matcher, as in {"any_arg": ["--check"]}.)");
    }
  }
  return exceptions;
}

Rule read_rule(const Node& node, Ids& ids, const RuleContext& context) {
  node.keys({"id",        "effect",  "constraint", "reason",         "tool",           "where",
             "command",   "any_arg", "writes",     "needs_evidence", "needs_approval", "once",
             "assumes",   "probe",   "examples",   "except",         "source",         "env",
             "branch",    "reads",   "removes",    "adds",           "drops",          "existing",
             "recursive", "outside", "folder"});
  std::string id = new_id(node["id"], ids);
  Rule rule(std::move(id), static_cast<Effect>(node["effect"].choice(effect_names)));
  rule.version = context.version;
  if (rule.effect > Effect::block) demand_0_2(node["effect"], context.version);
  if (node.value().object() == nullptr) return rule;
  // Only the keys that are there are visited: a hook reads every rule at every step.
  for (const json::Member& member : *node.value().object()) {
    const std::string_view key = member.key;
    if (key == "id" || key == "effect" || member.value.is_null()) continue;
    const Node field = node[key];
    if (context.version == Version::v0_1 && shell::listed(keys_of_0_2, key)) {
      demand_0_2(field, context.version);
    }
    read_matcher_key(key, field, rule);
    if (key == "except") rule.except = read_exceptions(field);
    if (key == "needs_evidence") {
      rule.needs_evidence = read_references(field, context.evidence, "evidence");
    }
    if (key == "assumes") rule.assumes = read_references(field, context.assumptions, "assumptions");
    if (key == "needs_approval") rule.needs_approval = field.flag();
    if (key == "once") rule.once = field.flag();
    if (key == "probe") rule.probe = read_words(field);
    if (key == "constraint") rule.constraint = field.text();
    if (key == "reason") rule.reason = field.text();
    if (key == "source") rule.source = read_origin(field);
    if (key == "examples") {
      rule.should_match = examples(field.keys({"match", "pass"})["match"]);
      rule.should_pass = examples(field["pass"]);
    }
  }
  check_sense(node, rule);
  return rule;
}

}  // namespace babelci::guard
