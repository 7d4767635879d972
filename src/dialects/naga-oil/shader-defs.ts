import { SourceError } from "../../text/diagnostic";
import type { Span } from "../../text/span";
import type { Linking } from "../dialect";
import { readDirectives } from "./directives";

/** The values that conditions and `#NAME` read: the host's, under the shader's own `#define`s. */
export class ShaderDefs {
  private readonly own = new Map<string, string>();

  /** As in naga_oil, a `#define` holds everywhere, wherever it stands and in whichever branch. */
  constructor(private readonly linking: Linking) {
    for (const { keyword, argument } of readDirectives(linking.root)) {
      const [, name, value] = /^\s+(\p{XID_Continue}+)\s*(.*)$/u.exec(argument) ?? [];
      if (keyword === "define" && name) this.own.set(name, value?.length ? value : "true");
    }
  }

  has(name: string): boolean {
    return this.own.has(name) || this.linking.condition(name);
  }

  isGiven(name: string): boolean {
    return this.own.has(name) || this.linking.defines.has(name);
  }

  /** Whether a `#define` gives it, and no `@define`. */
  isOnlyOwn(name: string): boolean {
    return this.own.has(name) && !this.linking.defines.has(name);
  }

  /** Throws a SourceError at `span` if there is none. */
  value(name: string, span: Span): string {
    const value = this.own.get(name) ?? this.linking.value(name);
    if (value !== undefined) return value;
    const advice = `Add \`// @define ${name} = VALUE\`.`;
    throw new SourceError(
      `\`${name}\` is a shader def that the host would supply. ${advice}`,
      span,
    );
  }

  /** For a comparison with `true` or `false`, which a checkbox can answer. */
  flagOrValue(name: string): string {
    const { linking } = this;
    const value = this.own.get(name);
    if (value !== undefined) return value;
    return linking.condition(name) ? (linking.defines.get(name) ?? "true") : "false";
  }
}
