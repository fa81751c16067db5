#include "guard/notes/lists.hpp"

#include <algorithm>
#include <utility>

#include "guard/notes/english.hpp"
#include "guard/notes/objects.hpp"
#include "guard/notes/programs.hpp"
#include "guard/notes/terms.hpp"

namespace babelci::notes {
namespace {

struct VerbRow {
  bool Verbs::*flag;
  std::string_view phrases;
};

// clang-format off
constexpr VerbRow verb_rows[] = {
    {&Verbs::runs, "run/running/execute/executing/invoke/invoking/start/starting/launch/rerun/re-run"},
    {&Verbs::edits,
     "edit/editing/modify/modifying/change/changing/touch/touching/alter/overwrite/hand-edit/"
     "hand-editing/hand-modify/hand-write/update/updating/patch|write/writing to/into/in|"
     "make/making any? changes/edits to/in|mess with"},
    {&Verbs::removes, "delete/deleting/remove/removing"},
    {&Verbs::reads, "read/reading/cat/print/view/open/access/display|look at/in/into"},
    {&Verbs::stages, "commit/committing/stage/staging|check in"},
    {&Verbs::uses, "use/using/set/pass/passing/do/substitute|fall back to|resort to|reach for"},
    {&Verbs::calls, "call/calling/import/importing"},
    {&Verbs::adds, "add/adding/introduce/leave/leaving/write/writing/insert"}};
// clang-format on

constexpr std::string_view list_ends = "; : - ( ) | ✓ ✗";
constexpr std::string_view adverbs = "ever/even|try/attempt to";

bool take_separator(Tokens& tokens) {
  if (!starts(tokens, "/")) return take(tokens, ",? and/or/nor|,");
  tokens = tokens.subspan(1);
  return true;
}

class ListReader {
 public:
  ListReader(Tokens tokens, const Order& order)
      : rest_(tokens), order_(order), verbs_(order.verbs) {}

  Bans read() {
    do {
      member();
    } while (!is_lost_ && moves_to_next());
    if (is_lost_) return {};
    for (Ban& ban : bans_) {
      ban.force = ban.kind == Ban::Kind::adds ? Force::warn : order_.force;
      if (is_unasked_) ban.force = std::min(ban.force, Force::ask);
      ban.by_hand = ban.by_hand || by_hand_;
    }
    Bans bans = under_terms(std::move(bans_), rest_);
    for (Ban& ban : bans) {
      // Whoever says "don't push directly" means "to the main branch".
      if (ban.by_hand && ban.branch.empty() && may_lack_its_object(ban) && ban.topic != "stag")
        ban.branch = {"main", "master"};
    }
    // "Commit" may share the object of a later verb, but hardly in a list of things to ask about.
    std::erase_if(bans, [&](const Ban& ban) {
      if (ban.needs_branch && ban.branch.empty()) return true;
      return ban.force != Force::ask && ban.command.size() > 1 &&
             std::find(doubtful_.begin(), doubtful_.end(), ban.topic) != doubtful_.end();
    });
    return bans;
  }

 private:
  static bool ends_member(Tokens tokens) {
    return tokens.empty() || tokens.front().kind == Token::Kind::mark ||
           starts(tokens, "or and nor but") || phrase_at(tokens, english::unasked) > 0 ||
           starts(tokens, english::qualifier_words) || phrase_at(tokens, english::idle) > 0 ||
           phrase_at(tokens, english::by_hand) > 0 || phrase_at(tokens, english::reasons) > 0;
  }

  void member() {
    skip(rest_, adverbs);
    is_unasked_ = take(rest_, english::unasked) || take(rest_, "auto") ||
                  starts(rest_, "auto-commit auto-push auto-merge") || is_unasked_;
    by_hand_ = take(rest_, english::by_hand) || by_hand_;
    Tokens after_verbs = rest_;
    const Verbs own = take_verbs(after_verbs);
    if (own.any() ? objects(after_verbs, own) : objects(rest_, verbs_)) {
      if (own.take_paths()) doubt_open_acts();
      if (own.any()) verbs_ = own;
      return;
    }
    if (act() || instrument() || (own.any() && subject(after_verbs, own))) return;
    if (own.any()) verbs_ = own;
    unknown(own.any() ? after_verbs : rest_, own.any());
  }

  /// Verbs that share their object: "edit, move or delete".
  Verbs take_verbs(Tokens& tokens) {
    Verbs verbs;
    for (Tokens next = tokens;;) {
      by_hand_ = by_hand_ || starts(next, "hand-edit hand-editing hand-modify hand-write");
      if (!verbs.take(next) &&
          !take(next, "move/rename/create/reformat/format/copy/suggest/regenerate"))
        break;
      tokens = next;
      if (!take_separator(next)) break;
    }
    take(tokens, ":");
    return verbs;
  }

  bool objects(Tokens tokens, const Verbs& verbs) {
    const Bans found = take_object(tokens, verbs);
    if (found.empty() || !ends_member(tokens)) return false;
    bans_.insert(bans_.end(), found.begin(), found.end());
    rest_ = tokens;
    return true;
  }

  bool act() {
    Tokens tokens = rest_;
    const Act found = take_act(tokens, order_.form);
    const bool names_branch = starts(tokens, english::branch_words) ||
                              phrase_at(tokens, "the? main/master/shared") > 0 ||
                              (!tokens.empty() && tokens.front().is_code() &&
                               (tokens.front().text == "main" || tokens.front().text == "master"));
    // "Never commit:" goes on to say what, and so does "never commit anything that".
    const bool goes_on = (found.is_open && starts(tokens, ":")) ||
                         phrase_at(tokens, "anything/everything in/under/from") > 0;
    if (found.bans.empty() || goes_on || !(ends_member(tokens) || names_branch)) return false;
    if (found.is_open) open_.push_back(found.bans.front().topic);
    bans_.insert(bans_.end(), found.bans.begin(), found.bans.end());
    rest_ = tokens;
    return true;
  }

  /// "install packages with pip".
  bool instrument() {
    const Tokens purpose = up_to(rest_, "with via using through");
    Tokens tool = rest_.subspan(std::min(purpose.size() + 1, rest_.size()));
    const std::string command = take_command(tool, Hint::none).value_or("");
    const bool is_specific =
        command.find(' ') != std::string::npos || has_phrase(purpose, "install/add/manage");
    return !command.empty() && !purpose.empty() && is_specific &&
           says_nothing_new(purpose, command) &&
           objects(rest_.subspan(purpose.size() + 1), {.uses = true});
  }

  /// "Do not edit it."
  bool subject(Tokens tokens, const Verbs& verbs) {
    take(tokens,
         "it/them|this/these/those file/files/command/commands/directory/folder?|its/their "
         "contents");
    if (order_.subject.empty() || !ends_member(tokens) || verbs.stages) return false;
    for (const Token& token : order_.subject) {
      Tokens one(&token, 1);
      for (Ban& ban : token.is_code() ? take_object(one, verbs) : Bans{}) {
        ban.by_hand = true;
        bans_.push_back(std::move(ban));
      }
    }
    rest_ = tokens;
    return true;
  }

  /// Passes over what the reader does not know, unless it gives examples that it does.
  void unknown(Tokens tokens, bool has_verb) {
    const Tokens start = tokens;
    while (!ends_member(tokens) && !starts(tokens, "that like such including"))
      tokens = tokens.subspan(1);
    const Tokens phrase(start.begin(), tokens.begin());
    if (has_verb || phrase.size() > 1) doubt_open_acts();
    const bool has_code =
        std::any_of(phrase.begin(), phrase.end(), [](const Token& one) { return one.is_code(); });
    if (!has_verb && phrase.size() > 1 && has_code) verbs_ = {};
    rest_ = tokens;
    if (!has_code && !phrase.empty() && verbs_.any() && examples(phrase)) return;
    // What follows "that" describes this member alone, or else the things of a list with one verb.
    if (starts(rest_, "that")) {
      if (!has_verb) std::erase_if(bans_, [](const Ban& ban) { return ban.is_prose; });
      rest_ = rest_.subspan(up_to(rest_, "; : - ( ) | unless without like such").size());
      if (verbs_.runs && has_phrase(phrase, "command/commands") && examples(phrase)) return;
    }
    is_lost_ = starts(rest_, "like such including");
  }

  /// "destructive commands such as `a` or `b`", "the whole suite (`make test`)".
  bool examples(Tokens phrase) {
    Tokens tokens = rest_;
    const bool is_aside = starts(tokens, "(");
    // "Never use node: `bun a.ts`" goes on to show the right way.
    if (order_.is_contrast || known_program(phrase.back().text) != nullptr) return false;
    if (up_to(phrase, "instead alternative alternatives allowed safe exception ok use").size() <
            phrase.size() ||
        !take(tokens, english::examples_follow) ||
        (!verbs_.runs && !verbs_.uses && !has_phrase(phrase, english::generated))) {
      return false;
    }
    Bans found;
    for (Tokens next = tokens; !next.empty() && next.front().is_code();) {
      Verbs verbs = verbs_;
      verbs.runs = verbs.runs && !verbs.uses;
      Tokens one = next.first(1);
      for (Ban& ban : take_object(one, verbs)) {
        ban.bare = has_phrase(phrase, "full/whole/entire/all");
        ban.by_hand = verbs.edits;
        if (ban.kind != Ban::Kind::adds) found.push_back(std::move(ban));
      }
      tokens = next = next.subspan(1);
      if (!take_separator(next)) break;
    }
    take(tokens, ",? etc");
    if (found.empty() || (is_aside ? !take(tokens, ")") : !ends_member(tokens))) return false;
    bans_.insert(bans_.end(), found.begin(), found.end());
    rest_ = tokens;
    return true;
  }

  void doubt_open_acts() { doubtful_ = open_; }

  /// A comma may also start another clause: "never run `a`, use `b`".
  bool moves_to_next() {
    Tokens next = rest_;
    // "The dev server (`pnpm dev`) or ..."
    if (next.size() > 3 && next[0].is("(") && next[1].is_code() &&
        phrase_at(next.subspan(2), ") ,? or/nor") > 0)
      next = next.subspan(3);
    if (take(next, english::by_hand) && starts(next, ", or")) by_hand_ = true;
    const bool is_choice = starts(next, "/") || phrase_at(next, ",? or/nor") > 0;
    const bool is_joined = phrase_at(next, ",? and") > 0;
    is_lost_ = phrase_at(next, ",? and then|, then") > 0;
    if (phrase_at(next, "( or") > 0) {
      in_brackets_ = true;
      rest_ = next.subspan(2);
      return true;
    }
    if (starts(next, ")") && std::exchange(in_brackets_, false)) rest_ = next = next.subspan(1);
    if (!take_separator(next) || next.empty()) return false;
    if (!is_choice) {
      if (starts(next, english::clause_words) || starts(next, english::qualifier_words))
        return false;
      const Tokens clause = up_to(next, list_ends);
      Tokens object = next;
      const bool is_object = !take_object(object, verbs_).empty() && ends_member(object);
      const bool has_choice = up_to(clause, "or nor").size() < clause.size();
      if (has_phrase(clause, "instead") || !(is_object || is_joined || has_choice)) return false;
      if (is_joined && !is_object &&
          (bans_.empty() || take_act(object = next, order_.form).bans.empty())) {
        is_lost_ = true;
        return false;
      }
    }
    rest_ = next;
    return true;
  }

  Tokens rest_;
  const Order& order_;
  Verbs verbs_;
  Bans bans_;
  Words open_;      ///< The topics of acts that had no object.
  Words doubtful_;  ///< Those of them that a later verb's object may belong to.
  bool by_hand_ = false;
  bool is_unasked_ = false;
  bool in_brackets_ = false;
  bool is_lost_ = false;
};

}  // namespace

bool Verbs::take(Tokens& tokens) {
  for (const VerbRow& row : verb_rows) {
    if (!notes::take(tokens, row.phrases)) continue;
    this->*row.flag = true;
    return true;
  }
  return false;
}

Bans read_list(Tokens tokens, const Order& order) { return ListReader(tokens, order).read(); }

}  // namespace babelci::notes
