#include "guard/rules/new_rules.hpp"

#include <algorithm>
#include <set>

#include "core/base/try.hpp"
#include "core/text/text.hpp"
#include "guard/rules/packs.hpp"
#include "guard/shell/options.hpp"
#include "guard/shell/syntax.hpp"

namespace babelci::guard {
namespace {

using Texts = Prohibition::Texts;

Result<Texts> words_of(const std::string& command, std::string_view option) {
  const Error refusal{text::format("{} cannot be '{}'", option, text::excerpt(command)),
                      "Give one program and its first operands, such as 'git push'."};
  const shell::Script script = shell::parse(command);
  const std::vector<shell::Node>& nodes = script.root.children;
  if (!script.error.empty() || nodes.size() != 1 || nodes[0].kind != shell::Node::Kind::simple ||
      !nodes[0].redirects.empty()) {
    return refusal;
  }
  Texts words;
  for (const shell::Word& word : nodes[0].words) {
    std::string& text = words.emplace_back();
    for (const shell::Part& part : word.parts) {
      if (part.kind != shell::Part::Kind::text) return refusal;
      text += part.text;
    }
  }
  if (words[0].find('=') != std::string::npos) return refusal;
  return words;
}

void set_filled(json::Object& object, std::string_view key, const Texts& values) {
  if (!values.empty()) object.set(key, values);
}

/// An option that would silently do nothing, as an Error.
Status check_options(const Prohibition& asked) {
  const bool has_text = !asked.adds.empty() || !asked.drops.empty();
  const bool has_files =
      has_text || !asked.writes.empty() || !asked.removes.empty() || !asked.reads.empty();
  const bool has_rule = has_files || !asked.commands.empty() || !asked.tools.empty();
  const bool has_conditions = asked.needs_approval || !asked.needs_evidence.empty();
  const char* const narrowing = !asked.any_arg.empty()  ? "--any-arg"
                                : !asked.env.empty()    ? "--env"
                                : !asked.folder.empty() ? "--folder"
                                                        : nullptr;
  if (narrowing != nullptr && asked.commands.empty())
    return Error{text::format("{} needs --block-command", narrowing),
                 "Name the command that it narrows."};
  if (!asked.where.empty() && asked.tools.empty()) {
    return Error{"--where needs --block-tool", "Name the tool whose input it means."};
  }
  if (!asked.except_lines.empty() && asked.adds.empty()) {
    return Error{"--except-line needs --block-adds",
                 "Give the pattern that it is an exception to."};
  }
  if ((asked.existing || asked.recursive || asked.outside) && !has_files) {
    return Error{"--existing, --recursive and --outside narrow paths",
                 "Add --block-writes, or the like."};
  }
  if (asked.warns && has_conditions) {
    return Error{"--warn takes no conditions",
                 "Leave out --warn, or --needs-approval and --needs-evidence."};
  }
  if (!has_rule && asked != Prohibition{.wrappers = asked.wrappers, .packs = asked.packs}) {
    return Error{"these options say nothing about what to match",
                 "Add --block-command, --block-writes, --block-reads or --block-adds."};
  }
  return {};
}

Result<std::vector<json::Object>> matchers_of(const Prohibition& asked) {
  std::vector<json::Object> matchers;
  for (const std::string& command : asked.commands) {
    json::Object& matcher = matchers.emplace_back();
    matcher.set("command", TRY(words_of(command, "--block-command")));
    set_filled(matcher, "any_arg", asked.any_arg);
    set_filled(matcher, "env", asked.env);
    set_filled(matcher, "folder", asked.folder);
  }
  json::Object where;
  for (const std::string& test : asked.where) {
    const std::size_t equals = test.find('=');
    if (equals == std::string::npos) {
      return Error{text::format("--where cannot be '{}'", text::excerpt(test)),
                   "Write it as /to='*@example.com'."};
    }
    where.set(test.substr(0, equals), test.substr(equals + 1));
  }
  for (const std::string& tool : asked.tools) {
    matchers.push_back({{"tool", tool}});
    if (!where.empty()) matchers.back().set("where", where);
  }
  const bool has_text = !asked.adds.empty() || !asked.drops.empty();
  const auto add_files = [&](std::string_view key, const Texts& values, const Texts& within) {
    if (values.empty()) return;
    json::Object& matcher = matchers.emplace_back();
    set_filled(matcher, "writes", within);
    matcher.set(key, values);
    if (asked.existing) matcher.set("existing", true);
    if (asked.recursive) matcher.set("recursive", true);
    if (asked.outside) matcher.set("outside", true);
  };
  if (!has_text) add_files("writes", asked.writes, {});
  add_files("adds", asked.adds, asked.writes);
  add_files("drops", asked.drops, asked.writes);
  add_files("removes", asked.removes, {});
  add_files("reads", asked.reads, {});
  return matchers;
}

Result<json::Array> exceptions_of(const Prohibition& asked, const json::Object& matcher) {
  json::Array exceptions;
  for (const std::string& exception : asked.except) {
    if (shell::is_option(exception)) {
      exceptions.emplace_back(json::Object{{"any_arg", Texts{exception}}});
    } else {
      exceptions.emplace_back(json::Object{{"command", TRY(words_of(exception, "--except"))}});
    }
  }
  const auto add = [&](const char* key, const Texts& values) {
    if (!values.empty()) exceptions.emplace_back(json::Object{{key, values}});
  };
  add(matcher.find("reads") != nullptr ? "reads" : "writes", asked.except_paths);
  if (matcher.find("adds") != nullptr) add("adds", asked.except_lines);
  add("branch", asked.except_branches);
  return exceptions;
}

Result<json::Object> rule_of(const json::Object& matcher, const std::string& constraint,
                             const Prohibition& asked) {
  const bool has_conditions = asked.needs_approval || !asked.needs_evidence.empty();
  json::Object rule{{"id", constraint},
                    {"constraint", constraint},
                    {"effect", asked.warns      ? "warn"
                               : has_conditions ? "allow"
                                                : "block"}};
  for (const json::Member& member : matcher) rule.set(member.key, member.value);
  set_filled(rule, "branch", asked.branch);
  json::Array exceptions = TRY(exceptions_of(asked, matcher));
  if (!exceptions.empty()) rule.set("except", std::move(exceptions));
  if (asked.needs_approval) rule.set("needs_approval", true);
  set_filled(rule, "needs_evidence", asked.needs_evidence);
  if (!asked.reason.empty()) rule.set("reason", asked.reason);
  return rule;
}

template <class Goes>
bool erase_from(json::Value& contract, std::string_view key, Goes goes) {
  return contract[key].array() != nullptr &&
         std::erase_if(*contract.object()->find(key)->array(), goes) > 0;
}

}  // namespace

void add_once(json::Object& holder, std::string_view key, json::Value entry) {
  if (holder.find(key) == nullptr || holder.find(key)->is_null()) holder.set(key, json::Array());
  json::Array& list = *holder.find(key)->array();
  if (std::find(list.begin(), list.end(), entry) == list.end()) list.push_back(std::move(entry));
}

Result<Texts> add_rules(json::Value& contract, const std::string& constraint,
                        const Prohibition& prohibition) {
  TRY(check_options(prohibition));
  json::Array rules = contract["rules"].items();
  std::set<std::string, std::less<>> taken;
  for (const json::Value& rule : rules) taken.emplace(rule["id"].text());
  Texts ids;
  for (const json::Object& matcher : TRY(matchers_of(prohibition))) {
    json::Object rule = TRY(rule_of(matcher, constraint, prohibition));
    const bool is_known = std::any_of(rules.begin(), rules.end(), [&](const json::Value& other) {
      rule.set("id", other["id"]);
      return other == rule;
    });
    if (is_known) continue;
    std::string id = constraint;
    for (int n = 2; !taken.insert(id).second; ++n) id = text::format("{}-{}", constraint, n);
    rule.set("id", id);
    rules.emplace_back(std::move(rule));
    ids.push_back(std::move(id));
  }
  if (!ids.empty()) contract.object()->set("rules", std::move(rules));
  for (const std::string& words : prohibition.wrappers) {
    add_once(*contract.object(), "wrappers", TRY(words_of(words, "--wrapper")));
  }
  for (const std::string& name : prohibition.packs) add_once(*contract.object(), "packs", name);
  if (const Result<Contract> checked = read_contract(contract); !checked) {
    return Error{text::format("the new rule would be faulty at {}: {}", checked.error().where,
                              checked.error().message),
                 checked.error().hint};
  }
  return ids;
}

bool end_rule(json::Value& contract, const std::string& id, const std::string& reason) {
  if (erase_from(contract, "rules",
                 [&](const json::Value& rule) { return rule["id"].text() == id; }) ||
      erase_from(contract, "packs", [&](const json::Value& name) { return name.text() == id; })) {
    return true;
  }
  const json::Array& packs = contract["packs"].items();
  const json::Value pack = id.substr(0, id.find(':'));
  if (!is_pack_rule(id) || std::find(packs.begin(), packs.end(), pack) == packs.end()) return false;
  json::Array overrides = contract["overrides"].items();
  auto entry = std::find_if(overrides.begin(), overrides.end(),
                            [&](const json::Value& other) { return other["id"].text() == id; });
  if (entry == overrides.end()) entry = overrides.insert(entry, json::Object{{"id", id}});
  if ((*entry)["off"] == json::Value(true)) return false;
  entry->object()->set("off", true);
  entry->object()->set("reason", reason);
  contract.object()->set("overrides", std::move(overrides));
  return true;
}

}  // namespace babelci::guard
