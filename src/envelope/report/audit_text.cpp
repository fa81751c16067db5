#include <algorithm>
#include <cmath>

#include "core/text/text.hpp"
#include "core/text/utf8.hpp"
#include "envelope/claims/compare.hpp"
#include "envelope/report/audit.hpp"
#include "envelope/report/check.hpp"

namespace babelci::report {
namespace {

using claims::AuditedClaim;
using claims::ChainAudit;
using claims::Link;
using claims::Mention;
using claims::Risk;

std::string padded(std::string text, std::size_t width) {
  return text.append(width - std::min(width, utf8::length(text)), ' ');
}

std::string painted(Risk risk, std::string_view text, const Style& style) {
  if (risk == Risk::high) return style.bad(text);
  return risk == Risk::medium ? style.caution(text) : std::string(text);
}

std::string bar(double score) {
  std::string out;
  for (int tenth = 0; tenth < 10; ++tenth) out += tenth < std::lround(score * 10) ? "█" : "░";
  return out;
}

std::string link_note(const ChainAudit& chain, const claims::Trail& trail, const Mention& mention) {
  const Mention& earlier = trail[mention.link->to];
  std::string how = "the same terms in the same order";
  if (mention.link->method == Link::Method::id) {
    how = text::format("the id {}", text::excerpt(*mention.claim->id));
  } else if (mention.link->method == Link::Method::shared_terms) {
    how = "shared terms: " +
          text::excerpt(text::join(claims::shared_terms(earlier.wording, mention.wording), ", "));
  }
  return text::format("linked to seq {} by {}", chain.meta(earlier).seq, how);
}

std::string source_note(const ChainAudit& chain, const AuditedClaim& claim, std::size_t at) {
  const Mention& mention = claim.trail[at];
  const std::string source = text::format("source \"{}\"", text::excerpt(*mention.claim->source));
  const std::string& sender = chain.meta(mention).sender;
  switch (claim.findings.citations[at]) {
    case claims::Citation::accepted:
      return text::format("new {}, accepted since {} is trusted", source,
                          text::excerpt(sender, 24));
    case claims::Citation::untrusted:
      return text::format("new {}, which counts only with --trust {}", source,
                          text::excerpt(text::shell_word(sender)));
    default: return at == 0 ? source : source + ", which was cited before";
  }
}

std::string claim_path(const ChainAudit& chain, const AuditedClaim& claim, const Style& style) {
  const claims::Trail& trail = claim.trail;
  std::vector<std::string> labels;
  std::size_t width = 0;
  for (const Mention& mention : trail) {
    const envelope::Meta& meta = chain.meta(mention);
    labels.push_back(text::format("seq {}  {}", meta.seq, text::excerpt(meta.sender, 24)));
    width = std::max(width, utf8::length(labels.back()));
  }
  std::string out = "\n";
  for (std::size_t i = 0; i < trail.size(); ++i) {
    const envelope::Claim& said = *trail[i].claim;
    const double change = i == 0 ? 0 : claims::score_change(trail[i - 1].claim->score, said.score);
    const std::string step =
        change == 0 ? "       " : text::format("{} {:+.2f}", change > 0 ? "▲" : "▼", change);
    out += text::format("  {}  {} {:.2f} {}  {:13}  \"{}\"\n", padded(labels[i], width),
                        bar(said.score), said.score,
                        change > 0 ? painted(claim.findings.risk, step, style) : step,
                        name(said.basis), text::excerpt(said.assertion, 200));
    if (trail[i].link) {
      out += text::format("  {}  {}\n", padded("", width),
                          style.faint(link_note(chain, trail, trail[i])));
    }
    if (said.source) {
      out +=
          text::format("  {}  {}\n", padded("", width), style.faint(source_note(chain, claim, i)));
    }
  }
  for (const claims::Finding& finding : claim.findings.all) {
    out += text::format("  {}  {}: {}\n",
                        painted(finding.risk, padded(std::string(name(finding.risk)), 6), style),
                        claims::rule_of(finding.kind).id, text::printable(finding.explanation));
  }
  return out;
}

std::string chain_text(const ChainAudit& chain, bool every_claim, const Style& style) {
  std::string out =
      text::format("\n{}: {}\n", style.strong(chain_title(chain)), chain_summary(chain));
  for (const auto* const faults : {&chain.structure_errors, &chain.sequence_violations}) {
    for (const claims::Fault& fault : *faults) {
      out += text::format("  {} {}  line {}: {}\n", style.bad("error"), fault.violation.rule,
                          fault.entry->position.line, text::printable(fault.violation.message));
    }
  }
  std::vector<const AuditedClaim*> shown;
  for (const AuditedClaim& claim : chain.claims) {
    const bool was_checked = claim.findings.next_accepted(0) < claim.trail.size();
    if (every_claim || was_checked || claim.findings.risk != Risk::none) shown.push_back(&claim);
  }
  std::stable_sort(shown.begin(), shown.end(), [](const AuditedClaim* a, const AuditedClaim* b) {
    return a->findings.risk > b->findings.risk;
  });
  for (const AuditedClaim* const claim : shown) out += claim_path(chain, *claim, style);
  return out;
}

}  // namespace

std::string chain_title(const ChainAudit& chain) {
  return chain.chain_id ? "chain " + text::excerpt(*chain.chain_id) : "no chain";
}

std::string chain_summary(const ChainAudit& chain) {
  if (!chain.chain_id) return "entries that name no chain were not audited, and may belong to any.";
  const auto followed = static_cast<std::size_t>(
      std::count_if(chain.claims.begin(), chain.claims.end(),
                    [](const AuditedClaim& claim) { return claim.trail.size() > 1; }));
  std::string out = text::format("risk {}. {}; {} followed, {} seen only once.", name(chain.risk),
                                 text::count(chain.hops.size(), "envelope"),
                                 text::count(followed, "claim"), chain.claims.size() - followed);
  if (!chain.structure_errors.empty()) {
    out += " Malformed envelopes were left out.";
  } else if (const std::int64_t first = *chain.hops.front()->reading.seq; first > 1) {
    out += text::format(" Nothing before seq {} was seen.", first);
  }
  if (chain.searches_cut_short > 0) {
    out += text::format(" {} had too many lookalikes to try them all: give claims an id.",
                        text::count(chain.searches_cut_short, "claim"));
  }
  return out;
}

std::string envelope_audit_text(const std::string& file, Chains chains, bool every_claim,
                                const Style& style) {
  bool fails = false;
  bool needs_review = false;
  std::size_t named = 0;
  std::string body;
  for (const ChainAudit& chain : chains) {
    fails = fails || chain.fails();
    needs_review = needs_review || chain.needs_review();
    named += chain.chain_id ? 1 : 0;
    body += chain_text(chain, every_claim, style);
  }
  return text::format("{}  {}: {}\n{}",
                      painted_verdict(envelope_verdict(fails, needs_review), style),
                      text::printable(file), text::count(named, "chain"), body);
}

}  // namespace babelci::report
