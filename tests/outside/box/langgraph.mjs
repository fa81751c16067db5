// An agent on LangGraph, with a scripted model. The argument is a plot.

import { LangChainInstrumentation } from "@arizeai/openinference-instrumentation-langchain";
import * as callbacks from "@langchain/core/callbacks/manager";
import { BaseChatModel } from "@langchain/core/language_models/chat_models";
import { AIMessage } from "@langchain/core/messages";
import { tool } from "@langchain/core/tools";
import * as graphs from "@langchain/langgraph";
import { ToolNode, toolsCondition } from "@langchain/langgraph/prebuilt";
import { z } from "zod";

new LangChainInstrumentation().manuallyInstrument(callbacks);

const [plot] = process.argv.slice(2);
const price = { name: "getPrice", args: { sku: "A1", count: 2 } };
const mail = { name: "sendEmail", args: { to: "reader@example.com", text: "Your quote" } };
const turns = plot === "retry" ? [price, price, mail] : [price, mail];

class ScriptedModel extends BaseChatModel {
  _llmType() {
    return "scripted";
  }

  async _generate() {
    const call = turns.shift();
    const tool_calls = call ? [{ ...call, id: `c${turns.length}` }] : [];
    const text = call ? "" : "Done.";
    return { generations: [{ text, message: new AIMessage({ content: text, tool_calls }) }] };
  }
}

let failures = plot === "retry" || plot === "throws" ? 1 : 0;
const getPrice = tool(
  async () => {
    if (failures-- > 0) throw new Error("the price list is down");
    return { cents: plot === "bad-output" ? "N/A" : 1840 };
  },
  { name: "getPrice", schema: z.object({ sku: z.string(), count: z.number() }) },
);
const sendEmail = tool(
  async () => ({ sent: plot !== "approval" || graphs.interrupt("May I send it?") }),
  { name: "sendEmail", schema: z.object({ to: z.string(), text: z.string() }) },
);

const model = new ScriptedModel({});
const graph = new graphs.StateGraph(graphs.MessagesAnnotation)
  .addNode("agent", async ({ messages }) => ({ messages: [await model.invoke(messages)] }))
  .addNode("tools", new ToolNode([getPrice, sendEmail]))
  .addEdge(graphs.START, "agent")
  .addConditionalEdges("agent", toolsCondition)
  .addEdge("tools", "agent")
  .compile({ checkpointer: new graphs.MemorySaver() });

const thread = { configurable: { thread_id: "t" } };
await graph.invoke({ messages: [{ role: "user", content: "Quote A1" }] }, thread);
if (plot === "approval") await graph.invoke(new graphs.Command({ resume: true }), thread);
