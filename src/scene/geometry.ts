import { decodeObj } from "../assets/obj";
import { SHAPES, type Shape, isShape } from "../assets/shapes";
import { usesOf } from "../language/flow";
import type { Expression, FunctionDeclaration, Program } from "../language/program";
import { isFloat, scalarsOf } from "../ops/types";
import { LIMITS, pastLimit } from "../text/limits";
import { at } from "../text/lists";
import { readValue } from "./assignments";
import { FEEDS, guessFeeds } from "./feeds";
import { parameterFields, resultFields } from "./fields";
import { cameraRoles } from "./matrices";
import type { Control, Option } from "./option";
import { isTable, leavesOf, wholeOf } from "./paths";
import type { Feed, Field, Geometry, Input, Topology } from "./scene";
import { type Choice, type Settings, countUpTo, guessed, oneOf, toOption, usual } from "./settings";
import { type Reflection, suppliesOf } from "./supplies";
import { expressionsReached, valueIn } from "./usage";
import { follows } from "./values";
import { triangleCount } from "./vertex-data";

/** A way to draw, with the options that describe it. */
export interface Drawing {
  readonly geometry: Geometry;
  readonly options: readonly Option[];
}

/** What a draw call puts on a small picture, before the fragment stage. */
export interface Spread {
  /** In pixels. */
  readonly area: number;
  /** Whether a vertex lies outside the picture. */
  readonly isCut: boolean;
}

interface Context {
  readonly program: Program;
  readonly all: Reflection;
  readonly settings: Settings;
  readonly measure: (geometry: Geometry) => Spread;
}

type Vertices = Pick<Geometry, "vertices"> & { readonly options: readonly Option[] };

export const MESH_CONTROL: Control = { choices: Object.keys(SHAPES), extensions: ["obj"] };
const COUNT: Control = { choices: [], typed: "count" };
const TOPOLOGIES: Topology[] = ["list", "strip", "fan"];

const SOME_INSTANCES = 16;

/** How a host is most likely to draw with this vertex stage, as far as no setting says. */
export function chooseGeometry(vertex: FunctionDeclaration, context: Context): Drawing {
  const { program, all, settings, measure } = context;
  const own = expressionsReached(vertex);
  const lengthsBy = (origin: string): number[] =>
    all.usage.indexedBy(origin, own).flatMap((access) => lengthOf(access, all) ?? []);
  const parameters = parameterFields(vertex);
  const listed = lengthsBy("vertex_index");
  const hasAttributes = parameters.some(({ io }) => io.location !== undefined);
  const hasMesh = hasAttributes && listed.length === 0;

  const options: Option[] = [];
  const choose = <T>(
    name: string,
    label: string,
    control: Control,
    read: (text: string) => T,
    fallback: Choice<T>,
  ): T => {
    const choice = settings.given(name, read) ?? fallback;
    options.push(toOption({ name, label, control }, choice));
    return choice.value;
  };
  const pick = <T extends string>(name: string, label: string, ...choices: [T, ...T[]]): T =>
    choose(name, label, { choices }, oneOf(choices), usual(choices[0]));
  const base = {
    vertex: vertex.name,
    parameters,
    results: resultFields(vertex),
    depth: isDepthReversed(all)
      ? pick("scene:depth", "depth test", "greater-equal", "less-equal", "always")
      : pick("scene:depth", "depth test", "less-equal", "greater-equal", "always"),
    cull: pick("scene:cull", "cull", "none", "back", "front"),
    attributes: guessFeeds(vertex, hasMesh).map(({ field, feed }) => {
      const control = { choices: [...FEEDS.keys()], typed: "text" } as const;
      const read = (text: string): Feed =>
        FEEDS.has(text) ? text : readValue(program, text, field.type, vertex.nameSyntax.span);
      return {
        field,
        feed: choose(`attribute:${field.name}`, field.name, control, read, guessed<Feed>(feed)),
      };
    }),
  };

  const drawing = (source: Vertices, instances: Choice<number>): Drawing => ({
    geometry: { ...base, vertices: source.vertices, instances: instances.value },
    options: [
      ...source.options,
      toOption({ name: "scene:instances", label: "instances", control: COUNT }, instances),
      ...options,
    ],
  });
  const sources = hasMesh
    ? likelyMeshes(base, isCameraDriven(vertex, all), settings)
    : likelyCounts(listed, settings);
  const each = Math.max(...sources.map(({ vertices }) => triangleCount(vertices)));
  const room = Math.floor(LIMITS.triangles.most / each);
  const given = settings.given("scene:instances", (text) => {
    const count = countUpTo(LIMITS.instances)(text);
    if (count <= room) return count;
    throw new RangeError(pastLimit(`With ${each} triangles in each, that`, LIMITS.triangles));
  });
  const counts = given
    ? [given]
    : likelyInstances(base, lengthsBy("instance_index")).map((count) =>
        guessed(Math.min(count, room)),
      );
  const spread = (source: Vertices, instances = at(counts, 0)): Spread =>
    measure(drawing(source, instances).geometry);
  // A mesh is right if it shows at all, and a count is right if it leaves nothing out.
  const source = hasMesh
    ? (sources.find((candidate) => sources.length === 1 || spread(candidate).area > 0) ??
      at(sources, 0))
    : fullest(sources, spread, true);
  return drawing(
    source,
    fullest(counts, (count) => spread(source, count), false),
  );
}

export function readMesh(text: string, settings: Settings): Geometry["vertices"] {
  if (isShape(text)) return { kind: "shape", shape: text };
  const file = settings.file(text);
  if (!file) throw new SyntaxError("Write quad, cube, sphere, or an OBJ file's path in quotes.");
  decodeObj(file);
  return { kind: "obj", file };
}

function isDepthReversed({ inputs }: Reflection): boolean {
  return inputs.some(({ components }) => components.some((part) => /^reversed/.test(String(part))));
}

/** The first that covers the most. Vertices that leave the picture are a sign of too many. */
function fullest<T>(
  candidates: readonly T[],
  measure: (candidate: T) => Spread,
  mindsCuts: boolean,
): T {
  if (candidates.length === 1) return at(candidates, 0);
  return candidates
    .map((candidate) => ({ candidate, ...measure(candidate) }))
    .reduce((best, next) => {
      const overshoots = mindsCuts && next.isCut && !best.isCut && best.area > 0;
      return next.area > best.area && !overshoots ? next : best;
    }).candidate;
}

function lengthOf(access: Expression, { tables }: Reflection): number | undefined {
  const { type } = at(access.operands, 0);
  if (type.kind === "array" && type.count) return type.count;
  const length = tables.findLast(({ variable }) => variable === valueIn(access)?.name)?.length;
  return length === "pixels" ? undefined : length;
}

/** A camera's matrix counts even if it is set, so that fixing its value does not change the mesh. */
function isCameraDriven(vertex: FunctionDeclaration, all: Reflection): boolean {
  const names = new Set([...usesOf([vertex]).values].map(({ name }) => name));
  const own = suppliesOf(all, names);
  const leaves = all.variables.flatMap((variable) => leavesOf(wholeOf(variable)));
  const roles = cameraRoles(
    leaves.filter((leaf) => !isTable(leaf)),
    true,
  );
  const isFixedCamera = ({ name, origin }: Input): boolean => origin === "set" && roles.has(name);
  return follows(own, "camera") || own.inputs.some(isFixedCamera);
}

function likelyMeshes(
  { attributes }: Pick<Geometry, "attributes">,
  hasCamera: boolean,
  settings: Settings,
): Vertices[] {
  const fed = (name: string): Geometry["attributes"] =>
    attributes.filter(({ feed }) => feed === name);
  const isWhole = fed("position").some(({ field }) => !isFloat(scalarsOf(field.type)[0]));
  const isFlat = fed("position").every(({ field }) => scalarsOf(field.type).length < 3);
  const solid = fed("normal").length > 0 && !isWhole ? "sphere" : "cube";
  const shapes: Shape[] = hasCamera && !isFlat ? [solid, "quad"] : ["quad", solid];
  const given = settings.given("scene:mesh", (text) => readMesh(text, settings));
  const choices = given
    ? [given]
    : shapes.map((shape) => guessed(readMesh(shape, settings), shape));
  return choices.map((choice) => ({
    vertices: choice.value,
    options: [toOption({ name: "scene:mesh", label: "mesh", control: MESH_CONTROL }, choice)],
  }));
}

/** `listed` are the lengths of the arrays that the vertex's index picks from. */
function likelyCounts(listed: readonly number[], settings: Settings): Vertices[] {
  const longest = Math.max(0, ...listed);
  const whole = Math.min(longest, 1023);
  const likely =
    longest === 4
      ? [4, 6]
      : longest % 3 === 0 && longest > 0
        ? [longest]
        : [3, 4, 6, 36, whole - (whole % 3)];
  const count = settings.given("scene:vertices", countUpTo(LIMITS.mesh));
  const topology = settings.given("scene:topology", oneOf(TOPOLOGIES));
  const counts = count
    ? [count]
    : likely.filter(Boolean).map((value) => guessed(Math.min(value, LIMITS.mesh.most)));
  return counts.flatMap((vertices) => {
    const joins: Topology[] = vertices.value % 3 === 0 ? ["list"] : ["strip", "fan"];
    return (topology ? [topology] : joins.map((join) => guessed(join))).map((join) => ({
      vertices: { kind: "counted" as const, count: vertices.value, topology: join.value },
      options: [
        toOption({ name: "scene:vertices", label: "vertices", control: COUNT }, vertices),
        toOption(
          { name: "scene:topology", label: "topology", control: { choices: TOPOLOGIES } },
          join,
        ),
      ],
    }));
  });
}

function likelyInstances(
  { attributes, parameters }: Pick<Geometry, "attributes" | "parameters">,
  listed: readonly number[],
): number[] {
  if (listed.length > 0) return [Math.min(...listed, 1024)];
  // The builtin may have been handed on as an attribute, which says no more than it does.
  const isIndex = ({ name, io }: Field): boolean => (io.builtin ?? name) === "instance_index";
  const feeds = attributes.flatMap(({ field, feed }) => (isIndex(field) ? [] : [String(feed)]));
  if (feeds.some((feed) => feed.startsWith("instance-"))) return [SOME_INSTANCES];
  return parameters.some(isIndex) ? [1, SOME_INSTANCES] : [1];
}
