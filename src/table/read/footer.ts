const ROW_COUNT =
  /^\(?(\d[\d,]*) (?:rows?|records?)(?: (?:selected|affected|returned|in total))?\)?\.?$|\bof (\d[\d,]*) (?:rows|records|entries|results)\b|(?:共|总计|合计) ?(\d[\d,]*) ?[条行]/i;
const PAGE = /\bpage (\d+) (?:of|\/) (\d+)|第 ?(\d+) ?页?[ ,，]*[/共] ?共? ?(\d+) ?页/i;

export interface Footer {
  /** The row count that the export states, as in "(5 rows)" or "共 5 条". */
  readonly totalRows?: number;
  /** It shows fewer pages than it says that there are. */
  readonly partial: boolean;
}

/** What the titles and notes around a table say of its size. */
export function readFooter(notes: readonly string[]): Footer {
  const numbers = (pattern: RegExp): number[][] =>
    notes.flatMap((note) => {
      const found = pattern.exec(note)?.slice(1).filter(Boolean);
      return found ? [found.map((digits) => Number(digits.replaceAll(',', '')))] : [];
    });
  const pages = numbers(PAGE);
  return { totalRows: numbers(ROW_COUNT).at(-1)?.[0], partial: new Set(pages.map(([page]) => page)).size < (pages[0]?.[1] ?? 0) };
}
