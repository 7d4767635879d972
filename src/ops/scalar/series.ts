/** The first coefficients of a power series, highest power first. */
export function series(length: number, coefficient: (power: number) => number): Float64Array {
  return Float64Array.from({ length }, (_, index) => coefficient(length - 1 - index));
}

export function sumSeries(coefficients: Float64Array, x: number): number {
  let sum = 0;
  // An index, because an iterator may be allocated and this is the renderer's inner loop.
  for (let index = 0; index < coefficients.length; index++) {
    sum = sum * x + (coefficients[index] ?? 0);
  }
  return sum;
}

export function factorial(n: number): number {
  return n <= 1 ? 1 : n * factorial(n - 1);
}
