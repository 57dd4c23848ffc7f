/** A column's name without its case, width, quotes, spaces and underscores: `"Net Sales"` is `net_sales`. */
export function foldName(name: string): string {
  return name
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[\s_"'`[\]\p{Cf}]/gu, '');
}

/** Where the column of that name is, or -1. The very spelling wins over another. */
export function findColumn(columns: readonly string[], name: string): number {
  const exact = columns.indexOf(name);
  if (exact >= 0) return exact;
  const folded = foldName(name);
  return columns.findIndex((column) => foldName(column) === folded);
}
