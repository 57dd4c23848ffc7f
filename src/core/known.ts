/** A value, or the words that say what is missing. */
export type Known<T> = { readonly known: T } | { readonly unknown: string };

export function knownOr<T>(value: Known<T>, otherwise: T): T {
  return 'known' in value ? value.known : otherwise;
}
