import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["src/server/page/vendor/**"] },
  js.configs.recommended,
  { languageOptions: { globals: globals.browser } },
  { files: ["tests/submissions/**"], languageOptions: { sourceType: "commonjs", globals: globals.node } },
];
