/** A value, or the words that say what is missing. */
export type Known<T> = { readonly known: T } | { readonly unknown: string };
