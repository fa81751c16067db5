#include "core/json/canonical_writer.hpp"

#include <algorithm>

#include "core/json/spelling.hpp"

namespace babelci::json {

std::string& CanonicalWriter::begin_value() {
  if (!out_.empty() && out_.back() != '[' && out_.back() != '{' && out_.back() != ':') out_ += ',';
  return out_;
}

void CanonicalWriter::string(std::string_view text) {
  append_canonical_string(begin_value(), text);
}

void CanonicalWriter::start_array() {
  begin_value() += '[';
  open_.push_back({members_.size(), true});
}

void CanonicalWriter::end_array() {
  out_ += ']';
  open_.pop_back();
}

void CanonicalWriter::start_object() {
  begin_value() += '{';
  open_.push_back({members_.size(), true});
}

void CanonicalWriter::key(std::string_view name) {
  Container& object = open_.back();
  // UTF-8 sorts bytewise as its code points do; the escaped spelling does not.
  if (members_.size() > object.first_member && name < name_of(members_.back())) {
    object.in_order = false;
  }
  members_.push_back({names_.size(), name.size(), begin_value().size(), 0});
  names_ += name;
  append_canonical_string(out_, name);
  out_ += ':';
}

void CanonicalWriter::end_object() {
  const Container object = open_.back();
  open_.pop_back();
  if (members_.size() > object.first_member) {
    const std::size_t names_start = members_[object.first_member].name_start;
    if (!object.in_order) sort_members(object.first_member);
    members_.resize(object.first_member);
    names_.resize(names_start);
  }
  out_ += '}';
}

std::string_view CanonicalWriter::name_of(const WrittenMember& member) const {
  return std::string_view(names_).substr(member.name_start, member.name_size);
}

void CanonicalWriter::sort_members(std::size_t first) {
  const std::size_t body_start = members_[first].start;
  for (std::size_t i = first; i < members_.size(); ++i) {
    const std::size_t end = i + 1 < members_.size() ? members_[i + 1].start - 1 : out_.size();
    members_[i].size = end - members_[i].start;
  }
  std::sort(members_.begin() + static_cast<std::ptrdiff_t>(first), members_.end(),
            [this](const auto& a, const auto& b) { return name_of(a) < name_of(b); });
  const std::string body = out_.substr(body_start);
  out_.resize(body_start);
  for (std::size_t i = first; i < members_.size(); ++i) {
    if (i > first) out_ += ',';
    out_.append(body, members_[i].start - body_start, members_[i].size);
  }
}

std::string canonical(const Value& value) {
  CanonicalWriter writer;
  replay(value, writer);
  return writer.bytes();
}

}  // namespace babelci::json
