import { usesOf } from "../language/flow";
import type { Expression, FunctionDeclaration, Program, Value } from "../language/program";
import { requireListable } from "../language/type-limits";
import { SourceError } from "../text/diagnostic";
import type { Span } from "../text/span";
import { assumedSizeOf } from "./assumed-size";
import { DEFAULT_CAMERA, cameraFor, cameraText, readCamera } from "./camera";
import { workgroupSides } from "./dispatch";
import { parameterFields, rampsFor } from "./fields";
import { type Spread, chooseGeometry } from "./geometry";
import { requireRoom } from "./memory";
import { FLAG_CONTROL, type Option } from "./option";
import { passSettingNames, planFrame } from "./passes";
import { isWritten } from "./resources";
import type { Camera, DrawScene, Geometry, Scene, ShownFunction, Supplies } from "./scene";
import { type Choice, type Settings, readFlag, toOption, usual } from "./settings";
import { type Reflection, suppliesOf } from "./supplies";
import { chooseTarget } from "./targets";
import { follows } from "./values";
import { sizeFault, toVariable } from "./variables";
import { meshOf } from "./vertex-data";

/** The entry points that run together. */
export interface Stages {
  /** The name of the one that the user chose. */
  readonly entry: string;
  /** The fragment or compute stage. */
  readonly main: FunctionDeclaration;
  readonly vertex?: FunctionDeclaration;
  /** The compute stages of a frame that has several, `main` among them. */
  readonly passes?: readonly FunctionDeclaration[];
  /** The fragment stage's result to show, unless a setting says. */
  readonly target?: string;
  readonly shownFunction?: ShownFunction;
  /** What could have been chosen otherwise. */
  readonly options: readonly Option[];
}

export interface SceneRequest {
  readonly stages: Stages;
  readonly all: Reflection;
  readonly settings: Settings;
  /** What the prints evaluate in a stage, whose inputs must be bound as well. */
  readonly snippetsIn: (entry: FunctionDeclaration) => readonly Expression[];
  readonly loopLimit: number;
  readonly helpers: readonly string[];
  /** Runs the vertex stage, which a scene cannot do by itself. */
  readonly measure: (scene: DrawScene) => Spread;
}

const SCENE_SETTINGS = [
  "mesh",
  "vertices",
  "topology",
  "instances",
  "depth",
  "cull",
  "vertex",
  "target",
  "camera",
  "dispatch",
  "keep",
  "passes",
  "linear",
  "storage",
].map((name) => `scene:${name}`);

/** Throws a SourceError if the program cannot be run. */
export function buildScene(program: Program, request: SceneRequest): Scene {
  const { stages, all, settings, snippetsIn, loopLimit, measure, helpers } = request;
  const { entry, main, vertex } = stages;
  const usedBy = (entries: readonly FunctionDeclaration[]): Value[] => {
    const { values } = usesOf(
      entries.flatMap((own) => [own, ...snippetsIn(own), ...workgroupSides(program, own)]),
    );
    return program.globals.filter((value) => values.has(value));
  };
  const used = usedBy(stages.passes ?? (vertex ? [main, vertex] : [main]));
  for (const value of used) requireSupplied(value, value.nameSyntax.span);
  const { options: own, ...supplies } = suppliesOf(all, new Set(used.map(({ name }) => name)));
  requireRoom(program, supplies);
  const keep = hasWritten(supplies)
    ? (settings.given("scene:keep", readFlag) ?? usual(false))
    : undefined;
  const keepSpec = {
    name: "scene:keep",
    label: "keep between frames",
    control: FLAG_CONTROL,
  };

  const linear = stages.shownFunction ? undefined : settings.given("scene:linear", readFlag);
  const linearSpec = { ...keepSpec, name: "scene:linear", label: "linear colour" };

  const base = (
    options: readonly Option[],
    geometry?: Geometry,
  ): Omit<DrawScene, "kind" | "fragment" | "output"> => {
    const camera = chooseCamera(settings, geometry);
    const spec = {
      name: "scene:camera",
      label: "camera",
      control: { choices: [], typed: "text" },
    } as const;
    return {
      ...supplies,
      entry,
      fields: parameterFields(main).map((field) =>
        vertex || field.io.location === undefined ? field : { ...field, supplied: rampsFor(field) },
      ),
      keeps: keep?.value ?? false,
      ...(linear?.value && { isLinear: true }),
      ...writtenSize(settings),
      ...(helpers.length > 0 && { helpers }),
      camera: camera.value,
      options: [
        ...stages.options,
        ...options,
        ...(follows(supplies, "camera") ? [toOption(spec, camera)] : []),
        ...(keep ? [toOption(keepSpec, keep)] : []),
        ...(linear ? [toOption(linearSpec, linear)] : []),
        ...own,
      ],
      faults: settings.faults,
      loopLimit,
    };
  };

  if (main.stage === "compute") {
    const namesIn = (own: FunctionDeclaration): string[] => usedBy([own]).map(({ name }) => name);
    const { options, ...plan } = planFrame(program, request, supplies, namesIn);
    return { kind: "compute", ...base(options), ...plan };
  }
  const { output, options: targets } = chooseTarget(main, settings, stages.target);
  const assumedSize = assumedSizeOf(main);
  const drawn = (geometry?: Geometry, options: readonly Option[] = []): DrawScene => ({
    kind: "draw",
    ...base([...options, ...targets], geometry),
    fragment: main.name,
    output,
    assumedSize,
    ...(stages.shownFunction && { shownFunction: stages.shownFunction }),
    geometry,
  });
  if (!vertex) return drawn();
  const context = { program, all, settings, measure: (trial: Geometry) => measure(drawn(trial)) };
  const { geometry, options } = chooseGeometry(vertex, context);
  return drawn(geometry, options);
}

/** A setting that only another of the file's entry points could use is no fault. */
export function rejectUnknownSettings(program: Program, settings: Settings): void {
  const attributes = program.functions
    .filter(({ stage }) => stage === "vertex")
    .flatMap(parameterFields)
    .flatMap(({ name, io }) => (io.location === undefined ? [] : `attribute:${name}`));
  settings.rejectUnknown(
    (name) => name.includes(":"),
    [...SCENE_SETTINGS, ...new Set(attributes), ...passSettingNames(program)],
  );
}

/** Throws a SourceError at `span` if these need anything that a scene cannot supply. */
export function requireSuppliable(expressions: readonly Expression[], span: Span): void {
  for (const value of usesOf(expressions).values) requireSupplied(value, span);
}

function requireSupplied(value: Value, span: Span): void {
  if (value.memory?.space === "private") requireListable(value.type, { span });
  const variable = toVariable(value);
  const fault = variable && sizeFault(variable);
  if (fault) throw new SourceError(fault, span);
}

/** Only a dialect that has put the size in the text can fix it. */
function writtenSize({ all }: Settings): Pick<Scene, "size"> {
  const setting = all.find(({ name, origin }) => name === "scene:size" && origin);
  const [width, height] = setting?.value.split("x").map(Number) ?? [];
  return width && height ? { size: { width, height } } : {};
}

function hasWritten({ variables, textures }: Supplies): boolean {
  return variables.some(({ isWritable }) => isWritable) || textures.some(isWritten);
}

function chooseCamera(settings: Settings, geometry?: Geometry): Choice<Camera> {
  const camera =
    geometry?.vertices.kind === "obj" ? cameraFor(meshOf(geometry.vertices)) : DEFAULT_CAMERA;
  return settings.given("scene:camera", readCamera) ?? usual(camera, cameraText(camera));
}
