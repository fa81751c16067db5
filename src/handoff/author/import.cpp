#include "handoff/author/import.hpp"

#include <algorithm>

#include "core/markdown/blocks.hpp"
#include "core/text/text.hpp"
#include "core/text/utf8.hpp"

namespace babelci::author {
namespace {

using markdown::Block;
using markdown::Blocks;
using Type = Block::Type;

constexpr std::size_t longest_statement = 4096;

/// What the headings above say about a block.
struct Context {
  std::optional<Reading> reading{};
  std::string lead_in{};

  bool is_sorted() const { return reading && reading != Reading::unclassified; }
};

void append_code(std::string& text, const Block& code) {
  if (!text.ends_with(':')) return;
  for (const std::string_view line : text::split(code.text, '\n')) {
    if (!text::trim(line).empty()) text += text::format(" `{}`", text::trim(line));
  }
}

/// Code that a colon leads to completes its sentence. Other code is no statement.
void fold_code(std::vector<Block>& blocks, Block* parent = nullptr) {
  Block* previous = parent;
  for (Block& block : blocks) {
    if (block.type == Type::code && previous != nullptr) append_code(previous->text, block);
    fold_code(block.children, &block);
    previous = block.type == Type::paragraph ? &block : nullptr;
  }
  std::erase_if(blocks, [](const Block& block) { return block.type == Type::code; });
}

/// A title names the whole note, and says nothing about what each line of it is.
void drop_title(std::vector<Block>& blocks) {
  const auto is_heading = [](const Block& block) { return block.type == Type::heading; };
  const auto is_top = [&](const Block& block) { return is_heading(block) && block.level == 1; };
  const auto first = std::find_if(blocks.begin(), blocks.end(), is_heading);
  if (first != blocks.end() && is_top(*first) && !is_lead_in(first->text) &&
      std::none_of(first + 1, blocks.end(), is_top)) {
    blocks.erase(first);
  }
}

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

bool has_bullets(Blocks blocks) {
  return std::any_of(blocks.begin(), blocks.end(),
                     [](const Block& block) { return block.type == Type::item; });
}

std::string as_lead_in(const std::string& label) {
  return label.ends_with(':') ? label : label + ":";
}

/// The context under a label, if the label names a section.
std::optional<Context> section_named(const std::string& label) {
  const std::optional<Reading> reading = reading_of_heading(label);
  if (!reading) return std::nullopt;
  return Context{
      reading, is_lead_in(label) || (is_rule(reading) && negates(label)) ? as_lead_in(label) : ""};
}

/// The context under a label that only groups things. "Banned" must stay with each of them.
Context under_topic(const std::string& label, const Context& outer) {
  return is_rule(outer.reading) && negates(label) ? Context{outer.reading, as_lead_in(label)}
                                                  : outer;
}

Reading reading_of(const Block& block, const Context& context) {
  if (block.text.starts_with("~~")) return Reading::unclassified;
  if (forbids_outright(block.text)) return Reading::must;
  std::optional<Reading> reading = context.reading;
  if ((!reading || is_rule(reading)) && context.lead_in.empty()) {
    if (const std::optional<Reading> own = reading_of_sentence(block.text)) reading = own;
  }
  if (!reading || reading == Reading::progress) {
    if (const std::optional<Reading> own = reading_of_label(block.text)) reading = own;
  }
  // A ticked rule still binds, but a ticked question is closed, and a ticked step is taken.
  if (block.is_done && (reading == Reading::question || reading == Reading::blocker))
    return Reading::unclassified;
  if (block.is_done && reading == Reading::next_step) return Reading::progress;
  if (block.is_open && reading == Reading::progress) return Reading::next_step;
  return reading.value_or(Reading::unclassified);
}

class Sorter {
 public:
  void sort(Blocks blocks, const Context& outer, int depth = 0) {
    constexpr int deepest = 64;
    // Beside a list of rules or questions, prose only explains.
    const bool prose_explains = has_bullets(blocks) && outer.lead_in.empty() &&
                                (is_rule(outer.reading) || outer.reading == Reading::question);
    Context context = outer;
    for (std::size_t i = 0; i < blocks.size(); ++i) {
      const Block& block = blocks[i];
      if (block.type == Type::heading && depth < deepest) {
        const Blocks body = markdown::section_of(blocks.subspan(i));
        section(block, body, outer, depth + 1);
        context = outer;
        i += body.size();
      } else if (block.type == Type::paragraph && is_label(block) && i + 1 < blocks.size() &&
                 (blocks[i + 1].type == Type::item || blocks[i + 1].type == Type::table_header)) {
        context = bounded(under_label(block, outer), block);
      } else if (block.type == Type::table_header) {
        context = bounded(under_topic(block.text, context), block);
      } else if (block.type == Type::paragraph) {
        context = outer;
        const bool only_leads = block.text.ends_with(':') && block.children.empty();
        classify(block, only_leads       ? Context{Reading::unclassified}
                        : prose_explains ? Context{}
                                         : outer);
      } else if (block.type != Type::tag_end) {
        bullet(block, context, depth + 1);
      }
    }
  }

  std::vector<Proposal> proposals;

 private:
  /// A lead-in is repeated in each statement below it, so a long one leaves them all unclassified.
  Context bounded(Context context, const Block& label) {
    constexpr std::size_t longest_lead_in = 512;
    if (context.lead_in.size() <= longest_lead_in) return context;
    record(Reading::unclassified, label.line, label.text);
    return {Reading::unclassified};
  }

  Context under_label(const Block& label, const Context& outer) {
    const std::optional<Reading> rule = reading_of_sentence(label.text);
    if (only_points(label.text) && (rule || outer.is_sorted()))
      return outer.is_sorted() ? outer : Context{rule};
    if (rule && !is_lead_in(label.text)) return {rule, as_lead_in(label.text)};
    if (const std::optional<Context> named = section_named(label.text)) return *named;
    // "When deploying:" narrows every rule below it.
    if (is_rule(outer.reading) && word_count(label.text) > 1 && outer.lead_in.empty())
      return {outer.reading, as_lead_in(label.text)};
    if (!is_only_a_label(label.text)) record(Reading::unclassified, label.line, label.text);
    return under_topic(label.text, outer);
  }

  void section(const Block& heading, Blocks body, const Context& outer, int depth) {
    const bool is_tag = heading.level == 0;
    const std::optional<Context> named = section_named(heading.text);
    if (named && (!outer.is_sorted() || is_only_a_label(heading.text) || !named->lead_in.empty()))
      return sort(body, bounded(*named, heading), depth);
    if (!is_tag && states_a_rule(heading.text)) {
      if (has_bullets(body)) {
        classify(heading, {});
        return sort(body, outer, depth);
      }
      return classify(with_body(heading, body), {});
    }
    const bool is_topic = is_tag || !outer.is_sorted() || names_a_topic(heading, body, outer);
    if (is_topic) return sort(body, bounded(under_topic(heading.text, outer), heading), depth);
    if (outer.reading == Reading::decision || !has_bullets(body))
      return classify(with_body(heading, body), outer);
    classify(heading, outer);
    sort(body, {}, depth);
  }

  /// "Never guess" does. "Setup: do not skip" names a section, with a remark.
  static bool states_a_rule(const std::string& heading) {
    return reading_of_sentence(heading) && heading.find(" — ") == std::string::npos;
  }

  /// Whether the bullets under a sub-heading are the items, and not the sub-heading itself.
  static bool names_a_topic(const Block& heading, Blocks body, const Context& outer) {
    constexpr std::size_t longest_topic = 2;
    if (body.empty()) return word_count(heading.text) <= longest_topic;
    if (outer.reading == Reading::decision) {
      return word_count(heading.text) <= longest_topic && body.front().type != Type::paragraph &&
             !reason_in(body.front().text);
    }
    if (is_rule(outer.reading)) return has_bullets(body);
    return has_bullets(body) && !is_numbered(heading.text);
  }

  static Block with_body(Block heading, Blocks body) {
    std::copy_if(body.begin(), body.end(), std::back_inserter(heading.children),
                 [](const Block& part) { return part.type != Type::tag_end; });
    return heading;
  }

  void bullet(const Block& block, const Context& context, int depth) {
    if (block.children.empty()) return classify(block, context);
    if (is_lead_in(block.text))
      return sort(block.children, bounded(*section_named(block.text), block), depth);
    if (reading_of_sentence(block.text)) return classify(block, context);
    const std::optional<Context> named =
        is_only_a_label(block.text) ? section_named(block.text) : std::nullopt;
    if (named) return sort(block.children, bounded(*named, block), depth);
    if (context.is_sorted()) return classify(block, context);
    record(Reading::unclassified, block.line, block.text);
    sort(block.children, context, depth);
  }

  void classify(const Block& block, const Context& context) {
    const Reading reading = reading_of(block, context);
    if (reading != Reading::decision || block.children.empty() || block.text.ends_with(':')) {
      if (says_nothing(whole_text(block))) return;
      const bool needs_lead =
          !context.lead_in.empty() && !(negates(context.lead_in) && prohibits(block.text));
      return record(reading, block.line,
                    (needs_lead ? context.lead_in + " " : "") + whole_text(block));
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

std::vector<Proposal> propose(std::string_view note) {
  std::vector<Block> blocks = markdown::read(note);
  fold_code(blocks);
  drop_title(blocks);
  Sorter sorter;
  sorter.sort(blocks, {});
  return std::move(sorter.proposals);
}

}  // namespace babelci::author
