#include <algorithm>
#include <utility>

#include "core/text/text.hpp"
#include "guard/notes/english.hpp"
#include "guard/notes/passage.hpp"
#include "guard/shell/options.hpp"

namespace babelci::notes {
namespace {

constexpr std::string_view shell_languages =
    "sh bash zsh shell console text txt terminal fish powershell";

Setting under_comment(std::string_view comment, Setting setting) {
  const std::vector<Sentence> sentences = sentences_in(comment);
  if (sentences.empty()) return setting;
  const Tokens tokens = sentences.back().tokens;
  const std::optional<Lead> lead = read_lead(tokens);
  setting.disapproves = phrase_at(tokens, english::disapproval) > 0 || ends_in_verdict(tokens) ||
                        (setting.disapproves && !ends_lead(tokens));
  setting.is_emergency = setting.is_emergency || has_phrase(tokens, english::emergency);
  if (lead && !lead->is_inferred) {
    setting.lead = lead;
    setting.label = sentences.back().text;
  } else if (ends_lead(tokens)) {
    setting.lead.reset();
  }
  return setting;
}

void read_command_line(const std::string& command, std::string_view comment, std::size_t line,
                       const Setting& setting, Contents& contents) {
  const std::vector<Sentence> remarks = sentences_in(comment);
  const Tokens remark = remarks.empty() ? Tokens() : Tokens(remarks.front().tokens);
  Sentence whole{comment.empty() ? command
                                 : text::format("{} # {}", command,
                                                remarks.empty() ? "" : remarks.front().text),
                 {{Token::Kind::code, command, true}, {Token::Kind::mark, "-"}}};
  whole.tokens.insert(whole.tokens.end(), remark.begin(), remark.end());
  const bool is_approved = starts(remark, "✓ ok good correct safe allowed");
  if (setting.lead && !setting.lead->is_inferred && !is_approved) {
    read_passage({&whole, 1}, line, setting, contents);
  } else if (has_phrase(remark, english::disapproval) || has_phrase(remark, english::contrasts)) {
    read_passage(
        {&whole, 1}, line,
        {.is_conditional = setting.is_conditional, .disapproves = true, .part = setting.part},
        contents);
  }
  const bool is_bad = setting.lead || setting.disapproves || command.starts_with("❌") ||
                      phrase_at(remark, english::disapproval) > 0 || ends_in_verdict(remark);
  if (is_approved || !is_bad) {
    const bool is_told = setting.tells_to_run && !has_phrase(remark, english::disapproval);
    contents.advice.push_back({is_told ? Advice::Kind::told : Advice::Kind::shown, command, line,
                               setting.is_emergency || has_phrase(remark, english::emergency)});
  }
}

}  // namespace

void read_code(const markdown::Block& block, const Setting& setting, Contents& contents) {
  if (!block.language.empty() && !shell::listed(shell_languages, block.language)) return;
  Setting present = setting;
  std::string command;
  std::size_t number = block.line;
  for (const std::string_view written : text::split(block.text, '\n')) {
    const std::string_view line = text::trim(written);
    const std::size_t hash = line.starts_with('#') ? 0 : std::min(line.find(" #"), line.size());
    const std::string_view comment =
        line.substr(std::min(line.size(), line.find_first_not_of("# ", hash)));
    command += text::trim(line.substr(0, hash));
    if (command.ends_with('\\')) {
      command.back() = ' ';
    } else if (command.size() > longest_sentence) {
      command.clear();
    } else if (!command.empty()) {
      read_command_line(std::exchange(command, {}), comment, number, present, contents);
    } else if (!comment.empty()) {
      present = under_comment(comment, setting);
    }
    ++number;
  }
}

}  // namespace babelci::notes
