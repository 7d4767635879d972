import { between } from "../../src/ops/scalar/interval";
import { isFloat, scalarsOf } from "../../src/ops/types";
import type { InputRanges } from "../../src/proof/findings";
import type { Scene } from "../../src/scene/scene";
import { at } from "../../src/text/lists";

/** The whole of every `@range`. A float range that ends at zero holds the zero that was written. */
export function declaredRanges({ inputs }: Scene): InputRanges {
  return new Map(
    inputs.flatMap(({ name, type, ranges }) => {
      const scalars = scalarsOf(type);
      const own = ranges?.map((range, index) => {
        if (!range) return null;
        const [low, high] = isFloat(at(scalars, index)) ? range : [range[0] + 0, range[1] + 0];
        return between(Math.min(low, high), Math.max(low, high));
      });
      return own ? [[name, own] as const] : [];
    }),
  );
}
