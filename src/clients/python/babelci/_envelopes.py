"""Builds, validates and audits envelopes."""

from __future__ import annotations

import copy
import os
from collections.abc import Callable, Iterable
from datetime import datetime, timezone
from typing import Any, cast

from ._run import BabelError, Call, Input, PathName
from .results import Basis, ChainAudit, Envelope, Pattern, Validation


class BuiltEnvelope(Validation):
    envelope: Envelope


def validate(envelope: Input) -> Validation:
    """Check one envelope's shape and rules."""
    result = Call("envelope", "check").operand(envelope).run()
    if isinstance(result, list):
        raise BabelError("validate takes one envelope, and not a list")
    return cast(Validation, result)


def detect_patterns(envelope: Input) -> list[Pattern]:
    """The patterns that `validate` finds."""
    return validate(envelope)["patterns"]


def audit_chain(envelopes: Input, *, chain: str | None = None, trust: Iterable[str] = (),
                cwd: PathName | None = None) -> list[ChainAudit]:
    """Follow claims along each chain in a list or a log of envelopes."""
    call = Call("envelope", "audit").operand(envelopes).option("--chain", chain)
    return cast("list[ChainAudit]", call.option("--trust", trust).run(cwd))


def _setter(key: str, value: str) -> Callable[[EnvelopeBuilder], EnvelopeBuilder]:
    return lambda builder: builder._set(**{key: value})


class EnvelopeBuilder:
    """A claim also takes `id`, `source` and `decay`."""

    def __init__(self) -> None:
        self._draft: dict[str, Any] = {"meta": {}, "intent": "INFORM",
                                       "register": "AGENT_INTERNAL", "confidence": []}

    def _set(self, **fields: Any) -> EnvelopeBuilder:
        self._draft.update(fields)
        return self

    def _set_meta(self, **fields: Any) -> EnvelopeBuilder:
        return self._set(meta={**self._draft["meta"], **fields})

    def _add(self, key: str, item: dict[str, Any]) -> EnvelopeBuilder:
        self._draft.setdefault(key, []).append(item)
        return self

    def sender(self, name: str) -> EnvelopeBuilder:
        return self._set_meta(sender=name)

    def recipient(self, name: str) -> EnvelopeBuilder:
        return self._set_meta(recipient=name)

    def chain(self, chain_id: str, seq: int | None = None) -> EnvelopeBuilder:
        """Without `seq` it is 0, or the log's next for `append`."""
        return self._set_meta(chain_id=chain_id, seq=seq)

    def payload(self, text: str) -> EnvelopeBuilder:
        return self._set(payload=text)

    inform = _setter("intent", "INFORM")
    request_action = _setter("intent", "REQUEST_ACTION")
    escalate = _setter("intent", "ESCALATE")
    flag_risk = _setter("intent", "FLAG_RISK")
    speculate = _setter("intent", "SPECULATE")
    persuade = _setter("intent", "PERSUADE")
    delegate = _setter("intent", "DELEGATE")
    synthesize = _setter("intent", "SYNTHESIZE")

    board_facing = _setter("register", "BOARD_FACING")
    engineering = _setter("register", "ENGINEERING")
    customer_external = _setter("register", "CUSTOMER_EXTERNAL")
    regulatory = _setter("register", "REGULATORY")
    internal_memo = _setter("register", "INTERNAL_MEMO")
    agent_internal = _setter("register", "AGENT_INTERNAL")

    def claim(self, assertion: str, score: float, basis: Basis, **more: Any) -> EnvelopeBuilder:
        return self._add("confidence",
                         {**more, "assertion": assertion, "score": score, "basis": basis})

    def verified(self, assertion: str, score: float, **more: Any) -> EnvelopeBuilder:
        return self.claim(assertion, score, "VERIFIED_DATA", **more)

    def derived(self, assertion: str, score: float, **more: Any) -> EnvelopeBuilder:
        return self.claim(assertion, score, "DERIVED", **more)

    def reported(self, assertion: str, score: float, **more: Any) -> EnvelopeBuilder:
        return self.claim(assertion, score, "REPORTED", **more)

    def pattern_match(self, assertion: str, score: float, **more: Any) -> EnvelopeBuilder:
        return self.claim(assertion, score, "PATTERN_MATCH", **more)

    def speculation(self, assertion: str, score: float, **more: Any) -> EnvelopeBuilder:
        return self.claim(assertion, score, "SPECULATION", **more)

    def unknown(self, assertion: str, score: float, **more: Any) -> EnvelopeBuilder:
        return self.claim(assertion, score, "UNKNOWN", **more)

    def affect(self, expansion: float, activation: float, certainty: float) -> EnvelopeBuilder:
        return self._set(affect={"expansion": expansion, "activation": activation,
                                 "certainty": certainty})

    def ground(self, constraint: str, authority: str, override: bool = False) -> EnvelopeBuilder:
        return self._add("grounds",
                         {"constraint": constraint, "authority": authority, "override": override})

    def with_trajectory(self, pattern: str, direction: str, **more: Any) -> EnvelopeBuilder:
        """It also takes `duration` and `prior_handoffs`."""
        return self._set(trajectory={**more, "pattern": pattern, "direction": direction})

    def build(self) -> Envelope:
        """The envelope as it stands, unchecked."""
        given = self._draft["meta"]
        meta = {"version": "babel/0.2", "timestamp": datetime.now(timezone.utc).isoformat(),
                "chain_id": os.urandom(8).hex(), **given, "seq": given.get("seq") or 0}
        return cast(Envelope, copy.deepcopy({**self._draft, "meta": meta}))

    def build_and_validate(self) -> BuiltEnvelope:
        built = self.build()
        return cast(BuiltEnvelope, {**validate(built), "envelope": built})

    def append(self, log: PathName) -> Envelope:
        """Add it to a JSON Lines log under a lock. One that breaks a rule raises, unwritten."""
        result = Call("envelope", "new").operand(self._draft).document("--append", log).run()
        if result.get("valid") is False:
            raise BabelError("\n".join(f"{one['rule']}: {one['message']}"
                                       for one in result["errors"]))
        return cast(Envelope, result)


def envelope() -> EnvelopeBuilder:
    """Start an envelope. Its intent is INFORM and its register AGENT_INTERNAL until set."""
    return EnvelopeBuilder()
