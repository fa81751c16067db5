#include "front/hooks/reminders.hpp"

#include <algorithm>

#include "core/crypto/sha256.hpp"
#include "core/os/checkout.hpp"
#include "core/os/file.hpp"
#include "core/os/system.hpp"
#include "core/text/text.hpp"
#include "guard/notes/compile.hpp"
#include "guard/notes/prompt.hpp"
#include "guard/rules/matching.hpp"

namespace babelci::hooks {
namespace {

constexpr std::string_view reminders_suffix = ".reminders.json";
constexpr std::string_view reminders_schema = "babel-reminders/1";
constexpr std::size_t most_reminders = 50;
constexpr std::size_t most_denials_kept = 100;

struct Reminders {
  std::vector<notes::Reminder> limits;
  std::vector<std::string> denied;  ///< A digest of each call that was denied once.
};

/// A file that is absent, damaged or of a later version holds none.
Reminders load_reminders(const SessionStore& store) {
  const Result<std::string> text = os::read_file(store.file(reminders_suffix));
  const Result<json::Value> record = text ? json::parse(*text) : text.error();
  Reminders reminders;
  if (!record || (*record)["schema"].text() != reminders_schema) return reminders;
  for (const json::Value& one : (*record)["limits"].items())
    reminders.limits.push_back(
        {one["rule"], json::text_of(one["words"]), json::text_of(one["topic"])});
  for (const json::Value& digest : (*record)["denied"].items())
    reminders.denied.push_back(json::text_of(digest));
  return reminders;
}

template <class Item>
std::vector<Item> newest(const std::vector<Item>& items, std::size_t most) {
  return {items.end() - static_cast<std::ptrdiff_t>(std::min(most, items.size())), items.end()};
}

Status save_reminders(const SessionStore& store, const Reminders& reminders) {
  json::Array limits;
  for (const notes::Reminder& one : newest(reminders.limits, most_reminders))
    limits.emplace_back(
        json::Object{{"rule", one.rule}, {"words", one.words}, {"topic", one.topic}});
  return store.write(
      reminders_suffix,
      json::compact(json::Object{{"schema", reminders_schema},
                                 {"limits", limits},
                                 {"denied", newest(reminders.denied, most_denials_kept)}}));
}

/// Where the paths in a prompt are read from.
std::string root_of(const Occasion& occasion) {
  if (!occasion.projects.empty()) return occasion.projects.back().root;
  const std::string& start = occasion.origin.empty() ? occasion.folder : occasion.origin;
  const std::optional<os::Checkout> checkout = os::find_checkout(start);
  return checkout ? checkout->top : start;
}

const notes::Reminder* first_broken(const Reminders& reminders, const Occasion& occasion,
                                    const guard::Action& action) {
  const app::RealDisk disk;
  const app::RealWorkspace workspace;
  const shell::Surroundings around{
      occasion.folder, root_of(occasion), os::environment("HOME").value_or(""), disk, {},
      &workspace};
  guard::Subject subject(action, around);
  for (const notes::Reminder& one : reminders.limits) {
    const Result<guard::Contract> contract = notes::contract_of(one.rule);
    if (!contract) continue;
    for (const guard::Hit& hit : subject.hits(contract->rules.front())) {
      if (hit.match == guard::Match::yes) return &one;
    }
  }
  return nullptr;
}

}  // namespace

Status follow_reminders(const Occasion& occasion, std::string_view prompt) {
  const SessionStore store = occasion.store();
  Reminders reminders = load_reminders(store);
  const std::size_t lifted = std::erase_if(reminders.limits, [&](const notes::Reminder& one) {
    return notes::lifts(prompt, one.topic);
  });
  const app::RealDisk disk;
  const std::string root = root_of(occasion);
  const std::vector<notes::Reminder> fresh =
      notes::reminders_in(prompt, {root, root, os::environment("HOME").value_or(""), disk});
  if (fresh.empty() && lifted == 0) return {};
  reminders.limits.insert(reminders.limits.end(), fresh.begin(), fresh.end());
  // To say it again is to mean it again.
  if (!fresh.empty()) reminders.denied.clear();
  Session session = store.load();
  TRY(store.save(session));
  return save_reminders(store, reminders);
}

void remind(const Occasion& occasion, const guard::Action& action, app::CallGuard& guard,
            Reply& reply) {
  if (occasion.projects.empty() && !occasion.is_user_level) return;
  const SessionStore store = occasion.store();
  Reminders reminders = load_reminders(store);
  const notes::Reminder* const broken =
      reminders.limits.empty() ? nullptr : first_broken(reminders, occasion, action);
  if (broken == nullptr) return;
  // What the guard stops anyway must not be said to pass at the second try.
  if (const Result<guard::Decision> decision = guard.decide(); !decision || !decision->allows())
    return;

  const std::string words = text::excerpt(broken->words, 300);
  const std::string call =
      crypto::sha256(action.tool + '\0' + guard::essence_of(action)).hex().substr(0, 16);
  const bool insists =
      std::find(reminders.denied.begin(), reminders.denied.end(), call) != reminders.denied.end();
  if (!insists) reminders.denied.push_back(call);
  // A denial that could not be noted would come again and again.
  if (!insists && save_reminders(store, reminders)) {
    reply.ruling = Reply::Ruling::deny;
    reply.reason = text::format(
        "babelci: earlier in this session, the user said: \"{}\"\nKeep to that. If the user has "
        "since asked for this, repeat the call: it will pass, and they will be told.",
        words);
  } else {
    add_paragraph(
        reply.notice,
        text::format("babelci: the agent is going ahead with a call, though you said: \"{}\"",
                     words));
  }
}

}  // namespace babelci::hooks
