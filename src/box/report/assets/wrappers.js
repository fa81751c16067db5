// Records each call to a box as an OpenTelemetry span, with its input and its output.

import {
  SpanStatusCode,
  context,
  createContextKey,
  isSpanContextValid,
  trace,
} from "@opentelemetry/api";

/** @typedef {{span: string, personalIn?: string[][], personalOut?: string[][]}} Box */

/** @type {Map<string, Box>} */
const boxes = new Map([
  // The map's boxes go here.
]);

const tracer = trace.getTracer("babelci");
const secretsKey = createContextKey("babelci personal values");

/**
 * Wraps a function, sync or async, as the box with this id. The input is the one argument, or the
 * list of them if there are several. Results and exceptions pass through.
 * @template {(...args: any[]) => any} F
 * @param {string} id
 * @param {F} body
 * @returns {F}
 */
export function box(id, body) {
  const entry = boxes.get(id);
  if (!entry) throw new Error(`no box "${id}": add it to the map, then run babelci box gen js`);
  /** @type {(this: unknown, ...args: unknown[]) => unknown} */
  const wrapped = function (...args) {
    return record(entry, args.length > 1 ? args : args[0], () => body.apply(this, args));
  };
  return /** @type {F} */ (wrapped);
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
  const span = tracer.startSpan(entry.span, { startTime: now() });
  const shared = /** @type {Set<string> | undefined} */ (context.active().getValue(secretsKey));
  const secrets = shared ?? new Set();
  /** @type {(key: string, value: unknown, personal?: string[][]) => void} */
  const note = (key, value, personal = []) => {
    if (!span.isRecording()) return;
    try {
      span.setAttribute(key, masked(value, personal, secrets));
    } catch {
      // A value that is not JSON stays unrecorded, and babelci counts it as unchecked.
    }
  };
  /** @type {(output: unknown) => unknown} */
  const succeed = (output) => {
    note("babel.out", output, entry.personalOut);
    span.end(now());
    return output;
  };
  /** @type {(error: unknown) => never} */
  const fail = (error) => {
    let message = error instanceof Error ? error.message : typeof error === "string" ? error : "";
    for (const secret of secrets) message = message.replaceAll(secret, shape(secret));
    span.setStatus({ code: SpanStatusCode.ERROR, message });
    span.end(now());
    throw error;
  };

  note("babel.in", input, entry.personalIn);
  let result;
  try {
    result = context.with(
      trace.setSpan(context.active(), span).setValue(secretsKey, secrets),
      call,
    );
  } catch (error) {
    return fail(error);
  }
  return result instanceof Promise ? result.then(succeed, fail) : succeed(result);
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

/**
 * JSON in which each personal field, and each text that repeats one, is only its shape.
 * @param {unknown} value
 * @param {string[][]} personal
 * @param {Set<string>} secrets Those met so far in this run. It gains the new ones.
 */
function masked(value, personal, secrets) {
  const text = JSON.stringify(value) ?? "null";
  if (personal.length === 0 && secrets.size === 0) return text;
  // A text where an object was expected may be the personal value itself.
  const fields = typeof value === "string" && personal.length > 0 ? [[]] : personal;
  const plain = fields.reduce((rest, keys) => hide(rest, keys, secrets), JSON.parse(text));
  const known = [...secrets];
  return JSON.stringify(plain, (_, part) => {
    const repeats =
      typeof part === "string"
        ? known.some((secret) => part.includes(secret))
        : typeof part === "number" && secrets.has(String(part));
    return repeats ? shape(part) : part;
  });
}

/**
 * @param {any} value
 * @param {string[]} keys
 * @param {Set<string>} secrets
 * @returns {unknown}
 */
function hide(value, keys, secrets) {
  if (keys.length === 0 || (typeof value === "string" && /[{[]/.test(value))) {
    JSON.stringify(value, (_, part) => {
      const isText = typeof part === "string" || typeof part === "number";
      if (isText && String(part).length >= 4) secrets.add(String(part));
      return part;
    });
    return shape(value);
  }
  if (value === null || typeof value !== "object") return value;
  if (Array.isArray(value) && !/^(\d+|\*)$/.test(keys[0])) {
    return value.map((item) => hide(item, keys, secrets));
  }
  for (const key of Object.keys(value)) {
    if (keys[0] === "*" || keys[0] === key) value[key] = hide(value[key], keys.slice(1), secrets);
  }
  return value;
}

/** @param {unknown} value */
function shape(value) {
  if (typeof value === "string") {
    return /^‹[a-z]+( \d+)?›$/.test(value) ? value : `‹string ${[...value].length}›`;
  }
  if (value === null) return "‹null›";
  if (Array.isArray(value)) return `‹array ${value.length}›`;
  if (typeof value === "object") return `‹object ${Object.keys(value).length}›`;
  return Number.isInteger(value) ? "‹integer›" : `‹${typeof value}›`;
}
