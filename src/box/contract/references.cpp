#include "box/contract/references.hpp"

#include <charconv>

#include "box/contract/keywords.hpp"
#include "core/json/path.hpp"
#include "core/text/text.hpp"

namespace babelci::box {
namespace {

using json::Value;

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

/// RFC 3986's resolution, for URIs without their fragments.
std::string resolve_uri(std::string_view base, std::string_view uri) {
  constexpr auto none = std::string_view::npos;
  if (uri.empty()) return std::string(base);
  if (uri.find(':') < uri.find('/')) return std::string(uri);
  if (uri.starts_with("//")) return text::format("{}{}", base.substr(0, base.find(':') + 1), uri);
  const std::size_t host = base.find("://");
  const std::string_view origin = host == none ? "" : base.substr(0, base.find('/', host + 3));
  std::vector<std::string_view> steps{""};
  if (!uri.starts_with('/') && base.find('/', origin.size()) != none) {
    steps = text::split(base.substr(origin.size(), base.rfind('/') - origin.size()), '/');
  }
  for (const std::string_view step : text::split(uri.substr(uri.starts_with('/') ? 1 : 0), '/')) {
    if (step == ".." && steps.size() > 1) steps.pop_back();
    if (step != ".." && step != ".") steps.push_back(step);
  }
  return text::format("{}{}", origin, text::join(steps, "/"));
}

std::string_view without_fragment(std::string_view uri) { return uri.substr(0, uri.find('#')); }

}  // namespace

References::References(const Value& root) {
  resources_.push_back({&root, resolve_uri("", without_fragment(root["$id"].text()))});
  by_uri_.emplace(resources_[0].uri, 0);
  survey(root, 0);
}

void References::survey(const Value& schema, std::size_t resource) {
  if (schema.object() == nullptr) return;
  const std::string_view id = schema["$id"].text();
  if (!without_fragment(id).empty() && &schema != resources_[0].schema) {
    std::string uri = resolve_uri(resources_[resource].uri, without_fragment(id));
    resource = resources_.size();
    by_uri_.emplace(uri, resource);
    resources_.push_back({&schema, std::move(uri)});
  }
  homes_.emplace(&schema, resource);
  // Draft 7 writes an anchor as an `$id`.
  const std::string_view dynamic = schema["$dynamicAnchor"].text();
  for (const std::string_view anchor :
       {schema["$anchor"].text(), dynamic, id.substr(id.starts_with('#') ? 1 : id.size())}) {
    if (!anchor.empty()) resources_[resource].anchors.emplace(anchor, &schema);
  }
  if (!dynamic.empty()) resources_[resource].dynamic_anchors.emplace(dynamic, &schema);

  for (const auto& [key, argument] : *schema.object()) {
    const Definition* const definition = definition_of(key);
    if (definition == nullptr) continue;
    for (const Inner& inner : schemas_in(definition->takes, argument))
      survey(*inner.schema, resource);
  }
}

std::size_t References::resource_of(const Value& schema) const {
  const auto home = homes_.find(&schema);
  return home != homes_.end() ? home->second : 0;
}

Result<const Value*> References::follow(const Value& from, std::string_view reference) const {
  const std::string_view uri = without_fragment(reference);
  const auto found = by_uri_.find(resolve_uri(resources_[resource_of(from)].uri, uri));
  if (found == by_uri_.end()) {
    return Error{"a remote \"$ref\" cannot be followed, since babelci works offline",
                 "Copy that schema into this one's \"$defs\"."};
  }
  const Resource& resource = resources_[found->second];
  const std::string fragment =
      percent_decoded(reference.substr(std::min(uri.size() + 1, reference.size())));
  if (json::is_pointer(fragment)) {
    if (const Value* const target = json::find_pointer(*resource.schema, fragment)) return target;
  } else if (const auto anchor = resource.anchors.find(fragment);
             anchor != resource.anchors.end()) {
    return anchor->second;
  }
  return Error{text::format("\"{}\" points to nothing", text::excerpt(reference)),
               "Here \"#\" is this \"in\" or \"out\" schema: add the definition to it."};
}

}  // namespace babelci::box
