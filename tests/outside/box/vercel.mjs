// An agent on the Vercel AI SDK, with a scripted model. Arguments: the SDK's version, and a plot.

import { z } from "zod";

const [version, plot] = process.argv.slice(2);
const name = version === "6" ? "ai-6" : "ai";
const sdk = await import(name);
const mocks = await import(`${name}/test`);
if (version !== "6") sdk.registerTelemetry(new (await import("@ai-sdk/otel")).OpenTelemetry());

const price = ["getPrice", { sku: "A1" }];
const mail = ["sendEmail", { to: "reader@example.com" }];
const turns = plot === "retry" ? [price, price, mail] : [price, mail];
if (plot === "other") turns[0] = ["getPrice", { sku: "B2", currency: "EUR" }];
const usage = { inputTokens: { total: 1 }, outputTokens: { total: 1 } };
const model = new (mocks.MockLanguageModelV4 ?? mocks.MockLanguageModelV3)({
  doGenerate: async () => {
    const [toolName, input] = turns.shift() ?? [];
    const content = toolName
      ? {
          type: "tool-call",
          toolCallId: `c${turns.length}`,
          toolName,
          input: JSON.stringify(input),
        }
      : { type: "text", text: plot === "other" ? "42" : "Done." };
    const finishReason = { unified: toolName ? "tool-calls" : "stop" };
    return { content: [content], finishReason, usage, warnings: [] };
  },
});

let failures = plot === "retry" || plot === "throws" ? 1 : 0;
const prices = { "bad-output": { cents: "N/A" }, other: { cents: -18.5, note: null } };
await sdk.generateText({
  model,
  prompt: "Quote A1 to reader@example.com",
  stopWhen: sdk.stepCountIs(6),
  [version === "6" ? "experimental_telemetry" : "telemetry"]: {
    isEnabled: true,
    functionId: "quoter",
  },
  tools: {
    getPrice: sdk.tool({
      inputSchema: z.object({ sku: z.string(), currency: z.string().optional() }),
      execute: async () => {
        if (failures-- > 0) throw new Error("the price list is down");
        return prices[plot] ?? { cents: 1840, note: "net" };
      },
    }),
    sendEmail: sdk.tool({
      inputSchema: z.object({ to: z.email() }),
      execute: async () => ({ sent: true }),
    }),
  },
});
