#include "support/schemas.hpp"

#include <algorithm>

#include "core/os/process.hpp"
#include "core/text/text.hpp"
#include "support/catch.hpp"
#include "support/scenario.hpp"

namespace babelci::test {
namespace {

/// Every type, strings on both sides of each limit, and objects with a key more or less.
json::Array replacements_for(const json::Value& value, const std::vector<std::size_t>& lengths) {
  json::Array all = parsed(R"([null, true, 0, -1, 1.5, "", "x", "MUST", "0.1", [], ["x"], ["x", ""],
      ["x", "y"], ["x", "y", "z"], [["x", "y"]], [1, 2], [null], {}, {"x": 1}])")
                        .items();
  if (value.text().starts_with("sha256:")) {
    all.emplace_back("sha256:" + std::string(64, 'a'));
    all.emplace_back("sha256:" + std::string(64, 'A'));
    all.emplace_back("sha256:" + std::string(63, 'a'));
  } else if (value.string() != nullptr) {
    for (const std::size_t length : lengths) {
      all.emplace_back(std::string(length - 1, 'x') + "é");
      all.emplace_back(std::string(length, 'x') + "é");
    }
  }
  if (const json::Object* const members = value.object()) {
    for (const char* const key : {"stranger", "_comment"}) {
      all.emplace_back(*members).object()->set(key, 1);
    }
    for (const json::Member& member : *members) {
      all.emplace_back(*members).object()->erase(member.key);
    }
  }
  return all;
}

}  // namespace

std::vector<bool> fit_schema(std::string_view name, const std::vector<json::Value>& documents) {
  std::string lines;
  for (const json::Value& document : documents) lines += json::compact(document) + "\n";
  const os::Finished judged =
      must(os::run({{python_path(), source_path("tests/support/fits_schema.py"),
                     source_path(text::format("schema/{}.schema.json", name))}},
                   lines));
  INFO(judged.err);
  REQUIRE(judged.out.size() == documents.size());
  std::vector<bool> fits;
  for (const char digit : judged.out) fits.push_back(digit == '1');
  return fits;
}

void hold_together(const SchemaTrial& trial) {
  must(trial.read(trial.document));
  std::vector<json::Value> documents;
  std::vector<std::string> changes;
  for_each_value(trial.document,
                 [&](const std::string& path, json::Value& copy, json::Value& value) {
                   for (const json::Value& replacement : replacements_for(value, trial.lengths)) {
                     if (trial.forgives_null && replacement.is_null()) continue;
                     value = replacement;
                     documents.push_back(copy);
                     changes.push_back(path + " = " + text::excerpt(json::compact(value), 80));
                   }
                 });
  const std::vector<bool> fits = fit_schema(trial.name, documents);
  for (std::size_t i = 0; i < documents.size(); ++i) {
    const Status read = trial.read(documents[i]);
    const std::string complaint = read ? "nothing" : describe(read.error());
    const auto is_said = [&](std::string_view part) { return contains(complaint, part); };
    if (static_cast<bool>(read) == fits[i] ||
        std::any_of(trial.beyond_schema.begin(), trial.beyond_schema.end(), is_said)) {
      continue;
    }
    FAIL_CHECK(changes[i] << ": the schema disagrees with the reader, which says " << complaint);
  }
  CHECK(std::count(fits.begin(), fits.end(), true) > 10);
  CHECK(std::count(fits.begin(), fits.end(), false) > 100);
}

}  // namespace babelci::test
