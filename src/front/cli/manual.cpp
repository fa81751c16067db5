#include "front/cli/manual.hpp"

#include "babelci/version.hpp"
#include "core/text/text.hpp"
#include "front/cli/help.hpp"

namespace babelci::cli {
namespace {

using app::Command;
using app::Parameter;

/// One line that roff prints as it is, and that still works when pasted into a shell.
std::string roff_literal(std::string_view line) {
  std::string out = line.starts_with('.') ? "\\&" : "";
  for (const char c : line) {
    switch (c) {
      case '\\': out += "\\e"; break;
      case '-': out += "\\-"; break;
      case '\'': out += "\\(aq"; break;
      case '"': out += "\\(dq"; break;
      case '`': out += "\\(ga"; break;
      case '~': out += "\\(ti"; break;
      case '^': out += "\\(ha"; break;
      default: out += c;
    }
  }
  return out;
}

/// The help's `code` becomes bold.
std::string roff_prose(std::string_view line) {
  std::string out;
  bool is_code = false;
  for (const std::string_view part : text::split(line, '`')) {
    out += is_code ? "\\fB" + roff_literal(part) + "\\fR" : roff_literal(part);
    is_code = !is_code;
  }
  return out;
}

std::string roff_command(const Command& command) {
  std::string out = text::format(".SS {}\n.B {}\n.PP\n{}.\n", roff_literal(command.name),
                                 roff_literal(usage_line(command)), roff_prose(command.summary));
  for (const std::string_view paragraph : text::split(command.details, '\n')) {
    if (!paragraph.empty()) out += text::format(".PP\n{}\n", roff_prose(paragraph));
  }
  for (const Parameter& parameter : command.parameters) {
    out += text::format(".TP\n.B {}\n{}\n", roff_literal(label_of(parameter)),
                        roff_prose(help_of(parameter)));
  }
  out += ".PP\nExamples:\n.RS 4\n.EX\n";
  for (const std::string_view example : text::split(command.examples, '\n')) {
    out += roff_literal(example) + "\n";
  }
  return out + ".EE\n.RE\n";
}

constexpr std::string_view man_opening = R"(.nh
.ad l
.SH NAME
babelci, babel\-verify \- check what passes between AI agents
.SH SYNOPSIS
.B babelci
.I COMMAND
.RI [ options ]
.br
.B babel\-verify
.RI [ COMMAND ]
.RI [ options ]
.SH DESCRIPTION
.B babelci
answers five questions: what survived the handoff, what did the session lose or make up, may the
agent do this, how sure was it, and which part broke.
It calls no model and opens no socket.
To see it work, run
.BR "babelci demo" .
.PP
.B babel\-verify
is the same program, with
.B verify
as the command when none is given.
.PP
Every command takes
.BR \-\-help .
Whatever follows
.B \-\-
is an operand.
)";

constexpr std::string_view man_closing = R"(.SH EXIT STATUS
.TP
.B 0
The check passed.
.TP
.B 1
The check failed.
.TP
.B 2
It could not be checked: the usage or the input was wrong, or a limit was passed.
.TP
.B 3
Something needs review.
.PP
A command that runs another program may pass that program's status on.
A hook follows the protocol of the program that calls it.
.SH ENVIRONMENT
.TP
.B NO_COLOR
Turns colour off.
.TP
.B BABELCI_FORCE_COLOR
Keeps colour when the output is not a terminal.
.TP
.B BABELCI_SIGNING_KEY
The private key with which receipts are signed.
)";

}  // namespace

std::string man_page(std::span<const Group> groups) {
  // No date, so that a build is reproducible.
  std::string out = text::format(
      ".\\\" -*- coding: utf-8 -*-\n.TH BABELCI 1 \"\" \"babelci {}\" \"User Commands\"\n{}",
      version(), man_opening);
  for (const Group& group : groups) {
    std::string heading(group.heading);
    for (char& c : heading) {
      if (c >= 'a' && c <= 'z') c = static_cast<char>(c - 'a' + 'A');
    }
    out += text::format(".SH {}\n", roff_literal(heading));
    for (const Command* const command : group.commands) out += roff_command(*command);
  }
  return out.append(man_closing);
}

}  // namespace babelci::cli
