// ESLint sees no file outside the folder that it runs in, so it runs in the project's, and these paths start there.
import js from "@eslint/js";
import globals from "globals";

// Names are text, never markup.
const markup = ["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property }));

export default [
  js.configs.recommended,
  {
    rules: {
      eqeqeq: "error",
      "no-eval": "error",
      "no-restricted-properties": ["error", ...markup],
      "no-var": "error",
      "prefer-const": "error",
    },
  },
  { files: ["tools/monitor/web/**"], languageOptions: { globals: { ...globals.browser, Chart: "readonly" } } },
  { files: ["tools/reports/page/**"], languageOptions: { globals: globals.browser } },
  // These run in Node.js, and send functions to the browser.
  { files: ["tests/**", "programs/**"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
