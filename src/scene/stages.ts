import type { FunctionDeclaration, Program, Stage } from "../language/program";
import { type Io, sameType } from "../ops/types";
import { SourceError } from "../text/diagnostic";
import { topOf } from "../text/span";
import { listOf } from "../text/wording";
import { parameterFields, resultFields } from "./fields";

const PREFERRED: Stage[] = ["fragment", "vertex", "compute"];
const MAX_OFFERED = 24;

export function entryPoint(program: Program, name: string): FunctionDeclaration {
  const found = program.functions.find((candidate) => candidate.name === name);
  if (!found) throw new Error(`The scene was built for another program: it has no ${name}.`);
  return found;
}

/** The entry points, with the one that runs unless another is chosen first. */
export function entryPointsOf({ functions }: Program): FunctionDeclaration[] {
  return PREFERRED.flatMap((wanted) => functions.filter(({ stage }) => stage === wanted));
}

/** Throws a SourceError if there is none, or none of that name. It offers the plain `functions`. */
export function chooseEntry(
  program: Program,
  name: string | undefined,
  functions: readonly FunctionDeclaration[] = [],
): FunctionDeclaration {
  const entries = entryPointsOf(program);
  const chosen = entries.find((candidate) => name === undefined || candidate.name === name);
  if (chosen) return chosen;
  const offered = entries.length > 0 ? entries : functions;
  const names = listOf(
    offered.map((own) => own.name),
    MAX_OFFERED,
  );
  const none =
    "There is nothing to run: this file has no `@fragment`, `@vertex` or `@compute` entry point.";
  const message =
    name !== undefined && names
      ? `There is no entry point \`${name}\`. Choose from ${names}.`
      : none + (names && ` To preview a function, name it as the entry: ${names}.`);
  throw new SourceError(message, topOf(program.file));
}

/**
 * The vertex stages that give every `@location` that the fragment stage takes. Its namesake is
 * first, and then the nearest above it, which is how pairs are written.
 */
export function fittingVertices(
  { functions }: Program,
  fragment: FunctionDeclaration,
): FunctionDeclaration[] {
  const fitting = functions.filter(
    (vertex) => vertex.stage === "vertex" && feeds(vertex, fragment),
  );
  const stem = ({ name }: FunctionDeclaration): string =>
    name.replace(/vertex|vert|vs|fragment|frag|fs/i, "");
  const namesakes = fitting.filter((vertex) => stem(vertex) === stem(fragment));
  const above = fitting.filter(({ span }) => span.start < fragment.span.start).reverse();
  return [...new Set([...namesakes, ...above, ...fitting])];
}

function feeds(vertex: FunctionDeclaration, fragment: FunctionDeclaration): boolean {
  const given = resultFields(vertex);
  return parameterFields(fragment).every(
    ({ io, type }) =>
      io.location === undefined ||
      given.some((field) => channelOf(field.io) === channelOf(io) && sameType(field.type, type)),
  );
}

function channelOf({ location, interpolation = "perspective", sampling }: Io): string {
  return [
    location,
    interpolation,
    sampling ?? (interpolation === "flat" ? "first" : "center"),
  ].join();
}
