// Each function starts the native program once. api.d.ts describes them.
"use strict";

const { auditChain, detectPatterns, envelope, validate } = require("./envelopes.cjs");
const { BabelError, Call, program } = require("./run.cjs");

/** @type {typeof import("./api").verify} */
function verify(handoff, options = {}) {
  const call = new Call("verify");
  if (handoff !== undefined) call.operand(handoff);
  return call.document("--expect", options.expect).document("--receipt", options.receipt)
    .option("--require", options.require).run(options);
}

/** @type {typeof import("./api").diff} */
function diff(before, after, options = {}) {
  return new Call("diff").operand(before).operand(after).document("--expect", options.expect)
    .run(options);
}

/** @type {typeof import("./api").seal} */
function seal(draft, options = {}) {
  return new Call("seal").operand(draft).option("--declare-authority", options.declareAuthority)
    .run(options);
}

/** @type {typeof import("./api").audit} */
function audit(session, options = {}) {
  const call = new Call("audit");
  if (session !== undefined) call.operand(session);
  if (options.summary !== undefined) {
    if (call.piped.length > 0) throw new BabelError("with a summary, give the session as a path");
    call.document("--summary", Buffer.from(options.summary));
  }
  return call.option("--intent", options.intent).run(options);
}

/** @type {typeof import("./api").guard} */
function guard(action, options = {}) {
  const call = new Call("guard", "check");
  call.name(typeof action === "string" ? { tool: "Bash", input: { command: action } } : action);
  return call.option("--intent", options.intent).run(options);
}

module.exports = { BabelError, audit, auditChain, detectPatterns, diff, envelope, guard, program,
                   seal, validate, verify };
