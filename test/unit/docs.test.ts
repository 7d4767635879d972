import { existsSync, readFileSync, readdirSync } from "node:fs";
import { join, posix } from "node:path";
import { describe, expect, test } from "vitest";
import { contributes } from "../../package.json";
import { root } from "../rig/paths.mjs";
import { lens } from "../support/command-line";
import { prepareAmong, problemsOf } from "../support/project";

const FENCE = /^ *```(\w*)\n(.*?)^ *```$/gms;
const MANUAL = readdirSync(join(root, "docs")).map((name) => `docs/${name}`);
const PAGES = ["README.md", ...MANUAL];

const textOf = (page: string) => readFileSync(join(root, page), "utf8").replaceAll("\r\n", "\n");
const proseOf = (page: string) => textOf(page).replace(FENCE, "");
const captures = (text: string, pattern: RegExp) => [...text.matchAll(pattern)].map(([, it]) => it);

/** The anchors that GitHub and VS Code give a page's headings. */
function anchorsOf(page: string): string[] {
  return captures(proseOf(page), /^#+ (.+)$/gm).map((heading) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, "")
      .replaceAll(" ", "-"),
  );
}

/** Each relative link, as a path from the root and an anchor if it has one. */
function linksOf(page: string): { path: string; anchor?: string }[] {
  return captures(proseOf(page).replace(/`[^`\n]*`/g, ""), /\]\((?!https?:)([^)]+)\)/g).map(
    (link) => {
      const [target, anchor] = link.split("#");
      return { path: target ? posix.join(posix.dirname(page), target) : page, anchor };
    },
  );
}

describe("links", () => {
  test.each(PAGES)("in %s lead to a file and a heading", (page) => {
    const broken = linksOf(page).filter(
      ({ path, anchor }) =>
        !existsSync(join(root, path)) || (anchor && !anchorsOf(path).includes(anchor)),
    );
    expect(broken).toEqual([]);
  });

  test("lead from the README to every page", () => {
    const linked = linksOf("README.md").map(({ path }) => path);
    expect(MANUAL.filter((page) => !linked.includes(page))).toEqual([]);
  });
});

describe("the manual lists", () => {
  const commands = textOf("docs/commands.md");

  test("the editor's commands, and no others", () => {
    const firstCells = captures(commands, /^\| (\*\*.*?) \|/gm).join();
    const titles = contributes.commands.map(({ title }) => title);
    expect(captures(firstCells, /\*\*(.+?)\*\*/g).sort()).toEqual(titles.sort());
  });

  test("the settings with their defaults, and no others", () => {
    const rows = [...commands.matchAll(/^\| `(wgslLens\.\w+)` +\| `(.+?)`/gm)];
    const settings = Object.entries(contributes.configuration.properties);
    expect(Object.fromEntries(rows.map(([, name, value]) => [name, JSON.parse(value)]))).toEqual(
      Object.fromEntries(settings.map(([name, setting]) => [name, setting.default])),
    );
  });

  test("every field of a launch configuration", () => {
    const fields = Object.keys(contributes.debuggers[0].configurationAttributes.launch.properties);
    const page = textOf("docs/debugger.md");
    expect(fields.filter((field) => !page.includes(`\`${field}\``))).toEqual([]);
  });

  test("every command and flag of the command line, and no other flag", async () => {
    const page = textOf("docs/command-line.md");
    const { stdout } = await lens("--help");
    const names = captures(stdout, /^ {2}(\w+) \[options\]/gm);
    expect(names).toContain("print");
    expect(names.filter((name) => !page.includes(`\`${name} `))).toEqual([]);

    const helps = await Promise.all(names.map((name) => lens(name, "--help")));
    const flagsIn = (text: string) => new Set(text.match(/--[a-z][a-z-]*/g));
    expect(flagsIn(page)).toEqual(flagsIn(stdout + helps.map((help) => help.stdout).join()));
  });
});

describe("an example with an entry point prepares with no error or warning", () => {
  const examples = PAGES.flatMap((page) =>
    [...textOf(page).matchAll(FENCE)]
      .filter(
        ([, language, code]) => language === "wgsl" && /@(fragment|vertex|compute)\b/.test(code),
      )
      .map(([, , code], index) => ({ page, number: index + 1, code })),
  );

  test.each(examples)("$page, example $number", ({ code }) => {
    const prepared = prepareAmong(code);
    const diagnostics = prepared.diagnostics.filter(({ severity }) => severity !== "info");
    expect(problemsOf({ ...prepared, diagnostics })).toEqual([]);
    expect(prepared.obstacle).toBeUndefined();
    expect(prepared.shader).toBeDefined();
  });
});
