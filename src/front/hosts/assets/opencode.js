// Written by `babelci hook install`. Delete this line to keep your own edits.
// It passes OpenCode's events to `babelci hook run opencode`, which makes every decision.

import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";

/**
 * @typedef {Record<string, any>} Fields
 * @typedef {{ brief: string, parent?: string, started?: boolean, blocked?: boolean,
 *             said?: string, speaker?: Fields }} Session
 */

const [program, ...words] = "babelci hook run opencode".split(" ");
const trouble = "@TROUBLE@";
// The last folder holds the copy that `setup` keeps when babelci came by npx or the like.
const PATH = `${process.env.PATH}:${process.env.HOME}/.local/share/babelci/bin`;

/** @param {{ client: any, directory: string, worktree: string }} host */
export const babelci = async ({ client, directory, worktree }) => {
  /** @type {Map<string, Session>} */
  const sessions = new Map();
  /** @type {Map<string, Fields>} The calls that were let through and have not ended. */
  const running = new Map();

  /** @param {string} id */
  function session(id) {
    const known = sessions.get(id) ?? { brief: "" };
    sessions.set(id, known);
    return known;
  }

  /** @param {string} name */
  function withoutBabelci(name) {
    const isGuarded = [directory, worktree].some((root) =>
      existsSync(join(root, ".babel", "intent.json")));
    if (name !== "PreToolUse") return name.startsWith("PostTool") ? {} : { systemMessage: trouble };
    return isGuarded ? { hookSpecificOutput: { permissionDecisionReason: trouble } } : {};
  }

  /**
   * It waits, because OpenCode does not await event handlers and may exit after the last.
   * @param {string} name @param {string} id @param {Fields} fields
   * @returns {{ context: string, objection: string }}
   */
  function tell(name, id, fields) {
    const { parent } = session(id);
    const event = { hook_event_name: name, session_id: parent ?? id, agent_id: parent && id,
                    cwd: directory, ...fields };
    const done = spawnSync(program, words, {
      input: JSON.stringify(event), encoding: "utf8", timeout: 600_000,
      env: { ...process.env, PATH, OPENCODE_PROJECT_DIR: directory } });
    const reply = done.status === 0 ? JSON.parse(done.stdout || "{}") : withoutBabelci(name);
    if (reply.systemMessage) {
      const body = { message: reply.systemMessage, variant: "info", duration: 10_000 };
      client.tui.showToast({ body }).catch(() => {});
    }
    const specific = reply.hookSpecificOutput ?? {};
    return { context: specific.additionalContext ?? "",
             objection: specific.permissionDecisionReason ?? reply.reason ?? "" };
  }

  /** @param {string} id @param {string} source */
  function start(id, source) {
    const name = session(id).parent ? "SubagentStart" : "SessionStart";
    Object.assign(session(id), { started: true, brief: tell(name, id, { source }).context });
  }

  /** @param {string} name @param {string} id @param {string} callID @param {Fields} fields */
  function finish(name, id, callID, fields) {
    const call = running.get(callID);
    running.delete(callID);
    return call ? tell(name, id, { ...call, ...fields }).context : "";
  }

  /** @param {string} id */
  function stop(id) {
    const state = session(id);
    if (state.parent || !state.speaker) return;
    const { objection } = tell("Stop", id, { stop_hook_active: Boolean(state.blocked),
                                             last_assistant_message: state.said });
    if (!objection) return;
    state.blocked = true;
    const body = { ...state.speaker, parts: [{ type: "text", text: objection, synthetic: true }] };
    client.session.promptAsync({ path: { id }, body }).catch(() => {});
  }

  /** @type {Set<string>} The messages that hold a compaction's summary, and so end no turn. */
  const summaries = new Set();

  /** @param {Fields} part */
  function follow(part) {
    if (part.type === "tool" && part.state.status === "error") {
      finish("PostToolUseFailure", part.sessionID, part.callID, { error: part.state.error });
    } else if (part.type === "step-finish" && part.reason === "stop") {
      if (!summaries.has(part.messageID)) stop(part.sessionID);
    }
  }

  return {
    /** @param {{ event: { type: string, properties: Fields } }} input */
    event: async ({ event: { type, properties } }) => {
      const { info, part, sessionID } = properties;
      if (type === "session.created") {
        sessions.set(info.id, { brief: "", parent: info.parentID });
        start(info.id, "startup");
      }
      if (type === "session.deleted") sessions.delete(info.id);
      if (type === "session.compacted") start(sessionID, "compact");
      if (type === "message.updated" && info.summary === true) summaries.add(info.id);
      if (type === "message.part.updated") follow(part);
    },

    /** @param {Fields} input @param {{ message: Fields, parts: Fields[] }} output */
    "chat.message": async ({ sessionID }, { message, parts }) => {
      if (!session(sessionID).started) start(sessionID, "resume");
      const typed = parts.filter((part) => part.type === "text" && !part.synthetic);
      if (typed.length === 0) return;
      Object.assign(session(sessionID),
                    { blocked: false, speaker: { agent: message.agent, model: message.model } });
      const prompt = typed.map((part) => part.text).join("\n");
      const { context } = tell("UserPromptSubmit", sessionID, { prompt });
      if (context) parts.push({ ...typed[0], id: `${typed[0].id}b`, text: context, synthetic: true });
    },

    /** @param {Fields} input @param {{ system: string[] }} output */
    "experimental.chat.system.transform": async ({ sessionID }, { system }) => {
      const brief = sessions.get(sessionID)?.brief;
      if (brief) system.push(brief);
    },

    /** @param {Fields} input @param {{ text: string }} output */
    "experimental.text.complete": async ({ sessionID }, { text }) => {
      session(sessionID).said = text;
    },

    /** @param {Fields} input @param {{ args: Fields }} output */
    "tool.execute.before": async ({ tool, sessionID, callID }, { args }) => {
      const call = { tool_name: tool, tool_input: args, tool_use_id: callID };
      const { objection } = tell("PreToolUse", sessionID, call);
      if (objection) throw new Error(objection);
      running.set(callID, structuredClone(call));
    },

    /** @param {Fields} input @param {Fields | undefined} output */
    "tool.execute.after": async ({ sessionID, callID }, output) => {
      const context = finish("PostToolUse", sessionID, callID, { tool_response: output });
      if (context && typeof output?.output === "string") output.output += `\n\n${context}`;
    },
  };
};
