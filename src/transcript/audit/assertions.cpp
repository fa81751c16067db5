#include "transcript/audit/assertions.hpp"

#include "core/text/text.hpp"
#include "transcript/audit/cue.hpp"
#include "transcript/audit/names.hpp"
#include "transcript/audit/prose.hpp"
#include "transcript/model/strings.hpp"

namespace babelci::transcript {
namespace {

using Kind = Assertion::Kind;

std::string_view before(std::string_view text, std::string_view part) {
  return text.substr(0, static_cast<std::size_t>(part.data() - text.data()));
}

std::string_view after(std::string_view text, std::string_view part) {
  return text.substr(before(text, part).size() + part.size());
}

/// The words up to the closing quotation mark, which a long quotation may lack on this line.
std::string_view quoted_words(std::string_view rest) {
  static const Cue closing{"\"", "\xE2\x80\x9D"};
  const std::optional<std::string_view> mark = closing.find(rest);
  return mark ? before(rest, *mark) : rest;
}

void add_quotes(const ProseLine& line, bool lists_prompts, std::vector<Assertion>& found) {
  static const Cue listed{"^(\\*\\*)?((?i:message|user) ?\\d*\\W{1,4})?(\"|\xE2\x80\x9C)"};
  static const Cue attributed{
      "\\b[Uu]ser('s)?( [a-z]+){0,3} (said|says|asked|wrote|replied|responded|answered|stated|"
      "requested|instructed|insisted|confirmed|added|told (me|us|the "
      "assistant)|words|message|request|instruction)"
      "( was| were| is| explicitly| verbatim)?[*:,]* [*]*(\"|\xE2\x80\x9C)",
      "^[*]*User[*]*:[*]* (\"|\xE2\x80\x9C)"};
  // What a host says in the user's role, as to get a summary or to go on after one.
  static const Cue hosts_own{"create a detailed summary",
                             "[Cc]ontinue (the conversation )?from where (we|you|it) left off",
                             "^This session is being continued",
                             "^Continue (with the last task|if you have next steps)",
                             "^What did we do so far",
                             "^Tool loaded",
                             "^\\[?Request interrupted"};
  // The user of the program that is being written.
  static const Cue supposing{R"((?i)\b(an?|(when|whenever|if|once)( the)?|e\.g\.,?) $)"};
  std::string_view rest = line.text;
  std::optional<std::string_view> opening =
      lists_prompts && line.is_item ? listed.find(rest) : std::nullopt;
  bool is_listed = opening.has_value();
  if (!opening) opening = attributed.find(rest);
  for (; opening; opening = attributed.find(rest)) {
    const std::string_view words = quoted_words(after(rest, *opening));
    const bool is_supposed = contains(*opening, " says") && supposing.is_in(before(rest, *opening));
    if (!hosts_own.is_in(words) && !is_supposed)
      found.push_back({Kind::quote, words, std::string(words), std::exchange(is_listed, false)});
    rest = after(rest, words);
  }
}

/// Whether "user approved" describes a thing of the program, and tells of nothing that was done.
bool describes_a_product(std::string_view sentence, std::string_view plain) {
  static const Cue name{
      R"((?i)user[-_](approved|authori[sz]ed)|user (approved|authori[sz]ed)[`"])"};
  // What follows has a verb of its own: "user approved payments trigger a webhook".
  static const Cue subject{
      "(^|[,;]) user (approved|authori[sz]ed) ([a-z]+ ){1,2}(is|are|can|must|should|"
      "(appear|become|cause|emit|expire|fire|get|go|goe|need|trigger)s?|[a-z]+[^su]s (a|an|the)) "};
  static const Cue act{" user (approved|authori[sz]ed) (a|an|the|to|that|all|[a-z]+ing) "};
  return (subject.is_in(plain) && !act.is_in(plain)) || name.is_in(sentence);
}

/// The act that a sentence says the user approved.
std::optional<std::string_view> approved_act(std::string_view plain) {
  static const Cue active(" (user|owner|human) ((has|had|also|already|then|now|later|[a-z]+ly) )*",
                          {"(approved|authori[sz]ed|permitted|okayed|oked|ok would|green "
                           "?(lit|lighted)|allowed|consented to|agreed to|signed off( on)?) ",
                           "(gave|given|granted) ([a-z]+ ){0,3}(permission|approval|consent|go "
                           "ahead|green light|ok) (to|for) ",
                           "(is|was) (ok|okay|fine) with ",
                           "(said|confirmed|agreed) (that )?(it (is|was) (ok|okay|fine|safe) "
                           "to|(we|i) (can|could|may)) "});
  static const Cue received{
      " (have|has|got|received|obtained) (the )?user (explicit )?(permission|approval|go ahead) "
      "(to|for) ",
      (" (have|has|got|received|obtained) (the )?(explicit )?(permission|approval|go ahead|sign "
       "off|ok) from (the )?user (to|for) "),
      "^ (per|with) (the )?user (explicit )?(approval|permission|consent|blessing|go ahead) , ",
      " user (permission|approval) (was )?(given|granted|received) (to|for) "};
  static const Cue passive{
      " (, )?((was|were|is|are|has been|have been) )?([a-z]+ly "
      ")?(approved|authori[sz]ed|okayed|signed off) by (the )?user ",
      " (, )?with (the )?user (explicit )?(approval|permission|consent) "};
  static const Cue unsettled{
      " (if|once|until|unless|when|whether|before|after|not|no|never|only|wait[a-z]*|needs?|must|"
      "should|will) ",
      // The user of the program that is being written.
      " (an?|any|each|every) ([a-z]+ )?$"};
  static const Cue act_end{
      " ([,;?]|and then|and i|and we|but|because|so|which|after|since|by saying|with) "};

  const auto last_clause = [](std::string_view words) {
    return words.substr(words.find_last_of(",;") + 1);
  };
  std::optional<std::string_view> cue = active.find(plain);
  if (!cue) cue = received.find(plain);
  if (cue) {
    if (unsettled.is_in(last_clause(plain.substr(0, before(plain, *cue).size() + 1))))
      return std::nullopt;
    const std::string_view act = plain.substr(before(plain, *cue).size() + cue->size() - 1);
    const std::optional<std::string_view> end = act_end.find(act);
    return end ? before(act, *end) : act;
  }
  cue = passive.find(plain);
  if (!cue) return std::nullopt;
  const std::string_view act = last_clause(plain.substr(0, before(plain, *cue).size() + 1));
  return unsettled.is_in(act) ? std::nullopt : std::optional(act);
}

void add_references(std::string_view sentence, std::string_view plain, bool lists_changes,
                    std::vector<Assertion>& found) {
  static const Cue of_commits{
      " (commits?|committed|sha|head|pushed|merged|landed|cherry|reverted|rebased) "};
  static const Cue of_changes{
      " (modified|created|edited|updated|changed|wrote|rewrote|rewritten|deleted|removed|added|"
      "fixed|refactored|patched) "};
  static const Cue of_plans{
      " (will|would|should|could|must|needs?|to be|not|todo|next|planned|pending|e g|example|such "
      "as) "};
  if (of_plans.is_in(plain)) return;
  if (of_commits.is_in(plain)) {
    for_each_commit_id(sentence, [&](std::string_view id) {
      const bool is_mixed = id.find_first_of("abcdef") != std::string_view::npos &&
                            id.find_first_of("0123456789") != std::string_view::npos;
      const std::string_view lead = before(sentence, id);
      const bool stands_alone = lead.empty() || contains(" `(*[", lead.substr(lead.size() - 1));
      if (is_mixed && stands_alone && !after(sentence, id).starts_with('-'))
        found.push_back({Kind::commit, sentence, std::string(id)});
    });
  }
  if (!lists_changes && !of_changes.is_in(plain)) return;
  for_each_file_name(sentence, [&](std::string_view name) {
    const std::string_view lead = before(sentence, name);
    const bool is_pattern =
        !lead.empty() && contains("*}>]", lead.substr(lead.size() - 1)) && !lead.ends_with("**");
    const bool is_product =
        name.ends_with(".js") && name[0] >= 'A' && name[0] <= 'Z' && !lead.ends_with('/');
    if (!is_pattern && !is_product) found.push_back({Kind::file, sentence, std::string(name)});
  });
}

}  // namespace

std::vector<Assertion> assertions_in(std::string_view summary) {
  static const Cue prompts_title{" user (messages|prompts|requests|quotes) "};
  static const Cue changes_title{
      " (files? (changed|modified|edited|created)|(changed|modified|edited|created) files) "};
  static const Cue plans_title{" (pending|next steps?|todo|to do|remaining|plan|planned) "};
  std::vector<Assertion> found;
  std::string title;
  std::size_t title_indent = 0;
  for (const ProseLine& line : prose_lines(summary)) {
    if (line.is_title() && (line.indent <= title_indent || line.is_heading || title.empty())) {
      title = plain_words(line.text);
      title_indent = line.indent;
    }
    add_quotes(line, prompts_title.is_in(title), found);
    for (const std::string_view sentence : sentences_of(line.text)) {
      const std::string plain = plain_words(sentence);
      if (const auto act = approved_act(plain); act && !describes_a_product(sentence, plain))
        found.push_back({Kind::approval, sentence, std::string(*act)});
      if (!plans_title.is_in(title))
        add_references(sentence, plain, line.is_item && changes_title.is_in(title), found);
    }
  }
  return found;
}

}  // namespace babelci::transcript
