#include "front/setup/preview.hpp"

#include <algorithm>

#include "core/base/try.hpp"
#include "core/command/output.hpp"
#include "core/command/picker.hpp"
#include "core/text/text.hpp"
#include "guard/report/rules.hpp"
#include "guard/rules/packs.hpp"

namespace babelci::setup {
namespace {

using notes::Change;
using Kind = Change::Kind;

struct KindWords {
  std::string_view name;
  std::string_view heading;
};

constexpr KindWords kind_words[] = {{"rule", "Rules from your notes"},
                                    {"stale-rule", "Rules to end, because the notes have changed"},
                                    {"pack", "Packs"},
                                    {"exemption", "What a pack would stop, but your notes allow"},
                                    {"stale-exemption", "What your notes no longer allow"}};

const KindWords& words_for(Kind kind) { return kind_words[static_cast<std::size_t>(kind)]; }

std::string place_of(std::string_view file, std::size_t line) {
  return text::printable(line == 0 ? std::string(file) : text::format("{}:{}", file, line));
}

std::string sentence_line(const Change& change, const report::Style& style) {
  if (change.file.empty()) return "";
  return text::format("  {}  {}\n", style.strong(place_of(change.file, change.line)),
                      text::excerpt(change.text, 200));
}

std::string past_of(const Change& change, const Replay& replay) {
  if (replay.calls == 0 || (change.kind != Kind::rule && change.kind != Kind::pack)) return "";
  const auto tally = replay.tallies.find(change.id);
  if (tally == replay.tallies.end()) return change.kind == Kind::rule ? " [0 past calls]" : "";
  return text::format(" [{}, such as `{}`]", text::count(tally->second.calls, "past call"),
                      tally->second.example);
}

std::string change_line(const Change& change, const Replay& replay) {
  if (change.kind == Kind::pack)
    return text::format("  {:<10} {}{}\n", change.id, guard::find_pack(change.id)->summary(),
                        past_of(change, replay));
  if (change.kind == Kind::exemption) return text::format("    lets it past {}\n", change.id);
  if (change.kind == Kind::stale_exemption)
    return text::format("  {} applies again to {}\n", change.id,
                        text::excerpt(json::compact(change.value)));
  if (change.kind == Kind::stale_rule)
    return text::format("    ends rule {}\n", text::excerpt(change.id));
  return text::format("    {}{}\n", report::rule_phrase(notes::contract_of(change.value)->rules[0]),
                      past_of(change, replay));
}

std::string changes_text(const Preview& preview, const report::Style& style) {
  std::string out;
  const Change* previous = nullptr;
  for (const Change& change : preview.changes) {
    const bool is_new_kind = previous == nullptr || previous->kind != change.kind;
    if (is_new_kind) out += style.strong(words_for(change.kind).heading) + "\n";
    if (is_new_kind || previous->text != change.text) out += sentence_line(change, style);
    out += change_line(change, preview.replay);
    previous = &change;
  }
  return out;
}

std::string left_out_text(const Preview& preview, bool lists_all, const report::Style& style) {
  constexpr std::size_t most_shown = 10;
  std::string out;
  std::size_t shown = 0;
  for (const notes::Compiled& sentence : preview.left_out) {
    if (!lists_all && (sentence.obstacle.empty() || shown == most_shown)) continue;
    ++shown;
    out += text::format("  {}  {}\n", style.strong(place_of(sentence.file, sentence.line)),
                        text::excerpt(sentence.text, 200));
    if (!sentence.obstacle.empty())
      out += text::format("    left out: {}\n", text::printable(sentence.obstacle));
  }
  if (const std::size_t rest = preview.left_out.size() - shown; rest > 0) {
    out += text::format("  {} that gave no rule. --verbose lists {}.\n",
                        text::count(rest, shown > 0 ? "more sentence" : "sentence"),
                        rest == 1 ? "it" : "them");
  }
  return out.empty() ? out : style.strong("Not enforced") + "\n" + out;
}

std::string replay_line(const Preview& preview) {
  const Replay& replay = preview.replay;
  if (replay.calls == 0) return "";
  return text::format(
      "Past calls are those that each would have stopped or warned of, among {} in {}{}.\n",
      replay.calls, replay.is_partial ? "the newest " : "",
      text::count(replay.sessions, "session"));
}

std::string preview_text(const Preview& preview, bool is_verbose, const report::Style& style) {
  std::string out = changes_text(preview, style);
  if (!preview.changes.empty() || is_verbose) out += left_out_text(preview, is_verbose, style);
  if (!preview.steps.empty())
    out += style.strong(preview.changes.empty() ? "It will" : "It will also") + "\n";
  for (const std::string& step : preview.steps) out += text::format("  {}\n", step);
  out += replay_line(preview);
  for (const std::string& remark : preview.remarks) out += remark + "\n";
  return out;
}

json::Value preview_json(const Preview& preview, bool is_written,
                         const std::vector<std::string>& closing) {
  json::Array changes;
  for (const Change& change : preview.changes) {
    json::Object entry{
        {"kind", words_for(change.kind).name}, {"id", change.id}, {"value", change.value}};
    if (!change.file.empty())
      entry.set("source",
                json::Object{{"file", change.file}, {"line", change.line}, {"text", change.text}});
    const auto tally = preview.replay.tallies.find(change.id);
    entry.set("past_calls", tally == preview.replay.tallies.end() ? 0 : tally->second.calls);
    changes.emplace_back(std::move(entry));
  }
  json::Array left_out;
  for (const notes::Compiled& one : preview.left_out)
    left_out.emplace_back(json::Object{
        {"file", one.file}, {"line", one.line}, {"text", one.text}, {"obstacle", one.obstacle}});
  return json::Object{{"schema", "babel-setup/0.1"},
                      {"written", is_written},
                      {"changes", changes},
                      {"left_out", left_out},
                      {"replayed", json::Object{{"sessions", preview.replay.sessions},
                                                {"calls", preview.replay.calls}}},
                      {"steps", preview.steps},
                      {"remarks", preview.remarks},
                      {"next", closing}};
}

Result<bool> ask_user(Preview& preview, bool can_pick, os::Console& console) {
  const char answer = TRY(can_pick ? app::ask(console, "Go ahead? [Y]es, [p]ick, [n]o:", "ypn")
                                   : app::ask(console, "Go ahead? [Y]es, [n]o:", "yn"));
  app::Picker picker(console);
  for (std::size_t i = 0; answer == 'p' && i < preview.changes.size(); ++i) {
    Change& change = preview.changes[i];
    change.is_accepted = TRY(picker.accepts(sentence_line(change, console.style()) +
                                            change_line(change, preview.replay)));
  }
  return answer != 'n';
}

}  // namespace

Result<app::Exit> confirm_and_run(
    Preview& preview, const std::function<Result<std::vector<std::string>>()>& carry_out,
    const app::Arguments& arguments, os::Console& console) {
  const bool is_json = arguments.has("--json");
  if (!is_json) console.out(preview_text(preview, arguments.has("--verbose"), console.style()));
  const bool can_ask = !is_json && !console.is_capturing() && os::input_is_terminal();
  bool goes_ahead = arguments.has("--yes");
  if (!goes_ahead && can_ask && !preview.is_empty())
    goes_ahead =
        TRY(ask_user(preview, !preview.changes.empty() && !arguments.has("--user"), console));

  std::vector<std::string> closing{can_ask ? "Nothing was written."
                                           : "Nothing was written. To go ahead, add --yes."};
  if (preview.is_empty()) {
    closing = {"Nothing to change."};
  } else if (goes_ahead) {
    closing = TRY(carry_out());
  }
  TRY(app::show({[&](const report::Style&) { return text::join(closing, "\n") + "\n"; },
                 [&] { return preview_json(preview, goes_ahead && !preview.is_empty(), closing); }},
                arguments, console));
  return app::Exit::pass;
}

}  // namespace babelci::setup
