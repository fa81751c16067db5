#include "front/hooks/recording.hpp"

#include <algorithm>

#include "core/crypto/sha256.hpp"
#include "core/os/checkout.hpp"
#include "core/os/git.hpp"
#include "core/text/text.hpp"
#include "handoff/commands/author/editing.hpp"
#include "handoff/store/prompt_rules.hpp"

namespace babelci::hooks {
namespace {

using author::PromptRule;
using Rules = std::vector<PromptRule>;

struct Recording {
  Rules taken{};  ///< With their ids.
  Rules refused{};
  std::optional<Error> obstacle{};
};

/// All of them, or none.
Result<Rules> add_all(const os::Project& project, Rules rules) {
  const app::Edited edited = TRY(app::edit_project(project, [&](author::Draft& draft) {
    author::Edits edits;
    for (PromptRule& rule : rules) {
      rule.id = edits.emplace_back(adopt(draft, rule)).id;
      rule.retirements = author::times_retired(draft.expectation, {ItemKind::constraint, rule.id});
    }
    return Result<author::Edits>(std::move(edits));
  }));
  if (edited.refusal) return *edited.refusal;
  return rules;
}

Recording add_each(const os::Project& project, const Rules& rules) {
  if (rules.empty()) return {};
  const Result<Rules> together = add_all(project, rules);
  if (together) return {*together};
  if (rules.size() == 1 || !add_all(project, {})) return {{}, rules, together.error()};
  // The handoff takes edits, so one refused line must not hold back the others.
  Recording recording;
  for (const PromptRule& rule : rules) {
    if (const Result<Rules> alone = add_all(project, {rule})) {
      recording.taken.push_back(alone->front());
    } else {
      recording.refused.push_back(rule);
      recording.obstacle = alone.error();
    }
  }
  return recording;
}

/// A changed file would stop `git stash pop`, so a rule that a stash holds is left to that.
bool is_in_a_stash(const os::Project& project, const std::string& id) {
  const os::Git git(project.root);
  const std::string stashes = git.ask({"stash", "list", "-20", "--format=%H"}).value_or("");
  if (stashes.empty()) return false;
  std::vector<std::string> search{"grep", "-qF", "-e", json::compact(id)};
  for (const std::string_view stash : text::split(stashes, '\n')) search.emplace_back(stash);
  search.insert(search.end(), {"--", ".babel/handoff.json"});
  return git.ask(std::move(search)).has_value();
}

PromptRule* find_same(Rules& rules, const PromptRule& rule) {
  const auto same = std::find_if(rules.begin(), rules.end(),
                                 [&](const PromptRule& one) { return one.says_the_same(rule); });
  return same == rules.end() ? nullptr : &*same;
}

void add_line(std::string& text, std::string_view line) {
  text.append(text.empty() ? "" : "\n").append(line);
}

void list(const Rules& rules, std::string& text) {
  for (const PromptRule& rule : rules) {
    add_line(text, text::format("- [{}{}{}] {}", name_of(rule.binding), rule.id.empty() ? "" : " ",
                                text::printable(rule.id), text::printable(rule.text)));
  }
}

std::string list_trouble(const Error& error) {
  return "babelci cannot use its list of rules from prompts: " + with_cure(error);
}

std::string taken_text(const PromptRule& rule, bool is_back) {
  const std::string name = text::format("{} {}", name_of(rule.binding), text::printable(rule.id));
  if (is_back) {
    return text::format("babelci put back {}, which the user stated and the handoff had lost: {}",
                        name, text::printable(rule.text));
  }
  return text::format("babelci recorded {}{}.", rule.binding == Binding::must ? "and pinned " : "",
                      name);
}

/// One project's part in keep_prompt_rules.
class Keeper {
 public:
  Keeper(const os::Project& project, Rules known)
      : project_(project),
        checkout_(os::find_checkout(project.root)),
        state_(app::read_project(project)),
        known_(std::move(known)) {}

  void keep(const std::vector<Directive>& directives, RuleNews& news) {
    Rules to_add;
    Rules carried;
    for (PromptRule& rule : lacked(known_))
      (rule.id.empty() || may_put_back(rule) ? to_add : carried).push_back(std::move(rule));
    for (const Directive& one : directives) {
      const PromptRule rule{one.binding, one.text};
      std::erase_if(carried, [&](const PromptRule& old) { return old.says_the_same(rule); });
      if (find_same(to_add, rule) == nullptr) to_add.push_back(rule);
    }
    const Recording recording = add_each(project_, to_add);
    const Status remembered = remember(recording);
    for (const PromptRule& rule : recording.taken)
      add_line(news.events, taken_text(rule, !find_same(to_add, rule)->id.empty()));
    if (recording.obstacle) {
      add_line(news.standing,
               "babelci has NOT recorded these words of the user's, which still apply:");
      list(recording.refused, news.standing);
      add_line(news.standing, "In the way: " + with_cure(*recording.obstacle));
      add_line(news.standing, remembered ? "They are kept, and will be recorded after the repair."
                                         : "After the repair, the user has to give them again.");
    }
    if (!carried.empty()) {
      add_line(news.standing,
               "babelci: the handoff here lacks these words of the user's, which still apply:");
      list(carried, news.standing);
      add_line(
          news.standing,
          "`babelci restore` writes them into it. The user ends one with `babelci retire ID`.");
    }
    if (!remembered) add_line(news.standing, list_trouble(remembered.error()));
  }

 private:
  Rules lacked(const Rules& rules) const {
    return lacking(rules, state_.sound_handoff(), state_.policy.expectation());
  }

  const std::string& branch() {
    if (!branch_) branch_ = checkout_ ? os::head_of(*checkout_).branch : "";
    return *branch_;
  }

  /// Elsewhere than on its own branch, a changed file would stop the next `git switch`. And while
  /// its pin stands, its loss is for the stop to name.
  bool may_put_back(const PromptRule& rule) {
    const Expectation* const pins = state_.policy.expectation();
    if (!state_.reading ||
        (pins != nullptr && author::is_pinned(*pins, {ItemKind::constraint, rule.id})))
      return false;
    return !checkout_ || (rule.branch == branch() && branch() != "HEAD" &&
                          !os::is_mid_operation(*checkout_) && !is_in_a_stash(project_, rule.id));
  }

  Status remember(const Recording& recording) {
    const auto is_over = [&](const PromptRule& rule) {
      return has_ended(rule, state_.policy.expectation());
    };
    if (recording.taken.empty() && recording.refused.empty() &&
        std::none_of(known_.begin(), known_.end(), is_over))
      return {};
    bool is_full = false;
    TRY(app::update_prompt_rules(project_, [&](Rules& rules) {
      std::erase_if(rules, is_over);
      for (PromptRule rule : recording.taken) {
        rule.branch = branch();
        PromptRule* const old = find_same(rules, rule);
        (old != nullptr ? *old : rules.emplace_back()) = std::move(rule);
      }
      auto waiting = static_cast<std::size_t>(std::count_if(
          rules.begin(), rules.end(), [](const PromptRule& rule) { return rule.id.empty(); }));
      for (const PromptRule& rule : lacked(recording.refused)) {
        if (find_same(rules, rule) != nullptr) continue;
        is_full = ++waiting > directive_limit;
        if (!is_full) rules.push_back(rule);
      }
    }));
    if (is_full) return Error{text::format("no more than {} can wait", directive_limit)};
    return {};
  }

  const os::Project& project_;
  std::optional<os::Checkout> checkout_;
  app::ProjectState state_;
  Rules known_;
  std::optional<std::string> branch_;
};

}  // namespace

std::string RuleNews::digest() const {
  return standing.empty() ? "" : crypto::sha256(standing).hex().substr(0, 16);
}

RuleNews keep_prompt_rules(const Occasion& occasion, const std::vector<Directive>& directives) {
  RuleNews news;
  for (const os::Project& project : occasion.projects) {
    const bool takes_them = !directives.empty() && &project == occasion.project();
    const Result<Rules> known = app::prompt_rules(project);
    if (takes_them || (known && !known->empty())) {
      Keeper(project, known ? *known : Rules())
          .keep(takes_them ? directives : std::vector<Directive>(), news);
    } else if (!known) {
      add_line(news.standing, list_trouble(known.error()));
    }
  }
  return news;
}

}  // namespace babelci::hooks
