import { GpuShader } from "../../src/gpu/shader";
import { instrument } from "../../src/instrument/instrument";
import { prepare } from "../../src/shader/prepare";
import { everyPrint } from "../support/every-print";
import { isClose } from "../support/pictures";
import { bareDraws } from "./bare";
import { bestInTurns, caseRequest } from "./timing";

const FILES = [
  "tiles/ring.wgsl",
  "tiles/fbm-threshold.wgsl",
  "speed/mandelbrot.wgsl",
  "speed/raymarch.wgsl",
  "../../media/examples/lit-sphere.wgsl",
];
const MOMENT = { width: 256, height: 256, time: 0 };
const PIXEL = [128, 128] as const;
const [FRAME_RUNS, HOVER_RUNS] = [100, 400];

/** What prints and a hover cost, against bare WebGPU. A ratio is of wall time, and then of CPU time. */
export async function costRows(device: GPUDevice): Promise<string[][]> {
  const rows = [
    [
      "at 256x256",
      "bare frame",
      "one print",
      "all printed",
      "value frame",
      "bare pixel",
      "hover",
      "all printed",
    ],
  ];
  for (const file of FILES)
    rows.push([file.replace(/.*media./, ""), ...(await measure(device, file))]);
  return rows;
}

async function measure(device: GPUDevice, file: string): Promise<string[]> {
  const text = caseRequest(file).text.replace(/\/\/ @print.*/g, "");
  const { shader, program, source } = prepare({ file, text });
  const printing = async (extraPrints) =>
    (await GpuShader.compile(device, instrument(prepare({ file, text, extraPrints }).shader)))
      .shader;
  const prints = everyPrint(program, source);
  const all = await printing(prints);
  // The one print is that which the pixel passes most often.
  const { prints: hits, color } = await all.probe(MOMENT, PIXEL);
  const counts = hits.map(({ values }) => values.length);
  const one = await printing([prints[counts.lastIndexOf(Math.max(...counts))]]);
  const bare = await bareDraws(device, instrument(shader), MOMENT);
  if (!(await bare.pixel(PIXEL)).every((channel, index) => isClose(channel, color[index], 1e-3)))
    throw new Error(`The bare draw of ${file} has another colour.`);

  const frames = await bestInTurns(FRAME_RUNS, [
    () => bare.frame(),
    () => one.drawFrame(MOMENT),
    () => all.drawFrame(MOMENT),
    () => one.valueFrame(MOMENT, { print: 0, hit: "last" }),
  ]);
  const hovers = await bestInTurns(HOVER_RUNS, [
    () => bare.pixel(PIXEL),
    () => one.probe(MOMENT, PIXEL),
    () => all.probe(MOMENT, PIXEL),
  ]);
  for (const compiled of [one, all]) compiled.destroy();
  return [frames, hovers].flatMap(([base, ...others]) => [
    `${base.wall.toFixed(2)} ms`,
    ...others.map(
      ({ wall, cpu }) => `${(wall / base.wall).toFixed(2)}x ${(cpu / base.cpu).toFixed(2)}x`,
    ),
  ]);
}
