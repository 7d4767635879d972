import type { LoadedFile } from "../assets/file";
import { decodeImage } from "../assets/images";
import { type TexelFormatName, isStorageFormat } from "../assets/texel-formats";
import type { Value } from "../language/program";
import type { Access, TextureType } from "../ops/types";
import { SourceError } from "../text/diagnostic";
import { at } from "../text/lists";
import { FLAG_CONTROL, type Option } from "./option";
import type { Texture } from "./resources";
import type { Binding } from "./scene";
import { type Choice, type Settings, guessed, readFlag, toOption, usual } from "./settings";
import { type Usage, valueIn } from "./usage";

const CONTENTS = { choices: ["pattern", "zeros"], extensions: ["png", "jpg", "jpeg"] };
const ACCESSES: Access[] = ["read", "write", "read_write"];
const SAMPLED_FORMATS: Record<string, TexelFormatName> = { u32: "rgba8uint", i32: "rgba8sint" };
/** The pattern's size. */
const SIZES: Record<GPUTextureViewDimension, readonly [number, number, number]> = {
  "1d": [256, 1, 1],
  "2d": [256, 256, 1],
  "2d-array": [256, 256, 4],
  cube: [128, 128, 6],
  "cube-array": [128, 128, 12],
  "3d": [32, 32, 32],
};

/** Throws a SourceError for a storage texture whose type WGSL does not have. */
export function reflectTexture(
  value: Value,
  type: TextureType,
  binding: Binding,
  usage: Usage,
  settings: Settings,
): { texture: Texture; options: Option[] } {
  const { name } = value;
  const storage = type.name.includes("storage") ? storageOf(value, type) : undefined;
  const dimension = dimensionOf(type);
  const isMultisampled = type.name.includes("multisampled");
  const isDepth = type.name.includes("depth");
  const isWritten = storage !== undefined && storage.access !== "read";

  const blank = isWritten ? "zeros" : "pattern";
  const content: Choice<Texture["content"]> =
    settings.given(name, (text) => readContent(text, settings)) ?? guessed(blank);
  const options = [toOption({ name, owner: name, label: "image", control: CONTENTS }, content)];
  let format = storage?.format ?? (isDepth ? "depth16unorm" : SAMPLED_FORMATS[type.texel]);
  if (!format) {
    const spec = { name: `${name}.srgb`, owner: name, label: "sRGB" };
    const srgb = settings.given(spec.name, readFlag) ?? usual(false);
    options.push(toOption({ ...spec, control: FLAG_CONTROL }, srgb));
    format = srgb.value ? "rgba8unorm-srgb" : "rgba8unorm";
  }

  // What is read texel by texel is most often an earlier pass over the same picture.
  const isCounted = usage
    .calls(/^texture(Load|Dimensions)$/)
    .some(({ operands }) => valueIn(at(operands, 0)) === value);
  const isFlat = dimension === "2d" || dimension === "2d-array";
  const [, , layers] = SIZES[dimension];
  const size: Texture["size"] =
    typeof content.value === "object"
      ? sizeOfImage(content.value, dimension)
      : isFlat && (storage ?? (isMultisampled || isCounted))
        ? ["width", "height", layers]
        : SIZES[dimension];
  const hasMips =
    !storage && !isMultisampled && dimension !== "1d" && type.name !== "texture_external";
  const samples = isMultisampled ? 4 : 1;
  const access = storage?.access;
  return {
    texture: {
      name,
      type,
      binding,
      dimension,
      format,
      access,
      samples,
      size,
      hasMips,
      content: content.value,
    },
    options,
  };
}

function readContent(text: string, settings: Settings): Texture["content"] {
  if (text === "pattern" || text === "zeros") return text;
  const file = settings.file(text);
  if (!file) throw new SyntaxError("A texture takes pattern, zeros, or an image's path in quotes.");
  decodeImage(file);
  return file;
}

/** An image is stretched to a cube's square faces, and shrunk to keep a volume small. */
function sizeOfImage(file: LoadedFile, dimension: GPUTextureViewDimension): Texture["size"] {
  const [{ width, height }, [, , depth]] = [decodeImage(file), SIZES[dimension]];
  if (dimension === "1d") return [width, 1, 1];
  if (dimension === "3d") return [Math.min(width, 256), Math.min(height, 256), depth];
  const side = Math.min(width, height, 1024);
  return dimension.startsWith("cube") ? [side, side, depth] : [width, height, depth];
}

function dimensionOf({ name }: TextureType): GPUTextureViewDimension {
  const dimensions = Object.keys(SIZES) as GPUTextureViewDimension[];
  return dimensions.find((dimension) => name.endsWith(dimension.replace("-", "_"))) ?? "2d";
}

function storageOf(
  { nameSyntax }: Value,
  { template: [format = "", given = ""] }: TextureType,
): { format: TexelFormatName; access: Access } {
  const access = ACCESSES.find((candidate) => candidate === given);
  if (access && isStorageFormat(format)) return { format, access };
  const fault = access
    ? `\`${format}\` is not a storage format`
    : `\`${given}\` is not an access mode`;
  throw new SourceError(`${fault}.`, nameSyntax.span);
}
