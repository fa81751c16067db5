#include "handoff/model/shape_reader.hpp"

#include "core/crypto/sha256.hpp"
#include "core/json/path.hpp"
#include "core/json/reader.hpp"
#include "core/text/text.hpp"
#include "core/text/utf8.hpp"

namespace babelci::shapes {
namespace {

constexpr std::size_t most_violations = 1000;
constexpr std::uint32_t link_ends = 2;
/// Stands for either end of a link, whose faults are reported on the link as a whole.
constexpr Shape link_end{Type::text};

std::string_view wanted(Type type) {
  switch (type) {
    case Type::digest:
    case Type::commitment: return "\"sha256:\" and 64 lowercase hex digits";
    case Type::flag: return "true or false";
    case Type::binding: return R"("MUST" or "SHOULD")";
    case Type::link: return "a list of two strings that are not empty";
    case Type::record: return "an object";
    case Type::list: return "a list";
    default: return "a string";
  }
}

std::string quoted(std::string_view text) { return '"' + text::excerpt(text, 80) + '"'; }

}  // namespace

Reader::Reader(Stage stage, std::size_t text_size) : stage_(stage) {
  reading_.handoff.objects.reserve(text_size / sizeof(Object));
}

Reader::Target Reader::next_target() {
  if (open_.empty()) return {&document(), &reading_.handoff};
  Container& container = open_.back();
  const Shape& shape = *container.target.shape;
  void* const owner = container.target.address;
  if (shape.type == Type::record) {
    if (container.field == nullptr) return {};
    return {&container.field->shape, container.field->slot(owner)};
  }
  ++container.seen;
  // Once the contract is broken, rows are checked but not kept: junk costs no memory.
  if (shape.type == Type::list)
    return {shape.item, shape.append(owner, reading_.violations.empty())};
  auto& link = *static_cast<Link*>(owner);
  return {&link_end, container.seen == 1 ? &link.from : &link.to};
}

template <class Event>
Reader::Target Reader::route(int depth_change, Event event) {
  if (passing_depth_ == 0) {
    const Target target = next_target();
    if (target.shape != nullptr && target.shape->type != Type::any) return target;
    value_ = static_cast<CanonicalValue*>(target.address);
    value_writer_.clear();
  }
  passing_depth_ += depth_change;
  if (value_ != nullptr) {
    event();
    if (passing_depth_ == 0) std::exchange(value_, nullptr)->bytes = value_writer_.bytes();
  }
  return {};
}

void Reader::null() {
  const Target target = route(0, [&] { value_writer_.null(); });
  if (target.shape == nullptr) return;
  if (target.shape->type != Type::commitment || stage_ == Stage::sealed) reject(target, "null");
}

void Reader::boolean(bool flag) {
  const Target target = route(0, [&] { value_writer_.boolean(flag); });
  if (target.shape == nullptr) return;
  if (target.shape->type != Type::flag) return reject(target, "a boolean");
  *static_cast<bool*>(target.address) = flag;
}

void Reader::number(std::string_view spelling) {
  const Target target = route(0, [&] { value_writer_.number(spelling); });
  if (target.shape == nullptr) return;
  reject(target, "a number");
  if (target.shape->type == Type::version) version_ = json::Number{std::string(spelling)};
}

void Reader::string(std::string_view text) {
  const Target target = route(0, [&] { value_writer_.string(text); });
  if (target.shape != nullptr) store_text(target, text);
}

void Reader::store_text(const Target& target, std::string_view text) {
  const Shape& shape = *target.shape;
  switch (shape.type) {
    case Type::version: version_ = text; return;
    case Type::binding:
      if (text != "MUST" && text != "SHOULD") return reject(target, quoted(text));
      *static_cast<Binding*>(target.address) = text == "MUST" ? Binding::must : Binding::should;
      return;
    case Type::commitment:
      if (text.empty() && stage_ != Stage::sealed) return;
      [[fallthrough]];
    case Type::digest:
      if (!crypto::is_digest_text(text)) return reject(target, quoted(text));
      break;
    case Type::text:
      if (text.empty() && !shape.may_be_empty) {
        violation(Code::schema_violation, open_.size(), "must not be empty");
      } else if (shape.longest != 0 && text.size() > shape.longest &&
                 utf8::length(text) > shape.longest) {
        violation(
            Code::schema_violation, open_.size(),
            text::format("may have {} characters, but has {}", shape.longest, utf8::length(text)));
      }
      break;
    default: return reject(target, "a string");
  }
  // Constructed, not assigned: assigning would round the capacity up.
  *static_cast<std::string*>(target.address) = std::string(text);
}

void Reader::reject(const Target& target, std::string_view found) {
  const Type type = target.shape->type;
  if (type == Type::version) version_ = found;
  if (type == Type::version || target.shape == &link_end) return;
  if (type == Type::commitment && stage_ == Stage::draft) return;
  violation(type == Type::digest || type == Type::commitment ? Code::malformed_digest
                                                             : Code::schema_violation,
            open_.size(), text::format("must be {}, but is {}", wanted(type), found));
}

void Reader::start_object() {
  const Target target = route(+1, [&] { value_writer_.start_object(); });
  if (target.shape == nullptr) return;
  if (target.shape->type == Type::record) {
    is_object_ = true;
    open_.push_back({target});
  } else {
    reject(target, "an object");
    passing_depth_ = 1;
  }
}

void Reader::start_array() {
  const Target target = route(+1, [&] { value_writer_.start_array(); });
  if (target.shape == nullptr) return;
  if (target.shape->type == Type::list || target.shape->type == Type::link) {
    if (open_.size() == 1) reading_.handoff.written_lists.emplace_back(open_[0].field->key);
    open_.push_back({target});
  } else {
    reject(target, "a list");
    passing_depth_ = 1;
  }
}

void Reader::key(std::string_view name) {
  if (passing_depth_ != 0) {
    if (value_ != nullptr) value_writer_.key(name);
    return;
  }
  Container& record = open_.back();
  const std::span<const Field> fields = record.target.shape->fields();
  for (const Field& field : fields) {
    if (field.key != name) continue;
    record.field = &field;
    record.seen |= 1U << static_cast<unsigned>(&field - fields.data());
    return;
  }
  record.field = nullptr;
  std::vector<std::string_view> known;
  if (reading_.violations.size() < most_violations) {
    for (const Field& field : fields) known.push_back(field.key);
  }
  const auto meant = text::nearest(name, known);
  violation(Code::schema_violation, open_.size() - 1,
            text::format("has the unknown key {}{}", quoted(name),
                         meant ? text::format(" (did you mean \"{}\"?)", *meant) : ""));
}

void Reader::end_object() {
  if (passing_depth_ != 0) {
    route(-1, [&] { value_writer_.end_object(); });
    return;
  }
  check_required(open_.back());
  open_.pop_back();
}

void Reader::end_array() {
  if (passing_depth_ != 0) {
    route(-1, [&] { value_writer_.end_array(); });
    return;
  }
  const Container closed = open_.back();
  open_.pop_back();
  if (closed.target.shape->type != Type::link) return;
  const auto& link = *static_cast<const Link*>(closed.target.address);
  if (closed.seen != link_ends || link.from.empty() || link.to.empty()) {
    violation(Code::schema_violation, open_.size(), text::format("must be {}", wanted(Type::link)));
  }
}

bool Reader::may_be_absent(const Field& field) const {
  if (field.presence != Presence::required_once_sealed) return field.presence == Presence::optional;
  return stage_ == Stage::draft ||
         (stage_ == Stage::unsealed && field.shape.type == Type::commitment);
}

void Reader::check_required(const Container& record) {
  std::uint32_t bit = 1;
  for (const Field& field : record.target.shape->fields()) {
    if ((record.seen & bit) == 0 && !may_be_absent(field)) {
      violation(Code::schema_violation, open_.size() - 1,
                text::format("lacks the key \"{}\"", field.key));
    }
    bit <<= 1U;
  }
}

std::string Reader::path(std::size_t depth) const {
  std::string path = "$";
  for (const Container& container : std::span(open_).first(depth)) {
    path = container.field != nullptr ? json::member_path(path, container.field->key)
                                      : json::item_path(path, container.seen - 1);
  }
  return path;
}

void Reader::violation(Code code, std::size_t depth, const std::string& problem) {
  if (reading_.violations.size() >= most_violations) {
    ++unlisted_violations_;
    return;
  }
  const std::string where = path(depth);
  reading_.violations.push_back(
      {code, text::format("{} {}.", depth == 0 ? "The document" : where, problem), where});
}

HandoffReading Reader::finish() && {
  if (unlisted_violations_ != 0) {
    reading_.violations.push_back(
        {Code::schema_violation,
         text::format("{} not listed.", text::count(unlisted_violations_, "more violation is",
                                                    "more violations are")),
         "$"});
  }
  const bool defaulted = stage_ == Stage::draft && version_.is_null();
  if (is_object_ && !defaulted && version_.text() != contract_version) {
    reading_.violations = {
        {Code::contract_version_mismatch,
         version_.is_null() ? "The document has no \"babel_handoff\" version."
                            : "The document's \"babel_handoff\" version is not the string \"0.1\".",
         "$.babel_handoff", json::Value(contract_version), version_}};
  }
  return std::move(reading_);
}

}  // namespace babelci::shapes
