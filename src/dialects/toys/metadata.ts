import { messageOf } from "../../text/diagnostic";
import { topOf } from "../../text/span";
import type { GivenFile, Linking } from "../dialect";
import { folderOf, joinPath, nameOf } from "../paths";

/** What the site keeps beside a shader's text. */
export interface Metadata {
  /** The sliders, by name. */
  readonly custom: ReadonlyMap<string, number>;
  /** Where the site gets each channel's image. */
  readonly images: readonly (string | undefined)[];
  readonly isFloat32: boolean;
}

const NONE: Metadata = { custom: new Map(), images: [], isFloat32: false };

/** From `NAME.wgsl.json`, or else `NAME.json`. One that cannot be read is a warning. */
export function readMetadata({ file }: GivenFile, linking: Linking): Metadata {
  const [found] = [nameOf(file), nameOf(file).replace(/\.wgsl$/, "")].flatMap((stem) => {
    const text = linking.reader.read(joinPath(folderOf(file), `${stem}.json`));
    return text === undefined ? [] : { name: `${stem}.json`, text };
  });
  if (!found) return NONE;
  try {
    return metadataOf(JSON.parse(found.text));
  } catch (error) {
    const message = `${found.name} cannot be read, so the custom values are guessed. ${messageOf(error)}`;
    linking.report({ severity: "warning", message, span: topOf(file) });
    return NONE;
  }
}

function metadataOf(json: unknown): Metadata {
  const sliders = listAt(json, "uniforms").map((uniform): [string, number] => {
    const [name, value] = [memberOf(uniform, "name"), memberOf(uniform, "value")];
    if (typeof name === "string" && typeof value === "number") return [name, value];
    throw new TypeError("Each of `uniforms` needs a `name`, and a number for its `value`.");
  });
  const images = listAt(json, "textures").map((texture) => memberOf(texture, "img"));
  return {
    custom: new Map(sliders),
    images: images.map((image) => (typeof image === "string" ? image : undefined)),
    isFloat32: memberOf(json, "float32Enabled") === true,
  };
}

function listAt(json: unknown, name: string): unknown[] {
  const list = memberOf(json, name) ?? [];
  if (Array.isArray(list)) return list;
  throw new TypeError(`\`${name}\` must be a list.`);
}

function memberOf(json: unknown, name: string): unknown {
  return new Map<string, unknown>(Object.entries(json ?? {})).get(name);
}
