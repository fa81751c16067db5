/** Each box's input and output, as its contract gives them. */
export interface Boxes {
  // The map's boxes go here.
}

type Stream<Out> = Out extends readonly (infer Part)[]
  ? Iterable<Part> | AsyncIterable<Part> | ReadableStream<Part>
  : never;
type Gives<Out> = Out | Stream<Out> | PromiseLike<Out | Stream<Out>>;

/** Wraps a function as a box. The output of a stream is the list of its parts. */
export function box<
  Id extends keyof Boxes,
  F extends (input: Boxes[Id]["in"]) => Gives<Boxes[Id]["out"]>,
>(id: Id, body: F): F;
/** Several arguments are a list. If the contract's type allows none, the first is the input. */
export function box<Id extends keyof Boxes, F extends (...args: any[]) => Gives<Boxes[Id]["out"]>>(
  id: Id,
  body: F & (Parameters<F> extends [any?] ? never : unknown),
): F;

export class ContractError extends Error {
  readonly box: keyof Boxes;
  readonly edge: "in" | "out";
  readonly pointer: string;
  readonly expected: string;
}

/** From now on, checks each value as its call happens. By default a break throws. */
export function checkContracts(
  validator: { compile(schema: any): (value: any) => unknown },
  handler?: (error: ContractError) => void,
): void;

/** The current span as a W3C traceparent, for a child process or an HTTP header. */
export function traceparent(): string | undefined;

/** Runs `body` as a part of the run that another process started. */
export function continueRun<T>(parent: string | undefined, body: () => T): T;
