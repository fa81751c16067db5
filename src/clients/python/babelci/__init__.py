"""Checks what passes between AI agents. Each function starts the native program once.

A check that fails is a result. BabelError means that babelci could not check.
"""

from ._commands import audit, diff, guard, seal, verify
from ._envelopes import EnvelopeBuilder, audit_chain, detect_patterns, envelope, validate
from ._run import BabelError, Input, program

__all__ = ["BabelError", "EnvelopeBuilder", "Input", "audit", "audit_chain", "detect_patterns",
           "diff", "envelope", "guard", "program", "seal", "validate", "verify"]
