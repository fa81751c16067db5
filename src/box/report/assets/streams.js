// A call that returns a stream has not ended until the stream has.

/**
 * @typedef {object} Watcher Told once of how the call ends.
 * @property {<T>(step: () => T) => T} within Runs a step as a part of the call.
 * @property {(output: unknown) => void} succeed Throws if the output breaks a checked contract.
 * @property {() => void} abandon It ended with no error, and with no whole output.
 * @property {(error: unknown) => void} fail
 */

const mostParts = 10_000;

/**
 * What to give the caller for a function's result: the result itself, watched if it is a stream.
 * @param {any} result
 * @param {Watcher} watcher
 */
export function followed(result, watcher) {
  const isWatchable = typeof result === "object" && result !== null && Object.isExtensible(result);
  if (!isWatchable) {
    watcher.succeed(result);
  } else if (result instanceof ReadableStream) {
    return relayed(result, watcher);
  } else if (typeof result.pipe === "function" && typeof result.once === "function") {
    // To listen for a Node stream's data would start its flow.
    result.once("close", () => (result.errored ? watcher.fail(result.errored) : watcher.abandon()));
  } else if (
    typeof result.next === "function" &&
    (result[Symbol.iterator] ?? result[Symbol.asyncIterator])
  ) {
    watchIterator(result, watcher);
  } else if (typeof result[Symbol.asyncIterator] === "function") {
    const start = result[Symbol.asyncIterator].bind(result);
    define(result, Symbol.asyncIterator, () => watchIterator(start(), watcher));
  } else if (typeof result.then === "function") {
    // A query builder is no output, and to await it here would run it a second time.
    watcher.abandon();
  } else {
    watcher.succeed(result);
  }
  return result;
}

/** @type {(object: object, key: string | symbol, value: Function) => object} */
const define = (object, key, value) =>
  Object.defineProperty(object, key, { value, configurable: true, writable: true });

/**
 * Changes the iterator in place, so that it keeps its class and its other methods.
 * @param {any} iterator
 * @param {Watcher} watcher
 */
function watchIterator(iterator, watcher) {
  /** @type {unknown[]} */
  const parts = [];
  let isOver = false;
  /** @type {(error: unknown) => never} */
  const onError = (error) => {
    if (!isOver) watcher.fail(error);
    isOver = true;
    throw error;
  };
  for (const method of ["next", "return", "throw"]) {
    const original = iterator[method]?.bind(iterator);
    if (!original && method !== "return") continue;
    /** @param {IteratorResult<unknown>} step */
    const onStep = (step) => {
      if (isOver) return step;
      isOver = Boolean(step.done);
      if (!isOver && parts.length <= mostParts) parts.push(step.value);
      if (isOver && (method === "return" || parts.length > mostParts)) watcher.abandon();
      else if (isOver) watcher.succeed(parts);
      return step;
    };
    define(iterator, method, (/** @type {unknown} */ value) => {
      let step;
      try {
        step = original ? watcher.within(() => original(value)) : { done: true, value };
      } catch (error) {
        return onError(error);
      }
      return step instanceof Promise ? step.then(onStep, onError) : onStep(step);
    });
  }
  return iterator;
}

/**
 * @param {ReadableStream} stream
 * @param {Watcher} watcher
 */
function relayed(stream, watcher) {
  const reader = stream.getReader();
  const source = watchIterator(
    {
      next: () => reader.read(),
      return: (/** @type {unknown} */ reason) => reader.cancel(reason).then(() => ({ done: true })),
    },
    watcher,
  );
  /** @param {ReadableStreamDefaultController} controller */
  const pull = async (controller) => {
    const { done, value } = await source.next();
    if (done) controller.close();
    else controller.enqueue(value);
  };
  return new ReadableStream({ pull, cancel: source.return }, { highWaterMark: 0 });
}
