#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "babelci/json.hpp"
#include "box/contract/contract.hpp"
#include "box/contract/pattern.hpp"

/// The box map: `.babel/boxes.json`.
namespace babelci::box {

inline constexpr std::string_view map_version = "0.1";

/// One edge of a box: what goes in, or what comes out.
struct Side {
  std::optional<Contract> contract{};
  /// Each personal field's keys, from the edge's value down. `*` is any key or item.
  std::vector<std::vector<std::string>> personal{};
};

struct Box {
  std::string id;
  std::string kind{};
  std::string owner{};
  std::string description{};
  std::string span{};  ///< A glob on span names.
  std::vector<std::string> files{};
  std::vector<std::string> personal{};  ///< As written.
  bool outside = false;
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

/// Finds a span's box: the one whose `span` is that very name, or else the first glob that fits.
class Matcher {
 public:
  explicit Matcher(const Map& map);
  const Box* box_of(const std::string& span_name);
  /// A name for the spans that babelci itself records for this box.
  Result<std::string> span_name(const Box& box);

 private:
  std::vector<const Box*> globbed_;
  std::unordered_map<std::string, const Box*> known_;
};

}  // namespace babelci::box
