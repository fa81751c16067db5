#include "guard/shell/braces.hpp"

#include <algorithm>

namespace babelci::shell {
namespace {

bool is_bare(const Part* part) {
  return part != nullptr && part->kind == Part::Kind::text && !part->quoted;
}

/// With each unquoted brace and comma as a piece of its own.
Pieces cut_at_signs(const Word& word) {
  Pieces pieces;
  for (const Part& part : word.parts) {
    if (!is_bare(&part)) pieces.push_back({&part, part.text});
    for (std::string_view rest = part.text; is_bare(&part) && !rest.empty();) {
      pieces.push_back(
          {&part, rest.substr(0, std::max<std::size_t>(rest.find_first_of("{,}"), 1))});
      rest.remove_prefix(pieces.back().text.size());
    }
  }
  return pieces;
}

/// The places of the braces and commas of the first group to open that is a list or a range.
std::vector<std::size_t> first_group(const Pieces& pieces) {
  std::vector<std::vector<std::size_t>> open;
  std::vector<std::size_t> first;
  for (std::size_t i = 0; i < pieces.size(); ++i) {
    const std::string_view sign = is_bare(pieces[i].part) ? pieces[i].text : "";
    if (sign == "{") open.push_back({i});
    if (sign == "," && !open.empty()) open.back().push_back(i);
    if (sign != "}" || open.empty()) continue;
    std::vector<std::size_t> marks = std::move(open.back());
    open.pop_back();
    const bool is_range = marks[0] + 2 == i && is_bare(pieces[i - 1].part) &&
                          pieces[i - 1].text.find("..") != std::string_view::npos;
    marks.push_back(i);
    if ((marks.size() > 2 || is_range) && (first.empty() || marks[0] < first[0])) first = marks;
  }
  return first;
}

}  // namespace

Pieces pieces_of(const Word& word) {
  Pieces pieces;
  pieces.reserve(word.parts.size());
  for (const Part& part : word.parts) pieces.push_back({&part, part.text});
  return pieces;
}

void expand_braces(const Word& word, const std::function<void(const Pieces&)>& take,
                   const std::function<bool(std::size_t)>& spend) {
  std::vector<Pieces> waiting{cut_at_signs(word)};
  while (!waiting.empty()) {
    const Pieces pieces = std::move(waiting.back());
    waiting.pop_back();
    const std::vector<std::size_t> marks = first_group(pieces);
    if (marks.empty()) {
      take(pieces);
      continue;
    }
    const auto at = [&](std::size_t place) {
      return pieces.begin() + static_cast<std::ptrdiff_t>(place);
    };
    for (std::size_t k = marks.size() - 1; k > 0; --k) {
      Pieces& next = waiting.emplace_back(pieces.begin(), at(marks[0]));
      if (marks.size() == 2) {
        next.push_back({nullptr, {}});
      } else {
        next.insert(next.end(), at(marks[k - 1] + 1), at(marks[k]));
      }
      next.insert(next.end(), at(marks.back() + 1), pieces.end());
      if (!spend(4 * next.size() + 16)) return;
    }
  }
}

}  // namespace babelci::shell
