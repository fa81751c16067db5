#pragma once

#include <string>
#include <vector>

#include "babelci/diff.hpp"
#include "handoff/report/verification.hpp"

namespace babelci::report {

struct Compared {
  std::string old_source;
  std::string new_source;
  Diff diff;
};

std::string diff_text(const Compared& compared, Detail detail, const Style& style);
/// A source that is empty stands for standard input, and is written as null.
json::Value diff_json(const Compared& compared);
/// `positions` has each change's place in the new file.
Section diff_section(const Compared& compared, const std::vector<Position>& positions);

json::Object change_json(const Change& change);
/// The subject and its values, on indented lines.
std::string change_text(const Change& change, const Style& style);
/// The same in one sentence or two.
std::string change_message(const Change& change);
Level level_of(DiffVerdict verdict);

}  // namespace babelci::report
