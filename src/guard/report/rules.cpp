#include "guard/report/rules.hpp"

#include <algorithm>

#include "core/text/text.hpp"
#include "guard/rules/packs.hpp"
#include "guard/rules/spellings.hpp"

namespace babelci::report {
namespace {

std::string some_of(const std::vector<std::string>& items) {
  constexpr std::size_t most = 3;
  std::vector<std::string> shown;
  for (std::size_t i = 0; i < std::min(most, items.size()); ++i)
    shown.push_back(text::excerpt(items[i], 40));
  return text::join(shown, ", ") + (items.size() > most ? ", ..." : "");
}

std::string command_phrase(std::vector<std::string> words) {
  constexpr std::size_t most_choices = 3;
  for (std::string& word : words) {
    const auto choices = guard::choices_in(word);
    if (choices.size() > most_choices)
      word = text::format("{{{},...}}", text::join(std::span(choices).first(most_choices), ","));
  }
  return "`" + text::excerpt(text::join(words, " ")) + "`";
}

/// `sample` is a line that `adds` matches, which reads better than its pattern.
std::string matcher_phrase(const guard::Matcher& matcher, std::string_view sample = {}) {
  std::vector<std::string> parts;
  const auto add = [&](std::string_view lead, const std::vector<std::string>& items) {
    if (!items.empty()) parts.push_back(text::format("{} {}", lead, some_of(items)));
  };
  if (!matcher.tool.empty()) add("the tool", {matcher.tool});
  for (const auto& [pointer, glob] : matcher.where)
    add("with", {text::format("{}={}", pointer, glob)});
  if (!matcher.command.empty()) parts.push_back(command_phrase(matcher.command));
  add("with", matcher.any_arg);
  add("under", matcher.env);
  add("in", matcher.folder);
  add("reading", matcher.reads);
  if (sample.empty()) {
    add("adding", matcher.adds);
  } else {
    add("adding lines such as", {text::format("`{}`", sample)});
  }
  add("dropping", matcher.drops);
  add(matcher.looks_at_text() ? "in" : "writing", matcher.writes);
  add("removing", matcher.removes);
  if (matcher.recursive) parts.emplace_back("by the folder");
  if (matcher.outside) parts.emplace_back("outside the project");
  if (matcher.existing) parts.emplace_back("if committed");
  add("on", matcher.branch);
  return text::join(parts, " ");
}

std::string_view added_line_of(const guard::Rule& rule) {
  if (rule.adds.empty() || rule.should_match.empty()) return {};
  return rule.should_match.front().input["content"].text();
}

/// Spelt out if they are few and short, and else counted.
std::string exceptions_phrase(const std::vector<guard::Matcher>& exceptions) {
  constexpr std::size_t longest = 70;
  std::vector<std::string> phrases;
  phrases.reserve(exceptions.size());
  for (const guard::Matcher& exception : exceptions) phrases.push_back(matcher_phrase(exception));
  const std::string all = text::join(phrases, " or ");
  return phrases.size() == 1 || all.size() <= longest
             ? "except " + all
             : "with " + text::count(phrases.size(), "exception");
}

std::string_view verb_of(const guard::Rule& rule) {
  constexpr std::string_view verbs[] = {"allows", "blocks", "warns of", "saves work before"};
  if (rule.needs_approval) return "asks before";
  return rule.once ? "allows once" : verbs[static_cast<std::size_t>(rule.effect)];
}

std::string words_of(const std::string& constraint, const RuleList& list) {
  for (const auto& [id, words] : list.constraints) {
    if (id == constraint) return words;
  }
  return {};
}

struct Provenance {
  std::string_view kind;
  std::string place;
  std::string words{};
};

Provenance provenance_of(const guard::ListedRule& listed, const RuleList& list) {
  const guard::Rule& rule = listed.rule;
  if (listed.pack != nullptr)
    return {"pack", std::string(listed.pack->name), listed.pack->summary()};
  if (const std::optional<guard::Origin>& source = rule.source) {
    return {"notes",
            source->line > 0 ? text::format("{}:{}", source->file, source->line) : source->file,
            source->text};
  }
  if (!rule.constraint.empty())
    return {"constraint", rule.constraint, words_of(rule.constraint, list)};
  return {"rulebook", list.contract};
}

std::string heading_of(const Provenance& from) {
  const bool is_file = from.kind == "notes" || from.kind == "rulebook";
  return text::format("From {}{}{}", is_file ? "" : std::string(from.kind) + " ",
                      text::excerpt(from.place),
                      from.words.empty() ? "" : ": " + text::excerpt(from.words, 200));
}

}  // namespace

std::string rule_phrase(const guard::Rule& rule) {
  std::string phrase =
      text::format("{} {}", verb_of(rule), matcher_phrase(rule, added_line_of(rule)));
  if (!rule.needs_evidence.empty()) phrase += ", given evidence " + some_of(rule.needs_evidence);
  if (!rule.assumes.empty()) phrase += ", assuming " + some_of(rule.assumes);
  if (!rule.except.empty()) phrase += ", " + exceptions_phrase(rule.except);
  return phrase;
}

std::string rules_text(const std::vector<RuleList>& lists, const Style& style) {
  std::string out;
  for (const RuleList& list : lists) {
    if (lists.size() > 1) out += style.strong(text::printable(list.contract)) + "\n";
    std::string last_heading;
    for (const guard::ListedRule& listed : list.rules) {
      std::string heading = heading_of(provenance_of(listed, list));
      if (heading != last_heading) out += heading + "\n";
      last_heading = std::move(heading);
      out += text::format(
          "  {}: {}{}\n", style.strong(text::excerpt(listed.rule.id)), rule_phrase(listed.rule),
          listed.is_only_trusted ? " (until the edited rulebook is authorized)" : "");
    }
  }
  if (out.empty()) return "No rule is in force but the built-in ones.\n";
  return out + "The owner ends a rule or a pack with `babelci retire ID --reason TEXT`.\n";
}

json::Value rules_json(const std::vector<RuleList>& lists) {
  json::Array rules;
  for (const RuleList& list : lists) {
    for (const guard::ListedRule& listed : list.rules) {
      const Provenance from = provenance_of(listed, list);
      rules.emplace_back(json::Object{
          {"id", listed.rule.id},
          {"rulebook", list.contract},
          {"effect", guard::effect_names[static_cast<std::size_t>(listed.rule.effect)]},
          {"does", rule_phrase(listed.rule)},
          {"origin", json::Object{{"kind", from.kind}, {"name", from.place}, {"text", from.words}}},
          {"ends_when_authorized", listed.is_only_trusted}});
    }
  }
  return json::Object{{"schema", "babel-guard-rules/0.1"}, {"rules", std::move(rules)}};
}

}  // namespace babelci::report
