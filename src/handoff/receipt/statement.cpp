#include "core/base/try.hpp"
#include "core/crypto/sha256.hpp"
#include "core/json/reader.hpp"
#include "core/text/text.hpp"
#include "handoff/receipt/receipt.hpp"

namespace babelci::receipt {
namespace {

using json::Node;

constexpr std::string_view statement_type = "https://in-toto.io/Statement/v1";
constexpr std::string_view predicate_type = "urn:babelci:receipt:0.1";
constexpr std::string_view digest_prefix = "sha256:";

json::Value subject(const char* name, std::string_view digest) {
  return json::Object{{"name", name},
                      {"digest", json::Object{{"sha256", digest.substr(digest_prefix.size())}}}};
}

std::string read_subject(const Node& subjects, std::string_view name) {
  for (const Node& subject : subjects.items()) {
    if (subject["name"].text() != name) continue;
    std::string digest = std::string(digest_prefix) + subject["digest"]["sha256"].text();
    if (!crypto::is_digest_text(digest)) subject["digest"].fail("is not a SHA-256 digest");
    return digest;
  }
  subjects.fail(text::format("has no entry named \"{}\"", name));
  return {};
}

}  // namespace

std::vector<std::string> Receipt::findings() const {
  std::vector<std::string> lines;
  for (const Comparison& comparison : comparisons) {
    if (!comparison.agrees) lines.push_back(comparison.subject + ": " + comparison.problem);
  }
  return lines;
}

Attestation Receipt::attestation(Attestation::Trust trust) const {
  return {.trust = trust,
          .world_digest = world_digest,
          .handoff_digest = handoff_digest,
          .accepted = findings().empty(),
          .findings = findings(),
          .compared = comparisons.size(),
          .unchecked = unchecked};
}

json::Value to_statement(const Receipt& receipt) {
  json::Array compared;
  for (const Comparison& comparison : receipt.comparisons) {
    json::Object entry{{"subject", comparison.subject},
                       {"method", comparison.method},
                       {"agrees", comparison.agrees}};
    if (!comparison.problem.empty()) entry.set("problem", comparison.problem);
    compared.emplace_back(std::move(entry));
  }
  json::Value git;
  if (receipt.tree)
    git = json::Object{{"commit", receipt.tree->commit}, {"dirty", receipt.tree->dirty}};
  return json::Object{{"_type", statement_type},
                      {"subject", json::Array{subject("world", receipt.world_digest),
                                              subject("handoff", receipt.handoff_digest)}},
                      {"predicateType", predicate_type},
                      {"predicate", json::Object{{"accepted", receipt.findings().empty()},
                                                 {"compared", compared},
                                                 {"unchecked", receipt.unchecked},
                                                 {"git", git},
                                                 {"attested_at", receipt.attested_at}}}};
}

Result<Receipt> read_statement(const json::Value& statement) {
  Status status;
  const Node root(statement, status);
  if (statement["_type"].text() != statement_type) {
    root.fail("not a receipt: neither an in-toto Statement v1 nor a DSSE envelope");
  } else if (root["predicateType"].text() != predicate_type) {
    root["predicateType"].fail(text::format("this babelci reads \"{}\" only", predicate_type),
                               "If a newer babelci wrote it, upgrade.");
  }
  const Node predicate = root["predicate"];
  Receipt receipt{.world_digest = read_subject(root["subject"], "world"),
                  .handoff_digest = read_subject(root["subject"], "handoff"),
                  .unchecked = predicate["unchecked"].texts(),
                  .attested_at = predicate["attested_at"].text()};
  for (const Node& entry : predicate["compared"].items()) {
    receipt.comparisons.push_back({entry["subject"].text(), entry["method"].text(),
                                   entry["agrees"].flag(),
                                   entry["problem"].optional_text().value_or("")});
  }
  if (const Node git = predicate["git"]; git.present()) {
    receipt.tree = Tree{git["commit"].optional_text(), git["dirty"].flag()};
  }
  if (predicate["accepted"].flag() != receipt.findings().empty()) {
    predicate["accepted"].fail("contradicts the comparisons beside it");
  }
  TRY(status);
  return receipt;
}

}  // namespace babelci::receipt
