#include "transcript/recall/wording.hpp"

#include <algorithm>

#include "core/text/text.hpp"
#include "transcript/report/audit.hpp"

namespace babelci::transcript {
namespace {

constexpr std::string_view words_preface =
    "The user gave these instructions earlier in this session, and your context may lack them. "
    "They are word for word, oldest first. Some may have been for one step only, and the user's "
    "later words override them.";
constexpr std::string_view warning_preface =
    "The transcript does not bear out these statements of the summary. Do not act on them. Check a "
    "commit or a file yourself, and ask the user about an approval or a request.";
constexpr std::size_t room_for_count = 40;

std::string line_for(const Instruction& instruction) {
  return text::format("\n- {}", text::printable(report::quotable(instruction.text)));
}

std::string count_left_out(std::size_t count) {
  return count == 0 ? "" : text::format("\n({} more did not fit.)", count);
}

}  // namespace

std::vector<const Instruction*> fitting(std::span<const Instruction> instructions,
                                        std::size_t room) {
  std::vector<const Instruction*> ranked;
  for (std::size_t at = instructions.size(); at-- > 0;) ranked.push_back(&instructions[at]);
  std::stable_sort(ranked.begin(), ranked.end(), [](const Instruction* a, const Instruction* b) {
    return a->firmness > b->firmness;
  });
  std::size_t size = recall_heading.size() + 1 + words_preface.size() + room_for_count;
  std::vector<const Instruction*> chosen;
  for (const Instruction* const one : ranked) {
    if (size + one->text.size() > room) continue;
    const std::size_t needed = line_for(*one).size();
    if (size + needed > room) continue;
    size += needed;
    chosen.push_back(one);
  }
  std::sort(chosen.begin(), chosen.end());
  return chosen;
}

std::string words_to_give_back(std::span<const Instruction> lost, std::size_t room) {
  const std::vector<const Instruction*> chosen = fitting(lost, room);
  if (chosen.empty()) return {};
  std::string words = text::format("{}\n{}", recall_heading, words_preface);
  for (const Instruction* const one : chosen) words += line_for(*one);
  return words + count_left_out(lost.size() - chosen.size());
}

std::string warning_about(std::span<const Finding> findings, std::size_t room) {
  constexpr std::size_t longest_statement = 200;
  std::string warning = text::format("{}\n{}", warning_heading, warning_preface);
  std::size_t shown = 0;
  for (const Finding& finding : findings) {
    const std::string line = text::format(
        "\n- \"{}\" {}", text::excerpt(report::quotable(finding.text), longest_statement),
        text::excerpt(report::quotable(finding.evidence), longest_statement));
    if (warning.size() + line.size() + room_for_count > room) break;
    warning += line;
    ++shown;
  }
  return shown == 0 ? "" : warning + count_left_out(findings.size() - shown);
}

}  // namespace babelci::transcript
