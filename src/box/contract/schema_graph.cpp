#include "box/contract/schema_graph.hpp"

#include <algorithm>
#include <unordered_map>

#include "box/contract/formats.hpp"
#include "box/contract/references.hpp"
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
    case Check::dynamic_reference:
    case Check::any_of:
    case Check::one_of:
    case Check::negation:
    case Check::condition:
    case Check::dependencies: return true;
    default: return definition.name == "then" || definition.name == "else";
  }
}

struct Companion {
  std::string_view keyword;
  std::string_view needs;
};

constexpr Companion companions[] = {
    {"then", "if"}, {"else", "if"}, {"minContains", "contains"}, {"maxContains", "contains"}};

bool is_draft_7(const Value& root) {
  return root["$schema"].text().find("/draft-07/") != std::string_view::npos;
}

Status check_dialect(const Value& schema) {
  const std::string_view named = schema["$schema"].text();
  for (const std::string_view known : {"/draft-07/", "/draft/2019-09/", "/draft/2020-12/"}) {
    if (named.find(known) != std::string_view::npos) return {};
  }
  return Error{"only JSON Schema 2020-12, 2019-09 and draft 7 are known",
               "Remove \"$schema\", or name one of those."};
}

/// Zod names formats of its own, and says in a pattern what they mean.
Status check_format(const Value& schema) {
  const std::string_view format = schema["format"].text();
  const bool has_pattern =
      !schema["pattern"].is_null() ||
      (!schema["allOf"].items().empty() && !schema["allOf"].items()[0]["pattern"].is_null());
  if (is_known_format(format) || has_pattern) return {};
  return Error{text::format("the format \"{}\" would not be checked", text::excerpt(format)),
               "Say it with a \"pattern\", or remove it."};
}

Status check_effect(const Definition& definition, const Value& schema, const Value& root) {
  const std::string_view name = definition.name;
  const auto has = [&](std::string_view key) { return schema.object()->find(key) != nullptr; };
  const auto ignored = [](std::string_view when, std::string hint) {
    return Error{text::format("this keyword would be ignored {}", when), std::move(hint)};
  };
  if (name == "$schema") return check_dialect(schema);
  const bool moves_base = name == "$id" && &schema != &root;
  if (checks_nothing(definition) && !moves_base) return {};
  if (name != "$ref" && has("$ref") && is_draft_7(root)) {
    return ignored("beside \"$ref\" in draft 7",
                   "Move the \"$ref\" into an \"allOf\", or remove \"$schema\".");
  }
  if (name == "format") return check_format(schema);
  if (name == "additionalItems" && schema["items"].array() == nullptr) {
    return ignored("unless \"items\" is a list",
                   "Remove it, or write \"prefixItems\" and \"items\".");
  }
  for (const Companion& companion : companions) {
    if (name != companion.keyword || has(companion.needs)) continue;
    return ignored(text::format("without \"{}\"", companion.needs),
                   text::format("Add the \"{}\", or remove it.", companion.needs));
  }
  const bool marks_parts = has("unevaluatedProperties") || has("unevaluatedItems");
  if (name == "if" && !has("then") && !has("else") && !marks_parts) {
    return ignored("without \"then\" or \"else\"", "Add one of them, or remove it.");
  }
  return {};
}

Status check_known(const Value& schema, const std::string& path) {
  for (const json::Member& member : *schema.object()) {
    if (definition_of(member.key) != nullptr || member.key.starts_with("x-")) continue;
    std::vector<std::string_view> known;
    for (const Definition& definition : definitions()) known.push_back(definition.name);
    return Error{"this keyword would be ignored: JSON Schema checks nothing by that name",
                 text::nearest(member.key, known) ? json::suggestion(member.key, known)
                                                  : "Say it with JSON Schema's keywords, or start "
                                                    "its name with \"x-\" to keep it as a note.",
                 json::member_path(path, member.key)};
  }
  return {};
}

/// Works through a queue, since references can chain further than documents nest.
class GraphReader {
 public:
  GraphReader(const Value& root, const std::string& path) : root_(root), references_(root) {
    index_of(root, path);
  }

  Result<SchemaGraph> read() && {
    TRY(read_queued());
    SchemaGraph graph;
    for (const References::Resource& resource : references_.resources()) {
      auto& anchors = graph.dynamic_anchors.emplace_back();
      for (const auto& [name, schema] : resource.dynamic_anchors)
        anchors[name] = index_of(*schema, queue_[0].path);
    }
    TRY(read_queued());
    TRY(refuse_cycles());
    graph.schemas = std::move(graph_);
    return graph;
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

  Status read_queued() {
    while (graph_.size() < queue_.size()) {
      const Queued queued = queue_[graph_.size()];
      graph_.push_back(TRY(read_keywords(*queued.schema, queued.path)));
    }
    return {};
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
    Schema read{.keywords = {}, .resource = references_.resource_of(schema)};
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
    read.asks_what_is_evaluated =
        read.find("unevaluatedItems") != nullptr || read.find("unevaluatedProperties") != nullptr;
    return read;
  }

  Status read_keyword(const Value& schema, const std::string& path, Keyword& keyword) {
    const Definition& definition = *keyword.definition;
    const Value& argument = *keyword.argument;
    TRY(check_argument(definition.takes, argument));
    TRY(check_effect(definition, schema, root_));
    keyword.test = TRY(assertion(definition.check, argument));
    if (definition.takes == Takes::reference) return follow_reference(schema, path, keyword);
    for (const Inner& inner : schemas_in(definition.takes, argument)) {
      std::string inner_path = path;
      if (argument.array() != nullptr)
        inner_path = json::item_path(path, keyword.subschemas.size());
      if (argument.object() != nullptr && inner.schema != &argument)
        inner_path = json::member_path(path, inner.key);
      Subschema subschema{inner.key, index_of(*inner.schema, inner_path)};
      if (definition.check == Check::pattern_properties)
        subschema.pattern = TRY(Pattern::compile(inner.key));
      keyword.subschemas.push_back(std::move(subschema));
    }
    std::stable_sort(keyword.subschemas.begin(), keyword.subschemas.end(),
                     [](const Subschema& a, const Subschema& b) { return a.key < b.key; });
    return {};
  }

  Status follow_reference(const Value& schema, const std::string& path, Keyword& keyword) {
    const std::string_view reference = keyword.argument->text();
    const Value* const target = TRY(references_.follow(schema, reference));
    keyword.subschemas.push_back({{}, index_of(*target, path)});
    const std::string_view anchor = (*target)["$dynamicAnchor"].text();
    if (!anchor.empty() && reference.ends_with(text::format("#{}", anchor)))
      keyword.dynamic_anchor = anchor;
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
  References references_;
  std::vector<Queued> queue_;
  std::unordered_map<const Value*, std::size_t> indexes_;
  std::vector<Schema> graph_;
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
