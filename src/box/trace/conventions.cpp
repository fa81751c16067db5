#include "box/trace/conventions.hpp"

#include <algorithm>

#include "core/text/text.hpp"

namespace babelci::trace {
namespace {

/// Within one use, the preferred key comes first.
constexpr Convention conventions[] = {
    // babelci's own recorders.
    {"babel.in", Use::in, Form::own},
    {"babel.out", Use::out, Form::own},
    {"babel.in.verdict", Use::in_verdict},
    {"babel.out.verdict", Use::out_verdict},
    // OpenTelemetry.
    {"service.name", Use::service},
    {"enduser.id", Use::subject},
    {"user.id", Use::subject},
    {"db.system", Use::database},
    {"db.system.name", Use::database},
    {"exception.type", Use::error_type},
    {"error.type", Use::error_type},
    {"exception.message", Use::error_message},
    {"exception.stacktrace", Use::stack},
    {"gen_ai.operation.name", Use::operation},
    {"gen_ai.tool.name", Use::tool_name},
    {"gen_ai.agent.name", Use::agent_name},
    {"gen_ai.tool.definitions", Use::tool_definitions},
    {"gen_ai.tool.call.arguments", Use::in},
    {"gen_ai.tool.call.result", Use::out},
    // OpenInference.
    {"openinference.span.kind", Use::operation},
    {"input.value", Use::in},
    {"output.value", Use::out},
    {"input.mime_type", Use::in_media_type},
    {"output.mime_type", Use::out_media_type},
    {"tool.name", Use::tool_name},
    {"agent.name", Use::agent_name},
    {"llm.tools.", Use::tool_definitions},
    {"llm.input_messages.", Use::in},
    {"llm.output_messages.", Use::out},
    {"retrieval.documents.", Use::out},
    // The Vercel AI SDK.
    {"ai.operationId", Use::operation},
    {"ai.toolCall.name", Use::tool_name},
    {"ai.telemetry.functionId", Use::agent_name},
    {"ai.telemetry.metadata.userId", Use::subject},
    {"ai.prompt.tools", Use::tool_definitions},
    {"ai.toolCall.args", Use::in},
    {"ai.toolCall.result", Use::out},
    {"ai.prompt.messages", Use::in},
    {"ai.prompt", Use::in},
    {"ai.response.object", Use::out},
    {"ai.response.text", Use::out, Form::answer},
    {"ai.response.toolCalls", Use::out},
    // Google's Agent Development Kit.
    {"gcp.vertex.agent.tool_call_args", Use::in},
    {"gcp.vertex.agent.tool_response", Use::out},
    {"gcp.vertex.agent.llm_request", Use::in, Form::json_unless_empty, Role::model},
    {"gcp.vertex.agent.llm_response", Use::out, Form::json_unless_empty},
    {"gcp.vertex.agent.data", Use::in},
    // Traceloop's OpenLLMetry.
    {"traceloop.span.kind", Use::operation},
    {"traceloop.entity.name", Use::entity_name},
    {"traceloop.association.properties.user_id", Use::subject},
    {"traceloop.entity.input", Use::in},
    {"traceloop.entity.output", Use::out},
    {"llm.request.type", Use::operation},
    {"llm.request.functions.", Use::tool_definitions},
    // OpenTelemetry's messages, today's and earlier ones.
    {"gen_ai.input.messages", Use::in},
    {"gen_ai.output.messages", Use::out},
    {"gen_ai.prompt.", Use::in, Form::json_or_text, Role::model},
    {"gen_ai.completion.", Use::out},
    {"gen_ai.prompt", Use::in},
    {"gen_ai.completion", Use::out},
    // Langfuse.
    {"langfuse.observation.type", Use::operation},
    {"langfuse.user.id", Use::subject},
    {"langfuse.observation.input", Use::in},
    {"langfuse.observation.output", Use::out},
    // Pydantic AI, any-agent and MLflow.
    {"tool_arguments", Use::in},
    {"tool_response", Use::out},
    {"pydantic_ai.all_messages", Use::in},
    {"final_result", Use::out, Form::answer},
    {"gen_ai.tool.args", Use::in},
    {"gen_ai.output", Use::out},
    {"mlflow.spanInputs", Use::in},
    {"mlflow.spanOutputs", Use::out},
    // Monocle.
    {"span.type", Use::operation},
    {"entity.1.name", Use::entity_name},
    // Events, as `EVENT KEY`. AWS gives an event a body, under any name.
    {"data.input input", Use::in},
    {"data.input query", Use::in},
    {"data.output response", Use::out},
    {"data.output output", Use::out},
    {"* body.input", Use::in},
    {"* body.output", Use::out},
    {"* messages in", Use::in},
    {"* messages out", Use::out},
};

constexpr MessageEvent message_events[] = {{"gen_ai.system.message", "system", Use::in},
                                           {"gen_ai.user.message", "user", Use::in},
                                           {"gen_ai.assistant.message", "assistant", Use::in},
                                           {"gen_ai.tool.message", "tool", Use::in},
                                           {"gen_ai.choice", "assistant", Use::out}};

struct Operations {
  Role role;
  std::string_view names;  ///< In lower case, each between spaces.
};

constexpr Operations operations[] = {
    {Role::tool, " execute_tool tool ai.toolcall agentic.tool.invocation "},
    {Role::agent,
     " invoke_agent agent agentic.invocation ai.generatetext ai.streamtext ai.generateobject "
     "ai.streamobject "},
    {Role::model,
     " chat completion text_completion generate_content embeddings embedding call_llm llm "
     "generation inference inference.framework inference.modelapi ai.generatetext.dogenerate "
     "ai.streamtext.dostream ai.generateobject.dogenerate ai.streamobject.dostream "
     "ai.embed.doembed ai.embedmany.doembed "}};

/// LangGraph's, then Pydantic AI's.
constexpr std::string_view pauses[] = {"GraphInterrupt", "NodeInterrupt",    "ParentCommand",
                                       "GraphBubbleUp",  "ApprovalRequired", "CallDeferred"};

/// The pause in "GraphInterrupt: …" or "langgraph.errors.GraphInterrupt(…)", or nothing.
std::string_view pause_opening(std::string_view line) {
  std::string_view type = line.substr(0, line.find_first_of(":( "));
  type.remove_prefix(type.rfind('.') + 1);
  return std::find(std::begin(pauses), std::end(pauses), type) != std::end(pauses) ? type : "";
}

std::string_view pause_of(const Span& span) {
  if (!span.error) return {};
  if (!span.error_type.empty() && span.error_type != "Error") return pause_opening(span.error_type);
  // JavaScript's stack follows the message. Python's traceback may name an earlier exception.
  const std::string_view message = span.message;
  for (const std::string_view line :
       text::split(message.substr(0, message.find("Traceback (")), '\n')) {
    if (const std::string_view pause = pause_opening(line); !pause.empty()) return pause;
  }
  return {};
}

}  // namespace

const Convention* convention_of(std::string_view key) {
  for (const Convention& row : conventions) {
    if (!row.is_spread()) {
      if (row.key == key) return &row;
    } else if (key.size() > row.key.size() && key.starts_with(row.key)) {
      const char next = key[row.key.size()];
      if (next >= '0' && next <= '9') return &row;
    }
  }
  return nullptr;
}

const Convention* convention_of(std::string_view event, std::string_view key) {
  if (key.starts_with("gen_ai.") || key.starts_with("exception.")) return convention_of(key);
  return convention_of(text::format("{} {}", key.starts_with("body.") ? "*" : event, key));
}

std::vector<std::string> keys_of_use(std::initializer_list<Use> uses) {
  std::vector<std::string> keys;
  for (const Convention& row : conventions) {
    if (std::find(uses.begin(), uses.end(), row.use) != uses.end()) keys.emplace_back(row.key);
  }
  return keys;
}

const MessageEvent* message_event(std::string_view name) {
  for (const MessageEvent& event : message_events) {
    if (event.name == name) return &event;
  }
  return nullptr;
}

const Convention& messages_in_events(Use use) {
  return *convention_of(use == Use::in ? "* messages in" : "* messages out");
}

Role role_of_operation(std::string_view operation) {
  const std::string word = text::format(" {} ", text::ascii_lower(operation));
  for (const Operations& row : operations) {
    if (row.names.find(word) != std::string_view::npos) return row.role;
  }
  return Role::unknown;
}

Role role_of_kind(std::string_view kind) {
  const std::string lower = text::ascii_lower(kind.substr(kind.find_last_of("._") + 1));
  if (lower == "2" || lower == "5" || lower == "server" || lower == "consumer") return Role::server;
  if (lower == "3" || lower == "4" || lower == "client" || lower == "producer") return Role::client;
  return Role::unknown;
}

bool is_pause(const Span& span) { return !pause_of(span).empty(); }
bool is_handover(const Span& span) { return pause_of(span) == "ParentCommand"; }

}  // namespace babelci::trace
