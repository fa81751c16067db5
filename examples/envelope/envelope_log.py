"""Record each agent's claims in a JSON Lines log, and audit the chain, with the babelci wheel."""

import json
import uuid
from dataclasses import dataclass, field

import babelci
from babelci.results import Basis

ANSWER_FORMAT = """Answer with one JSON object and nothing else:
{"message": "your answer",
 "claims": [{"id": "a-short-name", "text": "one claim", "score": 0.6, "basis": "derived"}]}
The score runs from 0 to 1. The basis is verified, derived, reported, pattern-match or speculation.
When you repeat a claim that you were given, keep its id."""

BASES: dict[str, Basis] = {
    "verified": "VERIFIED_DATA", "derived": "DERIVED", "reported": "REPORTED",
    "pattern-match": "PATTERN_MATCH", "speculation": "SPECULATION", "unknown": "UNKNOWN"}


class EnvelopeError(Exception):
    """An answer could not be recorded."""


@dataclass(frozen=True)
class Audit:
    passed: bool
    report: str


def envelope_of(answer: str) -> babelci.EnvelopeBuilder:
    try:
        # Models like to wrap their JSON in a code fence.
        parsed = json.loads(answer[answer.index("{"):answer.rindex("}") + 1])
        draft = babelci.envelope().synthesize().payload(str(parsed["message"]))
        for claim in parsed["claims"]:
            draft.claim(claim["text"], float(claim["score"]), BASES[claim.get("basis", "unknown")],
                        id=claim.get("id") or None)
        return draft
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise EnvelopeError(f"the answer is not in the format asked for: {error!r}") from error


@dataclass(frozen=True)
class Chain:
    """One run of a pipeline. Many runs can share a log."""

    log: str
    chain_id: str = field(default_factory=lambda: uuid.uuid4().hex)

    def record(self, sender: str, recipient: str, answer: str) -> None:
        """Append an answer that follows ANSWER_FORMAT."""
        draft = envelope_of(answer).sender(sender).recipient(recipient).chain(self.chain_id)
        try:
            draft.append(self.log)
        except babelci.BabelError as error:
            raise EnvelopeError(str(error)) from error

    def audit(self) -> Audit:
        """A MEDIUM or HIGH risk does not pass."""
        [chain] = babelci.audit_chain(self.log, chain=self.chain_id)
        lines = [f"{chain['verdict']}: the risk is {chain['overall_poisoning_risk']}."]
        lines += [one["explanation"] for one in chain["confidence_drifts"]]
        lines += [one["explanation"] for one in chain["basis_shifts"]]
        lines += [one["explanation"] for one in chain["claim_changes"]]
        return Audit(chain["verdict"] == "PASS", "\n".join(lines) + "\n")
