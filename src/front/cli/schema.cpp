#include <algorithm>
#include <map>

#include "babelci/json.hpp"
#include "core/base/embedded.hpp"
#include "core/base/try.hpp"
#include "core/os/path.hpp"
#include "core/os/system.hpp"
#include "core/text/text.hpp"
#include "front/cli/commands.hpp"

namespace babelci::app {
namespace {

constexpr std::string_view schema_suffix = ".schema.json";

/// `verify` for `schema/results/verify.schema.json`.
std::string_view schema_name(std::string_view path) {
  path.remove_prefix(path.rfind('/') + 1);
  return path.substr(0, path.find(schema_suffix));
}

using SchemaFiles = std::map<std::string_view, const embedded::File*>;

SchemaFiles schema_files() {
  SchemaFiles files;
  for (const embedded::File& file : embedded::files()) {
    if (file.path.starts_with("schema/")) files.emplace(schema_name(file.path), &file);
  }
  return files;
}

/// Makes a schema stand alone: each file that it refers to becomes one of its definitions.
class Bundler {
 public:
  explicit Bundler(const SchemaFiles& files) : files_(files) {}

  std::string bundle(const embedded::File& file) {
    json::Value schema = redirected(*json::parse(file.bytes), {});
    if (included_.empty()) return std::string(file.bytes);
    const json::Object* const own = schema["definitions"].object();
    json::Object definitions = own != nullptr ? *own : json::Object();
    for (const json::Member& one : included_) definitions.append(one.key, one.value);
    schema.object()->set("definitions", std::move(definitions));
    return json::pretty(schema, json::KeyOrder::as_written);
  }

 private:
  /// `home` is the included file that this part belongs to, if any.
  json::Value redirected(const json::Value& part, std::string_view home) {
    if (part.array() != nullptr) {
      json::Array items;
      for (const json::Value& item : part.items()) items.push_back(redirected(item, home));
      return items;
    }
    if (part.object() == nullptr) return part;
    json::Object members;
    for (const auto& [key, value] : *part.object())
      members.append(key,
                     key == "$ref" ? reference_to(value.text(), home) : redirected(value, home));
    return members;
  }

  json::Value reference_to(std::string_view target, std::string_view home) {
    const std::size_t hash = std::min(target.find('#'), target.size());
    const std::string_view file = hash == 0 ? home : target.substr(0, hash);
    if (file.empty()) return target;
    if (included_.find(file) == nullptr) {
      included_.set(file, {});
      json::Value schema = redirected(*json::parse(files_.at(schema_name(file))->bytes), file);
      schema.object()->erase("$schema");
      included_.set(file, std::move(schema));
    }
    return text::format("#/definitions/{}{}", file,
                        target.substr(std::min(hash + 1, target.size())));
  }

  const SchemaFiles& files_;
  json::Object included_;
};

/// The copy that was installed with this program, or that its build folder holds.
Result<std::string> installed_copy(std::string_view embedded_path) {
  const std::string folder = os::parent_of(os::executable_path().value_or("."));
  for (const char* const data : {"../share/babelci", "share/babelci"}) {
    if (auto found = os::real_path(os::join(os::join(folder, data), embedded_path))) return *found;
  }
  const std::string_view name = schema_name(embedded_path);
  return Error{
      "no schema files are installed beside this program",
      text::format("Write one out with `babelci schema {} > {}{}`.", name, name, schema_suffix)};
}

Error unknown_schema(const std::string& wanted, const SchemaFiles& files) {
  std::vector<std::string_view> formats;
  std::vector<std::string_view> results;
  for (const auto& [name, file] : files)
    (file->path.starts_with("schema/results/") ? results : formats).push_back(name);
  return {text::format("there is no schema '{}'", wanted),
          text::format("Use one of: {}. Or, for a result of --json: {}.", text::join(formats, ", "),
                       text::join(results, ", "))};
}

Result<Exit> run_schema(const Arguments& arguments, os::Console& console) {
  const std::string wanted = arguments.value("NAME").value_or("handoff");
  const SchemaFiles files = schema_files();
  const auto found = files.find(wanted);
  if (found == files.end()) return unknown_schema(wanted, files);
  console.out(arguments.has("--path") ? TRY(installed_copy(found->second->path)) + "\n"
                                      : Bundler(files).bundle(*found->second));
  return Exit::pass;
}

constexpr Parameter schema_parameters[] = {
    {"NAME", "handoff (the default), expectation, receipt, intent, envelope, boxes, or a result"},
    {"--path", "Print the path of the installed copy instead"},
};

}  // namespace

constinit const Command schema_command{
    "schema",
    "Print the JSON Schema of a file format or a result",
    "A result of --json is named after its command, such as verify or guard-check. The commands "
    "that edit a handoff share edit, and any command may print an error.",
    schema_parameters,
    "babelci schema\n"
    "babelci schema guard-check --path",
    run_schema};

}  // namespace babelci::app
