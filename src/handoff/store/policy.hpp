#pragma once

#include <optional>

#include "babelci/verify.hpp"
#include "core/command/command.hpp"
#include "core/command/input.hpp"
#include "core/os/project.hpp"
#include "core/os/project_files.hpp"

namespace babelci::app {

/// The names of the files in `.babel/`.
inline constexpr std::string_view handoff_file = "handoff.json";
inline constexpr std::string_view expectation_file = "expect.json";
inline constexpr std::string_view receipt_file = "receipt.json";

inline constexpr Parameter require_option{
    .name = "--require",
    .help = "Fail unless this layer is established, such as 'external truth'",
    .value = "LAYER",
    .count = Parameter::Count::any};

Result<std::vector<Layer>> required_layers(const Arguments& arguments);

/// What a handoff is held against: the owner's expectation, and a receipt.
class Policy {
 public:
  /// Takes the project's expectation and receipt, where they exist. No layer is required.
  Status load(const os::Project& project);
  /// As load, without the receipt.
  Status load_expectation(const os::Project& project);

  Status set_expectation(Source source);
  /// `source` is where its probes and keys were written, for messages.
  void set_expectation(Expectation expectation, Source source);
  /// Judges the receipt by the expectation's keys, so the expectation comes first.
  Status set_receipt(const Source& source);
  void set_attestation(Attestation attestation) { attestation_ = std::move(attestation); }
  /// Requires the layers that the expectation and `--require` name.
  Status enforce_layers(const Arguments& arguments);

  const Expectation* expectation() const { return expectation_ ? &*expectation_ : nullptr; }
  const Source& expectation_source() const { return expectation_source_; }
  VerifyOptions options() const;

 private:
  Source expectation_source_;
  std::optional<Expectation> expectation_;
  std::optional<Attestation> attestation_;
  std::vector<Layer> required_layers_;
};

/// A project's files as they stood at one moment, each as far as it could be read.
struct ProjectState {
  Policy policy{};
  std::optional<Error> policy_problem{};
  Source source{};
  Result<HandoffReading> reading = Error();

  /// Null unless it could be read and has the format's structure.
  const Handoff* sound_handoff() const {
    return reading && reading->violations.empty() ? &reading->handoff : nullptr;
  }
};

ProjectState read_project(const os::Project& project);

/// Keeps writers out of the `.babel/` that holds a file, if one does.
Result<os::Descriptor> lock_for_reading_beside(const std::string& path);

/// A file of `.babel/`, or nothing when it does not exist.
Result<std::optional<Source>> load_if_present(const os::Project& project, std::string_view name);

/// The project's handoff. Its absence is an Error that names `babelci init`.
Result<Source> load_project_handoff(const os::Project& project);

}  // namespace babelci::app
