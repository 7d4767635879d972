// `npm test [-- STAGE...]`. Whatever needs a package is imported late, after the install.
import {
  ensureChromium,
  ensureCodeServer,
  ensureNpmPackages,
  ensureSoftwareGpu,
  Unavailable,
} from "./install.mjs";
import { isCi } from "./machine.mjs";
import { build, run, tool } from "./run.mjs";

const TYPESCRIPT_PROJECTS = [".", "src/extension", "src/cli", "webview", "webview/worker"];

const stages = {
  format: () => tool("prettier", "--check", "."),
  lint: () => tool("eslint", "--max-warnings=0", "."),
  types: () => TYPESCRIPT_PROJECTS.forEach((project) => tool("tsc", "--project", project)),
  unit: () => {
    buildOnce();
    tool("vitest", "run", "--project=unit");
  },
  gpu: () => {
    buildOnce();
    ensureSoftwareGpu();
    requireAdapter();
    tool("vitest", "run", "--project=gpu");
  },
  host: async () => {
    buildOnce();
    const { runHostSuite } = await import("./host-suite.mjs");
    await runHostSuite();
  },
  // Packaging the .vsix builds.
  browser: () => {
    ensureChromium();
    ensureCodeServer();
    tool("vitest", "run", "--project=browser");
  },
};

let isBuilt = false;

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(stages);
const unknown = names.find((name) => !Object.hasOwn(stages, name));
if (unknown) {
  console.error(`No stage is called "${unknown}". Choose from: ${Object.keys(stages).join(" ")}`);
  process.exit(2);
}

ensureNpmPackages();
const summary = [];
for (const name of names) {
  console.log(`\n== ${name} ==`);
  summary.push(`${name.padEnd(8)} ${await outcomeOf(stages[name])}`);
}
console.log(`\n== summary ==\n${summary.join("\n")}`);

async function outcomeOf(stage) {
  const start = performance.now();
  try {
    await stage();
    return `passed in ${Math.round((performance.now() - start) / 1000)} s`;
  } catch (error) {
    const isSkip = error instanceof Unavailable && !isCi;
    if (!isSkip) process.exitCode = 1;
    const outcome = `${isSkip ? "SKIPPED" : "FAILED"}: ${error.message}`;
    console.error(outcome);
    return outcome;
  }
}

function buildOnce() {
  if (!isBuilt) build();
  isBuilt = true;
}

function requireAdapter() {
  try {
    run(process.execPath, ["test/rig/run-typescript.mjs", "test/rig/probe-adapter.ts"]);
  } catch (cause) {
    const advice = "Install a GPU driver or, on Debian, chromium and libvulkan1.";
    throw new Unavailable(`Dawn has no WebGPU adapter. ${advice}`, { cause });
  }
}
