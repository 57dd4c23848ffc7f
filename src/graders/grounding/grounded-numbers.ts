import { no, unknown, type Verdict, yes } from '../../core/verdict.js';
import { excerpt } from '../../core/words.js';
import type { TiedFigure } from '../../evidence/evidence.js';
import { defineGrader } from '../grader.js';

const LISTED = 4;
const DOUBTS = {
  thick: 'could match by chance among so many numbers, and the answer names no row or column to settle it.',
  unrecorded: 'may come from a query whose result was not recorded.',
  untried: 'went unchecked: the answer has too many figures that no result shows.',
} as const;

export const groundedNumbers = defineGrader({
  name: 'grounded-numbers',
  tier: 'diagnostic',
  failureClass: 'grounding',
  mend: 'enforcement',
  description: {
    en: 'Every figure in the answer ties to evidence at its displayed precision.',
    zh: '回答中的每个数字，按其显示的精度，都能对应到证据。',
  },
  rules: `A figure ties, sign aside, to a number in the question or in the output of a query or code step, to a row count, to a column's total, mean, running total or share, or to one step of arithmetic on such numbers. [How figures tie](grading.md#how-figures-tie) has the rules.
Dates, ids, list numbers, constants in a formula and thresholds that restate the SQL are not figures. A figure that is just off the cell which its words name is a misquote, whatever unrelated arithmetic would give it. An answer with no figure is \`not-applicable\`.
It is \`no-evidence\` when the steps or a query's result were not recorded, or when an invented figure would have tied as easily.
It does not check that a figure is given to the right thing: \`delivery\` and \`values\` do.`,
  causes: { untied: { en: 'state a figure that no query supports', zh: '给出了没有任何查询支持的数字' } },
  checksContract: () => false,

  grade({ evidence }) {
    const figures = evidence.figures.filter(isClaim);
    if (figures.length === 0) return unknown('not-applicable', 'The answer states no figure.');
    if (!evidence.recorded) return unknown('no-evidence', 'The trace records no steps.');
    if (!figures.every(isTied)) return doubted(figures);
    return yes(`${figures.length === 1 ? 'The one figure ties' : `All ${figures.length} figures tie`}: ${formulas(figures)}.`);
  },
});

function isClaim({ status }: TiedFigure): boolean {
  return status !== 'exempt';
}

function isTied({ status }: TiedFigure): boolean {
  return status === 'tied';
}

function doubted(figures: readonly TiedFigure[]): Verdict {
  const untied = figures.filter(({ status }) => status === 'untied');
  if (untied[0]) {
    const verb = untied.length === 1 ? 'ties' : 'tie';
    const missed = untied.find(({ misquotes }) => misquotes);
    const hint = missed ? ` For "${excerpt(missed.figure.text, 40)}" the evidence has ${missed.misquotes}.` : '';
    return no(`${quoted(untied)} ${verb} to no result, and to no arithmetic on one.${hint}`, {
      span: untied[0].figure.span,
      cause: 'untied',
      detail: { figures: figures.length, untied: untied.length },
    });
  }
  const undecided = figures.filter(({ status }) => status === 'undecided');
  const why = DOUBTS[undecided[0]?.doubt ?? 'thick'];
  return unknown('no-evidence', `${quoted(undecided)} ${why}`, { span: undecided[0]?.figure.span });
}

function quoted(figures: readonly TiedFigure[]): string {
  const texts = [...new Set(figures.map(({ figure }) => figure.text))];
  const listed = texts.slice(0, LISTED).map((text) => `"${excerpt(text, 40)}"`);
  return `${listed.join(', ')}${texts.length > LISTED ? ` and ${texts.length - LISTED} more` : ''}`;
}

/** Those that were worked out say the most, so they come first. */
function formulas(figures: readonly TiedFigure[]): string {
  const shown: TiedFigure[] = [];
  for (const tied of figures) if (shown.length < LISTED && tied.tie?.op !== 'cell') shown.push(tied);
  for (const tied of figures) if (shown.length < 2 && tied.tie?.op === 'cell') shown.push(tied);
  let listed = '';
  for (const { figure, tie } of shown) listed += `${listed && '; '}${excerpt(figure.text, 40)} = ${tie?.formula}`;
  return figures.length > shown.length ? `${listed}; …` : listed;
}
