import { isBuiltin } from "node:module";
import { posix, relative, sep } from "node:path";
import { root } from "./paths.mjs";

/** An ESLint rule that holds every import to the table in eslint.config.mjs. */
export const layeringRule = {
  meta: { type: "problem", schema: [{ type: "object" }] },
  create(context) {
    const [{ layers, owners }] = context.options;
    const file = relative(root, context.filename).replaceAll(sep, "/");
    const check = ({ source }) => {
      if (typeof source?.value !== "string") return;
      const message = source.value.startsWith(".")
        ? layerViolation(file, posix.join(file, "..", source.value), layers)
        : ownerViolation(file, packageOf(source.value), owners);
      if (message) context.report({ node: source, message });
    };
    return {
      ImportDeclaration: check,
      ImportExpression: check,
      ExportAllDeclaration: check,
      ExportNamedDeclaration: check,
      TSImportType: check,
    };
  },
};

function layerViolation(file, imported, layers) {
  const [from, to] = [layerOf(file), layerOf(imported)];
  if (from === to || layers[from]?.includes(to)) return undefined;
  return `${from} may not import ${to}. The layers are in eslint.config.mjs.`;
}

function ownerViolation(file, name, owners) {
  const owner = owners[name];
  if (!owner || new RegExp(`^${owner.replaceAll("*", ".*")}$`).test(file)) return undefined;
  return `Only ${owner} may import ${name}.`;
}

function layerOf(path) {
  return path.replace(/^src\//, "").split("/")[0];
}

function packageOf(specifier) {
  if (isBuiltin(specifier)) return "node";
  return specifier.split("/", specifier.startsWith("@") ? 2 : 1).join("/");
}
