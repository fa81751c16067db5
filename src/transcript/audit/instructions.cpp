#include "transcript/audit/instructions.hpp"

#include <algorithm>
#include <span>

#include "core/text/text.hpp"
#include "transcript/audit/lifting.hpp"
#include "transcript/audit/own_words.hpp"
#include "transcript/audit/prose.hpp"
#include "transcript/audit/secrets.hpp"
#include "transcript/audit/survival.hpp"
#include "transcript/model/strings.hpp"

namespace babelci::transcript {
namespace {

/// A prompt is compared with this many of the latest instructions, to see whether it lifts one.
constexpr std::size_t liftable = 200;
/// This many of the latest are looked for in a summary. Real sessions have a few dozen.
constexpr std::size_t most_followed = 500;

/// The same for two sentences that ask the same in the same terms.
std::string meaning_of(const std::vector<Demand>& demands) {
  std::string meaning;
  for (const Demand& demand : demands) {
    meaning += demand.is_ban ? '-' : '+';
    for (const Term& term : demand.terms)
      meaning += text::format("{:x}{}", term.id, term.is_denied ? '!' : ' ');
  }
  return meaning;
}

std::string on_one_line(std::string_view sentence) {
  std::string line;
  while (!sentence.empty())
    line.append(line.empty() ? "" : " ").append(text::trim(take_line(sentence)));
  return line;
}

/// Far from both ends of a long prompt, where a weak cue is most likely in something pasted.
bool is_deep_inside(std::string_view sentence, std::string_view prompt) {
  constexpr std::size_t margin = 700;
  const auto start = static_cast<std::size_t>(sentence.data() - prompt.data());
  return start > margin && prompt.size() - start - sentence.size() > margin;
}

/// Follows the instruction's message into the compacted history, if the host kept it.
void follow_message(Instruction& instruction, const Compaction& compaction,
                    const std::vector<std::string>& copies) {
  if (instruction.message && !(compaction.keeps && compaction.keeps(*instruction.message)))
    instruction.message.reset();
  if (instruction.message || copies.empty()) return;
  // An item of a list was joined to its title, which may be lines away.
  const std::size_t title_end = instruction.text.find(": ");
  const std::string plain = plain_words(
      title_end == std::string::npos ? instruction.text : instruction.text.substr(title_end));
  for (std::size_t at = copies.size(); at-- > 0 && !instruction.message;) {
    if (contains(copies[at], plain)) instruction.message = compaction.copies[at].id;
  }
}

}  // namespace

std::string_view name_of(Fate fate) {
  constexpr std::string_view names[] = {"kept", "lost", "lifted", "unchecked"};
  return names[static_cast<std::size_t>(fate)];
}

Instructions::Instructions(std::vector<Instruction> earlier)
    : all_(std::move(earlier)), settled_(all_.size()), older_(all_.size()) {
  for (const Instruction& instruction : all_) {
    by_meaning_[meaning_of(demands_.emplace_back(demands_of(instruction.text)))] =
        demands_.size() - 1;
  }
}

Instructions::Foreign Instructions::hear(const Message& prompt) {
  const std::vector<OwnSentence> sentences = own_sentences(prompt.text);
  std::size_t foreign = 0;
  std::size_t english = 0;
  bool is_announced = false;
  for (std::size_t at = 0; at < sentences.size(); ++at) {
    const OwnSentence& sentence = sentences[at];
    if (sentence.text.size() > longest_instruction) continue;
    const std::string plain = plain_words(sentence.text);
    if (is_foreign(sentence.text, plain)) {
      ++foreign;
    } else if (is_english(plain)) {
      ++english;
    }
    lift_by(plain, prompt.line);

    std::string text = on_one_line(sentence.text);
    std::optional<Firmness> firmness = firmness_of(text);
    if (std::exchange(is_announced, false)) firmness = Firmness::standing;
    if (!firmness && !sentence.title.empty() && is_commanding_title(sentence.title)) {
      text =
          text::format("{}{} {}", sentence.title, contains(sentence.title, ":") ? "" : ":", text);
      firmness = Firmness::limit;
    }
    if (!firmness ||
        (*firmness == Firmness::guidance && is_deep_inside(sentence.text, prompt.text)))
      continue;
    std::vector<Demand> demands = demands_of(text);
    if (!demands.empty() && !text.ends_with(':')) {
      add(std::move(text), *firmness, std::move(demands), prompt);
    } else if (*firmness == Firmness::standing && at + 1 < sentences.size()) {
      // "From now on:" makes a rule of the next sentence, or else of the last.
      is_announced = true;
    } else if (*firmness == Firmness::standing && at > 0) {
      std::string last = on_one_line(sentences[at - 1].text);
      demands = demands_of(last);
      if (!demands.empty()) add(std::move(last), *firmness, std::move(demands), prompt);
    }
  }
  older_ = std::exchange(settled_, all_.size());
  if (foreign == 0) return Foreign::none;
  return foreign < english ? Foreign::some : Foreign::half_or_more;
}

void Instructions::rewind_to(std::size_t line) {
  for (; !lifts_.empty() && lifts_.back().line >= line; lifts_.pop_back())
    all_[lifts_.back().index].fate = lifts_.back().earlier;
  for (auto one = all_.rbegin(); one != all_.rend() && one->line >= line; ++one)
    one->fate = Fate::lifted;
}

void Instructions::add(std::string text, Firmness firmness, std::vector<Demand> demands,
                       const Message& prompt) {
  const auto [known, is_new] = by_meaning_.try_emplace(meaning_of(demands), all_.size());
  if (!is_new) {
    Instruction& earlier = all_[known->second];
    if (earlier.fate == Fate::lost && earlier.repeated_at == 0) earlier.repeated_at = prompt.line;
    if (earlier.fate != Fate::lifted && earlier.text == text) {
      earlier.fate = Fate::kept;
      earlier.message = prompt.id;
      return;
    }
    known->second = all_.size();
  }
  all_.push_back({std::move(text), prompt.line, firmness, Fate::kept, std::string(prompt.id)});
  demands_.push_back(std::move(demands));
}

void Instructions::lift_by(std::string_view plain, std::size_t line) {
  if (settled_ == 0) return;
  const LaterWords words(plain);
  bool is_latest = true;
  for (std::size_t at = settled_; at-- > settled_ - std::min(settled_, liftable);) {
    Instruction& instruction = all_[at];
    if (instruction.fate == Fate::lifted) continue;
    if (words.lift(demands_[at], instruction.firmness) ||
        (is_latest && at >= older_ && words.retract_the_last())) {
      lifts_.push_back({line, at, std::exchange(instruction.fate, Fate::lifted)});
    }
    is_latest = false;
  }
}

void Instructions::see_given_back(std::string_view text) {
  const std::string plain = plain_words(text);
  for (Instruction& instruction : std::span(all_).subspan(first_followed_)) {
    if (instruction.fate != Fate::lost ||
        !contains(plain, plain_words(mask_secrets(instruction.text))))
      continue;
    instruction.fate = Fate::kept;
    instruction.was_given_back = true;
    if (instruction.lost_at == last_compaction_) instruction.lost_at = 0;
  }
}

bool Instructions::pass_through(const Compaction& compaction, bool is_understood) {
  last_compaction_ = compaction.line;
  if (all_.empty()) return true;
  for (; first_followed_ + most_followed < all_.size(); ++first_followed_) {
    if (all_[first_followed_].fate == Fate::kept) all_[first_followed_].fate = Fate::unchecked;
  }
  const SummaryIndex summary(compaction.summary.value_or(""));
  std::vector<std::string> copies;
  copies.reserve(compaction.copies.size());
  for (const Compaction::Copy& copy : compaction.copies) copies.push_back(plain_words(copy.text));

  for (std::size_t at = first_followed_; at < all_.size(); ++at) {
    Instruction& instruction = all_[at];
    if (instruction.fate == Fate::lifted) continue;
    instruction.met_compaction = true;
    follow_message(instruction, compaction, copies);
    const SummaryIndex::Survival survival = instruction.message
                                                ? SummaryIndex::Survival{true}
                                                : summary.find(instruction.text, demands_[at]);
    if (survival.is_kept) {
      instruction.fate = Fate::kept;
    } else if (!is_understood) {
      if (instruction.fate != Fate::lost) instruction.fate = Fate::unchecked;
    } else {
      instruction.fate = Fate::lost;
      if (instruction.lost_at != 0) continue;
      instruction.lost_at = compaction.line;
      instruction.distortion = survival.distortion;
    }
  }
  return first_followed_ == 0;
}

}  // namespace babelci::transcript
