// Connects the official client as standard input describes, and prints what each call gave.
import { json } from "node:stream/consumers";
import { pathToFileURL } from "node:url";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { ListRootsRequestSchema } from "@modelcontextprotocol/sdk/types.js";
import Ajv from "ajv";

const { server, calls, root } = await json(process.stdin);
const client = new Client({ name: "test", version: "1" }, { capabilities: root ? { roots: {} } : {} });
const errors = [];
client.onerror = (error) => errors.push(error.message);
if (root) {
  client.setRequestHandler(ListRootsRequestSchema, () => ({ roots: [{ uri: pathToFileURL(root).href }] }));
}
await client.connect(new StdioClientTransport({ command: server[0], args: server.slice(1) }));
await client.ping();

// The file server asks for the roots in its own time.
const folders = async () => (await client.callTool({ name: "list_allowed_directories" })).content[0].text;
while (root && !(await folders()).includes(root));

const { tools } = await client.listTools();
const ajv = new Ajv({ strict: false });
for (const tool of tools) ajv.compile(tool.inputSchema);

const results = [];
for (const [name, input] of calls) {
  results.push(await client.callTool({ name, arguments: input }).catch(({ code }) => ({ code })));
}
const info = client.getServerVersion();
await client.close();
console.log(JSON.stringify({ info, tools, results, errors }));
