import { no, unknown, type Verdict } from '../../core/verdict.js';
import { OTHER_TEXT } from '../../sql/conditions/value-witnesses.js';
import { showValue, Unsure } from '../../sql/conditions/values.js';
import { stepName } from '../../trace/trace.js';
import type { Probe, Reach } from './filter-reach.js';
import { quoteOn } from './quoting.js';

/** How the rows behind a measure differ from a filter's. */
export interface Difference {
  readonly reach: Reach;
  /** A row that is surely counted, and that the filter leaves out. */
  readonly extra?: Probe;
  /** A row that the filters keep, and that is surely dropped. */
  readonly dropped?: Probe;
  /** That row is dropped only for some values of other columns. */
  readonly uneven?: boolean;
  /** It has the filter's condition with another constant. */
  readonly altered?: boolean;
  readonly wider: boolean;
  readonly narrower: boolean;
  /** Why a difference could hide here, or why one that shows proves nothing. */
  readonly open?: string;
}

export function isExact({ wider, narrower, open }: Difference): boolean {
  return !wider && !narrower && !open;
}

export function isProven({ extra, dropped, altered = false }: Difference): boolean {
  return extra !== undefined || dropped !== undefined || altered;
}

const UNEVEN = ' where others that the filter keeps are counted, as when an OR lacks its brackets';

/** The verdict on a proven difference. Its rows are described only if the filter was `evaluated`. */
export function explainDifference(
  { reach, extra, dropped, uneven, altered }: Difference,
  text: string,
  names: readonly string[],
  evaluated: boolean,
): Verdict {
  const { usage, column, source, measure } = reach;
  const { step } = usage.query;
  const describe = ({ row }: Probe): string => {
    const values = row.map((value, slot) =>
      value === OTHER_TEXT || value instanceof Unsure
        ? `any other ${names[slot]}`
        : `${names[slot]} ${value === null ? 'NULL' : `= ${showValue(value)}`}`,
    );
    return `a row with ${values.join(' and ')}`;
  };
  const effects = altered
    ? "its rows are not the filter's"
    : evaluated
      ? [extra && `${describe(extra)} is counted`, dropped && `${describe(dropped)} is dropped${uneven ? UNEVEN : ''}`]
          .filter(Boolean)
          .join(', and ')
      : 'rows that the filter leaves out are counted';
  const quoted = quoteOn([...source.conditions, ...measure.guards], names);
  const where = usage.columns.length > 1 && column.output.name ? ` behind ${column.output.name}` : '';
  const what = quoted ? `keeps ${quoted}${where}` : `has no condition on ${names.join(' or ')}${where}`;
  const cause = uneven
    ? 'uneven'
    : altered || (extra && dropped)
      ? 'different'
      : dropped
        ? 'narrower'
        : quoted
          ? 'wider'
          : 'missing';
  return no(`${stepName(step)} ${what}, so ${effects}. The contract asks for \`${text}\`.`, {
    step: step.index,
    cause,
    subject: text,
  });
}

/** Sales less refunds is one figure over both kinds of row, and paid less shipped is none; the SQL does not say which this is. */
export function offsetsParts({ usage }: Reach, text: string): Verdict {
  const { step } = usage.query;
  const reason = `${stepName(step)} subtracts some of the rows with \`${text}\` from the others, so the figure may not be over them all.`;
  return unknown('no-evidence', reason, { step: step.index });
}
