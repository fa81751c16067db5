#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "babelci/json.hpp"
#include "box/contract/contract.hpp"
#include "box/contract/pattern.hpp"

/// The box map: `.babel/boxes.json`.
namespace babelci::box {

inline constexpr std::string_view map_version = "0.1";

/// Where in a span an edge's value is, if not where the conventions say.
struct ValueSource {
  std::string attribute{};
  std::vector<std::string> keys{};  ///< Into the value. A string on the way is read as JSON.
  bool opens_json = false;          ///< So is a string at the end.
};

/// One edge of a box: what goes in, or what comes out.
struct Side {
  std::optional<Contract> contract{};
  /// Each personal field's keys, from the edge's value down. `*` is any key or item.
  std::vector<std::vector<std::string>> personal{};
  ValueSource source{};
};

struct Box {
  std::string id;
  std::string kind{};
  std::string owner{};
  std::string description{};
  std::string span{};  ///< A glob on span names. With `attributes`, it may be empty.
  std::vector<std::pair<std::string, std::string>> attributes{};  ///< Each key, with a glob.
  std::vector<std::string> expected_errors{};
  std::vector<std::string> files{};
  std::vector<std::string> personal{};  ///< As written.
  bool outside = false;
  bool states_outside = false;  ///< The map says so, one way or the other.
  bool has_contract = false;
  Side in{};
  Side out{};
};

struct Scenario {
  std::string id;
  std::string goal;
  std::vector<std::string> boxes;
  std::vector<std::string> run;
};

struct ShapeRules {
  std::optional<std::int64_t> max_file_lines{};
  std::optional<Pattern> file_name{};
  std::vector<std::string> keep{};
  std::vector<std::string> ignore{};
};

struct Map {
  std::vector<Box> boxes;
  std::vector<std::string> legacy;
  std::vector<Scenario> scenarios;
  ShapeRules shape;

  /// An Error that suggests a spelling when there is no such box.
  Result<const Box*> find(std::string_view id) const;
};

Result<Map> read_map(const json::Value& document);

}  // namespace babelci::box
