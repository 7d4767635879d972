import { fromWord } from "../ops/words";
import type { PixelReport } from "../scene/results";
import type { Texture } from "../scene/resources";
import type { ComputeScene, Pixel, Rectangle } from "../scene/scene";
import { textureSize } from "../scene/texels";
import { at } from "../text/lists";
import { type Contents, contentsOf, freshTexels } from "./bindings";
import { Dispatch, type Writers } from "./dispatch";
import { type Canvas, type Outcome, type Work, blankCanvas, cropped, frameOf } from "./frame";
import { type Allowance, markedCode } from "./marks";
import { type Setting, type Stage, emptyReport, inOrder, stageOf } from "./stage";

/** One frame of a compute scene, whose picture is a storage texture. */
export class Computing {
  readonly dispatch: Dispatch;
  stage?: Stage;
  private readonly picture: Texture | undefined;
  private writers?: Writers;

  constructor(private readonly setting: Setting<ComputeScene>) {
    const { textures, picture } = setting.scene;
    this.dispatch = new Dispatch(setting);
    this.picture = textures.find(({ name }) => name === picture);
  }

  *run(): Work<Outcome> {
    const { setting, dispatch } = this;
    const stage = (this.stage = stageOf(setting, setting.scene.entry));
    for (let group = 0; group < dispatch.groupCount; group++) {
      dispatch.run(stage, group);
      yield (group + 1) / dispatch.groupCount;
    }
    const left = contentsOf(stage.code, stage.shading);
    const cappedLoops = inOrder(stage.shading.capped);
    return { left, crop: (region) => frameOf(this.crop(left, region), cappedLoops) };
  }

  *probe({ left }: Outcome, [x, y]: Pixel): Work<PixelReport> {
    const texel = this.texelAt(x, y);
    const unwritten = emptyReport(this.setting.prints);
    if (texel === undefined) return { ...unwritten, color: null };
    const color = this.colorsIn(left)(texel);
    const writer = (this.writers ??= yield* this.dispatch.findWriters()).writerOf(texel);
    return writer
      ? { ...this.dispatch.report(writer.invocation), color, writer }
      : { ...unwritten, color };
  }

  /** Each pixel has the mark of the invocation that stored it. */
  *marks(isAllowed: Allowance): Work<Uint8Array> {
    const { width, height } = this.setting.moment;
    const marks = new Uint8Array(width * height);
    if (!this.picture) return marks;
    const writers = yield* this.dispatch.findWriters(markedCode(this.setting, isAllowed));
    const size = textureSize(this.picture, this.setting.moment);
    for (let y = 0; y < Math.min(height, size.height); y++) {
      for (let x = 0; x < Math.min(width, size.width); x++)
        marks[y * width + x] = writers.resultAt(y * size.width + x);
    }
    return marks;
  }

  private crop(left: Contents, region: Rectangle): Canvas {
    const { picture, setting } = this;
    if (!picture) return blankCanvas(region);
    const { width, height } = textureSize(picture, setting.moment);
    const words = left.get(picture.name) ?? freshTexels(picture, setting.moment);
    const texels = words.subarray(0, width * height * 4);
    const { buffer, byteOffset, length } = texels;
    const pixels =
      picture.type.texel === "f32"
        ? new Float32Array(buffer, byteOffset, length)
        : new Float32Array(
            picture.type.texel === "i32" ? new Int32Array(buffer, byteOffset, length) : texels,
          );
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

  private colorsIn(left: Contents): (texel: number) => number[] {
    const { picture } = this;
    if (!picture) return () => [];
    const words = left.get(picture.name) ?? freshTexels(picture, this.setting.moment);
    return (texel) =>
      [0, 1, 2, 3].map((channel) => fromWord(at(words, texel * 4 + channel), picture.type.texel));
  }
}
