#include "babelci/diff.hpp"

#include "core/base/parallel.hpp"
#include "handoff/diff/comparison.hpp"
#include "handoff/world/world.hpp"

namespace babelci {
namespace diffing {
namespace {

using Pair = std::pair<std::string_view, std::string_view>;

void compare_identity(Comparison& comparison) {
  const Task& was = comparison.before.task;
  const Task& is = comparison.after.task;
  if (was.task_id != is.task_id) {
    comparison.add(rule("task-identity-changed"), Subject::at(Part::task, "task", "$.task.task_id"),
                   "another task", was.task_id, is.task_id);
  }
  comparison.other(Subject::at(Part::task, "task", "$.task.title"), "title", or_empty(was.title),
                   or_empty(is.title));
  comparison.other(Subject::at(Part::task, "task", "$.task.family"), "family", or_empty(was.family),
                   or_empty(is.family));

  const std::string& old_root = comparison.before.provenance.authority_root;
  const std::string& new_root = comparison.after.provenance.authority_root;
  if (old_root != new_root) {
    comparison.add(rule("authority-root-changed"),
                   Subject::at(Part::authority_root, "provenance.authority_root",
                               "$.provenance.authority_root"),
                   "another root", old_root, new_root);
  }
}

void compare_checkpoints(Comparison& comparison) {
  const Checkpoint& was = comparison.before.checkpoint;
  const Checkpoint& is = comparison.after.checkpoint;
  const Subject subject = Subject::at(Part::checkpoint, "checkpoint", "$.checkpoint");
  const std::string_view parent = or_empty(is.parent_checkpoint_id);
  if (was.checkpoint_id == is.checkpoint_id) {
    comparison.other(subject, "parent", or_empty(was.parent_checkpoint_id), parent);
  } else if (parent == was.checkpoint_id) {
    comparison.add(rule("checkpoint-advanced"), subject, "advanced", was.checkpoint_id,
                   is.checkpoint_id);
  } else {
    comparison.add(rule("checkpoint-reparented"), subject,
                   parent.empty() ? "it has no parent" : text::format("its parent is {}", parent),
                   was.checkpoint_id, is.checkpoint_id);
  }
}

/// Calls `report(was, is)` for each link that one side lacks, with null for that side. Links that
/// only repeat more or less often are unclassified.
template <class Report>
void compare_links(Comparison& comparison, const Subject& subject, std::vector<Pair> before,
                   std::vector<Pair> after, Report report) {
  if (before == after) return;
  std::sort(before.begin(), before.end());
  std::sort(after.begin(), after.end());
  for (auto was = before.begin(), is = after.begin(); was != before.end() || is != after.end();) {
    const Pair link = is == after.end() || (was != before.end() && *was < *is) ? *was : *is;
    const auto old_end = std::upper_bound(was, before.end(), link);
    const auto new_end = std::upper_bound(is, after.end(), link);
    const json::Value shown = json::Array{link.first, link.second};
    if (was == old_end) {
      report(json::Value(), shown);
    } else if (is == new_end) {
      report(shown, json::Value());
    } else if (old_end - was != new_end - is) {
      comparison.add(rule("unclassified-change"), subject,
                     text::format("how often {} -> {} is listed changed", link.first, link.second),
                     old_end - was, new_end - is);
    }
    was = old_end;
    is = new_end;
  }
}

void compare_edges(Comparison& comparison) {
  const auto resolved = [](const Handoff& handoff, const Aliases& aliases) {
    std::vector<Pair> edges;
    for (const Link& edge : handoff.provenance.edges) {
      edges.emplace_back(aliases.resolve(edge.from), aliases.resolve(edge.to));
    }
    return edges;
  };
  const Subject subject = Subject::at(Part::edges, "provenance.edges", "$.provenance.edges");
  compare_links(comparison, subject, resolved(comparison.before, comparison.old_aliases),
                resolved(comparison.after, comparison.new_aliases),
                [&](const json::Value& was, const json::Value& is) {
                  comparison.add(is.is_null() ? rule("provenance-edge-removed")
                                              : rule("provenance-edge-added"),
                                 subject, is.is_null() ? "removed" : "added", was, is);
                });
}

/// The names and targets that more than one alias uses.
std::vector<std::string> repeats_in(const std::vector<Link>& aliases) {
  std::vector<std::string> repeats;
  for (const auto end : {&Link::from, &Link::to}) {
    const std::vector<std::string_view> names = keys_of(aliases, end);
    for_each_group(names, [&](Indices group) {
      if (group.size() > 1) repeats.emplace_back(names[group.front()]);
    });
  }
  return repeats;
}

void compare_aliases(Comparison& comparison) {
  const Subject subject = Subject::at(Part::aliases, "aliases", "$.aliases");
  const std::vector<std::string> repeats = repeats_in(comparison.after.aliases);
  if (!repeats.empty() && repeats_in(comparison.before.aliases).empty()) {
    return comparison.add(rule("alias-bijection-lost"), subject, "these now repeat", nullptr,
                          repeats);
  }
  const auto pairs = [](const Handoff& handoff) {
    std::vector<Pair> all;
    for (const Link& alias : handoff.aliases) all.emplace_back(alias.from, alias.to);
    return all;
  };
  compare_links(comparison, subject, pairs(comparison.before), pairs(comparison.after),
                [&](const json::Value& was, const json::Value& is) {
                  comparison.add(rule("unclassified-change"), subject,
                                 is.is_null() ? "an alias was removed" : "an alias was added", was,
                                 is);
                });
}

void compare_receipts(Comparison& comparison) {
  const std::optional<ExternalReceipt>& was = comparison.before.external_receipt;
  const std::optional<ExternalReceipt>& is = comparison.after.external_receipt;
  const Subject subject = Subject::at(Part::receipt, "external_receipt", "$.external_receipt");
  if (was && was->accepted && (!is || !is->accepted)) {
    comparison.add(rule("external-acceptance-lost"), subject,
                   is ? "the receipt now rejects" : "the receipt is gone", "accepted",
                   is ? json::Value("rejected") : json::Value());
  } else if (was && !is) {
    comparison.add(rule("external-rejection-dropped"), subject, "the receipt is gone", "rejected",
                   nullptr);
  }
}

/// Beside a changed world a summary is expected to change, so this is for the same world only.
void compare_summaries(Comparison& comparison) {
  const Summary was = comparison.before.summary.value_or(Summary());
  const Summary is = comparison.after.summary.value_or(Summary());
  const auto is_blank = [](const std::string& commitment) {
    return commitment.empty() || commitment == crypto::Digest().text();
  };
  const auto shown = [](const std::optional<Summary>& summary) {
    return summary ? json::Value(summary->text) : json::Value();
  };
  const Subject subject = Subject::at(Part::summary, "summary", "$.summary");
  if (was.text != is.text) {
    comparison.add(rule("summary-rewritten"), subject, "other words for the same state",
                   shown(comparison.before.summary), shown(comparison.after.summary));
  } else if (!is_blank(was.commitment) && !is_blank(is.commitment)) {
    comparison.other(subject, "commitment", was.commitment, is.commitment);
  }
}

}  // namespace

void compare_content(Comparison& comparison) {
  compare_identity(comparison);
  compare_checkpoints(comparison);
  compare_constraints(comparison);
  compare_decisions(comparison);
  compare_objects(comparison);
  compare_questions(comparison);
  compare_artifacts(comparison);
  compare_edges(comparison);
  compare_aliases(comparison);
  compare_receipts(comparison);
}

}  // namespace diffing

std::span<const DiffRule> diff_rules() { return diffing::rule_table; }

std::string_view name_of(DiffVerdict verdict) {
  constexpr std::string_view names[] = {"SAFE", "REVIEW", "REFUSE"};
  return names[static_cast<std::size_t>(verdict)];
}

DiffVerdict Diff::verdict() const {
  DiffVerdict worst = DiffVerdict::safe;
  for (const Change& change : changes) worst = std::max(worst, change.rule->verdict);
  return worst;
}

Diff diff(const Handoff& before, const Handoff& after, const Expectation* expectation) {
  diffing::Comparison comparison(before, after, expectation);
  world::Encodings old_world;
  world::Encodings new_world;
  run_all(world::is_large(after),
          {[&] { old_world = world::encode(before); }, [&] { new_world = world::encode(after); },
           [&] { diffing::compare_content(comparison); }});
  if (old_world.tree.world_digest == new_world.tree.world_digest) {
    diffing::compare_summaries(comparison);
  }
  return {old_world.digest(), new_world.digest(), std::move(comparison.changes)};
}

}  // namespace babelci
