#include "guard/notes/terms.hpp"

#include <algorithm>

#include "core/text/text.hpp"
#include "guard/notes/code.hpp"
#include "guard/notes/english.hpp"
#include "guard/notes/parts.hpp"
#include "guard/notes/programs.hpp"

namespace babelci::notes {
namespace {

constexpr std::string_view clause_ends = ", ; : - ( ) | ✓ ✗";

bool has_word(Tokens tokens, std::string_view list) {
  return up_to(tokens, list).size() < tokens.size();
}

Words take_options(Tokens& tokens) {
  Tokens rest = tokens;
  skip(rest, "the/a/an/passing/adding/using/specifying/explicit");
  Words options;
  for (Tokens next = rest;
       !next.empty() && next.front().is_code() && next.front().text.starts_with('-');) {
    options.push_back(next.front().text.substr(0, next.front().text.find_first_of(" =")));
    rest = next = next.subspan(1);
    if (starts(next, "or /")) next = next.subspan(1);
  }
  skip(rest, english::command_nouns);
  if (!options.empty()) tokens = rest;
  return options;
}

class TermReader {
 public:
  TermReader(Bans bans, Tokens rest) : bans_(std::move(bans)), rest_(rest) {}

  Bans read() {
    while (!rest_.empty() && !bans_.empty() && !ends_clause()) {
      if (!term()) return {};
    }
    if (starts(rest_, "(")) {
      // "(backend only)". A longer aside gives a reason.
      const Tokens aside = up_to(rest_.subspan(1), ")");
      if (aside.size() == 1 || (aside.size() == 2 && aside.back().is("only")))
        confine(bans_, aside);
    }
    return remarks() ? std::move(bans_) : Bans{};
  }

 private:
  /// Moves into an aside that goes on with the terms, as "(unless asked)" does.
  bool ends_clause() {
    // "Never push to main, if you are on it, make a branch" has two sentences.
    if (phrase_at(rest_, ", if") > 0 && !bans_.front().branch.empty() &&
        up_to(rest_.subspan(1), ",").size() + 2 < rest_.size())
      return true;
    if (starts(rest_, ", - ( )") && rest_.size() > 1 && !has_reason(rest_.subspan(1)) &&
        phrase_at(rest_.subspan(1), english::aside_terms) > 0) {
      rest_ = rest_.subspan(1);
      return ends_clause();
    }
    return starts(rest_, clause_ends) || starts(rest_, "and but") || has_reason(rest_);
  }

  static bool has_reason(Tokens tokens) {
    // "As the server is up", but not "as the root user".
    return phrase_at(tokens, english::reasons) > 0 ||
           (phrase_at(tokens, "as the/our/my") > 0 &&
            has_word(up_to(tokens, ", ; : - ( ) | if when while"), "is are will"));
  }

  template <class Change>
  bool change_all(Change change) {
    std::for_each(bans_.begin(), bans_.end(), change);
    return true;
  }

  bool term() {
    if (take(rest_, english::idle)) return true;
    // Of text this means the product's code, and of a command the live system.
    if (take(rest_, "in production")) {
      std::erase_if(bans_, [](const Ban& ban) { return ban.kind != Ban::Kind::adds; });
      return true;
    }
    if (take(rest_, english::unasked))
      return change_all([](Ban& ban) { ban.force = std::min(ban.force, Force::ask); });
    if (const std::optional<Force> force = proviso_at(rest_)) {
      rest_ = rest_.subspan(up_to(rest_, "; : - ( ) | never dont").size());
      return change_all([&](Ban& ban) { ban.force = std::min(ban.force, *force); });
    }
    if (const Words branches = take_branches(rest_); !branches.empty()) {
      std::erase_if(
          bans_, [](const Ban& ban) { return ban.command.size() < 2 || ban.command[0] != "git"; });
      return change_all([&](Ban& ban) {
        ban.branch = branches;
        ban.is_universal = true;
      });
    }
    if (take(rest_, english::by_hand)) return change_all([](Ban& ban) { ban.by_hand = true; });
    return options() || spared() || purpose();
  }

  /// "except `npm publish`".
  bool spared() {
    Tokens rest = rest_;
    if (!take(rest, "except for?|other than|apart from")) return false;
    Words named;
    for (Tokens next = rest; !next.empty() && next.front().is_code(); take(next, ",? and/or|,")) {
      named.push_back(next.front().text);
      rest = next = next.subspan(1);
    }
    rest_ = rest;
    return !named.empty() && change_all([&](Ban& ban) { ban.spared = named; });
  }

  bool options() {
    Tokens rest = rest_;
    const bool is_needed = take(rest, "without");
    if (!is_needed && !take(rest, "with")) return false;
    const Words named = take_options(rest);
    // "Push only with a lease" is about forcing, and not about every push.
    if (named.empty() || (is_needed && named.front() == "--force-with-lease")) return false;
    rest_ = rest;
    std::erase_if(bans_,
                  [](const Ban& ban) { return ban.command.empty() || !ban.any_arg.empty(); });
    return change_all([&](Ban& ban) {
      if (ban.command.back() == named.front()) return;
      (is_needed ? ban.allowed_args : ban.any_arg) = named;
      if (!is_needed) ban.example += " " + named.front();
    });
  }

  bool purpose() {
    if (!starts(rest_, "to for when while during as")) return false;
    const Tokens words = up_to(rest_.subspan(1), ", ; : - ( ) | unless without because since");
    // "Never commit when pushing" would be narrower than "never commit".
    const auto is_unmoved = [&](const Ban& ban) {
      if (ban.kind == Ban::Kind::adds)
        return phrase_at(words, "debug? logging/debugging/output") == words.size();
      return !ban.command.empty() && (!ban.is_prose || ban.is_universal) &&
             says_nothing_new(words, ban.example);
    };
    rest_ = rest_.subspan(words.size() + 1);
    return std::all_of(bans_.begin(), bans_.end(), is_unmoved);
  }

  /// Looks through the rest of the sentence, up to its next order, for a case that is let off.
  bool remarks() {
    bool is_same_clause = true;
    bool names_another = false;
    for (Tokens rest = rest_; !rest.empty(); rest = rest.subspan(1)) {
      if (phrase_at(rest, english::never) > 0 || rest.front().is("✓")) break;
      if (rest.front().is("; - use") && !starts(rest.subspan(1), "unless except only"))
        is_same_clause = false;
      names_another = names_another || rest.front().is_code();
      if (!names_another && rest.front().is(", ; - (")) soften(bans_, rest.subspan(1));
      if (rest.front().is(", ; - (") && excepts_emergencies(rest.subspan(1)))
        return change_all([](Ban& ban) { ban.force = std::min(ban.force, Force::ask); });
      const bool excepts = phrase_at(rest, english::exceptions) > 0 &&
                           !starts(rest.subspan(1), ")") &&
                           !(rest.data() > rest_.data() && (rest.data() - 1)->is("no without"));
      if (!excepts && !(is_same_clause && rest.front().is("without"))) continue;
      const std::optional<Force> force = proviso_at(rest);
      if (!force) return false;
      change_all([&](Ban& ban) { ban.force = std::min(ban.force, *force); });
    }
    return true;
  }

  Bans bans_;
  Tokens rest_;
};

}  // namespace

Bans under_terms(Bans bans, Tokens rest) { return TermReader(std::move(bans), rest).read(); }

Words take_branches(Tokens& tokens) {
  Tokens rest = tokens;
  const bool has_preposition = take(rest, "directly/straight? to/on/into/onto");
  if (take(rest, "the/a/any? default/protected/shared branch/branches")) {
    tokens = rest;
    return {"main", "master"};
  }
  Words branches;
  for (Tokens next = rest; !next.empty();) {
    skip(next, "the/origin/remote");
    if (next.empty()) break;
    std::string name = next.front().text;
    if (name.starts_with("origin/")) name.erase(0, name.find('/') + 1);
    const bool is_named = next.front().is_code() && has_preposition &&
                          name.find_first_of(" <") == std::string::npos &&
                          (!is_path(name) || name.ends_with("/*")) && name != "origin" &&
                          name != "upstream";
    if (!is_named && !Token{Token::Kind::word, name}.is(english::branch_words)) break;
    branches.push_back(name);
    next = next.subspan(1);
    skip(next, "branch/branches");
    rest = next;
    if (starts(next, "/")) {
      next = next.subspan(1);
    } else if (!take(next, ",? or/and/nor to/on?|,")) {
      break;
    }
  }
  if (!branches.empty()) tokens = rest;
  return branches;
}

std::optional<Force> proviso_at(Tokens tokens) {
  constexpr std::size_t reach = 7;
  if (starts(tokens, "unless except only outside save") &&
      excepts_emergencies(up_to(tokens, ", ; - ( ) |")))
    return Force::ask;
  const bool is_without = starts(tokens, "without before");
  if (!take(tokens, english::approval_starts)) return std::nullopt;
  const Tokens clause = up_to(tokens, "; - ( ) |");
  const Tokens near = up_to(clause.first(std::min(reach, clause.size())), ": ,");
  const bool asks = has_word(near, english::approval_words) &&
                    !(is_without && starts(near, "running testing updating reading adding"));
  // "Unless asked or the build is stale" leaves the agent a case of its own.
  const Tokens after_or = up_to(clause.subspan(up_to(clause, "or").size()), ",");
  const bool has_other_case = !after_or.empty() && !has_word(after_or, english::approval_words);
  if (asks) return has_other_case && !is_without ? Force::warn : Force::ask;
  if (!is_without && has_word(near, english::need_words)) return Force::warn;
  return std::nullopt;
}

bool excepts_emergencies(Tokens remark) {
  return has_phrase(remark, english::emergency) && has_word(remark, english::permitting_words) &&
         !has_word(remark, english::refusing_words) &&
         std::none_of(remark.begin(), remark.end(), [](const Token& one) { return one.is_code(); });
}

void soften(Bans& bans, Tokens remark) {
  std::optional<Force> most;
  if (phrase_at(remark, english::on_request) > 0 || excepts_emergencies(remark)) {
    most = Force::ask;
  } else if (take(remark, english::in_some_cases) &&
             starts(remark, "if when for before after during once on in")) {
    std::vector<Token> proviso{{Token::Kind::word, "only"}};
    proviso.insert(proviso.end(), remark.begin(), remark.end());
    most = proviso_at(proviso);
    // After "never push to main", the other cases are the other branches.
    if (!most) std::erase_if(bans, [](const Ban& ban) { return ban.branch.empty(); });
  }
  for (Ban& ban : bans) ban.force = std::min(ban.force, most.value_or(Force::block));
}

bool says_nothing_new(Tokens purpose, std::string_view command) {
  constexpr std::size_t stem = 4;
  return std::all_of(purpose.begin(), purpose.end(), [&](const Token& token) {
    return token.is(english::plain_words) || token.is("in on with via using through to for") ||
           (token.text.size() >= stem &&
            command.find(token.text.substr(0, stem)) != std::string_view::npos);
  });
}

bool narrows(Tokens tokens, std::string_view command) {
  for (; !tokens.empty(); tokens = tokens.subspan(1)) {
    if (!tokens.front().is(english::condition_words) || phrase_at(tokens, english::idle) > 0)
      continue;
    if (!says_nothing_new(up_to(tokens.subspan(1), ", ; : - ( ) | use run"), command)) return true;
  }
  return false;
}

}  // namespace babelci::notes
