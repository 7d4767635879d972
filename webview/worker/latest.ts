import type { Shader } from "../../src/shader/prepare";

/** Keeps what was made for the frame last asked about, since questions come about one at a time. */
export class Latest<Value> {
  private kept?: { readonly shader: Shader; readonly key: string; readonly value: Value };

  /** `frame` is plain data that tells this frame from the shader's others. */
  of(shader: Shader, frame: unknown, make: () => Value): Value {
    const key = JSON.stringify(frame);
    if (this.kept?.shader !== shader || this.kept.key !== key)
      this.kept = { shader, key, value: make() };
    return this.kept.value;
  }
}
