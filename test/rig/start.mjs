// `npm start`. Whatever needs a package is imported late, after the install.
import { randomBytes } from "node:crypto";
import { join } from "node:path";
import { startCodeServer } from "./code-server.mjs";
import { ensureNpmPackages, Unavailable } from "./install.mjs";
import { findProgram, hasDisplay, isRoot } from "./machine.mjs";
import { root } from "./paths.mjs";
import { buildOnce, run } from "./run.mjs";
import { createScratch } from "./scratch.mjs";
import { packageOnce } from "./vsix.mjs";

ensureNpmPackages();
const desktop = hasDisplay ? (findProgram("code") ?? (await downloadedEditor())) : undefined;

// Never removed: it may come to hold edits that someone wants back.
const scratch = createScratch({ copies: { "media/examples": "." } });
const example = join(scratch.workspace, "ripples.wgsl");
console.log(`Working on a copy of the examples in ${scratch.workspace}.`);

try {
  if (desktop) openOnDesktop();
  else await serve();
} catch (error) {
  console.error(error instanceof Unavailable ? error.message : error);
  process.exitCode = 1;
}

async function downloadedEditor() {
  const { downloadDesktopEditor } = await import("./desktop.mjs");
  const { resolveCliPathFromVSCodeExecutablePath } = await import("@vscode/test-electron");
  const executable = await downloadDesktopEditor();
  return executable && resolveCliPathFromVSCodeExecutablePath(executable);
}

function openOnDesktop() {
  buildOnce();
  run(desktop, [
    ...scratch.editorFlags,
    // Chromium refuses to start as root with its sandbox on.
    ...(isRoot ? ["--no-sandbox"] : []),
    `--extensionDevelopmentPath=${root}`,
    scratch.workspace,
    example,
  ]);
}

async function serve() {
  const password = randomBytes(12).toString("hex");
  const server = await startCodeServer(scratch, { vsix: packageOnce(), password });
  console.log(`
  Address:  ${server.address({ openFile: example })}
  Password: ${password}

From another machine, forward the port first: ssh -L ${server.host}:${server.host} THIS_MACHINE
Press Ctrl+C to stop.`);
  await server.exited;
}
