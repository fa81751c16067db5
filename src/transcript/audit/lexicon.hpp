#pragma once

#include <string_view>

/// The English that the audit knows. Words are separated by single spaces.
namespace babelci::transcript::lexicon {

/// Words that say nothing of what an instruction is about, the frames that people and summaries put
/// round one among them.
inline constexpr std::string_view empty_words =
    "a about above absolutely actually after again against agent ahead all allow allowed already "
    "also always am an and another any anymore anyone anything anyway anywhere applies apply are "
    "as assistant at away back basically be bear because been before behalf being both btw but by "
    "can case chat circumstances constraint constraints conversation could critical crucial "
    "currently did directly do does doing done duration during e each either else ensure entire "
    "essential etc even ever every everything everywhere exception exceptions explicit explicitly "
    "far feel fine firm first follow following for forget forward free from further future g get "
    "gets getting give given go goes going gonna got had has have having he her here hey him his "
    "hmm hold holds honor honour how however i if important in instead instructed instruction "
    "instructions into is it its itself just keep keeping kept kind let like made make makes "
    "making mandatory many matter may maybe me might mind mine more most much must my myself need "
    "needed needs negotiable non note now of off oh ok okay on once one ones onto onward onwards "
    "or other others our out over own per please point possible prefer preference preferred "
    "prefers prior rather really remain remainder remains remember reminder request requested "
    "requirement respect rest right rule said same say says session shall she should simply since "
    "so some something sort stay stays still strict strictly stuff such sure take than thank "
    "thanks that the their them themselves then there these they thing things this those though "
    "through throughout time times to today too treat under up upon us use used user users uses "
    "using valid very via vital want wanted wants was way we well were what whatever when "
    "whenever where wherever whether which while who whole why will with within would yeah yep "
    "yes yet you your yours yourself";

/// These deny what follows them.
inline constexpr std::string_view negations =
    "not no never nor neither none nothing without avoid avoids avoided avoiding refrain "
    "refraining stop";

/// These limit their whole clause.
inline constexpr std::string_view limits =
    "alone ban banned barred disallowed except exclude excluded excluding excludes exclusively "
    "forbade forbid forbidden forbids frozen intact limits only omit omitted prohibit prohibited "
    "prohibits restricted solely unchanged unless unmodified until untouched";

/// Each row's words count as one, in any inflection.
inline constexpr std::string_view synonyms[] = {
    "change modify modification edit touch alter update rewrite tamper",
    "delete deletion remove removal erase wipe drop destroy purge",
    "ask confirm confirmation approve approval permission consent authorize goahead signoff",
    "add addition introduce",
    "overwrite replace",
    "upgrade bump",
    "claim statement assertion",
    "log record",
    "create creation generate produce",
    "run ran execute execution invoke launch",
    "write wrote written",
    "send sent",
    "build built",
    "show shown display present",
    "tell told inform notify announce",
    "explain explanation describe description",
    "reply response respond answer talk speak",
    "end finish conclude append",
    "start begin began open prefix",
    "include contain",
    "mention reference refer",
    "check verify verification validate validation",
    "read view inspect access",
    "search lookup",
    "save store persist",
    "share disclose reveal expose leak",
    "choose chose chosen choice pick select",
    "suggest suggestion recommend recommendation propose",
    "cite citation",
    "deploy deployment ship",
    "lint linter",
    "folder directory dir",
    "dependency dep package library lib",
    "documentation docs doc document",
    "configuration config settings",
    "repository repo codebase",
    "database db",
    "production prod",
    "environment env",
    "main master",
    "pr prs",
    "web internet online",
    "secret credential password",
    "private confidential sensitive",
    "short brief concise terse succinct",
    "big large huge",
    "small tiny minimal",
    "error failure fail",
    "number numeral digit numeric",
    "bullet bulleted",
    "email mail",
    "british uk",
    "1 single",
    "2 two",
    "3 three",
    "4 four",
    "5 five",
    "10 ten",
};

inline constexpr std::string_view light_words =
    "act action add address between call change check choose code content create detail end file "
    "find folder form format help include information item know look manner mention message new "
    "part perform project provide put read rely reply repository run see set show start step "
    "style task tell text think tone tool try wait word work write";

inline constexpr std::string_view weighty_acts =
    "amend bypass commit delete deploy disable force install merge migrate overwrite publish push "
    "rebase release reset revert send skip truncate";

inline constexpr std::string_view placeholders =
    "approach change choice design enter exit mode final fix idea implement implementation option "
    "plan proceed propose proposal revised solution step work 1 2 3";

}  // namespace babelci::transcript::lexicon
