import js from "@eslint/js";
import { defineConfig, globalIgnores } from "eslint/config";
import globals from "globals";
import typescript from "typescript-eslint";
import { layeringRule } from "./test/rig/layering-rule.mjs";

/** The other folders that each folder of the core may import. */
const beneath = ["text", "ops"];
const front = [...beneath, "dialects", "language", "prints", "assets", "scene"];
const core = {
  text: [],
  ops: ["text"],
  digits: ["ops"],
  dialects: ["text", "language"],
  language: beneath,
  prints: [...beneath, "language", "dialects"],
  assets: beneath,
  scene: [...beneath, "language", "assets"],
  ir: front,
  cpu: [...front, "ir"],
  wasm: [...front, "ir", "cpu"],
  shader: [...front, "ir", "cpu"],
  values: [...front, "digits"],
  report: [...front, "digits"],
  instrument: [...front, "shader", "digits"],
  export: [...front, "shader", "instrument", "digits", "values"],
  gpu: [...front, "instrument", "digits"],
  proof: [...front, "ir", "cpu", "wasm", "shader"],
  check: [...front, "ir", "cpu", "wasm", "shader", "proof", "report", "digits"],
  portability: [...front, "ir", "cpu"],
};
core.protocol = Object.keys(core);
core.headless = Object.keys(core);
core.api = Object.keys(core);
core.debugger = Object.keys(core);
const allCore = Object.keys(core);

const layering = {
  layers: { ...core, extension: allCore, cli: [...allCore, "package.json"], webview: allCore },
  /** The only files that may import each of these packages. */
  owners: {
    node: "src/cli/*",
    webgpu: "src/cli/*",
    vscode: "src/extension/*",
    wesl: "(src/language/parse*|src/dialects/wesl/binder).ts",
    "@vscode/webview-ui-toolkit": "webview/controls.ts",
  },
};

const source = ["src/**/*.ts", "webview/**/*.ts"];

export default defineConfig(
  globalIgnores(["dist", "test/.output"]),
  js.configs.recommended,
  { rules: { "max-lines": ["error", { max: 400, skipBlankLines: true, skipComments: true }] } },
  {
    files: source,
    extends: [typescript.configs.strictTypeChecked],
    languageOptions: {
      parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname },
    },
    plugins: { local: { rules: { layering: layeringRule } } },
    rules: {
      "local/layering": ["error", layering],
      "@typescript-eslint/restrict-template-expressions": [
        "error",
        { allowAny: false, allowNullish: false, allowNumber: true },
      ],
    },
  },
  {
    files: ["**/*.ts", "**/*.mjs"],
    ignores: source,
    extends: [typescript.configs.recommended],
    languageOptions: { globals: globals.nodeBuiltin },
  },
  {
    // As in tsc, an underscore marks a parameter that only holds a place.
    rules: { "@typescript-eslint/no-unused-vars": ["error", { argsIgnorePattern: "^_" }] },
  },
);
