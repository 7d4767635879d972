import { sizedType } from "../headless/contents";
import { ShaderFile, problemText } from "../headless/shader-file";
import { layoutOf, roundUp, scalarOffsets } from "../language/layout";
import { scalarCount } from "../ops/types";
import { isSizedLate } from "../scene/assignments";
import { bufferBytes, tableLength } from "../scene/buffers";
import { DEFAULT_CAMERA } from "../scene/camera";
import { inputText } from "../scene/input-text";
import { toComponents } from "../scene/inputs";
import { toJson } from "../scene/json";
import { pack, unpack } from "../scene/pack";
import { type Part, leavesOf, nameOf, wholeOf } from "../scene/paths";
import type { Moment, Variable } from "../scene/scene";
import { inputValue } from "../scene/values";
import { MAX_BUFFER_BYTES } from "../scene/variables";
import { LIMITS, pastLimit } from "../text/limits";
import { type Prepared, type ShaderRequest, prepare } from "../shader/prepare";
import { cached } from "../text/cached";
import { at } from "../text/lists";
import { loadedFile } from "./options";
import type { Memory } from "./place";

/** What a shader's variables hold, and the request that runs it with just that. */
export class State implements Memory {
  private readonly buffers = new Map<string, Uint8Array<ArrayBuffer>>();
  /** The inputs and tables that have been written to, with their scalars' offsets unless whole. */
  private readonly written = new Map<string, { leaf: Part; offsets?: Set<number> }>();
  private readonly leaves = new Map<string, Part[]>();
  private overrides: Readonly<Record<string, string>> = {};
  /** With the overrides as they are now, since one's default may depend on another. */
  file: ShaderFile;

  constructor(
    private readonly given: ShaderRequest,
    readonly moment: Moment,
  ) {
    this.file = new ShaderFile(prepare(given), moment);
  }

  get request(): ShaderRequest {
    const base = this.withOverrides(this.overrides);
    const [settings, files] = [[...(base.settings ?? [])], { ...base.files }];
    for (const [name, { leaf }] of this.written) {
      const bytes = this.bytesAt(leaf);
      const table = this.file.prepared.tables.find((own) => own.name === name);
      if (!table) {
        settings.push(`${name}=${valueText(leaf, bytes)}`);
        continue;
      }
      const { size } = layoutOf(sizedType(leaf.type, bytes.length));
      files[`<${name}>`] = loadedFile(bytes.subarray(0, size));
      settings.push(`${name}="<${name}>"`);
      // `pixels` is kept where it still holds, since the dispatch is inferred from it.
      const length = size / table.stride;
      const isSame = length === tableLength(table, this.moment);
      if (isSizedLate(leaf.type)) settings.push(`${name}.length=${isSame ? table.length : length}`);
    }
    return { ...base, settings, files };
  }

  /** What is still partly a guess, although the request has to give it whole. */
  partlyGuessed(entry: string): string[] {
    const names = [...this.written].flatMap(([name, { leaf, offsets }]) => {
      if (!offsets) return [];
      const count = scalarCount(sizedType(leaf.type, this.bytesAt(leaf).length));
      return [...(offsets.size < count ? [name] : []), `${name}.length`];
    });
    if (names.length === 0) return [];
    const unwritten = prepare({ ...this.withOverrides(this.overrides), entry });
    return new ShaderFile(unwritten, this.moment).guessed.filter((name) => names.includes(name));
  }

  bytesOf(variable: Variable): Uint8Array<ArrayBuffer> {
    const { prepared } = this.file;
    if (variable.space === "override") {
      const input = prepared.inputs.filter((own) => own.variable === variable.name);
      return pack(variable.type, inputValue(at(input, 0), this.moment));
    }
    return cached(this.buffers, variable.name, () =>
      startingBytes(prepared, variable, this.moment),
    );
  }

  bytesAt({ variable, offset }: Part): Uint8Array {
    return this.bytesOf(variable).subarray(offset);
  }

  write(part: Part, bytes: Uint8Array): void {
    const { variable, offset } = part;
    if (variable.space === "override") {
      this.setOverride(part, bytes);
      return;
    }
    const owner = this.leafAround(part);
    const leaves = owner ? [] : leavesOf(part);
    if (leaves.some(({ type }) => isSizedLate(type))) this.resize(part, offset + bytes.length);
    this.bytesOf(variable).set(bytes, offset);
    for (const leaf of leaves) this.written.set(nameOf(leaf), { leaf });
    if (!owner) return;
    const written = this.written.get(nameOf(owner)) ?? { leaf: owner, offsets: new Set() };
    for (const scalar of scalarOffsets(part.type, offset)) written.offsets?.add(scalar);
    this.written.set(nameOf(owner), written);
  }

  /** The input or table that this is only a piece of. */
  private leafAround(part: Part): Part | undefined {
    const { variable, offset } = part;
    const leaves = cached(this.leaves, variable.name, () => leavesOf(wholeOf(variable)));
    const leaf = leaves.findLast((own) => own.offset <= offset);
    return leaf && nameOf(part).startsWith(`${nameOf(leaf)}[`) ? leaf : undefined;
  }

  private resize(part: Part, end: number): void {
    const { variable, offset } = part;
    if (end > MAX_BUFFER_BYTES)
      throw new RangeError(pastLimit(`That value of \`${nameOf(part)}\``, LIMITS.storageBuffer));
    const resized = new Uint8Array(roundUp(Math.max(end, layoutOf(variable.type).size), 4));
    resized.set(this.bytesOf(variable).subarray(0, offset));
    this.buffers.set(variable.name, resized);
  }

  private setOverride(part: Part, bytes: Uint8Array): void {
    const name = nameOf(part);
    if (!unpack(part.type, bytes).every(Number.isFinite))
      throw new TypeError(`Cannot set \`${name}\`: an override takes a finite number.`);
    const overrides = { ...this.overrides, [name]: valueText(part, bytes) };
    const file = new ShaderFile(prepare(this.withOverrides(overrides)), this.moment);
    const error = file.problems.find(({ severity }) => severity === "error");
    if (error) throw new RangeError(`Cannot set \`${name}\`. ${problemText(error)}`);
    [this.overrides, this.file] = [overrides, file];
  }

  private withOverrides(overrides: Readonly<Record<string, string>>): ShaderRequest {
    const added = Object.entries(overrides).map(([name, value]) => `${name}=${value}`);
    return { ...this.given, settings: [...(this.given.settings ?? []), ...added] };
  }
}

function startingBytes(
  prepared: Prepared,
  variable: Variable,
  moment: Moment,
): Uint8Array<ArrayBuffer> {
  const camera = prepared.shader?.scene.camera ?? DEFAULT_CAMERA;
  return bufferBytes({ ...prepared, camera }, variable, moment).slice();
}

function valueText({ type }: Part, bytes: Uint8Array): string {
  const flat = unpack(type, bytes);
  if (type.kind === "scalar") return inputText(type, toComponents(type, flat));
  return JSON.stringify(toJson(type, flat));
}
