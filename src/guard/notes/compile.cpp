#include "guard/notes/compile.hpp"

#include <algorithm>
#include <set>

#include "core/text/text.hpp"
#include "guard/notes/counsel.hpp"
#include "guard/notes/draft.hpp"
#include "guard/notes/programs.hpp"
#include "guard/rules/new_rules.hpp"
#include "guard/rules/spellings.hpp"
#include "guard/shell/options.hpp"

namespace babelci::notes {
namespace {

constexpr std::size_t most_exceptions = 50;

/// Empty unless the contract would take it, and its examples hold.
std::optional<guard::Rule> checked(const json::Object& rule, const shell::Surroundings& around) {
  Result<guard::Contract> contract = contract_of(rule);
  if (!contract || !guard::check_examples(*contract, around)) return std::nullopt;
  return std::move(contract->rules.front());
}

/// Whether this advice outweighs the ban.
bool prevails(const Counsel& counsel, const Ban& ban) {
  if (counsel.kind == Advice::Kind::script)
    return ban.command.size() > 2 && ban.command[1] == "run";
  // Every recipe shows the commit that needs the user's word.
  if (ban.force == Force::ask && ban.is_prose && !ban.command.empty() &&
      shell::listed("git gh", ban.command[0]))
    return false;
  return counsel.kind != Advice::Kind::shown || ban.force == Force::block || ban.is_inferred;
}

/// What a rule matches, whatever it then does.
std::string matchers_of(json::Object rule) {
  for (const std::string_view key : {"effect", "needs_approval", "examples", "except"})
    rule.erase(key);
  return json::canonical(rule);
}

/// Such as "git-push-main" or "edit-dist".
std::string name_for(const json::Value& rule, const Ban& ban) {
  constexpr std::size_t longest = 40;
  constexpr std::string_view verbs[] = {"", "edit", "remove", "read", "add"};
  std::string words(verbs[static_cast<std::size_t>(ban.kind)]);
  for (const std::string& word : ban.command)
    words += text::format(" {}", guard::choices_in(word).front());
  if (ban.kind == Ban::Kind::adds) words += " " + ban.topic;
  for (const char* const key :
       {"any_arg", "env", "branch", "folder", "writes", "removes", "reads"}) {
    if (!rule[key].items().empty()) words += text::format(" {}", rule[key].items()[0].text());
  }
  std::string name;
  for (const char c : words) {
    const bool is_plain =
        (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9');
    if (name.size() < longest && (is_plain || (!name.empty() && name.back() != '-')))
      name += is_plain ? c : '-';
  }
  if (name.ends_with('-')) name.pop_back();
  return name;
}

/// Where the ban holds. Empty when its label names a part for which no folder is found.
std::optional<std::string> place_for(const Ban& ban, const Note& note,
                                     const shell::Surroundings& around) {
  if (ban.part.empty() || ("/" + note.folder).ends_with("/" + ban.part)) return note.folder;
  for (const std::string_view parent : {"", "apps/", "packages/", "services/", "crates/"}) {
    const std::string folder =
        text::format("{}{}{}{}", note.folder, note.folder.empty() ? "" : "/", parent, ban.part);
    if (around.disk.kind(shell::beneath(around.root, folder)) == shell::Disk::Kind::folder)
      return folder;
  }
  return ban.part_may_be_whole ? std::optional(note.folder) : std::nullopt;
}

class Compiler {
 public:
  Compiler(std::span<const Note> notes, const shell::Surroundings& around)
      : around_(around), counsels_(notes, around) {
    for (const Note& note : notes) {
      for (const Prohibition& prohibition : note.contents.prohibitions) {
        for (const Ban& ban : prohibition.bans) {
          const std::optional<std::string> folder = place_for(ban, note, around);
          const std::optional<json::Object> rule =
              folder && ban.force == Force::ask ? draft_rule(ban, *folder, around) : std::nullopt;
          if (rule) asked_.insert(matchers_of(*rule));
        }
      }
    }
  }

  Compiled compile(const Prohibition& prohibition, const Note& note) {
    Compiled sentence{note.file, prohibition.line, prohibition.text};
    for (const Ban& ban : prohibition.bans) {
      const std::optional<std::string> folder = place_for(ban, note, around_);
      if (!folder) {
        sentence.obstacle = text::format("it is about `{}` alone, and no folder has that name",
                                         text::excerpt(ban.part, 60));
        continue;
      }
      std::optional<json::Object> rule = draft_rule(ban, *folder, around_);
      if (!rule) continue;
      // Where one sentence says "never" and another "unless asked", the user can still ask.
      const std::string matchers = matchers_of(*rule);
      const auto made = std::pair(matchers, ban.force == Force::warn);
      json::Object everywhere = *rule;
      everywhere.erase("folder");
      if (made_.contains(made) || made_.contains({matchers_of(everywhere), made.second}) ||
          (ban.force == Force::block && asked_.contains(matchers))) {
        sentence.is_covered = true;
      } else if (tried_ == most_rules) {
        sentence.obstacle = "the notes name more than the limit of 500 rules";
      } else if (++tried_; reconcile(*rule, ban, note, sentence)) {
        made_.insert(made);
        sentence.rules.emplace_back(labelled(std::move(*rule), ban, sentence));
        sentence.topics.push_back(text::ascii_lower(ban.topic));
      }
    }
    return sentence;
  }

 private:
  /// Narrows the rule until it lets all advice through. False when nothing is left of it.
  bool reconcile(json::Object& rule, const Ban& ban, const Note& note, Compiled& sentence) {
    std::optional<guard::Rule> typed = checked(rule, around_);
    if (!typed) return false;
    if (ban.kind == Ban::Kind::adds) return true;
    // The notes seldom say in which part their advice is to be followed.
    const auto hit_of = [&](Counsel& counsel) {
      if (!ban.part.empty()) typed->folder.clear();
      return counsel.hit(*typed);
    };
    const std::vector<Counsel*> near = counsels_.near(*typed);
    if (near.size() > comparisons_left_) {
      sentence.obstacle = "the notes recommend too many commands to compare it with";
      return false;
    }
    comparisons_left_ -= near.size();
    int nested_uses = 0;
    for (Counsel* const counsel : near) {
      if (counsel->is_for_emergency && !ban.is_whole_program()) {
        if (typed->effect == guard::Effect::block && hit_of(*counsel)) {
          rule.set("effect", "allow");
          rule.set("needs_approval", true);
        }
        continue;
      }
      for (std::optional<guard::Hit> hit; prevails(*counsel, ban) && (hit = hit_of(*counsel));) {
        json::Object narrower = rule;
        guard::add_once(narrower, "except", counsel->exception(*typed, *hit));
        std::optional<guard::Rule> next = checked(narrower, around_);
        // A part of the project that keeps using a program needs more of it than its note shows.
        const bool is_in_use = ban.is_whole_program() && counsel->note.folder != note.folder &&
                               !hit->step->started_by && ++nested_uses > 1;
        if (next && !is_in_use && next->except.size() > typed->except.size() &&
            next->except.size() <= most_exceptions) {
          rule = std::move(narrower);
          typed = std::move(next);
        } else if (counsel->kind == Advice::Kind::shown && !ban.is_inferred && !next) {
          break;  // The very command that is forbidden by name is listed for people.
        } else {
          sentence.obstacle = text::format("{}:{} recommends {}", counsel->note.file, counsel->line,
                                           text::excerpt(counsel->text, 60));
          return false;
        }
      }
    }
    add_passing_example(rule, ban);
    return true;
  }

  void add_passing_example(json::Object& rule, const Ban& ban) const {
    if (ban.instead.empty()) return;
    json::Object with_example = rule;
    guard::add_once(*with_example.find("examples")->object(), "pass", runnable(ban.instead));
    if (checked(with_example, around_)) rule = std::move(with_example);
  }

  json::Object labelled(json::Object rule, const Ban& ban, const Compiled& sentence) {
    const std::string name = name_for(rule, ban);
    std::string id = std::string(id_prefix) + name;
    for (int n = 2; !ids_.insert(id).second; ++n) id = text::format("{}{}-{}", id_prefix, name, n);
    rule.set("id", id);
    rule.set("reason", text::format("{} says: {}", sentence.file, sentence.text));
    rule.set(
        "source",
        json::Object{{"file", sentence.file}, {"line", sentence.line}, {"text", sentence.text}});
    return rule;
  }

  const shell::Surroundings& around_;
  Counsels counsels_;
  std::set<std::string> asked_;
  std::set<std::pair<std::string, bool>> made_;
  std::set<std::string> ids_;
  std::size_t tried_ = 0;
  std::size_t comparisons_left_ = 50'000;
};

}  // namespace

Result<guard::Contract> contract_of(const json::Value& rule) {
  return guard::read_contract(
      json::Object{{"babel_intent", guard::contract_version}, {"rules", json::Array{rule}}});
}

std::vector<Compiled> compile(std::span<const Note> notes, const shell::Surroundings& around) {
  Compiler compiler(notes, around);
  std::vector<Compiled> sentences;
  for (const Note& note : notes) {
    for (const Prohibition& prohibition : note.contents.prohibitions)
      sentences.push_back(compiler.compile(prohibition, note));
  }
  return sentences;
}

}  // namespace babelci::notes
