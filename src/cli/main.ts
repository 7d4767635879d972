import { isMainThread } from "node:worker_threads";
import { Command, CommanderError, Option } from "commander";
import { version } from "../../package.json";
import { DEFAULT_BUDGET_SECONDS } from "../check/verdict";
import type { Colour } from "../export/decode";
import { ASKED_VALUE } from "../headless/asked-value";
import { PICTURE, PRINTING_FRAGMENTS } from "../headless/needs";
import { needOf } from "../headless/subject";
import { DEFAULT_LOOP_LIMIT, DEFAULT_SIZE, MAX_LOOP_LIMIT } from "../scene/scene";
import { withoutControls } from "../text/plain";
import { DEFAULT_FACTOR } from "../values/squeeze";
import { MAP_NAMES } from "../values/view";
import { runApart } from "./apart";
import { type CheckOptions, check } from "./check";
import { expanded } from "./disk";
import { type DumpOptions, dump, dumpNeed } from "./dump";
import {
  type DecodeOptions,
  type ExportOptions,
  decode,
  exportShader,
  parseColourArgument,
  parseFactor,
} from "./export";
import { inspect } from "./inspect";
import {
  type CommonOptions,
  countUpTo,
  parseAt,
  parseIndex,
  parseInvocation,
  parseDefine,
  parsePath,
  parsePixel,
  parseRegion,
  parseSeconds,
  parseSetting,
  parseSize,
  parseTolerance,
} from "./options";
import { type Result, failure, finish } from "./outcome";
import { pathEndingIn } from "./output";
import { type PrintOptions, print, subjectOf } from "./print";
import { prove } from "./prove";
import { type RenderOptions, render } from "./render";
import { parsePass, parseRange } from "./render-value";
import { type Action, run } from "./run";
import { serveAsThread } from "./threads";

const MAX_FRAMES = 100_000;

const EXAMPLES = `
Examples:
  wgsl-lens inspect sky.wgsl
  wgsl-lens print sky.wgsl --pixel 4,6 --at 12:color
  wgsl-lens render sky.wgsl --set u.time=2 -o sky.png
  wgsl-lens check shaders/*.wgsl

The time is 0 unless --set gives it to the input that holds it.`;

const program = new Command("wgsl-lens")
  .description("Print, render and prove WGSL shaders, with no host program.")
  .version(version)
  .addHelpText("after", EXAMPLES)
  .configureOutput({
    outputError: (text, write) => {
      write(withoutControls(text));
    },
  })
  .exitOverride();

const atOption = (): Option =>
  new Option(
    "--at <[FILE:]LINE[:EXPR]>",
    "act as a @print at the end of that line; repeatable",
  ).argParser(parseAt);

const framesOption = (): Option =>
  new Option(
    "--frames <N>",
    "run N frames that keep what they write, and report on the last",
  ).argParser(countUpTo(MAX_FRAMES));

command("inspect", "list entry points, inputs, layouts and diagnostics", { perform: inspect });

command<PrintOptions>("print", "print the annotated values at one pixel, vertex or invocation", {
  needOf: (options) => needOf(subjectOf(options)),
  perform: print,
})
  .option("--pixel <X,Y>", "the pixel, from 0,0 at the top left", parsePixel)
  .option("--vertex <N>", "the vertex, by its vertex_index", parseIndex)
  .option("--instance <N>", "the instance for --vertex (default: 0)", parseIndex)
  .option("--invocation <X,Y,Z>", "the invocation, by its global_invocation_id", parseInvocation)
  .option(
    "--dispatch <N>",
    "its dispatch, among a frame's (default: the last of --entry)",
    parseIndex,
  )
  .addOption(atOption())
  .addOption(framesOption());

command<RenderOptions>("render", "write the picture, or one value at every pixel", {
  needOf: ({ value }) => (value ? ASKED_VALUE : PICTURE),
  perform: render,
})
  .requiredOption(
    "-o, --output <OUT>",
    "a .png, or a .npy of unclamped floats",
    pathEndingIn(".png", ".npy"),
  )
  .option("--overlay", "draw the printed values at --pixel as digits")
  .option("--pixel <X,Y>", "the pixel for --overlay", parsePixel)
  .addOption(
    new Option(
      "--value <[FILE:]LINE[:EXPR]>",
      "write this value in place of the picture, and give its statistics",
    )
      .argParser((text) => parseAt(text))
      .conflicts(["at", "overlay", "pixel"]),
  )
  .option("--pass <PASS>", "first, last, a number from 1, or count (default: last)", parsePass)
  .option("--part <PATH>", "a scalar or vector within it, such as [1] or .color")
  .addOption(
    new Option("--map <MAP>", "its colours in a .png (default: to suit it)").choices(MAP_NAMES),
  )
  .option("--range <LOW,HIGH>", "the values at the map's ends (default: its own)", parseRange)
  .option("--factor <FACTOR>", "what --map squeeze multiplies it by (default: 1)", parseFactor)
  .addOption(atOption())
  .addOption(framesOption());

command<DumpOptions>("dump", "show what a frame leaves in the storage buffers", {
  needOf: dumpNeed,
  perform: dump,
})
  .option("--buffer <NAME>", "one buffer, or a part such as cells[3].age (default: all)")
  .option(
    "-o, --output <OUT>",
    "write it as .json, or as .bin bytes",
    pathEndingIn(".json", ".bin"),
  )
  .addOption(framesOption());

command("prove", "bound the picture, tile by tile, with interval arithmetic", { perform: prove })
  .option(
    "--tolerance <LEVELS>",
    "how wide a settled tile may be, in 8-bit levels",
    parseTolerance,
    2,
  )
  .option("--tiles", "list the settled tiles")
  .option("-o, --output <OUT.png>", "draw the settled tiles", pathEndingIn(".png"))
  .addOption(
    new Option("--region <X,Y,W,H>", "bound one rectangle, in one run")
      .argParser(parseRegion)
      .conflicts(["tiles", "output"]),
  );

command<ExportOptions>("export", "write a shader that draws its own prints, for any engine", {
  needOf: () => PRINTING_FRAGMENTS,
  perform: exportShader,
})
  .option("--pixel <X,Y>", "the pixel whose values are drawn as digits", parsePixel)
  .addOption(new Option("--squeeze", "show one value as every pixel's colour").conflicts("pixel"))
  .option("--factor <FACTOR>", "what --squeeze multiplies it by (default: 1)", parseFactor)
  .option("-o, --output <OUT>", "the file to write (default: standard output)")
  .addOption(atOption());

program
  .command("decode")
  .description("read a colour in the squeeze encoding")
  .argument("<colour>", "such as '#40c080', 64,192,128 or 0.25", parseColourArgument)
  .option("--factor <FACTOR>", "the factor that it was exported with", parseFactor, DEFAULT_FACTOR)
  .option("--srgb", "the colour is from an sRGB target")
  .option("--json", "write one JSON object")
  .action((colour: Colour, options: DecodeOptions) => {
    finish(decode(colour, options), options.json ?? false);
  });

withCommonOptions(program.command("check"))
  .description("prove assertions and freedom from hazards, for all pixels and @range values")
  .argument("<file...>", ".wgsl files, or patterns with *")
  .option("--strict", "fail if anything is left unknown")
  .option(
    "--budget <SECONDS>",
    "how long to search each file",
    parseSeconds,
    DEFAULT_BUDGET_SECONDS,
  )
  .action(async (paths: string[], options: CheckOptions) => {
    finish(await check(paths.flatMap(expanded), options), options.json ?? false);
  });

if (isMainThread) program.parseAsync().catch(explain);
else serveAsThread();

function explain(error: unknown): void {
  if (!(error instanceof CommanderError)) throw error;
  // Commander has told people already. `--help` ends here too.
  if (error.exitCode === 0) return;
  const message = error.message.replace(/^error: /, "");
  if (process.argv.includes("--json")) finish(failure("", message, 2), true);
  else process.exitCode = 2;
}

function command<Options extends CommonOptions>(
  name: string,
  description: string,
  action: Action<Options>,
): Command {
  return withCommonOptions(program.command(name))
    .description(description)
    .argument("<file>", "a .wgsl file")
    .action(async (path: string, options: Options) => {
      const work = (): Promise<Result> => run(action, path, options);
      const result = await (options.engine === "gpu" ? runApart(path, work) : work());
      if (result) finish(result, options.json ?? false);
    });
}

function withCommonOptions(bare: Command): Command {
  return bare
    .addOption(
      new Option("--size <WxH>", "the picture's size")
        .argParser(parseSize)
        .default(DEFAULT_SIZE, `${DEFAULT_SIZE.width}x${DEFAULT_SIZE.height}`),
    )
    .option("--entry <NAME>", "the entry point (default: the first that suits)")
    .option(
      "--set <NAME=VALUE>",
      "a value in WGSL or JSON, a file's path, or a choice; repeatable",
      parseSetting,
    )
    .option("--define <NAME[=VALUE]>", "a condition or template value; repeatable", parseDefine)
    .option("--include <FILE>", "a file that the host would put first; repeatable", parsePath)
    .option("--library <FOLDER>", "where else to look for modules; repeatable", parsePath)
    .addOption(
      new Option("--engine <ENGINE>", "what runs the shader")
        .choices(["cpu", "gpu"])
        .default("cpu"),
    )
    .option(
      "--loop-limit <PASSES>",
      "the passes after which a loop is stopped",
      countUpTo(MAX_LOOP_LIMIT),
      DEFAULT_LOOP_LIMIT,
    )
    .option("--json", "write one JSON object");
}
