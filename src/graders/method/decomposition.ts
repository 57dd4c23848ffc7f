import type { Contract, DecompositionStep } from '../../core/contract.js';
import { no, overItems, unknown, type Verdict, yes } from '../../core/verdict.js';
import { excerpt } from '../../core/words.js';
import type { Evidence, EvidenceQuery } from '../../evidence/evidence.js';
import { tableOf } from '../../evidence/steps.js';
import { canonicalExpr } from '../../sql/canonical.js';
import { argsOf, type Expr } from '../../sql/expr.js';
import { lowerExpression } from '../../sql/expression.js';
import type { Output } from '../../sql/facts.js';
import { unwrapped } from '../../sql/formula/free-forms.js';
import { sameSample, sameUpToPercent } from '../../sql/formula/sample.js';
import type { Sampler } from '../../sql/formula/sampler.js';
import { printExpr } from '../../sql/print.js';
import { bySpelling } from '../../sql/spelling.js';
import { nodesOf } from '../../sql/walk.js';
import { stepName } from '../../trace/trace.js';
import { NO_QUERY_CAUSE, unreadableQuery, withoutQueries } from '../evidence-sql.js';
import { defineGrader } from '../grader.js';
import { perContract } from '../per-contract.js';
import { carries } from './carried.js';
import { Formula, type FormulaReading } from './formula-match.js';
import { type SampledQuery, workedOut } from './worked-out.js';

export const decomposition = defineGrader({
  name: 'decomposition',
  tier: 'primary',
  failureClass: 'method',
  mend: 'context',
  layer: 'data',
  description: { en: 'Each step of the decomposition is really worked out.', zh: '拆解的每一步都真正算了出来。' },
  rules: `A step holds when its expression reaches a result column of the evidence, or the answer states a figure that is the
expression worked out from computed columns. Naming a step is not doing it, and nor is using it only inside another step.

Expressions are compared by what they compute, after CTEs and aliases are inlined. Casts, rounding, null guards, ×100, algebra
(\`a/b - 1\` is \`(a-b)/b\`), exact synonyms, and guards for a period or for one of the contract's filters are free.
\`avg(x)\` is \`sum(x)/count(x)\`, and counting rows grouped by x is \`count(distinct x)\`. A mean of ratios is not a ratio of sums,
an approximate count is not an exact one, and a sum over rows that DISTINCT or UNION has merged by value is \`sum(distinct x)\`.
A change or a share of the expression holds it; the expression times or plus a constant (but 100, or a unit such as 万 or per thousand) does not.

Known limits: \`count(x)\` against \`count(*)\` is \`no-evidence\` unless x is the table's own id, since only the data says
whether x is ever NULL. So is a ratio whose \`count(*)\` is taken over another table than its other part. Code steps are not read: what they compute counts only when it follows from result columns.`,
  causes: { skipped: { en: 'do not work out {subject}', zh: '没有算出{subject}' }, ...NO_QUERY_CAUSE },

  grade({ contract, evidence, settings }) {
    if (!contract?.decomposition?.length) return unknown('not-applicable', 'The contract asks for no decomposition.');
    const absent = withoutQueries(evidence, 'no step of the decomposition was computed');
    if (absent) return absent;
    const steps = stepsOf(contract, settings.dialect);
    const readable: ReadQuery[] = [];
    for (const query of evidence.queries) {
      const facts = query.facts();
      if ('known' in facts) readable.push({ query, facts: facts.known });
    }
    return overItems(steps.map((step) => asWritten(step, readable) ?? judgeStep(step, steps, readable, evidence)));
  },
});

/** An amount, which may be kept in cents, may be shown in anything from thousands, 万 and lakhs to trillions. */
const UNITS = [1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12];
/** A ratio may also be given per thousand, in basis points, per 100,000 or per million. */
const RATIO_UNITS = [...UNITS, 1e-3, 1e-4, 1e-5, 1e-6];

interface Step extends DecompositionStep {
  readonly formulas: readonly Formula[];
  /** Why one of its expressions cannot be read. */
  readonly fault?: string;
}

type ReadQuery = Omit<SampledQuery, 'sampler'>;

const stepsOf = perContract((contract: Contract, dialect: string): readonly Step[] =>
  (contract.decomposition ?? []).map(({ name, sql }) => {
    const lowered = sql.map((text) => lowerExpression(text, dialect));
    const formulas = lowered.flatMap((expr) => ('known' in expr ? [new Formula(expr.known, contract, dialect)] : []));
    return { name, sql, formulas, fault: lowered.find((expr) => 'unknown' in expr)?.unknown };
  }),
);

const quoted = bySpelling((expr) => excerpt(printExpr(expr), 120));

function computedIn({ step }: EvidenceQuery, output: Output, { name }: Step): Verdict {
  return yes(`${stepName(step)} computes ${name}, in \`${quoted(output.expr)}\`.`, { step: step.index });
}

/** Most steps are a column of a result as they stand, and need none of the leeway that depends on the query. */
function asWritten(step: Step, readable: readonly ReadQuery[]): Verdict | undefined {
  for (const { key } of step.formulas) {
    for (const { query, facts } of key === undefined ? [] : readable)
      for (const output of facts.outputs) if (canonicalExpr(output.expr) === key) return computedIn(query, output, step);
  }
  return undefined;
}

function judgeStep(step: Step, steps: readonly Step[], readable: readonly ReadQuery[], evidence: Evidence): Verdict {
  const find = (reading: FormulaReading): Verdict | undefined => {
    for (const formula of step.formulas) {
      const queries = readable.map(({ query, facts }) => ({ query, facts, sampler: formula.samplerFor(facts, reading) }));
      const sound = queries.filter(
        ({ facts }) => reading === 'lenient' || !facts.outputs.some(({ expr }) => formula.countsElsewhere(expr, facts)),
      );
      const found = inColumn(step, formula, steps, queries, reading) ?? inAnswer(step, formula, sound, evidence);
      if (found) return found;
    }
    return undefined;
  };
  const found = find('strict') ?? find('picked');
  if (found) return found;
  if (step.fault) return unknown('bad-reference', `The contract's expression for ${step.name} could not be read: ${step.fault}.`);
  const nearly = find('lenient');
  if (nearly) {
    const reason = `${nearly.reason} That is ${step.sql[0]} only if the data agrees: no counted column is NULL, no further key splits a row, and the tables' rows and the dates are the same.`;
    return unknown('no-evidence', reason, { step: nearly.step });
  }
  return evidence.queries.map((query) => doubtAbout(query, step, evidence)).find(Boolean) ?? skipped(step, readable);
}

function inColumn(
  step: Step,
  formula: Formula,
  steps: readonly Step[],
  queries: readonly SampledQuery[],
  reading: FormulaReading,
): Verdict | undefined {
  for (const { query, facts, sampler } of queries) {
    const wanted = sampler.value(formula.expr);
    const addsUp = sampler.addsUp(formula.expr);
    const units = argsOf(unwrapped(formula.expr), '/') ? RATIO_UNITS : UNITS;
    const isWanted = (expr: Expr): boolean => {
      const sample = sampler.value(expr);
      const isSame = sameUpToPercent(sample, wanted) || units.some((unit) => sameSample(wanted, sample, unit));
      return isSame && (reading === 'lenient' || !formula.countsElsewhere(expr, facts));
    };
    const holding = (): Output | undefined => {
      const others = steps.flatMap((other) => (other === step ? [] : other.formulas));
      const rivals = others.map((other): [Expr, Sampler] => [other.expr, other.samplerFor(facts)]);
      const isRival = (expr: Expr): boolean => rivals.some(([rival, own]) => sameUpToPercent(own.value(expr), own.value(rival)));
      return facts.outputs.find(({ expr }) => carries(expr, { addsUp, isWanted, isRival }));
    };
    const output = facts.outputs.find(({ expr }) => isWanted(expr)) ?? holding();
    if (output) return computedIn(query, output, step);
  }
  return undefined;
}

function inAnswer(step: Step, formula: Formula, queries: readonly SampledQuery[], evidence: Evidence): Verdict | undefined {
  const figure = workedOut(formula.expr, queries, evidence.reading?.figures ?? []);
  const citation = { span: figure?.span, step: queries.at(-1)?.query.step.index };
  return figure && yes(`The answer works out ${step.name} (${figure.text}) from computed parts.`, citation);
}

/** Why a query that does not show the step might still have done it. */
function doubtAbout(query: EvidenceQuery, step: Step, evidence: Evidence): Verdict | undefined {
  const facts = query.facts();
  if ('unknown' in facts) return unreadableQuery(query, facts.unknown);
  const citation = { step: query.step.index };
  const hidden = facts.known.outputs
    .flatMap(({ expr }) => nodesOf(expr))
    .find((node) => node.kind === 'opaque' && node.args.length > 0);
  if (hidden?.kind === 'opaque') {
    return unknown(
      'no-evidence',
      `${stepName(query.step)} uses ${hidden.what}, which hides whether it computes ${step.name}.`,
      citation,
    );
  }
  if (tableOf(query.step) || !evidence.reading?.figures.length) return undefined;
  const hasParts = step.formulas.some((formula) => {
    const sampler = formula.samplerFor(facts.known);
    const parts = nodesOf(formula.expr, ({ kind }) => kind !== 'aggregate').filter(({ kind }) => kind === 'aggregate');
    return (
      parts.length > 1 &&
      parts.every((part) => facts.known.outputs.some(({ expr }) => sameUpToPercent(sampler.value(expr), sampler.value(part))))
    );
  });
  const reason = `${stepName(query.step)} computes the parts of ${step.name}, but its result was not recorded, so the answer's working cannot be checked.`;
  return hasParts ? unknown('no-evidence', reason, citation) : undefined;
}

function skipped(step: Step, readable: readonly ReadQuery[]): Verdict {
  const last = readable.at(-1);
  const measures = last?.facts.outputs.filter(({ expr }) => nodesOf(expr).some(({ kind }) => kind === 'aggregate')) ?? [];
  const computed = excerpt(
    measures
      .slice(0, 4)
      .map(({ expr }) => `\`${printExpr(expr, { maxNodes: 25 })}\``)
      .join(', '),
    240,
  );
  const instead = last ? ` ${stepName(last.query.step)} computes ${computed || 'no aggregate'}.` : '';
  const reason = `No result column holds ${step.name} (\`${step.sql.join('` or `')}\`), and the answer does not work it out.${instead}`;
  return no(reason, { step: last?.query.step.index, cause: 'skipped', subject: step.name });
}
