// Uses each function of the installed package, from a folder that holds examples/.
import assert from "node:assert/strict";
import { copyFileSync, existsSync, readFileSync } from "node:fs";
import * as babelci from "babelci";
import { BabelError, audit, auditChain, diff, envelope, guard, seal, verify } from "babelci";

const read = (name) => JSON.parse(readFileSync(`examples/${name}.json`, "utf8"));
assert.match(babelci.program(), /node_modules/);

const clean = read("clean-handoff");
assert.equal(verify(clean, { expect: read("expect") }).verdict, "PASS");
assert.equal(verify(read("corrupted-handoff"), { expect: "examples/expect.json" }).verdict, "FAIL");
assert.equal(verify(clean, { require: ["external truth"] }).verdict, "FAIL");
assert.equal(verify(readFileSync("examples/receipt-signed.json"), {
  expect: read("receipt-signed.expect"), receipt: read("receipt-signed.receipt"),
  require: ["external truth"] }).verdict, "PASS");
for (const name of ["-", "--help"]) {
  copyFileSync("examples/clean.json", `examples/${name}`);
  assert.equal(verify(name, { cwd: "examples" }).verdict, "PASS");
}
assert.throws(() => verify(Buffer.from('{"a": 1,\n"a": 2}')),
              (error) => error instanceof BabelError && error.report.line === 2);
for (const wrong of ["absent.json", undefined, { a: NaN }]) assert.throws(() => verify(wrong), BabelError);
assert.throws(() => verify(clean, { cwd: "absent" }), BabelError);
assert.throws(() => verify({ a: "x".repeat(1e6) }, { require: ["no such layer"] }), /no such layer/);

const edited = { ...clean, retained_constraints: [] };
assert.equal(verify(edited).verdict, "FAIL");
assert.equal(verify(seal(edited, { declareAuthority: "planner" })).verdict, "PASS");
assert.equal(diff(clean, seal(edited)).verdict, "REFUSE");
assert.deepEqual(diff("examples/clean-handoff.json", clean).changes, []);

assert.equal(audit("examples/sessions/rule-lost.jsonl").verdict, "REVIEW");
assert.equal(audit([{ role: "user", content: "Never push." }]).sessions[0].prompts, 1);
const summed = audit("examples/sessions/session-clean.jsonl", { summary: "Nothing happened." });
assert.equal(summed.verdict, "REVIEW");

const intent = "examples/guard/intent.json";
assert.equal(guard("ls", { intent }).decision, "ALLOW");
assert.equal(guard({ tool: "Write", input: { file_path: ".babel/intent.json" } }, { intent }).decision, "BLOCK");

const guess = envelope().sender("a").recipient("b").chain("c").flagRisk().engineering()
  .speculation("It may rain", 0.3, { id: "rain" }).affect(0, 0.1, -0.2).ground("Stay dry", "POLICY")
  .withTrajectory("More clouds", "DEGRADING").payload("Take a coat.");
const fact = envelope().sender("b").recipient("c").chain("c", 1).verified("It rains", 0.9, { id: "rain" })
  .payload("Rain.");
const first = guess.buildAndValidate();
assert.deepEqual([first.valid, first.warnings, first.envelope.intent], [true, [], "FLAG_RISK"]);
assert.equal(auditChain([first.envelope, fact.build()])[0].overall_poisoning_risk, "HIGH");
assert.deepEqual([guess.append("js.log"), fact.append("js.log")].map(({ meta }) => meta.seq), [0, 1]);
assert.equal(auditChain("js.log", { chain: "c" })[0].verdict, "FAIL");
assert.equal(babelci.validate(fact.speculate().build()).errors[0].rule, "M1");
assert.throws(() => fact.append("unwritten.log"), /M1/);
assert.equal(existsSync("unwritten.log"), false);
assert.equal(babelci.detectPatterns(guess.inform().boardFacing().build())[0].pattern, "LOADED_INFORM");
