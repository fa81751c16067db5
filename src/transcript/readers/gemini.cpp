// Gemini CLI writes a message again, under the same id, each time that it changes, and rewrites its
// history when it compresses. Replaying that would discard what the audit needs, so each message
// and call is passed on once, when it is first seen.

#include <unordered_set>

#include "transcript/model/strings.hpp"
#include "transcript/readers/content.hpp"
#include "transcript/readers/format.hpp"
#include "transcript/readers/tools.hpp"

namespace babelci::transcript {
namespace {

constexpr std::string_view acknowledgement = "Got it. Thanks for the additional context";
/// What follows this in a prompt is the content of the files that it names.
constexpr std::string_view referenced_files = "--- Content from referenced files ---";

bool is_snapshot(std::string_view text) {
  const std::string_view start = text.substr(0, text.find("<state_snapshot>"));
  return start.size() < text.size() && contains(text, "</state_snapshot>");
}

/// Remembers texts by their hashes.
class SeenTexts {
 public:
  /// Whether it is new.
  bool add(std::string_view text) { return hashes_.insert(hash_(text)).second; }
  bool has(std::string_view text) const { return hashes_.contains(hash_(text)); }

 private:
  std::hash<std::string_view> hash_;
  std::unordered_set<std::size_t> hashes_;
};

class GeminiReader final : public Reader {
 public:
  using Reader::Reader;

  void read(json::View record, std::size_t line) override {
    line_ = line;
    if (record["$set"]["messages"].is_array()) {
      read_history(record["$set"]["messages"]);
    } else if (record["$patch"]["removeIds"].is_array()) {
      tell_compression(record["$patch"]["removeIds"]);
    } else if (record["kind"].text() == "subagent" && !is_subagent_) {
      is_subagent_ = true;
      listener_.on_opening({{}, true});
    } else {
      read_message(record);
    }
  }

  void finish() override { tell_compression({}); }

 private:
  /// A summary, while the messages that are kept beside it are still being written.
  struct Compression {
    std::size_t line;
    std::string summary;
    std::vector<std::pair<std::string, std::string>> copies{};  ///< Text and id.
  };

  void read_history(json::View messages) {
    is_in_history_ = true;
    for (const json::View message : messages.items()) read_message(message);
    is_in_history_ = false;
    tell_compression({});
  }

  void read_message(json::View message) {
    const std::string_view id = message["id"].text();
    const std::string_view type = message["type"].text();
    const std::string_view text = text_of(message["content"], storage_);
    if (type == "user") {
      if (!text.empty()) read_prompt(id, text);
    } else if (type == "gemini") {
      const bool is_new = !text.empty() && messages_.add(id.empty() ? text : id);
      const bool is_copy = (compression_ || is_in_history_) && texts_.has(text);
      if (is_new && !is_copy && !text.starts_with(acknowledgement)) {
        tell_compression({});
        texts_.add(text);
        listener_.on_message({Speaker::agent, line_, text});
      }
      for (const json::View call : message["toolCalls"].items()) read_call(call);
    }
  }

  void read_prompt(std::string_view id, std::string_view text) {
    const bool is_new = messages_.add(id.empty() ? text : id);
    if (is_snapshot(text)) {
      if (!texts_.add(text) && !is_new) return;
      tell_compression({});
      compression_ = Compression{line_, std::string(text)};
    } else if (compression_ && (texts_.has(text) || is_in_history_)) {
      compression_->copies.emplace_back(text, id);
      if (texts_.add(text) && is_new) tell_user(id, text);
    } else if (is_new && (texts_.add(text) || !is_in_history_)) {
      tell_compression({});
      tell_user(id, text);
    }
  }

  void tell_user(std::string_view id, std::string_view text) {
    if (is_subagent_) return listener_.on_message({Speaker::injected, line_, text});
    const std::string_view own = text.substr(0, text.find(referenced_files));
    // On resuming, the host drops a prompt that starts with a hook's context, and records no
    // removal.
    tell_prompt(listener_, line_, own, text.starts_with("<hook_context>") ? "" : id);
    if (own.size() < text.size())
      listener_.on_message({Speaker::context, line_, text.substr(own.size())});
  }

  void read_call(json::View call) {
    const std::string_view id = call["id"].text();
    if (calls_.add(id) || id.empty()) {
      tell_compression({});
      tell_call(listener_, {.line = line_,
                            .id = id,
                            .tool = call["name"].text(),
                            .input = call["args"],
                            .by_subagent = is_subagent_});
    }
    const std::string_view status = call["status"].text();
    const bool has_ended = call["result"].exists() || is_among("success error cancelled", status);
    if (!has_ended || (!results_.add(id) && !id.empty())) return;

    json::View response;
    for (const json::View part : call["result"].items()) {
      if (part["functionResponse"].exists()) response = part["functionResponse"]["response"];
    }
    CallResult result{line_, id, response[response["output"].exists() ? "output" : "error"].text()};
    if (result.output.empty()) result.output = call["resultDisplay"].text();
    result.exit_code = number_after(result.output, "\nExit Code: ");
    if (status == "success" && !result.exit_code) result.exit_code = 0;
    result.ending = ending_for(result.exit_code);
    if (is_among("error cancelled", status) && !result.exit_code) result.ending = Ending::refused;
    listener_.on_result(result);
  }

  void tell_compression(json::View removed_ids) {
    if (!compression_) return;
    const Compression compression = *std::exchange(compression_, std::nullopt);
    Compaction compaction{compression.line, compression.summary};
    SeenTexts removed;
    for (const json::View id : removed_ids.items()) removed.add(id.text());
    if (removed_ids.exists())
      compaction.keeps = [&](std::string_view id) { return !id.empty() && !removed.has(id); };
    for (const auto& [text, id] : compression.copies) compaction.copies.push_back({text, id});
    listener_.on_compaction(compaction);
  }

  std::size_t line_ = 0;
  bool is_subagent_ = false;
  bool is_in_history_ = false;
  std::optional<Compression> compression_;
  SeenTexts messages_;
  SeenTexts texts_;
  SeenTexts calls_;
  SeenTexts results_;
  std::string storage_;
};

bool is_gemini_record(json::View record) {
  const std::string_view type = record["type"].text();
  return record["projectHash"].is_string() || record["$set"].is_object() || type == "gemini" ||
         (type == "user" && record["content"].exists() && record["id"].is_string());
}

}  // namespace

constinit const Format gemini_format{"gemini", "Gemini CLI", is_gemini_record,
                                     make_reader<GeminiReader>};

}  // namespace babelci::transcript
