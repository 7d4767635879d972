import type { Statistics } from "../values/statistics";

/** Statistics as programs are given them. `spell` is how a value is written. */
export function statisticsData<N extends number | string>(
  { pixels, drawn, reached, mostHits, components }: Statistics,
  spell: (value: number) => N,
) {
  return {
    pixels,
    drawn,
    reached,
    mostPasses: mostHits,
    components: components.map(({ finite, ...others }) => ({
      ...others,
      finite: finite
        ? {
            count: finite.count,
            minimum: spell(finite.minimum),
            maximum: spell(finite.maximum),
            minimumAt: [...finite.minimumAt],
            maximumAt: [...finite.maximumAt],
            mean: finite.mean,
            histogram: { ...finite.histogram, counts: [...finite.histogram.counts] },
          }
        : null,
    })),
  };
}
