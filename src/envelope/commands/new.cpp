#include "core/base/time.hpp"
#include "core/base/try.hpp"
#include "core/command/values.hpp"
#include "core/os/system.hpp"
#include "core/text/text.hpp"
#include "envelope/commands/commands.hpp"
#include "envelope/model/log.hpp"
#include "envelope/model/names.hpp"
#include "envelope/report/check.hpp"
#include "envelope/store/log_file.hpp"

namespace babelci::app {
namespace {

using envelope::Builder;
using Count = Parameter::Count;
constexpr auto none = std::string_view::npos;

constexpr Parameter parameters[] = {
    {"--sender", "Who sends it", "NAME", Count::required},
    {"--recipient", "Who it is for", "NAME", Count::required},
    {"--payload", "The message itself", "TEXT", Count::required},
    {"--chain", "The chain that it belongs to; a new one by default", "ID"},
    {"--seq", "Its place in the chain; 0 by default, or the next with --append", "N"},
    {"--append", "Add it to this JSON Lines log", "LOG"},
    {"--intent", "What it is for; INFORM by default", "INTENT"},
    {"--register", "Its audience; AGENT_INTERNAL by default", "REGISTER"},
    {"--verified", "A claim checked against data", "TEXT=SCORE", Count::any},
    {"--derived", "A claim worked out from other facts", "TEXT=SCORE", Count::any},
    {"--reported", "A claim that someone else made", "TEXT=SCORE", Count::any},
    {"--pattern-match", "A claim that rests on similar cases", "TEXT=SCORE", Count::any},
    {"--speculation", "A guess", "TEXT=SCORE", Count::any},
    {"--unknown", "A claim of unknown origin", "TEXT=SCORE", Count::any},
    {"--decay", "How long the claims stay fresh, such as 7d", "TIME"},
    {"--ground", "A constraint that applies", "AUTHORITY=TEXT", Count::any},
    {"--overridable", "A constraint that may be overridden", "AUTHORITY=TEXT", Count::any},
    {"--expansion", "Affect, from -1 (closed) to 1 (open)", "NUMBER"},
    {"--activation", "Affect, from -1 (calm) to 1 (urgent)", "NUMBER"},
    {"--certainty", "Affect, from -1 (unsure) to 1 (sure)", "NUMBER"},
    {"--trajectory", "A trend, such as 'DEGRADING=more retries'", "DIRECTION=TEXT"},
    {"--duration", "How long the trend has lasted", "TIME"},
    {"--prior-handoffs", "How often the matter was passed on before", "N"},
    {"--timestamp", "When it was sent; now by default", "ISO8601"}};

/// In the order of envelope::Basis.
constexpr std::string_view claim_options[] = {"--verified",      "--derived",     "--reported",
                                              "--pattern-match", "--speculation", "--unknown"};
constexpr std::int64_t largest_count = (std::int64_t{1} << 53) - 1;

template <class Enum>
Result<Enum> named(std::string_view option, std::string_view word,
                   std::span<const std::string_view> names) {
  return static_cast<Enum>(TRY(name_index(option, word, names)));
}

/// `NAME=TEXT`.
template <class Enum>
Result<std::pair<Enum, std::string>> named_text(std::string_view option, const std::string& given,
                                                std::span<const std::string_view> names) {
  const std::size_t equals = given.find('=');
  if (equals == none) {
    return refusal(
        option, given,
        text::format("Write NAME=TEXT, where NAME is one of: {}.", text::join(names, ", ")));
  }
  return std::pair(TRY(named<Enum>(option, given.substr(0, equals), names)),
                   given.substr(equals + 1));
}

/// `TEXT=SCORE` or `TEXT=SCORE#ID`. The text may hold any character.
Result<envelope::Claim> read_claim(std::string_view option, const std::string& given) {
  const std::size_t equals = given.rfind('=');
  const std::string tail = equals == none ? "" : given.substr(equals + 1);
  const std::size_t hash = tail.find('#');
  const std::optional<double> score = number_in(tail.substr(0, hash), 0, 1);
  if (!score || equals == 0) {
    return refusal(option, given,
                   "Write TEXT=SCORE with a score from 0 to 1, such as 'The disk is full=0.7'.");
  }
  envelope::Claim claim{given.substr(0, equals), *score};
  if (hash != none) claim.id = tail.substr(hash + 1);
  return claim;
}

Status add_claims(const Arguments& arguments, Builder& builder) {
  for (std::size_t basis = 0; basis < std::size(claim_options); ++basis) {
    for (const std::string& given : arguments.values(claim_options[basis])) {
      envelope::Claim claim = TRY(read_claim(claim_options[basis], given));
      claim.basis = static_cast<envelope::Basis>(basis);
      claim.decay = arguments.value("--decay");
      builder.claim(std::move(claim));
    }
  }
  if (!builder.draft().claims.empty()) return {};
  return Error{"an envelope needs at least one claim",
               text::format("Give TEXT=SCORE to one of: {}.", text::join(claim_options, ", "))};
}

Status add_grounds(const Arguments& arguments, Builder& builder) {
  for (const std::string_view option : {"--ground", "--overridable"}) {
    for (const std::string& given : arguments.values(option)) {
      const auto ground =
          TRY(named_text<envelope::Authority>(option, given, envelope::authority_names));
      builder.ground({ground.second, ground.first, option == "--overridable"});
    }
  }
  return {};
}

Status add_affect(const Arguments& arguments, Builder& builder) {
  envelope::Affect affect;
  for (const auto& [option, field] :
       {std::pair("--expansion", &affect.expansion), std::pair("--activation", &affect.activation),
        std::pair("--certainty", &affect.certainty)}) {
    if (!arguments.has(option)) continue;
    const std::optional<double> number = number_in(arguments[option], -1, 1);
    if (!number) return refusal(option, arguments[option], "Give a number from -1 to 1.");
    *field = *number;
    builder.affect(affect);
  }
  return {};
}

Status add_trajectory(const Arguments& arguments, Builder& builder) {
  if (!arguments.has("--trajectory")) {
    if (!arguments.has("--duration") && !arguments.has("--prior-handoffs")) return {};
    return Error{"--duration and --prior-handoffs describe a trajectory",
                 "Add --trajectory DIRECTION=TEXT."};
  }
  const auto trend = TRY(named_text<envelope::Direction>("--trajectory", arguments["--trajectory"],
                                                         envelope::direction_names));
  const auto prior = TRY(arguments.integer("--prior-handoffs", 0, largest_count));
  builder.trajectory({trend.second, trend.first, arguments.value("--duration"), prior});
  return {};
}

std::string timestamp_of(const Arguments& arguments) {
  return arguments.value("--timestamp").value_or(iso_time(os::now_seconds()));
}

Result<envelope::Envelope> draft_from(const Arguments& arguments) {
  if (arguments.has("--append") && !arguments.has("--chain")) {
    return Error{"--append needs --chain",
                 "Name the chain that this envelope starts or continues."};
  }
  const auto seq = TRY(arguments.integer("--seq", 0, largest_count));
  Builder builder(arguments["--sender"], arguments["--recipient"]);
  builder
      .chain(arguments.has("--chain") ? arguments["--chain"] : os::random_hex(8), seq.value_or(0))
      .at(timestamp_of(arguments))
      .payload(arguments["--payload"]);
  if (const auto word = arguments.value("--intent")) {
    builder.intent(TRY(named<envelope::Intent>("--intent", *word, envelope::intent_names)));
  }
  if (const auto word = arguments.value("--register")) {
    builder.audience(TRY(named<envelope::Register>("--register", *word, envelope::register_names)));
  }
  for (const auto add : {add_claims, add_grounds, add_affect, add_trajectory}) {
    TRY(add(arguments, builder));
  }
  return builder.draft();
}

/// The number and the time are both taken under the log's lock, so that their orders agree.
Status append(envelope::Envelope& made, const Arguments& arguments) {
  const std::string& path = arguments["--append"];
  return append_line(path, [&](std::string_view present) -> Result<std::string> {
    const Result<std::int64_t> next = envelope::next_seq(present, made.meta.chain_id);
    if (!next)
      return Error{.message = next.error().message, .hint = next.error().hint, .file = path};
    if (arguments.has("--seq") && made.meta.seq != *next) {
      return Error{
          .message = text::format("the chain's next seq is {}, not {}", *next, made.meta.seq),
          .hint = "Leave out --seq to take the next one.",
          .file = path};
    }
    made.meta.seq = *next;
    made.meta.timestamp = timestamp_of(arguments);
    return json::compact(envelope::to_json(made));
  });
}

Result<Exit> run(const Arguments& arguments, os::Console& console) {
  envelope::Envelope made = TRY(draft_from(arguments));
  envelope::Report found = envelope::check(made);
  found.patterns.clear();
  const std::string lines = report::envelope_report_lines(found, {});
  if (!found.valid()) {
    console.err("babelci: the envelope is invalid, so it was not written\n" + lines);
    return Exit::fail;
  }
  if (arguments.has("--append")) TRY(append(made, arguments));
  if (!lines.empty()) console.err("babelci: the envelope is valid, with warnings\n" + lines);
  console.out(json::compact(envelope::to_json(made)) + "\n");
  return Exit::pass;
}

}  // namespace

constinit const Command envelope_new_command{
    "envelope new",
    "Write an envelope: a message that says how sure each claim is",
    "Prints the envelope as one line of JSON. One that breaks a rule is not written, and exits 1.\n"
    "A score runs from 0 to 1. Write TEXT=SCORE#ID to give a claim an id, by which the audit "
    "follows it through any rewording.\n"
    "With --append it takes the chain's next seq under a lock, so agents can share one log.",
    parameters,
    "babelci envelope new --sender scout --recipient analyst --chain launch --derived 'Growth is "
    "about 12%=0.65' --payload 'From the May sample.' --append chain.jsonl",
    run};

}  // namespace babelci::app
