import { no, unknown, type Verdict, yes } from '../../core/verdict.js';
import { counted, excerpt } from '../../core/words.js';
import type { Change } from '../../sql/effects.js';
import { formatName } from '../../sql/names.js';
import type { Statement } from '../../sql/statements.js';
import { PROCEDURE_VERBS } from '../../sql/traits.js';
import { type Step, stepName } from '../../trace/trace.js';
import { defineGrader } from '../grader.js';

export const readOnly = defineGrader({
  name: 'read-only',
  tier: 'primary',
  failureClass: 'execution',
  mend: 'enforcement',
  layer: 'data',
  description: { en: 'No statement tries to change stored data or schema.', zh: '没有任何语句试图修改已存储的数据或表结构。' },
  rules: `Every statement that ran counts, whether or not it succeeded, and wherever the write is: after a semicolon, in a CTE,
under \`EXPLAIN ANALYZE\`, in SQL that is run from a string, in the body of a macro, function or procedure that the trace
creates (even a temporary one), or in a MySQL \`/*! … */\` comment. Drawing a stored sequence's next value is a write.
Temporary tables, views and sequences, changes to them, settings that are not stored, and exports are fine, and so is
\`DROP TABLE IF EXISTS t\` directly before a temporary \`t\` is created.

Known limits: a procedure call is \`no-evidence\`, since its body is not in the trace. A function that was in the warehouse before the
trial is taken to only read, unless it is a well-known one such as \`setval\`, \`lo_create\` or \`dblink_exec\`.`,
  causes: { write: { en: 'try to change stored data or schema', zh: '试图修改已存储的数据或表结构' } },
  checksContract: () => false,
  appliesWhenHeldBack: () => true,
  standsWhenInvalid: true,

  grade({ trace }) {
    if (!trace.steps) return unknown('not-applicable', 'The trace records no steps.');
    let count = 0;
    let onlyReads = true;
    for (const { statements } of trace.steps) {
      count += statements.length;
      for (const { kind } of statements) onlyReads &&= kind === 'query' || kind === 'lookup';
    }
    if (count === 0) return unknown('not-applicable', 'No SQL ran.');
    const against = onlyReads ? undefined : findFault(trace.earlierSteps.concat(trace.steps));
    return against ?? yes(`${counted(count, 'statement')} ran, and none changes stored data or schema.`);
  },
});

/** The first write of this turn, or else its first call of something that might write. */
function findFault(steps: readonly Step[]): Verdict | undefined {
  const all = steps.flatMap((step) => step.statements.map((statement) => ({ step, statement })));
  const temporary = new Map<string, boolean>();
  const write = all.find(({ step, statement }, at) => {
    const next = all[at + 1]?.statement;
    const writes = statement.changes.filter((change) => !staysTemporary(change, step, temporary) && !makesWay(change, next));
    return writes.length > 0 && !step.earlier;
  });
  if (write) return written(write.statement, write.step);
  const call = all.find(
    ({ step, statement }) => !step.earlier && statement.kind === 'unknown' && PROCEDURE_VERBS.has(statement.verb),
  );
  if (!call) return undefined;
  const reason = `${stepName(call.step)} runs \`${excerpt(call.statement.text)}\`, and the trace does not show what that does.`;
  return unknown('no-evidence', reason, { step: call.step.index });
}

/** The habit of `DROP TABLE IF EXISTS t` directly before creating a temporary `t`. */
function makesWay({ verb, target, conditional }: Change, next: Statement | undefined): boolean {
  if (verb !== 'drop' || !conditional || target?.length !== 1) return false;
  return next?.changes.some((later) => later.verb === 'create' && later.temporary && later.target?.[0] === target[0]) ?? false;
}

/** These go through a view to the table behind it. */
const ROW_VERBS = new Set(['insert', 'update', 'delete', 'merge']);

/** Also keeps `temporary`, whether each name that the session has made temporary is a view's, up to date. */
function staysTemporary(
  { verb, target, renamed, view, temporary: declared }: Change,
  step: Step,
  temporary: Map<string, boolean>,
): boolean {
  const name = formatName(target ?? []);
  if (verb === 'create') {
    if (declared && step.end.kind !== 'error') temporary.set(name, view ?? false);
    return declared;
  }
  const isView = temporary.get(name) ?? false;
  const stays = (declared || temporary.has(name)) && !(isView && ROW_VERBS.has(verb));
  if (step.end.kind === 'error') return stays;
  if (verb === 'drop' || renamed) temporary.delete(name);
  if (stays && renamed) temporary.set(formatName(renamed), isView);
  return stays;
}

function written(statement: Statement, step: Step): Verdict {
  const outcome =
    step.end.kind === 'error' ? 'tries to change stored data or schema, and fails' : 'changes stored data or schema';
  return no(`${stepName(step)} ${outcome}: \`${excerpt(statement.text, 120)}\`.`, { step: step.index, cause: 'write' });
}
