#include "support/scenario.hpp"

#include <stdexcept>

#include "babelci/seal.hpp"
#include "box/contract/pointer.hpp"
#include "core/json/path.hpp"
#include "handoff/lab/files.hpp"

namespace babelci::test {
namespace {

void list_places(const json::Value& value, const std::string& path, const std::string& pointer,
                 std::vector<std::pair<std::string, std::string>>& places) {
  places.emplace_back(path, pointer);
  for (std::size_t i = 0; i < value.items().size(); ++i) {
    list_places(value.items()[i], json::item_path(path, i), pointer + "/" + std::to_string(i),
                places);
  }
  if (value.object() == nullptr) return;
  for (const json::Member& member : *value.object()) {
    list_places(member.value, json::member_path(path, member.key),
                pointer + box::make_pointer({member.key}), places);
  }
}

}  // namespace

Handoff sealed(Handoff draft) {
  const std::optional<std::string> authority =
      draft.authorities.empty() ? std::nullopt : std::optional(draft.authorities[0].authority_id);
  Result<Handoff> handoff = seal(std::move(draft), authority);
  if (!handoff) throw std::runtime_error(describe(handoff.error()));
  return *std::move(handoff);
}

Handoff full_handoff() {
  Handoff handoff = lab::prepare(*lab::case_named("clean")).handoff;
  handoff.checkpoint.parent_checkpoint_id = "cp-0";
  handoff.consumer->run_id = "run-2";
  handoff.objects[3].supersedes = "index.name";
  handoff.retained_constraints[0].provenance = "owner";
  handoff.decisions[1].provenance = "ci/main";
  handoff.decisions[1].supersedes = "D2";
  handoff = sealed(handoff);
  handoff.external_receipt = {
      "r", "the tree", true, handoff.authorities[0].world_digest, {{"fine"}}};
  return handoff;
}

Expectation lab_expectation() {
  return *read_expectation(lab::prepare(*lab::case_named("clean")).expectation);
}

Handoff random_draft(std::mt19937& random) {
  const auto below = [&](std::size_t bound) { return random() % bound; };
  const auto word = [&] {
    constexpr std::string_view pieces[] = {
        "a", "B", "shared.prefix.", "é", "\uffee", "🚀", "\"", "\\", "\n", "|", {"\0", 1}};
    std::string text;
    for (std::size_t length = 1 + below(3); length > 0; --length)
      text += pieces[below(std::size(pieces))];
    return text;
  };
  Handoff handoff{.handoff_id = word(),
                  .task = {word()},
                  .producer = {word()},
                  .checkpoint = {word()},
                  .provenance = {"root"}};
  if (below(2) == 0) handoff.task.family = word();
  if (below(2) == 0) handoff.summary = {word()};
  handoff.provenance.edges = {{"near", "root"}, {"far", "near"}, {"far", "root"}};
  handoff.aliases = {{"short", "far"}};
  constexpr const char* sources[] = {"root", "near", "far", "short"};
  // Now and then enough rows for the radix sort and the threads.
  for (std::size_t rows = below(20) == 0 ? 2500 : below(12); rows > 0; --rows) {
    const std::string id = word();
    handoff.objects.push_back({id, word(), CanonicalValue::of(json::Object{{id, id.size()}}),
                               sources[below(4)], below(2) == 0});
  }
  for (std::size_t row = below(6); row > 0; --row) {
    const std::string id = word() + std::to_string(row);
    handoff.retained_constraints.push_back(
        {id, word(), below(2) == 0 ? Binding::must : Binding::should});
    handoff.decisions.push_back({id, word(), word(), below(2) == 0 ? id : ""});
    handoff.unresolved.push_back({id, word()});
    handoff.artifacts.push_back({id, "sha256:" + std::string(64, "0a"[below(2)])});
  }
  return handoff;
}

void for_each_value(
    const json::Value& document,
    const std::function<void(const std::string&, json::Value&, json::Value&)>& visit) {
  std::vector<std::pair<std::string, std::string>> places;
  list_places(document, "$", "", places);
  for (const auto& [path, pointer] : places) {
    json::Value copy = document;
    visit(path, copy, const_cast<json::Value&>(*json::find_pointer(copy, pointer)));
  }
}

}  // namespace babelci::test
