#include <algorithm>
#include <utility>

#include "guard/shell/walker.hpp"

namespace babelci::shell {
namespace {

constexpr std::size_t not_found = std::string::npos;

/// The alternatives of the first `{a,b}` to close, or none. A range such as `{1..9}` is a hole.
std::vector<std::string> split_braces(const std::string& pattern) {
  std::vector<std::vector<std::size_t>> open;  // For each brace, its place and its commas'.
  for (std::size_t i = 0; i < pattern.size(); ++i) {
    const char c = pattern[i];
    if (c == '\\') ++i;
    if (c == '{') open.push_back({i});
    if (c == ',' && !open.empty()) open.back().push_back(i);
    if (c != '}' || open.empty()) continue;
    std::vector<std::size_t> marks = std::move(open.back());
    open.pop_back();
    const auto with = [&](const std::string& middle) {
      return pattern.substr(0, marks[0]).append(middle).append(pattern, i + 1);
    };
    constexpr std::size_t longest_range = 24;
    const std::size_t length = i - marks[0];
    if (marks.size() == 1) {
      if (length > longest_range || pattern.substr(marks[0], length).find("..") == not_found)
        continue;
      return {with({hole})};
    }
    constexpr std::size_t most_bytes = std::size_t{1} << 22U;
    if (marks.size() * pattern.size() > most_bytes) return {with({hole})};
    marks.push_back(i);
    std::vector<std::string> alternatives;
    for (std::size_t k = 1; k < marks.size(); ++k) {
      alternatives.push_back(with(pattern.substr(marks[k - 1] + 1, marks[k] - marks[k - 1] - 1)));
    }
    return alternatives;
  }
  return {};
}

}  // namespace

/// Gathers a word's pieces into arguments, each held as a glob until the end.
class Walker::Fields {
 public:
  explicit Fields(bool splits) : splits_(splits) {}

  void add_text(std::string_view text, bool quoted) {
    Arg& field = current();
    field.glob += quoted || !splits_ ? escape_glob(text) : std::string(text);
    field.source += text;
    field.wholly_derived = field.wholly_derived && text.empty();
  }

  void add_value(const Arg& value, const Part& part) {
    const bool splits = splits_ && !part.quoted;
    if (splits && !value.computed() && value.glob.empty() && !value.selection) {
      return add_words(value.text);
    }
    Arg& field = current();
    const bool alone = field.glob.empty();
    // A function's parameters are as plain as its caller wrote them.
    const bool handed_on = part.kind == Part::Kind::variable && name_length(part.text) == 0;
    field.derived = field.derived || value.derived || !handed_on;
    field.wholly_derived = field.wholly_derived && (value.wholly_derived || !handed_on);
    field.glob += value.glob.empty() ? escape_glob(value.text) : value.glob;
    field.source += !value.computed()                   ? value.text
                    : part.kind == Part::Kind::variable ? "$" + part.text
                                                        : part.text;
    const bool is_list = part.text == "@" || part.text.find("[@]") != not_found;
    field.may_split = field.may_split || (value.computed() && (splits || is_list));
    field.sets_up = alone && value.sets_up;
    if (alone) field.selection = value.selection;
    if (alone) field.may_be_unset = value.may_be_unset && !part.required;
  }

  void next() {
    if (splits_) {
      open_ = false;
    } else {
      add_text(" ", true);
    }
  }

  std::vector<Arg> fields;

 private:
  Arg& current() {
    if (!std::exchange(open_, true)) fields.push_back({.text = {}, .wholly_derived = true});
    return fields.back();
  }

  void add_words(std::string_view text) {
    for (const char c : text) {
      if (c == ' ' || c == '\t' || c == '\n') {
        next();
        continue;
      }
      Arg& field = current();
      field.derived = true;
      if (c == '\\' || c == '{') field.glob += '\\';
      field.glob += c;
      field.source += c;
    }
  }

  bool splits_;
  bool open_ = false;
};

namespace {

Arg finished(Arg field) {
  field.text = unescape_glob(field.glob);
  if (field.selection && field.text != field.selection->start) field.selection = nullptr;
  if (!has_wildcard(field.glob)) field.glob.clear();
  if (!field.computed() || field.source.find(hole) != not_found) field.source.clear();
  return field;
}

}  // namespace

void Walker::expand_parts(const Word& word, const Context& context, Fields& fields) {
  for (const Part& part : word.parts) {
    if (!spend(part.kind == Part::Kind::text ? part.text.size() : 1)) return;
    if (part.kind != Part::Kind::text) {
      const std::vector<Arg> values = value_of(part, context);
      for (const Arg& value : values) {
        if (&value != values.data()) fields.next();
        if (spend(value.text.size() + 1)) fields.add_value(value, part);
      }
      continue;
    }
    std::string_view text = part.text;
    if (&part == word.parts.data() && !part.quoted) {
      const std::size_t name = name_length(text);
      const std::size_t start = name > 0 && text.substr(name, 1) == "=" ? name + 1 : 0;
      const std::string_view rest = text.substr(start);
      if (rest == "~" || rest.starts_with("~/")) {
        fields.add_text(text.substr(0, start), true);
        fields.add_text(variable("HOME")[0].text, true);
        text = rest.substr(1);
      }
    }
    fields.add_text(text, part.quoted);
  }
}

void Walker::expand(const Word& word, const Context& context, std::vector<Arg>& out) {
  const std::string_view plain = word.plain();
  if (!plain.empty() && plain.find_first_of("*?[{~") == not_found) {
    if (spend(plain.size())) out.push_back({std::string(plain)});
    return;
  }
  Fields fields(true);
  expand_parts(word, context, fields);
  std::vector<Arg>& waiting = fields.fields;
  std::reverse(waiting.begin(), waiting.end());
  while (!waiting.empty()) {
    Arg field = std::move(waiting.back());
    waiting.pop_back();
    std::vector<std::string> alternatives = split_braces(field.glob);
    if (alternatives.empty()) {
      out.push_back(finished(std::move(field)));
      continue;
    }
    if (alternatives.size() > 1) field.source.clear();
    for (; !alternatives.empty(); alternatives.pop_back()) {
      if (!spend(alternatives.back().size() + 16)) return;
      field.glob = std::move(alternatives.back());
      waiting.push_back(field);
    }
  }
}

Arg Walker::expand_whole(const Word& word, const Context& context) {
  Fields fields(false);
  expand_parts(word, context, fields);
  return fields.fields.empty() ? Arg() : finished(std::move(fields.fields[0]));
}

std::vector<Arg> Walker::value_of(const Part& part, const Context& context) {
  if (part.kind == Part::Kind::variable) {
    std::vector<Arg> words = variable(part.text);
    if (part.required) note_set(part.text);
    return words;
  }
  if (part.kind == Part::Kind::opaque && part.inner.empty()) {
    if (auto words = parameter(part.text)) return std::move(*words);
  }
  Feed output;
  for (const Node& node : part.inner) {
    const Subshell subshell(*this);
    Context inside = context.aside();
    inside.in_string = false;
    output = walk(node, inside);
  }
  if (part.kind == Part::Kind::command && !output.files.empty()) return std::move(output.files);
  if (part.kind != Part::Kind::command || !output.text) {
    return {{.text = {hole}, .sets_up = output.sets_up}};
  }
  output.text->erase(output.text->find_last_not_of('\n') + 1);
  return {{std::move(*output.text)}};
}

}  // namespace babelci::shell
