#include <algorithm>
#include <utility>

#include "guard/shell/walker.hpp"

namespace babelci::shell {

/// Gathers a word's pieces into arguments, each held as a glob until the end.
class Walker::Fields {
 public:
  explicit Fields(bool splits) : splits_(splits) {}

  void add_text(std::string_view text, bool quoted) {
    Arg& field = text.empty() ? current() : lengthened();
    field.glob += quoted || !splits_ ? escape_glob(text) : std::string(text);
    field.source += text;
    field.wholly_derived = field.wholly_derived && text.empty();
  }

  void add_value(const Arg& value, const Part& part) {
    const bool splits = splits_ && !part.quoted;
    if (splits && !value.computed() && value.glob.empty() && !value.selection) {
      return add_words(value.text);
    }
    Arg& field = lengthened();
    const bool alone = field.glob.empty();
    const bool is_assigned = !splits_ && value.glob.empty() && field.glob.ends_with('=') &&
                             name_length(field.glob) + 1 == field.glob.size();
    if (alone || is_assigned || field.glob == "./") field.selection = value.selection;
    // A function's parameters are as plain as its caller wrote them.
    const bool handed_on = part.kind == Part::Kind::variable && name_length(part.text) == 0;
    field.derived = field.derived || value.derived || !handed_on;
    field.wholly_derived = field.wholly_derived && (value.wholly_derived || !handed_on);
    field.glob += value.glob.empty() ? escape_glob(value.text) : value.glob;
    field.source += !value.computed()                   ? value.text
                    : part.kind == Part::Kind::variable ? "$" + part.text
                                                        : part.text;
    const bool is_list = part.text == "@" || part.text.find("[@]") != std::string::npos;
    field.may_split = field.may_split || (value.computed() && (splits || is_list));
    field.sets_up = alone && value.sets_up;
    if (alone) field.may_be_unset = value.may_be_unset && !part.required;
    if (!field.selection && is_some_below(value)) end_below(field);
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

  /// With more after it, a list of files names some unknown path below its start.
  Arg& lengthened() {
    Arg& field = current();
    if (std::exchange(field.selection, nullptr)) end_below(field);
    return field;
  }

  static void end_below(Arg& field) {
    field.glob += {'/', hole};
    field.source += hole;
  }

  void add_words(std::string_view text) {
    for (const char c : text) {
      if (c == ' ' || c == '\t' || c == '\n') {
        next();
        continue;
      }
      Arg& field = lengthened();
      field.derived = true;
      if (c == '\\') field.glob += '\\';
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
  if (!has_wildcard(field.glob)) field.glob.clear();
  if (!field.computed() || field.source.find(hole) != std::string::npos) field.source.clear();
  return field;
}

}  // namespace

void Walker::expand_pieces(const Pieces& pieces, const Context& context, Fields& fields) {
  for (const Piece& piece : pieces) {
    if (piece.part == nullptr) {
      fields.add_text({&hole, 1}, true);
      continue;
    }
    const Part& part = *piece.part;
    if (!spend(part.kind == Part::Kind::text ? piece.text.size() : 1)) return;
    if (part.kind != Part::Kind::text) {
      const std::vector<Arg> values = value_of(part, context);
      for (const Arg& value : values) {
        if (&value != values.data()) fields.next();
        if (spend(value.text.size() + 1)) fields.add_value(value, part);
      }
      continue;
    }
    std::string_view text = piece.text;
    if (&piece == pieces.data() && !part.quoted) {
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
  if (!plain.empty() && plain.find_first_of("*?[{~") == std::string::npos) {
    if (spend(plain.size())) out.push_back({std::string(plain)});
    return;
  }
  const auto take = [&](const Pieces& pieces) {
    Fields fields(true);
    expand_pieces(pieces, context, fields);
    for (Arg& field : fields.fields) out.push_back(finished(std::move(field)));
  };
  expand_braces(word, take, [this](std::size_t work) { return spend(work); });
}

Arg Walker::expand_whole(const Word& word, const Context& context) {
  Fields fields(false);
  expand_pieces(pieces_of(word), context, fields);
  return fields.fields.empty() ? Arg() : finished(std::move(fields.fields[0]));
}

Feed Walker::output_of(const Part& part, const Context& context) {
  Feed output;
  for (const Node& node : part.inner) {
    const Subshell subshell(*this);
    Context inside = context.aside();
    inside.in_string = false;
    output = walk(node, inside);
  }
  return output;
}

std::vector<Arg> Walker::value_of(const Part& part, const Context& context) {
  if (part.kind == Part::Kind::variable) {
    std::vector<Arg> words = variable(part.text);
    if (part.required) note_set(part.text);
    if (part.quoted && part.text == "*" && words.size() != 1) return {joined(words)};
    return words;
  }
  if (part.kind == Part::Kind::opaque && part.inner.empty()) {
    if (auto words = parameter(part.text)) return std::move(*words);
  }
  Feed output = output_of(part, context);
  if (part.kind == Part::Kind::command && !output.files.empty()) return std::move(output.files);
  if (part.kind != Part::Kind::command || !output.text) {
    return {{.text = {hole}, .sets_up = output.sets_up}};
  }
  output.text->erase(output.text->find_last_not_of('\n') + 1);
  return {{std::move(*output.text)}};
}

}  // namespace babelci::shell
