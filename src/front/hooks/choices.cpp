#include "front/hooks/choices.hpp"

#include <algorithm>

#include "core/base/try.hpp"
#include "core/crypto/sha256.hpp"
#include "core/os/file.hpp"
#include "core/os/memory.hpp"
#include "core/os/path.hpp"
#include "front/hooks/session.hpp"
#include "transcript/report/audit.hpp"

namespace babelci::hooks {
namespace {

constexpr std::string_view choices_file = "recall.json";
constexpr std::string_view choices_schema = "babel-recall-choices/1";

/// The hooks keep an instruction with its secrets masked, so that is how it is known.
std::string digest_of_instruction(std::string_view text) {
  return crypto::sha256(report::quotable(text)).hex().substr(0, 16);
}

bool has_entry(const std::vector<std::string>& list, std::string_view entry) {
  return std::find(list.begin(), list.end(), entry) != list.end();
}

}  // namespace

Choices::Choices(const os::Project* project) : project_(project) {
  if (project != nullptr) shelves_.push_back(load(os::Memory(*project).shared(choices_file)));
  shelves_.push_back(load(os::join(users_state_folder(), choices_file)));
}

Choices::Shelf Choices::load(std::string path) {
  const Result<std::string> bytes = os::read_file(path);
  const Result<json::Value> record = bytes ? json::parse(*bytes) : json::Value();
  Shelf shelf{std::move(path)};
  if (!record) return shelf;
  for (const json::Value& check : (*record)["off"].items()) shelf.off.emplace_back(check.text());
  for (const json::Value& digest : (*record)["dropped"].items())
    shelf.dropped.emplace_back(digest.text());
  return shelf;
}

Status Choices::save(const Shelf& shelf) const {
  const bool is_projects = project_ != nullptr && &shelf == shelves_.data();
  TRY(is_projects ? os::Memory(*project_).create()
                  : os::make_private_folder(os::parent_of(shelf.path)));
  const json::Object record{
      {"schema", choices_schema}, {"off", shelf.off}, {"dropped", shelf.dropped}};
  return os::write_atomically(shelf.path, json::pretty(record), {.mode = 0600});
}

bool Choices::is_on(std::string_view check) const {
  return std::none_of(shelves_.begin(), shelves_.end(),
                      [&](const Shelf& shelf) { return has_entry(shelf.off, check); });
}

bool Choices::is_dropped(std::string_view instruction) const {
  return std::any_of(shelves_.begin(), shelves_.end(), [&](const Shelf& shelf) {
    return !shelf.dropped.empty() && has_entry(shelf.dropped, digest_of_instruction(instruction));
  });
}

Status Choices::switch_check(std::string_view check, bool on) {
  if (on) {
    for (Shelf& shelf : shelves_) {
      if (std::erase(shelf.off, check) != 0) TRY(save(shelf));
    }
    return {};
  }
  if (!has_entry(shelves_.front().off, check)) shelves_.front().off.emplace_back(check);
  return save(shelves_.front());
}

Status Choices::drop(std::string_view instruction) {
  if (!is_dropped(instruction))
    shelves_.front().dropped.push_back(digest_of_instruction(instruction));
  return save(shelves_.front());
}

}  // namespace babelci::hooks
