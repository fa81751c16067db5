#include "guard/shell/regex_globs.hpp"

#include <algorithm>
#include <utility>

#include "guard/shell/paths.hpp"
#include "guard/shell/syntax.hpp"

namespace babelci::shell {
namespace {

using Globs = std::vector<std::string>;

class Translation {
 public:
  explicit Translation(std::string_view regex) : rest_(regex) {}

  Globs read() {
    Globs globs = alternatives();
    return has_failed_ || !rest_.empty() ? Globs() : globs;
  }

  bool is_wide() const { return is_wide_; }

 private:
  bool take(std::string_view text) {
    const bool is_next = rest_.starts_with(text);
    if (is_next) rest_.remove_prefix(text.size());
    return is_next;
  }

  Globs alternatives() {
    constexpr std::size_t most_globs = 32;
    Globs all;
    Globs current(1);
    while (!rest_.empty() && !rest_.starts_with(')') && !has_failed_) {
      if (take("|")) {
        for (std::string& glob : std::exchange(current, Globs(1))) all.push_back(std::move(glob));
        continue;
      }
      const Globs endings = repeated(atom());
      Globs longer;
      for (const std::string& start : current) {
        for (const std::string& ending : endings) longer.push_back(start + ending);
      }
      current = std::move(longer);
      has_failed_ = has_failed_ || all.size() + current.size() > most_globs;
    }
    all.insert(all.end(), current.begin(), current.end());
    return all;
  }

  Globs atom() {
    if (take("^") || take("$")) return {""};
    if (take(".")) return {"?"};
    if (take("\\d")) return {"[0-9]"};
    if (take("(")) {
      take("?:");
      Globs inside = alternatives();
      has_failed_ = has_failed_ || !take(")");
      return inside;
    }
    if (rest_.starts_with('[')) return {bracketed()};
    const bool is_escaped = take("\\");
    const std::string_view next = rest_.substr(0, 1);
    const std::string_view allowed = "\\.+*?()[]{}|^$/- ";
    has_failed_ = has_failed_ || (is_escaped ? next.empty() || allowed.find(next) == npos
                                             : next.find_first_of("*+?{") != npos);
    rest_.remove_prefix(next.size());
    return {escape_glob(next)};
  }

  std::string bracketed() {
    const std::size_t end = rest_.find(']', rest_.starts_with("[^") ? 3 : 2);
    std::string set(rest_.substr(0, end == npos ? end : end + 1));
    rest_.remove_prefix(set.size());
    has_failed_ = has_failed_ || end == npos || set.find_first_of("[\\!", 1) != npos;
    if (set.starts_with("[^")) set[1] = '!';
    return set;
  }

  Globs repeated(Globs once) {
    const bool is_anything = once == Globs{"?"};
    if (take("?")) {
      once.emplace_back();
    } else if (take("*")) {
      is_wide_ = is_wide_ || !is_anything;
      once = {"*"};
    } else if (take("+")) {
      is_wide_ = is_wide_ || !is_anything;
      for (std::string& glob : once) glob += '*';
    }
    return once;
  }

  static constexpr std::size_t npos = std::string_view::npos;

  std::string_view rest_;
  bool is_wide_ = false;
  bool has_failed_ = false;
};

}  // namespace

std::optional<Selection::Test> test_of_regex(std::string_view regex, Selection::Test::On on,
                                             bool ignores_case) {
  constexpr std::size_t longest_regex = 128;
  if (regex.size() > longest_regex || regex.find(hole) != std::string_view::npos)
    return std::nullopt;
  Translation translation(regex);
  const Globs globs = translation.read();
  if (globs.empty()) return std::nullopt;
  return Selection::Test{
      globs[0], on, ignores_case, false, {globs.begin() + 1, globs.end()}, translation.is_wide()};
}

}  // namespace babelci::shell
