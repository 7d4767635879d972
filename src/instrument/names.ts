import { WORD } from "../dialects/words";
import type { Program } from "../language/program";
import { type Type, typeName } from "../ops/types";
import type { Edit } from "../text/edits";

/** What injected code needs of WGSL itself. A shader is free to declare any of these. */
const PREDECLARED = new RegExp(
  `^(${[
    "bool|[iuf]32|f16|(vec[234]|mat[234]x[234])[iufh]?|array|atomic|ptr",
    "function|private|workgroup|uniform|storage|read_write",
    "bitcast|all|min|select|clamp|atomic(Add|Load|Max|Or|Store)|textureStore|workgroup(Barrier|UniformLoad)",
  ].join("|")})$`,
);

/**
 * Keeps the user's names and ours apart. Ours all start with `lens_`. A name of theirs that does
 * too, or that hides something we need, is changed at every place where it is written.
 */
export class Names {
  private readonly hiding: ReadonlySet<string>;

  constructor(program: Program) {
    this.hiding = new Set(program.scope.ownNames().filter((name) => PREDECLARED.test(name)));
  }

  /** A name or an expression of the user's, as it reads in the instrumented text. */
  of(text: string): string {
    return text.replace(WORD, (word) =>
      this.hiding.has(word) || word.startsWith("lens_") ? `lens_user_${word}` : word,
    );
  }

  ofType(type: Type): string {
    if (type.kind === "struct") return this.of(type.name);
    if (type.kind !== "array") return typeName(type);
    return `array<${this.ofType(type.element)}, ${type.count ?? 1}>`;
  }

  /** `code` has its comments blanked. */
  edits(code: string): Edit[] {
    if (this.hiding.size === 0 && !code.includes("lens_")) return [];
    return [...code.matchAll(WORD)].flatMap(({ 0: word, index }) => {
      const text = this.of(word);
      return text === word ? [] : { start: index, end: index + word.length, text };
    });
  }
}
