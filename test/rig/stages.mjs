// Whatever needs a package is imported late, after the install.
import { ensureChromium, ensureCodeServer, ensureSoftwareGpu, Unavailable } from "./install.mjs";
import { hasDisplay } from "./machine.mjs";
import { buildOnce, run, tool } from "./run.mjs";
import { checkTypes } from "./types.mjs";
import { packageOnce } from "./vsix.mjs";

/**
 * `needs` install and build, so they are met before any stage starts. A stage that `drivesEditor`
 * spends much of its time waiting, and the others run in those gaps.
 */
export const STAGES = {
  format: { run: () => tool("prettier", "--check", ".") },
  lint: { run: () => tool("eslint", "--max-warnings=0", ".") },
  types: { run: checkTypes },
  unit: { needs: [buildOnce], run: () => vitest("unit") },
  gpu: { needs: [buildOnce, ensureSoftwareGpu, requireAdapter], run: () => vitest("gpu") },
  host: {
    drivesEditor: true,
    needs: hasDisplay ? [buildOnce] : [buildOnce, ensureChromium, ensureCodeServer],
    run: async () => (await import("./host-suite.mjs")).runHostSuite(),
  },
  browser: {
    drivesEditor: true,
    needs: [ensureChromium, ensureCodeServer, packageOnce],
    run: () => vitest("browser"),
  },
};

function vitest(project) {
  tool("vitest", "run", `--project=${project}`);
}

function requireAdapter() {
  try {
    run(process.execPath, ["test/rig/run-typescript.mjs", "test/rig/probe-adapter.ts"]);
  } catch (cause) {
    const advice = "Install a GPU driver or, on Debian, chromium and libvulkan1.";
    throw new Unavailable(`Dawn has no WebGPU adapter. ${advice}`, { cause });
  }
}
