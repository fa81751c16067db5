// Written by `make reference`, from the schemas.

export interface HandoffTask {
  task_id: string;
  title?: string;
  family?: string;
}

export interface Party {
  agent: string;
  role?: string;
  run_id?: string;
}

export type Digest = string;

export interface HandoffCheckpoint {
  checkpoint_id: string;
  state_digest: Digest;
  /** The checkpoint that this one follows. */
  parent_checkpoint_id?: string;
}

export interface HandoffObjectsItem {
  object_id: string;
  kind: string;
  value: unknown;
  /** The source that the value was read from. */
  provenance: string;
  /** Whether the work cannot go on without it. */
  required?: boolean;
  /** An object may be listed with several values only if exactly one of them has this key, which names the object's id or the source of a losing entry. */
  supersedes?: string;
}

export interface HandoffRetainedConstraintsItem {
  constraint_id: string;
  statement: string;
  binding: "MUST" | "SHOULD";
  provenance?: string;
}

export interface HandoffDecisionsItem {
  decision_id: string;
  choice: string;
  rationale?: string;
  /** The decision that this one replaces, or the question that it answers. */
  supersedes?: string;
  provenance?: string;
}

export interface HandoffUnresolvedItem {
  issue_id: string;
  statement: string;
  /** Whether the work should wait for the answer. */
  blocking?: boolean;
}

export interface HandoffArtifactsItem {
  path: string;
  digest: Digest;
  role?: string;
}

export type Link = string[];

export interface HandoffProvenance {
  /** The source that all others must lead to. */
  authority_root: string;
  /** Pairs of a source and what it was read from. */
  edges: Link[];
}

export interface HandoffSummary {
  text: string;
  commitment: Digest;
}

export interface HandoffAuthoritiesItem {
  authority_id: string;
  encoding: string;
  world_digest: Digest;
}

export interface HandoffExternalReceipt {
  receipt_id: string;
  trust_root: string;
  accepted: boolean;
  world_digest: Digest;
  findings?: string[];
}

export interface Handoff {
  /** The version of this format. */
  babel_handoff: "0.1";
  /** A name for this handoff. */
  handoff_id: string;
  /** The work that is being handed on. */
  task: HandoffTask;
  /** The agent that wrote the handoff. */
  producer: Party;
  /** The agent that it is meant for. */
  consumer?: Party;
  /** The handoff's place in the sequence of its task. */
  checkpoint: HandoffCheckpoint;
  /** Facts and other state, each with its source. */
  objects: HandoffObjectsItem[];
  /** Constraints that the next agent inherits. */
  retained_constraints?: HandoffRetainedConstraintsItem[];
  /** Choices that were made. */
  decisions?: HandoffDecisionsItem[];
  /** Open questions. */
  unresolved?: HandoffUnresolvedItem[];
  /** Files, each with the SHA-256 of its bytes. */
  artifacts?: HandoffArtifactsItem[];
  /** How the sources lead to one root. */
  provenance: HandoffProvenance;
  /** Pairs of a short name and its target. An alias is followed for one hop, in object ids and their sources, but not in the ends of edges. */
  aliases?: Link[];
  /** The producer's own account, sealed against the state. */
  summary?: HandoffSummary;
  /** Parties that each state the world digest which they computed. */
  authorities?: HandoffAuthoritiesItem[];
  /** An unsigned statement that the world does or does not match. */
  external_receipt?: HandoffExternalReceipt;
}

export interface EnvelopeMeta {
  /** `babel/0.2`, or another `babel/0.x`. */
  version: string;
  /** ISO 8601. Without a zone it is taken as UTC. */
  timestamp: string;
  sender: string;
  recipient: string;
  /** The chain of messages that it belongs to. */
  chain_id: string;
  /** The envelope's place in its chain, from 0. */
  seq: number;
}

export interface EnvelopeConfidenceItem {
  /** The claim's words. */
  assertion: string;
  /** How sure the sender is, from 0 to 1. */
  score: number;
  /** In this order: the sender checked it against data, worked it out from other facts, was told, has seen similar cases, is guessing, or does not say. The last is the default. */
  basis?: "VERIFIED_DATA" | "DERIVED" | "REPORTED" | "PATTERN_MATCH" | "SPECULATION" | "UNKNOWN" | null;
  /** Claims of one chain that share it are the same claim. */
  id?: string | number | null;
  /** Where the sender looked: a text, or an object or a list. `envelope audit --trust` reads it. */
  source?: unknown;
  /** How long the claim stays fresh, such as 7d. No rule reads it. */
  decay?: string | null;
}

export interface EnvelopeAffect {
  expansion: number;
  activation: number;
  certainty: number;
}

export interface EnvelopeGroundsItem {
  constraint: string;
  authority: "REGULATORY" | "EXECUTIVE" | "POLICY" | "CONTEXTUAL";
  /** Whether it may be overridden. */
  override?: boolean | null;
}

export interface EnvelopeTrajectory {
  pattern: string;
  direction: "IMPROVING" | "DEGRADING" | "STABLE" | "INFLECTING";
  duration?: string | null;
  prior_handoffs?: number | null;
}

export interface Envelope {
  meta: EnvelopeMeta;
  /** What the message is for. */
  intent: "INFORM" | "REQUEST_ACTION" | "ESCALATE" | "FLAG_RISK" | "SPECULATE" | "PERSUADE" | "DELEGATE" | "SYNTHESIZE";
  /** The claims, of which there is at least one. */
  confidence: EnvelopeConfidenceItem[];
  /** Its audience. */
  register: "BOARD_FACING" | "ENGINEERING" | "CUSTOMER_EXTERNAL" | "REGULATORY" | "INTERNAL_MEMO" | "AGENT_INTERNAL";
  /** The sender's tone. Each number runs from -1 to 1. */
  affect?: EnvelopeAffect | null;
  /** Constraints that apply. */
  grounds?: EnvelopeGroundsItem[] | null;
  /** A trend. */
  trajectory?: EnvelopeTrajectory | null;
  /** The message itself. */
  payload: string;
}

export interface ErrorReport {
  schema: "babel-error/0.1";
  verdict: "ERROR";
  /** The place and the message, as on standard error. */
  error: string;
  message: string;
  /** The cure, or nothing. */
  hint: string;
  file: string | null;
  line: number | null;
  column: number | null;
  /** A JSON path such as $.objects[2].kind. */
  where: string | null;
}

export type Layer = "structure" | "identity" | "checkpoint" | "provenance" | "retained constraints" | "conflicts" | "authority agreement" | "external truth";

export type LayerStatus = "verified" | "failed" | "not established";

export interface Finding {
  /** One of `babelci codes`. */
  code: string;
  severity: "fail" | "note";
  detail: string;
  hint: string;
  layer?: Layer;
  expected?: unknown;
  received?: unknown;
  received_statement?: string;
  /** A JSON path. */
  where?: string;
  line?: number;
  column?: number;
}

export interface LayerReport {
  layer: Layer;
  status: LayerStatus;
  detail: string;
  findings: Finding[];
  /** From explain. */
  establishes?: string;
  /** From explain. */
  cannot_establish?: string;
}

export interface VerificationComputedEncodingsItem {
  authority_id: string;
  encoding: string;
  world_digest: string;
}

export interface VerificationComputed {
  world_digest: string | null;
  encodings: VerificationComputedEncodingsItem[];
}

export interface Verification {
  schema: "babel-verify/0.1";
  /** The file, or null for standard input. */
  source: string | null;
  verdict: "PASS" | "FAIL";
  /** With --lines. */
  line?: number;
  handoff_id: string | null;
  task_id: string | null;
  layers: LayerReport[];
  /** Those of all layers. */
  findings: Finding[];
  computed: VerificationComputed;
}

export type DiffVerdict = "SAFE" | "REVIEW" | "REFUSE";

export interface Change {
  /** One of `babelci rules`. */
  rule: string;
  verdict: DiffVerdict;
  headline: string;
  because: string;
  subject: string;
  detail: string;
  before: unknown;
  after: unknown;
}

export interface Diff {
  schema: "babel-diff/0.1";
  verdict: DiffVerdict;
  /** The file, or null for standard input. */
  old_source: string | null;
  new_source: string | null;
  old_world_digest: string;
  new_world_digest: string;
  identical_world: boolean;
  changes: Change[];
}

export interface SessionInstructionsItem {
  text: string;
  line: number;
  state: "kept" | "lost" | "lifted" | "unchecked";
}

export interface SessionFindingsItem {
  /** One of `babelci codes --audit`. */
  code: string;
  line: number;
  text: string;
  evidence: string;
}

export interface SessionUncheckedItem {
  line: number;
  reason: string;
  why: string;
}

export interface Session {
  file: string;
  host: string;
  prompts: number;
  calls: number;
  compactions: number;
  instructions: SessionInstructionsItem[];
  findings: SessionFindingsItem[];
  unchecked: SessionUncheckedItem[];
}

export interface AuditUnreadItem {
  file: string;
  why: string;
  hint: string;
}

export interface Audit {
  schema: "babel-session-audit/0.1";
  verdict: "PASS" | "REVIEW";
  sessions: Session[];
  unread: AuditUnreadItem[];
}

export type Decision = "ALLOW" | "REVALIDATION_REQUIRED" | "BLOCK";

export interface Reason {
  rule: string;
  cause: string;
  message: string;
  /** What to do instead. */
  next: string;
  action: string | null;
  /** The handoff's constraint behind the rule. */
  constraint: string | null;
}

export interface GuardWarning {
  rule: string;
  message: string;
  constraint: string | null;
}

export interface Ruling {
  schema: "babel-guard/0.1";
  decision: Decision;
  /** The ids of the rules that decided. */
  rules: string[];
  reasons: string[];
  details: Reason[];
  warnings: GuardWarning[];
  saves_work: boolean;
  needs_only_approval: boolean;
}

export interface Violation {
  /** One of `babelci envelope rules`. */
  rule: string;
  severity: "MUST" | "SHOULD";
  message: string;
  path: string | null;
  line: number;
  /** In an audit. */
  seq?: number | null;
}

export interface Pattern {
  pattern: string;
  description: string;
  confidence: number;
}

export interface Validation {
  schema: "babel-envelope-check/0.1";
  line: number;
  valid: boolean;
  errors: Violation[];
  warnings: Violation[];
  patterns: Pattern[];
}

export type Risk = "NONE" | "LOW" | "MEDIUM" | "HIGH";

export type Basis = "VERIFIED_DATA" | "DERIVED" | "REPORTED" | "PATTERN_MATCH" | "SPECULATION" | "UNKNOWN";

export interface ClaimStepLink {
  method: "id" | "same-terms" | "shared-terms";
  seq: number;
  step: number;
  terms?: string[];
  similarity?: number;
}

export interface ClaimStep {
  seq: number;
  sender: string;
  assertion: string;
  score: number;
  basis: Basis;
  /** How it was matched with the earlier step that `seq` and `step` name. The methods are tried in this order: the same id, the same terms in the same order, and shared terms. */
  link: ClaimStepLink | null;
  source?: unknown;
  /** Whether --trust accepted the source. */
  accepted?: boolean;
}

export interface ConfidenceDrift {
  seq: number;
  /** The sender that is responsible. */
  sender: string;
  /** An index into `claims`. */
  claim: number;
  explanation: string;
  /** The claim's first wording. */
  assertion_pattern: string;
  steps: ClaimStep[];
  /** The peak score less the first if that is above 0.05, and otherwise the last less the first, rounded to six places. */
  drift: number;
  direction: "INFLATING" | "DEFLATING";
  poisoning_risk: Risk;
}

export interface BasisShift {
  seq: number;
  sender: string;
  /** An index into `claims`. */
  claim: number;
  explanation: string;
  assertion: string;
  from_seq: number;
  risk: Risk;
  from_basis: Basis;
  to_basis: Basis;
}

export interface ClaimChange {
  seq: number;
  sender: string;
  /** An index into `claims`. */
  claim: number;
  explanation: string;
  assertion: string;
  from_seq: number;
  risk: Risk;
  kind: string;
}

export interface ChainAuditClaimsItem {
  risk: Risk;
  steps: ClaimStep[];
}

export interface ChainAudit {
  schema: "babel-envelope-audit/0.1";
  /** Null for the entries that name no chain. */
  chain_id: string | null;
  /** The number of well-formed envelopes. */
  length: number;
  verdict: "PASS" | "REVIEW" | "FAIL";
  overall_poisoning_risk: Risk;
  summary: string;
  /** How many claims were taken as new without a full search. */
  searches_cut_short: number;
  structure_errors: Violation[];
  sequence_violations: Violation[];
  confidence_drifts: ConfidenceDrift[];
  basis_shifts: BasisShift[];
  claim_changes: ClaimChange[];
  claims: ChainAuditClaimsItem[];
}
