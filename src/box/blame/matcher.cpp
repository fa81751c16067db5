#include "box/blame/matcher.hpp"

#include <algorithm>

#include "core/base/glob.hpp"
#include "core/text/format.hpp"

namespace babelci::box {
namespace {

/// A plain text that fits the glob, with `filler` for each star.
std::string instance_of(std::string_view glob, std::string_view filler) {
  std::string name;
  for (std::size_t at = 0; at < glob.size(); ++at) {
    const std::size_t close = glob[at] == '[' ? glob.find(']', at + 2) : std::string_view::npos;
    if (glob[at] == '*') {
      name += filler;
    } else if (close != std::string_view::npos) {
      name += glob[at + 1];
      at = close;
    } else if (glob[at] == '\\' && at + 1 < glob.size()) {
      name += glob[++at];
    } else {
      name += glob[at] == '?' ? '_' : glob[at];
    }
  }
  return name;
}

bool has_tool_name(const trace::Span& span) {
  return span.role == trace::Role::tool && !span.callee.empty();
}

bool fits_by_attributes(const Box& box, const trace::Span& span) {
  const bool is_named = box.span.empty() || glob::matches(box.span, span.name) ||
                        (has_tool_name(span) && glob::matches(box.span, span.callee));
  return is_named &&
         std::all_of(box.attributes.begin(), box.attributes.end(), [&](const auto& wanted) {
           const std::string* const value = span.attribute(wanted.first);
           return value != nullptr && glob::matches(wanted.second, *value);
         });
}

}  // namespace

trace::Wanted attributes_wanted(const Map& map) {
  std::vector<std::string> keys;
  for (const Box& box : map.boxes) {
    for (const auto& wanted : box.attributes) keys.push_back(wanted.first);
    if (!box.attributes.empty()) keys.emplace_back(box_attribute);
    for (const Side* const side : {&box.in, &box.out}) {
      if (!side->source.attribute.empty()) keys.push_back(side->source.attribute);
    }
  }
  std::sort(keys.begin(), keys.end());
  keys.erase(std::unique(keys.begin(), keys.end()), keys.end());
  return {std::move(keys)};
}

Matcher::Matcher(const Map& map) {
  for (const Box& box : map.boxes) {
    if (!box.attributes.empty()) {
      with_attributes_.push_back(&box);
      continue;
    }
    exact_.emplace(box.span, &box);
    if (box.span.find_first_of("*?[\\") != std::string::npos) globbed_.push_back(&box);
  }
}

const Box* Matcher::by_attributes(const trace::Span& span) const {
  const std::string* const named = span.attribute(box_attribute);
  for (const Box* const box : with_attributes_) {
    if (named != nullptr ? box->id == *named : fits_by_attributes(*box, span)) return box;
  }
  return nullptr;
}

const Box* Matcher::box_of(const trace::Span& span) {
  if (const Box* const box = by_attributes(span)) return box;
  if (!has_tool_name(span)) return box_of(span.name);
  // `execute_tool search` says more than `search`, which says more than `ai.toolCall`.
  const bool name_says_more = span.name.find(span.callee) != std::string::npos;
  for (const std::string* const name :
       {name_says_more ? &span.name : &span.callee, name_says_more ? &span.callee : &span.name}) {
    if (const auto exact = exact_.find(*name); exact != exact_.end()) return exact->second;
  }
  const Box* const by_name = box_of(span.name);
  const Box* const by_tool = box_of(span.callee);
  if (by_name == nullptr || by_tool == nullptr) return by_name != nullptr ? by_name : by_tool;
  return std::min(by_name, by_tool);
}

const Box* Matcher::box_of(const std::string& span_name) {
  if (const auto exact = exact_.find(span_name); exact != exact_.end()) return exact->second;
  const auto [entry, is_new] = known_.try_emplace(span_name, nullptr);
  if (!is_new) return entry->second;
  for (const Box* const box : globbed_) {
    if (!glob::matches(box->span, span_name)) continue;
    entry->second = box;
    break;
  }
  return entry->second;
}

Result<std::string> Matcher::span_name(const Box& box) {
  if (!box.attributes.empty()) return box.id;
  for (const std::string& name :
       {box.id, instance_of(box.span, ""), instance_of(box.span, box.id), box.span}) {
    if (!name.empty() && box_of(name) == &box) return name;
  }
  return Error{text::format("no span name fits the box \"{}\"", box.id), "Give it a \"span\"."};
}

}  // namespace babelci::box
