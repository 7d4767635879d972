import * as wesl from "wesl/core";
import { disguised } from "../../language/parse-disguise";
import { cached } from "../../text/cached";
import { lastFrom } from "../../text/lists";
import { Recent } from "../../text/recent";

export interface Extent {
  readonly start: number;
  readonly end: number;
}

/** A name or a path, as it is spelled at one place. */
export interface Mention extends Extent {
  readonly spelling: string;
}

/** A parameter, or a name that a function declares. */
export interface Local {
  readonly name: string;
  /** Its declaration, and then each use. */
  readonly mentions: Extent[];
  /** From its declaration to the end of its block. */
  readonly scope: Extent;
}

/** Something at module scope. */
export interface Item extends Extent {
  readonly kind: "directive" | "assertion" | "input" | "entry" | "other";
  readonly name?: Mention;
  /** The names in it that are not its own locals. */
  readonly references: Mention[];
  readonly locals: Local[];
}

export interface Outline {
  readonly items: readonly Item[];
  /** Where it has syntax errors. */
  readonly errors: readonly number[];
  readonly tree?: wesl.WeslAST;
}

/** One name that an `import` brings in. */
export interface Import {
  readonly name: string;
  readonly path: readonly string[];
}

/** Each `super` takes one of these off the module's path, so those that are left count them. */
const DEPTH = Array.from({ length: 32 }, () => "^");
const OUTLINES_KEPT = 256;
const outlines = new Recent<Outline>(OUTLINES_KEPT);
/** `wesl` would list a module's declarations again for each name that is followed. */
const declarations = new WeakMap<wesl.WeslAST, wesl.DeclIdent[]>();
const liveDeclarations = new WeakMap<wesl.WeslAST, wesl.LiveDecls>();

/** `code` has no comments, conditions or imports. A library is parsed once, not at each keystroke. */
export function outlineOf(code: string): Outline {
  return outlines.get(code, () => readOutline(code));
}

/** Undefined if the statement does not parse. */
export function importsIn(statement: string): Import[] | undefined {
  const tree = parse(statement);
  const flatten = ({ segments, finalSegment }: wesl.ImportStatement, above: string[]): Import[] => {
    const path = [...above, ...segments.map(({ name }) => name)];
    return finalSegment.kind === "import-item"
      ? [{ name: finalSegment.as ?? finalSegment.name, path: [...path, finalSegment.name] }]
      : finalSegment.subtrees.flatMap((subtree) => flatten(subtree, path));
  };
  if (!("imports" in tree) || tree.diagnostics.length > 0) return undefined;
  return tree.imports.flatMap((own) => flatten(own, []));
}

/**
 * Has `wesl` follow a name from a module's scope. `open` is asked for the module that an import or
 * a path leads to, by a path that may start with `package` or `super`. Gives the declared name.
 */
export function follow(
  spelling: string,
  { tree }: Outline,
  imports: readonly Import[],
  open: (path: readonly string[]) => Outline | undefined,
): string | undefined {
  if (!tree) return undefined;
  const resolveModule = (modulePath: string): wesl.WeslAST | undefined => {
    const path = modulePath.split("::");
    const left = path.lastIndexOf("^");
    const supers = DEPTH.slice(left).map(() => "super");
    const found = open(left < 0 ? path : [...supers, ...path.slice(left + 1)])?.tree;
    if (found) context.bindings.rootDecls.set(found.rootScope, declarationsOf(found));
    return found;
  };
  const context = contextWith({ resolveModule });
  context.bindings.flatImports.set(
    tree,
    imports.map(({ name, path }) => ({ importPath: [name], modulePath: [...path] })),
  );
  const element = { kind: "ref", srcModule: tree.srcModule, start: 0, end: 0 };
  const reference: wesl.RefIdent = {
    kind: "ref",
    originalName: spelling,
    ast: tree,
    refIdentElem: element as wesl.RefIdentElem,
  };
  const scope = { ...wesl.emptyScope(null), contents: [reference] };
  const declared = cached(liveDeclarations, tree, () =>
    wesl.makeRootLiveDecls(declarationsOf(tree)),
  );
  wesl.bindIdentsRecursive(scope, context, declared);
  return wesl.refDecl(reference, context.bindings)?.originalName;
}

export function isPredeclared(name: string): boolean {
  return wesl.stdWgsl(name);
}

export function npmNames(path: string): string[] {
  return [...wesl.npmNameVariations(path)];
}

function declarationsOf(tree: wesl.WeslAST): wesl.DeclIdent[] {
  return cached(declarations, tree, () => wesl.findAllRootDecls(tree.rootScope));
}

function readOutline(code: string): Outline {
  // A path's `::` would be taken for the end of a template list.
  const masked = disguised(code.replaceAll("::", "__"));
  const tree = parse(masked.replace(/_/g, (_, index: number) => code.charAt(index)));
  const errors = tree.diagnostics.map(({ start }) => start);
  if (!("rootScope" in tree)) return { items: [], errors };

  const items = tree.moduleElem.decls.flatMap(itemOf);
  const itemAt = (offset: number): Item | undefined => {
    const item = lastFrom(items, offset);
    return item && offset < item.end ? item : undefined;
  };
  const context = contextWith({ resolveModule: () => undefined });
  const scope = inOrderOfVisibility(tree.rootScope);
  wesl.bindIdentsRecursive(scope, context, wesl.makeLiveDecls());
  const locals = new Map<wesl.DeclIdent | undefined, Local>();
  // Every reference is taken by its offset, as `wesl` leaves those in `@group(…)` out of a variable's.
  for (const ident of identsIn(scope)) {
    if (ident.kind === "ref") {
      const { start, end } = ident.refIdentElem;
      const local = locals.get(wesl.refDecl(ident, context.bindings));
      if (local) local.mentions.push({ start, end });
      else itemAt(start)?.references.push({ spelling: ident.originalName, start, end });
    } else if (!ident.isGlobal && ident.declElem) {
      const { start, end } = nameIn(ident.declElem);
      const local = { name: ident.originalName, mentions: [{ start, end }] };
      const scoped = { ...local, scope: { start, end: scopeEnd(code, ident) } };
      locals.set(ident, scoped);
      itemAt(start)?.locals.push(scoped);
    }
  }
  return { items, errors, tree };
}

function parse(src: string): wesl.WeslAST | wesl.WeslParseError {
  const modulePath = ["package", ...DEPTH].join("::");
  try {
    return wesl.parseSrcModule({ src, modulePath, debugFilePath: "module.wesl" });
  } catch (error) {
    if (error instanceof wesl.WeslParseError) return error;
    throw error;
  }
}

function contextWith(resolver: wesl.ModuleResolver): wesl.BindContext {
  return {
    resolver,
    conditions: {},
    bindings: wesl.newLinkBindings(),
    knownDecls: new Set(),
    foundScopes: new Set(),
    globalNames: new Set(),
    globalStatements: new Map(),
    statementModules: new Set(),
    mangler: ({ originalName }) => originalName,
    unbound: [],
    lenient: true,
    dontFollowDecls: true,
  };
}

function itemOf(element: wesl.AbstractElem): Item[] {
  if (element.kind === "synthetic") return [];
  const attributes = ("attributes" in element && element.attributes) || [];
  const start = Math.min(element.start, ...attributes.map((attribute) => attribute.start));
  const common = { start, end: element.end, references: [], locals: [] };
  if (element.kind === "directive") return [{ ...common, kind: "directive" }];
  if (element.kind === "assert") return [{ ...common, kind: "assertion" }];
  if (!isDeclaration(element)) return [];
  const isEntry = attributes.some(
    ({ attribute }) => "name" in attribute && /^(vertex|fragment|compute)$/.test(attribute.name),
  );
  const isInput = element.kind === "gvar" || element.kind === "override";
  const name = nameIn(element);
  return [{ ...common, kind: isEntry ? "entry" : isInput ? "input" : "other", name }];
}

function isDeclaration(element: wesl.AbstractElem): element is wesl.GlobalDeclarationElem {
  return ["alias", "const", "fn", "gvar", "override", "struct"].includes(element.kind);
}

function nameIn({ name }: wesl.DeclarationElem): Mention {
  const own = name.kind === "typeDecl" ? name.decl : name;
  const spelling = own.kind === "decl" ? own.ident.originalName : own.name;
  return { spelling, start: own.start, end: own.end };
}

/** `wesl` declares a local before it reads its type and value, so `let x = x` would mean itself. */
function inOrderOfVisibility(scope: wesl.Scope): wesl.Scope {
  const flat = (own: wesl.Scope): wesl.ScopeItem[] =>
    own.contents.flatMap((item) => (item.kind === "partial" ? flat(item) : item));
  const items = flat(scope);
  const endOf = (item: wesl.ScopeItem): number =>
    item.kind === "decl" && item.declElem?.kind === "param" ? item.declElem.end : 0;
  const parametersEnd = Math.max(0, ...items.map(endOf));
  const positionOf = (item: wesl.ScopeItem): number => {
    if (item.kind === "ref") return item.refIdentElem.start;
    if (item.kind !== "decl") return item.contents[0] ? positionOf(item.contents[0]) : 0;
    return Math.max(parametersEnd, item.declElem?.end ?? 0) - 0.5;
  };
  const contents = items
    .map((item) => (item.kind === "scope" ? inOrderOfVisibility(item) : item))
    .sort((a, b) => positionOf(a) - positionOf(b));
  return { ...scope, contents };
}

function identsIn({ contents }: wesl.Scope): wesl.Ident[] {
  return contents.flatMap((item) => (wesl.childScope(item) ? identsIn(item) : item));
}

/** A parameter or a `for` counter lasts to the end of the block that follows it. */
function scopeEnd(code: string, { declElem }: wesl.DeclIdent): number {
  const bracket = /[(){}]/g;
  bracket.lastIndex = declElem?.end ?? 0;
  let [depth, isInHeader] = [0, false];
  for (let match = bracket.exec(code); match; match = bracket.exec(code)) {
    depth += "({".includes(match[0]) ? 1 : -1;
    if (depth < 0 && match[0] === ")") [depth, isInHeader] = [0, true];
    else if (match[0] === "}" && depth < Number(isInHeader)) return bracket.lastIndex;
  }
  return code.length;
}
