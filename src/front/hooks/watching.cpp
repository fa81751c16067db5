#include "front/hooks/watching.hpp"

#include "core/os/file.hpp"
#include "core/os/path.hpp"
#include "core/text/text.hpp"
#include "guard/store/afterwards.hpp"

namespace babelci::hooks {
namespace {

constexpr std::string_view watch_suffix = ".watch.json";

/// Has `update` change the session's watch in each project that has a contract, and saves it.
template <class Update>
void update_watches(const Occasion& occasion, Reply& reply, Update update) {
  for (const os::Project& project : occasion.projects) {
    const auto guard = app::ProjectGuard::find(project, occasion.folder, app::Concern::enclosing);
    if (!guard || !*guard) continue;
    const SessionStore store = occasion.store().in(project);
    const Result<std::string> bytes = os::read_file(store.file(watch_suffix));
    const Result<json::Value> record = json::parse(bytes ? *bytes : "{}");
    const app::Watch before = app::Watch::read(record ? *record : json::Value());
    app::Watch watch = before;
    update(**guard, watch);
    if (watch != before)
      note_failure(reply, store.write(watch_suffix, json::compact(watch.record())));
  }
}

}  // namespace

void watch_files(const Occasion& occasion, Moment moment, Reply& reply) {
  const std::string_view source = occasion.event.source();
  const bool goes_on = moment == Moment::prompt || source == "resume" || source == "clear";
  update_watches(occasion, reply, [&](const app::ProjectGuard& guard, app::Watch& watch) {
    const bool is_kept = source == "compact" || (goes_on && !watch.has_stopped);
    if (!is_kept || watch.rules.empty()) watch = app::start_watch(guard);
  });
}

void look_for_breaches(const Occasion& occasion, Reply& reply) {
  std::vector<std::string> lines;
  update_watches(occasion, reply, [&](const app::ProjectGuard& guard, app::Watch& watch) {
    const Result<std::vector<std::string>> found = app::new_breaches(guard, watch);
    if (found) {
      lines.insert(lines.end(), found->begin(), found->end());
    } else {
      add_paragraph(reply.notice,
                    "babelci has NOT looked for broken rules: " + with_cure(found.error()));
    }
  });
  if (lines.empty()) return;
  const std::string list = text::format("{}\n- {}", breach_opening, text::join(lines, "\n- "));
  if (occasion.event.follows_a_block() || occasion.event.was_cut_short()) {
    return add_paragraph(reply.notice, list);
  }
  reply.ruling = Reply::Ruling::block_stop;
  add_paragraph(
      reply.reason,
      list +
          "\nLeave any change that was asked for or that is not yours, and tell the user of it.");
}

}  // namespace babelci::hooks
