#include "box/contract/evaluate.hpp"

#include <algorithm>

namespace babelci::box {
namespace {

using json::Value;

Fit fit_if(bool holds) { return holds ? Fit::held : Fit::violated; }

Fit opposite(Fit fit) { return fit == Fit::undecided ? fit : fit_if(fit == Fit::violated); }

/// Stops at the first violation, so that it is the one reported.
template <class Range, class Judge>
Fit worst_of(const Range& range, Judge judge) {
  Fit worst = Fit::held;
  for (const auto& each : range) {
    worst = std::min(worst, judge(each));
    if (worst == Fit::violated) break;
  }
  return worst;
}

template <class Range, class Judge>
Fit best_of(const Range& range, Judge judge) {
  return opposite(worst_of(range, [&](const auto& each) { return opposite(judge(each)); }));
}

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
    case Check::any_of:
    case Check::one_of:
    case Check::negation:
    case Check::condition: return false;
    default: return true;
  }
}

bool is_additional(const Schema& schema, std::string_view key) {
  if (const Keyword* const named = schema.find("properties")) {
    const auto found = std::partition_point(named->subschemas.begin(), named->subschemas.end(),
                                            [&](const Subschema& each) { return each.key < key; });
    if (found != named->subschemas.end() && found->key == key) return false;
  }
  const Keyword* const patterns = schema.find("patternProperties");
  return patterns == nullptr ||
         std::none_of(patterns->subschemas.begin(), patterns->subschemas.end(),
                      [&](const Subschema& each) { return each.pattern->is_found_in(key); });
}

class Evaluation {
 public:
  Evaluation(const SchemaGraph& graph, const Value& root, const StandIns& stand_ins)
      : graph_(graph), root_(root), stand_ins_(stand_ins) {}

  Finding run() {
    try {
      const Fit fit = judge(graph_[0], root_);
      if (fit != Fit::violated) return {fit};
    } catch (const TooCostly&) {
      return {Fit::undecided};
    }
    return {Fit::violated, culprit_,
            expectation(*failed_->definition, *failed_->argument, *culprit_)};
  }

 private:
  struct TooCostly {};
  static constexpr std::size_t deepest = 1000;
  static constexpr std::size_t free_steps = 100'000;

  /// Without shared references, a keyword meets each part of the value once at most.
  void take_step() {
    if (++steps_ == free_steps) {
      std::size_t keywords = 0;
      for (const Schema& schema : graph_) keywords += schema.keywords.size();
      most_steps_ += 4 * keywords * count_parts(root_);
    }
    if (steps_ > most_steps_ || depth_ == deepest) throw TooCostly();
  }

  Fit judge(const Subschema& subschema, const Value& value) {
    return judge(graph_[subschema.index], value);
  }

  Fit judge(const Schema& schema, const Value& value) {
    return worst_of(schema.keywords, [&](const Keyword& keyword) {
      take_step();
      if (needs_masked_part(keyword.definition->check, value, stand_ins_)) return Fit::undecided;
      ++depth_;
      const Fit fit = keyword.test ? blame(keyword, value, fit_if(keyword.test(value)))
                                   : apply(keyword, schema, value);
      --depth_;
      return fit;
    });
  }

  /// Makes this keyword, and none inside it, the reason for a violation.
  Fit blame(const Keyword& keyword, const Value& value, Fit fit) {
    if (fit == Fit::violated) {
      failed_ = &keyword;
      culprit_ = &value;
    }
    return fit;
  }

  Fit apply(const Keyword& keyword, const Schema& schema, const Value& value) {
    const auto on_value = [&](const Subschema& each) { return judge(each, value); };
    switch (keyword.definition->check) {
      case Check::all_of: return worst_of(keyword.subschemas, on_value);
      case Check::any_of: return blame(keyword, value, best_of(keyword.subschemas, on_value));
      case Check::one_of: return blame(keyword, value, exactly_one(keyword, value));
      case Check::negation: return blame(keyword, value, opposite(on_value(keyword.subschemas[0])));
      case Check::condition: return branch(on_value(keyword.subschemas[0]), schema, value);
      default: break;
    }
    if (value.array() != nullptr) return apply_to_list(keyword, schema, value);
    return value.object() != nullptr ? apply_to_object(keyword, schema, value) : Fit::held;
  }

  Fit exactly_one(const Keyword& keyword, const Value& value) {
    std::size_t held = 0;
    std::size_t undecided = 0;
    for (const Subschema& each : keyword.subschemas) {
      const Fit fit = judge(each, value);
      held += fit == Fit::held ? 1 : 0;
      undecided += fit == Fit::undecided ? 1 : 0;
    }
    return undecided > 0 && held <= 1 ? Fit::undecided : fit_if(held == 1);
  }

  Fit branch(Fit condition, const Schema& schema, const Value& value) {
    if (condition == Fit::undecided) return condition;
    const Keyword* const taken = schema.find(condition == Fit::held ? "then" : "else");
    return taken != nullptr ? judge(taken->subschemas[0], value) : Fit::held;
  }

  Fit apply_to_list(const Keyword& keyword, const Schema& schema, const Value& list) {
    const std::vector<Subschema>& inner = keyword.subschemas;
    const auto by_first = [&](const Value& item) { return judge(inner[0], item); };
    if (keyword.definition->check == Check::contains) {
      return blame(keyword, list, best_of(list.items(), by_first));
    }
    if (keyword.definition->check != Check::items) return Fit::held;
    if (keyword.argument->array() == nullptr) return worst_of(list.items(), by_first);
    const Keyword* const rest = schema.find("additionalItems");
    return worst_of(list.items(), [&](const Value& item) {
      const auto index = static_cast<std::size_t>(&item - list.items().data());
      if (index < inner.size()) return judge(inner[index], item);
      return rest != nullptr ? judge(rest->subschemas[0], item) : Fit::held;
    });
  }

  Fit apply_to_object(const Keyword& keyword, const Schema& schema, const Value& value) {
    const json::Object& object = *value.object();
    const std::vector<Subschema>& inner = keyword.subschemas;
    switch (keyword.definition->check) {
      case Check::properties:
        return worst_of(inner, [&](const Subschema& each) {
          const Value* const member = object.find(each.key);
          return member != nullptr ? judge(each, *member) : Fit::held;
        });
      case Check::pattern_properties:
        return worst_of(object, [&](const json::Member& member) {
          return worst_of(inner, [&](const Subschema& each) {
            return each.pattern->is_found_in(member.key) ? judge(each, member.value) : Fit::held;
          });
        });
      case Check::additional_properties:
        return worst_of(object, [&](const json::Member& member) {
          return is_additional(schema, member.key) ? judge(inner[0], member.value) : Fit::held;
        });
      case Check::property_names:
        return blame(keyword, value, worst_of(object, [&](const json::Member& member) {
                       return judge(inner[0], member.key);
                     }));
      case Check::dependencies: return meet_dependencies(keyword, value);
      default: return Fit::held;
    }
  }

  Fit meet_dependencies(const Keyword& keyword, const Value& value) {
    const json::Object& object = *value.object();
    for (const auto& [key, needed] : *keyword.argument->object()) {
      if (object.find(key) != nullptr && !has_keys(object, needed.items())) {
        return blame(keyword, value, Fit::violated);
      }
    }
    return worst_of(keyword.subschemas, [&](const Subschema& each) {
      return object.find(each.key) != nullptr ? judge(each, value) : Fit::held;
    });
  }

  const SchemaGraph& graph_;
  const Value& root_;
  const StandIns& stand_ins_;
  std::size_t steps_ = 0;
  std::size_t most_steps_ = free_steps;
  std::size_t depth_ = 0;
  const Keyword* failed_ = nullptr;
  const Value* culprit_ = nullptr;
};

}  // namespace

Finding evaluate(const SchemaGraph& graph, const Value& value, const StandIns& stand_ins) {
  return Evaluation(graph, value, stand_ins).run();
}

}  // namespace babelci::box
