import { sizedType } from "../headless/contents";
import { layoutOf } from "../language/layout";
import { elementOf } from "../ops/types";
import { toJson } from "../scene/json";
import { unpack } from "../scene/pack";
import { type Part, childOf, nameOf } from "../scene/paths";
import { times } from "../text/lists";
import { encode } from "./encode";
import type { Value } from "./wgsl-lens";

/** Where variables' bytes are kept. */
export interface Memory {
  /** From the part's first byte to the end of its variable. */
  bytesAt(part: Part): Uint8Array;
  /** Does all of it, or throws. */
  write(part: Part, bytes: Uint8Array): void;
}

/**
 * A variable, or a part of one, as a caller holds it. As with plain objects, what was read before
 * an assignment keeps its old value, so that two elements can be swapped.
 */
export class Place {
  private readonly children = new Map<number, Place>();
  private former?: Uint8Array;

  constructor(
    private readonly memory: Memory,
    readonly part: Part,
    private readonly parent?: Place,
  ) {}

  /** How many members or elements it has. */
  get count(): number {
    const { type } = this.part;
    if (type.kind === "struct") return type.members.length;
    const element = elementOf(type);
    if (!element) return 0;
    return element.count ?? elementOf(sizedType(type, this.bytes.length))?.count ?? 0;
  }

  get value(): Value {
    const { bytes } = this;
    const type = sizedType(this.part.type, bytes.length);
    return toJson(type, unpack(type, bytes), Number) as Value;
  }

  child(index: number): Place {
    const known = this.children.get(index);
    if (known) return known;
    const part = childOf(this.part, index);
    if (!part) throw new RangeError(`\`${nameOf(this.part)}\` has no part ${index}.`);
    const child = new Place(this.memory, part, this);
    if (part.type.kind !== "scalar") this.children.set(index, child);
    return child;
  }

  /** Gives the place that holds the new value. This one keeps the old. */
  assign(value: unknown): Place {
    const { memory, part, parent } = this;
    if (this.isReplaced) {
      throw new TypeError(
        `Cannot set \`${nameOf(part)}\` through a value that has since been replaced. Read it from the shader again.`,
      );
    }
    const encoded = encode(part.type, value, nameOf(part));
    const { bytes } = this;
    const former = bytes.slice(0, layoutOf(sizedType(part.type, bytes.length)).size);
    memory.write(part, encoded);
    this.former = former;
    return new Place(memory, part, parent);
  }

  assignChild(index: number, value: unknown): void {
    this.child(index).assign(value);
    this.children.delete(index);
  }

  /** What directly holds a part within this one, and its index there. */
  find(wanted: Part): { owner: Place; index: number } | undefined {
    const keys = nameOf(wanted).slice(nameOf(this.part).length);
    const [, key] = /^[.[]([^.[\]]+)/.exec(keys) ?? [];
    const index = key === undefined ? undefined : this.indexOf(key);
    if (index === undefined) return undefined;
    const child = this.child(index);
    return nameOf(child.part) === nameOf(wanted) ? { owner: this, index } : child.find(wanted);
  }

  /** Of a member's name, an element's index or a component's letter. */
  indexOf(key: string): number | undefined {
    const { type } = this.part;
    let index = /^(0|[1-9]\d*)$/.test(key) ? Number(key) : -1;
    if (type.kind === "struct") index = type.members.findIndex(({ name }) => name === key);
    if (type.kind === "vector" && /^[xyzwrgba]$/.test(key)) index = "xyzwrgba".indexOf(key) % 4;
    return index >= 0 && index < this.count ? index : undefined;
  }

  get keys(): string[] {
    const { type } = this.part;
    return type.kind === "struct"
      ? type.members.map(({ name }) => name)
      : times(this.count, String);
  }

  private get isReplaced(): boolean {
    return this.former !== undefined || (this.parent?.isReplaced ?? false);
  }

  private get bytes(): Uint8Array {
    const { parent, part } = this;
    if (this.former) return this.former;
    return parent
      ? parent.bytes.subarray(part.offset - parent.part.offset)
      : this.memory.bytesAt(part);
  }
}
