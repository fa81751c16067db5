#include <algorithm>

#include "core/command/output.hpp"
#include "core/os/file.hpp"
#include "core/os/git.hpp"
#include "core/os/process.hpp"
#include "core/os/signing_key.hpp"
#include "core/text/text.hpp"
#include "core/text/utf8.hpp"
#include "handoff/commands/commands.hpp"
#include "handoff/report/receipt.hpp"
#include "handoff/store/attesting.hpp"
#include "handoff/world/world.hpp"

namespace babelci::app {
namespace {

Result<std::optional<crypto::PrivateKey>> signing_key(const Arguments& arguments,
                                                      os::Console& console) {
  const std::optional<std::string> from_environment = os::take_signing_key();
  if (!arguments.has("--key") && !from_environment) return std::optional<crypto::PrivateKey>();
  const Source source = arguments.has("--key")
                            ? TRY(load(arguments["--key"], console))
                            : Source{os::signing_key_variable, *from_environment};
  return std::optional(TRY(source.place(crypto::PrivateKey::from_pem(source.text))));
}

std::optional<receipt::Tree> tree_of(const os::Project& project) {
  const Result<os::Git> git = os::Git::open(project.root);
  if (!git) return std::nullopt;
  // The receipt cannot be part of what it describes.
  const auto changes =
      git->ask({"status", "--porcelain", "--untracked-files=normal", "--ignore-submodules=none",
                "--", ":/", ":(exclude).babel/receipt.json"});
  return receipt::Tree{git->commit("HEAD"), changes != ""};
}

/// The contract's own receipt, whose fields are short and which nothing signs.
ExternalReceipt embedded_form(const receipt::Receipt& receipt) {
  constexpr std::size_t longest_finding = 256;
  std::vector<std::string> findings;
  for (const std::string& finding : receipt.findings())
    findings.emplace_back(utf8::prefix(text::printable(finding), longest_finding));
  const std::string commit =
      receipt.tree && receipt.tree->commit ? " at " + receipt.tree->commit->substr(0, 12) : "";
  const bool accepted = findings.empty();
  return {"attest-" + receipt.attested_at,
          text::format("babelci attest{} ({} compared, {} unchecked)", commit,
                       receipt.comparisons.size(), text::count(receipt.unchecked.size(), "fact")),
          accepted, receipt.world_digest, std::move(findings)};
}

/// Probes can take minutes, so the lock is taken only now, and the handoff must not have moved.
Status save(const os::Project& project, const Source& attested, Handoff handoff,
            receipt::Receipt& receipt, bool embed, const std::optional<crypto::PrivateKey>& key) {
  const os::ProjectWriter writer = TRY(os::ProjectWriter::open(project));
  if (TRY(load_project_handoff(project)).text != attested.text) {
    return Error{"the handoff changed while it was being attested, so no receipt was written",
                 "Run `babelci attest` again."};
  }
  std::vector<os::FileEdit> files;
  if (embed) {
    handoff.external_receipt = embedded_form(receipt);
    receipt.handoff_digest = world::handoff_digest(handoff);
    files.push_back({std::string(handoff_file), json::pretty(to_json(handoff))});
  }
  const json::Value statement = to_statement(receipt);
  files.push_back(
      {std::string(receipt_file), json::pretty(key ? receipt::sign(statement, *key) : statement)});
  return writer.write(files);
}

/// How the receipt was signed, and whether verify will take that.
Result<std::string> signature_note(const std::optional<crypto::PrivateKey>& key,
                                   const Policy& policy) {
  if (!key) return std::string("unsigned.");
  const Expectation none;
  const auto signers = TRY(policy.expectation_source().place(
      receipt::trusted_signers(policy.expectation() != nullptr ? *policy.expectation() : none)));
  for (const receipt::Signer& signer : signers) {
    if (signer.key == key->public_key())
      return text::format("signed as {}.", text::excerpt(signer.name));
  }
  return std::string(
      "signed with a key that is not trusted, so verify will refuse it.\nThe owner trusts a key "
      "with `babelci pin --trust KEY.pub`.");
}

Result<Exit> run_attest(const Arguments& arguments, os::Console& console) {
  const std::optional<crypto::PrivateKey> key = TRY(signing_key(arguments, console));
  const os::Project project = TRY(os::require_project());
  os::Descriptor lock = TRY(os::lock_for_reading(project));
  const Source source = TRY(load_project_handoff(project));
  Handoff handoff = TRY(source.place(parse_handoff(source.text)));
  Policy policy;
  TRY(policy.load_expectation(project));
  lock.close();
  const std::string signature = TRY(signature_note(key, policy));

  const std::optional<receipt::Tree> tree = tree_of(project);
  receipt::Receipt receipt = TRY(compare_with_world(project.root, handoff, policy, console));
  receipt.tree = tree;
  // An embedded acceptance of nothing would turn the eighth layer green.
  const bool embed = arguments.has("--embed") && !receipt.comparisons.empty();
  TRY(save(project, source, std::move(handoff), receipt, embed, key));

  const std::string path = project.file(receipt_file);
  const auto text = [&](const report::Style& style) {
    return report::receipt_text(receipt, source.name, style) +
           (embed ? "Embedded an unsigned receipt in the handoff.\n" : "") +
           text::format("Wrote {}, {}\n", path, signature);
  };
  const auto json = [&] {
    json::Value out = to_statement(receipt)["predicate"];
    for (json::Member member : {json::Member{"schema", "babel-attest/0.1"},
                                {"verdict", report::receipt_verdict(receipt)},
                                {"findings", receipt.findings()},
                                {"receipt", path},
                                {"signed", key.has_value()},
                                {"world_digest", receipt.world_digest}}) {
      out.object()->append(std::move(member.key), std::move(member.value));
    }
    return out;
  };
  TRY(show({text, json}, arguments, console));
  return receipt.findings().empty() ? Exit::pass : Exit::fail;
}

constexpr Parameter attest_parameters[] = {
    {"--key", "Sign with this Ed25519 key; by default the one in BABELCI_SIGNING_KEY, if any",
     "FILE"},
    {"--embed", "Also write an unsigned external_receipt into the handoff"},
    json_flag,
};

}  // namespace

constinit const Command attest_command{
    "attest",
    "Compare the handoff with the real files, and write a receipt",
    "It hashes each listed file and runs the owner's probes, says which facts nothing checked, and "
    "writes .babel/receipt.json for verify's eighth layer. Exit 1 means that it rejects.\n"
    "Line ends that core.autocrlf added to a file do not count as a change.",
    attest_parameters,
    "babelci attest\n"
    "babelci attest --key ~/keys/ci",
    run_attest};

}  // namespace babelci::app
