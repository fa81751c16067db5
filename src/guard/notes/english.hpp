#pragma once

#include <string_view>

/// The English that the reader understands. Lists of phrases are written as `phrase_at` reads them,
/// and lists of words, whose names end in `_words`, as `Token::is` does.
namespace babelci::notes::english {

using Table = std::string_view;

// clang-format off

/// What may stand between the start of a clause and its order.
inline constexpr Table openers =
    "please/pls/plz/also/and/but/so/oh/ok/okay/just/now/then/again/absolutely/definitely/simply/"
    "seriously/actually/important/importantly/critical/note/remember/btw/nope/yes/wait|"
    "make/be sure to/you/that/we*|remember to|in general|as a rule|by default|for now|from now on|"
    "going forward";

/// An order that starts so is one that the user may set aside.
inline constexpr Table usually = "in general|as a rule|by default";

/// Who an order may be given to. Anyone else's habits are no rule for the agent.
inline constexpr Table addressees =
    "you/we/lets/claude/codex/gemini/copilot/cursor code?|the/an/any/all? ai/llm/coding/automated/autonomous* "
    "agent/agents/assistant/assistants|the? ai/llm/llms";

inline constexpr Table never =
    "never ever? ,? ever?|never do :|do not ever?|dont ever?|under no circumstances should/may? you? ever?|"
    "refrain from|i dont want you to?|i do not want you to?|i told you not to|not to|"
    "it is strictly? forbidden/prohibited to|it is not/never allowed/permitted to";
/// These need an addressee.
inline constexpr Table must_not =
    "must/should/shall/may/can/will not/never ever?|mustnt/shouldnt/cannot|"
    "are/is not/never allowed/permitted to|are/is strictly? forbidden/prohibited/banned to/from";
inline constexpr Table avoid = "avoid|try not to|try to avoid|prefer not to|should avoid|"
    "commands/things to avoid :";
inline constexpr Table ask_before =
    "must? always? ask/confirm/check with? the? user/me/owner/maintainer? for? explicit/user/human/my* "
    "permission/approval/confirmation? first? before|"
    "must? always? get/obtain/request/require/seek/need the/my? explicit/user/users/human* "
    "permission/approval/confirmation from? the? user/me? before|"
    "must? always? wait for my/the/explicit/user/users/human* permission/approval/confirmation before";
inline constexpr Table forbidden_label =
    "strictly/absolutely? forbidden/prohibited/banned/disallowed git/shell? "
    "command/commands/flags/operations? :|not allowed :";
inline constexpr Table contrasts = "not|instead of|rather than|in place of|as opposed to";

/// Any word that turns what follows into something not to do.
inline constexpr Table negating_words =
    "never not dont no avoid forbidden prohibited banned disallowed mustnt shouldnt cannot doesnt "
    "wont without instead rather stop deprecated wrong bad incorrect nor ✗";

inline constexpr Table disapproval =
    "never/dont/donts/avoid/forbidden/prohibited/banned/wrong/bad/incorrect/deprecated/mistakes/"
    "anti-patterns/antipatterns/blocked/denied/dangerous/unsafe/discouraged/restrictions/✗|"
    "do/must/should not|not allowed/recommended";
/// Said after a command, these show that it is named as a warning.
inline constexpr Table condemnation =
    "is/are strictly/strongly/absolutely/also? forbidden/prohibited/banned/disallowed/blocked/denied/"
    "discouraged|not/never allowed/permitted/recommended|will/would/can/may destroy/corrupt/break|"
    "destroys/corrupts";
/// The same, when one is all that a cell or an aside says.
inline constexpr Table verdicts =
    "forbidden/prohibited/banned/blocked/denied/discouraged/never/dont/✗|but dont|but? do not";

inline constexpr Table imperative_words =
    "use run always only never do dont please keep make stage commit create work write add edit "
    "fix open prefer follow leave let ask stay branch push check update regenerate treat be finish "
    "implement go continue try change remove review show tell stop just you we i now ok yes";

/// Words that begin a limit on when or where something holds.
inline constexpr Table qualifier_words =
    "if when whenever while during for in on inside within outside at after before once until till "
    "unless except without with to from into onto against as via by through across between under "
    "over per only where near around upon about of off twice concurrently together simultaneously "
    "repeatedly blindly unnecessarily prematurely first too more";
/// In an aside, these go on with the terms, where others only explain: "(too slow)".
inline constexpr Table aside_terms =
    "if/when/whenever/while/during/unless/except/without/until/on/in/inside/before/after/for/to/with/"
    "from/against/via/by/(/,|only if/when/for/in/on/after/during";
inline constexpr Table condition_words =
    "if when whenever while during for in on inside within outside after before once until unless "
    "without to otherwise there where";

/// A heading or a label with one of these speaks of some occasions only.
inline constexpr Table occasion_words =
    "mode modes phase subagent subagents sub-agent sub-agents worker workers reviewer reviewers "
    "orchestrator planner role roles persona windows macos linux wsl nixos production prod staging "
    "vps sandbox sandboxed cloud ci offline worktree worktrees troubleshooting hotfix example "
    "examples template humans contributors maintainers";

/// So does one that starts with one of these.
inline constexpr Table occasions =
    "code/pr? review/reviews/reviewing|planning/audit/audits/auditing|read-only task/tasks/work|"
    "docs/documentation only|docs-only/doc-only/documentation-only/test-only/tests-only";

/// A label with one of these speaks for one part of the project.
inline constexpr Table part_words =
    "backend frontend back-end front-end mobile ios android desktop website webapp legacy";
/// So does one that has no more than one of these, or any word and then a noun for a part.
inline constexpr Table lone_part_words = "web client server api admin dashboard cli sdk extension";
inline constexpr Table part_nouns =
    "app/application/service/package/module/crate/site/subproject/submodule/folder/directory/side";
inline constexpr Table label_fillers =
    "only/rules/conventions/guidelines/notes/commands/development/code/setup/tooling/specifics";
inline constexpr Table not_parts = 
    "this/our/every/any/each/whole/entire/new/working/project/root/python/node/npm";
/// Branches whose names the reader cannot know.
inline constexpr Table some_branches =
    "release/feature/hotfix/public/published/pushed/long-lived/remote/other branch/branches";

/// What adds nothing to an order.
inline constexpr Table idle =
    "ever/yet/here/anywhere/again/anymore/either/please/period/yourself/locally/"
    "anything/everything/whatsoever/etc/now/today/though/thanks/too|at all|at any time/point|"
    "for now|right now|just yet|any more|this time|by yourself|of any kind|"
    "for any reason|under any circumstance/circumstances/conditions|no matter what|"
    "in/for/on/within/inside this/the/our repo/repository/project/codebase/monorepo/workspace/session/"
    "task|to/on the? remote/origin/git/github/upstream repo/repository?|as an agent|"
    "in the? source/new/production/committed/application? code|for me|"
    "on the host machine?|in your responses|in/inside/during the/an? agent session/sessions|"
    "in/from the terminal";
/// What is not to be done so may still be done on request.
inline constexpr Table unasked =
    "unprompted/unasked/automatically/proactively/autonomously|on your own initiative?";
inline constexpr Table by_hand = "directly/manually/hand|by hand";

/// A purpose made of these, or of the command's own words, narrows nothing: "to install packages".
inline constexpr Table plain_words =
    "the a an all any every your our this its and or / you are is always only ai agent agents claude "
    "codex gemini copilot assistants work working making make changes change code coding files file "
    "repo repository project codebase monorepo development developing run running runs execute "
    "command commands script scripts package packages manager management managing manage dependency "
    "dependencies deps install installs installing installation add adding operations everything "
    "python node javascript js typescript commit commits committing push pushing stage staging git "
    "bypass skip hooks hook pre-commit checks writing editing search searching searches tooling "
    "exclusively directly doubt general consistency";

inline constexpr Table approval_starts = "unless/without/until/till/before|except when/if/on/with/at|"
    "only when/if/after/once/on/upon/with/at";
inline constexpr Table approval_words =
    "ask asks asked asking request requests requested approval approve approves approved permission "
    "permitted told tell tells say says instruct instructs instructed instruction instructions "
    "confirmation confirms consent authorized authorised authorizes authorization directed prompted "
    "go-ahead sign-off user users owner owners human maintainer i me my";
inline constexpr Table need_words = "necessary needed required unavoidable essential";

/// Whether there is one is for the user to say, so what is kept for one needs approval.
inline constexpr Table emergency =
    "emergency/emergencies/hotfix/hotfixes/exceptional/break-glass|last resort|"
    "if/when absolutely/truly/strictly necessary/needed/required|if you absolutely/really? must";
inline constexpr Table only_in_emergency =
    "only? in/for/during/as a/an/genuine/real/true* emergency/emergencies only?|only? as a last resort";
/// Beside an emergency, the first of these make it an exception, and the second deny that it is.
inline constexpr Table permitting_words =
    "only may can use unless except excepted exception exceptions save outside reserved allowed "
    "permitted acceptable ok okay fine";
inline constexpr Table refusing_words = "even no not never dont cannot also still too including";

/// Each says that the order has cases which the reader cannot tell apart.
inline constexpr Table exceptions =
    "unless/except/exception/exceptions/excluding|other than|apart/aside from|"
    "only if/when/for/in/on/after/during/as|is/are/its fine/ok/okay/allowed/acceptable if/when/for/in/on|"
    "may/can be edited/modified/changed/run/used|but you can/may";

/// After an order, these say that the user may lift it.
inline constexpr Table on_request =
    "always/please? ask me/the/user* first|if you really? must/need/have to? ,? ask|"
    "the? user/i will tell/ask you? when";
/// After an order, these say that it has cases. When they hold follows.
inline constexpr Table in_some_cases =
    "only run/use/do/edit it/this/that/them|run/use/do/edit it/this/that/them only|"
    "it/this/they should/may/can/must only be run/used/edited|"
    "it/its is? only? fine/ok/okay/allowed/acceptable|it/its is? only? fine/ok/okay to do so";

/// After a comma, these start another clause and not another item of a list.
inline constexpr Table clause_words =
    "it its this that they theyre these we i ill you which use always run prefer as because since so "
    "even not never dont do instead just but let ask please then only otherwise there";
inline constexpr Table reasons =
    "because/since/so/which/even|as it/they/this/that/these/we|due to|to avoid/prevent/keep/ensure/save";

inline constexpr Table determiners =
    "the/a/an/any/all/this/these/those/our/my/your/raw/plain/system/direct/either|any/all of|"
    "the following|anything/everything/files/file/code/content/contents/something "
    "in/under/inside/within/of/below/matching";
inline constexpr Table generated =
    "generated/auto-generated/autogenerated/compiled/built/vendored/translated "
    "files/file/code/docs/output/types/sources/artifacts/assets? in/under/inside/at?";
inline constexpr Table regenerated =
    "generated/auto-generated/autogenerated/regenerate/regenerated/generates/generator/overwritten";
inline constexpr Table existing =
    "existing/applied/committed/merged/old/past/previous/shipped/released/already-applied "
    "files/file/migration/migrations* in/under/inside?|already applied/committed/merged";
inline constexpr Table folder_nouns = "directory/directories/folder/folders/dir/dirs/tree/file/files";
inline constexpr Table command_nouns =
    "command/commands/cli/flag/flags/option/script/scripts/tool/target/task/binary";
inline constexpr Table code_nouns =
    "statement/statements/comment/comments/call/calls/type/types/directive/directives/cast/casts/"
    "annotation/annotations/macro/macros/function/assertions";
inline constexpr Table examples_follow = ",/(/-/:? such as|,/(/-/:? like/including/eg/ie ,?|(|:";

inline constexpr Table branch_words =
    "main master develop dev trunk production prod staging release stable next canary";

// clang-format on

}  // namespace babelci::notes::english
