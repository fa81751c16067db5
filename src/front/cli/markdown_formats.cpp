// The reference's tables of keys, read from the embedded schemas.

#include <algorithm>

#include "babelci/json.hpp"
#include "core/base/embedded.hpp"
#include "core/text/text.hpp"
#include "front/cli/markdown.hpp"

namespace babelci::cli {
namespace {

class KeyTable {
 public:
  explicit KeyTable(std::string_view name)
      : name_(name),
        schema_(*json::parse(embedded::file(text::format("schema/{}.schema.json", name)))) {}

  Appendix appendix(std::string_view heading) const {
    Appendix table{heading,
                   text::format("{} `babelci schema {}` prints the JSON Schema.",
                                schema_["description"].text(), name_),
                   {{"Key", "Value", "Meaning"}}};
    add_keys(schema_, "", table);
    return table;
  }

 private:
  /// A keyword of `part`, or else of the definition that it refers to.
  const json::Value& keyword(const json::Value& part, std::string_view name) const {
    const json::Array& all_of = part["allOf"].items();
    const std::string_view target = (all_of.empty() ? part : all_of.front())["$ref"].text();
    if (!part[name].is_null() || target.empty()) return part[name];
    return keyword(schema_["definitions"][target.substr(target.rfind('/') + 1)], name);
  }

  std::string value_of(const json::Value& part, std::string_view ending = "") const {
    if (!part["const"].is_null()) return code_span(part["const"].text());
    std::vector<std::string> choices;
    for (const json::Value& choice : keyword(part, "enum").items())
      if (!choice.is_null()) choices.push_back(code_span(choice.text()));
    if (!choices.empty()) return text::join(choices, ", ");

    const json::Value& types = keyword(part, "type");
    const std::string_view type = (types.items().empty() ? types : types.items().front()).text();
    if (type == "array")
      return text::format("list{} of {}", ending, value_of(keyword(part, "items"), "s"));
    return text::format("{}{}", type.empty() ? "value" : type, ending);
  }

  void add_keys(const json::Value& part, const std::string& prefix, Appendix& table) const {
    const json::Object* const keys = keyword(part, "properties").object();
    if (keys == nullptr) return;
    const json::Array& required = keyword(part, "required").items();
    for (const auto& [key, member] : *keys) {
      // A reference to another key repeats what that one's row says.
      if (member["$ref"].text().find("/properties/") != std::string_view::npos) continue;
      const bool is_required = std::count(required.begin(), required.end(), json::Value(key)) > 0;
      table.rows.push_back({code_span(prefix + key) + (is_required ? " (required)" : ""),
                            value_of(member), std::string(keyword(member, "description").text())});
      add_keys(member, prefix + key + ".", table);
      add_keys(keyword(member, "items"), prefix + key + "[].", table);
    }
  }

  std::string_view name_;
  json::Value schema_;
};

}  // namespace

std::vector<Appendix> format_appendices() {
  return {KeyTable("handoff").appendix("Keys of a handoff"),
          KeyTable("expectation").appendix("Keys of an expectation"),
          KeyTable("intent").appendix("Keys of a rulebook"),
          KeyTable("envelope").appendix("Keys of an envelope"),
          KeyTable("boxes").appendix("Keys of a box map")};
}

}  // namespace babelci::cli
