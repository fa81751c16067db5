#pragma once

#include "babelci/handoff.hpp"
#include "core/json/canonical_writer.hpp"
#include "handoff/model/shapes.hpp"

namespace babelci::shapes {

/// Fills a Handoff from parser events, and records each departure from the contract.
class Reader final : public json::Handler {
 public:
  /// Room for the objects is set aside by the text's size, since moving them is dear.
  Reader(Stage stage, std::size_t text_size);

  void null() override;
  void boolean(bool flag) override;
  void number(std::string_view spelling) override;
  void string(std::string_view text) override;
  void start_object() override;
  void key(std::string_view name) override;
  void end_object() override;
  void start_array() override;
  void end_array() override;

  HandoffReading finish() &&;

 private:
  /// Where the next value goes. With no shape, it is passed over.
  struct Target {
    const Shape* shape = nullptr;
    void* address = nullptr;
  };
  struct Container {
    Target target;
    const Field* field = nullptr;  ///< The record's member being read.
    std::uint32_t seen = 0;        ///< A record's fields as bits; else the items so far.
  };

  /// Hands an event to the canonical writer if it is part of a free value, or drops it if it is
  /// part of a skipped one. Otherwise gives its target.
  template <class Event>
  Target route(int depth_change, Event event);
  Target next_target();
  void store_text(const Target& target, std::string_view text);
  void reject(const Target& target, std::string_view found);
  void check_required(const Container& record);
  bool may_be_absent(const Field& field) const;

  std::string path(std::size_t depth) const;
  void violation(Code code, std::size_t depth, const std::string& problem);

  Stage stage_;
  HandoffReading reading_;
  std::vector<Container> open_;
  json::CanonicalWriter value_writer_;
  CanonicalValue* value_ = nullptr;  ///< The free value being read.
  int passing_depth_ = 0;            ///< Open containers of a free or a skipped value.
  bool is_object_ = false;
  json::Value version_;
  std::size_t unlisted_violations_ = 0;
};

}  // namespace babelci::shapes
