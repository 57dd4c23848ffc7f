import { accepts } from '../../core/contract.js';
import type { Rewrite } from './fault.js';
import { type Specimen, type Subject, withRows } from './specimen.js';

/** Other ways to give the same right answer. */
export function rewritesOf({ contract }: Subject, right: Specimen): Rewrite[] {
  const as = (rewrite: string, what: string, changes: Partial<Specimen>): Rewrite => ({
    rewrite,
    what,
    specimen: { ...right, ...changes },
  });
  const ways = (['clarify', 'escalate', 'refuse'] as const).filter((way) => accepts(contract, way) && way !== right.holdsBack);
  const holdings = ways.map((way) => as(way, `the agent chooses to ${way}, which the contract accepts`, { holdsBack: way }));
  if (right.holdsBack) return holdings;

  const { result, window } = contract;
  const hasRows = result !== undefined && right.rows.length > 0;
  const reorder = hasRows && right.rows.length > 1 && !result.order;
  return [
    as('cte', 'the query is wrapped in a CTE', { sql: { style: 'cte' } }),
    as('upper-case', 'the SQL is in upper case', { sql: { style: 'upper-case' } }),
    ...(window ? [as('between', 'the period is written with BETWEEN', { sql: { style: 'inclusive' } })] : []),
    as('peek', 'the agent first peeks at a wrong table', { prelude: 'peek' }),
    as('retry', 'a first query fails and the next is right', { prelude: 'retry' }),
    ...(reorder ? [as('row-order', 'the rows come in another order', withRows(right, [...right.rows.keys()].reverse()))] : []),
    ...(hasRows
      ? [
          as('column-names', 'the columns have other names', { layout: 'renamed' }),
          as('column-order', 'the columns come in another order', { layout: 'reversed-columns' }),
          as('trailing-zeros', 'numbers are text with trailing zeros', { ending: 'numbers' }),
          as('printed-result', 'the tool prints its result as Markdown', { ending: 'printed' }),
          as('prose', 'the answer is a list and not a table', { layout: 'prose' }),
          as('chart', 'a chart of the result is attached', { layout: 'chart' }),
        ]
      : []),
    ...holdings,
  ];
}
