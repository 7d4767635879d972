import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { ensureCodeServer } from "./install.mjs";
import { run } from "./run.mjs";

const START_TIMEOUT_MS = 60_000;

/** code-server lets these outrank its flags, or hands over to the editor that set them. */
const OVERRIDING_VARIABLES = /^(PORT|(HASHED_)?PASSWORD|CODE_SERVER_.*|VSCODE_.*)$/;

/**
 * Serves a scratch workspace on a free loopback port. With no password, whoever reaches the port
 * has a shell, so leave it out only for the length of a test.
 */
export async function startCodeServer(scratch, { vsix, password } = {}) {
  const [node, entry] = ensureCodeServer();
  const common = [entry, ...scratch.editorFlags, `--config=${join(scratch.folder, "config.yaml")}`];
  const env = {
    ...Object.fromEntries(
      Object.entries(process.env).filter(([name]) => !OVERRIDING_VARIABLES.test(name)),
    ),
    // An empty gallery keeps the editor off the network.
    EXTENSIONS_GALLERY: "{}",
    XDG_DATA_HOME: scratch.folder,
    PASSWORD: password,
  };
  if (vsix) {
    run(node, [...common, `--install-extension=${vsix}`], {
      env,
      stdio: ["ignore", "ignore", "inherit"],
    });
  }

  const serve = [
    `--auth=${password ? "password" : "none"}`,
    "--bind-addr=127.0.0.1:0",
    "--disable-telemetry",
    "--disable-update-check",
    "--disable-proxy",
  ];
  const tether = join(import.meta.dirname, "tether.mjs");
  const server = spawn(process.execPath, [tether, node, ...common, ...serve, scratch.workspace], {
    env,
    detached: true,
  });
  const exited = once(server, "exit");
  const stop = async () => {
    server.stdin.destroy();
    await exited;
  };
  const host = await listeningHost(server).catch(async (error) => {
    await stop();
    throw error;
  });

  /** The workbench's address. `paths` are its start-up options, such as `openFile`. */
  const address = (paths = {}) => {
    const payload = Object.entries(paths).map(([option, path]) => [
      option,
      `vscode-remote://${host}${pathToFileURL(path).pathname}`,
    ]);
    // The workbench's own chatter would bury the results of the in-host suite.
    if (paths.extensionTestsPath) payload.push(["logLevel", "warn"]);
    const query = { folder: scratch.workspace, payload: JSON.stringify(payload) };
    return `http://${host}/?${new URLSearchParams(query)}`;
  };
  return { host, address, exited, stop };
}

function listeningHost(server) {
  return new Promise((resolve, reject) => {
    let log = "";
    const read = (chunk) => {
      log += chunk;
      const host = /listening on http:\/\/([\d.]+:\d+)\//.exec(log)?.[1];
      if (host) resolve(host);
    };
    const fail = () => reject(new Error(`code-server did not start:\n${log}`));
    server.stdout.on("data", read);
    server.stderr.on("data", read);
    server.on("close", fail);
    setTimeout(fail, START_TIMEOUT_MS).unref();
  });
}
