// Two services in one file. With no argument it is the shop, which starts itself as the warehouse.
// The test copies it next to the generated boxes.mjs.

import { execFileSync } from "node:child_process";
import { appendFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { trace } from "@opentelemetry/api";
import { JsonTraceSerializer } from "@opentelemetry/otlp-transformer";
import { resourceFromAttributes } from "@opentelemetry/resources";
import { NodeTracerProvider, SimpleSpanProcessor } from "@opentelemetry/sdk-trace-node";
import { box, continueRun, traceparent } from "./boxes.mjs";

const service = process.argv[2] ?? "shop";
const exporter = {
  export(spans, done) {
    appendFileSync(
      `${service}.jsonl`,
      `${Buffer.from(JsonTraceSerializer.serializeRequest(spans))}\n`,
    );
    done({ code: 0 });
  },
  async shutdown() {},
};
const provider = new NodeTracerProvider({
  resource: resourceFromAttributes({ "service.name": service }),
  spanProcessors: [new SimpleSpanProcessor(exporter)],
});
provider.register();

const shelf = box("shelf", async (sku) => {
  await sleep(1);
  return { kettle: 4, toaster: -1, teapot: "some" }[sku];
});
const stock = box("stock", async (sku) => ({ left: await shelf(sku) }));

let attempts = 0;
const notify = box("notify", (message) => {
  attempts += 1;
  if (attempts === 1) throw new Error(`mailbox busy: ${message}`);
});
const order = box("order", ({ sku, email }) => {
  try {
    notify(`to ${email}`);
  } catch {
    notify(`to ${email}`);
  }
  const answer = trace.getTracer("plumbing").startActiveSpan("spawn", (span) => {
    const env = { ...process.env, TRACEPARENT: traceparent() };
    const printed = execFileSync(process.execPath, [process.argv[1], "warehouse"], { env });
    span.end();
    return JSON.parse(printed);
  });
  if (answer.left < 0) throw new Error(`cannot order a ${sku}`);
  return "ordered";
});

try {
  const sku = process.env.SKU;
  const result =
    service === "shop"
      ? order({ sku, email: "reader@example.com" })
      : await continueRun(process.env.TRACEPARENT, () => stock(sku));
  console.log(JSON.stringify(result));
} catch (error) {
  console.log(error.message);
}
await provider.shutdown();
