// Records each call to a box as an OpenTelemetry span, with its input and its output.

import {
  SpanStatusCode,
  context,
  createContextKey,
  isSpanContextValid,
  trace,
} from "@opentelemetry/api";
import { masked, scrubbed } from "./masking.js";
import { followed } from "./streams.js";

/**
 * @typedef {((value: any) => unknown) & {errors?: {instancePath?: string, message?: string}[] | null}} Validate
 * @typedef {{personal?: string[][], schema?: any, validate?: Validate}} Side
 * @typedef {{id: string, span: string, attributes?: Record<string, string>, in: Side, out: Side}} Box
 */

/** @type {string[]} */
const rows = [
  // The map's boxes go here.
];
/** @type {Map<string, Box>} */
const boxes = new Map(rows.map((row) => JSON.parse(row)).map((entry) => [entry.id, entry]));

const tracer = trace.getTracer("babelci");
const secretsKey = createContextKey("babelci personal values");

/**
 * Wraps a function as the box with this id. The input is the one argument, or the list of them if
 * there are several and the contract's type allows a list. A stream's output is its parts.
 * @template {(...args: any[]) => any} F
 * @param {string} id
 * @param {F} body
 * @returns {F}
 */
export function box(id, body) {
  const entry = boxes.get(id);
  if (!entry) throw new Error(`no box "${id}": add it to the map, then run babelci box gen js`);
  const isAsync = body.constructor.name === "AsyncFunction";
  // Frameworks pass a tool or a node their own options after its input.
  const isList = [entry.in.schema?.type ?? "array"].flat().includes("array");
  /** @type {(this: unknown, ...args: unknown[]) => unknown} */
  const wrapped = function (...args) {
    try {
      return record(entry, isList && args.length > 1 ? args : args[0], () => body.apply(this, args));
    } catch (error) {
      if (isAsync) return Promise.reject(error);
      throw error;
    }
  };
  return /** @type {F} */ (wrapped);
}

export class ContractError extends Error {
  /**
   * @param {string} box
   * @param {"in" | "out"} edge
   * @param {string} pointer
   * @param {string} expected
   */
  constructor(box, edge, pointer, expected) {
    const fault = edge === "in" ? "was given bad input" : "broke its contract";
    super(`${box} ${fault}: ${edge}${pointer} ${expected}`);
    Object.assign(this, { name: "ContractError", box, edge, pointer, expected });
  }
}

/** @type {(error: ContractError) => void} */
let onBreak = () => {};

/**
 * From now on, checks each value as its call happens. By default a break throws.
 * @param {{compile: (schema: any) => Validate}} validator Such as `new Ajv2020({ strict: false })`.
 * @param {(error: ContractError) => void} [handler]
 */
export function checkContracts(validator, handler) {
  for (const side of [...boxes.values()].flatMap((entry) => [entry.in, entry.out])) {
    if (side.schema === undefined) continue;
    // A validator knows one dialect's name, and a map may hold several.
    const isObject = typeof side.schema === "object";
    side.validate = validator.compile(
      isObject ? { ...side.schema, $schema: undefined } : side.schema,
    );
  }
  onBreak =
    handler ??
    ((error) => {
      throw error;
    });
}

/**
 * The current span as a W3C traceparent, for a child process's TRACEPARENT or an HTTP header.
 * @returns {string | undefined}
 */
export function traceparent() {
  const ids = trace.getActiveSpan()?.spanContext();
  if (!ids || !isSpanContextValid(ids)) return undefined;
  return `00-${ids.traceId}-${ids.spanId}-0${ids.traceFlags & 1}`;
}

/**
 * Runs `body` as a part of the run that another process started.
 * @template T
 * @param {string | undefined} parent What that process's traceparent() gave.
 * @param {() => T} body
 * @returns {T}
 */
export function continueRun(parent, body) {
  const parts = /^[\da-f]{2}-([\da-f]{32})-([\da-f]{16})-([\da-f]{2})/.exec(parent ?? "");
  if (!parts) return body();
  const [, traceId, spanId, flags] = parts;
  const ids = { traceId, spanId, traceFlags: parseInt(flags, 16), isRemote: true };
  return context.with(trace.setSpanContext(context.active(), ids), body);
}

/**
 * @param {Box} entry
 * @param {unknown} input
 * @param {() => unknown} call
 */
function record(entry, input, call) {
  const span = tracer.startSpan(entry.span, { startTime: now(), attributes: entry.attributes });
  const shared = /** @type {Set<string> | undefined} */ (context.active().getValue(secretsKey));
  const secrets = shared ?? new Set();
  const inside = trace.setSpan(context.active(), span).setValue(secretsKey, secrets);
  /** @type {import("./streams.js").Watcher} */
  const watcher = {
    within: (step) => context.with(inside, step),
    succeed(output) {
      try {
        note(span, entry, "out", output, secrets);
      } finally {
        span.end(now());
      }
    },
    abandon: () => span.end(now()),
    fail(error) {
      const message =
        error instanceof Error ? error.message : typeof error === "string" ? error : "";
      if (error instanceof Error) {
        span.setAttribute("error.type", error.name);
        span.setAttribute("exception.stacktrace", scrubbed(error.stack ?? "", secrets));
      }
      span.setStatus({ code: SpanStatusCode.ERROR, message: scrubbed(message, secrets) });
      span.end(now());
    },
  };
  /** @type {(error: unknown) => never} */
  const rethrow = (error) => {
    watcher.fail(error);
    throw error;
  };

  let result;
  try {
    note(span, entry, "in", input, secrets);
    result = watcher.within(call);
  } catch (error) {
    return rethrow(error);
  }
  if (!(result instanceof Promise)) return followed(result, watcher);
  return result.then((output) => followed(output, watcher), rethrow);
}

/**
 * Records one edge's value, and checks it if that was asked for.
 * @param {import("@opentelemetry/api").Span} span
 * @param {Box} entry
 * @param {"in" | "out"} edge
 * @param {unknown} value
 * @param {Set<string>} secrets
 */
function note(span, entry, edge, value, secrets) {
  const { personal = [], validate } = entry[edge];
  if (!span.isRecording() && !validate) return;
  let text;
  try {
    text = masked(value, personal, secrets);
  } catch {
    return; // A value that is not JSON stays unrecorded, and babelci counts it as unchecked.
  }
  span.setAttribute(`babel.${edge}`, text);
  if (!validate) return;
  const fits = validate(JSON.parse(JSON.stringify(value) ?? "null"));
  const problem = validate.errors?.at(-1);
  const pointer = scrubbed(problem?.instancePath ?? "", secrets);
  const expected = problem?.message ?? "must fit its contract";
  // babelci cannot judge a masked value, so it takes this verdict on the real one.
  if (text.includes("‹")) {
    const verdict = fits ? "held" : JSON.stringify({ pointer, expected, found: "a masked value" });
    span.setAttribute(`babel.${edge}.verdict`, verdict);
  }
  if (!fits) onBreak(new ContractError(entry.id, edge, pointer, expected));
}

/**
 * The SDK's own start times are whole milliseconds, too coarse to order a call and its retry.
 * @returns {[number, number]}
 */
function now() {
  const elapsed = performance.now();
  // The monotonic clock stops while the machine sleeps.
  if (Math.abs(clockOrigin + elapsed - Date.now()) > 100) clockOrigin = Date.now() - elapsed;
  const milliseconds = clockOrigin + elapsed;
  return [Math.floor(milliseconds / 1000), Math.floor((milliseconds % 1000) * 1e6)];
}
let clockOrigin = performance.timeOrigin;
