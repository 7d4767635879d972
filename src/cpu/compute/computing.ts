import { lastingWrites } from "../../ir/effects";
import type { ScalarKind } from "../../ops/primitive";
import { fromWord } from "../../ops/words";
import { pictureOf } from "../../scene/dispatch";
import type { Texture } from "../../scene/resources";
import type { PixelReport, Report } from "../../scene/results";
import type { ComputeScene, InvocationId, Pixel, Rectangle } from "../../scene/scene";
import { textureSize } from "../../scene/texels";
import { type Turn, globalIdOf, idIn, turnOf } from "../../scene/turns";
import { at, times } from "../../text/lists";
import { type Contents, freshTexels } from "../bindings";
import { type Canvas, type Outcome, blankCanvas, cropped, frameOf } from "../frame";
import { type Allowance, markedCode } from "../marks";
import { type Setting, codeOf, emptyReport, inOrder } from "../stage";
import type { Work } from "../work";
import { Dispatch, type Writers } from "./dispatch";
import { Sequence } from "./sequence";

/** One frame of a compute scene, whose picture is a storage texture. */
export class Computing {
  readonly sequence: Sequence;
  private readonly picture: Texture | undefined;
  private readonly writers = new Map<Turn, Writers>();

  constructor(readonly setting: Setting<ComputeScene>) {
    this.sequence = new Sequence(setting);
    this.picture = pictureOf(setting.scene);
  }

  /** The turns that may store a texel of the picture, in order. */
  get painters(): Turn[] {
    return this.sequence.turns.filter((turn) => this.stores(turn));
  }

  *run(): Work<Outcome> {
    const { contents: left, capped } = yield* this.sequence.run();
    return { left, crop: (region) => frameOf(this.crop(left, region), inOrder(capped)) };
  }

  *probe({ left }: Outcome, [x, y]: Pixel): Work<PixelReport> {
    const texel = this.texelAt(x, y);
    const unwritten = emptyReport(this.setting.prints);
    if (texel === undefined) return { ...unwritten, color: null };
    const color = this.colorAt(left, texel);
    for (const turn of this.painters.reverse()) {
      const writers = yield* this.writersIn(turn);
      const writer = writers.writerOf(texel);
      if (!writer) continue;
      const invocation = idIn(this.setting.scene, turn, globalIdOf(writer.invocation));
      return { ...(yield* this.report(invocation)), color, writer: { ...writer, invocation } };
    }
    return { ...unwritten, color };
  }

  /** An invocation that this frame does not run has no hits. */
  *report(id: InvocationId): Work<Report> {
    const turn = turnOf(this.setting.scene, id);
    if (!turn || !this.sequence.turns.includes(turn)) return emptyReport(this.setting.prints);
    return (yield* this.dispatchOf(turn)).report(globalIdOf(id));
  }

  /** Each pixel has the mark of the invocation that stored it last. */
  *marks(isAllowed: Allowance): Work<Uint8Array> {
    const { width, height } = this.setting.moment;
    const marks = new Uint8Array(width * height);
    if (!this.picture) return marks;
    const size = textureSize(this.picture, this.setting.moment);
    for (const [place, turn] of this.painters.entries()) {
      const { setting } = yield* this.sequence.before(turn);
      const writers = yield* new Dispatch(setting).findWriters(markedCode(setting, isAllowed));
      for (let y = 0; y < Math.min(height, size.height); y++) {
        for (let x = 0; x < Math.min(width, size.width); x++) {
          const texel = y * size.width + x;
          if (place === 0 || writers.writerOf(texel))
            marks[y * width + x] = writers.resultAt(texel);
        }
      }
    }
    return marks;
  }

  private *writersIn(turn: Turn): Work<Writers> {
    let writers = this.writers.get(turn);
    if (!writers) {
      const dispatch = yield* this.dispatchOf(turn);
      this.writers.set(turn, (writers = yield* dispatch.findWriters()));
    }
    return writers;
  }

  private *dispatchOf(turn: Turn): Work<Dispatch> {
    return new Dispatch((yield* this.sequence.before(turn)).setting);
  }

  /** Many a pass names the picture only to measure it. */
  private stores({ scene }: Turn): boolean {
    const code = codeOf(this.setting.program, scene, scene.entry);
    return lastingWrites(code).some((memory) => code.memories[memory]?.name === scene.picture);
  }

  private crop(left: Contents, region: Rectangle): Canvas {
    const { picture, setting } = this;
    if (!picture) return blankCanvas(region);
    const { width, height } = textureSize(picture, setting.moment);
    const words = this.wordsOf(picture, left);
    const length = width * height * 4;
    const pixels = asFloats(words.subarray(0, length), picture.type.texel);
    const drawn = new Uint8Array(width * height).fill(1);
    const whole = { region: { x: 0, y: 0, width, height }, pixels, drawn };
    // A large picture is not copied if nothing else will be made from its words.
    const isSpare = left.has(picture.name) && !setting.scene.keeps && length === words.length;
    const isAll =
      region.x === 0 && region.y === 0 && region.width === width && region.height === height;
    return isSpare && isAll ? whole : cropped(whole, region);
  }

  private texelAt(x: number, y: number): number | undefined {
    if (!this.picture) return undefined;
    const { width, height } = textureSize(this.picture, this.setting.moment);
    return x < width && y < height ? y * width + x : undefined;
  }

  private colorAt(left: Contents, texel: number): number[] {
    const { picture } = this;
    if (!picture) return [];
    const words = this.wordsOf(picture, left);
    return times(4, (channel) => fromWord(at(words, texel * 4 + channel), picture.type.texel));
  }

  private wordsOf(picture: Texture, left: Contents): Uint32Array {
    return left.get(picture.name) ?? freshTexels(picture, this.setting.moment);
  }
}

/** Words that are floats already are not copied. */
function asFloats(words: Uint32Array, texel: ScalarKind): Float32Array {
  const { buffer, byteOffset, length } = words;
  if (texel === "f32") return new Float32Array(buffer, byteOffset, length);
  return new Float32Array(texel === "i32" ? new Int32Array(buffer, byteOffset, length) : words);
}
