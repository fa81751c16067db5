import type * as results from "./results";

export * from "./results";
export type BabelEnvelope = results.Envelope;

/** The path of a JSON file, the bytes of one, or the value itself. */
export type Input = string | Uint8Array | object;

export interface Options {
  /** The folder to work in, from which the project is found. */
  cwd?: string;
}

/** babelci could not check. A check that fails is a result, and is not thrown. */
export class BabelError extends Error {
  constructor(message: string, report?: results.ErrorReport);
  /** The place and the cure, where the program gave them. */
  report?: results.ErrorReport;
}

/** The native program: that of this system's package, or else the one on PATH. */
export function program(): string;

/** Checks a handoff, by default the project's. */
export function verify(
  handoff?: Input,
  options?: Options & { expect?: Input; receipt?: Input; require?: results.Layer[] },
): results.Verification;

/** Says what changed in meaning between two handoffs. */
export function diff(before: Input, after: Input, options?: Options & { expect?: Input }): results.Diff;

/** Gives the draft with its digests computed. */
export function seal(draft: Input, options?: Options & { declareAuthority?: string }): results.Handoff;

/** Audits a transcript, a folder of them or a list of messages; by default the project's sessions. */
export function audit(
  session?: Input,
  options?: Options & {
    /** The text of a summary, to check as a compaction after the last message. It needs a path. */
    summary?: string;
    /** The path of a contract to try against the past calls. */
    intent?: string;
  },
): results.Audit;

/** Decides a shell command or a tool's call, and records nothing. */
export function guard(
  action: string | { tool: string; input: unknown },
  options?: Options & { /** The path of a contract to try in place of the project's. */ intent?: string },
): results.Ruling;

/** Checks one envelope's shape and rules. */
export function validate(envelope: Input): results.Validation;

/** The patterns that `validate` finds. */
export function detectPatterns(envelope: Input): results.Pattern[];

/** Follows claims along each chain in a list or a log of envelopes. */
export function auditChain(
  envelopes: Input,
  options?: Options & { chain?: string; trust?: string[] },
): results.ChainAudit[];

/** Starts an envelope. Its intent is INFORM and its register AGENT_INTERNAL until they are set. */
export function envelope(): EnvelopeBuilder;

type Claim = (assertion: string, score: number, more?: { id?: string; source?: unknown; decay?: string }) => EnvelopeBuilder;

export interface EnvelopeBuilder {
  sender(name: string): EnvelopeBuilder;
  recipient(name: string): EnvelopeBuilder;
  /** Without `seq` it is 0, or the log's next for `append`. */
  chain(id: string, seq?: number): EnvelopeBuilder;
  payload(text: string): EnvelopeBuilder;

  inform(): EnvelopeBuilder;
  requestAction(): EnvelopeBuilder;
  escalate(): EnvelopeBuilder;
  flagRisk(): EnvelopeBuilder;
  speculate(): EnvelopeBuilder;
  persuade(): EnvelopeBuilder;
  delegate(): EnvelopeBuilder;
  synthesize(): EnvelopeBuilder;

  boardFacing(): EnvelopeBuilder;
  engineering(): EnvelopeBuilder;
  customerExternal(): EnvelopeBuilder;
  regulatory(): EnvelopeBuilder;
  internalMemo(): EnvelopeBuilder;
  agentInternal(): EnvelopeBuilder;

  verified: Claim;
  derived: Claim;
  reported: Claim;
  patternMatch: Claim;
  speculation: Claim;
  unknown: Claim;
  /** Any of those six, for a basis that is known only when the program runs. */
  claim(assertion: string, score: number, basis: results.Basis, more?: Parameters<Claim>[2]): EnvelopeBuilder;

  affect(expansion: number, activation: number, certainty: number): EnvelopeBuilder;
  ground(constraint: string, authority: results.EnvelopeGroundsItem["authority"], override?: boolean): EnvelopeBuilder;
  withTrajectory(
    pattern: string,
    direction: results.EnvelopeTrajectory["direction"],
    more?: Pick<results.EnvelopeTrajectory, "duration" | "prior_handoffs">,
  ): EnvelopeBuilder;

  /** The envelope as it stands, unchecked. */
  build(): results.Envelope;
  buildAndValidate(): results.Validation & { envelope: results.Envelope };
  /** Adds it to a JSON Lines log under a lock. One that breaks a rule throws, and is not written. */
  append(log: string): results.Envelope;
}

export {};
