import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { outputFolder, root } from "./paths.mjs";
import { tool } from "./run.mjs";

const AROUND_CORE = ["src/extension", "src/cli", "webview", "webview/worker"];

/**
 * Each project stands alone, and so would check the core again. Built through references, the others
 * read the core's declarations, which halves the time.
 */
export function checkTypes() {
  const core = variantOf(".", {
    compilerOptions: { composite: true, noEmit: false, emitDeclarationOnly: true },
  });
  const others = AROUND_CORE.map((project) => variantOf(project, { references: [{ path: core }] }));
  tool("tsc", "--build", ...others);
}

function variantOf(project, { compilerOptions, references }) {
  const folder = join(outputFolder, "types", project === "." ? "core" : project);
  const path = join(folder, "tsconfig.json");
  const config = {
    extends: join(root, project, "tsconfig.json"),
    compilerOptions: { rootDir: root, outDir: folder, ...compilerOptions },
    references,
  };
  mkdirSync(folder, { recursive: true });
  writeFileSync(path, JSON.stringify(config));
  return path;
}
