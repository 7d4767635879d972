import { type Type, typeName } from "../../ops/types";

/** The uniform that holds a previewed function's inputs, as it is being put together. */
export class Arguments {
  /** Each is `NAME = VALUE`, and is what a member has unless the user sets it. */
  readonly presets: string[] = [];
  private readonly members = new Map<string, Type>();

  constructor(readonly name: string) {}

  /** Gives the WGSL that reads it. With no value, one is guessed as for any input. */
  add(wanted: string, type: Type, value?: string): string {
    let member = wanted;
    for (let count = 2; this.members.has(member); count++) member = `${wanted}_${count}`;
    const path = `${this.name}.${member}`;
    // A uniform cannot hold a bool.
    const isBool = "scalar" in type && type.scalar === "bool";
    this.members.set(member, isBool ? { ...type, scalar: "u32" } : type);
    if (isBool) value ??= type.kind === "vector" ? `vec${type.size}u()` : "0";
    if (value) this.presets.push(`${path} = ${value}`);
    return isBool ? `${typeName(type)}(${path})` : path;
  }

  /** None if there are no inputs. */
  declarations(struct: string, binding: number): string[] {
    const members = [...this.members].map(([name, type]) => `${name}: ${typeName(type)}`);
    if (members.length === 0) return [];
    return [
      `struct ${struct} { ${members.join(", ")} }`,
      `@group(0) @binding(${binding}) var<uniform> ${this.name}: ${struct};`,
    ];
  }
}
