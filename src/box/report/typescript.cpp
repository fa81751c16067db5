#include "box/report/typescript.hpp"

#include <algorithm>

#include "core/json/path.hpp"
#include "core/text/text.hpp"

namespace babelci::box {
namespace {

using json::Value;

class TypeWriter {
 public:
  explicit TypeWriter(const Value& root) : root_(root) {}

  std::string type_of(const Value& schema) {
    // References may loop, or fan out without end.
    if (schema.object() == nullptr || steps_left_ == 0) return "any";
    --steps_left_;
    if (!schema["$ref"].is_null()) return referred_type(schema["$ref"].text());
    if (const Value* const constant = schema.object()->find("const"))
      return json::canonical(*constant);
    std::vector<std::string> choices;
    for (const Value& choice : schema["enum"].items()) choices.push_back(json::canonical(choice));
    if (!choices.empty()) return text::join(choices, " | ");
    if (schema["type"].string() != nullptr) return named_type(schema["type"].text(), schema);
    for (const Value& type : schema["type"].items())
      choices.push_back(named_type(type.text(), schema));
    for (const std::string_view key : {"anyOf", "oneOf"}) {
      if (!choices.empty()) break;
      for (const Value& choice : schema[key].items()) choices.push_back(type_of(choice));
    }
    return choices.empty() ? "any" : text::join(choices, " | ");
  }

 private:
  std::string referred_type(std::string_view reference) {
    const bool is_local = reference.starts_with('#') && json::is_pointer(reference.substr(1));
    const Value* const target = is_local ? json::find_pointer(root_, reference.substr(1)) : nullptr;
    if (target == nullptr || std::find(open_.begin(), open_.end(), target) != open_.end())
      return "any";
    open_.push_back(target);
    std::string type = type_of(*target);
    open_.pop_back();
    return type;
  }

  std::string named_type(std::string_view type, const Value& schema) {
    if (type == "object") return object_type(schema);
    if (type == "array")
      return text::format("readonly ({})[]",
                          schema["prefixItems"].is_null() ? type_of(schema["items"]) : "any");
    if (type == "string" && schema["format"].text() == "date-time") return "string | Date";
    return std::string(type == "integer" ? "number" : type);
  }

  std::string object_type(const Value& schema) {
    const json::Object* const properties = schema["properties"].object();
    if (properties == nullptr) return "{ [key: string]: any }";
    const json::Array& required = schema["required"].items();
    std::string members;
    for (const json::Member& member : *properties) {
      const bool is_required = std::any_of(required.begin(), required.end(), [&](const Value& key) {
        return key.text() == member.key;
      });
      members += text::format(" {}{}: {};", json::canonical(member.key), is_required ? "" : "?",
                              type_of(member.value));
    }
    const bool is_closed =
        schema["additionalProperties"] == Value(false) && schema["patternProperties"].is_null();
    return text::format("{{{}{} }}", members, is_closed ? "" : " [key: string]: any");
  }

  const Value& root_;
  std::vector<const Value*> open_{&root_};
  std::size_t steps_left_ = 500;
};

}  // namespace

std::string typescript_type(const Value& schema) { return TypeWriter(schema).type_of(schema); }

}  // namespace babelci::box
