#include "mutate.hpp"

#include <vector>

#include "babelci/json.hpp"
#include "core/text/text.hpp"
#include "core/text/utf8.hpp"

namespace babelci::fuzz {
namespace {

using json::Value;

constexpr std::string_view awkward_values =
    R"([null, true, false, 0, -1, 1, 2, 0.5, 0.95, -0.0, 1e308, -1e308, 5e-324, 9223372036854775807,
        -9223372036854775808, 18446744073709551616, "9223372036854775807", "-9223372036854775808",
        "", " ", [], {}, [[]], {"": {}}])";
constexpr std::string_view awkward_texts[] = {
    "\x1b[2J", "\n::error::", "\r", {"\0", 1}, "\xE2\x80\xAE", "\xC2\x9B", "##[", "<", "한", "𝄞"};

class Mutator {
 public:
  Mutator(unsigned seed, MutateBytes mutate) : state_(seed), mutate_(mutate) {}

  void change(Value& root) {
    collect(root);
    Value& chosen = *nodes_[below(nodes_.size())];
    const std::size_t roll = below(10);
    if (roll == 0) {
      const Value choices = *json::parse(awkward_values);
      chosen = choices.items()[below(choices.items().size())];
    } else if (roll <= 2) {
      chosen = any_node();
    } else if (const std::string* text = chosen.string()) {
      chosen = changed_text(*text);
    } else if (json::Array* items = chosen.array()) {
      change_items(*items);
    } else if (json::Object* members = chosen.object()) {
      change_members(*members);
    } else if (Result<Value> other = json::parse(changed_text(json::compact(chosen)))) {
      chosen = *std::move(other);
    }
  }

 private:
  std::size_t below(std::size_t count) {
    state_ = state_ * 6364136223846793005U + 1442695040888963407U;
    return (state_ >> 33U) % count;
  }

  Value any_node() { return *nodes_[below(nodes_.size())]; }

  void collect(Value& value) {
    nodes_.push_back(&value);
    if (json::Array* items = value.array()) {
      for (Value& item : *items) collect(item);
    } else if (json::Object* members = value.object()) {
      for (const json::Member& member : *members) collect(*members->find(member.key));
    }
  }

  std::string changed_text(std::string text) {
    const std::size_t size = text.size();
    if (below(6) == 0) {
      text.insert(below(size + 1), awkward_texts[below(std::size(awkward_texts))]);
    } else {
      text.resize(size + 64);
      text.resize(mutate_(reinterpret_cast<std::uint8_t*>(text.data()), size, text.size()));
    }
    for (std::size_t bad = 0; (bad = utf8::find_invalid(text)) != std::string::npos;) {
      text.erase(bad, 1);
    }
    return text;
  }

  void change_items(json::Array& items) {
    if (items.empty()) return items.push_back(any_node());
    const auto item = items.begin() + static_cast<std::ptrdiff_t>(below(items.size()));
    switch (below(4)) {
      case 0: items.erase(item); break;
      case 1: std::swap(*item, items.back()); break;
      default: items.push_back(Value(*item));
    }
  }

  void change_members(json::Object& members) {
    const std::string key = members.empty() ? "" : members.begin()[below(members.size())].key;
    if (below(2) == 0 && members.erase(key)) return;
    members.set(changed_text(below(2) == 0 ? key : ""), any_node());
  }

  std::uint64_t state_;
  MutateBytes mutate_;
  std::vector<Value*> nodes_;
};

}  // namespace

std::optional<std::string> mutate_json(std::string_view text, unsigned seed, MutateBytes mutate) {
  if (Result<Value> document = json::parse(text)) {
    Mutator(seed, mutate).change(*document);
    return json::compact(*document);
  }
  json::Array documents;
  for (const std::string_view line : text::split(text::trim(text), '\n')) {
    Result<Value> document = json::parse(line);
    if (!document) return std::nullopt;
    documents.push_back(*std::move(document));
  }
  Value lines = std::move(documents);
  Mutator(seed, mutate).change(lines);
  std::string changed;
  for (const Value& line : lines.items()) changed += json::compact(line) + "\n";
  return changed;
}

}  // namespace babelci::fuzz
