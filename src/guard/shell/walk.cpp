#include <algorithm>
#include <utility>

#include "core/text/text.hpp"
#include "guard/shell/walker.hpp"

namespace babelci::shell {
namespace {

Script parse_as(Dialect dialect, std::string_view text) {
  return dialect == Dialect::posix ? parse(text) : parse_powershell(text);
}

bool is_assignment(const Word& word) {
  if (word.parts.empty() || word.parts[0].kind != Part::Kind::text || word.parts[0].quoted) {
    return false;
  }
  const std::string_view text = word.parts[0].text;
  const std::string_view rest = text.substr(name_length(text));
  if (rest.size() == text.size()) return false;
  if (!rest.starts_with('[')) return rest.starts_with('=') || rest.starts_with("+=");
  return std::any_of(word.parts.begin(), word.parts.end(), [](const Part& part) {
    return part.text.find("]=") != std::string::npos || part.text.find("]+=") != std::string::npos;
  });
}

}  // namespace

Reading read(std::string_view script, const Surroundings& surroundings, Wrappers wrappers,
             Dialect dialect) {
  if (script.size() > longest_script) return {{}, {"it is longer than 4 MiB"}};
  return Walker(surroundings, wrappers, script.size()).read(script, dialect);
}

// Variables, loops and functions can multiply a script, so the work is held to a multiple of it.
Walker::Walker(const Surroundings& surroundings, Wrappers wrappers, std::size_t script_size)
    : surroundings_(surroundings),
      wrappers_(wrappers),
      switches_(surroundings),
      work_left_(1'000'000 + 64 * script_size),
      unrolling_stops_at_(work_left_ / 4 * 3),
      arguments_left_(250'000 + script_size) {
  place_.folders = {{surroundings.folder}};
}

Reading Walker::read(std::string_view script, Dialect dialect) {
  Script& parsed = scripts_.emplace_back(parse_as(dialect, script));
  if (!parsed.error.empty()) cannot_read(parsed.error);
  walk(parsed.root, {.decides_exit = true, .dialect = dialect});
  // A host may keep its shell alive, and a later command could call them.
  for (auto& [name, function] : functions_) {
    if (!function.called) call(function, {}, {.repeats = true});
  }
  settle_loads();
  return std::move(reading_);
}

Walker::Subshell::Subshell(Walker& walker)
    : walker_(walker), place_(walker.place_), changes_(walker.changes_.size()) {}

Walker::Subshell::~Subshell() {
  walker_.place_ = std::move(place_);
  for (auto& changes = walker_.changes_; changes.size() > changes_; changes.pop_back()) {
    auto& [name, earlier] = changes.back();
    if (earlier) {
      walker_.variables_[name] = std::move(earlier);
    } else {
      walker_.variables_.erase(name);
    }
  }
}

void Walker::cannot_read(std::string reason) {
  std::vector<std::string>& reasons = reading_.unreadable;
  if (reasons.size() < 3 && std::find(reasons.begin(), reasons.end(), reason) == reasons.end()) {
    reasons.push_back(std::move(reason));
  }
}

bool Walker::spend(std::size_t work) {
  work_left_ -= std::min(work, work_left_);
  if (work_left_ == 0) cannot_read("it expands to too much");
  return work_left_ > 0;
}

void Walker::admit(const std::vector<Folder>& folders) {
  constexpr std::size_t most_folders = 6;
  for (const Folder& folder : folders) {
    const bool known = std::any_of(place_.folders.begin(), place_.folders.end(),
                                   [&](const Folder& ours) { return ours.path == folder.path; });
    if (!known && place_.folders.size() < most_folders) place_.folders.push_back(folder);
  }
}

Feed Walker::walk(const Node& node, Context context) {
  if (++context.depth > 4 * deepest_nesting) cannot_read("it nests too deeply");
  if (context.depth > 4 * deepest_nesting || !spend(8)) return {};
  if (node.negated || node.background) context.decides_exit = false;
  std::optional<Subshell> subshell;
  if (node.background || node.kind == Node::Kind::subshell) subshell.emplace(*this);
  return node.redirects.empty() ? walk_kind(node, context) : redirected(node, context);
}

Feed Walker::walk_kind(const Node& node, const Context& context) {
  if (node.kind != Node::Kind::simple && node.kind != Node::Kind::each) {
    for (const Word& word : node.words) expand_whole(word, context);
  }
  switch (node.kind) {
    case Node::Kind::simple: return simple(node, context);
    case Node::Kind::sequence:
    case Node::Kind::subshell: return sequence(node, context);
    case Node::Kind::chain: return chain(node, context);
    case Node::Kind::pipeline: return pipeline(node, context);
    case Node::Kind::branches: branches(node, context); break;
    case Node::Kind::each: return each(node, context);
    case Node::Kind::loop: {
      Context inside = context.aside();
      inside.repeats = true;
      sequence(node, inside);
      break;
    }
    case Node::Kind::function: {
      Function& function = functions_[node.name];
      function.body = &node.children.front();
      function.called = false;
      break;
    }
    case Node::Kind::test: note_tested(node); break;
  }
  return {};
}

Feed Walker::sequence(const Node& node, const Context& context) {
  Feed whole;
  for (const Node& child : node.children) {
    admit(std::exchange(place_.fallback, {}));
    Feed output = walk(child, &child == &node.children.back() ? context : context.aside());
    if (node.children.size() == 1) return output;
    whole.some_text += output.known_text();
  }
  return whole;
}

Feed Walker::chain(const Node& node, const Context& context) {
  Feed whole;
  for (const Node& child : node.children) {
    const Context inside = &child == &node.children.back() ? context : context.aside();
    if (!child.after_failure) {
      whole.some_text += walk(child, inside).known_text();
      continue;
    }
    const std::vector<Folder> on_success = place_.folders;
    admit(std::exchange(place_.fallback, {}));
    walk(child, inside);
    // After `cd x || exit`, only success goes on.
    const std::vector<Folder> on_failure = std::exchange(place_.folders, on_success);
    if (reading_.steps.empty() || reading_.steps.back().argv.empty() ||
        !listed("exit return continue break", reading_.steps.back().argv[0].text)) {
      admit(on_failure);
    }
  }
  return whole;
}

Feed Walker::pipeline(const Node& node, const Context& context) {
  Feed feed;
  const std::size_t first = reading_.steps.size();
  for (const Node& child : node.children) {
    const Subshell subshell(*this);
    Context inside = &child == &node.children.back() ? context : context.aside();
    if (&child != &node.children.front()) inside.input = &feed;
    feed = walk(child, inside);
    feed.piped = true;
    spare_names(first);
  }
  if (reading_.steps.size() > first && keeps_input_to_itself(reading_.steps.back().argv)) {
    change_use(first, Use::shows, std::nullopt);
  }
  return feed;
}

void Walker::branches(const Node& node, const Context& context) {
  for (std::size_t i = 0; i + 1 < node.children.size(); i += 2) {
    walk(node.children[i], context.aside());
    const std::vector<Folder> before = place_.folders;
    walk(node.children[i + 1], context.aside());
    admit(std::exchange(place_.folders, before));
  }
}

Feed Walker::each(const Node& node, const Context& context) {
  std::vector<Arg> values;
  for (const Word& word : node.words) expand(word, context, values);
  if (values.empty()) values.push_back({std::string(1, hole)});
  Context inside = context.aside();
  Feed whole;
  for (Arg& value : values) {
    const bool last_turn = work_left_ < unrolling_stops_at_;
    inside.repeats =
        context.repeats || last_turn || value.computed() || value.selection || !value.glob.empty();
    assign(node.name, last_turn ? std::nullopt : std::optional(std::move(value)));
    whole.some_text += walk(node.children.front(), inside).known_text();
    if (last_turn) break;
  }
  return whole;
}

Feed Walker::simple(const Node& node, const Context& context) {
  const std::size_t first = reading_.steps.size();
  const bool only_assigns = std::all_of(node.words.begin(), node.words.end(), is_assignment);
  std::vector<Arg> assignments;
  std::vector<Arg> argv;
  for (const Word& word : node.words) {
    const bool declares =
        !argv.empty() && listed("export local declare readonly typeset", argv[0].text);
    if (!(argv.empty() || declares) || !is_assignment(word)) {
      expand(word, context, argv);
    } else if (!assign_array(word, context)) {
      std::vector<Arg>& words = declares ? argv : assignments;
      const std::size_t computing = reading_.steps.size();
      words.push_back(expand_whole(word, context));
      if (!only_assigns) continue;
      assign(words.back());
      if (words.back().computed()) note_assigned(words.back(), computing);
    }
  }
  if (!assignments.empty() ||
      (!argv.empty() && listed("export local declare readonly env eval", argv[0].text))) {
    change_use(first, Use::shows, Use::loads);
  }
  if (argv.empty()) return {};
  if (listed("[ test", argv[0].text)) note_tested(node);

  const Environment outer = place_.environment;
  for (const Arg& assignment : assignments) export_variable(assignment);
  Feed output;
  const auto function = functions_.find(argv[0].text);
  if (function == functions_.end() || function->second.running) {
    output = run(argv, context);
  } else {
    call(function->second, after(argv, 1), context);
  }
  if (!reading_.steps.empty()) spare_names(std::max(first, reading_.steps.size() - 1));
  if (!assignments.empty()) place_.environment = outer;
  return output;
}

void Walker::call(Function& function, Args arguments, const Context& context) {
  auto parameters = std::exchange(
      place_.parameters, std::make_shared<std::vector<Arg>>(arguments.begin(), arguments.end()));
  const std::size_t shifted = std::exchange(place_.shifted, 0);
  function.called = function.running = true;
  walk(*function.body, context);
  function.running = false;
  place_.parameters = std::move(parameters);
  place_.shifted = shifted;
}

void Walker::run_text(const Arg& script, Context context) {
  if (!spend(4 * script.text.size())) return;
  Script& parsed = scripts_.emplace_back(parse_as(context.dialect, script.text));
  if (!parsed.error.empty()) cannot_read(parsed.error);
  context.derived = context.derived || script.wholly_derived;
  context.in_string = true;
  context.depth += 4;
  walk(parsed.root, context);
}

}  // namespace babelci::shell
