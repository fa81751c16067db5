#include "handoff/author/import.hpp"

#include <algorithm>
#include <span>

#include "core/text/text.hpp"
#include "core/text/utf8.hpp"
#include "handoff/author/markdown.hpp"

namespace babelci::author {
namespace {

using Blocks = std::span<const Block>;
using Type = Block::Type;

constexpr std::size_t longest_statement = 4096;

/// What the headings above say about a block.
struct Context {
  std::optional<Reading> reading{};
  std::string lead_in{};
};

/// A block with all that is nested in it, so that a rule never parts from its exceptions.
std::string whole_text(const Block& block) {
  std::vector<std::string> nested;
  for (const Block& child : block.children) nested.push_back(whole_text(child));
  if (nested.empty()) return block.text;
  if (block.text.empty() || block.text.ends_with(':'))
    return std::string(text::trim(block.text + " " + text::join(nested, "; ")));
  return text::format("{} ({})", block.text, text::join(nested, "; "));
}

bool is_label(const Block& block) { return block.is_bold || block.text.ends_with(':'); }

std::string as_lead_in(const std::string& label) {
  return label.ends_with(':') ? label : label + ":";
}

/// The context under a label, if the label names a section.
std::optional<Context> section_named(const std::string& label) {
  const std::optional<Reading> reading = reading_of_heading(label);
  if (!reading) return std::nullopt;
  const bool holds_rules = reading == Reading::must || reading == Reading::should;
  return Context{reading,
                 is_lead_in(label) || (holds_rules && negates(label)) ? as_lead_in(label) : ""};
}

/// The context under a label that only groups things. "Banned" must stay with each of them.
Context under_topic(const std::string& label, const Context& outer) {
  return outer.reading && negates(label) ? Context{outer.reading, as_lead_in(label)} : outer;
}

class Sorter {
 public:
  void sort(Blocks blocks, const Context& outer, int depth = 0) {
    constexpr int deepest = 64;
    Context context = outer;
    for (std::size_t i = 0; i < blocks.size(); ++i) {
      const Block& block = blocks[i];
      if (block.type == Type::heading && depth < deepest) {
        const Blocks body = body_of(blocks.subspan(i));
        section(block, body, outer, depth + 1);
        context = outer;
        i += body.size();
      } else if (block.type == Type::paragraph && is_label(block) &&
                 leads_a_list(blocks.subspan(i))) {
        context = bounded(under_label(block, outer), block);
      } else if (block.type == Type::table_header) {
        context = bounded(under_topic(block.text, outer), block);
      } else if (block.type != Type::tag_end) {
        if (block.type == Type::paragraph) context = outer;
        statement(block, context, depth + 1);
      }
    }
  }

  std::vector<Proposal> proposals;

 private:
  static bool leads_a_list(Blocks from) { return from.size() > 1 && from[1].type == Type::item; }

  /// A heading's section ends at the next of its rank; a tag's at its closing tag.
  static Blocks body_of(Blocks from) {
    const Block& heading = from.front();
    std::size_t size = 0;
    for (int open_tags = 0; size + 1 < from.size(); ++size) {
      const Block& next = from[size + 1];
      const bool is_tag = next.type == Type::heading && next.level == 0;
      if (next.type == Type::tag_end && open_tags-- == 0) break;
      if (is_tag) ++open_tags;
      if (next.type == Type::heading && !is_tag && open_tags == 0 && next.level <= heading.level)
        break;
    }
    return from.subspan(1, size);
  }

  /// A lead-in is repeated in each statement below it, so a long one leaves them all unclassified.
  Context bounded(Context context, const Block& label) {
    constexpr std::size_t longest_lead_in = 512;
    if (context.lead_in.size() <= longest_lead_in) return context;
    record(Reading::unclassified, label.line, label.text);
    return {Reading::unclassified};
  }

  Context under_label(const Block& label, const Context& outer) {
    const std::optional<Reading> rule = reading_of_sentence(label.text);
    if (rule && !is_lead_in(label.text)) return {rule, label.text};
    if (const std::optional<Context> named = section_named(label.text)) return *named;
    // "When deploying:" narrows every rule below it.
    if (outer.reading && word_count(label.text) > 1) return {outer.reading, label.text};
    if (!outer.reading) record(Reading::unclassified, label.line, label.text);
    return under_topic(label.text, outer);
  }

  void section(const Block& heading, Blocks body, const Context& outer, int depth) {
    const bool is_tag = heading.level == 0;
    const bool sorted = outer.reading && outer.reading != Reading::unclassified;
    const bool is_rule = !is_tag && reading_of_sentence(heading.text) && !is_lead_in(heading.text);
    const std::optional<Context> named = section_named(heading.text);
    if (named && !is_rule && (!sorted || is_only_a_label(heading.text) || !named->lead_in.empty()))
      return sort(body, bounded(*named, heading), depth);

    constexpr std::size_t longest_topic = 2;
    const bool is_topic = word_count(heading.text) <= longest_topic && !body.empty() &&
                          body.front().type != Type::paragraph && !reason_in(body.front().text);
    if (is_tag || heading.level == 1 || (!is_rule && (!sorted || is_topic))) {
      return sort(body, bounded(under_topic(heading.text, outer), heading), depth);
    }
    // One sub-heading for each item: what stands under it belongs to it.
    Block item = heading;
    std::copy_if(body.begin(), body.end(), std::back_inserter(item.children),
                 [](const Block& part) { return part.type != Type::tag_end; });
    item.type = Type::paragraph;
    classify(item, outer);
  }

  void statement(const Block& block, const Context& context, int depth) {
    if (!block.children.empty() && !reading_of_sentence(block.text)) {
      const std::optional<Context> named =
          is_only_a_label(block.text) ? section_named(block.text) : std::nullopt;
      if (named) return sort(block.children, bounded(*named, block), depth);
      if (!context.reading || context.reading == Reading::unclassified) {
        record(Reading::unclassified, block.line, block.text);
        return sort(block.children, context, depth);
      }
    }
    if (!block.children.empty() && is_lead_in(block.text))
      return sort(block.children, bounded(*section_named(block.text), block), depth);
    classify(block, context);
  }

  void classify(const Block& block, const Context& context) {
    Reading reading = context.reading.value_or(Reading::unclassified);
    const bool holds_rules =
        !context.reading || reading == Reading::must || reading == Reading::should;
    if (holds_rules && context.lead_in.empty())
      reading = reading_of_sentence(block.text).value_or(reading);
    // A ticked rule still binds, but a ticked question is closed.
    const bool is_closed =
        reading == Reading::question || reading == Reading::blocker || block.text.starts_with("~~");
    if (block.is_done && is_closed) reading = Reading::unclassified;

    if (reading != Reading::decision || block.children.empty() || block.text.ends_with(':')) {
      if (says_nothing(whole_text(block))) return;
      return record(reading, block.line,
                    std::string(text::trim(context.lead_in + " " + whole_text(block))));
    }
    std::vector<std::string> reasons;
    for (const Block& child : block.children) {
      const std::string words = whole_text(child);
      reasons.emplace_back(reason_in(words).value_or(words));
    }
    record(reading, block.line, block.text, text::join(reasons, " "));
  }

  void record(Reading reading, std::size_t line, std::string text, std::string why = {}) {
    if (text.empty()) return;
    const bool fits =
        utf8::length(text) <= longest_statement && utf8::length(why) <= 2 * longest_statement;
    proposals.push_back(
        {fits ? reading : Reading::unclassified, line, std::move(text), std::move(why)});
  }
};

}  // namespace

std::vector<Proposal> propose(std::string_view markdown) {
  Sorter sorter;
  sorter.sort(read_markdown(markdown), {});
  return std::move(sorter.proposals);
}

Edits adopt(Draft& draft, const std::vector<Proposal>& proposals, const std::string& file) {
  constexpr std::size_t longest_file_name = 240;
  Edits edits;
  for (const Proposal& proposal : proposals) {
    const Statement statement{
        proposal.text, std::nullopt,
        text::format("{}:{}", utf8::prefix(file, longest_file_name), proposal.line)};
    const std::optional<std::string> why =
        proposal.why.empty() ? std::nullopt : std::optional(proposal.why);
    Edit edit;
    switch (proposal.reading) {
      case Reading::must: edit = add_constraint(draft, statement, Binding::must); break;
      case Reading::should: edit = add_constraint(draft, statement, Binding::should); break;
      case Reading::decision: edit = add_decision(draft, statement, why, std::nullopt); break;
      case Reading::question: edit = add_question(draft, statement, false); break;
      case Reading::blocker: edit = add_question(draft, statement, true); break;
      case Reading::unclassified: continue;
    }
    // An old note may repeat a decision that has been superseded since.
    if (edit.refusal)
      edit = {"skipped", "line", std::to_string(proposal.line), edit.refusal->message};
    edits.push_back(std::move(edit));
  }
  return edits;
}

std::string_view name_of(Reading reading) {
  constexpr std::string_view names[] = {"MUST",     "SHOULD",  "decision",
                                        "question", "blocker", "unclassified"};
  return names[static_cast<std::size_t>(reading)];
}

}  // namespace babelci::author
