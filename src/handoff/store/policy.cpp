#include "handoff/store/policy.hpp"

#include <algorithm>

#include "core/json/reader.hpp"
#include "core/os/path.hpp"
#include "core/text/text.hpp"
#include "handoff/receipt/receipt.hpp"

namespace babelci::app {

Status Policy::load_expectation(const os::Project& project) {
  std::optional<Source> expectation = TRY(load_if_present(project, expectation_file));
  if (expectation) TRY(set_expectation(std::move(*expectation)));
  return {};
}

Status Policy::load(const os::Project& project) {
  TRY(load_expectation(project));
  const std::optional<Source> receipt = TRY(load_if_present(project, receipt_file));
  if (receipt) TRY(set_receipt(*receipt));
  return {};
}

Status Policy::set_expectation(Source source) {
  Expectation expectation = TRY(source.parse_as(read_expectation));
  set_expectation(std::move(expectation), std::move(source));
  return {};
}

void Policy::set_expectation(Expectation expectation, Source source) {
  expectation_ = std::move(expectation);
  expectation_source_ = std::move(source);
}

Status Policy::set_receipt(const Source& source) {
  const json::Value document = TRY(source.parse());
  std::vector<receipt::Signer> trusted;
  if (expectation_ && receipt::is_signed(document)) {
    trusted = TRY(expectation_source_.place(receipt::trusted_signers(*expectation_)));
  }
  attestation_ = TRY(source.place(receipt::open(document, trusted)));
  return {};
}

Result<std::vector<Layer>> required_layers(const Arguments& arguments) {
  std::vector<Layer> required;
  for (std::string name : arguments.values(require_option.key())) {
    std::replace_if(
        name.begin(), name.end(), [](char c) { return c == '-' || c == '_'; }, ' ');
    const std::optional<Layer> layer = layer_named(name);
    if (!layer) {
      std::vector<std::string_view> names;
      for (const LayerInfo& known : layers()) names.push_back(known.name);
      return Error{text::format("there is no layer '{}'", name), json::suggestion(name, names)};
    }
    required.push_back(*layer);
  }
  return required;
}

Status Policy::enforce_layers(const Arguments& arguments) {
  required_layers_ = TRY(required_layers(arguments));
  if (expectation_) {
    const std::vector<Layer>& owners = expectation_->require_layers;
    required_layers_.insert(required_layers_.end(), owners.begin(), owners.end());
  }
  return {};
}

VerifyOptions Policy::options() const {
  return {expectation(), attestation_ ? &*attestation_ : nullptr, required_layers_};
}

ProjectState read_project(const os::Project& project) {
  ProjectState state;
  const Result<os::Descriptor> lock = os::lock_for_reading(project);
  const Status loaded = lock ? state.policy.load(project) : lock.error();
  if (!loaded) state.policy_problem = loaded.error();
  Result<Source> source = load_project_handoff(project);
  state.reading = source ? source->place(read_handoff(source->text)) : source.error();
  if (source) state.source = *std::move(source);
  return state;
}

Result<os::Descriptor> lock_for_reading_beside(const std::string& path) {
  const std::string folder = os::parent_of(path);
  if (folder != ".babel" && !folder.ends_with("/.babel")) return os::Descriptor();
  return os::lock_for_reading({os::parent_of(folder), os::parent_of(folder)});
}

Result<std::optional<Source>> load_if_present(const os::Project& project, std::string_view name) {
  const std::string path = project.file(name);
  if (!os::exists(path)) return std::optional<Source>();
  return std::optional(TRY(load_file(path)));
}

Result<Source> load_project_handoff(const os::Project& project) {
  std::optional<Source> source = TRY(load_if_present(project, handoff_file));
  if (source) return std::move(*source);
  return Error{"there is no " + project.file(handoff_file),
               "Restore it from git, or start one with `babelci init`."};
}

}  // namespace babelci::app
