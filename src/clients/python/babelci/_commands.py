"""Handoffs, sessions and the guard. `cwd` is the folder from which the project is found."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any, cast

from ._run import BabelError, Call, Input, PathName
from .results import Audit, Diff, Handoff, Layer, Ruling, Verification


def verify(handoff: Input | None = None, *, expect: Input | None = None,
           receipt: Input | None = None, require: Iterable[Layer] = (),
           cwd: PathName | None = None) -> Verification:
    """Check a handoff, by default the project's."""
    call = Call("verify") if handoff is None else Call("verify").operand(handoff)
    call.document("--expect", expect).document("--receipt", receipt).option("--require", require)
    return cast(Verification, call.run(cwd))


def diff(before: Input, after: Input, *, expect: Input | None = None,
         cwd: PathName | None = None) -> Diff:
    """Say what changed in meaning between two handoffs."""
    call = Call("diff").operand(before).operand(after).document("--expect", expect)
    return cast(Diff, call.run(cwd))


def seal(draft: Input, *, declare_authority: str | None = None,
         cwd: PathName | None = None) -> Handoff:
    """Give the draft with its digests computed."""
    call = Call("seal").operand(draft).option("--declare-authority", declare_authority)
    return cast(Handoff, call.run(cwd))


def audit(session: Input | None = None, *, summary: str | None = None,
          intent: PathName | None = None, cwd: PathName | None = None) -> Audit:
    """Audit a transcript, a folder of them or a list of messages; by default the project's.

    `summary` is a text to check as a compaction after the last message, and needs a path.
    `intent` is a contract to try against the past calls.
    """
    call = Call("audit") if session is None else Call("audit").operand(session)
    if summary is not None:
        if call.piped:
            raise BabelError("with a summary, give the session as a path")
        call.document("--summary", summary.encode())
    return cast(Audit, call.document("--intent", intent).run(cwd))


def guard(action: str | Mapping[str, Any], *, intent: PathName | None = None,
          cwd: PathName | None = None) -> Ruling:
    """Decide a shell command, or a call as {"tool": ..., "input": ...}, and record nothing."""
    call = Call("guard", "check")
    call.name({"tool": "Bash", "input": {"command": action}} if isinstance(action, str) else action)
    return cast(Ruling, call.document("--intent", intent).run(cwd))
