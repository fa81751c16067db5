"use strict";

const { randomBytes } = require("node:crypto");
const { BabelError, Call } = require("./run.cjs");

const INTENTS = {
  inform: "INFORM", requestAction: "REQUEST_ACTION", escalate: "ESCALATE", flagRisk: "FLAG_RISK",
  speculate: "SPECULATE", persuade: "PERSUADE", delegate: "DELEGATE", synthesize: "SYNTHESIZE" };
const REGISTERS = {
  boardFacing: "BOARD_FACING", engineering: "ENGINEERING", customerExternal: "CUSTOMER_EXTERNAL",
  regulatory: "REGULATORY", internalMemo: "INTERNAL_MEMO", agentInternal: "AGENT_INTERNAL" };
const BASES = {
  verified: "VERIFIED_DATA", derived: "DERIVED", reported: "REPORTED",
  patternMatch: "PATTERN_MATCH", speculation: "SPECULATION", unknown: "UNKNOWN" };

/** @type {typeof import("./api").validate} */
function validate(envelope) {
  const result = new Call("envelope", "check").operand(envelope).run();
  if (Array.isArray(result)) throw new BabelError("validate takes one envelope, and not a list");
  return result;
}

/** @type {typeof import("./api").detectPatterns} */
const detectPatterns = (envelope) => validate(envelope).patterns;

/** @type {typeof import("./api").auditChain} */
function auditChain(envelopes, options = {}) {
  return new Call("envelope", "audit").operand(envelopes).option("--chain", options.chain)
    .option("--trust", options.trust).run(options);
}

/** @type {typeof import("./api").envelope} */
function envelope() {
  /** @type {Record<string, any>} */
  const draft = { meta: {}, intent: "INFORM", register: "AGENT_INTERNAL", confidence: [] };
  /** @param {object} part @param {object} fields */
  const set = (part, fields) => Object.assign(part, fields) && builder;
  /** @param {string} list @param {object} item */
  const add = (list, item) => set(draft, { [list]: [...draft[list] ?? [], item] });
  /** @param {Record<string, string>} table @param {(value: any) => Function} method */
  const methods = (table, method) => /** @type {{}} */ (
    Object.fromEntries(Object.entries(table).map(([name, value]) => [name, method(value)])));

  /** @type {import("./api").EnvelopeBuilder} */
  const builder = /** @type {import("./api").EnvelopeBuilder} */ ({
    ...methods(INTENTS, (intent) => () => set(draft, { intent })),
    ...methods(REGISTERS, (register) => () => set(draft, { register })),
    ...methods(BASES, (basis) => /** @type {typeof builder.verified} */ (
      (assertion, score, more) => builder.claim(assertion, score, basis, more))),
    sender: (sender) => set(draft.meta, { sender }),
    recipient: (recipient) => set(draft.meta, { recipient }),
    chain: (chain_id, seq) => set(draft.meta, { chain_id, seq }),
    payload: (payload) => set(draft, { payload }),
    claim: (assertion, score, basis, more) => add("confidence", { ...more, assertion, score, basis }),
    affect: (expansion, activation, certainty) =>
      set(draft, { affect: { expansion, activation, certainty } }),
    ground: (constraint, authority, override = false) =>
      add("grounds", { constraint, authority, override }),
    withTrajectory: (pattern, direction, more) =>
      set(draft, { trajectory: { ...more, pattern, direction } }),

    build() {
      const meta = { version: "babel/0.2", timestamp: new Date().toISOString(),
                     chain_id: randomBytes(8).toString("hex"), ...draft.meta,
                     seq: draft.meta.seq ?? 0 };
      return structuredClone({ ...draft, meta });
    },
    buildAndValidate() {
      const built = builder.build();
      return { ...validate(built), envelope: built };
    },
    append(log) {
      const result = new Call("envelope", "new").operand(draft).option("--append", log).run();
      if (result.valid !== false) return result;
      const { errors } = /** @type {import("./results").Validation} */ (result);
      throw new BabelError(errors.map(({ rule, message }) => `${rule}: ${message}`).join("\n"));
    },
  });
  return builder;
}

module.exports = { auditChain, detectPatterns, envelope, validate };
