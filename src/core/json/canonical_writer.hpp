#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/json/events.hpp"

namespace babelci::json {

/// Turns events into canonical bytes without building a tree. Keys that arrive in order, as they
/// do in a sealed file, are never moved.
class CanonicalWriter final : public Handler {
 public:
  void null() override { begin_value().append("null"); }
  void boolean(bool flag) override { begin_value().append(flag ? "true" : "false"); }
  void number(std::string_view spelling) override { begin_value().append(spelling); }
  void string(std::string_view text) override;
  void start_object() override;
  void key(std::string_view name) override;
  void end_object() override;
  void start_array() override;
  void end_array() override;

  const std::string& bytes() const { return out_; }
  void clear() { out_.clear(); }

 private:
  struct Container {
    std::size_t first_member;
    bool in_order;
  };
  struct WrittenMember {
    std::size_t name_start;  ///< In names_.
    std::size_t name_size;
    std::size_t start;  ///< In out_.
    std::size_t size;
  };

  std::string& begin_value();
  std::string_view name_of(const WrittenMember& member) const;
  void sort_members(std::size_t first);

  std::string out_;
  std::string names_;
  std::vector<Container> open_;
  std::vector<WrittenMember> members_;
};

}  // namespace babelci::json
