import { type FunctionCode, type Signature, type ValueType, type Wasm, unsigned } from "./encoding";

export interface Local {
  readonly index: number;
  readonly type: ValueType;
  readonly get: Wasm;
}

/** Where a jump lands: the end of a block or a branch, or the start of a loop. */
export interface Target {
  readonly depth: number;
}

const [BLOCK, LOOP, IF, ELSE, END, BR, BR_IF] = [0x02, 0x03, 0x04, 0x05, 0x0b, 0x0c, 0x0d];
const [LOCAL_GET, LOCAL_SET, NO_RESULT] = [0x20, 0x21, 0x40];

/** Collects one function's statements. Locals are reused, as an engine pays for each at every branch. */
export class FunctionWriter {
  readonly parameters: readonly Local[];
  readonly inUse = new Set<Local>();
  private readonly types: ValueType[] = [];
  private readonly spare: Record<ValueType, Local[]> = { i32: [], v128: [] };
  private readonly borrowed: Local[] = [];
  private readonly body: Wasm[] = [];
  private depth = 0;

  constructor(private readonly signature: Signature) {
    this.parameters = signature.parameters.map((type) => this.take(type));
  }

  /** A local with any value in it, until it is released. */
  take(type: ValueType = "v128"): Local {
    const local = this.spare[type].pop() ?? this.declare(type);
    this.inUse.add(local);
    return local;
  }

  release(local: Local): void {
    this.inUse.delete(local);
    this.spare[local.type].push(local);
  }

  /** A local that lasts until the end of the scope. */
  variable(value: Wasm, type: ValueType = "v128"): Local {
    const local = this.take(type);
    this.borrowed.push(local);
    this.set(local, value);
    return local;
  }

  /** Works a value out here, for use until the end of the scope. */
  hold(value: Wasm, type: ValueType = "v128"): Wasm {
    return this.variable(value, type).get;
  }

  scope(write: () => void): void {
    const outer = this.borrowed.length;
    write();
    for (const local of this.borrowed.splice(outer)) this.release(local);
  }

  emit(...statements: Wasm[]): void {
    this.body.push(statements);
  }

  set(local: Local, value: Wasm): void {
    this.emit(value, LOCAL_SET, unsigned(local.index));
  }

  block(write: (end: Target) => void): void {
    this.nest(BLOCK, write);
  }

  loop(write: (start: Target) => void): void {
    this.nest(LOOP, write);
  }

  when(condition: Wasm, then: (end: Target) => void, otherwise?: () => void): void {
    this.nest([condition, IF], (end) => {
      then(end);
      if (!otherwise) return;
      this.emit(ELSE);
      otherwise();
    });
  }

  jump({ depth }: Target, condition?: Wasm): void {
    this.emit(condition === undefined ? BR : [condition, BR_IF], unsigned(this.depth - depth));
  }

  finish(exportedAs?: string): FunctionCode {
    const locals = this.types.slice(this.parameters.length);
    return { ...this.signature, locals, body: this.body, exportedAs };
  }

  private declare(type: ValueType): Local {
    const index = this.types.push(type) - 1;
    return { index, type, get: [LOCAL_GET, unsigned(index)] };
  }

  private nest(opening: Wasm, write: (target: Target) => void): void {
    this.emit(opening, NO_RESULT);
    write({ depth: ++this.depth });
    this.depth--;
    this.emit(END);
  }
}
