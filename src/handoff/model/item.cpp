#include "babelci/item.hpp"

#include "core/text/text.hpp"
#include "handoff/model/items.hpp"

namespace babelci {
namespace {

struct KindNames {
  std::string_view word;
  std::string_view list;
};

/// By ItemKind.
constexpr KindNames kind_names[] = {{"constraint", "retained_constraints"},
                                    {"decision", "decisions"},
                                    {"question", "unresolved"},
                                    {"fact", "objects"},
                                    {"file", "artifacts"}};

}  // namespace

std::string_view name_of(ItemKind kind) { return kind_names[static_cast<std::size_t>(kind)].word; }

std::string_view list_of(ItemKind kind) { return kind_names[static_cast<std::size_t>(kind)].list; }

std::span<const Retirement> retirements_of(const Expectation& expectation, ItemKind kind) {
  switch (kind) {
    case ItemKind::constraint: return expectation.retired_constraints;
    case ItemKind::decision: return expectation.retired_decisions;
    case ItemKind::question: return expectation.retired_unresolved;
    case ItemKind::fact: return expectation.retired_objects;
    case ItemKind::file: break;
  }
  return {};
}

std::string Item::subject() const { return text::format("{}[{}]", list_of(kind), id); }

std::string Item::label() const { return text::format("{} {}", name_of(kind), id); }

}  // namespace babelci
