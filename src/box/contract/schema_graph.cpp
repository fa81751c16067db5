#include "box/contract/schema_graph.hpp"

#include <algorithm>
#include <charconv>
#include <unordered_map>

#include "core/base/try.hpp"
#include "core/json/path.hpp"
#include "core/json/reader.hpp"
#include "core/text/text.hpp"

namespace babelci::box {
namespace {

using json::Value;

bool checks_nothing(const Definition& definition) {
  return definition.takes == Takes::note || definition.takes == Takes::definitions;
}

/// Whether its schemas judge the same value, and not a part of it.
bool stays_in_place(const Definition& definition) {
  switch (definition.check) {
    case Check::all_of:
    case Check::any_of:
    case Check::one_of:
    case Check::negation:
    case Check::condition:
    case Check::dependencies: return true;
    default: return definition.name == "then" || definition.name == "else";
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
  if (checks_nothing(definition)) return {};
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
    if (std::any_of(definitions().begin(), definitions().end(), is_it)) continue;
    std::vector<std::string_view> known;
    for (const Definition& definition : definitions()) known.push_back(definition.name);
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

  Result<Schema> read_keywords(const Value& schema, const std::string& path) {
    if (const bool* const allows = schema.boolean()) {
      if (*allows) return Schema();
      ValueTest never = TRY(assertion(Check::never, schema));
      return Schema{{{&false_schema, &schema, {}, std::move(never)}}};
    }
    if (schema.object() == nullptr) {
      return Error{text::format("must be a schema, but is {}", json::type_name(schema)),
                   "Write an object such as {\"type\": \"string\"}.", path};
    }
    TRY(check_known(schema, path));
    Schema read;
    for (const Definition& definition : definitions()) {
      const Value* const argument = schema.object()->find(definition.name);
      if (argument == nullptr) continue;
      Keyword keyword{&definition, argument};
      const std::string here = json::member_path(path, definition.name);
      if (const Status status = read_keyword(schema, here, keyword); !status) {
        return Error{status.error().message, status.error().hint, here};
      }
      if (!checks_nothing(definition)) read.keywords.push_back(std::move(keyword));
    }
    return read;
  }

  Status read_keyword(const Value& schema, const std::string& path, Keyword& keyword) {
    const Definition& definition = *keyword.definition;
    const Value& argument = *keyword.argument;
    TRY(check_effect(definition, schema, &schema == &root_));
    TRY(check_argument(definition.takes, argument));
    keyword.test = TRY(assertion(definition.check, argument));
    const Takes takes = definition.takes;
    if (takes == Takes::reference) return follow_reference(path, keyword);
    if (takes == Takes::named_schemas || takes == Takes::definitions ||
        takes == Takes::dependencies) {
      return read_members(takes, path, keyword);
    }
    if (takes == Takes::schemas || (takes == Takes::items && argument.array() != nullptr)) {
      for (const Value& item : argument.items()) {
        const std::string item_path = json::item_path(path, keyword.subschemas.size());
        keyword.subschemas.push_back({{}, index_of(item, item_path)});
      }
    } else if (takes == Takes::schema || takes == Takes::items) {
      keyword.subschemas.push_back({{}, index_of(argument, path)});
    }
    return {};
  }

  Status read_members(Takes takes, const std::string& path, Keyword& keyword) {
    for (const auto& [key, member] : *keyword.argument->object()) {
      if (takes == Takes::dependencies && check_argument(Takes::names, member)) continue;
      Subschema subschema{key, index_of(member, json::member_path(path, key))};
      if (keyword.definition->check == Check::pattern_properties) {
        subschema.pattern = TRY(Pattern::compile(key));
      }
      keyword.subschemas.push_back(std::move(subschema));
    }
    std::sort(keyword.subschemas.begin(), keyword.subschemas.end(),
              [](const Subschema& a, const Subschema& b) { return a.key < b.key; });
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
      for (const Keyword& keyword : graph_[index].keywords) {
        if (!stays_in_place(*keyword.definition)) continue;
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

const Keyword* Schema::find(std::string_view name) const {
  for (const Keyword& keyword : keywords) {
    if (keyword.definition->name == name) return &keyword;
  }
  return nullptr;
}

Result<SchemaGraph> read_schema(const json::Value& root, const std::string& path) {
  return GraphReader(root, path).read();
}

}  // namespace babelci::box
