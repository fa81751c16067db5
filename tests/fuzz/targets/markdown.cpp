#include <algorithm>

#include "babelci/seal.hpp"
#include "core/text/text.hpp"
#include "core/text/utf8.hpp"
#include "handoff/author/adopt.hpp"
#include "handoff/author/brief.hpp"
#include "handoff/author/owner.hpp"
#include "properties.hpp"
#include "targets.hpp"

namespace babelci::fuzz {

void try_markdown(std::string_view bytes) {
  // `import` refuses anything but text before it parses.
  const std::string_view note =
      bytes.substr(0, std::min(utf8::find_invalid(bytes), bytes.find('\0')));
  const auto breaks = static_cast<std::size_t>(
      std::count_if(note.begin(), note.end(), [](char c) { return c == '\n' || c == '\r'; }));
  const std::vector<author::Proposal> proposals = author::propose(note);
  author::Note imported{"NOTES.md", proposals, {}};
  for (std::size_t i = 0; i < proposals.size(); ++i) {
    const author::Proposal& proposal = proposals[i];
    require(proposal.line >= 1 && proposal.line <= breaks + 1, "a proposal's line exists");
    require(utf8::find_invalid(proposal.text) == std::string::npos &&
                utf8::find_invalid(proposal.why) == std::string::npos,
            "no character is cut in two", proposal.text);
    require(!text::trim(proposal.text).empty(), "a proposal has words");
    if (proposal.reading != author::Reading::unclassified) imported.chosen.push_back(i);
  }
  if (imported.chosen.empty()) return;

  static const author::Draft empty = [] {
    author::Draft draft = author::start({"t"}, "agent");
    draft.handoff = *seal(draft.handoff);
    return draft;
  }();
  author::Draft draft = empty;
  require(author::adopt(draft, imported, {}).edits.size() == imported.chosen.size(),
          "each classified proposal is one edit");
  const json::Value once = to_json(draft.handoff);
  author::adopt(draft, imported, {});
  require(to_json(draft.handoff) == once, "importing again changes nothing");
  const Result<author::Finished> finished = author::finish(empty, draft);
  if (refused(finished) || finished->refusal) return;
  require(verify(finished->handoff).passed(), "what was imported verifies");
  require_printable(author::brief({&finished->handoff}, {}).markdown);
}

}  // namespace babelci::fuzz
