import js from "@eslint/js";
import hooks from "eslint-plugin-react-hooks";
import { defineConfig } from "eslint/config";
import globals from "globals";
import typescript from "typescript-eslint";

export default defineConfig(
  { ignores: ["dist", "src/engine/wasm"] },
  js.configs.recommended,
  typescript.configs.recommended,
  // The benchmark runs in Node, and sends functions to the browser.
  { files: ["tests/*.js"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
  {
    files: ["src/**"],
    extends: [typescript.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    plugins: { hooks },
    rules: { "hooks/rules-of-hooks": "error", "hooks/exhaustive-deps": "error" },
  },
);
