import { InputError } from '../../core/errors.js';
import type { Tags } from '../../core/rubric.js';
import { counted, excerpt, percent } from '../../core/words.js';
import { compare } from '../../run/compare.js';
import type { Comparison, Difference, Flip } from '../../scores/compare.js';
import { listRuns } from '../../store/runs.js';
import { suiteFolder } from '../../suite/suite-path.js';
import { columns, listed } from '../layout.js';
import { EXIT, printResult } from '../output.js';

interface Options {
  readonly failOn?: 'worse' | 'not-better';
  readonly where?: Tags;
  readonly suite?: string;
  readonly json?: boolean;
}

const MOST_LISTED = 8;
const HEADLINES = {
  better: 'B is better than A.',
  worse: 'B is worse than A.',
  'cannot-tell': 'Cannot tell whether B is better than A.',
};
const LEFT_OUT = { 'contract-changed': 'the contract differs', 'only-in-a': 'only in A', 'only-in-b': 'only in B' } as const;

export async function compareAction(
  a: string | undefined,
  b: string | undefined,
  { failOn, where, suite, json }: Options,
): Promise<void> {
  const suiteDir = suiteFolder(suite);
  const comparison = await compare(a ?? (await previousRun(suiteDir)), b ?? 'latest', { suiteDir, where });
  await printResult(json, comparison, () => formatComparison(comparison));
  const { verdict, outcome, untrusted } = comparison;
  if ((failOn && verdict === 'worse') || (failOn === 'not-better' && verdict !== 'better')) process.exitCode = EXIT.failed;
  // A side that broke, or a pairing of nothing, must not read as "no regression".
  else if (failOn && (outcome.questions === 0 || untrusted.length > 0)) process.exitCode = EXIT.undecided;
}

async function previousRun(suiteDir: string): Promise<string> {
  const [, previous] = (await listRuns(suiteDir)).filter(({ manifest }) => manifest.status === 'finished');
  if (previous) return previous.dir;
  throw new InputError({
    message: 'There are not two finished runs to compare.',
    fix: 'Name two runs, or two agents of the latest run, as in `tieout compare :old :new`.',
  });
}

function formatComparison({ a, b, verdict, reason, paired, left_out, untrusted, outcome, graders }: Comparison): string {
  const head = ['', 'A', 'Coverage', 'B', 'Coverage', 'B − A', '95% CI', ''];
  const moved = Object.entries(graders).filter(([, { improved, regressed }]) => improved.length + regressed.length > 0);
  const rows = [row('outcome', outcome), ...moved.map(([name, difference]) => row(name, difference))];
  const flips = (list: readonly Flip[]): string[] =>
    list.map((flip) => `${excerpt(flip.question, 40)} (${percent(flip.a)} → ${percent(flip.b)})`);
  return [
    `${HEADLINES[verdict]} ${reason}`,
    `A is ${a}, and B is ${b}. They share ${counted(paired, 'question')}.`,
    ...untrusted.map((name) => `Untrusted: ${name} is an invalid or unfinished batch.`),
    '',
    ...columns([head, ...rows], [1, 2, 3, 4, 5, 6]),
    '',
    ...listed('Worse', flips(outcome.regressed), MOST_LISTED),
    ...listed('Better', flips(outcome.improved), MOST_LISTED),
    ...Object.entries(LEFT_OUT).flatMap(([why, words]) =>
      listed(
        `Left out, ${words}`,
        left_out.filter((left) => left.why === why).map(({ question }) => excerpt(question, 40)),
        MOST_LISTED,
      ),
    ),
  ]
    .join('\n')
    .trimEnd();
}

function row(name: string, { a, b, coverage, difference, interval, verdict }: Difference): string[] {
  const points = (share: number): string => `${share > 0 ? '+' : ''}${(share * 100).toFixed(1)}`;
  const change = difference === null || !interval ? ['–', '–'] : [`${points(difference)} pp`, interval.map(points).join(' to ')];
  return [
    name,
    percent(a),
    percent(coverage.a),
    percent(b),
    percent(coverage.b),
    ...change,
    verdict === 'cannot-tell' ? '' : verdict,
  ];
}
