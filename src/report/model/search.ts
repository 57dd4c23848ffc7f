import { foldText } from '../../core/words.js';
import type { TrialRow } from './overview.js';

export const PAGE_SIZE = 50;

/** As it stands in a link. `show` is an outcome, or one of SHOWN's other keys; `tag` is `NAME=VALUE`. */
export type TrialFilter = Readonly<Partial<Record<'search' | 'agent' | 'show' | 'grader' | 'tag' | 'from', string>>>;

export interface TrialList {
  readonly rows: readonly TrialRow[];
  /** How many match, of which `rows` is one page. */
  readonly total: number;
}

const SHOWN: Readonly<Record<string, (row: TrialRow) => boolean>> = {
  hidden: (row) => row.hidden,
  invalid: (row) => !row.valid,
  ungrounded: (row) => row.outcome === 'pass' && row.failed.includes('grounded-numbers'),
  reviewed: (row) => row.reviewed,
};

export function searchTrials(all: readonly TrialRow[], { search = '', agent, show, grader, tag, from }: TrialFilter): TrialList {
  const words = foldText(search).split(' ').filter(Boolean);
  const shown =
    (show && Object.hasOwn(SHOWN, show) && SHOWN[show]) || ((row: TrialRow): boolean => !show || row.outcome === show);
  const mentions = new Map<string, boolean>();
  const found = ({ question, text }: TrialRow): boolean => {
    const folded = mentions.has(question) ? '' : foldText(`${question} ${text}`);
    if (folded)
      mentions.set(
        question,
        words.every((word) => folded.includes(word)),
      );
    return mentions.get(question) ?? false;
  };
  const rows = all.filter(
    (row) =>
      (!agent || row.agent === agent) &&
      shown(row) &&
      (!grader || row.failed.includes(grader)) &&
      (!tag || Object.entries(row.tags).some(([name, value]) => `${name}=${value}` === tag)) &&
      (words.length === 0 || found(row)),
  );
  const start = Math.max(0, Number(from) || 0);
  return { rows: rows.slice(start, start + PAGE_SIZE), total: rows.length };
}
