import { expect, test } from "vitest";
import { prepare } from "../../src/shader/prepare";
import { MOMENT, useEngines } from "../support/engines";
import { everyPrint } from "../support/every-print";
import { isClose } from "../support/pictures";
import { randomShader } from "../support/random-shader";

const { load } = useEngines();

const PIXELS = [
  [0, 0],
  [3, 4],
  [11, 7],
  [19, 11],
  [8, 1],
  [15, 5],
];
/** A GPU's `sin` and its kin are good to only a few digits. */
const TOLERANCE = 1e-2;

const numbersOf = ({ color, cappedLoops, prints }) => [
  color ?? [],
  cappedLoops,
  ...prints.map(({ values }) => values.flat()),
];

test("both engines give the same hits for every variable of random shaders", async () => {
  let compared = 0;
  for (let seed = 20; seed < 32; seed++) {
    const text = randomShader(seed);
    const { program, source } = prepare({ file: "random.wgsl", text });
    const { cpu, gpu } = await load(text, {
      loopLimit: 20,
      extraPrints: everyPrint(program, source),
    });
    for (const pixel of PIXELS) {
      const reference = cpu.probe(pixel);
      // After a hazard, WGSL lets the engines differ.
      if (reference.hazards.some(({ kind }) => kind !== "loop-limit")) continue;
      const wanted = numbersOf(reference);
      const found = numbersOf(await gpu.probe(MOMENT, pixel)).map((list, index) =>
        list.map((value, position) =>
          isClose(value, wanted[index][position], TOLERANCE) ? wanted[index][position] : value,
        ),
      );
      expect(found, `seed ${seed} at ${pixel}`).toEqual(wanted);
      compared++;
    }
    gpu.destroy();
  }
  expect(compared).toBeGreaterThan(24);
});
