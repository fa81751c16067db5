"""Record each agent's claims in a JSON Lines log, and audit the chain, by calling babelci."""

import json
import subprocess
import uuid
from dataclasses import dataclass, field
from typing import Any

ANSWER_FORMAT = """Answer with one JSON object and nothing else:
{"message": "your answer",
 "claims": [{"id": "a-short-name", "text": "one claim", "score": 0.6, "basis": "derived"}]}
The score runs from 0 to 1. The basis is verified, derived, reported, pattern-match or speculation.
When you repeat a claim that you were given, keep its id."""

BASES = ("verified", "derived", "reported", "pattern-match", "speculation", "unknown")


class EnvelopeError(Exception):
    """An answer could not be recorded, or the log could not be audited."""


@dataclass(frozen=True)
class Audit:
    passed: bool
    report: str


def claim_option(claim: dict[str, Any]) -> str:
    # The basis becomes an option's name, so a model must not be free to choose it.
    basis = claim.get("basis", "unknown")
    if basis not in BASES:
        raise ValueError(f"unknown basis {basis!r}")
    claim_id = f"#{claim['id']}".replace("=", "-") if claim.get("id") else ""
    return f"--{basis}={claim['text']}={float(claim['score'])}{claim_id}"


def answer_options(answer: str) -> list[str]:
    try:
        # Models like to wrap their JSON in a code fence.
        parsed = json.loads(answer[answer.index("{"):answer.rindex("}") + 1])
        return ["--payload", str(parsed["message"]), *map(claim_option, parsed["claims"])]
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise EnvelopeError(f"the answer is not in the format asked for: {error!r}") from error


@dataclass(frozen=True)
class Chain:
    """One run of a pipeline. Many runs can share a log."""

    log: str
    chain_id: str = field(default_factory=lambda: uuid.uuid4().hex)

    def record(self, sender: str, recipient: str, answer: str) -> None:
        """Append an answer that follows ANSWER_FORMAT."""
        self._call("new", "--append", self.log, "--intent", "SYNTHESIZE", "--sender", sender,
                   "--recipient", recipient, *answer_options(answer), accept=(0,))

    def audit(self) -> Audit:
        """A MEDIUM or HIGH risk does not pass."""
        done = self._call("audit", self.log, "--strict", accept=(0, 1, 3))
        return Audit(done.returncode == 0, done.stdout)

    def _call(self, *words: str, accept: tuple[int, ...]) -> subprocess.CompletedProcess[str]:
        done = subprocess.run(["babelci", "envelope", *words, "--chain", self.chain_id],
                              capture_output=True, encoding="utf-8", check=False)
        if done.returncode not in accept:
            raise EnvelopeError(done.stderr.strip())
        return done
