#include "front/check/policy_files.hpp"

#include "box/blame/map.hpp"
#include "core/base/cure.hpp"
#include "core/os/path.hpp"
#include "guard/store/validation.hpp"
#include "handoff/history/rules.hpp"

namespace babelci::app {
namespace {

struct PolicyFile {
  std::string_view name;
  Status (*validate)(const os::Project& project, const Source& source);
};

constexpr PolicyFile policy_files[] = {
    {"intent.json",
     [](const os::Project& project, const Source& source) -> Status {
       TRY(validate_contract(project, source));
       return {};
     }},
    {"boxes.json",
     [](const os::Project& /*project*/, const Source& source) -> Status {
       TRY(source.parse_as(box::read_map));
       return {};
     }},
};

}  // namespace

std::vector<std::string_view> policy_file_names() {
  std::vector<std::string_view> names;
  for (const PolicyFile& file : policy_files) names.push_back(file.name);
  return names;
}

std::vector<history::Event> faulty_policy_files(const os::Project& project) {
  std::vector<history::Event> events;
  for (const PolicyFile& file : policy_files) {
    if (!os::exists(project.file(file.name))) continue;
    const Result<Source> source = load_file(project.file(file.name));
    const Status valid = source ? file.validate(project, *source) : source.error();
    if (valid) continue;
    const std::string path = os::join(".babel", file.name);
    const Error& error = valid.error();
    events.push_back(
        {.change = {history::gate_rule("policy-invalid"), path, with_cure(error), {}, {}},
         .file = path,
         .position = error.position});
  }
  return events;
}

}  // namespace babelci::app
