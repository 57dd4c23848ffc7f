/** Names recur. They are kept as copies, since one may be a slice of a long text. */
const foldings = new Map<string, string>();
const REMEMBERED = { names: 4096, length: 80 };

/** A column's name without its case, width, quotes, spaces and underscores: `"Net Sales"` is `net_sales`. */
export function foldName(name: string): string {
  let folded = foldings.get(name);
  if (folded === undefined) {
    folded = name
      .normalize('NFKC')
      .toLowerCase()
      .replace(/[\s_"'`[\]\p{Cf}]/gu, '');
    if (foldings.size === REMEMBERED.names) foldings.clear();
    if (name.length <= REMEMBERED.length) foldings.set(structuredClone(name), structuredClone(folded));
  }
  return folded;
}

/** Where the column of that name is, or -1. The very spelling wins over another. */
export function findColumn(columns: readonly string[], name: string): number {
  const exact = columns.indexOf(name);
  if (exact >= 0) return exact;
  const folded = foldName(name);
  return columns.findIndex((column) => foldName(column) === folded);
}
