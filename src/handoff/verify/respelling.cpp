#include "handoff/verify/respelling.hpp"

#include <algorithm>
#include <map>
#include <vector>

#include "core/json/split.hpp"
#include "core/text/text.hpp"
#include "handoff/world/world.hpp"

namespace babelci {
namespace {

constexpr std::size_t most_trials = 2000;
/// About how many bytes all the trials together may hash.
constexpr std::size_t most_work = 8'000'000;

/// A whole number in an object's value.
struct Number {
  std::size_t object;
  std::size_t offset;
  std::string_view text;
  /// The last key before it. The numbers under one key tend to have one type.
  std::string_view key;

  bool has_fraction() const { return text.ends_with(".0"); }
  std::string other_spelling() const {
    if (has_fraction()) return std::string(text.substr(0, text.size() - 2));
    return std::string(text) + ".0";
  }
};

/// Some of a handoff's numbers, in the order of the document.
using Choice = std::vector<Number>;

void add_whole_numbers(std::size_t object, std::string_view bytes, Choice& numbers) {
  std::string_view key;
  std::size_t at = 0;
  while ((at = bytes.find_first_of("\"-0123456789", at)) != std::string_view::npos) {
    const bool is_string = bytes[at] == '"';
    const std::size_t end =
        is_string ? json::end_of_string(bytes, at) : bytes.find_first_of(",]}", at);
    const std::string_view text = bytes.substr(at, end - at);
    if (is_string) {
      if (end < bytes.size() && bytes[end] == ':') key = text;
    } else if (text.ends_with(".0") || text.find_first_of(".e") == std::string_view::npos) {
      numbers.push_back({object, at, text, key});
    }
    at = end;
  }
}

class Search {
 public:
  explicit Search(const Handoff& handoff) : handoff_(handoff) {
    constexpr std::size_t row = 100;
    std::size_t work = row * (1 + handoff.artifacts.size() + handoff.decisions.size() +
                              handoff.retained_constraints.size() + handoff.unresolved.size());
    for (const Object& object : handoff.objects) work += row + object.value.bytes.size();
    trials_left_ = std::min(most_work / work, most_trials);
  }

  /// The numbers whose other spelling gives the sealed digest.
  std::optional<Choice> run() {
    if (trials_left_ == 0) return std::nullopt;
    Choice numbers;
    for (std::size_t i = 0; i < handoff_.objects.size(); ++i) {
      add_whole_numbers(i, handoff_.objects[i].value.bytes, numbers);
    }
    if (numbers.empty()) return std::nullopt;
    values_ = world::commit_values(handoff_);
    if (restores(numbers)) return numbers;

    std::map<std::string_view, Choice> by_key;
    for (const Number& number : numbers) by_key[number.key].push_back(number);
    for (const auto& [key, group] : by_key) {
      if (group.size() > 1 && restores(group)) return group;
    }
    Choice chosen;
    for (std::size_t size = 1; size < numbers.size() && trials_left_ > 0; ++size) {
      if (extend(chosen, size, numbers)) return chosen;
    }
    return std::nullopt;
  }

 private:
  /// Tries each way to add `more` numbers of `rest` to `chosen`, and keeps the one that works.
  bool extend(Choice& chosen, std::size_t more, std::span<const Number> rest) {
    if (more == 0) return restores(chosen);
    for (std::size_t i = 0; i + more <= rest.size() && trials_left_ > 0; ++i) {
      chosen.push_back(rest[i]);
      if (extend(chosen, more - 1, rest.subspan(i + 1))) return true;
      chosen.pop_back();
    }
    return false;
  }

  bool restores(const Choice& choice) {
    if (trials_left_ == 0) return false;
    --trials_left_;
    world::ValueCommitments values = values_;
    for (auto number = choice.begin(); number != choice.end();) {
      const std::size_t object = number->object;
      const std::string_view bytes = handoff_.objects[object].value.bytes;
      std::string respelt;
      std::size_t copied = 0;
      for (; number != choice.end() && number->object == object; ++number) {
        respelt.append(bytes.substr(copied, number->offset - copied));
        respelt.append(number->other_spelling());
        copied = number->offset + number->text.size();
      }
      values[object] = crypto::sha256(respelt.append(bytes.substr(copied)));
    }
    return world::state_digest(handoff_, values) == handoff_.checkpoint.state_digest;
  }

  const Handoff& handoff_;
  world::ValueCommitments values_;
  std::size_t trials_left_;
};

}  // namespace

std::optional<std::string> explain_respelling(const Handoff& handoff) {
  const std::optional<Choice> found = Search(handoff).run();
  if (!found) return std::nullopt;
  const Number& first = found->front();
  const std::string others =
      found->size() == 1 ? "" : text::format(", and {} like it", found->size() - 1);
  return text::format(
      "Only the spelling of numbers differs: another program rewrote {} as {} in "
      "$.objects[{}].value{}. Copy a sealed file as it is, or seal it after that program has run.",
      first.other_spelling(), first.text, first.object, others);
}

}  // namespace babelci
