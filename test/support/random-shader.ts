import { Dice, type Names, type Scalar, expression, index } from "./random-expression";
import { type RandomStage, entriesFor, withParts } from "./random-parts";

const PRELUDE = `struct Item { weight: f32, count: i32, place: vec2f }
const RAMP = array(0.25, -1.5, 3.0, 0.0);
var<private> total: f32 = 0.5;
var<private> calls: u32;
`;

const LOCALS = `var a = x;
var b = y;
var n = i32(x * 2.0);
var m = u32(y + 3.0);
var flag = x < y;
var v = vec3f(y, 1.0, x);
var table = array(x, 2.0, y, -1.0);
var items = array(Item(1.0, 2, vec2f(x, 0.5)), Item(y, -3, vec2f(4.0)), Item());`;
const WIDE_LOCAL = "var grid = mat3x3f(x, 1.0, 0.0, -0.5, y, 2.0, 0.25, x, y);";

interface Scope extends Names {
  /** What `return` gives. Absent in `continuing`, which may not leave. */
  readonly result?: (scope: Scope) => string;
  readonly canBreak?: boolean;
  readonly canContinue?: boolean;
  /** The functions above this one. */
  readonly helpers: readonly string[];
  readonly depth: number;
  /** Whether it has few statements, and declares only the locals that they use. */
  readonly isSmall?: boolean;
  /** Whether it may write to buffers and textures. */
  readonly mayWrite?: boolean;
}

type Maker = (dice: Dice, scope: Scope) => string | undefined;

/**
 * A valid fragment shader, `main`, that is the same for the same seed. It has no bindings and no
 * derivatives, every loop ends within a few passes, and most of its detail is within 20×20 pixels.
 */
export function randomShader(seed: number): string {
  const dice = new Dice(seed);
  return shaderText(dice, ["first", "second"].slice(0, dice.below(3)), { depth: 0 });
}

/**
 * The same with all builtins, resources, derivatives, ranges, prints and assertions. Most are
 * shallow, which keeps them quick and their bounds tight enough for a mistake to show.
 */
export function wideShader(seed: number, stage: RandomStage = "picture"): string {
  const dice = new Dice(seed);
  const isSmall = dice.below(16) > 0;
  const helpers = dice.below(isSmall ? 10 : 2) === 0 ? ["first"] : [];
  const depth = dice.pick(isSmall ? [2, 2, 3] : [1, 2]);
  const isAlone = stage !== "picture" && stage !== "mesh";
  const mayWrite = stage !== "vertex" && stage !== "texels";
  const outset = { depth, isWide: true, isSmall, isAlone, mayWrite };
  if (stage === "picture") return withParts(shaderText(dice, helpers, outset));
  const text = shaderText(dice, helpers, outset, "fn shade(pos: vec4f) -> vec4f");
  return withParts(text + entriesFor(dice, stage));
}

/** Where a function's statements start. */
type Outset = Pick<Scope, "depth" | "isWide" | "isSmall" | "isAlone" | "mayWrite">;

function shaderText(
  dice: Dice,
  helpers: readonly string[],
  outset: Outset,
  heading = "@fragment\nfn main(@builtin(position) pos: vec4f) -> @location(0) vec4f",
): string {
  const scaleOf = (usual: string[]): string =>
    dice.pick(outset.isWide ? [...usual, "0.01", "0.03"] : usual);
  const functions = helpers.map((name, position) => {
    const body = functionBody(dice, outset, helpers.slice(0, position), ["(*out)"], (scope) =>
      expression(dice, scope, "f32"),
    );
    return `fn ${name}(x: f32, y: f32, out: ptr<function, f32>) -> f32 ${braces([body])}`;
  });
  const main = braces([
    `let x = (pos.x - ${dice.pick(["0.5", "4.5", "7.0"])}) * ${scaleOf(["0.25", "0.1", "-0.5"])};`,
    `let y = (pos.y - ${dice.pick(["0.5", "3.5", "6.0"])}) * ${scaleOf(["0.25", "0.3", "1.0"])};`,
    functionBody(dice, outset, helpers, [], (scope) => color(dice, scope)),
  ]);
  return [PRELUDE, ...functions, `${heading} ${main}\n`].join("\n");
}

function functionBody(
  dice: Dice,
  outset: Outset,
  helpers: readonly string[],
  pointers: readonly string[],
  result: (scope: Scope) => string,
): string {
  const scope: Scope = {
    values: { f32: ["x", "y"], i32: [], u32: [], bool: [] },
    variables: {
      f32: ["a", "a", "b", "b", "total", "v.y", ...pointers, ...pointers],
      i32: ["n"],
      u32: ["m", "m", "calls"],
      bool: ["flag"],
    },
    result,
    helpers,
    ...outset,
  };
  const count = scope.isSmall ? 1 + dice.below(2) : 2 + dice.below(4);
  const text = [...statements(dice, scope, count), `return ${result(scope)};`].join("\n");
  const isUsed = (local: string): boolean => new RegExp(`\\b${local.split(" ")[1]}\\b`).test(text);
  const locals = LOCALS.split("\n").filter((local) => !scope.isSmall || isUsed(local));
  return [...locals, ...[WIDE_LOCAL].filter(isUsed), text].join("\n");
}

/** Variables go out as they are, so that no later operation hides a wrong one. */
function color(dice: Dice, scope: Scope): string {
  const stored = [
    "total",
    "v.x",
    "v.y",
    "table[1]",
    "table[2]",
    "items[1].weight",
    "items[0].place.y",
  ];
  const counted = ["n", "n", "m", "calls", "flag", "items[1].count"];
  const last = dice.pick(["b", expression(dice, scope, "f32")]);
  return `vec4f(a, ${dice.pick(stored)}, f32(${dice.pick(counted)}), ${last})`;
}

function statements(dice: Dice, scope: Scope, count: number): string[] {
  const makers = [...SIMPLE, ...(scope.depth < 3 ? COMPOUND : []), ...(scope.isWide ? WIDE : [])];
  const made: string[] = [];
  while (made.length < count) {
    const statement = dice.pick(makers)(dice, scope);
    if (statement) made.push(statement);
  }
  return made;
}

function block(dice: Dice, scope: Scope, ...last: string[]): string {
  return braces([...statements(dice, deeper(scope), 1 + dice.below(2)), ...last]);
}

function braces(lines: readonly string[]): string {
  return `{\n${lines.join("\n").replaceAll(/^/gm, "  ")}\n}`;
}

function deeper(scope: Scope): Scope {
  return { ...scope, depth: scope.depth + 1 };
}

function withValue(scope: Scope, scalar: Scalar, name: string): Scope {
  return { ...scope, values: { ...scope.values, [scalar]: [...scope.values[scalar], name] } };
}

const inLoop = (scope: Scope): Scope => ({ ...scope, canBreak: true, canContinue: true });
const condition = (dice: Dice, scope: Scope): string => expression(dice, scope, "bool");

function floatPlace(dice: Dice, scope: Scope): string {
  return dice.pick([
    `table[${index(dice, scope)}]`,
    `items[${index(dice, scope)}].weight`,
    "table[1]",
    "a",
    "b",
  ]);
}

const assignment: Maker = (dice, scope) => {
  const scalar = dice.pick<Scalar>(["f32", "f32", "f32", "i32", "u32", "bool"]);
  const operator = scalar === "bool" ? "=" : dice.pick(["=", "=", "+=", "-=", "*="]);
  return `${dice.pick(scope.variables[scalar])} ${operator} ${expression(dice, scope, scalar)};`;
};

const constantAssignment: Maker = (dice, scope) =>
  `${dice.pick(scope.variables.f32)} ${dice.pick(["=", "+=", "*="])} ${dice.pick(["0.5", "-2.0", "7.0"])};`;

const indexedStore: Maker = (dice, scope) => {
  const [at, within] = [index(dice, scope), index(dice, scope)];
  const value = expression(dice, scope, "f32");
  return dice.pick([
    `table[${at}] = ${value};`,
    `table[${at}] += ${value};`,
    `v[${at}] = ${value};`,
    `items[${at}].place[${within}] = ${value};`,
    `items[${at}] = Item(${value}, n + 1, v.zx);`,
    braces([`let p = &items[${at}];`, "(*p).count++;", `(*p).weight = ${value};`]),
  ]);
};

const call: Maker = (dice, scope) => {
  if (scope.helpers.length === 0) return undefined;
  const args = [
    expression(dice, scope, "f32", 1),
    dice.pick(["x", "y", "b"]),
    `&${floatPlace(dice, scope)}`,
  ];
  return `${dice.pick(["a =", "b +=", "_ ="])} ${dice.pick(scope.helpers)}(${args.join(", ")});`;
};

const wayOut: Maker = (dice, scope) => {
  if (!scope.result) return undefined;
  const ways = [
    ...(scope.canBreak ? ["break;", "break;", "break;"] : []),
    ...(scope.canContinue ? ["continue;", "continue;"] : []),
    dice.below(scope.isWide ? 3 : 5) === 0 && !scope.isAlone
      ? "discard;"
      : `return ${scope.result(scope)};`,
  ];
  const before = statements(dice, { ...scope, depth: Infinity, result: undefined }, dice.below(2));
  return `if ${condition(dice, scope)} ${braces([...before, dice.pick(ways)])}`;
};

const branch: Maker = (dice, scope) => {
  const otherwise = dice.pick([
    () => "",
    () => ` else ${block(dice, scope)}`,
    () => ` else if ${condition(dice, scope)} ${block(dice, scope)}`,
  ]);
  return `if ${condition(dice, scope)} ${block(dice, scope)}${otherwise()}`;
};

const selection: Maker = (dice, scope) => {
  const clauses = dice.pick([
    ["case 0", "case 1, 3", "default"],
    ["case 2", "default", "case 1"],
    ["case 0, default", "case 2"],
  ]);
  const inside = { ...deeper(scope), canBreak: true };
  return `switch ${index(dice, scope)} ${braces(clauses.map((clause) => `${clause}: ${block(dice, inside)}`))}`;
};

const forLoop: Maker = (dice, scope) => {
  const i = `i${scope.depth}`;
  const limit = dice.pick(["2", "4", "6", `min(${expression(dice, scope, "i32", 1)}, 6)`]);
  const body = block(dice, inLoop(withValue(scope, "i32", i)));
  return `for (var ${i} = 0; ${i} < ${limit}; ${i}++) ${body}`;
};

const whileLoop: Maker = (dice, scope) => {
  const left = `left${scope.depth}`;
  const inside = deeper(inLoop(withValue(scope, "f32", left)));
  return braces([
    `var ${left} = clamp(${expression(dice, scope, "f32", 1)}, -1.0, 3.0);`,
    `while ${left} > 0.0 ${braces([`${left} -= 0.5;`, ...statements(dice, inside, 1 + dice.below(2))])}`,
  ]);
};

const continuingLoop: Maker = (dice, scope) => {
  const [passes, seen] = [`passes${scope.depth}`, `seen${scope.depth}`];
  const inside = deeper(inLoop(withValue(scope, "f32", seen)));
  const last = braces([
    `${dice.pick(scope.variables.f32)} += ${seen};`,
    ...statements(dice, { ...inside, depth: Infinity, result: undefined }, dice.below(2)),
    `${passes}++;`,
    `break if ${passes} >= 5u || ${condition(dice, inside)};`,
  ]);
  const body = [
    `let ${seen} = ${expression(dice, scope, "f32")};`,
    ...statements(dice, inside, 1 + dice.below(2)),
    `continuing ${last}`,
  ];
  return braces([`var ${passes} = 0u;`, `loop ${braces(body)}`]);
};

/** An annotation needs a statement of its own to stand before, in case its block has no other. */
const annotation: Maker = (dice, scope) =>
  dice.pick([
    `// @assert ${condition(dice, scope)}`,
    `// @assert ${condition(dice, scope)} ${dice.pick(["&&", "||"])} ${condition(dice, scope)}`,
    `// @print ${dice.pick(["a", "n", "v", expression(dice, scope, "f32")])}`,
  ]) + "\n{}";

/**
 * No pixel passes both tests, though each alone lets some through. Within them the two values
 * contradict each other, so a branch on their difference may have no arm at all.
 */
const deadPath: Maker = (dice, scope) => {
  if (scope.depth > 3) return undefined;
  const [p, q] = [`over${scope.depth}`, `under${scope.depth}`];
  const [slope, limit] = [dice.pick(["x", "y", "x + y", "y - x"]), dice.pick([0, 0.3, -0.3, 0.8])];
  const gap = `(${p} - ${q})`;
  const inside = withValue(withValue(scope, "f32", gap), "bool", `(${gap} > 0.0)`);
  const first = dice.pick([
    `// @assert ${gap} > 0.0 ${dice.pick(["&&", "||"])} ${condition(dice, inside)}\n{}`,
    `// @print climb(${gap})\n{}`,
    `a += select(b, sqrt(${gap}), ${gap} > 0.0);`,
    `if ${gap} > 0.0 ${block(dice, inside)}`,
  ]);
  return braces([
    `let ${p} = ${slope};`,
    `let ${q} = 0.02 + ${slope};`,
    `if ${p} > ${limit + 0.01} { if ${q} < ${limit - 0.01} ${braces([first, block(dice, inside)])} }`,
  ]);
};

const wideStore: Maker = (dice, scope) => {
  const [at, value] = [index(dice, scope), expression(dice, scope, "f32")];
  return dice.pick([
    `grid[${at}][${index(dice, scope)}] = ${value};`,
    `grid[${at}] = v * ${value};`,
    "grid *= grid;",
    `v = select(v, vec3f(${value}), v < vec3f(b));`,
    `swap(&table, u32(${at}), &total);`,
    `table = array(table[${at}], ${value}, table[0], a);`,
  ]);
};

/** Rare, since a probe of a stage that reads what it writes draws the picture first. */
const sharedStore: Maker = (dice, scope) => {
  if (!scope.mayWrite || dice.below(6) > 0) return undefined;
  const [at, value] = [index(dice, scope), expression(dice, scope, "f32")];
  const update = dice.pick(["Add", "Sub", "Max", "Min", "And", "Or", "Xor", "Exchange"]);
  return dice.pick([
    `scratch[${at}] = ${value};`,
    `textureStore(canvas, vec2(${at}), vec4f(${value}));`,
    `{ scratch[1] += ${value}; a = scratch[${at}]; }`,
    `m = atomic${update}(&tally, m);`,
    "{ atomicStore(&tally, m); m += atomicLoad(&tally); }",
    "flag = atomicCompareExchangeWeak(&tally, 0u, m).exchanged;",
  ]);
};

const colorAssignment: Maker = (dice, scope) =>
  `${dice.pick(["a", "b"])} = ${expression(dice, scope, "f32", 3)};`;

const WIDE = [
  annotation,
  annotation,
  colorAssignment,
  colorAssignment,
  deadPath,
  wideStore,
  sharedStore,
];
const SIMPLE = [
  assignment,
  assignment,
  constantAssignment,
  indexedStore,
  call,
  call,
  wayOut,
  wayOut,
];
const COMPOUND = [branch, branch, selection, forLoop, whileLoop, continuingLoop];
