#include "core/text/text.hpp"
#include "handoff/author/edit.hpp"
#include "handoff/model/items.hpp"

namespace babelci::author {
namespace {

/// Why an agent may not drop this item, or nothing.
std::string_view protection_of(const Draft& draft, const Item& item) {
  const Handoff& handoff = draft.handoff;
  const Aliases aliases(handoff);
  for (const Constraint& one : handoff.retained_constraints) {
    if (item == Item{ItemKind::constraint, one.constraint_id} && one.binding == Binding::must)
      return "a MUST";
  }
  for (const Object& one : handoff.objects) {
    if (item.kind == ItemKind::fact && aliases.resolve(one.object_id) == item.id &&
        one.required == true)
      return "required";
  }
  return is_pinned(draft.expectation, item) ? "pinned" : "";
}

}  // namespace

Edit drop(Draft& draft, const Item& item) {
  const std::string id = text::shell_word(item.id);
  if (item.kind == ItemKind::decision) {
    return Edit::refused(text::format("{} cannot be dropped, only replaced", item.label()),
                         text::format("Run `babelci add decision TEXT --supersedes {}`.", id));
  }
  if (const std::string_view protection = protection_of(draft, item); !protection.empty()) {
    const char* const opening =
        item.kind == ItemKind::question ? "Answer it with `babelci resolve`. Or the" : "The";
    return Edit::refused(
        text::format("{} is {}, so it cannot be dropped", item.label(), protection),
        text::format("{} owner can end it with `babelci retire {} --reason TEXT`.", opening, id));
  }
  remove_item(draft.handoff, item);
  return {"dropped", std::string(name_of(item.kind)), item.id};
}

}  // namespace babelci::author
