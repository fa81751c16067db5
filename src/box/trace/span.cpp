#include "box/trace/span.hpp"

#include <algorithm>
#include <charconv>
#include <map>

#include "core/crypto/base64.hpp"
#include "core/text/text.hpp"

namespace babelci::trace {
namespace {

constexpr std::size_t word_digits = 16;
constexpr std::size_t word_bytes = 8;

std::optional<std::uint64_t> hex_word(std::string_view digits) {
  if (digits.empty()) return 0;
  std::uint64_t word = 0;
  const char* const last = digits.data() + digits.size();
  const auto [end, problem] = std::from_chars(digits.data(), last, word, 16);
  if (digits.size() > word_digits || problem != std::errc() || end != last) return std::nullopt;
  return word;
}

}  // namespace

const std::string* Span::attribute(std::string_view key) const {
  for (const Attribute& each : attributes) {
    if (each.key == key) return &each.text;
  }
  return nullptr;
}

void Span::add_subject(std::string subject) {
  // One for each convention is all that an honest span has.
  constexpr std::size_t most_subjects = 8;
  const bool is_known = std::find(subjects.begin(), subjects.end(), subject) != subjects.end();
  if (!subject.empty() && !is_known && subjects.size() < most_subjects)
    subjects.push_back(std::move(subject));
}

std::uint64_t big_endian(std::string_view bytes) {
  std::uint64_t word = 0;
  for (const char byte : bytes) word = word << 8U | static_cast<unsigned char>(byte);
  return word;
}

std::optional<TraceId> read_trace_id(std::string_view text) {
  const std::size_t split = text.size() - std::min(text.size(), word_digits);
  const auto high = hex_word(text.substr(0, split));
  const auto low = hex_word(text.substr(split));
  if (high && low) return TraceId{*high, *low};
  const auto bytes = crypto::base64_decode(text);
  if (!bytes || bytes->size() != 2 * word_bytes) return std::nullopt;
  const std::string_view all = *bytes;
  return TraceId{big_endian(all.substr(0, word_bytes)), big_endian(all.substr(word_bytes))};
}

std::optional<SpanId> read_span_id(std::string_view text) {
  if (const auto word = hex_word(text)) return word;
  const auto bytes = crypto::base64_decode(text);
  if (!bytes || bytes->size() != word_bytes) return std::nullopt;
  return big_endian(*bytes);
}

std::string hex(TraceId id) { return hex(id[0]) + hex(id[1]); }
std::string hex(SpanId id) { return text::format("{:016x}", id); }

std::optional<Context> read_traceparent(std::string_view text) {
  const std::vector<std::string_view> parts = text::split(text::trim(text), '-');
  if (parts.size() < 4 || parts[0].size() != 2 || parts[0] == "ff" ||
      parts[1].size() != 2 * word_digits || parts[2].size() != word_digits) {
    return std::nullopt;
  }
  const Context context{read_trace_id(parts[1]).value_or(TraceId{}),
                        hex_word(parts[2]).value_or(0)};
  if (context.trace == TraceId{} || context.span == 0) return std::nullopt;
  return context;
}

std::string traceparent(const Context& context) {
  return text::format("00-{}-{}-01", hex(context.trace), hex(context.span));
}

std::vector<std::vector<const Span*>> by_trace(const std::vector<Span>& spans) {
  std::map<TraceId, std::vector<const Span*>> grouped;
  for (const Span& span : spans) grouped[span.trace].push_back(&span);

  const auto starts_first = [](const Span* a, const Span* b) { return a->start < b->start; };
  std::vector<std::vector<const Span*>> traces;
  traces.reserve(grouped.size());
  for (auto& [id, members] : grouped) {
    std::iter_swap(members.begin(), std::min_element(members.begin(), members.end(), starts_first));
    traces.push_back(std::move(members));
  }
  std::stable_sort(traces.begin(), traces.end(),
                   [&](const auto& a, const auto& b) { return starts_first(a[0], b[0]); });
  return traces;
}

}  // namespace babelci::trace
