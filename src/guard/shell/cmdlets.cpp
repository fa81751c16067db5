#include "guard/shell/cmdlets.hpp"

#include <algorithm>

#include "core/text/text.hpp"

namespace babelci::shell {
namespace {

struct Counterpart {
  std::string_view programs;
  std::string_view aliases;
  std::string_view posix;
  /// What its unnamed operands are, in order. Those beyond are paths.
  std::string_view positions{};
};

constexpr Counterpart counterparts[] = {
    {"remove-item del", "rm ri rd rmdir erase", "rm -r"},
    {"copy-item", "cp cpi copy xcopy", "cp -r"},
    {"move-item", "mv mi move", "mv"},
    {"rename-item", "ren rni", "mv", "-path -newname"},
    {"get-content", "cat gc type", "cat"},
    {"set-content out-file tee-object", "tee", "tee", "-path -value"},
    {"add-content", "ac", "tee -a", "-path -value"},
    {"clear-content", "clc", "tee"},
    {"new-item", "ni", "tee"},
    {"select-string", "sls findstr", "grep -E -i", "-pattern"},
    {"get-childitem", "ls dir gci", "find", "-path -filter"},
    {"set-location", "cd sl chdir", "cd"},
    {"push-location", "", "pushd"},
    {"pop-location", "", "popd"},
    {"write-output", "echo write", "echo"},
    {"start-process", "saps start", "command", "-path -argumentlist"},
    {"invoke-expression", "iex", "eval"}};

constexpr std::string_view path_parameters[] = {"-path", "-literalpath", "-filepath", "-command"};
constexpr std::string_view valued_parameters[] = {"-value",
                                                  "-destination",
                                                  "-newname",
                                                  "-name",
                                                  "-pattern",
                                                  "-filter",
                                                  "-include",
                                                  "-exclude",
                                                  "-encoding",
                                                  "-itemtype",
                                                  "-type",
                                                  "-erroraction",
                                                  "-ea",
                                                  "-inputobject",
                                                  "-argumentlist",
                                                  "-totalcount",
                                                  "-tail",
                                                  "-head",
                                                  "-first",
                                                  "-depth",
                                                  "-context",
                                                  "-width",
                                                  "-workingdirectory"};
constexpr std::string_view switches[] = {"-recurse", "-append", "-whatif", "-quiet", "-force"};

/// The name that a parameter abbreviates, if it is among these.
std::string_view named_by(std::string_view word, std::span<const std::string_view> names) {
  const auto found = std::find_if(names.begin(), names.end(),
                                  [&](std::string_view name) { return name.starts_with(word); });
  return found == names.end() ? std::string_view() : *found;
}

/// A cmdlet's parameters under their full names. The paths are its operands.
Options parameters_of(Args arguments, const Counterpart& counterpart) {
  Options options({}, "");
  std::vector<Arg> unnamed;
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    const std::string word = text::ascii_lower(arguments[i].text);
    const bool has_value = i + 1 < arguments.size();
    if (listed("/s /q /f /y /e /i", word)) {
      if (word == "/s") options.given.push_back({"-recurse", {}});
    } else if (!is_option(word)) {
      unnamed.push_back(arguments[i]);
    } else if (const std::string_view flag = named_by(word, switches); !flag.empty()) {
      options.given.push_back({std::string(flag), {}});
    } else if (has_value && !named_by(word, path_parameters).empty()) {
      options.given.push_back({"-path", arguments[++i]});
    } else if (const auto name = named_by(word, valued_parameters); has_value && !name.empty()) {
      options.given.push_back({std::string(name), arguments[++i]});
    }
  }
  Args left = unnamed;
  for (const std::string_view name : text::split(counterpart.positions, ' ')) {
    if (name.empty() || left.empty() || options.has(name)) continue;
    options.given.push_back({std::string(name), left[0]});
    left = after(left, 1);
  }
  options.operands = options.values("-path");
  options.operands.insert(options.operands.end(), left.begin(), left.end());
  return options;
}

/// What follows the POSIX program's name.
std::vector<Arg> arguments_for(std::string_view program, const Options& options,
                               const Feed* input) {
  std::vector<Arg> words = options.operands;
  const auto append = [&](Args more) { words.insert(words.end(), more.begin(), more.end()); };
  if (program == "command") {
    const Arg list = joined(options.values("-argumentlist"));
    const auto place = words.begin() + (words.empty() ? 0 : 1);
    std::vector<Arg> first;
    for (const std::string_view word : text::split(list.text, ' ')) {
      if (!word.empty()) first.push_back({std::string(word)});
    }
    words.insert(place, first.begin(), first.end());
    return words;
  }
  if (program == "eval" && words.empty() && input != nullptr) {
    return {{input->text.value_or(std::string(1, '\0'))}};
  }
  if (program == "eval" || program == "echo") return words;
  // A cmdlet expands wildcards itself, quoted or not.
  for (Arg& word : words) {
    if (has_wildcard(word.text)) word.glob = word.text;
  }
  if (words.empty() && input != nullptr && program != "tee") words = input->files;
  if (const Arg* const name = options.value("-name")) {
    words = {{beneath(words.empty() ? "." : words[0].text, name->text)}};
  }
  if (const Arg* const name = options.value("-newname"); name != nullptr && !words.empty()) {
    const std::string& old = words[0].text;
    words.push_back({old.substr(0, old.rfind('/') + 1) + name->text});
  }
  append(options.values("-destination"));
  if (program == "find") {
    if (words.empty()) words.push_back({"."});
    if (!options.has("-recurse")) append(std::vector<Arg>{{"-maxdepth"}, {"1"}});
    if (const Arg* const filter = options.value("-filter -include")) {
      append(std::vector<Arg>{{"-iname"}, *filter});
    }
    if (const Arg* const filter = options.value("-exclude")) {
      append(std::vector<Arg>{{"!"}, {"-iname"}, *filter});
    }
  }
  if (const Arg* const pattern = options.value("-pattern"))
    append(std::vector<Arg>{{"-e"}, *pattern});
  if (options.has("-quiet")) words.push_back({"-q"});
  if (options.has("-append")) words.push_back({"-a"});
  return words;
}

}  // namespace

std::optional<Cmdlet> as_posix(Args argv, Dialect dialect, const Feed* input) {
  const std::string_view typed = argv[0].text;
  const bool takes_aliases = dialect == Dialect::powershell;
  if (!takes_aliases && typed.find('-') == std::string_view::npos && typed != "del") return {};
  const std::string name = text::ascii_lower(typed);
  const auto* const known =
      std::find_if(std::begin(counterparts), std::end(counterparts), [&](const Counterpart& row) {
        return listed(row.programs, name) || (takes_aliases && listed(row.aliases, name));
      });
  if (known == std::end(counterparts)) return std::nullopt;
  const Options options = parameters_of(after(argv, 1), *known);
  if (options.has("-whatif")) return Cmdlet{{{"true"}}};
  Cmdlet cmdlet;
  for (const std::string_view word : text::split(known->posix, ' ')) {
    cmdlet.argv.push_back({std::string(word)});
  }
  for (Arg& word : arguments_for(cmdlet.argv[0].text, options, input)) {
    cmdlet.argv.push_back(std::move(word));
  }
  if (const Arg* const value = options.value("-value -inputobject")) {
    cmdlet.input = Feed{.text = value->text};
  }
  return cmdlet;
}

}  // namespace babelci::shell
