// Any pipeline's messages, in the form of OpenAI's Chat Completions or Responses, or of Anthropic.

#include "core/text/text.hpp"
#include "transcript/model/strings.hpp"
#include "transcript/readers/content.hpp"
#include "transcript/readers/format.hpp"
#include "transcript/readers/tools.hpp"

namespace babelci::transcript {
namespace {

/// Cursor puts the content one level down.
json::View content_of(json::View message) {
  return message["message"].is_object() ? message["message"]["content"] : message["content"];
}

std::string role_of(json::View message) {
  return text::ascii_lower(text::trim(message["role"].text()));
}

class MessageReader final : public Reader {
 public:
  using Reader::Reader;

  void read(json::View message, std::size_t line) override {
    line_ = line;
    const std::string role = role_of(message);
    const std::string_view type = message["type"].text();
    if (is_among("tool function", role)) {
      read_result(message["tool_call_id"], message["content"], false);
    } else if (type == "function_call_output") {
      read_result(message["call_id"], message["output"], false);
    } else if (type == "function_call") {
      tell_call(listener_,
                {line, message["call_id"].text(), message["name"].text(), message["arguments"]});
    } else if (type == "compaction") {
      listener_.on_compaction({line, std::nullopt});
    } else if (is_among("assistant ai model", role)) {
      read_assistant(message);
    } else if (is_among("user human", role)) {
      read_user(content_of(message));
    } else if (is_among("system developer", role)) {
      listener_.on_message({Speaker::context, line, text_of(content_of(message), storage_)});
    } else if (!role.empty()) {
      listener_.on_gap({line, Gap::Cause::damaged_line});
    }
  }

 private:
  void read_user(json::View content) {
    for (const json::View part : content.items()) {
      if (part["type"].text() != "tool_result") continue;
      read_result(part["tool_use_id"], part["content"], part["is_error"].is_true());
    }
    tell_prompt(listener_, line_, text_of(content, storage_));
  }

  void read_assistant(json::View message) {
    const json::View content = content_of(message);
    for (const json::View part : content.items()) {
      if (part["type"].text() != "compaction" || !part["content"].is_string()) continue;
      listener_.on_compaction({line_, part["content"].text()});
    }
    const std::string_view text = text_of(content, storage_);
    if (!text.empty()) listener_.on_message({Speaker::agent, line_, text});
    for (const json::View part : content.items()) {
      if (part["type"].text() != "tool_use") continue;
      tell_call(listener_, {line_, part["id"].text(), part["name"].text(), part["input"]});
    }
    for (const json::View call : message["tool_calls"].items()) {
      const json::View function = call["function"];
      tell_call(listener_,
                {line_, call["id"].text(), function["name"].text(), function["arguments"]});
    }
  }

  void read_result(json::View id, json::View content, bool is_error) {
    listener_.on_result({line_, id.text(), text_of(content, storage_),
                         is_error ? Ending::failed : Ending::succeeded});
  }

  std::size_t line_ = 0;
  std::string storage_;
};

bool is_plain_message(json::View record) {
  return is_among("user human assistant system developer tool", role_of(record)) &&
         (content_of(record).exists() || record["tool_calls"].is_array());
}

}  // namespace

constinit const Format messages_format{"messages", "a list of messages", is_plain_message,
                                       make_reader<MessageReader>};

}  // namespace babelci::transcript
