#include "guard/notes/passage.hpp"

#include <algorithm>

#include "core/text/text.hpp"
#include "guard/notes/code.hpp"
#include "guard/notes/english.hpp"
#include "guard/notes/parts.hpp"
#include "guard/notes/sentence.hpp"
#include "guard/notes/terms.hpp"

namespace babelci::notes {
namespace {

/// A cross makes a bullet a bad example, even under no label.
std::optional<Lead> lead_for(Tokens first, const Setting& setting) {
  if (setting.lead || !starts(first, "✗")) return setting.lead;
  return Lead{.order = {.verbs = {.uses = true}}, .takes_verbs = true, .is_inferred = true};
}

class PassageReader {
 public:
  PassageReader(std::span<const Sentence> sentences, std::size_t line, const Setting& setting,
                Contents& contents)
      : sentences_(sentences),
        line_(line),
        setting_(setting),
        contents_(contents),
        is_conditional_(setting.is_conditional),
        names_file_(setting.names_file),
        is_reproach_(setting.disapproves),
        is_regenerated_(std::any_of(sentences.begin(), sentences.end(), [](const Sentence& one) {
          return has_phrase(one.tokens, english::regenerated);
        })) {}

  bool read() {
    for (std::size_t i = 0; i < sentences_.size(); ++i) sentence(i);
    return is_conditional_;
  }

 private:
  void sentence(std::size_t index) {
    const Sentence& written = sentences_[index];
    Tokens tokens = written.tokens;
    skip(tokens, "✗/✓");
    const Tokens label = up_to(tokens, ": -");
    if (label.size() < tokens.size() && names_a_part(label)) part_ = {{label.begin(), label.end()}};
    const Tokens subject = subject_of(tokens);
    Said said = read_sentence(tokens, subject.empty() ? subject_ : subject);
    subject_ = subject;

    std::string words = written.text;
    const std::optional<Lead> lead = index == 0 ? lead_for(written.tokens, setting_) : std::nullopt;
    const bool stands_alone =
        (said.is_order && !said.bans.empty()) || phrase_at(tokens, "never/dont/no|do not") > 0;
    if (lead && !stands_alone) {
      said = {read_item(written.tokens, *lead), true};
      is_reproach_ = true;
      tokens = tokens.subspan(up_to(tokens, "; - ( ✓").size());
      const std::string& label = setting_.label;
      if (setting_.lead)
        words = text::format("{}{} {}", label, label.ends_with(':') ? "" : ":", words);
    }
    for (Advice& advice : advice_in(tokens, is_reproach_)) {
      // "Only run `a` when asked" does not tell the agent to run it.
      const auto needs_approval = [&](const Ban& ban) {
        return ban.force == Force::ask && ban.example == advice.text;
      };
      if (std::any_of(said.bans.begin(), said.bans.end(), needs_approval)) continue;
      advice.line = line_;
      advice.is_for_emergency =
          setting_.is_emergency || has_phrase(written.tokens, english::emergency);
      contents_.advice.push_back(std::move(advice));
    }
    const bool forbids = said.is_order || !said.bans.empty();
    const Tokens next =
        index + 1 < sentences_.size() ? Tokens(sentences_[index + 1].tokens) : Tokens();
    if (lets_off(next) && !excepts_emergencies(next)) said.bans.clear();
    soften(said.bans, next);
    for (Ban& ban : said.bans) ban.is_for_now = ban.is_prose && has_phrase(tokens, "yet");
    if (forbids)
      contents_.prohibitions.push_back({line_, std::move(words), in_context(std::move(said.bans))});
    is_reproach_ = is_reproach_ || forbids;
    is_conditional_ = is_conditional_ || said.is_conditional;
    names_file_ = names_file_ || names_a_file(tokens);
  }

  Bans in_context(Bans bans) const {
    std::erase_if(bans, [&](const Ban& ban) {
      return (ban.may_be_code && ban.instead.empty()) || (is_conditional_ && !ban.is_universal) ||
             (names_file_ && may_lack_its_object(ban));
    });
    confine(bans, part_.label, part_.is_heading);
    for (Ban& ban : bans)
      ban.by_hand = ban.by_hand || (is_regenerated_ && ban.kind == Ban::Kind::writes);
    return bans;
  }

  std::span<const Sentence> sentences_;
  std::size_t line_;
  const Setting& setting_;
  Contents& contents_;
  bool is_conditional_;
  bool names_file_;
  bool is_reproach_;
  bool is_regenerated_;
  Tokens subject_;
  Part part_ = setting_.part;
};

}  // namespace

bool read_passage(std::span<const Sentence> sentences, std::size_t line, const Setting& setting,
                  Contents& contents) {
  return PassageReader(sentences, line, setting, contents).read();
}

bool names_a_file(Tokens tokens) {
  return has_phrase(tokens,
                    "secrets/credentials/keys/gitignored/artifacts/screenshots|scratch/temporary/"
                    "temp/generated/build/log files/output") ||
         std::any_of(tokens.begin(), tokens.end(),
                     [](const Token& one) { return one.is_code() && is_path(one.text); });
}

bool is_disapproving(Tokens label) {
  return has_phrase(label, english::disapproval) && !has_phrase(label, "instead/use");
}

bool lets_off(Tokens tokens) {
  skip(tokens, "(/the/only/one/sole");
  return starts(tokens, "exception exceptions except unless however") &&
         !has_phrase(tokens, "none");
}

}  // namespace babelci::notes
