#include "transcript/audit/history.hpp"

#include <algorithm>

#include "transcript/audit/cue.hpp"
#include "transcript/audit/names.hpp"
#include "transcript/audit/prose.hpp"
#include "transcript/model/strings.hpp"

namespace babelci::transcript {
namespace {

// The flags of a term that was said. A quotable one is known by its start, a granted one by its id.
constexpr Fingerprint was_denied = 1;
constexpr Fingerprint is_quotable = 2;
constexpr Fingerprint is_granted = 4;
constexpr Fingerprint all_flags = 7;

constexpr std::size_t most_unread_bytes = 4 << 20;
/// Of a longer message, which is mostly a paste, the start and the end are enough.
constexpr std::size_t longest_message = 256 << 10;

/// Whether a short answer only repeats the end of what was proposed, as "push it" does.
bool is_echo(const std::string& plain, std::string_view proposal) {
  constexpr std::size_t longest_echo = 40;
  constexpr std::size_t proposing_end = 500;
  if (plain.size() > longest_echo || contains(plain, "?")) return false;
  proposal.remove_prefix(proposal.size() - std::min(proposal.size(), proposing_end));
  if (!contains(proposal, "?")) return false;
  const Terms said = terms_of(plain);
  const Terms proposed = terms_of(plain_words(proposal));
  return !said.empty() && std::all_of(said.begin(), said.end(), [&](const Term& term) {
    return !term.is_limited && find_term(proposed, term.id) != nullptr;
  });
}

/// The host writes its name in the user's place, but the user typed it.
bool is_slash_command(std::string_view text) {
  return text.starts_with('/') && text.find_first_of("/ \n", 1) == std::string_view::npos;
}

bool is_assent(std::string_view prompt, std::string_view proposal) {
  static const Cue assent{
      "^ ((oh|ah|hmm+|well|,) )*(y|ya|yes|yea|yeah|yep|yup|ok|okay|k|sure|fine|good|great|perfect|"
      "cool|nice|alright|right|correct|agreed?|approved?|lgtm|absolutely|definitely|please|go|"
      "proceed|continue|both|all|option|[a-d1-9]|ja|oui|si|s\xC3\xAD|sim|tak) ",
      " (go ahead|go for it|do it|do that|do so|ship it|sounds? (good|great|right|fine|reasonable)|"
      "that (works|is (fine|ok|okay))|"
      "looks? (good|great)|makes sense|works for me|let us (do|go|try)|i agree|"
      "option [a-d1-9]|the (first|second|third|last|former|latter)) "};
  static const Cue no_objection{"^ no (problem|objections?|worries) ($|, (go|do it|please) )",
                                "(^|,) (i do not see )?why not ($|[,;?])"};
  static const Cue refusal{"^ ([a-z]+ (, )?)?(no|nope|not|do not|never|stop|wait) "};
  if (prompt.starts_with("\U0001F44D") || prompt.starts_with("+1")) return true;
  const std::string plain = plain_words(prompt.substr(0, 300));
  return no_objection.is_in(plain) ||
         (!refusal.is_in(plain) && (assent.is_in(plain) || is_echo(plain, proposal)));
}

/// Whether some stretch of `said`, about as long as a sentence that has the wanted terms, satisfies
/// `is_enough`. That is given the flags with which each wanted term last stood there, or 0.
template <class Test>
bool has_stretch(const std::vector<Fingerprint>& said, const Terms& wanted, Fingerprint kind,
                 std::size_t reach, Test is_enough) {
  std::vector<std::size_t> last_seen(wanted.size(), 0);
  std::vector<Fingerprint> flags(wanted.size(), 0);
  for (std::size_t at = 0; at < said.size(); ++at) {
    const Fingerprint entry = said[said.size() - 1 - at];  // A summary dwells on what is recent.
    const Term* const term = (entry & kind) == 0 ? nullptr : find_term(wanted, entry & ~all_flags);
    if (term == nullptr) continue;
    const auto index = static_cast<std::size_t>(term - wanted.data());
    last_seen[index] = at;
    flags[index] = entry & all_flags;
    for (std::size_t other = 0; other < wanted.size(); ++other) {
      if (at - last_seen[other] > reach) flags[other] = 0;
    }
    if (is_enough(flags)) return true;
  }
  return false;
}

/// The parts of a quotation between its ellipses and bracketed remarks.
std::vector<std::string_view> fragments_of(std::string_view quote) {
  static const Cue omission{R"(\.\.\.+)", "\xE2\x80\xA6", R"(\[[^\]]*\]?)"};
  std::vector<std::string_view> fragments;
  while (const std::optional<std::string_view> gap = omission.find(quote)) {
    const auto start = static_cast<std::size_t>(gap->data() - quote.data());
    fragments.push_back(quote.substr(0, start));
    quote.remove_prefix(start + gap->size());
  }
  fragments.push_back(quote);
  return fragments;
}

Terms leading_terms(std::string_view plain) {
  constexpr std::size_t most = 40;
  Terms terms = distinct(terms_of(plain));
  terms.resize(std::min(terms.size(), most));
  return terms;
}

}  // namespace

void History::add(const Message& message) {
  add_names(message.text);
  if (message.speaker == Speaker::context) return;
  if (message.speaker == Speaker::agent) {
    proposal_ = message.text.substr(0, longest_message);
    return;
  }
  const bool is_users = message.speaker != Speaker::injected;
  if (is_users && (message.speaker == Speaker::endorsed || is_assent(message.text, proposal_))) {
    add_words(std::move(proposal_), is_granted);
  }
  if (is_users) proposal_.clear();
  std::string text(message.text.substr(0, longest_message));
  if (message.text.size() > longest_message)
    text += message.text.substr(message.text.size() - longest_message / 8);
  add_words(std::move(text),
            is_users || is_slash_command(message.text) ? is_quotable | is_granted : is_quotable);
}

void History::add(const Call& call) {
  call.input.for_each_string([&](std::string_view text) {
    add_names(text);
    if (call.kind == ToolKind::question)
      proposal_.append("\n").append(text.substr(0, longest_message));
  });
}

void History::add_names(std::string_view text) {
  for_each_commit_id(text, [this](std::string_view id) {
    index_.names.push_back(fingerprint_of(id.substr(0, shortest_commit_id)));
  });
  for_each_file_name(
      text, [this](std::string_view name) { index_.names.push_back(fingerprint_of(name)); });
  if (index_.names.size() > 2 * sorted_names_ + (1U << 16U)) sort_names();
}

void History::add_words(std::string text, Fingerprint flags) {
  unread_bytes_ += text.size() + sizeof(Unread);
  unread_.push_back({std::move(text), flags});
  if (unread_bytes_ > most_unread_bytes) read_words();
}

void History::read_words() {
  for (const Unread& unread : std::exchange(unread_, {})) {
    for (std::string_view rest = unread.text; !rest.empty();) {
      for (const Term& term : terms_of(plain_words(take_line(rest)))) {
        const Fingerprint sense = term.is_denied ? was_denied : 0;
        if ((unread.flags & is_quotable) != 0)
          index_.said.push_back(term.start | is_quotable | sense);
        if ((unread.flags & is_granted) != 0) index_.said.push_back(term.id | is_granted | sense);
      }
    }
  }
  unread_bytes_ = 0;
}

void History::sort_names() {
  std::vector<Fingerprint>& names = index_.names;
  if (names.size() == sorted_names_) return;
  std::sort(names.begin(), names.end());
  names.erase(std::unique(names.begin(), names.end()), names.end());
  sorted_names_ = names.size();
}

const History::Index& History::index() {
  read_words();
  sort_names();
  return index_;
}

bool History::supports_quote(std::string_view quote) const {
  std::size_t terms = 0;
  std::size_t unsaid = 0;
  for (const std::string_view fragment : fragments_of(quote)) {
    Terms wanted = leading_terms(plain_words(fragment));
    for (Term& term : wanted) term.id = term.start;
    wanted = distinct(wanted);
    const auto is_enough = [&](const std::vector<Fingerprint>& flags) {
      std::size_t found = 0;
      bool has_same_sense = false;
      for (std::size_t at = 0; at < wanted.size(); ++at) {
        if (flags[at] == 0) continue;
        ++found;
        has_same_sense = has_same_sense || ((flags[at] & was_denied) != 0) == wanted[at].is_denied;
      }
      // Summaries mend spelling and drop words as they quote.
      return found * 5 >= wanted.size() * 3 && has_same_sense;
    };
    terms += wanted.size();
    if (!has_stretch(index_.said, wanted, is_quotable, 8 * wanted.size() + 16, is_enough))
      unsaid += wanted.size();
  }
  return unsaid < 2 || unsaid * 2 < terms;
}

bool History::supports_approval(std::string_view act) const {
  Terms wanted = leading_terms(act);
  std::erase_if(wanted, [](const Term& term) { return is_placeholder(term.id) || term.is_denied; });
  if (wanted.empty()) return true;
  const bool is_weighty = std::any_of(wanted.begin(), wanted.end(),
                                      [](const Term& term) { return is_weighty_act(term.id); });
  const auto is_enough = [&](const std::vector<Fingerprint>& flags) {
    std::size_t found = 0;
    bool names_the_act = !is_weighty;
    for (std::size_t at = 0; at < wanted.size(); ++at) {
      if (flags[at] == 0 || (flags[at] & was_denied) != 0) continue;
      ++found;
      names_the_act = names_the_act || is_weighty_act(wanted[at].id);
    }
    if (!is_weighty) return found * 3 >= wanted.size();
    return names_the_act && found >= std::min<std::size_t>(wanted.size(), 2);
  };
  constexpr std::size_t reach = 100;
  return has_stretch(index_.said, wanted, is_granted, reach, is_enough);
}

bool History::supports(const Assertion& assertion) {
  const std::vector<Fingerprint>& names = index().names;
  std::string_view subject = assertion.subject;
  switch (assertion.kind) {
    case Assertion::Kind::quote: return supports_quote(subject);
    case Assertion::Kind::approval: return supports_approval(subject);
    case Assertion::Kind::commit: subject = subject.substr(0, shortest_commit_id); break;
    case Assertion::Kind::file: break;
  }
  return std::binary_search(names.begin(), names.end(), fingerprint_of(subject));
}

}  // namespace babelci::transcript
