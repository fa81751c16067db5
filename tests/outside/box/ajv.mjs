// Reads [schema, values] pairs, and prints each value with Ajv's verdict. The argument is a dialect.

import { readFileSync } from "node:fs";
import Ajv from "ajv";
import Ajv2020 from "ajv/dist/2020.js";

const ajv = new (process.argv[2] === "2020" ? Ajv2020 : Ajv)({
  strict: false,
  validateSchema: false,
});
const judge = ([schema, values]) => {
  const validate = ajv.compile(schema);
  return [schema, values.map((value) => [value, validate(value)])];
};
console.log(JSON.stringify(JSON.parse(readFileSync(0, "utf8")).map(judge)));
