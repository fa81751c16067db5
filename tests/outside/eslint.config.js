// Paths are relative to the repository's root, where `npm run lint` starts eslint.
import js from "@eslint/js";
import globals from "globals";

const inBrowser = ["src/box/report/assets/*.js"];

export default [
  { ignores: ["build*/", ".cache/", "**/node_modules/"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  { ignores: inBrowser, languageOptions: { globals: globals.node } },
  { files: inBrowser, languageOptions: { globals: globals.browser } },
];
