import { join } from "node:path";
import { runTests } from "@vscode/test-electron";
import { build } from "esbuild";
import { sharedOptions } from "../../esbuild.mjs";
import { launchChromium } from "./chromium.mjs";
import { startCodeServer } from "./code-server.mjs";
import { downloadDesktopEditor } from "./desktop.mjs";
import { hasDisplay, webgpuFlags } from "./machine.mjs";
import { outputFolder, root } from "./paths.mjs";
import { createScratch } from "./scratch.mjs";

const SUITE_TIMEOUT_MS = 10 * 60_000;

/** Inside the extension's folder, the suite gets the same `vscode` object as the extension. */
const paths = {
  extensionDevelopmentPath: root,
  extensionTestsPath: join(outputFolder, "host-suite.js"),
};

/** Runs test/host in a real extension host, and throws unless every test passes. */
export async function runHostSuite() {
  await build({
    ...sharedOptions,
    entryPoints: ["test/host/index.ts"],
    outfile: paths.extensionTestsPath,
    platform: "node",
    format: "cjs",
    external: ["vscode"],
  });
  const desktop = hasDisplay ? await downloadDesktopEditor() : undefined;
  const scratch = createScratch({ copies: { "test/cases": "." } });
  try {
    await (desktop ? runOnDesktop(desktop, scratch) : runInCodeServer(scratch));
  } finally {
    scratch.remove();
  }
}

function runOnDesktop(vscodeExecutablePath, scratch) {
  const launchArgs = [scratch.workspace, ...scratch.editorFlags, ...webgpuFlags];
  return runTests({ ...paths, vscodeExecutablePath, launchArgs });
}

async function runInCodeServer(scratch) {
  const server = await startCodeServer(scratch);
  let browser;
  try {
    browser = await launchChromium({ webgpu: true, isUnwatched: true });
    const page = await browser.newPage({ viewport: { width: 900, height: 560 } });
    const status = await suiteStatus(page, server.address(paths));
    if (status !== 0) throw new Error("The in-host suite failed.");
  } finally {
    await browser?.close();
    await server.stop();
  }
}

/** On a busy machine the workbench warns of each slow step of its own start. */
function log(_level, args) {
  if (!String(args[0]).startsWith("Creation of workbench contribution")) console.log(...args);
}

/** The workbench reports to these two functions where a page has them. */
function suiteStatus(page, address) {
  return new Promise((resolve, reject) => {
    const fail = (reason) => reject(new Error(`The in-host suite ${reason}.`));
    setTimeout(() => fail("did not finish in time"), SUITE_TIMEOUT_MS).unref();
    page.on("crash", () => fail("crashed the browser"));
    Promise.all([
      page.exposeFunction("codeAutomationLog", log),
      page.exposeFunction("codeAutomationExit", resolve),
    ])
      .then(() => page.goto(address))
      .catch(reject);
  });
}
