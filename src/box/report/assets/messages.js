// A model's prompt or answer as messages, in whichever framework's spelling it was recorded.

import { el } from "./dom.js";
import { parsedOr } from "./json.js";

/**
 * @typedef {{label?: string, text: string}} Part
 * @typedef {{role: string, parts: Part[]}} Message
 */

const speakers = new Map([
  ["human", "user"],
  ["ai", "assistant"],
  ["model", "assistant"],
  ["developer", "system"],
  ...["user", "assistant", "system", "tool"].map((role) => /** @type {const} */ ([role, role])),
]);

/** @type {(value: unknown) => string} */
const asText = (value) => (typeof value === "string" ? value : (JSON.stringify(value) ?? ""));

/**
 * @param {any} content
 * @returns {Part[]}
 */
function partsOf(content) {
  if (content === undefined || content === null || content === "") return [];
  if (Array.isArray(content)) return content.flatMap(partsOf);
  if (typeof content !== "object") return [{ text: String(content) }];
  const inner = content.tool_call ?? content.function ?? content.function_call ?? content.toolUse;
  if (inner ?? content.message_content) return partsOf(inner ?? content.message_content);
  const reply = content.function_response ?? content.toolResult ?? content;
  const name = reply.toolName ?? reply.name ?? "";
  const result = reply.response ?? reply.output ?? reply.result;
  if (result !== undefined) return [{ label: `${name} returned`.trim(), text: asText(result) }];
  const input = content.arguments ?? content.args ?? content.input;
  if (name && input !== undefined) return [{ label: `calls ${name}`, text: asText(input) }];
  const text = content.text ?? content.content;
  const label = content.type === "reasoning" ? "reasoning" : undefined;
  return [{ label, text: asText(text ?? content) }];
}

/**
 * @param {any} item
 * @returns {Message | undefined}
 */
function messageOf(item) {
  if (typeof item === "string") item = parsedOr(item, undefined);
  if (typeof item !== "object" || item === null) return undefined;
  if (typeof item.message === "object" && item.message) return messageOf(item.message);
  if (item.toolCallId && item.toolName) return { role: "assistant", parts: partsOf(item) };
  const fields = item.kwargs ?? item.data ?? item;
  const className = item.lc ? String(item.id?.at?.(-1)).replace(/Message.*/, "") : undefined;
  const [only, ...others] = Object.keys(item);
  if (others.length === 0 && speakers.has(only)) {
    return { role: speakers.get(only) ?? only, parts: partsOf(item[only]) };
  }
  const role = speakers.get(String(item.role ?? className ?? item.type).toLowerCase());
  const body = fields.content ?? fields.parts ?? fields.contents ?? fields.message;
  if (!role || (body === undefined && !fields.tool_calls)) return undefined;
  return { role, parts: [...partsOf(body), ...partsOf(fields.tool_calls)] };
}

/**
 * Undefined unless the value is a conversation, or a request or an answer that holds one.
 * @param {any} value
 * @returns {Message[] | undefined}
 */
export function conversationIn(value) {
  if (Array.isArray(value)) {
    const messages = value.flat().map(messageOf);
    return messages.length > 0 && messages.every((each) => each !== undefined)
      ? messages
      : undefined;
  }
  if (typeof value !== "object" || value === null) return undefined;
  const listed = value.messages ?? value.contents ?? value.choices ?? value.generations;
  const prompt = typeof value.prompt === "string" ? { user: value.prompt } : value.prompt;
  const said = [listed, prompt, value, value.content]
    .map((each) => conversationIn(Array.isArray(each) ? each : [each]))
    .find(Boolean);
  const system = partsOf(value.system ?? value.config?.system_instruction);
  return said && system.length > 0 ? [{ role: "system", parts: system }, ...said] : said;
}

/** @param {Message[]} messages */
export function conversationBlock(messages) {
  const drawn = messages.map(({ role, parts }) => {
    const body = parts.map(({ label, text }) =>
      label ? el("p.act", el("b", label), " ", text) : el("p", text),
    );
    const isLong = parts.some((part) => part.text.length > 600);
    return role === "system" && isLong && messages.length > 1
      ? el("details.message.system", el("summary", "system"), body)
      : el(`div.message.${role}`, el("h4", role), body);
  });
  return el("div.value.messages", drawn);
}
