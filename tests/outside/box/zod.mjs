// Prints Zod's schemas as JSON Schema, each with values and with Zod's own verdict on them.

import { z } from "zod";

const tree = z.object({
  name: z.string(),
  get children() {
    return z.array(tree);
  },
});
const kinds = [z.object({ kind: z.literal("a"), n: z.int() }), z.object({ kind: z.literal("b") })];
const schemas = [
  ...["email", "uuid", "guid", "url", "ipv4", "ipv6", "cidrv4", "base64", "base64url", "emoji"],
  ...["cuid2", "ulid", "nanoid", "hostname", "hex", "e164", "int32", "null", "never", "any"],
].map((name) => z[name]());
schemas.push(
  ...["date", "time", "datetime", "duration"].map((name) => z.iso[name]()),
  z.string().min(2).max(5).startsWith("a").endsWith("c"),
  z.string().regex(/^(?!a)(?=.*\d)/),
  z.number().positive().multipleOf(0.5).nullable(),
  z.enum(["a", "abc"]).describe("A choice."),
  z.tuple([z.string()], z.int()),
  z.array(z.int()).nonempty(),
  z.record(z.enum(["kind"]), z.string()),
  z.discriminatedUnion(
    "kind",
    kinds.map((kind) => kind.strict()),
  ),
  z.strictObject({ kind: z.string().meta({ id: "Kind" }), n: z.int().optional() }),
  z.intersection(z.string().min(2), z.string().max(3)),
  tree,
);
const values = [
  ...[null, true, 0, 1.5, 2 ** 40, "a", "abc", "1", "😀", "a b", "+4930123456", "YQ=="],
  ...["a@example.com", ".a@example.com", "123e4567-e89b-12d3-a456-426614174000", "10.0.0.1"],
  ...["::1", "10.0.0.0/8", "https://example.com/a?b", "2026-02-28", "2026-02-29", "09:30:00"],
  ...["2026-02-28T09:30:00Z", "P1DT1.5S", "P1W1D", [1], ["a", 1], { kind: "a", n: 1 }],
  ...[{ kind: "b" }, { name: "a", children: [{ name: "b", children: [] }] }, { name: "a" }],
];
const judged = (schema) => values.map((value) => [value, schema.safeParse(value).success]);
console.log(JSON.stringify(schemas.map((schema) => [z.toJSONSchema(schema), judged(schema)])));
