#include "transcript/readers/content.hpp"

#include <algorithm>
#include <charconv>

#include "core/text/text.hpp"
#include "transcript/model/strings.hpp"

namespace babelci::transcript {
namespace {

constexpr std::size_t npos = std::string_view::npos;

/// How a text begins, and whose it then is.
struct Sign {
  std::string_view start;
  Speaker speaker;
};

/// The elements that hosts, and the programs that drive them, put into a prompt.
constexpr Sign element_names[] = {
    {"command-args", Speaker::user},
    {"user_query", Speaker::user},
    {"bash-input", Speaker::endorsed},
    {"command-message", Speaker::context},
    {"command-name", Speaker::injected},
    {"pasted", Speaker::endorsed},
    {"agent-message", Speaker::injected},
    {"attached_files", Speaker::injected},
    {"bash-", Speaker::injected},
    {"current_datetime", Speaker::injected},
    {"environment_", Speaker::injected},
    {"heartbeat", Speaker::injected},
    {"hook_", Speaker::injected},
    {"ide_", Speaker::injected},
    {"local-command", Speaker::injected},
    {"session_context", Speaker::injected},
    {"skill", Speaker::injected},
    {"subagent_", Speaker::injected},
    {"system-", Speaker::injected},
    {"system_", Speaker::injected},
    {"task-notification", Speaker::injected},
    {"teammate-message", Speaker::injected},
    {"turn_aborted", Speaker::injected},
    {"user-prompt-submit-hook", Speaker::injected},
    {"user_instructions", Speaker::injected},
};

constexpr Sign whole_messages[] = {
    {"Implement the following plan:", Speaker::endorsed},
    {"PLEASE IMPLEMENT THIS PLAN:", Speaker::endorsed},
    {"[Request interrupted by user", Speaker::injected},
    {"# AGENTS.md instructions", Speaker::injected},
    {"Base directory for this skill:", Speaker::injected},
    {"Caveat: The messages below", Speaker::injected},
    {"Operation stopped by hook:", Speaker::injected},
    {"Stop hook feedback:", Speaker::injected},
    {"The user wants to clarify these questions.", Speaker::injected},
    {"Tool loaded.", Speaker::injected},
    {"{\"task_id\":", Speaker::injected},
    {"babelci: ", Speaker::injected},
};

const Sign* sign_at_start(std::span<const Sign> signs, std::string_view text) {
  const auto found = std::find_if(signs.begin(), signs.end(),
                                  [&](const Sign& sign) { return text.starts_with(sign.start); });
  return found == signs.end() ? nullptr : &*found;
}

struct Element {
  std::size_t start;
  std::size_t end;
  std::string_view content;
  Speaker speaker;
};

/// The first of the hosts' elements. One that is never closed counts only at the text's start,
/// because a user may mention a tag.
std::optional<Element> first_element(std::string_view text) {
  constexpr std::size_t longest_tag = 300;
  constexpr std::size_t most_unclosed = 8;
  std::size_t unclosed = 0;
  for (std::size_t at = text.find('<'); at != npos && unclosed < most_unclosed;
       at = text.find('<', at + 1)) {
    const std::string_view tag = text.substr(at + 1, longest_tag);
    const Sign* const sign = sign_at_start(element_names, tag);
    if (sign == nullptr || !contains(tag, ">")) continue;
    const std::string closing = text::format("</{}>", tag.substr(0, tag.find_first_of(" >")));
    const std::size_t from = at + tag.find('>') + 2;
    const std::size_t to = text.find(closing, from);
    if (to != npos)
      return Element{at, to + closing.size(), text.substr(from, to - from), sign->speaker};
    if (at == 0) return Element{at, text.size(), text.substr(from), sign->speaker};
    ++unclosed;
  }
  return std::nullopt;
}

void tell_plain(Listener& listener, std::size_t line, std::string_view text, std::string_view id) {
  text = text::trim(text);
  if (text.empty()) return;
  const Sign* const sign = sign_at_start(whole_messages, text);
  listener.on_message({sign != nullptr ? sign->speaker : Speaker::user, line, text, id});
}

}  // namespace

std::string_view text_of(json::View content, std::string& storage) {
  if (!content.is_array()) return content.is_object() ? content["text"].text() : content.text();
  std::string_view text;
  for (const json::View part : content.items()) {
    const std::string_view next = part.is_string() ? part.text() : part["text"].text();
    if (next.empty() || part["thought"].is_true()) continue;
    if (text.empty()) {
      text = next;
      continue;
    }
    if (text.data() != storage.data()) storage = text;
    text = storage.append("\n").append(next);
  }
  return text;
}

void tell_prompt(Listener& listener, std::size_t line, std::string_view text, std::string_view id) {
  text = text::trim(text);
  if (sign_at_start(whole_messages, text) == nullptr) {
    constexpr int most_elements = 100;
    for (int count = 0; count < most_elements; ++count) {
      const std::optional<Element> element = first_element(text);
      if (!element) break;
      tell_plain(listener, line, text.substr(0, element->start), id);
      const std::string_view content = text::trim(element->content);
      if (!content.empty()) listener.on_message({element->speaker, line, content, id});
      text = text::trim(text.substr(element->end));
    }
  }
  tell_plain(listener, line, text, id);
}

void tell_answer(Listener& listener, std::size_t line, std::string_view answer,
                 json::View questions) {
  bool was_offered = false;
  questions.for_each_string([&](std::string_view offer) {
    was_offered = was_offered || (!offer.empty() && answer.starts_with(offer) &&
                                  (answer.size() == offer.size() || answer[offer.size()] == ','));
  });
  if (answer.empty()) return;
  listener.on_message({was_offered ? Speaker::endorsed : Speaker::user, line, answer});
}

void tell_quoted_answers(Listener& listener, std::size_t line, std::string_view text,
                         json::View questions) {
  for (text = text_after(text, "\"=\""); !text.empty(); text = text_after(text, "\"=\"")) {
    tell_answer(listener, line, text.substr(0, text.find('"')), questions);
  }
}

std::optional<std::int64_t> number_after(std::string_view text, std::string_view label) {
  const std::size_t at = text.rfind(label);
  if (at == npos) return std::nullopt;
  text.remove_prefix(at + label.size());
  std::int64_t number = 0;
  const std::from_chars_result read =
      std::from_chars(text.data(), text.data() + text.size(), number);
  return read.ec == std::errc() ? std::optional(number) : std::nullopt;
}

std::string_view text_after(std::string_view text, std::string_view label) {
  const std::size_t at = text.find(label);
  return at == npos ? std::string_view() : text.substr(at + label.size());
}

Ending ending_for(std::optional<std::int64_t> exit_code) {
  return exit_code.value_or(0) == 0 ? Ending::succeeded : Ending::failed;
}

}  // namespace babelci::transcript
