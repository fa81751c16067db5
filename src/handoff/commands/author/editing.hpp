#pragma once

#include <functional>

#include "guard/store/linking.hpp"
#include "handoff/author/edit.hpp"
#include "handoff/store/policy.hpp"

namespace babelci::app {

using Editor = std::function<Result<author::Edits>(author::Draft& draft)>;

/// Prepares the change to the contract that goes with some edits.
using ContractEditor = std::function<Result<ContractEdit>(const author::Edits& edits)>;

struct Edited {
  author::Edits edits{};
  std::vector<std::string> notes{};
  bool changed = false;
  /// When set, nothing was written.
  std::optional<Error> refusal{};
};

/// The one way to change a project's handoff or expectation. It holds the project's lock from the
/// read to the write, and leaves a sealed, valid handoff or changes nothing.
Result<Edited> edit_project(const os::Project& project, const Editor& editor,
                            const ContractEditor& contract_editor = {});

/// Prints what was done, as text or under `--json`. A refusal is exit 1.
Result<Exit> report_edits(const Edited& edited, const Arguments& arguments, os::Console& console);

/// A whole command: finds the project, edits it and reports.
Result<Exit> run_edit(const Arguments& arguments, os::Console& console, const Editor& editor);

/// An Error for an argument that is blank or is not UTF-8, which could not be kept word for word.
Status check_texts(const Arguments& arguments, std::initializer_list<std::string_view> keys);

}  // namespace babelci::app
