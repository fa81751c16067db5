#include "core/text/text.hpp"
#include "handoff/history/rules.hpp"
#include "handoff/report/history.hpp"

namespace babelci::report {
namespace {

constexpr std::size_t short_id = 7;

std::string entry_text(const history::Entry& entry, const Style& style) {
  const Change& change = entry.event.change;
  const std::string what = text::format("{:<12}", entry.what);
  std::string out = text::format("  {} {}\n", entry.blamed ? style.bad(what) : what,
                                 text::printable(origin_of(entry.event)));
  if (!change.after.is_null() && !(change.item && change.item->kind == ItemKind::file)) {
    out += text::format("               {}\n",
                        style.faint("= " + text::excerpt(shown(change.after), 200)));
  }
  return out;
}

std::string log_blame_text(const history::ItemLog& item, const history::Entry& entry,
                           const Style& style) {
  const history::Commit& commit = *entry.event.commit;
  const std::string cure = cure_of(entry.event);
  return text::format(
      "\n{} {} was {} in {}{}\n{}", style.bad("BLAME"), text::excerpt(item.subject, 300),
      entry.what, text::printable(origin_of(entry.event)),
      commit.subject.empty() ? "" : text::format(": {}", text::excerpt(commit.subject)),
      cure.empty() ? "" : "  " + text::printable(cure) + "\n");
}

}  // namespace

std::string origin_of(const history::Event& event) {
  const history::Commit& commit = *event.commit;
  const std::string agent = event.agent.empty() ? "" : ", agent " + event.agent;
  if (commit.id.empty()) return "the working tree" + agent;
  return text::format("{} {} by {}{}", commit.id.substr(0, short_id), commit.date, commit.author,
                      agent);
}

std::string cure_of(const history::Event& event) {
  const Change& change = event.change;
  const bool is_loss = change.rule->verdict == DiffVerdict::refuse ||
                       change.rule == history::gate_rule("earlier-loss-stands");
  if (!is_loss || !event.commit || !change.item || change.before.is_null()) return "";
  return text::format("To undo it: babelci restore {} --from {}", text::shell_word(change.item->id),
                      event.held_in.substr(0, short_id));
}

json::Object event_json(const history::Event& event) {
  json::Object out = change_json(event.change);
  const bool committed = event.commit && !event.commit->id.empty();
  const auto of_commit = [&](std::string history::Commit::*field) {
    return committed ? json::Value((*event.commit).*field) : json::Value();
  };
  out.append("commit", of_commit(&history::Commit::id));
  out.append("author", of_commit(&history::Commit::author));
  out.append("date", of_commit(&history::Commit::date));
  out.append("agent", event.agent.empty() ? json::Value() : json::Value(event.agent));
  return out;
}

std::string log_text(const history::Log& log, const Style& style) {
  std::string out;
  std::string blame;
  for (const history::ItemLog& item : log.items) {
    out += style.strong(text::excerpt(item.subject, 300)) + "\n";
    for (const history::Entry& entry : item.entries) {
      out += entry_text(entry, style);
      if (entry.blamed) blame += log_blame_text(item, entry, style);
    }
  }
  for (const history::Event& event : log.damaged) {
    out += text::format("\n{} The handoff in {} is damaged, and was passed over:\n{}",
                        style.caution("NOTE"), text::printable(origin_of(event)),
                        text::wrap(text::printable(event.change.detail), "  "));
  }
  if (!blame.empty()) return out + blame;
  return out + text::format("{}Nothing is lost or weakened, after {}.\n", out.empty() ? "" : "\n",
                            text::count(log.commits, "commit"));
}

json::Value log_json(const history::Log& log) {
  json::Array items;
  json::Array blamed;
  for (const history::ItemLog& item : log.items) {
    json::Array events;
    for (const history::Entry& entry : item.entries) {
      events.emplace_back(event_json(entry.event)).object()->append("event", entry.what);
      if (entry.blamed) blamed.push_back(events.back());
    }
    items
        .emplace_back(json::Object{{"subject", item.subject},
                                   {"id", item.item ? item.item->id : item.subject}})
        .object()
        ->append("events", std::move(events));
  }
  json::Array damaged;
  for (const history::Event& event : log.damaged) damaged.emplace_back(event_json(event));
  json::Object out{{"schema", "babel-log/0.1"},
                   {"commits", log.commits},
                   {"blamed", blamed},
                   {"damaged", damaged}};
  out.append("items", std::move(items));
  return out;
}

}  // namespace babelci::report
