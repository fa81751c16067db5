#include "handoff/store/attesting.hpp"

#include <map>

#include "core/base/time.hpp"
#include "core/json/path.hpp"
#include "core/os/file.hpp"
#include "core/os/path.hpp"
#include "core/os/process.hpp"
#include "core/os/system.hpp"
#include "core/text/text.hpp"
#include "handoff/attest/probe.hpp"
#include "handoff/model/items.hpp"
#include "handoff/store/artifact.hpp"
#include "handoff/world/world.hpp"

namespace babelci::app {
namespace {

constexpr double usual_timeout_s = 60;
constexpr std::size_t most_output = 16 << 20;

std::string last_line(std::string_view output) {
  output = text::trim(output);
  return text::excerpt(output.substr(output.rfind('\n') + 1));
}

Result<std::string> run_probe(const Probe& probe, const std::string& root) {
  const double seconds = probe.timeout_s.value_or(usual_timeout_s);
  os::Finished finished =
      TRY(os::run({.argv = probe.run, .folder = root, .in = os::Stream::discard, .own_group = true},
                  {}, {static_cast<std::int64_t>(seconds * 1000), most_output}));
  switch (finished.ending.kind) {
    case os::Ending::Kind::timed_out:
      return Error{text::format("it timed out after {} s, and was ended", seconds)};
    case os::Ending::Kind::output_too_long:
      return Error{text::format("it printed more than the limit of {} MiB, and was ended",
                                most_output >> 20U)};
    case os::Ending::Kind::signalled:
      return Error{text::format("it died of signal {}", finished.ending.code)};
    case os::Ending::Kind::exited: break;
  }
  if (finished.ending.succeeded()) return std::move(finished.out);
  const std::string said =
      last_line(text::trim(finished.err).empty() ? finished.out : finished.err);
  return Error{
      text::format("it exited {}{}{}", finished.ending.code, said.empty() ? "" : ": ", said)};
}

Result<std::string> observe(const Probe& probe, const std::string& root) {
  if (!probe.file) return run_probe(probe, root);
  const os::Descriptor file = TRY(open_regular(os::join(root, *probe.file), *probe.file));
  return os::read_all(file.number(), *probe.file);
}

void run_probes(const std::string& root, const Handoff& handoff, const std::vector<Probe>& probes,
                receipt::Receipt& receipt, os::Console& console) {
  const Aliases aliases(handoff);
  std::map<std::string_view, std::vector<const Object*>> entries;
  for (const Object& object : handoff.objects)
    entries[aliases.resolve(object.object_id)].push_back(&object);
  NameIndex probed;
  for (const Probe& probe : probes) {
    const auto found = probe.object_id ? entries.find(*probe.object_id) : entries.end();
    const Object* const stated =
        found == entries.end() ? nullptr : standing_entry(found->second, aliases);
    if (probe.object_id) probed.add(*probe.object_id);
    console.progress(text::format("probe {} of {}", &probe - probes.data() + 1, probes.size()));
    receipt.comparisons.push_back(attest::compare_probe(probe, observe(probe, root), stated));
  }
  for (const auto& entry : entries) {
    if (!probed.contains(entry.first)) receipt.unchecked.emplace_back(entry.first);
  }
}

}  // namespace

Result<receipt::Receipt> compare_with_world(const std::string& root, const Handoff& handoff,
                                            const Policy& policy, os::Console& console) {
  const std::optional<std::string> world_digest = world::encode(handoff).digest();
  if (!world_digest) {
    return Error{"the handoff can be read in two ways, so there is no world to attest",
                 "Bind each alias name once."};
  }
  const std::vector<Probe> probes =
      policy.expectation() != nullptr ? policy.expectation()->probes : std::vector<Probe>();
  for (std::size_t i = 0; i < probes.size(); ++i) {
    const Status usable = attest::check_probe(probes[i]);
    if (usable) continue;
    return policy.expectation_source().place(Error{usable.error().message, usable.error().hint,
                                                   json::item_path("$.probes", i) + ".regex"});
  }
  receipt::Receipt receipt{.world_digest = *world_digest,
                           .handoff_digest = world::handoff_digest(handoff),
                           .attested_at = iso_time(os::now_seconds())};
  // Files come first, since a probe such as a build may change them.
  for (const Artifact& artifact : handoff.artifacts) {
    const Result<ArtifactDigests> found = hash_listed_file(root, artifact.path, console);
    const auto fitting = [&] {
      return found->on_disk == artifact.digest ? found->on_disk : found->as_committed;
    };
    receipt.comparisons.push_back(
        attest::compare_artifact(artifact, found ? Result<std::string>(fitting()) : found.error()));
  }
  run_probes(root, handoff, probes, receipt, console);
  return receipt;
}

}  // namespace babelci::app
