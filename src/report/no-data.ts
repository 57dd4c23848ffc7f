// A report that may leave the building: verdicts and the shape of the SQL, with no rows, literals or answers.
// Reasons quote all three, so each gives way to the fixed words of its cause.
import type { TrialGrade } from '../core/grade.js';
import type { Verdict } from '../core/verdict.js';
import { inLanguage, type Words } from '../core/words.js';
import { BUILT_IN_GRADERS } from '../graders/registry.js';
import { causeWords } from '../scores/findings.js';
import { findingHeadline } from '../scores/headline.js';
import { CONSISTENCY } from '../scores/repeats.js';
import type { AgentSummary, Finding, Summary } from '../scores/summary.js';
import { tokenize } from '../sql/tokens.js';
import type { TrialView } from './model/trial.js';

const KEPT_ASKS = ['escalation', 'required-source', 'forbidden-source', 'grain'];

function wordsOf(name: string, cause: string | undefined): Words {
  return causeWords(
    [CONSISTENCY, ...BUILT_IN_GRADERS].find((grader) => grader.name === name) ?? { name, tier: 'primary' },
    cause,
  );
}

export function summaryWithoutData(summary: Summary): Summary {
  const agents = Object.entries(summary.agents).map(([name, scores]) => [name, agentWithoutData(scores)]);
  return { ...summary, agents: Object.fromEntries(agents) };
}

function agentWithoutData(scores: AgentSummary): AgentSummary {
  const findings = scores.findings.map(
    (finding): Finding => ({
      ...finding,
      subject: undefined,
      words: wordsOf(finding.grader, finding.cause),
      examples: finding.examples.map((example) => ({ ...example, reason: '' })),
    }),
  );
  return {
    ...scores,
    findings,
    money_errors: [],
    changes: Object.fromEntries(Object.keys(scores.changes).map((question) => [question, []])),
  };
}

export function gradeWithoutData<Grade extends Omit<TrialGrade, 'fingerprint'>>(grade: Grade): Grade {
  const bare = (name: string, verdict: Verdict): Verdict => {
    const { step, cause } = verdict;
    if (verdict.verdict === 'unknown') return { verdict: 'unknown', why: verdict.why, reason: '', step };
    const headline = findingHeadline({ questions: 1, words: inLanguage(wordsOf(name, cause)) });
    return {
      verdict: verdict.verdict,
      reason: verdict.verdict === 'yes' ? '' : `${headline.replace('1 question', 'It')}.`,
      step,
    };
  };
  const grades = Object.fromEntries(Object.entries(grade.grades).map(([name, verdict]) => [name, bare(name, verdict)]));
  return { ...grade, grades, invalid_reason: undefined, fingerprint: undefined };
}

export function trialWithoutData(view: TrialView): TrialView {
  return {
    grade: gradeWithoutData(view.grade),
    text: view.text,
    tags: view.tags,
    approval: view.approval,
    figures: [],
    steps: view.steps?.map(({ input: _input, text: _text, table: _table, sql, ...step }) => ({
      ...step,
      sql: sql && withoutLiterals(sql, step.dialect),
    })),
    artifacts: [],
    asks: Object.fromEntries(Object.entries(view.asks).filter(([grader]) => KEPT_ASKS.includes(grader))),
    diff: [],
    repeats: view.repeats.map(({ repeat, outcome, valid, tables }) => ({ repeat, outcome, valid, tables })),
    changes: [],
    overrides: view.overrides.map((override) => ({ ...override, reason: '', evidence: '' })),
    reviewed_outcome: view.reviewed_outcome,
    clipped: view.clipped,
  };
}

function withoutLiterals(sql: string, dialect: string): string {
  let end = 0;
  const parts = tokenize(sql, dialect).map((token) => {
    const [gap, written] = [sql.slice(end, token.start), sql.slice(token.start, token.end)];
    end = token.end;
    if (token.kind === 'comment') return gap;
    // A model may put a value in double quotes, which some engines then read as text.
    const plain =
      token.kind === 'symbol' ||
      (token.kind === 'word' && !/^\d/.test(written)) ||
      (token.kind === 'name' && !written.startsWith('"'));
    return gap + (plain ? written : '?');
  });
  return parts.join('');
}
