#include "transcript/audit/terms.hpp"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

#include "core/language/stemmer.hpp"
#include "transcript/audit/lexicon.hpp"
#include "transcript/audit/prose.hpp"
#include "transcript/model/strings.hpp"

namespace babelci::transcript {
namespace {

enum class Role : std::uint8_t { term, empty, negation, limit };

Fingerprint stem_fingerprint(std::string_view word) {
  constexpr std::size_t longest_word = 40;
  thread_local language::Stemmer stemmer;
  const bool is_plain =
      word.size() <= longest_word && std::all_of(word.begin(), word.end(), is_letter);
  return fingerprint_of(is_plain ? stemmer.stem(word) : word);
}

class Dictionary {
 public:
  Dictionary() {
    for (const std::string_view word : each_word(lexicon::empty_words)) roles_[word] = Role::empty;
    for (const std::string_view word : each_word(lexicon::negations)) roles_[word] = Role::negation;
    for (const std::string_view word : each_word(lexicon::limits)) roles_[word] = Role::limit;
    for (const std::string_view row : lexicon::synonyms) {
      const std::vector<std::string_view> words = each_word(row);
      for (const std::string_view word : words)
        meanings_[stem_fingerprint(word)] = stem_fingerprint(words[0]);
    }
    for (const std::string_view word : each_word(lexicon::light_words))
      light_words.insert(id_of(word));
    for (const std::string_view word : each_word(lexicon::weighty_acts))
      weighty_acts.insert(id_of(word));
    for (const std::string_view word : each_word(lexicon::placeholders))
      placeholders.insert(id_of(word));
  }

  Role role_of(std::string_view word) const {
    const auto found = roles_.find(word);
    return found == roles_.end() ? Role::term : found->second;
  }

  Fingerprint id_of(std::string_view word) const {
    const Fingerprint stem = stem_fingerprint(word);
    const auto found = meanings_.find(stem);
    return found == meanings_.end() ? stem : found->second;
  }

  std::unordered_set<Fingerprint> light_words;
  std::unordered_set<Fingerprint> weighty_acts;
  std::unordered_set<Fingerprint> placeholders;

 private:
  std::unordered_map<std::string_view, Role> roles_;
  std::unordered_map<Fingerprint, Fingerprint> meanings_;
};

const Dictionary& dictionary() {
  static const Dictionary words;
  return words;
}

/// Two words that act as one.
struct Idiom {
  std::string_view first;
  std::string_view second;
  std::string_view meaning;
};

constexpr Idiom idioms[] = {
    {"instead", "of", "not"},    {"rather", "than", "not"},     {"hold", "off", "not"},
    {"hands", "off", "not"},     {"away", "from", "not"},       {"stay", "out", "not"},
    {"not", "forget", "always"}, {"never", "forget", "always"}, {"not", "hesitate", "please"},
    {"never", "mind", "okay"},   {"no", "matter", "whatever"},  {"as", "is", "unchanged"},
    {"go", "ahead", "goahead"},  {"sign", "off", "signoff"},    {"check", "with", "ask"},
    {"look", "up", "lookup"},    {"pull", "request", "pr"},     {"pull", "requests", "pr"},
    {"kept", "out", "omitted"},  {"keep", "out", "not"},        {"left", "out", "omitted"},
    {"leave", "out", "not"},     {"the", "same", "unchanged"},  {"no", ",", ","},
};

std::vector<std::string_view> words_with_idioms(std::string_view plain) {
  std::vector<std::string_view> words;
  for (const std::string_view word : each_word(plain)) {
    const auto* const idiom =
        std::find_if(std::begin(idioms), std::end(idioms), [&](const Idiom& one) {
          return one.second == word && !words.empty() && one.first == words.back();
        });
    if (idiom == std::end(idioms)) {
      words.push_back(word);
    } else {
      words.back() = idiom->meaning;
    }
  }
  return words;
}

/// Whether a pause only separates the items of a list, as in "never push, merge or tag".
bool continues_list(const std::vector<std::string_view>& words, std::size_t pause) {
  constexpr std::size_t reach = 6;
  for (std::size_t at = pause + 1; at < std::min(words.size(), pause + reach); ++at) {
    if (words[at] == "or" || words[at] == "nor") return true;
    if (words[at] == ";") break;
  }
  return false;
}

}  // namespace

Fingerprint fingerprint_of(std::string_view text) {
  std::uint64_t hash = 0xCBF29CE484222325;  // FNV-1a
  for (const char c : text) hash = (hash ^ static_cast<unsigned char>(c)) * 0x100000001B3;
  return static_cast<Fingerprint>(hash ^ (hash >> 29U)) << 3U;
}

Terms terms_of(std::string_view plain) {
  const std::vector<std::string_view> words = words_with_idioms(plain);
  Terms terms;
  std::size_t clause_start = 0;
  bool is_denied = false;
  bool is_limited = false;
  const auto end_clause = [&] {
    for (; clause_start < terms.size(); ++clause_start) terms[clause_start].is_limited = is_limited;
    is_denied = is_limited = false;
  };
  for (std::size_t at = 0; at < words.size(); ++at) {
    const std::string_view word = words[at];
    if (word == ",") {
      if (!continues_list(words, at)) end_clause();
    } else if (word == ";" || word == "?" || word == "but" || word == "because" || word == "so") {
      end_clause();
    } else if (const Role role = dictionary().role_of(word); role == Role::term) {
      terms.push_back({dictionary().id_of(word), fingerprint_of(word.substr(0, 3)), is_denied});
    } else if (role != Role::empty) {
      is_limited = true;
      // "Never push without asking" does not deny the asking.
      if (role == Role::negation) is_denied = word != "without" || !is_denied;
      if (word == "unless" || word == "until") is_denied = false;
    }
  }
  end_clause();
  return terms;
}

Terms distinct(const Terms& terms) {
  Terms kept;
  std::unordered_set<Fingerprint> seen;
  for (const Term& term : terms) {
    if (seen.insert(term.id).second) kept.push_back(term);
  }
  return kept;
}

const Term* find_term(const Terms& terms, Fingerprint id) {
  const auto found =
      std::find_if(terms.begin(), terms.end(), [&](const Term& term) { return term.id == id; });
  return found == terms.end() ? nullptr : &*found;
}

bool is_light(Fingerprint id) { return dictionary().light_words.contains(id); }

bool is_weighty_act(Fingerprint id) { return dictionary().weighty_acts.contains(id); }

bool is_placeholder(Fingerprint id) { return dictionary().placeholders.contains(id); }

}  // namespace babelci::transcript
