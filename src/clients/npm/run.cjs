// Starts the native program, and reads its JSON.
"use strict";

const { spawnSync } = require("node:child_process");

class BabelError extends Error {
  /** @param {string} message @param {import("./results").ErrorReport} [report] */
  constructor(message, report) {
    super(message);
    this.name = "BabelError";
    this.report = report;
  }
}

function program() {
  // Computed, so that a bundler leaves it alone.
  const file = ["babelci", process.platform, `${process.arch}/bin/babelci`].join("-");
  try {
    return require.resolve(file);
  } catch {
    return "babelci";
  }
}

/** @param {string} _key @param {unknown} value */
function refuseLoss(_key, value) {
  if (typeof value !== "number" || Number.isFinite(value)) return value;
  throw new BabelError(`JSON has no ${value}`);
}

/** One command line. Documents share standard input, in the order in which they are added. */
class Call {
  /** @param {string[]} command */
  constructor(...command) {
    this.words = [...command, "--json"];
    /** @type {string[]} */
    this.operands = [];
    /** @type {Uint8Array[]} */
    this.piped = [];
  }

  /** @param {import("./api").Input} input */
  name(input) {
    if (typeof input === "string") return input === "-" ? "./-" : input;
    this.piped.push(
      input instanceof Uint8Array ? input : Buffer.from(JSON.stringify(input, refuseLoss) ?? ""));
    return "-";
  }

  /** @param {import("./api").Input} input */
  operand(input) {
    this.operands.push(this.name(input));
    return this;
  }

  /** @param {string} option @param {import("./api").Input | undefined} input */
  document(option, input) {
    return this.option(option, input === undefined ? undefined : this.name(input));
  }

  /** @param {string} option @param {string | string[] | undefined} values */
  option(option, values) {
    for (const value of [values ?? []].flat()) this.words.push(option, value);
    return this;
  }

  /** @param {import("./api").Options} options @returns {any} */
  run({ cwd } = {}) {
    const operands = this.operands.length > 0 ? ["--", ...this.operands] : [];
    const done = spawnSync(program(), [...this.words, ...operands],
                           { cwd, input: Buffer.concat(this.piped), maxBuffer: Infinity });
    // A program that refuses its options exits without reading, which is an error of the pipe.
    if (done.status === null) {
      const why = done.error?.message ?? `it was ended by ${done.signal}`;
      throw new BabelError(`babelci did not finish in ${cwd ?? "this folder"}: ${why}`);
    }
    const printed = done.stdout.toString();
    if ([0, 1, 3].includes(done.status) && /^[[{]/.test(printed)) return JSON.parse(printed);
    const report = printed.startsWith('{"schema":"babel-error/') ? JSON.parse(printed) : undefined;
    throw new BabelError(done.stderr.toString().trim(), report);
  }
}

module.exports = { BabelError, Call, program };
