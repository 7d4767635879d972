import { readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { CpuRenderer } from "../../src/cpu/renderer";
import { TRACE_LIMITS } from "../../src/cpu/trace/record";
import { readConfiguration, targetOf } from "../../src/debugger/configuration";
import type { Datum } from "../../src/debugger/datum";
import { openDebuggee } from "../../src/debugger/debuggee";
import { Inspector } from "../../src/debugger/inspector";
import { findReach } from "../../src/debugger/reach";
import { groupsOf } from "../../src/debugger/scopes";
import { rootsOf, statementsIn } from "../../src/language/walk";
import type { Print } from "../../src/prints/print";
import type { Debugged, Launch } from "../../src/protocol/debug";
import { valueText } from "../../src/report/values";
import { fromJson } from "../../src/scene/json";
import { prepare } from "../../src/shader/prepare";
import { times } from "../../src/text/lists";
import { root } from "../rig/paths.mjs";
import { DebugClient, FILE, MOMENT, launchOf } from "../support/debug-client";
import { everyPrint } from "../support/every-print";
import { randomShader, wideShader } from "../support/random-shader";
import { VARIED_SHADERS } from "../support/varied-shaders";

const readCase = (file: string): string => readFileSync(join(root, "test/cases", file), "utf8");

const flatOf = (datum: Datum): number[] =>
  datum.kind === "composite"
    ? times(datum.count, (index) => flatOf(datum.part(index))).flat()
    : datum.kind === "scalar"
      ? [datum.value]
      : [];

function inspect(launch: Launch): Inspector {
  let references = 0;
  return new Inspector(openDebuggee(launch), { line: 1, column: 1 }, () => ++references);
}

interface Case {
  file: string;
  args: string[];
  prints: { line: number; hits: unknown[] }[];
}

describe("the values at each step are the expected hits", () => {
  const { print, stages } = JSON.parse(readCase("expected.json"));
  const cases: Case[] = [...print, ...stages];
  const numbers = (text: string) => text.split(",").map(Number) as [number, number, number];
  const launchFor = ({ file, args }: Case): Launch => {
    const flags = (name: string) => args.filter((_, index) => args[index - 1] === name);
    const [[pixel], [vertex], [invocation]] = ["--pixel", "--vertex", "--invocation"].map(flags);
    const subject: Debugged = pixel
      ? { pixel: [numbers(pixel)[0], numbers(pixel)[1]] }
      : invocation
        ? { invocation: numbers(invocation) }
        : { vertex: Number(vertex), instance: 0 };
    return launchOf(readCase(file), { subject, inputs: flags("--set") });
  };

  test.each(cases)("$file $args", async (own) => {
    const launch = launchFor(own);
    const { prints } = openDebuggee(launch).shader;
    const expected = prints.map(({ type }, index) =>
      own.prints[index]!.hits.map((hit) => valueText(type, fromJson(type, hit))),
    );
    // Each print is read twice: as the trace recorded it, and as a watch at the step beside it.
    const [listed, watched] = [prints.map((): string[] => []), prints.map((): string[] => [])];
    const client = new DebugClient();
    await client.start(launch);
    const isAfter = ({ placement }: Print): boolean => placement.kind === "point";
    const watch = () => Promise.all(prints.map(({ expression }) => client.evaluate(expression)));
    for (let before = await watch(); !client.stop.description;) {
      await client.ask("stepIn");
      const [{ Prints = [] }, now] = [await client.look(1, "Prints"), await watch()];
      for (const [index, print] of prints.entries()) {
        const row = Prints.find(({ name }) => name === `${print.expression} (line ${print.line})`);
        const [value, count = "1"] = row?.value.split(/ {2}\(hit |(?<=hit \d+)\)/) ?? [];
        if (!value || parseInt(count) === listed[index]!.length) continue;
        listed[index]!.push(value);
        watched[index]!.push((isAfter(print) ? now : before)[index]!);
      }
      before = now;
    }
    expect(listed).toEqual(expected);
    const isPure = prints.map(({ expression }) => expression !== "next()");
    expect(watched.filter((_, index) => isPure[index])).toEqual(
      expected.filter((_, index) => isPure[index]),
    );
  });
});

const SHADERS: [name: string, text: string][] = [
  ...Object.entries(VARIED_SHADERS),
  ...times(8, (seed): [string, string] => [`random ${seed}`, randomShader(seed)]),
  ...times(8, (seed): [string, string] => [`wide ${seed}`, wideShader(seed)]),
  ...times(4, (seed): [string, string] => [`compute ${seed}`, wideShader(seed, "compute")]),
  [
    "barriers",
    readCase("print/compute.wgsl").replace(
      "Barrier();",
      "$&\nlet next = partial[7];\nlet own = next;",
    ),
  ],
];

const requestOf = (text: string) => ({ file: FILE, text, loopLimit: 12 });

describe.each(SHADERS)("%s", (_, text) => {
  test("stepping forwards and then back restores the same state", async () => {
    const client = new DebugClient();
    await client.start(launchOf(requestOf(text), { stopOnEntry: true }));
    const state = async (): Promise<unknown> => {
      const frames = await client.stack();
      const scopes = [];
      for (const { id } of frames)
        for (const [name, rows] of Object.entries(await client.look(id)))
          scopes.push([name, rows.map((row) => [row.name, row.value])]);
      return [frames, scopes];
    };
    const walks = fc.record({ lead: fc.nat(40), length: fc.nat(12), isOver: fc.boolean() });
    const property = fc.asyncProperty(walks, async ({ lead, length, isOver }) => {
      await client.ask("reverseContinue");
      for (let step = 0; step < lead; step++) await client.ask("stepIn");
      const states = [await state()];
      const depth = (await client.stack()).length;
      while (states.length <= length) {
        await client.ask(isOver ? "next" : "stepIn");
        const now = await state();
        if (JSON.stringify(now) === JSON.stringify(states.at(-1))) break;
        // Stepping over the end of a function leaves it, and stepping back over the call passes it.
        if (isOver && (await client.stack()).length < depth) {
          return;
        }
        states.push(now);
      }
      for (const earlier of states.slice(0, -1).reverse()) {
        await client.ask("stepBack", isOver ? {} : { granularity: "instruction" });
        expect(await state()).toEqual(earlier);
      }
    });
    await fc.assert(property, { seed: 8, numRuns: 4 });
  });

  test("each local, and a watch on its initializer, has the bits that a print of it has", () => {
    const { program, source } = prepare(requestOf(text));
    const request = { ...requestOf(text), extraPrints: everyPrint(program!, source) };
    const inspector = inspect(launchOf(request, {}));
    const { trace, shader, report } = inspector.debuggee;
    const declarations = shader.program.functions
      .flatMap(({ body }) => statementsIn(body))
      .flatMap((own) => (own.kind === "declare" ? own : []));
    let compared = 0;
    for (let step = 0; step + 1 < trace.length; step++) {
      trace.seek(step);
      const { site, path, hazard } = trace.spot;
      const statement = declarations.find(({ span }) => span.start === site.span.start);
      if (!statement || hazard || trace.spotAt(step + 1).path !== path) continue;
      const [initializer] = rootsOf(statement);
      const isPlain =
        initializer &&
        !initializer.constant &&
        !/dpd|fwidth|textureSample|atomic|Uniform/.test(
          source.text.slice(site.span.start, site.span.end),
        );
      const watched =
        isPlain && flatOf(inspector.expressions.probe(initializer, site).evaluate().datum);
      const index = shader.prints.findIndex(
        ({ expression, line }) =>
          expression === statement.declared.name && line === source.lines.lineAt(site.span.start),
      );
      const before = index < 0 ? undefined : trace.printed(index).count;
      trace.seek(step + 1);
      const locals = groupsOf(inspector.debuggee, inspector.frame(1)).find(
        ({ name }) => name === "Locals",
      );
      const local = locals?.entries.find(({ name }) => name === statement.declared.name)?.datum;
      const hit = report.prints[index]?.values[before ?? -1];
      if (
        !local ||
        !hit ||
        trace.printed(index).count === before ||
        trace.spot.site.from.scope !== site.from.scope
      )
        continue;
      expect(flatOf(local)).toEqual(hit);
      if (watched) expect(watched).toEqual(hit);
      compared++;
    }
    expect(compared > 0 || declarations.length === 0 || trace.length < 4).toBe(true);
  });
});

test("a trace is cut at its limit of changes, and what it has is still right", () => {
  const launch = launchOf(readCase("print/control-flow.wgsl"));
  const [whole, cut] = [undefined, { steps: Infinity, changes: 6 }].map(
    (limits) => openDebuggee(launch, limits).trace,
  );
  expect(cut!.recording.cut).toEqual({ by: "changes", limit: 6 });
  expect(cut!.length).toBeLessThan(whole!.length);
  for (const trace of [whole!, cut!]) trace.seek(cut!.length - 1);
  expect(cut!.state).toEqual(whole!.state);
});

test("a step takes 8 bytes and so does each scalar that it changes, up to 176 MB in all", () => {
  const text = `@fragment fn main(@builtin(position) pos: vec4f) -> @location(0) vec4f {
    var v = pos;
    for (var i = 0; i < 1000; i++) { v += 1.0; }
    return v;
  }`;
  const { length, recording } = openDebuggee(launchOf(text)).trace;
  expect([length, recording.steps.length * 4]).toEqual([3005, 8 * 3005]);
  expect(recording.changes.length * 4).toBeLessThan(8 * (5 * 1000 + 16));
  expect(8 * (TRACE_LIMITS.steps + TRACE_LIMITS.changes)).toBe(176e6);
});

test("the pixels that are shaded are those whose own traces come to the statement", () => {
  const text = `fn late(x: f32) { if x > 5.0 { discard; } }
@fragment fn main(@builtin(position) pos: vec4f) -> @location(0) vec4f {
  if pos.y > 3.0 { return pos; } else if pos.y > 2.0 { late(pos.x); }
  for (var x = 2.0; x < pos.x; x += 1.0) { if x > 3.0 { continue; } late(pos.y * x); }
  return pos;
}`;
  const moment = { width: 7, height: 4, time: 0 };
  const at = (index: number) =>
    inspect({
      ...launchOf(text, { subject: { pixel: [index % 7, Math.floor(index / 7)] } }),
      moment,
    });
  const questions = new Map<number, Parameters<typeof findReach>[0]>();
  const reached = times(28, (index) => {
    const inspector = at(index);
    const { trace } = inspector.debuggee;
    return times(trace.length, (step) => {
      trace.seek(step);
      const question = inspector.reachQuestion(1)!;
      questions.set(question.start, question);
      return question.start;
    });
  });
  expect(questions.size).toBe(14);
  for (const [start, question] of questions)
    expect([...findReach(question).marks]).toEqual(
      reached.map((own) => Number(own.includes(start))),
    );
});

test("at a failed assertion, the pixels that are shaded are those that come to it", () => {
  const text = `@fragment fn main(@builtin(position) pos: vec4f) -> @location(0) vec4f {
  if pos.x < 8.0 {
    // @assert pos.y > 60.0
  }
  return pos;
}`;
  const inspector = inspect(launchOf(text));
  const { trace } = inspector.debuggee;
  trace.seek(1);
  expect(trace.spot.hazard?.kind).toBe("assert");
  expect(findReach(inspector.reachQuestion(1)!).count).toBe(8 * MOMENT.height);
});

test("a trace ends in the colour that the engine draws", () => {
  const inspector = inspect(launchOf(readCase("speed/raymarch.wgsl"), {}));
  const { trace, shader } = inspector.debuggee;
  trace.seek(trace.length - 1);
  const [returned] = groupsOf(inspector.debuggee, inspector.frame(1))[0]!.entries;
  const { color } = new CpuRenderer(shader.program, shader.scene, MOMENT).probe([32, 32]);
  expect(flatOf(returned!.datum!)).toEqual(color);
});

describe("a launch configuration", () => {
  const shown = { moment: { width: 9, height: 9, time: 3 }, subject: { pixel: [1, 2] } } as const;

  test("fixes what it names, and leaves the rest to the preview", () => {
    expect(targetOf(readConfiguration({ time: 1 }), shown)).toMatchObject({
      ...shown,
      moment: { width: 9, time: 1 },
    });
    const inputs = { a: 2.5, b: "vec2f(1)", c: [1, 2] };
    expect(
      targetOf(readConfiguration({ size: [4, 5], invocation: [7], inputs }), shown),
    ).toMatchObject({
      moment: { width: 4, height: 5, time: 3 },
      subject: { invocation: [7, 0, 0] },
      inputs: ["a=2.5", "b=vec2f(1)", "c=[1,2]"],
    });
    expect(targetOf(readConfiguration({ size: [4, 5] }), shown).subject).toBeUndefined();
  });

  test.each([
    [{ pixel: [1.5, 2] }, "`pixel` must be"],
    [{ pixel: "4,6" }, "`pixel` must be"],
    [{ size: [0, 4] }, "`size` must be"],
    [{ vertex: -1 }, "`vertex` must be"],
    [{ invocation: [] }, "`invocation` must be"],
    [{ inputs: ["a=1"] }, "`inputs` must be"],
    [{ stopOnEntry: "yes" }, "`stopOnEntry` must be"],
    [{ time: "now" }, "`time` must be"],
    [{ pixel: [0, 0], vertex: 0 }, "only one of"],
  ])("%j is refused", (given, message) => {
    expect(() => readConfiguration(given)).toThrow(message);
  });
});
