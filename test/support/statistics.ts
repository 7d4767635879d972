const BINS = 64;

/** One component's statistics, worked out the slow way. A pixel with no value is undefined. */
export function expectedComponent(values: (number | undefined)[], width: number, isFloat: boolean) {
  const countOf = (wanted: number) => values.filter((value) => Object.is(value, wanted)).length;
  const odd = {
    nan: countOf(NaN),
    positiveInfinity: countOf(Infinity),
    negativeInfinity: countOf(-Infinity),
  };
  const finite = values.filter((value) => Number.isFinite(value));
  if (finite.length === 0) return odd;
  const sorted = finite.toSorted((a, b) => a - b);
  const [least, greatest] = [sorted[0], sorted.at(-1)].map((end) => values.indexOf(end));
  const [minimum, maximum] = [values[least], values[greatest]];
  const step = isFloat ? (maximum - minimum) / BINS : Math.ceil((maximum - minimum + 1) / BINS);
  const binOf = (value: number) => Math.min(BINS - 1, Math.floor((value - minimum) / step) || 0);
  const counts = new Array(binOf(maximum) + 1).fill(0);
  for (const value of finite) counts[binOf(value)]++;
  return {
    ...odd,
    finite: {
      count: finite.length,
      minimum,
      maximum,
      minimumAt: [least % width, Math.floor(least / width)],
      maximumAt: [greatest % width, Math.floor(greatest / width)],
      mean: exactMean(finite),
      histogram: { start: minimum, step, counts },
    },
  };
}

/** Every f32 is a whole number of 2^-149, and JavaScript reads a long decimal to the nearest double. */
function exactMean(values: number[]): number {
  const sum = values.reduce((total, value) => total + BigInt(value * 2 ** 149), 0n);
  return Number(`${(sum * 10n ** 300n) / (BigInt(values.length) << 149n)}e-300`);
}
