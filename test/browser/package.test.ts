// The .vsix that the other files of this stage install. No editor is started here.
import { readFileSync, readdirSync } from "node:fs";
import { join, posix } from "node:path";
import { transform } from "esbuild";
import { strFromU8, unzipSync } from "fflate";
import { expect, test } from "vitest";
import { root } from "../rig/paths.mjs";
import { packageOnce } from "../rig/vsix.mjs";

const vsix = readFileSync(packageOnce());
const entries = unzipSync(vsix);
const files = Object.keys(entries).flatMap((path) => /^extension\/(.*)/.exec(path)?.[1] ?? []);
const textOf = (file: string) => strFromU8(entries[`extension/${file}`]);
const bundles = files.filter((file) => file.endsWith(".js"));
const matches = (text: string, pattern: RegExp) =>
  [...text.matchAll(pattern)].map(([, own]) => own);

// The rest of the manifest is for npm.
const { main, browser, icon, contributes } = JSON.parse(textOf("package.json"));

/** The paths that the manifest and the bundles spell out. A long string may be broken over lines. */
const named = [JSON.stringify([main, browser, icon, contributes]), ...bundles.map(textOf)].flatMap(
  (text) =>
    matches(text.replaceAll("\\\n", ""), /"(?:\.\/)?((?:dist|media|docs)\/[\w./-]+\.\w+)"/g),
);

/** The extension puts the names of these together as it runs. */
const listed = ["media/examples", "media/gutter"].flatMap((folder) =>
  readdirSync(join(root, folder)).map((name) => `${folder}/${name}`),
);

test("it is under 2 MB", () => {
  expect(vsix.length).toBeLessThan(2_000_000);
});

test("it holds what the manifest and the code name, the manual, the licences, and no more", () => {
  const manual = readdirSync(join(root, "docs")).map((name) => `docs/${name}`);
  const pages = [...named, ...manual].filter((file) => file.endsWith(".md"));
  const pictures = pages.flatMap((page) =>
    matches(readFileSync(join(root, page), "utf8"), /!\[[^\]]*\]\(([^)]+)\)/g).map((path) =>
      posix.join(page, "..", path),
    ),
  );
  const papers = ["package.json", "readme.md", "LICENSE.txt", "dist/third-party-notices.txt"];
  const wanted = new Set([...named, ...listed, ...manual, ...pictures, ...papers]);
  expect(files.toSorted()).toEqual([...wanted].sort());
});

test("the notices give the terms of bundled packages", () => {
  const notices = textOf("dist/third-party-notices.txt");
  expect(matches(notices, /^== (\S+) /gm)).toEqual(
    expect.arrayContaining(["wesl", "pako", "jpeg-js", "@vscode/webview-ui-toolkit"]),
  );
  expect(notices).toContain(readFileSync(join(root, "node_modules/pako/LICENSE"), "utf8"));
  expect(notices).toContain("Copyright 2011 notmasteryet");
});

test("functions keep their names, for the stacks in the log", () => {
  for (const name of ["recordFault", "loadShader"])
    expect(textOf("dist/extension.js")).toContain(`function ${name}(`);
});

const WAYS_OUT = [
  ...["eval", "Function", "importScripts", "navigator.sendBeacon"],
  ...["fetch", "XMLHttpRequest", "WebSocket", "WebTransport", "EventSource", "RTCPeerConnection"],
];

/** The globals of that list that a bundle uses, and the modules that it asks for. */
async function waysOut(file: string): Promise<string[]> {
  // `define` passes over strings, methods and local variables of the same name.
  const define = Object.fromEntries(
    WAYS_OUT.flatMap((name) =>
      ["", "globalThis.", "self.", "window."].map((owner) => [owner + name, `$used.${name}`]),
    ),
  );
  const { code } = await transform(textOf(file), { define, minifyWhitespace: true });
  const globals = matches(code, /\$used\.(\w+\b(?!\.prototype)(\("[^"]*"\))?)/g);
  const modules = matches(code, /\b(?:require|import|getBuiltinModule)\("([^"]*)"\)/g);
  return [...new Set([...globals, ...modules])].sort();
}

test("the bundles evaluate no text, and have no code for the network or for telemetry", async () => {
  const found = await Promise.all(bundles.map(async (file) => [file, await waysOut(file)]));
  expect(Object.fromEntries(found)).toEqual({
    "dist/extension.js": ["node:worker_threads", "vscode"],
    "dist/debug-worker.js": ["node:worker_threads"],
    // The toolkit falls back on `Function` where there is no `globalThis`. The fetch is of worker.js.
    "dist/webview.js": ['Function("return this")', "fetch"],
    "dist/worker.js": [],
  });
  for (const file of bundles) expect(textOf(file)).not.toMatch(/telemetry|openExternal/i);
});
