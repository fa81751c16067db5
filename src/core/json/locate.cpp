#include <unordered_map>

#include "core/json/events.hpp"
#include "core/json/path.hpp"
#include "core/text/utf8.hpp"

namespace babelci::json {
namespace {

using Places = std::unordered_map<std::string_view, Position>;

std::string_view parent_of(std::string_view path) {
  const std::size_t last = path.find_last_of(".[");
  return path.substr(0, last == std::string_view::npos ? 0 : last);
}

/// Fills in the position of each wanted path: a member's key, or an item's first character.
class Locator final : public Handler {
 public:
  Locator(std::string_view text, Places& wanted) : text_(text), wanted_(wanted) {}

  void null() override { scalar(); }
  void boolean(bool /*flag*/) override { scalar(); }
  void number(std::string_view /*spelling*/) override { scalar(); }
  void string(std::string_view /*text*/) override { scalar(); }
  void start_object() override { open(false); }
  void start_array() override { open(true); }
  void end_object() override { close(); }
  void end_array() override { close(); }

  void key(std::string_view name) override {
    if (open_.back().wanted) visit(member_path(open_.back().path, name));
    token_end_ = cursor;
  }

  std::size_t cursor = 0;

 private:
  struct Container {
    std::string path;
    bool wanted;
    bool is_array;
    std::size_t items;
  };

  void scalar() {
    if (open_.empty()) {
      visit("$");
    } else if (open_.back().is_array && open_.back().wanted) {
      visit(item_path(open_.back().path, open_.back().items++));
    }
    token_end_ = cursor;
  }

  void open(bool is_array) {
    scalar();
    const bool wanted = (open_.empty() || open_.back().wanted) && wanted_.contains(path_);
    open_.push_back({wanted ? path_ : std::string(), wanted, is_array, 0});
  }

  void close() {
    open_.pop_back();
    token_end_ = cursor;
  }

  void visit(std::string path) {
    path_ = std::move(path);
    const auto found = wanted_.find(path_);
    if (found == wanted_.end()) return;
    const std::size_t start = text_.find_first_not_of(" \t\r\n,:", token_end_);
    for (; counted_ < start && counted_ < text_.size(); ++counted_) {
      if (text_[counted_] == '\n') {
        here_ = {here_.line + 1, 1};
      } else {
        here_.column += utf8::length(text_.substr(counted_, 1));
      }
    }
    found->second = here_;
  }

  std::string_view text_;
  Places& wanted_;
  std::vector<Container> open_;
  std::string path_;
  std::size_t token_end_ = 0;
  std::size_t counted_ = 0;
  Position here_{1, 1};
};

}  // namespace

std::vector<Position> locate(std::string_view text, std::span<const std::string> paths) {
  Places wanted;
  for (std::string_view path : paths) {
    while (!path.empty() && wanted.try_emplace(path).second) path = parent_of(path);
  }
  if (wanted.empty()) return std::vector<Position>(paths.size());
  Locator locator(text, wanted);
  // What was found before a syntax error is still in the right place.
  static_cast<void>(scan(text, locator, &locator.cursor));

  std::vector<Position> positions;
  for (std::string_view path : paths) {
    while (!path.empty() && wanted[path].line == 0) path = parent_of(path);
    positions.push_back(wanted[path]);
  }
  return positions;
}

}  // namespace babelci::json
