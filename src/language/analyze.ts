import { VOID, isConstructible, typeName } from "../ops/types";
import { type Diagnostic, SourceError, attempt, hasError } from "../text/diagnostic";
import { LIMITS, pastLimit, requireWithin } from "../text/limits";
import { joined } from "../text/lists";
import { topOf } from "../text/span";
import { checkCallTree } from "./call-tree";
import { checkEntryPoint } from "./check-entry";
import { checkStage } from "./check-stage";
import { checkConstAssertion, checkStatements } from "./check-statement";
import { checkStruct } from "./check-struct";
import { checkType } from "./check-type";
import { checkIo, checkValue } from "./check-value";
import { exitsOf } from "./exits";
import { foreignErrors } from "./foreign";
import { parseModule } from "./parse";
import type { Declaration, FunctionDeclaration, Program, Stage, Value } from "./program";
import { Scope, type Viewpoint } from "./scope";
import type { DeclarationSyntax, FunctionSyntax, ModuleSyntax } from "./syntax";
import { countDeclared } from "./type-limits";
import { contentsOf } from "./walk";

export interface Analysis {
  /** Present only if there are no errors. */
  readonly program?: Program;
  readonly diagnostics: readonly Diagnostic[];
}

const STAGES: Stage[] = ["vertex", "fragment", "compute"];

export function analyze(file: string, text: string): Analysis {
  const analysis = analyzeStandard(file, text);
  const foreign = foreignErrors(file, text, analysis.diagnostics);
  return foreign.length > 0 ? { diagnostics: foreign } : analysis;
}

function analyzeStandard(file: string, text: string): Analysis {
  const diagnostics: Diagnostic[] = [];
  try {
    const syntax = parseModule(file, text, diagnostics);
    if (hasError(diagnostics)) return { diagnostics };
    const program = { file, text, ...checkModule(syntax, diagnostics) };
    diagnostics.sort((a, b) => a.span.start - b.span.start);
    return hasError(diagnostics) ? { diagnostics } : { program, diagnostics };
  } catch (error) {
    if (!(error instanceof RangeError && error.message.includes("call stack"))) throw error;
    // Each link of a chain of forward references can be a deep expression.
    const message = `${pastLimit("The shader", LIMITS.nesting)} Declare each constant before its use.`;
    return { diagnostics: [{ severity: "error", message, span: topOf(file) }] };
  }
}

function checkModule(
  syntax: ModuleSyntax,
  diagnostics: Diagnostic[],
): Omit<Program, "file" | "text"> {
  const scope = new Scope(undefined, syntax.extensions);
  const from = { scope, offset: 0 };
  const globals: Value[] = [];
  const bodies = new Map<FunctionDeclaration, FunctionSyntax>();

  // Declarations may come in any order, so each is checked when it is first needed.
  let waiting = 0;
  const resolvers = syntax.declarations.map((declaration) => {
    const resolve = once(declaration, () => {
      const { text, span } = declaration.name;
      waiting++;
      const checked = attempt(diagnostics, () => {
        requireWithin(LIMITS.forwardReferences, waiting, `\`${text}\``, span);
        return checkDeclaration(declaration, from);
      });
      waiting--;
      if (checked?.kind === "function" && declaration.kind === "function")
        bodies.set(checked, declaration);
      else if (checked && "span" in checked && checked.kind !== "function") globals.push(checked);
      return checked;
    });
    attempt(diagnostics, () => {
      scope.declare(declaration.name, 0, resolve);
    });
    return resolve;
  });
  for (const resolve of resolvers) resolve();
  for (const assertion of syntax.assertions)
    attempt(diagnostics, () => checkConstAssertion(assertion, from));

  for (const [{ body, result }, { body: bodySyntax }] of bodies) {
    for (const statement of checkStatements(bodySyntax, body.scope, { diagnostics, result })) {
      body.statements.push(statement);
    }
  }
  const functions = [...bodies.keys()].sort((a, b) => a.span.start - b.span.start);
  if (!hasError(diagnostics)) {
    attempt(diagnostics, () => {
      checkCallTree(functions);
      const extra = globals.filter(({ kind }) => kind === "override")[LIMITS.overrides.most];
      if (extra)
        throw new SourceError(
          pastLimit(`\`${extra.name}\``, LIMITS.overrides),
          extra.nameSyntax.span,
        );
    });
    for (const checked of functions) {
      attempt(diagnostics, () => {
        checkEntryPoint(checked);
        checkFlow(checked);
        checkStage(checked);
      });
    }
  }
  return { extensions: syntax.extensions, globals, functions, scope };
}

function once(
  { name }: DeclarationSyntax,
  check: () => Declaration | undefined,
): () => Declaration | undefined {
  let state: "unchecked" | "checking" | "checked" = "unchecked";
  let declaration: Declaration | undefined;
  return () => {
    if (state === "checking")
      throw new SourceError(`\`${name.text}\` is defined in terms of itself.`, name.span);
    if (state === "unchecked") {
      state = "checking";
      declaration = check();
      state = "checked";
    }
    return declaration;
  };
}

function checkDeclaration(syntax: DeclarationSyntax, from: Viewpoint): Declaration {
  if (syntax.kind === "alias") return { kind: "type", type: checkType(syntax.type, from) };
  if (syntax.kind === "function") return checkSignature(syntax, from);
  if (syntax.kind !== "struct") return checkValue(syntax, from, false);
  return { kind: "type", type: checkStruct(syntax.name, syntax.members, from) };
}

function checkSignature(syntax: FunctionSyntax, from: Viewpoint): FunctionDeclaration {
  const scope = new Scope(from.scope);
  const parameters = syntax.parameters.map(({ name, type, attributes, span }) => {
    const parameter: Value = {
      kind: "parameter",
      name: name.text,
      nameSyntax: name,
      span,
      type: checkType(type, from),
      io: checkIo(attributes, from),
    };
    if (isConstructible(parameter.type)) countDeclared(parameter.type, name, from);
    scope.declare(name, 0, () => parameter);
    return parameter;
  });
  const result = syntax.result ? checkType(syntax.result, from) : VOID;
  if (syntax.result && !isConstructible(result)) {
    throw new SourceError(`A function cannot return ${typeName(result)}.`, syntax.result.span);
  }
  const parameterAttributes = joined(syntax.parameters.map((parameter) => parameter.attributes));
  return {
    kind: "function",
    name: syntax.name.text,
    nameSyntax: syntax.name,
    span: syntax.span,
    stage: STAGES.find((stage) => syntax.attributes.some(({ name }) => name === stage)),
    parameters,
    result,
    resultIo: checkIo(syntax.resultAttributes, from),
    attributes: [...syntax.attributes, ...parameterAttributes, ...syntax.resultAttributes],
    body: { kind: "block", span: syntax.body.span, scope, statements: [] },
  };
}

function checkFlow(checked: FunctionDeclaration): void {
  const { name, result, body } = checked;

  const endless = contentsOf(checked).statements.find(
    (s) => s.kind === "loop" && exitsOf(s).size === 0,
  );
  if (endless?.kind === "loop") {
    const header = { ...endless.span, end: endless.body.span.start + 1 };
    throw new SourceError("This loop has no way out: it needs a `break` or a `return`.", header);
  }
  if (result.kind !== "void" && exitsOf(body).has("next")) {
    const closingBrace = { ...body.span, start: body.span.end - 1 };
    throw new SourceError(
      `\`${name}\` can end without returning ${typeName(result)}.`,
      closingBrace,
    );
  }
}
