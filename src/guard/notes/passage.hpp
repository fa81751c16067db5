#pragma once

#include "core/markdown/blocks.hpp"
#include "guard/notes/leads.hpp"
#include "guard/notes/parts.hpp"
#include "guard/notes/reader.hpp"

namespace babelci::notes {

/// What the headings and labels above say about a block.
struct Setting {
  bool is_conditional = false;
  bool names_file = false;    ///< A plain "never commit" would mean that file.
  bool disapproves = false;   ///< The label is negative, though it was not understood as a lead.
  bool tells_to_run = false;  ///< Of the code that follows.
  bool is_emergency = false;
  std::optional<Lead> lead{};
  std::string label{};  ///< The lead's own words.
  Part part{};          ///< The nearest.
};

/// Reads the sentences of one paragraph, bullet or cell. Gives whether it ends under a condition.
bool read_passage(std::span<const Sentence> sentences, std::size_t line, const Setting& setting,
                  Contents& contents);

/// Reads each line of a shell's code as a bullet, and each comment on a line of its own as a label.
void read_code(const markdown::Block& block, const Setting& setting, Contents& contents);

bool names_a_file(Tokens tokens);
bool is_disapproving(Tokens label);
/// Whether a sentence makes an exception to the one before it.
bool lets_off(Tokens tokens);

}  // namespace babelci::notes
