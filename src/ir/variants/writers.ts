import { at } from "../../text/lists";
import type { Code, Instruction } from "../code";
import { Rewriter } from "./rewriter";

/**
 * A compute stage that also notes who stores each texel of a texture. It takes the invocation's
 * number, from 1, as a last parameter, and has two more memories. The first has two words for each
 * texel: its last writer, and whether it had another. The second has each invocation's result, if any.
 */
export function withWriters(code: Code, texture: number): Code {
  return new WriterNotes(code, texture).finish();
}

class WriterNotes extends Rewriter {
  private readonly invocation = this.slot("u32");

  constructor(
    code: Code,
    private readonly texture: number,
  ) {
    super(code);
  }

  finish(): Code {
    const { code, invocation, scalars, constants } = this;
    const { span } = at(code.memories, this.texture);
    const memory = code.memories.length + 1;
    const last = this.collect(() => {
      const offset = this.apply("mul", invocation, this.constant(code.result.length));
      for (const [base, from] of code.result.entries())
        this.emit({ kind: "write", memory, base, offset, from });
    });
    const added = ["writers", "results"].map((name) => ({ kind: "storage", name, span }) as const);
    const body = [...this.rewritten(code.body), ...last];
    const parameters = [...code.parameters, invocation];
    return {
      ...code,
      scalars,
      constants,
      parameters,
      result: [],
      memories: [...code.memories, ...added],
      body,
    };
  }

  protected rewrite(instruction: Instruction): void {
    this.keep(instruction);
    if (instruction.kind !== "put" || instruction.memory !== this.texture) return;
    const { invocation } = this;
    const place = {
      memory: this.code.memories.length,
      offset: this.apply("mul", instruction.texel, this.constant(2)),
    };
    const old = this.slot("u32");
    this.emit({
      kind: "atomic",
      operation: "exchange",
      to: old,
      from: invocation,
      base: 0,
      ...place,
    });
    const hasRival = this.apply(
      "and",
      this.apply("ne", old, this.constant(0)),
      this.apply("ne", old, invocation),
    );
    this.when(hasRival, { kind: "write", from: this.constant(1), base: 1, ...place });
  }
}
