import type { Source } from "../dialects/source";
import { WORD } from "../dialects/words";
import { Names } from "../instrument/names";
import type { Program } from "../language/program";
import { blankComments } from "../text/comments";
import { SourceError } from "../text/diagnostic";
import type { Edit } from "../text/edits";

const CALLED = /(?<![.@\w])[a-z]\w*(?=[(<])/g;
const SET_ASIDE = "lens_user_";

/**
 * A host names overrides and entry points, so here it is our names that give way: if the user has any
 * that start with `lens_`, ours get another prefix. A name that hides a builtin of ours is changed.
 */
export class ExportNames extends Names {
  private readonly hidingOurs: ReadonlySet<string>;
  private readonly prefix: string;

  /** Throws a SourceError if a name that a host may use would have to change. */
  constructor(
    program: Program,
    private readonly source: Source,
    routines: string,
  ) {
    super(program);
    const called = new Set(["select", ...(blankComments(routines).match(CALLED) ?? [])]);
    this.hidingOurs = new Set(program.scope.ownNames().filter((name) => called.has(name)));
    let number = 1;
    const prefix = (): string => `lens${number > 1 ? number : ""}_`;
    while (new RegExp(`\\b${prefix()}`).test(source.code)) number++;
    this.prefix = prefix();

    const lost = [
      ...program.functions.filter(({ stage }) => stage),
      ...program.globals.filter(
        ({ kind, overrideId }) => kind === "override" && overrideId === undefined,
      ),
    ].find(({ name }) => this.finish(this.of(name)) !== name);
    if (lost) {
      const message = `\`${lost.name}\` hides a builtin that the export needs, and a host may know it by that name. Rename it.`;
      throw new SourceError(message, lost.nameSyntax.span);
    }
  }

  override of(text: string): string {
    return text.replace(WORD, (word) =>
      this.hidingOurs.has(word) ? SET_ASIDE + word : super.of(word),
    );
  }

  /** Comments are set aside too, so that `finish` leaves them as they were. */
  override edits(code: string): Edit[] {
    const inComments = super
      .edits(this.source.text)
      .filter(({ start, text }) => code[start] === " " && text.startsWith(`${SET_ASIDE}lens_`));
    return [...super.edits(code), ...inComments].filter(({ end }) => end <= code.length);
  }

  /** The last step, over the whole text: the user's names come back, and ours get their prefix. */
  finish(text: string): string {
    return text.replace(WORD, (word) => {
      if (word.startsWith(`${SET_ASIDE}lens_`)) return word.slice(SET_ASIDE.length);
      return word.replace(/^lens_/, this.prefix);
    });
  }
}
