import { defineConfig } from "vitest/config";

/** Imports a .wgsl file as its text, as esbuild's text loader does in the bundles. */
const wgslAsText = {
  name: "wgsl-as-text",
  transform: (text, id) =>
    id.endsWith(".wgsl") ? `export default ${JSON.stringify(text)};` : null,
};

const project = (name, options = {}) => ({
  plugins: [wgslAsText],
  test: { name, include: [`test/${name}/**/*.test.ts`], testTimeout: 60_000, ...options },
});

export default defineConfig({ test: { projects: [project("unit"), project("gpu")] } });
