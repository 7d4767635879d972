/** The call is at fault, and not the shader. */
export class UsageError extends Error {}

/** The shader cannot be run, and its diagnostics already say why. */
export class ShaderError extends Error {}
