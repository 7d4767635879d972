/**
 * A value with its byte arrays set apart. A shader is sent at every keystroke, and the images and
 * meshes in it should travel once.
 */
export interface Parcel {
  readonly json: string;
  /** Each array in the value. Its bytes are left out if the parcel before this one had them. */
  readonly arrays: readonly { readonly id: number; readonly bytes?: Uint8Array }[];
}

/** No WGSL name has a space, so no key of the user's can be taken for this. */
const REFERENCE = "byte array";

export class Packer {
  private sent: readonly { readonly id: number; readonly bytes: Uint8Array }[] = [];
  private nextId = 0;

  pack(value: unknown): Parcel {
    const held: { id: number; bytes: Uint8Array }[] = [];
    const json = JSON.stringify(value, (_, part: unknown) => {
      if (!(part instanceof Uint8Array)) return part;
      const known = [...held, ...this.sent].find(({ bytes }) => sameBytes(bytes, part));
      const array = known ?? { id: this.nextId++, bytes: part };
      if (!held.includes(array)) held.push(array);
      return { [REFERENCE]: array.id };
    });
    const arrays = held.map((array) => (this.sent.includes(array) ? { id: array.id } : array));
    this.sent = held;
    return { json, arrays };
  }

  /** For when the other end may have been rebuilt. */
  forget(): void {
    this.sent = [];
  }
}

export class Unpacker {
  private held = new Map<number, Uint8Array | undefined>();

  /** Undefined for a parcel that was meant for an earlier unpacker. */
  unpack({ json, arrays }: Parcel): unknown {
    this.held = new Map(arrays.map(({ id, bytes }) => [id, bytes ?? this.held.get(id)]));
    if ([...this.held.values()].includes(undefined)) return undefined;
    if (arrays.length === 0) return JSON.parse(json);
    return JSON.parse(json, (_, part: unknown) =>
      typeof part === "object" && part !== null && REFERENCE in part
        ? this.held.get(Number(part[REFERENCE]))
        : part,
    );
  }
}

function sameBytes(a: Uint8Array, b: Uint8Array): boolean {
  if (a.length !== b.length) return false;
  if (a.buffer === b.buffer && a.byteOffset === b.byteOffset) return true;
  for (let index = 0; index < a.length; index++) if (a[index] !== b[index]) return false;
  return true;
}
