"""Written by `make reference`, from the schemas."""

from typing import Any, Literal, TypedDict, Union


class _HandoffTask(TypedDict):
    task_id: str


class HandoffTask(_HandoffTask, total=False):
    title: str
    family: str


class _Party(TypedDict):
    agent: str


class Party(_Party, total=False):
    role: str
    run_id: str


Digest = str


class _HandoffCheckpoint(TypedDict):
    checkpoint_id: str
    state_digest: Digest


class HandoffCheckpoint(_HandoffCheckpoint, total=False):
    parent_checkpoint_id: str


class _HandoffObjectsItem(TypedDict):
    object_id: str
    kind: str
    value: Any
    provenance: str


class HandoffObjectsItem(_HandoffObjectsItem, total=False):
    required: bool
    supersedes: str


class _HandoffRetainedConstraintsItem(TypedDict):
    constraint_id: str
    statement: str
    binding: Literal["MUST", "SHOULD"]


class HandoffRetainedConstraintsItem(_HandoffRetainedConstraintsItem, total=False):
    provenance: str


class _HandoffDecisionsItem(TypedDict):
    decision_id: str
    choice: str


class HandoffDecisionsItem(_HandoffDecisionsItem, total=False):
    rationale: str
    supersedes: str
    provenance: str


class _HandoffUnresolvedItem(TypedDict):
    issue_id: str
    statement: str


class HandoffUnresolvedItem(_HandoffUnresolvedItem, total=False):
    blocking: bool


class _HandoffArtifactsItem(TypedDict):
    path: str
    digest: Digest


class HandoffArtifactsItem(_HandoffArtifactsItem, total=False):
    role: str


Link = list[str]


class HandoffProvenance(TypedDict):
    authority_root: str
    edges: list[Link]


class HandoffSummary(TypedDict):
    text: str
    commitment: Digest


class HandoffAuthoritiesItem(TypedDict):
    authority_id: str
    encoding: str
    world_digest: Digest


class _HandoffExternalReceipt(TypedDict):
    receipt_id: str
    trust_root: str
    accepted: bool
    world_digest: Digest


class HandoffExternalReceipt(_HandoffExternalReceipt, total=False):
    findings: list[str]


class _Handoff(TypedDict):
    babel_handoff: Literal["0.1"]
    handoff_id: str
    task: HandoffTask
    producer: Party
    checkpoint: HandoffCheckpoint
    objects: list[HandoffObjectsItem]
    provenance: HandoffProvenance


class Handoff(_Handoff, total=False):
    consumer: Party
    retained_constraints: list[HandoffRetainedConstraintsItem]
    decisions: list[HandoffDecisionsItem]
    unresolved: list[HandoffUnresolvedItem]
    artifacts: list[HandoffArtifactsItem]
    aliases: list[Link]
    summary: HandoffSummary
    authorities: list[HandoffAuthoritiesItem]
    external_receipt: HandoffExternalReceipt


class EnvelopeMeta(TypedDict):
    version: str
    timestamp: str
    sender: str
    recipient: str
    chain_id: str
    seq: int


class _EnvelopeConfidenceItem(TypedDict):
    assertion: str
    score: float


class EnvelopeConfidenceItem(_EnvelopeConfidenceItem, total=False):
    basis: Literal["VERIFIED_DATA", "DERIVED", "REPORTED", "PATTERN_MATCH", "SPECULATION", "UNKNOWN", None]
    id: Union[str, int, None]
    source: Any
    decay: Union[str, None]


class EnvelopeAffect(TypedDict):
    expansion: float
    activation: float
    certainty: float


class _EnvelopeGroundsItem(TypedDict):
    constraint: str
    authority: Literal["REGULATORY", "EXECUTIVE", "POLICY", "CONTEXTUAL"]


class EnvelopeGroundsItem(_EnvelopeGroundsItem, total=False):
    override: Union[bool, None]


class _EnvelopeTrajectory(TypedDict):
    pattern: str
    direction: Literal["IMPROVING", "DEGRADING", "STABLE", "INFLECTING"]


class EnvelopeTrajectory(_EnvelopeTrajectory, total=False):
    duration: Union[str, None]
    prior_handoffs: Union[int, None]


class _Envelope(TypedDict):
    meta: EnvelopeMeta
    intent: Literal["INFORM", "REQUEST_ACTION", "ESCALATE", "FLAG_RISK", "SPECULATE", "PERSUADE", "DELEGATE", "SYNTHESIZE"]
    confidence: list[EnvelopeConfidenceItem]
    register: Literal["BOARD_FACING", "ENGINEERING", "CUSTOMER_EXTERNAL", "REGULATORY", "INTERNAL_MEMO", "AGENT_INTERNAL"]
    payload: str


class Envelope(_Envelope, total=False):
    affect: Union[EnvelopeAffect, None]
    grounds: Union[list[EnvelopeGroundsItem], None]
    trajectory: Union[EnvelopeTrajectory, None]


class ErrorReport(TypedDict):
    schema: Literal["babel-error/0.1"]
    verdict: Literal["ERROR"]
    error: str
    message: str
    hint: str
    file: Union[str, None]
    line: Union[int, None]
    column: Union[int, None]
    where: Union[str, None]


Layer = Literal["structure", "identity", "checkpoint", "provenance", "retained constraints", "conflicts", "authority agreement", "external truth"]


LayerStatus = Literal["verified", "failed", "not established"]


class _Finding(TypedDict):
    code: str
    severity: Literal["fail", "note"]
    detail: str
    hint: str


class Finding(_Finding, total=False):
    layer: Layer
    expected: Any
    received: Any
    received_statement: str
    where: str
    line: int
    column: int


class _LayerReport(TypedDict):
    layer: Layer
    status: LayerStatus
    detail: str
    findings: list[Finding]


class LayerReport(_LayerReport, total=False):
    establishes: str
    cannot_establish: str


class VerificationComputedEncodingsItem(TypedDict):
    authority_id: str
    encoding: str
    world_digest: str


class VerificationComputed(TypedDict):
    world_digest: Union[str, None]
    encodings: list[VerificationComputedEncodingsItem]


class _Verification(TypedDict):
    schema: Literal["babel-verify/0.1"]
    source: Union[str, None]
    verdict: Literal["PASS", "FAIL"]
    handoff_id: Union[str, None]
    task_id: Union[str, None]
    layers: list[LayerReport]
    findings: list[Finding]
    computed: VerificationComputed


class Verification(_Verification, total=False):
    line: int


DiffVerdict = Literal["SAFE", "REVIEW", "REFUSE"]


class Change(TypedDict):
    rule: str
    verdict: DiffVerdict
    headline: str
    because: str
    subject: str
    detail: str
    before: Any
    after: Any


class Diff(TypedDict):
    schema: Literal["babel-diff/0.1"]
    verdict: DiffVerdict
    old_source: Union[str, None]
    new_source: Union[str, None]
    old_world_digest: str
    new_world_digest: str
    identical_world: bool
    changes: list[Change]


class SessionInstructionsItem(TypedDict):
    text: str
    line: int
    state: Literal["kept", "lost", "lifted", "unchecked"]


class SessionFindingsItem(TypedDict):
    code: str
    line: int
    text: str
    evidence: str


class SessionUncheckedItem(TypedDict):
    line: int
    reason: str
    why: str


class Session(TypedDict):
    file: str
    host: str
    prompts: int
    calls: int
    compactions: int
    instructions: list[SessionInstructionsItem]
    findings: list[SessionFindingsItem]
    unchecked: list[SessionUncheckedItem]


class AuditUnreadItem(TypedDict):
    file: str
    why: str
    hint: str


class Audit(TypedDict):
    schema: Literal["babel-session-audit/0.1"]
    verdict: Literal["PASS", "REVIEW"]
    sessions: list[Session]
    unread: list[AuditUnreadItem]


Decision = Literal["ALLOW", "REVALIDATION_REQUIRED", "BLOCK"]


class Reason(TypedDict):
    rule: str
    cause: str
    message: str
    next: str
    action: Union[str, None]
    constraint: Union[str, None]


class GuardWarning(TypedDict):
    rule: str
    message: str
    constraint: Union[str, None]


class Ruling(TypedDict):
    schema: Literal["babel-guard/0.1"]
    decision: Decision
    rules: list[str]
    reasons: list[str]
    details: list[Reason]
    warnings: list[GuardWarning]
    saves_work: bool
    needs_only_approval: bool


class _Violation(TypedDict):
    rule: str
    severity: Literal["MUST", "SHOULD"]
    message: str
    path: Union[str, None]
    line: int


class Violation(_Violation, total=False):
    seq: Union[int, None]


class Pattern(TypedDict):
    pattern: str
    description: str
    confidence: float


class Validation(TypedDict):
    schema: Literal["babel-envelope-check/0.1"]
    line: int
    valid: bool
    errors: list[Violation]
    warnings: list[Violation]
    patterns: list[Pattern]


Risk = Literal["NONE", "LOW", "MEDIUM", "HIGH"]


Basis = Literal["VERIFIED_DATA", "DERIVED", "REPORTED", "PATTERN_MATCH", "SPECULATION", "UNKNOWN"]


class _ClaimStepLink(TypedDict):
    method: Literal["id", "same-terms", "shared-terms"]
    seq: int
    step: int


class ClaimStepLink(_ClaimStepLink, total=False):
    terms: list[str]
    similarity: float


class _ClaimStep(TypedDict):
    seq: int
    sender: str
    assertion: str
    score: float
    basis: Basis
    link: Union[ClaimStepLink, None]


class ClaimStep(_ClaimStep, total=False):
    source: Any
    accepted: bool


class ConfidenceDrift(TypedDict):
    seq: int
    sender: str
    claim: int
    explanation: str
    assertion_pattern: str
    steps: list[ClaimStep]
    drift: float
    direction: Literal["INFLATING", "DEFLATING"]
    poisoning_risk: Risk


class BasisShift(TypedDict):
    seq: int
    sender: str
    claim: int
    explanation: str
    assertion: str
    from_seq: int
    risk: Risk
    from_basis: Basis
    to_basis: Basis


class ClaimChange(TypedDict):
    seq: int
    sender: str
    claim: int
    explanation: str
    assertion: str
    from_seq: int
    risk: Risk
    kind: str


class ChainAuditClaimsItem(TypedDict):
    risk: Risk
    steps: list[ClaimStep]


class ChainAudit(TypedDict):
    schema: Literal["babel-envelope-audit/0.1"]
    chain_id: Union[str, None]
    length: int
    verdict: Literal["PASS", "REVIEW", "FAIL"]
    overall_poisoning_risk: Risk
    summary: str
    searches_cut_short: int
    structure_errors: list[Violation]
    sequence_violations: list[Violation]
    confidence_drifts: list[ConfidenceDrift]
    basis_shifts: list[BasisShift]
    claim_changes: list[ClaimChange]
    claims: list[ChainAuditClaimsItem]
