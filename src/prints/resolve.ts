import type { Excerpt } from "../dialects/annotations";
import { placeOf, writtenText } from "../dialects/places";
import type { Source } from "../dialects/source";
import { hasSideEffect } from "../language/flow";
import { parseExpression } from "../language/parse";
import type { FunctionDeclaration, Program, Statement, Value } from "../language/program";
import { type ExpressionSyntax, samePlace, sameSyntax } from "../language/syntax";
import { requireListable } from "../language/type-limits";
import { childrenOf, rootsOf } from "../language/walk";
import { cached } from "../text/cached";
import { blankComments } from "../text/comments";
import { SourceError } from "../text/diagnostic";
import { at } from "../text/lists";
import type { Span } from "../text/span";
import { SpanIndex } from "../text/span-index";
import {
  placeAfterWrite,
  placeAtPoint,
  placeBefore,
  placeInPlace,
  snippetAt,
  typeOfPlacement,
} from "./place";
import type { Placement, Print } from "./print";
import {
  type Occurrence,
  type Site,
  counterOf,
  functionHeader,
  occurrencesIn,
  sitesIn,
} from "./sites";

/** One expression of an annotation. With no text, it is a bare `@print`. */
export interface PrintRequest extends Excerpt {
  /** Where the annotation's comment starts. */
  readonly offset: number;
  readonly ownLine: boolean;
  /** The text before linking changed a name in it. */
  readonly written?: string;
  /** Set if it is written in no file. */
  readonly place?: { readonly file: string; readonly line: number };
}

/** What an annotation belongs to. */
type Owner =
  | { readonly kind: "statements"; readonly sites: readonly Site[] }
  | { readonly kind: "header" | "point"; readonly within: FunctionDeclaration }
  | { readonly kind: "module" };

type Bare = [code: string, placement: Placement, written: string];

/** `x#2` is the second `x` on the annotation's line. */
const NUMBERED = /^(.*?)(?<!\s)\s*#(\d+)$/;

/** Decides which value each print shows. The rules are in docs/printing.md. */
export class PrintResolver {
  private readonly functions: SpanIndex<FunctionDeclaration>;
  private readonly globals: SpanIndex<Value>;
  private readonly sites = new Map<FunctionDeclaration, SpanIndex<Site>>();
  /** The latest stretch with no code, which a long run of annotations shares. */
  private gap = { start: 0, end: 0 };

  constructor(
    private readonly program: Program,
    private readonly source: Source,
  ) {
    this.functions = new SpanIndex(source.lines, program.functions);
    this.globals = new SpanIndex(source.lines, program.globals);
  }

  resolve(request: PrintRequest): Print[] {
    const line = this.source.lines.lineAt(request.offset);
    const within = this.functionAt(request, line);
    const owner = this.ownerOf(request, line, within);
    const place = request.place ?? placeOf(this.source, request.span);
    const print = (code: string, placement: Placement, expression: string): Print => {
      const type = typeOfPlacement(placement);
      requireListable(type, request);
      return {
        file: place.file,
        line: place.line,
        ...(place.file !== this.source.file && { isElsewhere: true }),
        expression,
        code,
        type,
        span: request.span,
        placement,
        within,
      };
    };
    if (request.text === "") {
      return this.placeBare(request, line, owner).map((bare) => print(...bare));
    }
    const [, text, number] = NUMBERED.exec(request.text) ?? [];
    const { written = request.text } = request;
    if (!text) return [print(request.text, this.place(request, owner), written)];
    const placement = this.placeNumbered({ ...request, text }, Number(number), line);
    return [print(text, placement, written.replace(NUMBERED, "$1"))];
  }

  /** Every occurrence that starts on a line, from left to right. */
  occurrencesOn(line: number): Occurrence[] {
    const { lines } = this.source;
    return this.sitesOn(line)
      .flatMap(occurrencesIn)
      .filter(({ syntax }) => lines.lineAt(syntax.span.start) === line);
  }

  /** Every statement that has some of its own text on a line. */
  sitesOn(line: number): Site[] {
    return this.functions.on(line).flatMap((within) => this.sitesOf(within).on(line));
  }

  /** The code of a span on one line, fit to stand in an annotation. */
  textOf({ start, end }: Span): string {
    return this.source.code.slice(start, end).replace(/\s+/g, " ");
  }

  /** As `textOf`, but as the user wrote it. */
  writtenAt(span: Span): string {
    return blankComments(writtenText(this.source, span)).replace(/\s+/g, " ");
  }

  private place(request: PrintRequest, owner: Owner): Placement {
    switch (owner.kind) {
      case "module":
        return {
          kind: "start",
          value: snippetAt(request, { scope: this.program.scope, offset: 0 }),
        };
      case "header":
        return placeAtPoint(request, owner.within.body, 0);
      case "point":
        return placeAtOffset({ ...request, offset: this.pointOf(request) }, owner.within.body);
      case "statements":
        return placeOnStatements(request, owner.sites);
    }
  }

  /** Between `else`, `continuing` or a case's selectors and their `{`, the point is just inside. */
  private pointOf({ offset }: PrintRequest): number {
    const { code } = this.source;
    if (offset < this.gap.start || offset >= this.gap.end) {
      const start = code.slice(0, offset).trimEnd().length;
      this.gap = { start, end: offset + code.slice(offset).search(/\S|$/) };
    }
    const { start, end } = this.gap;
    return code[end] === "{" && !/[;{}]/.test(code.charAt(start - 1)) ? end + 1 : offset;
  }

  private placeNumbered(request: PrintRequest, number: number, line: number): Placement {
    const syntax = parseExpression(request.text, request.span);
    const matches = this.occurrencesOn(line).filter((found) => sameSyntax(found.syntax, syntax));
    const occurrence = matches[number - 1];
    if (!occurrence)
      throw new SourceError(`This line has no \`${request.text}\` number ${number}.`, request.span);
    return placeOccurrence(request, occurrence);
  }

  private placeBare(request: PrintRequest, line: number, owner: Owner): Bare[] {
    let placed: Bare[] = [];
    if (owner.kind === "statements") {
      const subject = subjectOf(at(owner.sites, owner.sites.length - 1));
      if (subject) {
        const [text, written] = [
          this.textOf(subject.syntax.span),
          this.writtenAt(subject.syntax.span),
        ];
        placed = [[text, placeOccurrence({ ...request, text }, subject), written]];
      }
    } else if (owner.kind !== "point") {
      const values = owner.kind === "module" ? this.globals.on(line) : owner.within.parameters;
      const printable = values.filter(
        ({ type }) => values.length === 1 || !["texture", "sampler"].includes(type.kind),
      );
      placed = printable.map(({ name, nameSyntax }) => [
        name,
        this.place({ ...request, text: name }, owner),
        this.writtenAt(nameSyntax.span),
      ]);
    }
    if (placed.length > 0) return placed;
    throw new SourceError(
      "Nothing on this line has a value. Name one, as in `@print x`.",
      request.span,
    );
  }

  private functionAt(request: PrintRequest, line: number): FunctionDeclaration | undefined {
    return this.functions.on(line).findLast(({ span }) => this.holds(span, request, line));
  }

  private ownerOf(
    request: PrintRequest,
    line: number,
    within: FunctionDeclaration | undefined,
  ): Owner {
    if (!within) return { kind: "module" };
    const spanning = this.sitesOf(within)
      .on(line)
      .filter(({ span }) => this.holds(span, request, line));
    // Where statements share the header's line, the header keeps only its parameters.
    const isForHeader =
      spanning.length === 0 ||
      request.text === "" ||
      within.parameters.some(({ name }) => name === request.text);
    if (isForHeader && this.holds(functionHeader(within), request, line)) {
      return { kind: "header", within };
    }
    const starting = spanning.filter(({ span }) => this.source.lines.lineAt(span.start) === line);
    const outermost = Math.min(...starting.map(({ depth }) => depth));
    const sites =
      starting.length > 0
        ? starting.filter(({ depth }) => depth === outermost)
        : spanning.slice(-1);
    return sites.length > 0 ? { kind: "statements", sites } : { kind: "point", within };
  }

  private sitesOf(within: FunctionDeclaration): SpanIndex<Site> {
    return cached(this.sites, within, () => new SpanIndex(this.source.lines, sitesIn(within.body)));
  }

  private holds(span: Span, { offset, ownLine }: PrintRequest, line: number): boolean {
    return ownLine ? span.start < offset && offset < span.end : this.touches(span, line);
  }

  private touches({ start, end }: Span, line: number): boolean {
    return start <= this.source.lines.end(line) && end >= this.source.lines.start(line);
  }
}

export function placeOccurrence(asked: Excerpt, occurrence: Occurrence): Placement {
  return occurrence.role === "read"
    ? placeInPlace(asked, [occurrence])
    : placeAfterWrite(asked, occurrence);
}

/** Of several statements on a line, the last that mentions the expression has it. */
function placeOnStatements(request: PrintRequest, sites: readonly Site[]): Placement {
  const syntax = parseExpression(request.text, request.span);
  for (const site of sites.toReversed()) {
    const occurrences = occurrencesIn(site);
    const written = occurrences.find(({ role, syntax: place }) =>
      role === "target" ? isPartOf(syntax, place) : role === "whole" && samePlace(syntax, place),
    );
    if (written) return placeAfterWrite(request, written);
    const reads = occurrences.filter(
      (found) => found.role === "read" && sameSyntax(found.syntax, syntax),
    );
    const [first] = reads;
    if (first) return placeInPlace(request, hasSideEffect(at(first.chain, 0)) ? reads : [first]);
  }
  const site = at(sites, sites.length - 1);
  const { statement } = site;
  if (statement.kind === "loop" && mentions(syntax, counterOf(statement)?.name)) {
    return placeAtPoint(request, statement.body, 0);
  }
  const runsOn = ["declare", "assign", "call", "const_assert"].includes(statement.kind);
  return runsOn ? placeAtPoint(request, site.block, site.index + 1) : placeBefore(request, site);
}

function placeAtOffset(request: PrintRequest, statement: Statement): Placement {
  const { offset, span } = request;
  const children = childrenOf(statement);
  const before = children.findLast((child) => child.span.start < offset);
  if (before && offset < before.span.end) return placeAtOffset(request, before);
  if (statement.kind === "block") {
    return placeAtPoint(request, statement, before ? children.lastIndexOf(before) + 1 : 0);
  }
  if (statement.kind === "switch" || before?.kind !== "block")
    throw new SourceError("No code runs between the cases of a `switch`.", span);
  // After an arm of an `if`, or after `continuing`, control has just left that block.
  return placeAtPoint(request, before, before.statements.length);
}

/** What a bare `@print` shows: what is declared or assigned, or else what is tested or returned. */
function subjectOf(site: Site): Occurrence | undefined {
  const occurrences = occurrencesIn(site);
  const [root] = rootsOf(site.statement);
  return (
    occurrences.find(({ role }) => role === "target") ??
    occurrences.find(({ chain }) => chain[0] === root && root?.type.kind !== "void")
  );
}

function isPartOf(part: ExpressionSyntax, whole: ExpressionSyntax): boolean {
  const [base] = part.operands;
  const isAccess = part.kind === "index" || part.kind === "member";
  return samePlace(part, whole) || (isAccess && base !== undefined && isPartOf(base, whole));
}

function mentions(syntax: ExpressionSyntax, name: string | undefined): boolean {
  return (
    (syntax.kind === "name" && syntax.text === name) ||
    syntax.operands.some((operand) => mentions(operand, name))
  );
}
