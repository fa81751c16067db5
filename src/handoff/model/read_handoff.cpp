#include <algorithm>

#include "babelci/handoff.hpp"
#include "core/base/limits.hpp"
#include "core/base/name_index.hpp"
#include "core/base/try.hpp"
#include "core/json/path.hpp"
#include "core/text/text.hpp"
#include "handoff/model/shape_reader.hpp"

namespace babelci {
namespace {

/// The world spells out an alias at each use, so a small file could ask for endless hashing.
Status check_alias_expansion(const Handoff& handoff) {
  constexpr std::size_t limit = 4 * limits::document_bytes;
  std::size_t all_targets = 0;
  for (const Link& alias : handoff.aliases) all_targets += alias.to.size() + 1;
  const std::size_t uses = 2 * (handoff.objects.size() + handoff.provenance.edges.size());
  if (all_targets * uses <= limit) return {};

  NameIndex names;
  std::vector<std::size_t> spelt_out(handoff.aliases.size());
  for (const Link& alias : handoff.aliases) spelt_out[names.add(alias.from)] += alias.to.size() + 1;
  if (*std::max_element(spelt_out.begin(), spelt_out.end()) * uses <= limit) return {};
  std::size_t total = 0;
  const auto use = [&](std::string_view name) {
    if (const auto number = names.find(name)) total += spelt_out[*number];
  };
  for (const Object& object : handoff.objects) use(object.object_id), use(object.provenance);
  for (const Link& edge : handoff.provenance.edges) {
    use(edge.from);
    use(edge.to);
  }
  if (total <= limit) return {};
  return Error{text::format("spelt out, the aliases pass the limit of {} MiB", limit >> 20U),
               "Give aliases short targets, and bind each name once.", "$.aliases"};
}

}  // namespace

Result<HandoffReading> read_handoff(std::string_view text, Stage stage) {
  shapes::Reader reader(stage, text.size());
  TRY(json::scan(text, reader));
  HandoffReading reading = std::move(reader).finish();
  TRY(check_alias_expansion(reading.handoff));
  return reading;
}

Result<Handoff> parse_handoff(std::string_view text, Stage stage) {
  HandoffReading reading = TRY(read_handoff(text, stage));
  if (reading.violations.empty()) return std::move(reading.handoff);
  const Finding& first = reading.violations.front();
  const std::size_t more = reading.violations.size() - 1;
  return Error{.message = text::format("not a valid handoff: {}{}", first.detail,
                                       more == 0 ? "" : text::format(" ({} more)", more)),
               .hint = std::string(info(first.code).cure),
               .position = json::locate(text, {&first.where, 1}).front()};
}

}  // namespace babelci
