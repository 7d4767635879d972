import { usesOf } from "../language/flow";
import type { Expression, FunctionDeclaration, Program, Value } from "../language/program";
import { concreteScalar, memberStart, scalarCount, scalarsOf, typeName } from "../ops/types";
import { type Diagnostic, SourceError } from "../text/diagnostic";
import { at } from "../text/lists";
import type { Span } from "../text/span";
import { parameterFields, rampsFor, resultFields } from "./fields";
import { feeds, likelyGeometries } from "./geometry";
import { isInputVariable, toVariable } from "./inputs";
import type { ColorOutput, Input, Scene } from "./scene";

export interface SceneOptions {
  /** A fragment entry point. The first one if absent. */
  readonly entry?: string;
  readonly inputs: readonly Input[];
  /** What the prints evaluate, whose uniforms must be bound as well. */
  readonly snippetsFor: (fragment: FunctionDeclaration) => readonly Expression[];
  readonly loopLimit: number;
}

/** One scene for each likely geometry. Throws a SourceError if the program cannot be drawn. */
export function buildScenes(
  program: Program,
  options: SceneOptions,
  diagnostics: Diagnostic[],
): Scene[] {
  const fragment = chooseFragment(program, options.entry);
  const vertex = chooseVertex(program, fragment, diagnostics);
  const { values } = usesOf([
    fragment,
    ...(vertex ? [vertex] : []),
    ...options.snippetsFor(fragment),
  ]);
  const used = program.globals.filter((value) => values.has(value) && isFromHost(value));
  for (const value of used) requireSupplied(value, value.nameSyntax.span);
  const names = new Set(used.map(({ name }) => name));
  const scene: Scene = {
    fragment: fragment.name,
    fields: parameterFields(fragment).map((field) =>
      vertex || field.io.location === undefined ? field : { ...field, supplied: rampsFor(field) },
    ),
    output: colorOutput(fragment),
    variables: used.map(toVariable),
    inputs: options.inputs.filter(({ variable }) => names.has(variable)),
    loopLimit: options.loopLimit,
  };
  return vertex ? likelyGeometries(vertex).map((geometry) => ({ ...scene, geometry })) : [scene];
}

/** Throws a SourceError at `span` if these need anything that a scene cannot supply. */
export function requireSuppliable(expressions: readonly Expression[], span: Span): void {
  for (const value of usesOf(expressions).values) {
    if (isFromHost(value)) requireSupplied(value, span);
  }
}

export function entryPoint(program: Program, name: string): FunctionDeclaration {
  const found = program.functions.find((candidate) => candidate.name === name);
  if (!found) throw new Error(`The scene was built for another program: it has no ${name}.`);
  return found;
}

function chooseFragment(
  { functions, file }: Program,
  name: string | undefined,
): FunctionDeclaration {
  const fragments = functions.filter(({ stage }) => stage === "fragment");
  const chosen = fragments.find((candidate) => name === undefined || candidate.name === name);
  if (chosen) return chosen;
  const message =
    fragments.length === 0
      ? "There is nothing to draw: this file has no `@fragment` entry point."
      : `There is no fragment entry point \`${name ?? ""}\`. Choose from ${fragments.map((f) => f.name).join(", ")}.`;
  throw new SourceError(message, { file, start: 0, end: 0 });
}

/** Of those that fit, the nearest one above the fragment stage, which is how pairs are written. */
function chooseVertex(
  { functions }: Program,
  fragment: FunctionDeclaration,
  diagnostics: Diagnostic[],
): FunctionDeclaration | undefined {
  const vertices = functions.filter(({ stage }) => stage === "vertex");
  const fitting = vertices.filter((vertex) => feeds(vertex, fragment));
  if (vertices.length > 0 && fitting.length === 0) {
    const message = `No vertex stage here gives all the inputs of \`${fragment.name}\`, so a full-screen one is supplied.`;
    diagnostics.push({ severity: "info", message, span: fragment.nameSyntax.span });
  }
  const stem = ({ name }: FunctionDeclaration): string =>
    name.replace(/vertex|vert|vs|fragment|frag|fs/i, "");
  const namesake = fitting.find((vertex) => stem(vertex) === stem(fragment));
  return namesake ?? fitting.findLast(({ span }) => span.start < fragment.span.start) ?? fitting[0];
}

function isFromHost({ kind, memory }: Value): boolean {
  if (!memory) return kind === "override";
  return memory.space !== "function" && memory.space !== "private";
}

function requireSupplied(value: Value, span: Span): void {
  if (isInputVariable(value)) return;
  const { name, type, memory } = value;
  const what = memory?.space === "handle" ? typeName(type) : `in ${memory?.space ?? ""} memory`;
  const fault =
    memory?.space === "uniform"
      ? "does not fit in a uniform buffer of 64 KiB"
      : `is ${memory?.space === "storage" ? "a storage buffer" : what}, which this version cannot supply`;
  throw new SourceError(`\`${name}\` ${fault}.`, span);
}

function colorOutput(fragment: FunctionDeclaration): ColorOutput {
  const fields = resultFields(fragment);
  const [first] = fields
    .filter(
      ({ io, type }) =>
        io.location !== undefined && (type.kind === "vector" || type.kind === "scalar"),
    )
    .sort((a, b) => (a.io.location ?? 0) - (b.io.location ?? 0));
  if (!first) {
    throw new SourceError(
      `There is nothing to draw: \`${fragment.name}\` returns no \`@location\`.`,
      fragment.nameSyntax.span,
    );
  }
  return {
    member: first.name || undefined,
    start: memberStart(fields, fields.indexOf(first)),
    size: scalarCount(first.type),
    scalar: concreteScalar(at(scalarsOf(first.type), 0)),
  };
}
