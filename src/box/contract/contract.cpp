// The one file that includes valijson. Its schema parser is not used, since that skips what it
// does not know. Each keyword becomes a constraint here, inside a wrapper that notes failures and
// bounds the work.

#include "box/contract/contract.hpp"

#define VALIJSON_USE_EXCEPTIONS 1
#include <algorithm>
#include <stdexcept>
#include <valijson/internal/adapter.hpp>
#include <valijson/internal/basic_adapter.hpp>
#include <valijson/internal/frozen_value.hpp>
#include <valijson/validator.hpp>

#include "box/contract/decimal.hpp"
#include "box/contract/schema_graph.hpp"
#include "core/base/try.hpp"

namespace babelci::box {
namespace {

using json::Value;
namespace adapters = valijson::adapters;
namespace constraints = valijson::constraints;

// valijson's view of a json::Value, in the names that it asks for.

class Adapter;
using MemberView = std::pair<std::string, Adapter>;

template <class Element, class View>
struct Iterator {
  const Element* at;

  View operator*() const;
  auto operator->() const { return adapters::DerefProxy<View>(**this); }
  Iterator& operator++() { return ++at, *this; }
  Iterator operator++(int) { return {at++}; }
  Iterator& operator--() { return --at, *this; }
  void advance(std::ptrdiff_t steps) { at += steps; }
  bool operator==(const Iterator&) const = default;
};

template <class Element, class View>
struct Range {
  using const_iterator = Iterator<Element, View>;
  const Element* first = nullptr;
  std::size_t count = 0;

  const_iterator begin() const { return {first}; }
  const_iterator end() const { return {first + count}; }
  std::size_t size() const { return count; }
  const_iterator find(const std::string& key) const {
    return {std::find_if(first, first + count, [&](const Element& e) { return e.key == key; })};
  }
};

using ArrayView = Range<Value, Adapter>;
using ObjectView = Range<json::Member, MemberView>;

struct ValueView {
  const Value* value;

  static bool hasStrictTypes() { return true; }
  bool isNull() const { return value->is_null(); }
  bool isBool() const { return value->boolean() != nullptr; }
  bool isString() const { return value->string() != nullptr; }
  bool isArray() const { return value->array() != nullptr; }
  bool isObject() const { return value->object() != nullptr; }
  bool isNumber() const { return value->number() != nullptr; }
  bool isInteger() const { return isNumber() && Decimal(value->number()->text).is_whole(); }
  bool isDouble() const { return isNumber() && !isInteger(); }
  bool getArraySize(std::size_t& size) const { return size = value->items().size(), isArray(); }
  bool getObjectSize(std::size_t& size) const {
    return isObject() && (size = value->object()->size(), true);
  }
  opt::optional<ArrayView> getArrayOptional() const {
    if (!isArray()) return {};
    return ArrayView{value->items().data(), value->items().size()};
  }
  opt::optional<ObjectView> getObjectOptional() const {
    if (!isObject()) return {};
    return ObjectView{value->object()->begin(), value->object()->size()};
  }

  // Scalars are only ever read by the tests in keywords.cpp.
  [[noreturn]] static void unused() { throw std::logic_error("valijson read a scalar"); }
  static bool getBool(bool& /*unused*/) { unused(); }
  static bool getDouble(double& /*unused*/) { unused(); }
  static bool getInteger(std::int64_t& /*unused*/) { unused(); }
  static bool getString(std::string& /*unused*/) { unused(); }
  static adapters::FrozenValue* freeze() { unused(); }
};

class Adapter
    : public adapters::BasicAdapter<Adapter, ArrayView, MemberView, ObjectView, ValueView> {
 public:
  explicit Adapter(const Value& viewed) : BasicAdapter(ValueView{&viewed}), value(&viewed) {}
  const Value* value;
};

template <class Element, class View>
View Iterator<Element, View>::operator*() const {
  if constexpr (std::is_same_v<View, Adapter>) {
    return Adapter(*at);
  } else {
    return {at->key, Adapter(at->value)};
  }
}

class TestConstraint final : public constraints::PolyConstraint {
 public:
  explicit TestConstraint(ValueTest test) : test_(std::move(test)) {}
  bool validate(const adapters::Adapter& target, const std::vector<std::string>& /*context*/,
                valijson::ValidationResults* /*results*/) const override {
    return test_(*static_cast<const Adapter&>(target).value);
  }

 private:
  Constraint* cloneInto(void* place) const override { return new (place) TestConstraint(*this); }
  std::size_t sizeOf() const override { return sizeof(TestConstraint); }
  ValueTest test_;
};

bool fits(const valijson::Subschema* schema, const Value& value) {
  return valijson::Validator().validate(*schema, Adapter(value), nullptr);
}

bool is_among(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::find(words.begin(), words.end(), word) != words.end();
}

std::size_t count_parts(const Value& value) {
  std::size_t parts = 1;
  for (const Value& item : value.items()) parts += count_parts(item);
  if (value.object() == nullptr) return parts;
  for (const json::Member& member : *value.object()) parts += 1 + count_parts(member.value);
  return parts;
}

}  // namespace

class Contract::Engine {
 public:
  explicit Engine(Value schema) : source(std::move(schema)) {}

  Status build(const std::string& path) {
    graph = TRY(read_schema(source, path));
    while (nodes_.size() < graph.size()) nodes_.push_back(schema_.createSubschema());
    for (std::size_t index = 0; index < graph.size(); ++index) {
      for (const Keyword& keyword : graph[index]) {
        const TestConstraint watched(
            [this, &keyword, test = test_for(keyword, graph[index])](const Value& value) {
              return watch(keyword, test, value);
            });
        schema_.addConstraintToSubschema(watched, nodes_[index]);
        ++keyword_count_;
      }
    }
    return {};
  }

  Finding check(const Value& value, const StandIns& stand_ins) {
    // Without shared references, a keyword meets each part of the value once at most.
    walk_ = {&stand_ins, 100'000 + 4 * keyword_count_ * count_parts(value)};
    try {
      if (fits(nodes_[0], value)) {
        return {walk_.guesses > 0 ? Finding::Kind::undecided : Finding::Kind::held};
      }
    } catch (const TooCostly&) {
      return {Finding::Kind::undecided};
    }
    const Failure& failure = walk_.failure;
    if (failure.is_guess) return {Finding::Kind::undecided};
    return {Finding::Kind::violated, failure.value,
            expectation(failure.keyword->name, *failure.keyword->argument, *failure.value)};
  }

  const Value source;
  SchemaGraph graph;

 private:
  struct TooCostly {};
  struct Failure {
    const Keyword* keyword = nullptr;
    const Value* value = nullptr;
    bool is_guess = false;
  };
  struct Walk {
    const StandIns* stand_ins = nullptr;
    std::size_t steps_left = 0;
    std::size_t depth = 0;
    std::size_t guesses = 0;
    Failure failure{};
  };

  bool needs_hidden_part(std::string_view keyword, const Value& value) const {
    if (walk_.stand_ins->containers.contains(&value)) {
      return is_among(keyword, {"const", "enum", "uniqueItems"});
    }
    if (!walk_.stand_ins->values.contains(&value)) return false;
    if (keyword.ends_with("Length")) return value.text().size() == StandIns::longest_text;
    return !is_among(keyword, {"type", "false", "$ref", "allOf", "anyOf", "oneOf", "not", "if"});
  }

  /// Leaves the failure that explains the verdict: the innermost, unless a keyword such as
  /// `anyOf` was only trying a branch.
  bool watch(const Keyword& keyword, const ValueTest& test, const Value& value) {
    constexpr std::size_t deepest = 1000;
    if (walk_.steps_left-- == 0 || walk_.depth == deepest) throw TooCostly();
    if (needs_hidden_part(keyword.name, value)) return ++walk_.guesses, true;
    const Failure earlier = std::exchange(walk_.failure, {});
    const std::size_t earlier_guesses = walk_.guesses;
    ++walk_.depth;
    const bool held = test(value);
    --walk_.depth;
    if (held) return walk_.failure = earlier, true;
    if (walk_.failure.keyword == nullptr ||
        is_among(keyword.name, {"anyOf", "oneOf", "not", "contains", "propertyNames"})) {
      walk_.failure = {&keyword, &value};
    }
    if (is_among(keyword.name, {"anyOf", "oneOf", "not", "contains", "if"})) {
      walk_.failure.is_guess |= walk_.guesses > earlier_guesses;
    }
    return false;
  }

  const valijson::Subschema* node(const Subschema& subschema) const {
    return nodes_[subschema.index];
  }

  /// Builds one of valijson's constraints, and gives the test that runs it.
  template <class Constraint, class Fill>
  ValueTest library(Fill fill) {
    Constraint constraint;
    fill(constraint);
    const valijson::Subschema* const alone = schema_.createSubschema();
    schema_.addConstraintToSubschema(constraint, alone);
    return [alone](const Value& value) { return fits(alone, value); };
  }

  template <class Constraint>
  ValueTest combination(const Keyword& keyword) {
    return library<Constraint>([&](auto& made) {
      for (const Subschema& each : keyword.subschemas) made.addSubschema(node(each));
    });
  }

  ValueTest test_for(const Keyword& keyword, const std::vector<Keyword>& siblings) {
    using namespace constraints;
    const std::string_view name = keyword.name;
    const auto wrap_only = [&](auto& made) { made.setSubschema(node(keyword.subschemas[0])); };
    if (keyword.test) return keyword.test;
    if (name == "type") return type_test(*keyword.argument);
    if (name == "$ref" || name == "allOf") return combination<AllOfConstraint>(keyword);
    if (name == "anyOf") return combination<AnyOfConstraint>(keyword);
    if (name == "oneOf") return combination<OneOfConstraint>(keyword);
    if (name == "not") return library<NotConstraint>(wrap_only);
    if (name == "contains") return library<ContainsConstraint>(wrap_only);
    if (name == "if") return condition_test(keyword);
    if (name == "items") return items_test(keyword);
    if (name.starts_with("min") || name.starts_with("max")) return size_test(keyword);
    if (is_among(name, {"required", "properties", "dependencies"})) return keys_test(keyword);
    return members_test(keyword, siblings);
  }

  ValueTest type_test(const Value& types) {
    using Type = constraints::TypeConstraint;
    return library<Type>([&](Type& made) {
      if (types.string() != nullptr) made.addNamedType(Type::jsonTypeFromString(*types.string()));
      for (const Value& type : types.items()) {
        made.addNamedType(Type::jsonTypeFromString(*type.string()));
      }
    });
  }

  ValueTest condition_test(const Keyword& keyword) {
    return library<constraints::ConditionalConstraint>([&](auto& made) {
      for (const Subschema& each : keyword.subschemas) {
        if (each.key == "if") made.setIfSubschema(node(each));
        if (each.key == "then") made.setThenSubschema(node(each));
        if (each.key == "else") made.setElseSubschema(node(each));
      }
    });
  }

  ValueTest items_test(const Keyword& keyword) {
    if (keyword.argument->array() == nullptr) {
      return library<constraints::SingularItemsConstraint>(
          [&](auto& made) { made.setItemsSubschema(node(keyword.subschemas[0])); });
    }
    return library<constraints::LinearItemsConstraint>([&](auto& made) {
      made.setAdditionalItemsSubschema(schema_.emptySubschema());
      for (const Subschema& each : keyword.subschemas) {
        each.key.empty() ? made.addItemSubschema(node(each))
                         : made.setAdditionalItemsSubschema(node(each));
      }
    });
  }

  ValueTest size_test(const Keyword& keyword) {
    using namespace constraints;
    const auto size = static_cast<std::uint64_t>(keyword.argument->number()->to_double());
    if (keyword.name == "minItems") {
      return library<MinItemsConstraint>([&](auto& made) { made.setMinItems(size); });
    }
    if (keyword.name == "maxItems") {
      return library<MaxItemsConstraint>([&](auto& made) { made.setMaxItems(size); });
    }
    if (keyword.name == "minProperties") {
      return library<MinPropertiesConstraint>([&](auto& made) { made.setMinProperties(size); });
    }
    return library<MaxPropertiesConstraint>([&](auto& made) { made.setMaxProperties(size); });
  }

  ValueTest keys_test(const Keyword& keyword) {
    using namespace constraints;
    if (keyword.name == "required") {
      return library<RequiredConstraint>([&](auto& made) {
        for (const Value& key : keyword.argument->items()) {
          made.addRequiredProperty(key.string()->c_str());
        }
      });
    }
    if (keyword.name == "properties") {
      return library<PropertiesConstraint>([&](auto& made) {
        made.setAdditionalPropertiesSubschema(schema_.emptySubschema());
        for (const Subschema& each : keyword.subschemas) {
          made.addPropertySubschema(std::string(each.key).c_str(), node(each));
        }
      });
    }
    return library<DependenciesConstraint>([&](auto& made) {
      for (const auto& [key, needed] : *keyword.argument->object()) {
        for (const Value& other : needed.items()) made.addPropertyDependency(key, *other.string());
      }
      for (const Subschema& each : keyword.subschemas) {
        made.addSchemaDependency(std::string(each.key), node(each));
      }
    });
  }

  /// The keywords that pick members by their key, which valijson does with std::regex.
  ValueTest members_test(const Keyword& keyword, const std::vector<Keyword>& siblings) {
    const auto selects = [](const Subschema& each, const std::string& key) {
      return each.pattern ? each.pattern->is_found_in(key) : each.key == key;
    };
    const auto is_additional = [selects, &siblings](const std::string& key) {
      return std::none_of(siblings.begin(), siblings.end(), [&](const Keyword& sibling) {
        return is_among(sibling.name, {"properties", "patternProperties"}) &&
               std::any_of(sibling.subschemas.begin(), sibling.subschemas.end(),
                           [&](const Subschema& each) { return selects(each, key); });
      });
    };
    return [this, &keyword, selects, is_additional](const Value& value) {
      if (value.object() == nullptr) return true;
      for (const auto& [key, member] : *value.object()) {
        for (const Subschema& each : keyword.subschemas) {
          if (keyword.name == "propertyNames") {
            if (!fits(node(each), key)) return false;
          } else if (each.pattern ? selects(each, key) : is_additional(key)) {
            if (!fits(node(each), member)) return false;
          }
        }
      }
      return true;
    };
  }

  valijson::Schema schema_;
  std::vector<const valijson::Subschema*> nodes_;
  std::size_t keyword_count_ = 0;
  Walk walk_;
};

Result<Contract> Contract::compile(const Value& schema, const std::string& path) {
  Contract contract;
  contract.engine_ = std::make_shared<Engine>(schema);
  TRY(contract.engine_->build(path));
  return contract;
}

Finding Contract::check(const Value& value, const StandIns& stand_ins) const {
  return engine_->check(value, stand_ins);
}

const Value& Contract::schema() const { return engine_->source; }
bool Contract::constrains() const { return !engine_->graph[0].empty(); }

}  // namespace babelci::box
