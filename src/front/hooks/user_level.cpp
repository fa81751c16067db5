#include "front/hooks/user_level.hpp"

#include <algorithm>

#include "core/os/path.hpp"
#include "core/os/system.hpp"
#include "front/hooks/installation.hpp"

namespace babelci::hooks {
namespace {

std::string own_folder(const Places& places) {
  const std::optional<std::string> moved =
      places.variable != nullptr ? os::environment(places.variable) : std::nullopt;
  if (moved)
    return places.below_variable.empty() ? *moved : os::join(*moved, places.below_variable);
  return os::join(os::environment("HOME").value_or("/nonexistent"), places.folder);
}

bool is_wired_in_project(const Occasion& occasion, const Host& host, Moment moment) {
  const auto is_wired_in = [&](const os::Project& site) {
    return std::any_of(
        host.subscriptions.begin(), host.subscriptions.end(),
        [&](const Subscription& one) { return one.moment == moment && is_wired(site, host, one); });
  };
  const std::string& root = occasion.origin.empty() ? occasion.folder : occasion.origin;
  if (is_wired_in({root, root})) return true;
  // Such a host does not look above the folder where it was started.
  if (host.places.reads_only_origin && &host == &occasion.host && !occasion.origin.empty())
    return false;
  return std::any_of(occasion.projects.begin(), occasion.projects.end(), is_wired_in);
}

}  // namespace

UserSite::UserSite(const Host& host)
    : folder_{own_folder(host.places), own_folder(host.places)},
      file_(os::join(folder_.root, host.places.user_file)),
      host_(host) {
  host_.wiring.file = file_;
  host_.wiring.options = "--user ";
  host_.skill_file = {};
}

bool UserSite::is_in_use() const { return os::is_folder(folder_.root); }

bool is_answered_elsewhere(const Occasion& occasion, const Subscription& subscription,
                           const Host& addressed) {
  const Host& sender = occasion.host;
  const bool is_borrowed = &sender != &addressed;
  if (!is_borrowed && !occasion.is_user_level) return false;
  if (is_wired_in_project(occasion, sender, subscription.moment)) return true;
  if (!occasion.is_user_level) return false;
  for (const Host* const lender : hosts()) {
    if (lender->runs_in_other_hosts && sender.has_sent != nullptr &&
        is_wired_in_project(occasion, *lender, subscription.moment))
      return true;
  }
  if (!is_borrowed) return false;
  const UserSite own(sender);
  return is_wired(own.folder(), own.host(), subscription);
}

}  // namespace babelci::hooks
