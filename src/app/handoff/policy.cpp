#include "app/handoff/policy.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "io/path.hpp"
#include "json/reader.hpp"
#include "receipt/receipt.hpp"

namespace babelci::app {

Result<Policy> Policy::of(const io::Project& project) {
  Policy policy;
  std::optional<Source> expectation = TRY(load_if_present(project, expectation_file));
  if (expectation) TRY(policy.set_expectation(std::move(*expectation)));
  const std::optional<Source> receipt = TRY(load_if_present(project, receipt_file));
  if (receipt) TRY(policy.set_receipt(*receipt));
  return policy;
}

Status Policy::set_expectation(Source source) {
  expectation_ = TRY(source.parse_as(read_expectation));
  expectation_source_ = std::move(source);
  return {};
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

Status Policy::enforce_layers(const Arguments& arguments) {
  if (expectation_) required_layers_ = expectation_->require_layers;
  for (std::string name : arguments.values(require_option.key())) {
    std::replace_if(
        name.begin(), name.end(), [](char c) { return c == '-' || c == '_'; }, ' ');
    const std::optional<Layer> layer = layer_named(name);
    if (!layer) {
      std::vector<std::string_view> names;
      for (const LayerInfo& known : layers()) names.push_back(known.name);
      return Error{text::format("there is no layer '{}'", name), json::suggestion(name, names)};
    }
    required_layers_.push_back(*layer);
  }
  return {};
}

VerifyOptions Policy::options() const {
  return {expectation(), attestation_ ? &*attestation_ : nullptr, required_layers_};
}

Result<std::optional<Source>> load_if_present(const io::Project& project, std::string_view name) {
  const std::string path = project.file(name);
  if (!io::exists(path)) return std::optional<Source>();
  return std::optional(TRY(load_file(path)));
}

Result<Source> load_project_handoff(const io::Project& project) {
  std::optional<Source> source = TRY(load_if_present(project, handoff_file));
  if (source) return std::move(*source);
  return Error{"there is no " + project.file(handoff_file),
               "Restore it from git, or start one with `babelci init`."};
}

}  // namespace babelci::app
