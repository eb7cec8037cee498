import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  {
    // tsc checks its names, against gl.d.ts.
    files: ["page.js"],
    languageOptions: { sourceType: "script" },
    rules: { "no-undef": "off" },
  },
  {
    files: ["*.mjs"],
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
  },
];
