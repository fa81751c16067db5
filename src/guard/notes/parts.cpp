#include "guard/notes/parts.hpp"

#include <algorithm>

#include "guard/notes/code.hpp"
#include "guard/notes/english.hpp"
#include "guard/notes/terms.hpp"
#include "guard/shell/options.hpp"

namespace babelci::notes {
namespace {

/// These act on what all parts share, so it does not matter where they are run.
constexpr std::string_view far_reaching_programs =
    "prisma drizzle-kit supabase alembic terraform tofu pulumi kubectl helm docker gh";

/// The name that the part's folder would have. "" when the label gives a topic.
std::string part_in(Tokens label) {
  constexpr std::size_t longest_label = 12;
  if (label.size() > longest_label || has_phrase(label, english::disapproval)) return "";
  const bool is_named =
      up_to(label, english::part_words).size() < label.size() || up_to(label, "( :").size() == 1;
  for (const Token& token : label) {
    std::string_view path = token.text;
    if (!is_named || !token.is_code() || !is_path(path) || path.find('/') == std::string::npos)
      continue;
    path = path.substr(0, path.find_last_not_of("/*") + 1);
    if (path.starts_with("./")) path.remove_prefix(2);
    if (path.find_first_of(".*") == std::string::npos) return std::string(path);
  }
  Tokens words = up_to(label, "( : -");
  while (!words.empty() && words.front().text.find_first_not_of("0123456789.") == std::string::npos)
    words = words.subspan(1);
  take(words, "the");
  const Tokens from_part = words.subspan(up_to(words, english::part_words).size());
  if (!from_part.empty()) return from_part.front().text;
  if (words.empty() || phrase_at(words, english::not_parts) > 0) return "";
  Tokens rest = words.subspan(1);
  const bool is_part = take(rest, english::part_nouns) || starts(words, english::lone_part_words);
  skip(rest, english::label_fillers);
  return is_part && rest.empty() ? words.front().text : "";
}

/// "Main branch", "Shared branches".
Words branches_in(Tokens label) {
  label = up_to(label, "( : -");
  if (label.empty() || !label.back().is("branch branches")) return {};
  const Words branches = take_branches(label);
  return label.empty() ? branches : Words();
}

bool is_on_a_branch(const Ban& ban) {
  return ban.command.size() > 1 && ban.command[0] == "git" &&
         shell::listed("commit push rebase reset merge", ban.command[1]);
}

/// A path says by itself where it is, and so does a command that has the part's name in it.
bool holds_everywhere(const Ban& ban, const std::string& part) {
  if (ban.kind != Ban::Kind::command) return ban.kind != Ban::Kind::adds;
  const auto reaches_far = [](const std::string& word) {
    return shell::listed(far_reaching_programs, word);
  };
  return ban.is_universal || ban.example.find(part) != std::string::npos ||
         (ban.command[0] == "git" && !may_lack_its_object(ban)) ||
         std::any_of(ban.command.begin(), ban.command.end() - 1, reaches_far);
}

}  // namespace

bool names_a_part(Tokens label) {
  return phrase_at(label, english::some_branches) > 0 || !branches_in(label).empty() ||
         !part_in(label).empty();
}

void confine(Bans& bans, Tokens label, bool is_heading) {
  if (bans.empty()) return;
  if (phrase_at(label, english::some_branches) > 0)
    std::erase_if(bans, [](const Ban& ban) { return is_on_a_branch(ban) && ban.branch.empty(); });
  const Words branches = branches_in(label);
  const std::string part = part_in(label);
  for (Ban& ban : bans) {
    if (is_on_a_branch(ban) && ban.branch.empty()) ban.branch = branches;
    if (!ban.part.empty() || part.empty() || holds_everywhere(ban, part)) continue;
    ban.part = part;
    ban.part_may_be_whole = is_heading;
  }
}

}  // namespace babelci::notes
