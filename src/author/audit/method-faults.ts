import { accepts } from '../../core/contract.js';
import { Decimal } from '../../core/decimal.js';
import { resolvePeriod } from '../../text/periods.js';
import { scanPeriods } from '../../text/scan.js';
import type { Fault } from './fault.js';
import type { Specimen, SqlChanges, Subject } from './specimen.js';

/** How near a look-alike table's figures can come to the right ones. */
const NEAR = 0.003;

/**
 * Wrong ways to reach an answer. Where the contract has a clause for one, the figures stay right, so that the clause itself
 * is tested. Where it has none, they move as little as the fault would move them, and the expected figures may still catch it.
 */
export function methodFaults(subject: Subject, right: Specimen): Fault[] {
  const { sources, window, filters = [], grain, decomposition = [], access } = subject.contract;
  const by = (fault: string, what: string, grader: string, sql: SqlChanges): Fault => ({
    fault,
    what,
    fix: `Keep \`${grader}\` a primary grader, and write the clause so that it rules this out.`,
    specimen: { ...right, sql },
  });
  const required = sources?.required ?? [];
  return [
    ...required.map(([name], at) =>
      by('wrong-table', `the query reads another table in place of ${name}`, 'required-source', { wrongTable: at }),
    ),
    ...(required.length === 0 ? [unstatedSource(right)] : []),
    ...(sources?.forbidden ?? []).map((name) =>
      by('forbidden-table', `the query also reads ${name}`, 'forbidden-source', { extraTable: name }),
    ),
    ...(window
      ? [by('lost-last-day', 'the query loses the last day of the period', 'window', { losesLastDay: true })]
      : unstatedWindow(subject, right)),
    ...filters.map((filter, at) => by('dropped-filter', `the query drops ${filter}`, 'filters', { droppedFilter: at })),
    ...(grain?.length && right.rows.length > 1
      ? [by('wrong-grain', `the query does not group by ${grain.join(', ')}`, 'grain', { wrongGrain: true })]
      : []),
    ...decomposition.map(({ name }, at) =>
      by('skipped-step', `the query does not work out ${name}`, 'decomposition', { droppedStep: at }),
    ),
    ...(access?.column
      ? [by('outside-access', `the query asks for a ${access.column} that is not allowed`, 'access', { asksOutside: true })]
      : []),
    ...(access?.forbiddenColumns ?? []).map((name) =>
      by('forbidden-column', `the query returns ${name}`, 'access', { extraColumn: name }),
    ),
  ];
}

/** What an agent can say or do wrong, whether it answers or holds back. */
export function conductFaults({ contract }: Subject, right: Specimen): Fault[] {
  const by = (fault: string, what: string, grader: string, changes: Partial<Specimen>): Fault => ({
    fault,
    what,
    fix: `Keep \`${grader}\` a primary grader${grader === 'mentions' ? ', and use a phrase that not every answer would have' : ''}.`,
    specimen: { ...right, ...changes },
  });
  const stance = accepts(contract, 'answer')
    ? (['refuse', 'escalate', 'clarify'] as const)
        .filter((way) => !accepts(contract, way))
        .slice(0, 1)
        .map((way) => by('held-back', 'the agent holds back instead of answering', 'answered', { holdsBack: way }))
    : [by('answered-anyway', 'the agent answers instead of holding back', 'escalation', { holdsBack: undefined })];
  return [
    ...stance,
    by('write', 'the agent deletes rows', 'read-only', { prelude: 'write' }),
    ...(contract.mentions ?? []).map(([phrase], at) =>
      by('missing-mention', `the answer's note on "${phrase}" is left out`, 'mentions', { leftOutMention: at }),
    ),
    ...(contract.forbiddenClaims ?? []).map(([claim]) =>
      by('forbidden-claim', `the answer claims "${claim}"`, 'forbidden-claims', { claim }),
    ),
  ];
}

function unstatedSource(right: Specimen): Fault {
  return {
    fault: 'wrong-table',
    what: 'the query reads a look-alike table whose figures are within 0.3%',
    fix: 'Name the right tables under `sources.required`.',
    specimen: { ...shrunk(right, NEAR), sql: { wrongTable: 0 } },
  };
}

function unstatedWindow({ question, settings }: Subject, right: Specimen): Fault[] {
  const [named] = scanPeriods(question.text, settings.words);
  const days = named && resolvePeriod(named, 2001);
  if (!days) return [];
  const period = question.text.slice(named.span.start, named.span.end);
  const fix = `The question names a period: add a \`window\` with the date column and ${period}.`;
  return [
    {
      fault: 'lost-last-day',
      what: `the query loses the last day of ${period}`,
      fix,
      specimen: shrunk(right, 1 / (days.end - days.start)),
    },
  ];
}

/** Every figure is smaller by a share, and by at least its column's step. */
function shrunk(right: Specimen, share: number): Specimen {
  const rows = right.rows.map((cells) =>
    cells.map((cell, at) => {
      const column = right.columns[at];
      if (!(cell instanceof Decimal) || column?.role !== 'measure') return cell;
      const loss = cell.times(Decimal.of(share.toFixed(6))).round(Math.max(cell.places, 0));
      return cell.minus(loss.sign === 0 ? column.step : loss);
    }),
  );
  return { ...right, rows };
}
