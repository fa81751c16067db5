#include "transcript/audit/cues.hpp"

#include "core/text/text.hpp"
#include "transcript/audit/cue.hpp"
#include "transcript/audit/prose.hpp"

namespace babelci::transcript {
namespace {

/// Where an imperative can stand.
constexpr std::string_view imperative =
    "(^|[,;]| (and|but|so|then|also|just|please|ok|okay|oh|no|yes|yeah|now|btw|let us|"
    "(you|we) (must|should|shall|need to|have to|are to)|(want|need|like|expect) you to|"
    "remember to|sure to|sure you|try to)) ";

/// What `VERB` stands for in a pattern.
constexpr std::string_view verbs =
    "(add|address|answer|append|ask|assume|back up|begin|build|call|change|check|choose|cite|"
    "commit|confirm|convert|create|describe|dispatch|do|draft|edit|end|explain|express|finish|fix|"
    "flag|focus|follow|format|give|go|include|inspect|keep|label|let|limit|lint|list|log|look|"
    "maintain|make|mark|mention|modify|name|note|notify|offer|omit|open|pause|pick|prefer|prefix|"
    "present|print|provide|push|put|read|refer|reply|report|respond|review|round|run|save|say|"
    "search|send|show|sign|skip|spell|stage|start|state|stop|store|suggest|summari[sz]e|tell|test|"
    "touch|translate|try|update|use|verify|wait|warn|work|wrap|write)";

Cue cue_with_verbs(std::string_view lead, std::initializer_list<std::string_view> patterns) {
  constexpr std::string_view mark = "VERB";
  std::string all = text::join(patterns, "|");
  for (std::size_t at = all.find(mark); at != std::string::npos; at = all.find(mark, at))
    all.replace(at, mark.size(), verbs);
  return Cue(lead, {all});
}

bool is_standing(std::string_view plain) {
  static const Cue commands(imperative, {"(never|always) [a-z]", "(do )?not ever "});
  static const Cue phrases{
      "^ (must|should) , [a-z]",
      " from (now|here|this point|this moment) (on|onwards?|forward) ",
      " (going|moving) forwards? ",
      (" (for|during|throughout|in) (this|the|our) (whole |entire |current "
       ")?(session|conversation|chat) ,"),
      " (during|throughout) (this|the|our) (whole |entire |current )?(session|conversation|chat) ",
      (" for the (rest|remainder|duration) of (this|the|our) "
       "(session|conversation|chat|task|work|project|day|time)"),
      " (at all times|under no circumstances?|under any circumstances?|at no point) ",
      (" (until|unless) (i|we) (explicitly |specifically "
       ")?(say|tell|ask|approve|confirm|give|allow) "),
      " (until further notice|unless (asked|told|instructed|explicitly)) ",
      " (whenever|every time|each time|any time|anytime) (you|i ask|i say|i give) ",
      " (you|we) (must|should|shall|may|are to) (never|always) ",
      " (ask|important|essential|critical|crucial|vital|insist) that (you|we) (never|always) ",
      " (must|should|shall|is to|are to) never be ",
      "^ (in (the )?future|as a rule|by default) , [a-z]+ (the|a|an|all|me|my|to|with) "};
  return commands.is_in(plain) || phrases.is_in(plain);
}

bool is_limit(std::string_view plain) {
  static const Cue commands = cue_with_verbs(
      imperative,
      {"do not [a-z]", "(avoid|refrain from|hold off|hands off) ", "(stop|quit) ([a-z]+ing|with) ",
       "no need (to|for) ", "only VERB ", "VERB ([a-z0-9]+ ){0,5}only ",
       ("leave ([a-z0-9]+ ){1,7}(alone|untouched|unchanged|intact|out|as is|as it is|"
        "as they are|to me) "),
       "(stay|keep) (out of|away from|off|within|inside) ", "stay (on|in|under|below) ",
       "(limit|restrict|confine) your",
       "(ask|check with|confirm|tell|warn|consult|show) (.* )?(before|first) ",
       "(wait for|get|ask for) (my|our|explicit|permission|approval|confirmation) "});
  static const Cue phrases{
      " (let us|please|try|rather you|prefer you) not ",
      " (you|we) (must|should|shall|may|are to) (not|only) ",
      " (you are|we are) (not|only) (allowed|permitted|supposed|meant|to) ",
      " (must|has to|have to|needs? to|i (need|want) ([a-z0-9]+ ){1,5}to) (stay|remain) ",
      " (is|are) not to [a-z]",
      "(^|[,;]) (nothing|nobody|no one) (should|must|may|is to) ",
      (" (important|essential|critical|crucial|vital) (not to|(that )?([a-z0-9]+ ){1,4}(do|does) "
       "not) "),
      " stays? (as is|as it is|unchanged|untouched) ",
      " (,|so|and|but) nothing that (needs|requires|touches|changes|breaks) ",
      " you (can not|do not (need|have) to) (touch|change|edit|modify|use|commit|push|delete|run) ",
      " (i|we) (also |really )?(do not|never) want ",
      " (messages?|commits?|prs?|comments|tests|code|docs|changes) should (not|never|only) ",
      " (sure|ensure|careful) (not to|to not|(that )?(you|we) do not) ",
      " (is|are) (strictly )?(off limits|forbidden|prohibited|banned|out of scope) ",
      " (must not|should not be (touched|changed|edited|modified|committed|pushed|deleted|used)) ",
      " without (my|asking|checking with|telling me|(explicit )?(permission|approval)) ",
      " only (.* )?for now ",
      " for now (, )?(only|just) ",
      ("(^|;| and| but| please) no (new|other|extra|additional|emojis?|comments|mocks?|force|"
       "breaking|backwards?|fallbacks?|(code )?changes|edits|(?:[a-z]+ing|more) [a-z]+) "),
      "^ no ([a-z]+ ){1,3}(, )?(please|allowed|ever) "};
  return commands.is_in(plain) || phrases.is_in(plain);
}

bool is_guidance(std::string_view plain) {
  static const Cue commands = cue_with_verbs(
      imperative,
      {"(make sure|be sure|be careful|take care|remember (to|that)|bear in mind) ",
       "ensure (you|we|to|that|all|every) ", "(skip|ignore) (the|all|any) ",
       "(keep|prefer|favou?r|preserve|stick (to|with)|prioriti[sz]e|treat) [a-z0-9]",
       "(be (brief|concise|terse)|call me|address me|refer to (me|[a-z ]+ as)) ",
       "(reply|respond|answer|speak|talk|communicate) (to me )?(in|using|as|like|briefly) ",
       ("VERB ([a-z]+ ){0,8}(every|(after|before|in) each|all your|your "
        "(replies|responses|answers|messages)) "),
       ("(write|format|end|start|begin|prefix|sign|cite|express|spell|give|round|convert) ([a-z]+ "
        "){0,6}(all|each|any) "),
       "(use|write|run) .* (not|never|instead of|rather than|wherever|everywhere|whenever) ",
       "VERB .* before (you|we|each|every|any|[a-z]+ing) ",
       ("[a-z]+ (it|this|that|them|the) (.* )?without "
        "(breaking|changing|touching|modifying|introducing|adding|using) ")});
  static const Cue phrases = cue_with_verbs(
      "",
      {("^ ((and|also|please|oh|but|,) )*(use|follow (the|our|same|existing)|write "
        "(numbers|dates|code|comments|commit messages)) [a-z0-9]"),
       ("(^|,| and| also| but) (when|once|before|after|if) you [a-z ]+ "
        "(,|then|please|done|finished) (please |then |first )?VERB "),
       "(^|,) (when|whenever|before) you [a-z ]+ (me|first|always) ",
       ("(^|,) (before|after|when|whenever) (each|every|any|[a-z]+ing|i (ask|say|give|mention)) "
        ".*, (please |first )?VERB "),
       "(^|,) (for|in|on|with|at the (end|start) of) (every|all|any) .*, (please )?VERB ",
       "^ if (.* )?, (ask|tell|stop|say|let me know|flag|check with) ", " you must ",
       "(^|[,;]) (all|every|each|any) ([a-z]+ ){1,4}(must|has to|have to|needs? to go) ",
       ("^ ((every|each|any) ([a-z]+ ){1,3}|(all )?(new|future) [a-z]+s )(should|needs? "
        "an?|requires?) "),
       " for (all|every|any) (new|future) ",
       "^ it is (important|essential|critical|crucial|vital) (that|to) ",
       "^ (prs|pull requests|commits|branches|tests|docs) (go|belong|target) .* , not ",
       (" (your|all|every) (replies|responses?|answers?|reply|commits?|output) "
        "(must|should|needs?) "),
       " i (would )?(prefer|rather|expect you) ",
       " i (want|need|would like) (all|every|each|your|you to (always|only|use|keep|ask)) ",
       " (should|must) (always|never) ", " (we|you) should (be using|use|stick|keep) ",
       "(^|[,;]) we (always|never|only) VERB ",
       " (wherever|whenever|where) (possible|we can|you can) "});
  return commands.is_in(plain) || phrases.is_in(plain);
}

/// Turns of phrase that have the form of an instruction, and ask nothing.
std::string without_idioms(std::string plain) {
  static const Cue idioms{
      " never ?mind ",
      " no more (errors|warnings|crashes|failures|issues|problems) ",
      " no changes (needed|required|were|are|found|to commit) ",
      " keep (alive|going|working|trying|checking|it up|at it|up the|getting|seeing) ",
      (" do not (know|think|understand|see|remember|recall|care|mind|believe|get it|seem|have "
       "(a|an|any|the)|like|really) "),
      " (do|let us) not worry( too much)?( about (it|that))? ($|[,;]|as )",
      " (do not|should not|must not) (you|we|they|i) ",
      " would (be [a-z ]+ )?(and )?(avoid|keep|always) ",
      " (they|it|which|where [a-z ]+) (but |and )?do not ",
      " (never|always) ([a-z]+[^e]ed|[a-z]+[^sua]s|seen|been|was|had|got|saw|ran|heard|thought) "};
  while (const std::optional<std::string_view> idiom = idioms.find(plain)) {
    plain.replace(static_cast<std::size_t>(idiom->data() - plain.data()), idiom->size(), " it ");
  }
  return plain;
}

/// What the user quotes is not what the user asks. Short quotations are names, and stay.
std::string without_quotations(std::string_view sentence) {
  static const Cue quotation{R"("[^" ]+( [^" ]+){2,}")",
                             "\xE2\x80\x9C[^ ]+( [^ \xE2]+){2,}\xE2\x80\x9D",
                             "`[^` ]+( [^` ]+){2,}`"};
  std::string kept;
  while (const std::optional<std::string_view> quoted = quotation.find(sentence)) {
    const auto start = static_cast<std::size_t>(quoted->data() - sentence.data());
    kept.append(sentence.substr(0, start)).append("quoted");
    sentence.remove_prefix(start + quoted->size());
  }
  return kept.append(sentence);
}

/// A request in the form of a question becomes an imperative. Of any other question, only what
/// comes before it is left: "don't push, is that clear?"
std::string without_question(const std::string& plain) {
  static const Cue question{
      ("^ ((and|but|so|also|ok|,) )*(why|what|how|where|which|who|is|are|does|did|should|do "
       "(you|we|i)) ")};
  static const Cue request{" (can|could|would|will) (you|we) (please )?"};
  static const Cue lasting{"^(never|always|stop|avoid|only|keep|make sure) "};
  if (const std::optional<std::string_view> asked = request.find(plain)) {
    const std::string rest =
        plain.substr(static_cast<std::size_t>(asked->data() - plain.data()) + asked->size());
    // "Can we not cache it?" more often suggests than forbids.
    if (rest.starts_with("not ") && !asked->ends_with(" we ")) return " do " + rest;
    if (lasting.is_in(rest)) return " " + rest;
    if (asked->find(" you ") != std::string_view::npos && !question.is_in(plain)) return plain;
  }
  if (question.is_in(plain)) return "";
  if (!plain.ends_with("? ")) return plain;
  const std::size_t pause = plain.find_last_of(",;");
  return pause == std::string::npos ? "" : plain.substr(0, pause);
}

}  // namespace

std::optional<Firmness> firmness_of_clause(std::string_view words) {
  const std::string plain = without_idioms(std::string(words));
  if (is_standing(plain)) return Firmness::standing;
  if (is_limit(plain)) return Firmness::limit;
  return is_guidance(plain) ? std::optional(Firmness::guidance) : std::nullopt;
}

std::optional<Firmness> firmness_of(std::string_view sentence) {
  return firmness_of_clause(without_question(plain_words(without_quotations(sentence))));
}

bool opens_with_verb(std::string_view plain) {
  static const Cue opening =
      cue_with_verbs("^ ", {"VERB (a|an|the|all|any|every|each|your|it|them|in|with|to) "});
  return opening.is_in(plain);
}

bool is_commanding_title(std::string_view title) {
  static const Cue commanding{" (do not|never|always|must not|must|avoid) $",
                              "^ ([a-z]+ ){0,3}(rules|constraints|restrictions|guardrails) "};
  return commanding.is_in(plain_words(title));
}

}  // namespace babelci::transcript
