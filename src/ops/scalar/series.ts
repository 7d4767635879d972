import type { Arithmetic } from "./kernel";

/** The first coefficients of a power series, highest power first. The length is even. */
export function series(length: number, coefficient: (power: number) => number): Float64Array {
  return Float64Array.from({ length }, (_, index) => coefficient(length - 1 - index));
}

/** Odd and even powers are summed apart, so that a processor can work on both at once. */
export function seriesSum<T, Truth>({ add, mul }: Arithmetic<T, Truth>) {
  return (coefficients: Float64Array, x: T): T => {
    const square = mul(x, x);
    let odd = add(mul(square, coefficients[0] ?? 0), coefficients[2] ?? 0);
    let even = add(mul(square, coefficients[1] ?? 0), coefficients[3] ?? 0);
    for (let index = 4; index < coefficients.length; index += 2) {
      odd = add(mul(odd, square), coefficients[index] ?? 0);
      even = add(mul(even, square), coefficients[index + 1] ?? 0);
    }
    return add(mul(odd, x), even);
  };
}

export function factorial(n: number): number {
  return n <= 1 ? 1 : n * factorial(n - 1);
}
