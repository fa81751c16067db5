#include "guard/shell/find.hpp"

#include <algorithm>
#include <charconv>
#include <utility>

#include "guard/shell/options.hpp"
#include "guard/shell/regex_globs.hpp"
#include "guard/shell/search.hpp"
#include "guard/shell/syntax.hpp"

namespace babelci::shell {
namespace {

using Clause = Selection::Clause;
using Test = Selection::Test;
using Clauses = std::vector<Clause>;

/// Reads the expression into alternatives. A test that it does not know counts as true, and so
/// does whatever is too intricate: the selection errs on the wide side.
class Expression {
 public:
  Expression(Args words, bool is_extended, Find& find)
      : words_(words), is_extended_(is_extended), find_(find) {}

  Selection read() {
    while (at_ < words_.size()) {
      for (Clause& clause : alternatives(0)) selection_.clauses.push_back(std::move(clause));
    }
    if (selection_.clauses.empty()) selection_.clauses.emplace_back();
    return std::move(selection_);
  }

 private:
  static constexpr std::size_t most = 32;

  std::string_view next() { return at_ < words_.size() ? words_[at_++].text : std::string_view(); }

  Clauses alternatives(std::size_t depth) {
    Clauses all;
    Clauses current(1);
    bool negated = false;
    while (at_ < words_.size()) {
      const std::string_view word = next();
      if (word == ")") break;
      if (listed("-o -or ,", word)) {
        for (Clause& clause : std::exchange(current, Clauses(1))) all.push_back(std::move(clause));
      } else if (word == "(" && depth < most) {
        current = both(current, alternatives(depth + 1), negated);
      } else {
        primary(word, negated, current);
      }
      negated = listed("! -not", word) && !negated;
    }
    all.insert(all.end(), current.begin(), current.end());
    return all;
  }

  static Clauses both(Clauses left, const Clauses& right, bool negated) {
    if (left.size() * right.size() > most || left[0].tests.size() > most) return left;
    if (negated) {
      for (const Clause& other : right) {
        if (other.tests.size() != 1 || other.type != 0) continue;
        for (Clause& clause : left) {
          clause.tests.push_back(other.tests[0]);
          clause.tests.back().negated = !other.tests[0].negated;
        }
      }
      return left;
    }
    Clauses product;
    for (const Clause& first : left) {
      for (const Clause& second : right) {
        Clause& joined = product.emplace_back(first);
        joined.tests.insert(joined.tests.end(), second.tests.begin(), second.tests.end());
        if (second.type != 0) joined.type = second.type;
        joined.prunes = joined.prunes || second.prunes;
        joined.picks_nothing = joined.picks_nothing || second.picks_nothing;
      }
    }
    return product;
  }

  void regex(bool ignores_case, bool negated, Clauses& current) {
    const std::string typed(next());
    const std::string pattern = is_extended_ ? typed : from_basic(typed, "|(){}");
    std::optional<Test> test = test_of_regex(pattern, Test::On::path, ignores_case);
    if (!test) return;
    test->negated = negated;
    for (Clause& clause : current) clause.tests.push_back(*test);
  }

  void primary(std::string_view word, bool negated, Clauses& current) {
    if (listed("-name -iname -path -ipath -wholename", word)) {
      const Test test{std::string(next()),
                      listed("-name -iname", word) ? Test::On::name : Test::On::path,
                      word.starts_with("-i"), negated};
      for (Clause& clause : current) clause.tests.push_back(test);
    } else if (listed("-regex -iregex", word)) {
      regex(word == "-iregex", negated, current);
    } else if (word == "-regextype") {
      is_extended_ = listed("posix-extended posix-egrep egrep posix-awk gnu-awk awk", next());
    } else if (listed("-type -xtype", word) && !negated) {
      const std::string_view type = next();
      for (Clause& clause : current) {
        if (type == "d" || type == "f") clause.type = type[0];
        if (listed("l s p", type)) clause.picks_nothing = true;
      }
    } else if (!negated && (listed("-empty -lname", word) || (word == "-size" && next() == "0"))) {
      for (Clause& clause : current) clause.picks_nothing = true;
    } else if (word == "-prune") {
      const bool skips = at_ < words_.size() && listed("-o -or", words_[at_].text);
      for (Clause& clause : current) clause.prunes = skips;
    } else if (word == "-maxdepth") {
      const std::string_view depth = next();
      std::from_chars(depth.data(), depth.data() + depth.size(), selection_.max_depth);
    } else if (word == "-delete") {
      find_.deletes = true;
    } else if (listed("-exec -execdir -ok -okdir", word)) {
      std::vector<Arg>& command = find_.commands.emplace_back();
      for (; at_ < words_.size() && words_[at_].text != ";"; ++at_) {
        if (words_[at_].text == "+" && words_[at_ - 1].text == "{}") break;
        command.push_back(words_[at_]);
      }
    }
  }

  Args words_;
  bool is_extended_;
  Find& find_;
  std::size_t at_ = 0;
  Selection selection_{.start = {}, .clauses = {}};
};

}  // namespace

std::vector<Arg> fill_in(Args command, std::string_view mark, Args items) {
  std::vector<Arg> filled;
  bool placed = false;
  for (const Arg& arg : command) {
    if (arg.text == mark && (!std::exchange(placed, true) || items.size() == 1)) {
      filled.insert(filled.end(), items.begin(), items.end());
      continue;
    }
    Arg& copy = filled.emplace_back(arg);
    if (mark.empty() || arg.text.find(mark) == std::string::npos) continue;
    const bool known = items.size() == 1 && items[0].text.size() < 256 &&
                       (!items[0].selection || items[0].text != ".");
    const std::string item = !known               ? std::string(1, hole)
                             : items[0].selection ? items[0].text + '/' + hole
                                                  : items[0].text;
    copy = {.text = {}, .derived = arg.derived};
    std::string_view rest = arg.text;
    for (std::size_t at = 0; (at = rest.find(mark)) != std::string::npos;) {
      // As "./...", an unknown item stays an operand where the text is run as a script.
      copy.text.append(rest.substr(0, at)).append(known ? "" : "./").append(item);
      rest.remove_prefix(at + mark.size());
    }
    copy.text += rest;
  }
  return filled;
}

Find read_find(Args arguments) {
  Find find;
  bool is_extended = false;
  while (!arguments.empty() && listed("-H -L -P -E", arguments[0].text)) {
    is_extended = is_extended || arguments[0].text == "-E";
    arguments = arguments.subspan(1);
  }
  for (; !arguments.empty() && !is_option(arguments[0].text) && !listed("( !", arguments[0].text);
       arguments = arguments.subspan(1)) {
    find.found.push_back(arguments[0]);
  }
  if (find.found.empty()) find.found.push_back({"."});
  Selection selection = Expression(arguments, is_extended, find).read();
  const bool intricate = find.found.size() * arguments.size() > most_pairs;
  if (intricate) selection = {};
  for (Arg& start : find.found) {
    selection.start = start.text;
    start.selection = std::make_shared<const Selection>(selection);
  }
  const std::vector<Arg> unknown{{std::string(1, hole)}};
  for (std::vector<Arg>& command : find.commands) {
    const bool many = intricate && &command != &find.commands.front();
    command = fill_in(command, "{}", many ? unknown : find.found);
  }
  return find;
}

}  // namespace babelci::shell
