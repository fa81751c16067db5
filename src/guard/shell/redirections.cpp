// Redirections, and whether what a command reads is seen in the end.

#include <algorithm>
#include <utility>

#include "core/text/text.hpp"
#include "guard/shell/patch.hpp"
#include "guard/shell/walker.hpp"

namespace babelci::shell {
namespace {

bool names_descriptor(std::string_view text) {
  return text.find_first_not_of(std::string_view("0123456789-\0", 12)) == std::string_view::npos;
}

bool has_load(const Step& step) {
  return std::any_of(step.reads.begin(), step.reads.end(),
                     [](const Read& read) { return read.use == Use::loads; });
}

}  // namespace

Feed Walker::redirected(const Node& node, Context context) {
  Feed input;
  std::vector<Arg> sources;
  std::vector<Arg> others;
  std::vector<Arg> outputs;
  Change::Replaces replaces = Change::Replaces::everything;
  bool is_discarded = false;
  for (const Redirect& redirect : node.redirects) {
    if (redirect.kind == Redirect::Kind::document) {
      const Arg document = expand_whole(*redirect.word, context);
      input = {.piped = true, .text = document.text};
      if (document.selection) input.files = {document};
      context.input = &input;
      continue;
    }
    if (const std::vector<Part>& parts = redirect.word->parts;
        redirect.kind == Redirect::Kind::read && parts.size() == 1 &&
        parts[0].kind == Part::Kind::process) {
      input = {.piped = true, .files = output_of(parts[0], context).files};
      context.input = &input;
      continue;
    }
    std::vector<Arg> files;
    expand(*redirect.word, context, files);
    if (files.empty()) continue;
    if (redirect.kind == Redirect::Kind::read) {
      input = {.source = files[0]};
      context.input = &input;
      if (!names_descriptor(files[0].text)) sources.push_back(files[0]);
    } else if (listed("/dev/null /dev/stdout /dev/stderr /dev/tty", files[0].text)) {
      is_discarded = is_discarded || (redirect.is_standard && files[0].text == "/dev/null");
    } else if (redirect.kind != Redirect::Kind::duplicate || !names_descriptor(files[0].text)) {
      std::vector<Arg>& list = redirect.is_standard ? outputs : others;
      list.insert(list.end(), files.begin(), files.end());
      if (redirect.kind == Redirect::Kind::append) replaces = Change::Replaces::lines;
    }
  }

  // The files open where the command starts, whatever it then does to the folder.
  const std::size_t first = reading_.steps.size();
  const bool opens_files = !sources.empty() || !outputs.empty() || !others.empty();
  std::size_t output_count = 0;
  if (opens_files) {
    reading_.steps.push_back({.argv = {},
                              .folder = place_.folders[0].path,
                              .branch = switches_.branch_for({}, place_.folders[0].path),
                              .number = first});
    add_paths(first, outputs, {});
    output_count = reading_.steps[first].writes.size();
    add_paths(first, others, {});
    add_paths(first, sources, {.use = Use::shows});
  }
  Feed output = walk_kind(node, context);
  if (output_count > 0 && spend(output.known_text().size())) {
    const Changes changes = one_change(output.as_change(replaces));
    for (std::size_t i = 0; i < output_count; ++i)
      reading_.steps[first].writes[i].changes = changes;
  }
  if (opens_files) hand_over(first, node.kind == Node::Kind::simple);
  if (!sources.empty() && node.kind == Node::Kind::simple) spare_names(reading_.steps.size() - 1);
  if (!outputs.empty()) change_use(first, Use::shows, Use::copies);
  if (is_discarded) change_use(first, Use::shows, std::nullopt);
  return outputs.empty() && !is_discarded ? output : Feed();
}

/// Gives the files of a redirection to the command that it belongs to.
void Walker::hand_over(std::size_t redirection, bool to_command) {
  std::vector<Step>& steps = reading_.steps;
  std::size_t owner = redirection;
  for (std::size_t i = redirection + 1; to_command && i < steps.size(); ++i) {
    if (!steps[i].transparent && !steps[i].guarded && !steps[i].implied) owner = i;
  }
  Step& opening = steps[redirection];
  opening.transparent = steps.size() > redirection + 1 || opening.writes.empty();
  opening.only_writes = true;
  if (owner == redirection) return;
  for (Write& write : std::exchange(opening.writes, {})) {
    steps[owner].writes.push_back(std::move(write));
  }
  for (Read& read : std::exchange(opening.reads, {})) {
    if (!keeps_input_to_itself(steps[owner].argv)) steps[owner].reads.push_back(std::move(read));
  }
}

/// For the reads of a step and all later ones. With no new use, they do not count.
void Walker::change_use(std::size_t first_step, Use from, std::optional<Use> to) {
  for (Step& step : std::span(reading_.steps).subspan(first_step)) {
    if (!to) std::erase_if(step.reads, [&](const Read& read) { return read.use == from; });
    for (Read& read : step.reads) {
      if (read.use == from) read.use = *to;
    }
  }
}

/// Drops the reads of files of settings, from a step on, once the latest step has hidden the
/// values.
void Walker::spare_names(std::size_t first_step) {
  if (reading_.steps.size() <= first_step || !hides_values(reading_.steps.back().argv)) return;
  spend(reading_.steps.size() - first_step);
  for (Step& step : std::span(reading_.steps).subspan(first_step)) {
    std::erase_if(step.reads, [](const Read& read) {
      const std::string_view name = base_name(read.path);
      return read.use == Use::shows && (name.find(".env") != std::string::npos || name == ".npmrc");
    });
  }
}

/// Whether the word holds a variable that is spelt as those of the environment are, and is not the
/// text's or the shell's own.
bool Walker::holds_setting(const Arg& word) const {
  const std::vector<std::string_view> expansions = text::split(word.source, '$');
  return std::any_of(expansions.begin() + 1, expansions.end(), [&](std::string_view rest) {
    // `${NAME:+set}` tells only whether it is there.
    if (rest.starts_with('{') && rest.find(":+") == std::string_view::npos) rest.remove_prefix(1);
    const std::string_view name = rest.substr(0, name_length(rest));
    if (name.empty() || name[0] < 'A' || name[0] > 'Z' ||
        listed("PIPESTATUS SECONDS RANDOM PATH USER", name))
      return false;
    const auto own = may_hold_setting_.find(name);
    return own == may_hold_setting_.end() || own->second;
  });
}

/// The steps from `first_step` on have computed the value.
void Walker::note_assigned(const Arg& assignment, std::size_t first_step) {
  const std::span<const Step> steps = std::span(reading_.steps).subspan(first_step);
  const bool may_hold =
      holds_setting(assignment) ||
      std::any_of(steps.begin(), steps.end(), [](const Step& step) { return !step.reads.empty(); });
  may_hold_setting_[assignment.text.substr(0, name_length(assignment.text))] |= may_hold;
}

bool Walker::prints_variables(const Step& step) const {
  const std::string_view program = program_name(step.argv[0].text);
  if (listed("echo printf", program)) {
    return std::any_of(step.argv.begin(), step.argv.end(),
                       [this](const Arg& arg) { return holds_setting(arg); });
  }
  return program == "printenv" || (listed("env set export declare", program) &&
                                   (step.argv.size() == 1 || step.argv[1].text == "-p"));
}

/// Settings that are loaded for a program reach nobody. They count as read if the text goes on to
/// print variables, or leaves them in the shell for the next call.
void Walker::settle_loads() {
  const std::vector<Step>& steps = reading_.steps;
  const auto first = std::find_if(steps.begin(), steps.end(), has_load);
  bool is_used = false;
  bool is_printed = false;
  for (auto step = first; step != steps.end(); ++step) {
    if (step->argv.empty() || step->transparent || step->implied || has_load(*step)) continue;
    is_printed = is_printed || prints_variables(*step);
    is_used = is_used || !listed("set export echo printf eval xargs grep sed cut tr head tail awk",
                                 program_name(step->argv[0].text));
  }
  if (is_used && !is_printed) change_use(0, Use::loads, std::nullopt);
}

}  // namespace babelci::shell
