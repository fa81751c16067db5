#include "core/base/time.hpp"
#include "core/base/try.hpp"
#include "core/command/input.hpp"
#include "core/json/encoding.hpp"
#include "core/json/reader.hpp"
#include "core/os/system.hpp"
#include "core/text/text.hpp"
#include "envelope/commands/commands.hpp"
#include "envelope/commands/options.hpp"
#include "envelope/model/log.hpp"
#include "envelope/report/check.hpp"
#include "envelope/store/log_file.hpp"

namespace babelci::app {
namespace {

using json::Value;
using Count = Parameter::Count;

constexpr Parameter parameters[] = {
    {"FILE", "The envelope or a part of it, as JSON; - is standard input"},
    {"--sender", "Who sends it", "NAME"},
    {"--recipient", "Who it is for", "NAME"},
    {"--payload", "The message itself; - is standard input", "TEXT"},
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
    {"--source", "Where the sender looked, for the claims above", "TEXT"},
    {"--decay", "How long the claims stay fresh, such as 7d", "TIME"},
    {"--ground", "A constraint that applies", "AUTHORITY=TEXT", Count::any},
    {"--overridable", "A constraint that may be overridden", "AUTHORITY=TEXT", Count::any},
    {"--expansion", "Affect, from -1 (closed) to 1 (open)", "NUMBER"},
    {"--activation", "Affect, from -1 (calm) to 1 (urgent)", "NUMBER"},
    {"--certainty", "Affect, from -1 (unsure) to 1 (sure)", "NUMBER"},
    {"--trajectory", "A trend, such as 'DEGRADING=more retries'", "DIRECTION=TEXT"},
    {"--duration", "How long the trend has lasted", "TIME"},
    {"--prior-handoffs", "How often the matter was passed on before", "N"},
    {"--timestamp", "When it was sent; now by default", "ISO8601"},
    {"--json", "Print a refusal or an error as JSON too"}};

/// Where an option's value goes. One that is given replaces what the JSON has there.
struct Slot {
  std::string_view option;
  std::string_view section;  ///< Empty for the top level.
  std::string_view key;
};

constexpr Slot slots[] = {
    {"--sender", "meta", "sender"},           {"--recipient", "meta", "recipient"},
    {"--chain", "meta", "chain_id"},          {"--seq", "meta", "seq"},
    {"--timestamp", "meta", "timestamp"},     {"--intent", {}, "intent"},
    {"--register", {}, "register"},           {"--expansion", "affect", "expansion"},
    {"--activation", "affect", "activation"}, {"--certainty", "affect", "certainty"},
    {"--trajectory", {}, "trajectory"},       {"--payload", {}, "payload"}};

/// Merges objects and joins lists. Any other value replaces what is beneath it, unless it is null.
void lay_over(Value& under, const Value& over) {
  if (under.object() != nullptr && over.object() != nullptr) {
    // New keys come last, so that each search stays among the few that the options give.
    std::vector<const json::Member*> added;
    for (const json::Member& member : *over.object()) {
      if (Value* const beneath = under.object()->find(member.key)) {
        lay_over(*beneath, member.value);
      } else {
        added.push_back(&member);
      }
    }
    for (const json::Member* const member : added)
      under.object()->append(member->key, member->value);
  } else if (under.array() != nullptr && over.array() != nullptr) {
    under.array()->insert(under.array()->begin(), over.items().begin(), over.items().end());
  } else if (!over.is_null()) {
    under = over;
  }
}

Error no_claim() {
  return {"an envelope needs at least one claim",
          text::format("Give TEXT=SCORE to one of: {}. Or give JSON on standard input.",
                       text::join(claim_options, ", "))};
}

/// Null when the options are to give everything.
Result<Value> given_json(const Arguments& arguments, os::Console& console) {
  const std::string path = arguments.value("FILE").value_or("-");
  const bool input_is_payload = arguments.value("--payload") == "-";
  if (!arguments.has("FILE")) {
    if (gives_claims(arguments)) return Value();
    if (input_is_payload || (!console.is_capturing() && os::input_is_terminal())) return no_claim();
  } else if (path == "-" && input_is_payload) {
    return Error{"standard input cannot be both the JSON and the payload",
                 "Put the payload in the JSON, or the JSON in a file."};
  }
  const Source source = TRY(load(path, console));
  if (!arguments.has("FILE") && text::trim(source.text).empty()) return no_claim();
  Value document = TRY(source.parse());
  if (document.object() != nullptr) return document;
  return source.place(
      Error{text::format("must be one envelope, but is {}", json::type_name(document)),
            "Give an object with \"confidence\" and \"payload\".", "$"});
}

Status demand_options(const Arguments& arguments, const Value& given) {
  for (const Slot& slot : slots) {
    const bool is_needed = slot.key == "sender" || slot.key == "recipient" || slot.key == "payload";
    const Value& section = slot.section.empty() ? given : given[slot.section];
    if (!is_needed || arguments.has(slot.option) || !section[slot.key].is_null()) continue;
    return Error{text::format("{} is required", slot.option),
                 given.is_null() ? "See `babelci envelope new --help`."
                                 : text::format("Give it, or put \"{}\" in the JSON{}.", slot.key,
                                                slot.section.empty() ? "" : "'s \"meta\"")};
  }
  if (!arguments.has("--append") || arguments.has("--chain") ||
      !given["meta"]["chain_id"].is_null())
    return {};
  return Error{"--append needs --chain", "Name the chain that this envelope starts or continues."};
}

Result<std::string> payload_from_input(os::Console& console) {
  const std::string bytes = TRY(console.read_input());
  std::string payload = TRY(json::to_utf8(bytes));
  while (payload.ends_with('\n') || payload.ends_with('\r')) payload.pop_back();
  return payload;
}

/// The options over the JSON, and that over the defaults. Keys that babelci does not know stay.
Result<Value> compose(const Arguments& arguments, const Value& given, os::Console& console) {
  envelope::Envelope draft = TRY(envelope_from_options(arguments));
  if (!arguments.has("--chain")) draft.meta.chain_id = os::random_hex(8);
  if (!arguments.has("--timestamp")) draft.meta.timestamp = iso_time(os::now_seconds());
  if (draft.payload == "-") draft.payload = TRY(payload_from_input(console));
  const Value from_options = envelope::to_json(draft);
  Value made = from_options;
  lay_over(made, given);
  for (const Slot& slot : slots) {
    if (!arguments.has(slot.option)) continue;
    const Value& from = slot.section.empty() ? from_options : from_options[slot.section];
    Value& into = slot.section.empty() ? made : *made.object()->find(slot.section);
    if (into.object() != nullptr) into.object()->set(slot.key, from[slot.key]);
  }
  return made;
}

/// The number and the time are both taken under the log's lock, so that their orders agree.
Status append(Value& made, const Arguments& arguments, const Value& given) {
  const std::string& path = arguments["--append"];
  const envelope::Meta meta = TRY(envelope::read(made)).meta;
  const bool is_numbered = arguments.has("--seq") || !given["meta"]["seq"].is_null();
  const bool is_dated = arguments.has("--timestamp") || !given["meta"]["timestamp"].is_null();
  return append_line(path, [&](std::string_view present) -> Result<std::string> {
    const Result<std::int64_t> next = envelope::next_seq(present, meta.chain_id);
    if (!next) {
      return Error{.message = next.error().message, .hint = next.error().hint, .file = path};
    }
    if (is_numbered && meta.seq != *next) {
      return Error{.message = text::format("the chain's next seq is {}, not {}", *next, meta.seq),
                   .hint = text::format("Leave out {} to take the next one.",
                                        arguments.has("--seq") ? "--seq" : "\"seq\""),
                   .file = path};
    }
    json::Object& written = *made.object()->find("meta")->object();
    written.set("seq", *next);
    if (!is_dated) written.set("timestamp", iso_time(os::now_seconds()));
    return json::compact(made);
  });
}

Result<Exit> run(const Arguments& arguments, os::Console& console) {
  const Value given = TRY(given_json(arguments, console));
  TRY(demand_options(arguments, given));
  Value made = TRY(compose(arguments, given, console));
  envelope::Report found = envelope::check(made);
  found.patterns.clear();
  const std::string lines = report::envelope_report_lines(found, {});
  if (!found.valid()) {
    console.err("babelci: the envelope is invalid, so it was not written\n" + lines);
    if (arguments.has("--json")) {
      const std::string line = json::compact(made);
      const envelope::Log log = TRY(envelope::read_log(line));
      console.out(json::pretty(report::envelope_check_json({{}, log, {found}})));
    }
    return Exit::fail;
  }
  if (arguments.has("--append")) TRY(append(made, arguments, given));
  if (!lines.empty()) console.err("babelci: the envelope is valid, with warnings\n" + lines);
  console.out(json::compact(made) + "\n");
  return Exit::pass;
}

}  // namespace

constinit const Command envelope_new_command{
    "envelope new",
    "Write an envelope: a message that says how sure each claim is",
    "Prints the envelope as one line of JSON. One that breaks a rule is not written, and exits 1.\n"
    "It needs a sender, a recipient, a payload and a claim, from options or from JSON. With no "
    "claim option it reads that JSON from standard input. Options win over the JSON.\n"
    "A score runs from 0 to 1. Write TEXT=SCORE#ID to give a claim an id, by which the audit "
    "follows it through any rewording.\n"
    "With --append it takes the chain's next seq under a lock, so agents can share one log.",
    parameters,
    "babelci envelope new --sender scout --recipient analyst --chain launch --derived 'Growth is "
    "about 12%=0.65' --payload 'From the May sample.' --append chain.jsonl\n"
    "babelci envelope new answer.json --sender analyst --recipient writer",
    run};

}  // namespace babelci::app
