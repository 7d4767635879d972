/** The name that an error says is not declared, if that is what it says. */
export function undeclaredName({ message }: { readonly message: string }): string | undefined {
  return /^`([^`]+)` is not declared\./.exec(message)?.[1];
}
