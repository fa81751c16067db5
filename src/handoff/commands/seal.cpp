#include "babelci/seal.hpp"

#include "core/command/input.hpp"
#include "core/os/file.hpp"
#include "core/text/text.hpp"
#include "handoff/commands/commands.hpp"
#include "handoff/report/verification.hpp"
#include "handoff/store/policy.hpp"

namespace babelci::app {
namespace {

Result<Exit> run_seal(const Arguments& arguments, os::Console& console) {
  const bool in_place = arguments.has("--in-place");
  if (in_place && arguments["FILE"] == "-") {
    return Error{"standard input cannot be sealed in place", "Drop --in-place, or name a file."};
  }
  const Source source = TRY(load(arguments["FILE"], console));
  Handoff draft = TRY(source.place(parse_handoff(source.text, Stage::draft)));
  const Handoff sealed =
      TRY(source.place(seal(std::move(draft), arguments.value("--declare-authority"))));
  const std::string written = json::pretty(to_json(sealed));
  if (in_place) {
    // A writer would take the draft for one that a kill left behind.
    const os::Descriptor lock = TRY(lock_for_reading_beside(source.name));
    TRY(os::write_atomically(source.name, written));
  }
  console.out(in_place && !arguments.has(json_flag.key())
                  ? text::format("Sealed {}.\n", text::printable(source.name))
                  : written);
  return Exit::pass;
}

Result<Exit> run_carry(const Arguments& arguments, os::Console& console) {
  const Source source = TRY(load(arguments["FILE"], console));
  const bool forced = arguments.has("--force");
  if (!forced) {
    Verification result = TRY(source.place(verify_text(source.text)));
    const report::Verified verified{source.name, std::move(result), source.is_standard_input, true};
    if (!verified.result->passed()) {
      console.err(verification_text(verified, report::Detail::usual, {}) + "\n");
      console.error(
          {"a handoff that fails is not carried forward, since sealing would hide the fault",
           "Repair it, or add --force."});
      if (arguments.has(json_flag.key())) console.out(json::pretty(verification_json(verified)));
      return Exit::fail;
    }
  }
  Handoff predecessor = TRY(source.place(parse_handoff(source.text, Stage::unsealed)));
  const CarryOptions options{arguments["--checkpoint"], arguments.value("--handoff-id"),
                             arguments.value("--producer"), arguments.value("--consumer"),
                             arguments.value("--summary")};
  console.out(json::pretty(to_json(TRY(source.place(carry(std::move(predecessor), options))))));
  return Exit::pass;
}

constexpr Parameter seal_parameters[] = {
    {"FILE", "A draft, or - for standard input", {}, Parameter::Count::required},
    {"--in-place", "Replace FILE instead of printing"},
    {"--declare-authority", "Also record the world digest under this name", "ID"},
    json_flag,
};

constexpr Parameter carry_parameters[] = {
    {"FILE", "The predecessor, or - for standard input", {}, Parameter::Count::required},
    {"--checkpoint", "The successor's checkpoint", "ID", Parameter::Count::required},
    {"--handoff-id", "Its id; by default the checkpoint's", "ID"},
    {"--producer", "Who writes it; by default the predecessor's consumer", "AGENT"},
    {"--consumer", "Who receives it", "AGENT"},
    {"--summary", "Its summary; the old one is never carried", "TEXT"},
    {"--force", "Carry a predecessor that fails verify"},
    {"--json", "Print a refusal or an error as JSON too"},
};

}  // namespace

constinit const Command seal_command{
    "seal",
    "Compute the digests of a handoff that was written by hand",
    "It fills in the version and a first checkpoint id if they are missing. A draft that breaks "
    "the format is refused, and left as it is.",
    seal_parameters,
    "babelci seal draft.json > handoff.json\n"
    "babelci seal handoff.json --in-place --declare-authority planner",
    run_seal};

constinit const Command carry_command{
    "carry",
    "Print the draft of a handoff's successor",
    "The draft keeps the state, names the old checkpoint as its parent, and has blank digests. "
    "Inside a project, `babelci next` does this and seals in one step.",
    carry_parameters,
    "babelci carry handoff.json --checkpoint cp-2 --consumer reviewer | babelci seal - > next.json",
    run_carry};

}  // namespace babelci::app
