import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["dist/", "site/"] },
  {
    ...js.configs.recommended,
    files: ["**/*.js", "build"],
    rules: { ...js.configs.recommended.rules, eqeqeq: "error", "prefer-const": "error", "no-var": "error" },
  },
  { files: ["src/**/*.js"], languageOptions: { globals: globals["shared-node-browser"] } },
  { files: ["web/*.js"], ignores: ["web/worker.js"], languageOptions: { globals: globals.browser } },
  { files: ["web/worker.js"], languageOptions: { globals: globals.worker } },
  {
    files: ["build", "*.js", "src/command.js", "test/*.js", "examples/**/*.js"],
    languageOptions: { globals: globals.nodeBuiltin },
  },
  // These send functions into a page.
  { files: ["test/page.test.js", "test/bundler.test.js"], languageOptions: { globals: globals.browser } },
];
