#include "handoff/report/receipt.hpp"

#include <algorithm>

#include "core/text/text.hpp"
#include "handoff/report/verification.hpp"

namespace babelci::report {

std::string_view receipt_verdict(const receipt::Receipt& receipt) {
  if (receipt.comparisons.empty()) return "NOTHING COMPARED";
  return receipt.findings().empty() ? "ACCEPTED" : "REJECTED";
}

std::string receipt_text(const receipt::Receipt& receipt, std::string_view source,
                         const Style& style) {
  constexpr std::size_t most_listed = 30;
  std::string out = text::format("{}  {}\n", paint_verdict(receipt_verdict(receipt), style),
                                 text::printable(source));
  std::size_t agreeing = 0;
  for (const receipt::Comparison& comparison : receipt.comparisons) {
    if (comparison.agrees && ++agreeing > most_listed) continue;
    out += text::format("  {}  {} {}\n",
                        comparison.agrees ? style.good("agrees ") : style.bad("DIFFERS"),
                        text::excerpt(comparison.subject, 300),
                        style.faint("(" + text::excerpt(comparison.method) + ")"));
    if (!comparison.agrees)
      out += text::wrap(text::printable(comparison.problem), std::string(11, ' '));
  }
  if (agreeing > most_listed)
    out += text::format("  and {} more that agree\n", agreeing - most_listed);

  const std::vector<std::string>& unchecked = receipt.unchecked;
  if (!unchecked.empty()) {
    const std::span listed(unchecked.data(), std::min(unchecked.size(), most_listed));
    out += text::wrap(
        text::format("{} {}{}", style.caution("Not checked, since no probe covers them:"),
                     text::printable(text::join(listed, ", ")),
                     listed.size() < unchecked.size()
                         ? text::format(" and {} more", unchecked.size() - listed.size())
                         : ""),
        "  ");
  }
  if (receipt.comparisons.empty()) {
    out +=
        "  External truth stays not established. List a file with `babelci add file`, or add a "
        "probe\n  with `babelci pin`.\n";
  }
  return out;
}

}  // namespace babelci::report
