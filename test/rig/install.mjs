// Runs before `npm ci`, so neither this file nor what it imports may need a package.
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { findProgram, isRoot } from "./machine.mjs";
import { cacheFolder, root } from "./paths.mjs";
import { npm, run } from "./run.mjs";

const CODE_SERVER_VERSION = "4.114";

/** Something that a stage needs is absent, and the rig cannot install it. */
export class Unavailable extends Error {}

export function ensureNpmPackages() {
  const locked = Object.entries(readJson("package-lock.json").packages);
  const isCurrent = ([folder, { version, optional }]) =>
    folder === "" || optional || readJson(folder, "package.json")?.version === version;
  if (locked.every(isCurrent)) return;
  // `npm ci` starts by deleting node_modules, which is wasteful when one package has changed.
  const verb = existsSync(join(root, "node_modules")) ? "install" : "ci";
  console.log(`Installing the packages in package-lock.json into node_modules (npm ${verb}).`);
  npm([verb, "--include=dev", "--no-audit", "--no-fund"]);
}

/** The path of a Chromium or Chrome to drive. */
export function ensureChromium() {
  if (!findChromium()) aptInstall(["chromium"]);
  const chromium = findChromium();
  if (chromium) return chromium;
  throw new Unavailable("No browser. Install Chromium or Chrome, or set CHROME_PATH to one.");
}

/** Without a GPU, Dawn needs the Vulkan loader and the SwiftShader that comes with Chromium. */
export function ensureSoftwareGpu() {
  if (!findProgram("dpkg-query")) return;
  const missing = findChromium() ? [] : ["chromium"];
  const loader = spawnSync("dpkg-query", ["--show", "--showformat=${Status}", "libvulkan1"]);
  if (!String(loader.stdout).includes("ok installed")) missing.push("libvulkan1");
  if (missing.length > 0) aptInstall(missing);
}

/** The command that starts code-server, as a program and its first argument. */
export function ensureCodeServer() {
  const prefix = join(cacheFolder, "code-server");
  // Its own wrapper takes Node from PATH, and on Node 20 the extension host dies in silence.
  const command = [join(prefix, "bin/node"), join(prefix, "share/code-server/out/node/entry.js")];
  if (command.every((path) => existsSync(path))) return command;

  if (process.platform === "win32") throw new Unavailable("code-server does not run on Windows.");
  const installer = findProgram("micromamba", "mamba", "conda");
  if (!installer) {
    throw new Unavailable("No code-server. Install micromamba, and the rig will install it.");
  }
  console.log(`Installing code-server ${CODE_SERVER_VERSION} from conda-forge into ${prefix}.`);
  const source = ["--override-channels", "--channel", "conda-forge"];
  const wanted = `code-server=${CODE_SERVER_VERSION}`;
  try {
    run(installer, ["create", "--yes", "--quiet", "--prefix", prefix, ...source, wanted]);
  } catch (cause) {
    throw new Unavailable(`No code-server: ${cause.message}`, { cause });
  }
  return command;
}

function findChromium() {
  const { CHROME_PATH, PROGRAMFILES = "" } = process.env;
  return [
    CHROME_PATH,
    findProgram("chromium", "chromium-browser", "google-chrome"),
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    join(PROGRAMFILES, "Google/Chrome/Application/chrome.exe"),
  ].find((path) => path && existsSync(path));
}

/** Does what it can. The caller finds out whether that was enough. */
function aptInstall(packages) {
  if (!findProgram("apt-get")) return;
  const names = packages.join(" ");
  // `sudo -n` never asks for a password, so an unattended run cannot hang.
  const asRoot = (...args) => (isRoot ? run("env", args) : run("sudo", ["-n", "env", ...args]));
  const apt = (...args) => asRoot("DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq", ...args);
  console.log(`Installing ${names} with apt-get.`);
  try {
    apt("update");
    apt("install", "--yes", "--no-install-recommends", ...packages);
  } catch {
    console.warn(`That failed. To do it yourself: sudo apt-get install ${names}`);
  }
}

function readJson(...path) {
  const file = join(root, ...path);
  return existsSync(file) ? JSON.parse(readFileSync(file, "utf8")) : undefined;
}
