#pragma once

#include <memory>
#include <string>
#include <unordered_set>

#include "babelci/json.hpp"
#include "box/contract/fit.hpp"

namespace babelci::box {

/// The parts of a value that stand in for masked ones: only their type is real, and a text's length
/// if it is below `longest_text`.
struct StandIns {
  static constexpr std::size_t longest_text = 4096;
  std::unordered_set<const json::Value*> values;
  std::unordered_set<const json::Value*> containers;  ///< Those that hold one, at any depth.
};

struct Finding {
  Fit fit = Fit::held;
  const json::Value* culprit = nullptr;  ///< The part of the value that is wrong.
  std::string expected{};
};

/// The JSON Schema for one edge of a box.
class Contract {
 public:
  /// `path` is where the schema is in its file.
  static Result<Contract> compile(const json::Value& schema, const std::string& path);

  /// Undecided when the answer depends on a stand-in, or would take too many steps.
  Finding check(const json::Value& value, const StandIns& stand_ins = {}) const;
  const json::Value& schema() const;
  /// The schema as compact JSON, for the verdicts that it gives to carry.
  const std::shared_ptr<const std::string>& text() const;
  /// Whether some value could fail it.
  bool constrains() const;

 private:
  struct Compiled;
  std::shared_ptr<const Compiled> compiled_;
};

}  // namespace babelci::box
