import type { Option } from "./option";
import type { Texture } from "./resources";
import { type Settings, toOption } from "./settings";

interface Reflected {
  readonly texture: Texture;
  readonly options: readonly Option[];
}

/** With the setting `NAME.copy = OTHER`, a sampled texture takes after that storage texture. */
export function withCopies(all: readonly Reflected[], settings: Settings): Reflected[] {
  return all.map((own) => {
    const { name, type, binding, access, dimension, samples } = own.texture;
    const isFit = ({ texture }: Reflected): boolean =>
      texture.access !== undefined &&
      texture.dimension === dimension &&
      texture.type.texel === type.texel;
    const isPlain = !access && samples === 1 && !/depth|external/.test(type.name);
    const sources = isPlain ? all.filter(isFit).map(({ texture }) => texture) : [];
    const choices = sources.map((source) => source.name);
    const spec = { name: `${name}.copy`, owner: name, label: "copy of", control: { choices } };
    const source = settings.given(spec.name, (text) => {
      const found = sources.find((candidate) => candidate.name === text);
      if (found) return found;
      throw new RangeError("A sampled texture can copy a storage texture of the same kind.");
    });
    if (!source) return own;
    const copyOf = source.value.name;
    const texture = { ...source.value, name, type, binding, access, copyOf };
    return { texture, options: [toOption(spec, source)] };
  });
}
