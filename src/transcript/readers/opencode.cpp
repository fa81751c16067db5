// OpenCode's records are as `opencode export` writes them: `{"info": ..., "parts": [...]}` for each
// message. The store puts the rows of its database into the same form.

#include "transcript/model/strings.hpp"
#include "transcript/readers/content.hpp"
#include "transcript/readers/format.hpp"
#include "transcript/readers/tools.hpp"

namespace babelci::transcript {
namespace {

/// `opencode run` puts quotes round an argument that has a space.
std::string_view unquoted(std::string_view text) {
  const bool is_quoted = text.size() > 2 && text.front() == '"' && text.back() == '"';
  return is_quoted ? text.substr(1, text.size() - 2) : text;
}

class OpenCodeReader final : public Reader {
 public:
  using Reader::Reader;

  void read(json::View record, std::size_t line) override {
    const json::View info = record["info"];
    const std::string_view role = info["role"].text();
    if (role.empty() && info["directory"].is_string()) {
      is_subagent_ = info["parentID"].is_string();
      listener_.on_opening({info["directory"].text(), is_subagent_});
    } else if (role == "user") {
      const std::string_view id = (info["id"].exists() ? info : record)["id"].text();
      for (const json::View part : record["parts"].items()) read_user_part(part, line, id);
    } else if (info["summary"].is_true()) {
      read_summary(record, line);
    } else {
      for (const json::View part : record["parts"].items()) read_agent_part(part, line);
    }
  }

 private:
  void read_user_part(json::View part, std::size_t line, std::string_view id) {
    const std::string_view type = part["type"].text();
    if (type == "compaction") tail_start_ = part["tail_start_id"].text();
    if (type != "text" || part["ignored"].is_true()) return;
    if (part["synthetic"].is_true() || is_subagent_) {
      listener_.on_message({Speaker::injected, line, part["text"].text()});
    } else {
      tell_prompt(listener_, line, unquoted(part["text"].text()), id);
    }
  }

  void read_agent_part(json::View part, std::size_t line) {
    if (part["type"].text() == "text" && !part["text"].text().empty()) {
      listener_.on_message({Speaker::agent, line, part["text"].text()});
    }
    if (part["type"].text() != "tool") return;
    const json::View state = part["state"];
    const std::string_view id = part["callID"].text();
    tell_call(listener_, {.line = line,
                          .id = id,
                          .tool = part["tool"].text(),
                          .input = state["input"],
                          .by_subagent = is_subagent_});
    CallResult result{line, id, state["output"].text()};
    result.exit_code = state["metadata"]["exit"].integer();
    result.ending = ending_for(result.exit_code);
    if (is_among("pending running", state["status"].text())) result.ending = Ending::running;
    if (state["status"].text() == "error")
      result = {line, id, state["error"].text(), Ending::refused};
    listener_.on_result(result);
    if (part["tool"].text() == "question")
      tell_quoted_answers(listener_, line, result.output, state["input"]);
  }

  void read_summary(json::View record, std::size_t line) {
    std::string summary;
    for (const json::View part : record["parts"].items()) {
      if (part["type"].text() == "text") summary.append(part["text"].text()).push_back('\n');
    }
    if (summary.empty() || !record["info"]["error"].is_null()) return;
    // Ids sort by time.
    const auto keeps = [this](std::string_view id) {
      return !tail_start_.empty() && id >= tail_start_;
    };
    listener_.on_compaction({line, summary, keeps});
    tail_start_.clear();
  }

  bool is_subagent_ = false;
  std::string tail_start_;
};

bool is_opencode_record(json::View record) {
  const json::View info = record["info"];
  return (info["role"].is_string() && record["parts"].is_array()) ||
         (info["directory"].is_string() && record["messages"].is_array());
}

}  // namespace

constinit const Format opencode_format{"opencode", "OpenCode", is_opencode_record,
                                       make_reader<OpenCodeReader>};

}  // namespace babelci::transcript
