#pragma once

#include <string_view>

/// A target takes any bytes, and throws when a property of what reads them does not hold.
namespace babelci::fuzz {

void try_json(std::string_view bytes);
void try_glob(std::string_view bytes);
void try_handoff(std::string_view bytes);
void try_expectation(std::string_view bytes);
void try_receipt(std::string_view bytes);
void try_markdown(std::string_view bytes);
void try_notes(std::string_view bytes);
void try_shell(std::string_view bytes);
void try_patch(std::string_view bytes);
void try_diff(std::string_view bytes);
void try_envelope(std::string_view bytes);
void try_otlp(std::string_view bytes);
void try_protobuf(std::string_view bytes);
void try_span_records(std::string_view bytes);
void try_schema(std::string_view bytes);
void try_hook(std::string_view bytes);
void try_mcp(std::string_view bytes);
void try_claude(std::string_view bytes);
void try_codex(std::string_view bytes);
void try_gemini(std::string_view bytes);
void try_copilot(std::string_view bytes);
void try_opencode(std::string_view bytes);
void try_messages(std::string_view bytes);

struct Target {
  std::string_view name;
  void (*run)(std::string_view bytes);
  bool reads_json;  ///< Most mutations then keep the syntax whole, so as to get past the parser.
};

inline constexpr Target targets[] = {
    {"json", try_json, false},
    {"glob", try_glob, false},
    {"handoff", try_handoff, true},
    {"expectation", try_expectation, true},
    {"receipt", try_receipt, true},
    {"markdown", try_markdown, false},
    {"shell", try_shell, false},
    {"patch", try_patch, false},
    {"diff", try_diff, false},
    {"envelope", try_envelope, true},
    {"otlp", try_otlp, true},
    {"protobuf", try_protobuf, false},
    {"jaeger", try_span_records, true},
    {"langfuse", try_span_records, true},
    {"spans", try_span_records, true},
    {"schema", try_schema, true},
    {"notes", try_notes, false},
    {"hook", try_hook, true},
    {"mcp", try_mcp, true},
    {"claude", try_claude, true},
    {"codex", try_codex, true},
    {"gemini", try_gemini, true},
    {"copilot", try_copilot, true},
    {"opencode", try_opencode, true},
    {"messages", try_messages, true},
};

constexpr const Target* target_named(std::string_view name) {
  for (const Target& target : targets) {
    if (target.name == name) return &target;
  }
  return nullptr;
}

}  // namespace babelci::fuzz
