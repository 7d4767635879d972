import { layoutRows } from "../headless/layout";
import type { ShaderFile } from "../headless/shader-file";
import { typeName } from "../ops/types";
import { valueText } from "../report/values";
import { bufferSize, tableLength } from "../scene/buffers";
import { type Json, toJson } from "../scene/json";
import type { Binding, Input } from "../scene/scene";
import { textureSize } from "../scene/texels";
import { inputValue } from "../scene/values";
import { withEngine } from "./engines";
import type { CommonOptions } from "./options";
import { type Outcome, aligned } from "./outcome";

/** One list, for programs and for people. */
interface Section {
  readonly items: Json[];
  readonly rows: string[][];
}

const CHOICES_SHOWN = 7;

const SECTIONS: [field: string, title: string, (file: ShaderFile) => Section][] = [
  ["entryPoints", "Entry points", entryPointsOf],
  ["inputs", "Inputs", inputsOf],
  ["tables", "Tables", tablesOf],
  ["textures", "Textures", texturesOf],
  ["samplers", "Samplers", samplersOf],
  ["options", "Options", optionsOf],
  ["buffers", "Layout, in bytes", buffersOf],
];

export async function inspect(file: ShaderFile, options: CommonOptions): Promise<Outcome> {
  const { shader, obstacle } = file.prepared;
  // A file that cannot be run can still be inspected.
  if (obstacle) file.report({ ...obstacle, severity: "info" });
  if (shader && options.engine === "gpu") await withEngine(file, options, () => Promise.resolve());

  const sections = SECTIONS.map(([field, title, read]) => ({ field, title, ...read(file) }));
  return {
    json: {
      entry: shader?.scene.entry ?? null,
      ...Object.fromEntries(sections.map(({ field, items }) => [field, items])),
    },
    lines: sections.flatMap(({ title, rows }) =>
      rows.length > 0 ? [title, ...aligned(rows).map((line) => `  ${line}`.trimEnd())] : [],
    ),
  };
}

function entryPointsOf({ prepared: { program, entryPoints, shader } }: ShaderFile): Section {
  // In source order, and without a stage that was added.
  const items = (program?.functions ?? []).flatMap((own) =>
    entryPoints.filter(({ name }) => name === own.name),
  );
  const note = (name: string): string =>
    name === shader?.scene.entry && items.length > 1 ? "(chosen)" : "";
  return { items, rows: items.map(({ name, stage }) => [`@${stage}`, name, note(name)]) };
}

function inputsOf({ prepared: { inputs, shader }, moment }: ShaderFile): Section {
  const valueOf = (input: Input): number[] => inputValue(input, moment, shader?.scene.camera);
  return {
    items: inputs.map((input) => ({
      name: input.name,
      type: typeName(input.type),
      ...(input.offset === undefined ? {} : { offset: input.offset }),
      value: toJson(input.type, valueOf(input)),
      origin: input.origin,
    })),
    rows: inputs.map((input) => [
      input.name,
      typeName(input.type),
      input.offset === undefined ? "override" : `at byte ${input.offset}`,
      originText(input),
      valueText(input.type, valueOf(input)),
    ]),
  };
}

function tablesOf({ prepared, moment }: ShaderFile): Section {
  const items = prepared.tables.map((table) => ({
    name: table.name,
    element: typeName(table.element),
    length: tableLength(table, moment),
    offset: table.offset,
    stride: table.stride,
  }));
  const rows = items.map(({ name, element, length }) => [name, `${length} × ${element}`]);
  return { items, rows };
}

function texturesOf({ prepared, moment }: ShaderFile): Section {
  const items = prepared.textures.map((texture) => {
    const { name, type, binding, format } = texture;
    const { width, height, depth } = textureSize(texture, moment);
    return { name, type: typeName(type), ...binding, format, size: [width, height, depth] };
  });
  const rows = items.map((own) => [
    own.name,
    own.type,
    bindingText(own),
    own.format,
    own.size.join("×"),
  ]);
  return { items, rows };
}

function samplersOf({ prepared }: ShaderFile): Section {
  const items = prepared.samplers.map(({ name, binding, filter, wrap, compare }) => ({
    name,
    ...binding,
    filter,
    wrap,
    ...(compare && { compare }),
  }));
  const rows = items.map((own) => [
    own.name,
    bindingText(own),
    own.filter,
    own.wrap,
    own.compare ?? "",
  ]);
  return { items, rows };
}

function optionsOf({ prepared }: ShaderFile): Section {
  const options = prepared.shader?.scene.options ?? [];
  return {
    items: options.map(({ name, value, origin, control }) => ({
      name,
      value,
      origin,
      choices: [...control.choices],
    })),
    rows: options.map(({ name, value, origin, control: { choices, extensions = [], typed } }) => {
      const others = [
        ...choices.filter((choice) => choice !== value),
        ...extensions.map((extension) => `FILE.${extension}`),
        ...(typed === "count" ? ["a count"] : []),
      ];
      const listed =
        others.length > CHOICES_SHOWN ? [...others.slice(0, CHOICES_SHOWN), "…"] : others;
      const advice = others.length > 0 ? `or ${listed.join(", ")}` : "";
      return [name, origin === "guess" ? "guessed" : origin, value, advice];
    }),
  };
}

function buffersOf({ prepared, moment }: ShaderFile): Section {
  const items = prepared.variables.flatMap((variable) => {
    const { name, space, binding } = variable;
    if (!binding) return [];
    const size = bufferSize(prepared, variable, moment);
    const layout = layoutRows(variable, size).map((row) => ({ ...row }));
    return { name, space, ...binding, size, layout };
  });
  const rows = items.flatMap((buffer) =>
    buffer.layout.map(({ name, type, offset, size, padding, stride }, index) => [
      index > 0 ? `  ${name}` : name,
      type,
      ...[offset, size, padding || "", stride ?? ""].map(String),
      index > 0 ? "" : `${buffer.space} ${bindingText(buffer)}`,
    ]),
  );
  const heading = ["name", "type", "offset", "size", "padding", "stride"];
  return { items, rows: rows.length > 0 ? [heading, ...rows] : [] };
}

function bindingText({ group, binding }: Binding): string {
  return `@group(${group}) @binding(${binding})`;
}

function originText({ origin, components }: Input): string {
  // A matrix's sixteen are named once.
  const followed = components.flatMap((own) => (typeof own === "string" ? own.split("[", 1) : []));
  const words = origin === "live" ? [] : [origin === "guess" ? "guessed" : origin];
  const names = [...new Set(followed)].join(", ");
  return [...words, ...(names ? [`follows ${names}`] : [])].join(", ");
}
