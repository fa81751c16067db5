// Variables, arrays and the environment, and the builtins that set them.

#include <algorithm>
#include <charconv>
#include <utility>

#include "guard/shell/walker.hpp"

namespace babelci::shell {

std::vector<Arg> Walker::variable(const std::string& name) const {
  if (const auto found = variables_.find(name); found != variables_.end()) {
    return {found->second->empty() ? Arg() : found->second->front()};
  }
  if (place_.parameters) {
    const Args parameters = after(*place_.parameters, place_.shifted);
    if (name == "@" || name == "*") return {parameters.begin(), parameters.end()};
    if (name[0] >= '1' && name[0] <= '9') {
      const auto index = static_cast<std::size_t>(name[0] - '1');
      return {index < parameters.size() ? parameters[index] : Arg()};
    }
  }
  std::string value;
  if (name == "PWD") value = place_.folders[0].path;
  if (name == "OLDPWD" && !place_.previous.empty()) value = place_.previous[0].path;
  if (name == "HOME") value = surroundings_.home;
  if (name == "CLAUDE_PROJECT_DIR" || name == "GEMINI_PROJECT_DIR") value = surroundings_.root;
  if (!value.empty()) return {{value}};
  return {{.text = {hole}, .may_be_unset = !place_.refuses_unset && !listed("PWD HOME", name)}};
}

/// What `${name[@]}`, `${name[1]}`, `${name:-other}` and `${name%suffix}` give, where it is known.
std::optional<std::vector<Arg>> Walker::parameter(std::string_view source) const {
  if (!source.starts_with("${") || !source.ends_with('}')) return std::nullopt;
  source = source.substr(2, source.size() - 3);
  const std::string name(source.substr(0, name_length(source)));
  const std::string_view rest = source.substr(name.size());
  if (name.empty() || rest.empty()) return std::nullopt;
  if (rest.starts_with('[') && rest.ends_with(']')) {
    const auto found = variables_.find(name);
    if (found == variables_.end()) return std::nullopt;
    const std::vector<Arg>& words = *found->second;
    if (rest == "[@]") return words;
    if (rest == "[*]") return {{joined(words)}};
    std::size_t index = 0;
    if (std::from_chars(&rest[1], &rest.back(), index).ptr != &rest.back()) return std::nullopt;
    return {{index < words.size() ? words[index] : Arg()}};
  }
  Arg value = variable(name)[0];
  if (value.text.empty() || value.computed()) return std::nullopt;
  if (listed(":- := :?", rest.substr(0, 2))) return {{value}};
  const std::string_view affix = rest.substr(1);
  if (value.selection || !value.glob.empty() ||
      affix.find_first_of("*?[$\\\"'%#~`") != std::string_view::npos) {
    return std::nullopt;
  }
  if (rest[0] != '%' && rest[0] != '#') return std::nullopt;
  if (rest[0] == '#' && value.text.starts_with(affix)) value.text.erase(0, affix.size());
  if (rest[0] == '%' && value.text.ends_with(affix)) {
    value.text.resize(value.text.size() - affix.size());
  }
  return {{value}};
}

void Walker::store(const std::string& name, std::vector<Arg> words) {
  constexpr std::size_t longest_value = 4096;
  std::size_t size = 0;
  for (const Arg& word : words) size += word.text.size() + 1;
  if (size > longest_value + 1) words = {{{hole}}};
  Value& value = variables_[name];
  changes_.emplace_back(name, std::move(value));
  value = std::make_shared<const std::vector<Arg>>(std::move(words));
}

void Walker::assign(const std::string& name, std::optional<Arg> value) {
  store(name, {std::move(value).value_or(Arg{{hole}})});
}

void Walker::assign(const Arg& assignment) {
  const std::size_t size = name_length(assignment.text);
  if (size == 0 || assignment.text.find('=') == std::string::npos) return;
  const std::string name = assignment.text.substr(0, size);
  if (assignment.text[size] == '=') {
    Arg value = tail_of(assignment, size + 1);
    value.selection = assignment.selection;
    return assign(name, std::move(value));
  }
  const bool appends =
      assignment.text[size] == '+' && variables_.contains(name) && variables_[name]->size() == 1;
  if (!appends) return assign(name, std::nullopt);
  assign(name, Arg{variable(name)[0].text + assignment.text.substr(size + 2)});
}

/// Takes `name=(a b)` and `name+=(c)`. False for any other assignment.
bool Walker::assign_array(const Word& word, const Context& context) {
  if (word.parts.size() != 2 || word.parts[1].kind != Part::Kind::list) return false;
  const std::string& target = word.parts[0].text;
  const std::string name = target.substr(0, name_length(target));
  if (!listed("= +=", std::string_view(target).substr(name.size()))) return false;
  std::vector<Arg> words;
  if (target.ends_with("+=")) {
    const auto found = variables_.find(name);
    words = found != variables_.end() ? *found->second : std::vector<Arg>{{{hole}}};
    spend(words.size() * 8);
  }
  for (const Word& item : word.parts[1].inner[0].words) expand(item, context, words);
  store(name, std::move(words));
  return true;
}

/// Puts `NAME=value` into the environment of later commands. A bare name is taken out of it.
void Walker::export_variable(const Arg& assignment) {
  constexpr std::size_t most_variables = 32;
  constexpr std::size_t longest = 512;
  const std::string prefix = assignment.text.substr(0, name_length(assignment.text)) + "=";
  std::vector<std::string> kept;
  if (place_.environment) kept = *place_.environment;
  std::erase_if(kept, [&](const std::string& other) { return other.starts_with(prefix); });
  if (kept.size() == most_variables) kept.erase(kept.begin());
  if (assignment.text.starts_with(prefix))
    kept.push_back(assignment.text.size() > longest ? prefix + hole : assignment.text);
  for (const std::string& setting : kept) spend(setting.size() / 4 + 1);
  place_.environment = std::make_shared<const std::vector<std::string>>(std::move(kept));
}

/// A new shell has only the variables that were exported.
void Walker::start_shell() {
  if (!spend(8 * variables_.size())) return;
  for (auto& [name, value] : std::exchange(variables_, {}))
    changes_.emplace_back(name, std::move(value));
  place_.refuses_unset = false;
  if (!place_.environment) return;
  for (const std::string& setting : *place_.environment) assign(Arg{setting});
}

void Walker::note_set(const std::string& name) {
  if (name_length(name) > 0 && variable(name)[0].may_be_unset) assign(name, std::nullopt);
}

/// Whoever tests a variable has thought of its being unset.
void Walker::note_tested(const Node& node) {
  for (const Word& word : node.words) {
    for (const Part& part : word.parts) {
      if (part.kind == Part::Kind::variable) note_set(part.text);
    }
  }
}

bool Walker::builtin(std::string_view program, Args arguments, const Context& context) {
  if (listed("export local declare readonly typeset", program)) {
    const Options options(arguments, "");
    for (const Arg& arg : options.operands) {
      assign(arg);
      const std::string name = arg.text.substr(0, name_length(arg.text));
      if (name.empty() || (program != "export" && !options.has("-x"))) continue;
      export_variable({name + "=" + variable(name)[0].text});
    }
  } else if (listed("read unset mapfile readarray getopts", program)) {
    bool reads_files = !listed("unset getopts", program) && context.input != nullptr &&
                       !context.input->files.empty() && spend(context.input->files[0].text.size());
    const Options options(arguments, program == "read" ? "-d -p -t -n -N -u" : "-d -n -O -s -u");
    for (const Arg& name : options.operands) {
      assign(name.text, reads_files ? std::optional(context.input->files[0]) : std::nullopt);
      if (program == "unset") export_variable(name);
      reads_files = false;
    }
  } else if (program == "shift") {
    const std::string_view count = arguments.empty() ? std::string_view("1") : arguments[0].text;
    if (count.size() == 1 && count[0] >= '0' && count[0] <= '9' && !context.repeats) {
      place_.shifted += static_cast<std::size_t>(count[0] - '0');
    } else {
      place_.parameters = nullptr;
    }
  } else if (program == "set") {
    Options options(arguments, "-o", in_front);
    const Arg* const named = options.value("-o");
    if (options.has("-u") || (named != nullptr && named->text == "nounset")) {
      place_.refuses_unset = true;
    }
    if (options.operands.empty() || options.operands[0].text.starts_with('+')) return true;
    place_.parameters = std::make_shared<std::vector<Arg>>(std::move(options.operands));
    place_.shifted = 0;
  } else {
    return false;
  }
  return true;
}

}  // namespace babelci::shell
