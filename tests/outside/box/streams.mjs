// Calls through the generated wrappers, each one a run. Prints what its caller saw of each.

import { Readable } from "node:stream";
import { text } from "node:stream/consumers";
import Ajv2020 from "ajv/dist/2020.js";
import { box, checkContracts } from "./boxes.mjs";

const shelf = box("shelf", (count) => count);
function* parts(plot) {
  yield shelf(1);
  if (plot === "throws") throw new Error("the stream broke");
  yield shelf(2);
}
async function* later(plot) {
  yield* parts(plot);
}
const kinds = {
  generator: parts,
  "async generator": later,
  "promise of one": async (plot) => later(plot),
  "web stream": (plot) => ReadableStream.from(later(plot)),
  iterable: (plot) => ({ [Symbol.asyncIterator]: () => later(plot) }),
};

async function seen(use) {
  try {
    return await use();
  } catch (error) {
    return error.message;
  }
}
async function read(source, most = Infinity) {
  const all = [];
  for await (const part of await source) if (all.push(part) === most) break;
  return all;
}

const told = {};
for (const [kind, body] of Object.entries(kinds)) {
  const feed = box("feed", body);
  const uses = [() => read(feed("good")), () => read(feed("throws")), () => read(feed("good"), 1)];
  told[kind] = [];
  for (const use of uses) told[kind].push(await seen(use));
}
const lines = box("feed", (plot) => Readable.from(later(plot)).map(String));
told["node stream"] = [await text(lines("good")), await seen(() => text(lines("throws")))];

checkContracts(new Ajv2020({ strict: false }));
const greet = box("greet", async ({ email }) => `Dear ${email}`);
told.live = [
  await seen(() => shelf(-1)),
  await greet({ email: "nobody" }).catch((error) => error.message),
  await greet({ email: "reader@example.com" }),
];
console.log(JSON.stringify(told));
