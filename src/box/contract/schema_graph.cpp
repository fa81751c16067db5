#include "box/contract/schema_graph.hpp"

#include <algorithm>
#include <charconv>
#include <unordered_map>

#include "box/contract/decimal.hpp"
#include "core/base/try.hpp"
#include "core/json/path.hpp"
#include "core/json/reader.hpp"
#include "core/text/text.hpp"

namespace babelci::box {
namespace {

using json::Value;

enum class Takes {
  note,
  anything,
  number,
  count,
  flag,
  string,
  list,
  names,
  types,
  schema,
  schemas,
  items,
  named_schemas,
  dependencies
};

struct Definition {
  std::string_view name;
  Takes takes;
};

/// In the order of checking, so that the plainest complaint is the one reported.
constexpr Definition definitions[] = {{"$ref", Takes::string},
                                      {"type", Takes::types},
                                      {"const", Takes::anything},
                                      {"enum", Takes::list},
                                      {"required", Takes::names},
                                      {"minimum", Takes::number},
                                      {"maximum", Takes::number},
                                      {"exclusiveMinimum", Takes::number},
                                      {"exclusiveMaximum", Takes::number},
                                      {"multipleOf", Takes::number},
                                      {"minLength", Takes::count},
                                      {"maxLength", Takes::count},
                                      {"pattern", Takes::string},
                                      {"format", Takes::string},
                                      {"minItems", Takes::count},
                                      {"maxItems", Takes::count},
                                      {"minProperties", Takes::count},
                                      {"maxProperties", Takes::count},
                                      {"uniqueItems", Takes::flag},
                                      {"items", Takes::items},
                                      {"additionalItems", Takes::schema},
                                      {"contains", Takes::schema},
                                      {"properties", Takes::named_schemas},
                                      {"patternProperties", Takes::named_schemas},
                                      {"additionalProperties", Takes::schema},
                                      {"propertyNames", Takes::schema},
                                      {"dependencies", Takes::dependencies},
                                      {"allOf", Takes::schemas},
                                      {"anyOf", Takes::schemas},
                                      {"oneOf", Takes::schemas},
                                      {"not", Takes::schema},
                                      {"if", Takes::schema},
                                      {"then", Takes::schema},
                                      {"else", Takes::schema},
                                      {"definitions", Takes::named_schemas},
                                      {"$defs", Takes::named_schemas},
                                      {"$schema", Takes::note},
                                      {"$id", Takes::note},
                                      {"$comment", Takes::note},
                                      {"title", Takes::note},
                                      {"description", Takes::note},
                                      {"default", Takes::note},
                                      {"examples", Takes::note},
                                      {"readOnly", Takes::note},
                                      {"writeOnly", Takes::note},
                                      {"deprecated", Takes::note}};

constexpr std::string_view type_names[] = {"array",  "boolean", "integer", "null",
                                           "number", "object",  "string"};

bool is_keyword_in(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::find(words.begin(), words.end(), word) != words.end();
}

bool holds_definitions(std::string_view name) { return name == "definitions" || name == "$defs"; }

/// valijson keeps names as C strings.
bool is_name(std::string_view text) { return text.find('\0') == std::string_view::npos; }

bool is_names(const Value& value) {
  return value.array() != nullptr &&
         std::all_of(value.items().begin(), value.items().end(), [](const Value& item) {
           return item.string() != nullptr && is_name(item.text());
         });
}

Status check_types(const Value& argument) {
  const json::Array types = argument.items().empty() ? json::Array(1, argument) : argument.items();
  for (const Value& type : types) {
    if (std::count(std::begin(type_names), std::end(type_names), type.text()) > 0) continue;
    return Error{text::format("{} is not a type", text::excerpt(json::compact(type))),
                 json::suggestion(type.text(), type_names)};
  }
  return {};
}

Status check_argument(Takes takes, const Value& argument) {
  const auto demand = [](bool met, const char* what) {
    return met ? Status() : Status(Error{text::format("must be {}", what)});
  };
  const json::Number* const number = argument.number();
  switch (takes) {
    case Takes::types: return check_types(argument);
    case Takes::number: return demand(number != nullptr, "a number");
    case Takes::flag: return demand(argument.boolean() != nullptr, "true or false");
    case Takes::string: return demand(argument.string() != nullptr, "a string");
    case Takes::list: return demand(argument.array() != nullptr, "a list");
    case Takes::names: return demand(is_names(argument), "a list of keys");
    case Takes::schemas: return demand(!argument.items().empty(), "a list of one or more schemas");
    case Takes::named_schemas:
    case Takes::dependencies: return demand(argument.object() != nullptr, "an object");
    case Takes::count:
      return demand(number != nullptr && Decimal(number->text).is_whole() &&
                        number->to_double() >= 0 && number->to_double() < 1e19,
                    "a whole number, 0 or more");
    default: return {};
  }
}

Status check_effect(const Definition& definition, const Value& schema, bool is_root) {
  const std::string_view name = definition.name;
  const auto has = [&](std::string_view key) { return schema.object()->find(key) != nullptr; };
  const auto ignored = [](const char* when, const char* hint) {
    return Error{text::format("this keyword would be ignored {}", when), hint};
  };
  if (name == "$schema" && schema[name].text().find("/draft-07/") == std::string_view::npos) {
    return Error{"contracts are JSON Schema draft 7", "Remove \"$schema\", or name draft-07."};
  }
  if (name == "$id" && !is_root) return ignored("below the top of a contract", "Remove it.");
  if (definition.takes == Takes::note || holds_definitions(name)) return {};
  if (name != "$ref" && has("$ref")) {
    return ignored("beside \"$ref\"", "Move the \"$ref\" into an \"allOf\".");
  }
  if (name == "additionalItems" && schema["items"].array() == nullptr) {
    return ignored("unless \"items\" is a list", "Remove it, or give \"items\" a list of schemas.");
  }
  if ((name == "then" || name == "else") && !has("if")) {
    return ignored("without \"if\"", "Add the \"if\", or remove it.");
  }
  if (name == "if" && !has("then") && !has("else")) {
    return ignored("without \"then\" or \"else\"", "Add one of them, or remove it.");
  }
  return {};
}

Status check_known(const Value& schema, const std::string& path) {
  for (const json::Member& member : *schema.object()) {
    const auto is_it = [&](const Definition& definition) { return definition.name == member.key; };
    if (std::any_of(std::begin(definitions), std::end(definitions), is_it)) continue;
    std::vector<std::string_view> known;
    for (const Definition& definition : definitions) known.push_back(definition.name);
    return Error{"this keyword would be ignored: JSON Schema draft 7 checks nothing by that name",
                 text::nearest(member.key, known)
                     ? json::suggestion(member.key, known)
                     : "Say it with draft 7's keywords, or move it into \"description\".",
                 json::member_path(path, member.key)};
  }
  return {};
}

std::string percent_decoded(std::string_view text) {
  std::string decoded;
  for (std::size_t at = 0; at < text.size(); ++at) {
    unsigned code = 0;
    const char* const digits = text.data() + at + 1;
    const bool escaped = text[at] == '%' && at + 2 < text.size() &&
                         std::from_chars(digits, digits + 2, code, 16).ptr == digits + 2;
    decoded += escaped ? static_cast<char>(code) : text[at];
    if (escaped) at += 2;
  }
  return decoded;
}

/// Works through a queue, since references can chain further than documents nest.
class GraphReader {
 public:
  GraphReader(const Value& root, const std::string& path) : root_(root) { index_of(root, path); }

  Result<SchemaGraph> read() && {
    while (graph_.size() < queue_.size()) {
      const Queued queued = queue_[graph_.size()];
      graph_.push_back(TRY(read_keywords(*queued.schema, queued.path)));
    }
    TRY(refuse_cycles());
    return std::move(graph_);
  }

 private:
  struct Queued {
    const Value* schema;
    std::string path;
  };

  std::size_t index_of(const Value& schema, const std::string& path) {
    const auto [entry, is_new] = indexes_.try_emplace(&schema, queue_.size());
    if (is_new) queue_.push_back({&schema, path});
    return entry->second;
  }

  Result<std::vector<Keyword>> read_keywords(const Value& schema, const std::string& path) {
    std::vector<Keyword> keywords;
    if (const bool* const allows = schema.boolean()) {
      if (!*allows) keywords.push_back({"false", &schema, {}, [](const Value&) { return false; }});
      return keywords;
    }
    if (schema.object() == nullptr) {
      return Error{text::format("must be a schema, but is {}", json::type_name(schema)),
                   "Write an object such as {\"type\": \"string\"}.", path};
    }
    TRY(check_known(schema, path));
    for (const Definition& definition : definitions) {
      const Value* const argument = schema.object()->find(definition.name);
      if (argument == nullptr) continue;
      Keyword keyword{definition.name, argument};
      const std::string here = json::member_path(path, definition.name);
      if (const Status read = read_keyword(definition, schema, here, keyword); !read) {
        return Error{read.error().message, read.error().hint, here};
      }
      if (definition.takes == Takes::note || holds_definitions(keyword.name)) continue;
      if (is_keyword_in(keyword.name, {"then", "else", "additionalItems"})) {
        keywords.back().subschemas.push_back(keyword.subschemas[0]);  // Of `if` or `items`.
      } else {
        keywords.push_back(std::move(keyword));
      }
    }
    return keywords;
  }

  Status read_keyword(const Definition& definition, const Value& schema, const std::string& path,
                      Keyword& keyword) {
    const Value& argument = *keyword.argument;
    TRY(check_effect(definition, schema, &schema == &root_));
    TRY(check_argument(definition.takes, argument));
    keyword.test = TRY(exact_test(keyword.name, argument));
    if (keyword.name == "$ref") return follow_reference(path, keyword);
    const Takes takes = definition.takes;
    if (takes == Takes::named_schemas || takes == Takes::dependencies) {
      return read_members(takes, path, keyword);
    }
    if (takes == Takes::schemas || (takes == Takes::items && argument.array() != nullptr)) {
      for (const Value& item : argument.items()) {
        const std::string item_path = json::item_path(path, keyword.subschemas.size());
        keyword.subschemas.push_back({{}, index_of(item, item_path)});
      }
    } else if (takes == Takes::schema || takes == Takes::items) {
      keyword.subschemas.push_back({keyword.name, index_of(argument, path)});
    }
    return {};
  }

  Status read_members(Takes takes, const std::string& path, Keyword& keyword) {
    for (const auto& [key, member] : *keyword.argument->object()) {
      if (!is_name(key)) return Error{"a key here must not hold a NUL character"};
      if (takes == Takes::dependencies && is_names(member)) continue;
      Subschema subschema{key, index_of(member, json::member_path(path, key))};
      if (keyword.name == "patternProperties") subschema.pattern = TRY(Pattern::compile(key));
      keyword.subschemas.push_back(std::move(subschema));
    }
    return {};
  }

  Status follow_reference(const std::string& path, Keyword& keyword) {
    const std::string_view reference = keyword.argument->text();
    if (!reference.starts_with('#')) {
      return Error{"a remote \"$ref\" cannot be followed, since babelci works offline",
                   "Copy that schema into this contract's \"definitions\"."};
    }
    const std::string pointer = percent_decoded(reference.substr(1));
    const Value* const target =
        json::is_pointer(pointer) ? json::find_pointer(root_, pointer) : nullptr;
    if (target == nullptr) {
      return Error{text::format("\"{}\" points to nothing", text::excerpt(reference)),
                   "Here \"#\" is this \"in\" or \"out\" schema: add the definition to it."};
    }
    keyword.subschemas.push_back({{}, index_of(*target, path)});
    return {};
  }

  /// A loop is harmless if it steps into the value on its way round.
  Status refuse_cycles() const {
    std::vector<std::vector<std::size_t>> users(graph_.size());
    std::vector<std::size_t> waiting(graph_.size());
    std::vector<std::size_t> ready;
    for (std::size_t index = 0; index < graph_.size(); ++index) {
      for (const Keyword& keyword : graph_[index]) {
        if (!is_keyword_in(keyword.name,
                           {"$ref", "allOf", "anyOf", "oneOf", "not", "if", "dependencies"})) {
          continue;
        }
        for (const Subschema& used : keyword.subschemas) users[used.index].push_back(index);
        waiting[index] += keyword.subschemas.size();
      }
      if (waiting[index] == 0) ready.push_back(index);
    }
    for (std::size_t next = 0; next < ready.size(); ++next) {
      for (const std::size_t user : users[ready[next]]) {
        if (--waiting[user] == 0) ready.push_back(user);
      }
    }
    for (std::size_t index = 0; index < graph_.size(); ++index) {
      if (waiting[index] == 0) continue;
      return Error{"a \"$ref\" leads from here into a loop that would never end",
                   "Refer back only from inside \"properties\" or \"items\".", queue_[index].path};
    }
    return {};
  }

  const Value& root_;
  std::vector<Queued> queue_;
  std::unordered_map<const Value*, std::size_t> indexes_;
  SchemaGraph graph_;
};

}  // namespace

Result<SchemaGraph> read_schema(const json::Value& root, const std::string& path) {
  return GraphReader(root, path).read();
}

}  // namespace babelci::box
