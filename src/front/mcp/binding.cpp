// A tool's fields: as a schema for the client, and as a command's arguments.

#include <algorithm>
#include <map>
#include <stdexcept>

#include "core/base/try.hpp"
#include "core/json/reader.hpp"
#include "core/text/text.hpp"
#include "front/mcp/tools.hpp"

namespace babelci::mcp {
namespace {

using app::Parameter;
using Kind = Field::Kind;
using Words = std::vector<std::string>;

std::vector<Field> fields_of(const Tool& tool) {
  std::vector<Field> fields(tool.fields.begin(), tool.fields.end());
  fields.push_back({"json", app::json_flag.key(), Kind::flag, "Give the result as JSON"});
  return fields;
}

const Parameter& parameter_of(const Tool& tool, const Field& field) {
  for (const Parameter& parameter : tool.command->parameters) {
    if (parameter.key() == field.parameter) return parameter;
  }
  throw std::logic_error(text::format("{} has no {}", tool.command->name, field.parameter));
}

std::vector<std::string_view> names_for(const Tool& tool, std::string_view parameter) {
  std::vector<std::string_view> names;
  for (const Field& field : tool.fields) {
    if (field.parameter == parameter) names.push_back(field.name);
  }
  return names;
}

bool takes_list(const Field& field, const Parameter& parameter) {
  return parameter.repeats() && field.kind != Kind::document;
}

json::Object schema_of(const Field& field, const Parameter& parameter) {
  json::Object schema;
  switch (field.kind) {
    case Kind::flag: schema.set("type", "boolean"); break;
    case Kind::integer: schema.set("type", "integer"); break;
    case Kind::number: schema.set("type", "number"); break;
    case Kind::value:
    case Kind::document: break;
    default: schema.set("type", "string");
  }
  if (takes_list(field, parameter)) schema = {{"type", "array"}, {"items", schema}};
  schema.set("description", field.help.empty() ? parameter.help : field.help);
  return schema;
}

Error wrong_type(const Field& field, std::string_view wanted, const json::Value& given) {
  return {text::format("\"{}\" must be {}, not {}", field.name, wanted, json::type_name(given))};
}

Result<std::string> word_of(const Field& field, const json::Value& given) {
  if (field.kind == Kind::value) return json::compact(given);
  if (field.kind == Kind::integer || field.kind == Kind::number) {
    if (given.number() == nullptr) return wrong_type(field, "a number", given);
    return given.number()->text;
  }
  if (given.string() == nullptr) return wrong_type(field, "a string", given);
  const std::string& word = *given.string();
  if (word.find('\0') != std::string::npos) {
    return Error{text::format("\"{}\" holds a NUL character", field.name), "Remove it."};
  }
  if (field.kind == Kind::revision && word.starts_with('-')) {
    return Error{text::format("\"{}\" cannot start with a dash", field.name), "Name a commit."};
  }
  return field.kind == Kind::file && word == "-" ? "./-" : word;
}

Result<Words> words_of(const Field& field, const Parameter& parameter, const json::Value& given) {
  if (field.kind == Kind::flag) {
    if (given.boolean() == nullptr) return wrong_type(field, "true or false", given);
    return *given.boolean() ? Words{"true"} : Words();
  }
  if (!takes_list(field, parameter)) return Words{TRY(word_of(field, given))};
  if (given.array() == nullptr) return wrong_type(field, "a list", given);
  Words words;
  for (const json::Value& item : given.items()) words.push_back(TRY(word_of(field, item)));
  return words;
}

Status check_names(const Tool& tool, const json::Object& given) {
  std::vector<std::string_view> known;
  for (const Field& field : fields_of(tool)) known.push_back(field.name);
  for (const json::Member& member : given) {
    if (std::find(known.begin(), known.end(), member.key) != known.end()) continue;
    return Error{text::format("{} has no argument \"{}\"", tool.name(), text::excerpt(member.key)),
                 json::suggestion(member.key, known)};
  }
  return {};
}

/// A document that stands in for an option is what the command reads without that option, so one
/// of the two is needed.
bool is_needed(const Tool& tool, const Parameter& parameter) {
  const auto stands_in = [&](const Field& field) {
    return field.kind == Kind::document && field.parameter == parameter.key();
  };
  return parameter.is_required() ||
         (!parameter.is_operand() &&
          std::any_of(tool.fields.begin(), tool.fields.end(), stands_in));
}

}  // namespace

std::string Tool::name() const { return text::join(text::split(command->name, ' '), "_"); }

json::Value listing_of(const Tool& tool) {
  json::Object properties;
  json::Array required;
  for (const Field& field : fields_of(tool)) {
    const Parameter& parameter = parameter_of(tool, field);
    properties.set(field.name, schema_of(field, parameter));
    if (parameter.is_required() && names_for(tool, field.parameter).size() == 1) {
      required.emplace_back(field.name);
    }
  }
  json::Object schema{{"type", "object"}, {"properties", std::move(properties)}};
  if (!required.empty()) schema.set("required", std::move(required));
  schema.set("additionalProperties", false);
  const json::Object annotations{{"readOnlyHint", tool.effect == Tool::Effect::reads},
                                 {"destructiveHint", tool.effect == Tool::Effect::replaces},
                                 {"openWorldHint", false}};
  return json::Object{{"name", tool.name()},
                      {"description", tool.description},
                      {"inputSchema", std::move(schema)},
                      {"annotations", annotations}};
}

Result<Invocation> bind(const Tool& tool, const json::Object& given) {
  TRY(check_names(tool, given));
  Invocation invocation{tool.command};
  std::map<std::string_view, Words> bound;
  for (const Field& field : fields_of(tool)) {
    const json::Value* const value = given.find(field.name);
    if (value == nullptr || (value->is_null() && field.kind != Kind::value)) continue;
    const Parameter& parameter = parameter_of(tool, field);
    Words words;
    if (field.kind == Kind::document) {
      invocation.input = value->string() != nullptr
                             ? *value->string()
                             : json::pretty(*value, json::KeyOrder::as_written);
      if (parameter.is_operand()) words.emplace_back("-");
    } else {
      words = TRY(words_of(field, parameter, *value));
      if (words.empty()) continue;
    }
    const bool names_files =
        field.kind == Kind::file || (field.kind == Kind::revision && words[0].ends_with(".json"));
    if (names_files) invocation.files.insert(invocation.files.end(), words.begin(), words.end());
    if (!bound.emplace(field.parameter, std::move(words)).second) {
      return Error{text::format("{} got both \"{}\"", tool.name(),
                                text::join(names_for(tool, field.parameter), "\" and \"")),
                   "Give only one of them."};
    }
  }
  for (const Parameter& parameter : tool.command->parameters) {
    if (!bound.contains(parameter.key()) && is_needed(tool, parameter)) {
      return Error{text::format("{} needs \"{}\"", tool.name(),
                                text::join(names_for(tool, parameter.key()), "\" or \""))};
    }
    invocation.arguments.set(parameter.key(), std::move(bound[parameter.key()]));
  }
  return invocation;
}

}  // namespace babelci::mcp
