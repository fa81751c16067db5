#include "core/command/documents.hpp"

#include <algorithm>
#include <vector>

#include "core/json/split.hpp"
#include "core/text/text.hpp"

namespace babelci::app {

Result<Documents> Documents::open(const Arguments& arguments,
                                  std::initializer_list<std::string_view> keys,
                                  os::Console& console) {
  std::vector<std::string_view> wanted;
  for (const std::string_view key : keys) {
    for (const std::string& path : arguments.values(key)) {
      if (path == "-") wanted.push_back(key);
    }
  }
  Documents documents(console);
  if (wanted.size() < 2) return documents;

  const Source stream = TRY(app::load("-", console));
  const std::vector<std::string_view> parts = json::split_documents(stream.text, wanted.size());
  const auto source_at = [&](std::size_t at) {
    return Source{text::format("{} on standard input", wanted[at]), std::string(parts[at]), true};
  };
  if (parts.size() != wanted.size()) {
    // A bracket or a quote that is missing joins two documents, and is the better thing to report.
    for (std::size_t at = 0; at < std::min(parts.size(), wanted.size()); ++at)
      TRY(source_at(at).parse());
    return Error{text::format("standard input holds {} than {} documents",
                              parts.size() < wanted.size() ? "fewer" : "more", wanted.size()),
                 text::format("Give one for each -, in this order: {}.", text::join(wanted, ", "))};
  }
  for (std::size_t at = 0; at < parts.size(); ++at)
    documents.piped_.emplace(wanted[at], source_at(at));
  return documents;
}

Result<Source> Documents::load(std::string_view key, const std::string& path) {
  const auto next = piped_.lower_bound(key);
  if (path != "-" || next == piped_.end() || next->first != key) return app::load(path, *console_);
  return std::move(piped_.extract(next).mapped());
}

}  // namespace babelci::app
