// Reads [schema, values] pairs, and prints whether Ajv finds each value valid.

import { readFileSync } from "node:fs";
import Ajv from "ajv";

const ajv = new Ajv({ strict: false, validateSchema: false });
const cases = JSON.parse(readFileSync(0, "utf8"));
const judge = ([schema, values]) => {
  const validate = ajv.compile(schema);
  return values.map((value) => validate(value));
};
console.log(JSON.stringify(cases.flatMap(judge)));
