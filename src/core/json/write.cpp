#include <algorithm>

#include "babelci/json.hpp"
#include "core/json/spelling.hpp"

namespace babelci::json {
namespace {

enum class Layout { indented, one_line };

class Printer {
 public:
  Printer(Layout layout, KeyOrder order) : layout_(layout), order_(order) {}

  std::string print(const Value& value) && {
    write(value, 0);
    if (layout_ == Layout::indented) out_ += '\n';
    return std::move(out_);
  }

 private:
  void write(const Value& value, std::size_t depth) {
    if (const std::string* const text = value.string()) {
      append_readable_string(out_, *text);
    } else if (const Number* const number = value.number()) {
      out_ += number->text;
    } else if (const bool* const flag = value.boolean()) {
      out_ += *flag ? "true" : "false";
    } else if (const Array* const items = value.array()) {
      write_array(*items, depth);
    } else if (const Object* const members = value.object()) {
      write_object(*members, depth);
    } else {
      out_ += "null";
    }
  }

  void write_array(const Array& items, std::size_t depth) {
    out_ += '[';
    for (const Value& item : items) {
      if (&item != items.data()) out_ += ',';
      break_line(depth + 1);
      write(item, depth + 1);
    }
    if (!items.empty()) break_line(depth);
    out_ += ']';
  }

  void write_object(const Object& object, std::size_t depth) {
    std::vector<const Member*> members;
    members.reserve(object.size());
    for (const Member& member : object) members.push_back(&member);
    if (order_ == KeyOrder::sorted) {
      std::sort(members.begin(), members.end(),
                [](const Member* a, const Member* b) { return a->key < b->key; });
    }
    out_ += '{';
    for (const Member* const member : members) {
      if (member != members.front()) out_ += ',';
      break_line(depth + 1);
      append_readable_string(out_, member->key);
      out_ += layout_ == Layout::indented ? ": " : ":";
      write(member->value, depth + 1);
    }
    if (!members.empty()) break_line(depth);
    out_ += '}';
  }

  void break_line(std::size_t depth) {
    if (layout_ == Layout::indented) out_.append("\n").append(depth * 2, ' ');
  }

  Layout layout_;
  KeyOrder order_;
  std::string out_;
};

}  // namespace

std::string pretty(const Value& value, KeyOrder order) {
  return Printer(Layout::indented, order).print(value);
}

std::string compact(const Value& value) {
  return Printer(Layout::one_line, KeyOrder::as_written).print(value);
}

}  // namespace babelci::json
