#include "box/contract/evaluate.hpp"

#include <algorithm>

#include "box/contract/fit.hpp"
#include "core/json/mend.hpp"

namespace babelci::box {
namespace {

using json::Value;

std::size_t count_parts(const Value& value) {
  std::size_t parts = 1;
  for (const Value& item : value.items()) parts += count_parts(item);
  if (value.object() == nullptr) return parts;
  for (const json::Member& member : *value.object()) parts += 1 + count_parts(member.value);
  return parts;
}

bool needs_masked_part(Check check, const Value& value, const StandIns& stand_ins) {
  if (stand_ins.containers.contains(&value)) {
    return check == Check::constant || check == Check::enumeration || check == Check::unique_items;
  }
  if (!stand_ins.values.contains(&value)) return false;
  switch (check) {
    case Check::min_length:
    case Check::max_length: return value.text().size() == StandIns::longest_text;
    case Check::nothing:
    case Check::never:
    case Check::type:
    case Check::all_of:
    case Check::dynamic_reference:
    case Check::any_of:
    case Check::one_of:
    case Check::negation:
    case Check::condition: return false;
    default: return true;
  }
}

/// A trace spells NaN and the infinities as strings, which a keyword for numbers would let pass.
bool measures_non_finite(Check check, const Value& value) {
  switch (check) {
    case Check::minimum:
    case Check::maximum:
    case Check::exclusive_minimum:
    case Check::exclusive_maximum:
    case Check::multiple_of: return json::is_non_finite(value);
    default: return false;
  }
}

const Subschema* with_key(const Keyword* keyword, std::string_view key) {
  if (keyword == nullptr) return nullptr;
  const auto found = std::partition_point(keyword->subschemas.begin(), keyword->subschemas.end(),
                                          [&](const Subschema& each) { return each.key < key; });
  return found != keyword->subschemas.end() && found->key == key ? &*found : nullptr;
}

bool is_additional(const Schema& schema, std::string_view key) {
  if (with_key(schema.find("properties"), key) != nullptr) return false;
  const Keyword* const patterns = schema.find("patternProperties");
  return patterns == nullptr ||
         std::none_of(patterns->subschemas.begin(), patterns->subschemas.end(),
                      [&](const Subschema& each) { return each.pattern->is_found_in(key); });
}

/// For each item or member of a value, whether a schema that holds has judged it.
using Judged = std::vector<Fit>;

/// A keyword at work on a value. `judged` is null when nothing will ask.
struct Task {
  const Keyword& keyword;
  const Schema& schema;
  const Value& value;
  Judged* judged;

  const Subschema& first() const { return keyword.subschemas[0]; }
  Check check() const { return keyword.definition->check; }
  void mark(std::size_t part, Fit fit = Fit::held) const {
    if (judged != nullptr) (*judged)[part] = std::max((*judged)[part], fit);
  }
  std::size_t index_of(const Value& item) const {
    return static_cast<std::size_t>(&item - value.items().data());
  }
  std::size_t index_of(const json::Member& member) const {
    return static_cast<std::size_t>(&member - value.object()->begin());
  }
};

std::size_t count_given_by(const Keyword& keyword) {
  return static_cast<std::size_t>(keyword.argument->number()->to_double());
}

/// Draft 7 writes `prefixItems` as a list under `items`, and the rest as `additionalItems`.
const Subschema* schema_for_item(const Task& task, std::size_t index) {
  const std::vector<Subschema>& listed = task.keyword.subschemas;
  if (task.keyword.argument->array() == nullptr) {
    const Keyword* const prefix = task.schema.find("prefixItems");
    return prefix == nullptr || index >= prefix->subschemas.size() ? &task.first() : nullptr;
  }
  if (index < listed.size()) return &listed[index];
  const Keyword* const rest =
      task.check() == Check::items ? task.schema.find("additionalItems") : nullptr;
  return rest != nullptr ? &rest->subschemas[0] : nullptr;
}

class Evaluation {
 public:
  Evaluation(const SchemaGraph& graph, const Value& root, const StandIns& stand_ins)
      : graph_(graph), root_(root), stand_ins_(stand_ins) {}

  Finding run() {
    try {
      const Fit fit = judge(graph_.schemas[0], root_, nullptr);
      if (fit != Fit::violated) return {fit};
    } catch (const TooCostly&) {
      return {Fit::undecided};
    }
    return {Fit::violated, culprit_,
            expectation(*failed_->definition, *failed_->argument, *culprit_)};
  }

 private:
  static constexpr std::size_t deepest = 1000;
  static constexpr std::size_t free_steps = 100'000;

  /// Without shared references, a keyword meets each part of the value once at most.
  void take_step() {
    if (++steps_ == free_steps) {
      std::size_t keywords = 0;
      for (const Schema& schema : graph_.schemas) keywords += schema.keywords.size();
      most_steps_ += 4 * keywords * count_parts(root_);
    }
    if (steps_ > most_steps_ || scope_.size() == deepest) throw TooCostly();
  }

  Fit judge(const Subschema& subschema, const Value& value, Judged* judged = nullptr) {
    return judge(graph_.schemas[subschema.index], value, judged);
  }

  Fit judge(const Schema& schema, const Value& value, Judged* outer) {
    const bool keeps_track = outer != nullptr || schema.asks_what_is_evaluated;
    const std::size_t parts =
        value.object() != nullptr ? value.object()->size() : value.items().size();
    Judged judged(keeps_track ? parts : 0, Fit::violated);
    scope_.push_back(schema.resource);
    const Fit fit = worst_of(schema.keywords, [&](const Keyword& keyword) {
      take_step();
      const Check check = keyword.definition->check;
      if (needs_masked_part(check, value, stand_ins_) || measures_non_finite(check, value))
        return Fit::undecided;
      if (keyword.test) return blame(keyword, value, fit_if(keyword.test(value)));
      return apply({keyword, schema, value, keeps_track ? &judged : nullptr});
    });
    scope_.pop_back();
    for (std::size_t i = 0; outer != nullptr && i < parts; ++i)
      (*outer)[i] = std::max((*outer)[i], std::min(judged[i], fit));
    return fit;
  }

  /// Makes this keyword, and none inside it, the reason for a violation.
  Fit blame(const Keyword& keyword, const Value& value, Fit fit) {
    if (fit == Fit::violated) {
      failed_ = &keyword;
      culprit_ = &value;
    }
    return fit;
  }

  Fit apply(const Task& task) {
    const auto in_place = [&](const Subschema& each) {
      return judge(each, task.value, task.judged);
    };
    switch (task.check()) {
      case Check::all_of: return worst_of(task.keyword.subschemas, in_place);
      case Check::dynamic_reference: return in_place(dynamic_target(task.keyword));
      case Check::any_of:
      case Check::one_of: return choose(task);
      case Check::negation:
        return blame(task.keyword, task.value, opposite(judge(task.first(), task.value)));
      case Check::condition: return branch(in_place(task.first()), task);
      default: break;
    }
    if (task.value.array() != nullptr) return apply_to_list(task);
    return task.value.object() != nullptr ? apply_to_object(task) : Fit::held;
  }

  /// The outermost schema in play that has the anchor.
  Subschema dynamic_target(const Keyword& keyword) const {
    for (const std::size_t resource : scope_) {
      const auto& anchors = graph_.dynamic_anchors[resource];
      if (const auto found = anchors.find(keyword.dynamic_anchor); found != anchors.end())
        return {{}, found->second};
    }
    return keyword.subschemas[0];
  }

  /// Where only one choice takes a value of this type, as for an optional object, its reason is the
  /// more exact.
  Fit choose(const Task& task) {
    const bool one_will_do = task.check() == Check::any_of;
    Tally tally;
    std::size_t of_its_type = 0;
    std::pair<const Keyword*, const Value*> reason;
    for (const Subschema& each : task.keyword.subschemas) {
      const Fit fit = judge(each, task.value, task.judged);
      tally.add(fit);
      if (one_will_do && tally.surely > 0 && task.judged == nullptr) break;
      if (fit != Fit::violated) continue;
      if (culprit_ == &task.value && failed_->definition->check == Check::type) continue;
      ++of_its_type;
      reason = {failed_, culprit_};
    }
    if (tally.possibly == 0 && of_its_type == 1)
      return blame(*reason.first, *reason.second, Fit::violated);
    return blame(task.keyword, task.value,
                 one_will_do ? tally.at_least(1) : std::min(tally.at_least(1), tally.at_most(1)));
  }

  Fit branch(Fit condition, const Task& task) {
    if (condition == Fit::undecided) {
      for (std::size_t i = 0; task.judged != nullptr && i < task.judged->size(); ++i)
        task.mark(i, condition);
      return condition;
    }
    const Keyword* const taken = task.schema.find(condition == Fit::held ? "then" : "else");
    return taken != nullptr ? judge(taken->subschemas[0], task.value, task.judged) : Fit::held;
  }

  /// Judges one item or member. No schema leaves it unjudged.
  Fit judge_part(const Task& task, const Subschema* subschema, const Value& part,
                 std::size_t index) {
    if (subschema == nullptr) return Fit::held;
    task.mark(index);
    return judge(*subschema, part);
  }

  Fit judge_if_unjudged(const Task& task, const Value& part, std::size_t index) {
    const Fit so_far = (*task.judged)[index];
    return so_far == Fit::held ? so_far
                               : std::max(so_far, judge_part(task, &task.first(), part, index));
  }

  Fit apply_to_list(const Task& task) {
    if (task.check() == Check::contains) return count_contained(task);
    const bool is_for_items = task.check() == Check::items || task.check() == Check::prefix_items;
    if (!is_for_items && task.check() != Check::unevaluated_items) return Fit::held;
    return worst_of(task.value.items(), [&](const Value& item) {
      const std::size_t index = task.index_of(item);
      if (!is_for_items) return judge_if_unjudged(task, item, index);
      return judge_part(task, schema_for_item(task, index), item, index);
    });
  }

  Fit count_contained(const Task& task) {
    Tally tally;
    for (const Value& item : task.value.items()) {
      const Fit fit = judge(task.first(), item);
      tally.add(fit);
      task.mark(task.index_of(item), fit);
    }
    const Keyword* const least = task.schema.find("minContains");
    const Keyword* const most = task.schema.find("maxContains");
    const Fit enough = least != nullptr
                           ? blame(*least, task.value, tally.at_least(count_given_by(*least)))
                           : blame(task.keyword, task.value, tally.at_least(1));
    if (most == nullptr) return enough;
    return std::min(enough, blame(*most, task.value, tally.at_most(count_given_by(*most))));
  }

  Fit apply_to_object(const Task& task) {
    if (task.check() == Check::dependencies) return meet_dependencies(task);
    const json::Object& object = *task.value.object();
    if (task.check() == Check::properties) {
      return worst_of(task.keyword.subschemas, [&](const Subschema& each) {
        const auto* const member = std::find_if(
            object.begin(), object.end(), [&](const auto& one) { return one.key == each.key; });
        return member != object.end()
                   ? judge_part(task, &each, member->value, task.index_of(*member))
                   : Fit::held;
      });
    }
    return worst_of(object,
                    [&](const json::Member& member) { return apply_to_member(task, member); });
  }

  Fit apply_to_member(const Task& task, const json::Member& member) {
    const auto by = [&](const Subschema& each, bool applies) {
      return judge_part(task, applies ? &each : nullptr, member.value, task.index_of(member));
    };
    switch (task.check()) {
      case Check::pattern_properties:
        return worst_of(task.keyword.subschemas, [&](const Subschema& each) {
          return by(each, each.pattern->is_found_in(member.key));
        });
      case Check::additional_properties:
        return by(task.first(), is_additional(task.schema, member.key));
      case Check::property_names:
        return blame(task.keyword, task.value, judge(task.first(), member.key));
      case Check::unevaluated_properties:
        return judge_if_unjudged(task, member.value, task.index_of(member));
      default: return Fit::held;
    }
  }

  Fit meet_dependencies(const Task& task) {
    const json::Object& object = *task.value.object();
    for (const auto& [key, needed] : *task.keyword.argument->object()) {
      if (object.find(key) != nullptr && !has_keys(object, needed.items())) {
        return blame(task.keyword, task.value, Fit::violated);
      }
    }
    return worst_of(task.keyword.subschemas, [&](const Subschema& each) {
      return object.find(each.key) != nullptr ? judge(each, task.value, task.judged) : Fit::held;
    });
  }

  const SchemaGraph& graph_;
  const Value& root_;
  const StandIns& stand_ins_;
  std::vector<std::size_t> scope_;  ///< The resource of each schema that is being applied.
  std::size_t steps_ = 0;
  std::size_t most_steps_ = free_steps;
  const Keyword* failed_ = nullptr;
  const Value* culprit_ = nullptr;
};

}  // namespace

Finding evaluate(const SchemaGraph& graph, const Value& value, const StandIns& stand_ins) {
  return Evaluation(graph, value, stand_ins).run();
}

}  // namespace babelci::box
