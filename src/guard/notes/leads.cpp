#include "guard/notes/leads.hpp"

#include <algorithm>

#include "guard/notes/english.hpp"
#include "guard/notes/sentence.hpp"
#include "guard/notes/terms.hpp"

namespace babelci::notes {
namespace {

// clang-format off
constexpr std::string_view forbidding_nouns =
    "forbidden/prohibited/banned/disallowed/off-limits/prohibitions|off limits|not allowed/permitted|"
    "protected/read-only files/paths/directories/folders|blocked/denied git/shell? commands";
constexpr std::string_view forbidding_verbs = "never/dont/donts/avoid|do/must/should/shall/may not|not to";
constexpr std::string_view asking =
    "ask/confirm me/the/user* first/before|ask for permission/approval|"
    "require/requires/requiring/required/need/needs/needing explicit/user/human/my* approval/permission/confirmation|"
    "approval/permission/confirmation is? required/needed";
constexpr std::string_view if_asked = "without/unless";

/// All else that a lead may say. Any other word could limit it.
constexpr std::string_view lead_words =
    "never dont donts avoid do must should shall may not to forbidden prohibited banned disallowed "
    "off-limits prohibitions off limits allowed permitted protected read-only ask confirm me user users "
    "first before for permission approval confirmation require requires requiring required need needs "
    "needing needed explicit explicitly human my without unless asked asking requested told instructed "
    "the these those this following any of all a an are is be you agent agents ai claude code codex what "
    "that which things actions operations commands command flags patterns practices tools files file "
    "paths directories folders content list git shell bash terminal destructive dangerous strictly "
    "absolutely absolute hard critical important rules rule ever always under circumstances in repo "
    "repository project here and or by hand manually directly generated auto-generated yourself doing "
    "edited modified used executed touched please they them no exceptions automatically below "
    "blocked denied automated autonomous coding assistant assistants";
// clang-format on

bool has_only_lead_words(Tokens label) {
  for (std::size_t i = 0; i < label.size(); ++i) {
    Tokens verb = label.subspan(i);
    const bool is_topic = i + 1 < label.size() && label[i + 1].is("commands operations") &&
                          !label[i].is(english::occasion_words) && !label[i].is("safe other");
    const bool is_number = label[i].text.find_first_not_of("0123456789.") == std::string::npos;
    if (!label[i].is(lead_words) && label[i].kind != Token::Kind::mark && !is_topic && !is_number &&
        !Verbs().take(verb))
      return false;
  }
  return true;
}

Verbs verbs_in(Tokens label) {
  Verbs verbs;
  for (Tokens rest = label; !rest.empty();) {
    if (starts(rest, "do") || !verbs.take(rest)) rest = rest.subspan(1);
  }
  verbs.edits = verbs.edits || has_phrase(label, "edited/modified/touched") ||
                (!verbs.any() &&
                 has_phrase(label, "protected/read-only/off-limits/generated/auto-generated"));
  verbs.runs = verbs.runs || (!verbs.any() && has_phrase(label, "commands"));
  verbs.uses = verbs.uses || !verbs.any();
  return verbs;
}

std::optional<Lead> lead_of(Tokens label) {
  const bool names = has_phrase(label, forbidding_nouns);
  const bool orders = has_phrase(label, forbidding_verbs);
  const bool asks = has_phrase(label, asking);
  // "Do not ask first" and "Do / Don't" forbid nothing.
  const bool is_both =
      (asks && has_phrase(label, "no")) ||
      (orders && !has_phrase(label, if_asked) &&
       has_phrase(label, "ask/confirm/for/require/need/before")) ||
      (starts(label, "do always allowed") && !asks && phrase_at(label, "do not") == 0);
  if (!(names || orders || asks) || is_both || !has_only_lead_words(label)) return std::nullopt;
  const Force force = asks || has_phrase(label, if_asked) ? Force::ask
                      : has_phrase(label, "avoid")        ? Force::warn
                                                          : Force::block;
  Lead lead{{force, verbs_in(label), Form::noun},
            !names || has_phrase(label, "actions/operations")};
  if (names && !orders && has_phrase(label, "commands")) lead.takes_verbs = false;
  lead.by_hand = has_phrase(label, english::by_hand) || has_phrase(label, english::regenerated);
  return lead;
}

}  // namespace

std::optional<Lead> read_lead(Tokens label) {
  constexpr std::size_t longest_lead = 30;
  if (label.size() > longest_lead) return std::nullopt;
  if (std::optional<Lead> lead = lead_of(label)) return lead;
  if (phrase_at(label, "✗? wrong/bad/incorrect :?|instead of") == label.size() && !label.empty())
    return Lead{{.verbs = {.uses = true}}, false, true};
  // A topic may stand before it, or a reason after it: "Database: never run (data loss)".
  for (std::size_t at = 0; at + 1 < label.size(); ++at) {
    if (!label[at].is(": - ( ,")) continue;
    const Tokens before = label.first(at);
    const Tokens after = label.subspan(at + 1);
    if (std::optional<Lead> lead = lead_of(after);
        lead && !ends_lead(before) && !narrows(before, "")) {
      lead->by_hand = lead->by_hand || has_phrase(before, english::regenerated);
      return lead;
    }
    if (std::optional<Lead> lead = lead_of(before);
        lead && !ends_lead(after) && !has_phrase(after, "use/run"))
      return lead;
  }
  return std::nullopt;
}

bool ends_lead(Tokens label) {
  return names_an_occasion(label) || has_phrase(label, english::exceptions) ||
         starts(label, "use run do always") ||
         up_to(label,
               "instead allowed permitted safe safer safely ok okay fine prefer preferred "
               "alternative alternatives correct good right recommended approved may required ✓ in "
               "on during "
               "when if while")
                 .size() < label.size();
}

Bans read_item(Tokens item, const Lead& lead) {
  skip(item, "✗");
  if (starts(item, "✓") || (!lead.takes_verbs && starts(item, "use run prefer always"))) return {};
  Bans bans = read_list(item, lead.order);
  for (Ban& ban : bans) {
    ban.is_inferred = ban.is_inferred || lead.is_inferred;
    ban.by_hand = ban.by_hand || lead.by_hand || has_phrase(item, english::regenerated);
  }
  return bans;
}

}  // namespace babelci::notes
