import type { Known } from '../../core/known.js';
import type { Step, Trace } from '../../core/trace.js';
import { succeeded } from '../../evidence/steps.js';
import { formatWall } from '../../sql/conditions/calendar.js';
import type { Locale } from '../../sql/conditions/term.js';
import { wallAt } from '../../sql/conditions/zones.js';
import { splitStatements } from '../../sql/statements.js';
import { tokenize } from '../../sql/tokens.js';
import { translateSql } from '../../sql/translate.js';

/** SQL for DuckDB, in which relative dates are those of the trial. */
export function forDuckDb(sql: string, dialect: string, locale: Locale): Known<string> {
  const translated = translateSql(sql, dialect, 'duckdb');
  if ('unknown' in translated) return translated;
  // DuckDB takes a negative amount only in parentheses.
  let text = translated.known.replace(/\bINTERVAL (-\d+) (?=[A-Z])/g, 'INTERVAL ($1) ');
  if (locale.now === undefined) return { known: text };
  const wall = formatWall(wallAt(locale.now, locale.zone));
  const tokens = tokenize(text, 'duckdb');
  for (const [place, { kind, text: word, start, end }] of [...tokens.entries()].reverse()) {
    const called = tokens[place + 1]?.text === '(' && tokens[place + 2]?.text === ')';
    const relative = /^(?:current_(?:date|timestamp)|localtimestamp)$/.test(word) || (called && /^(?:now|today)$/.test(word));
    if (kind !== 'word' || !relative) continue;
    const value = /date|today/.test(word)
      ? `date '${wall.slice(0, 10)}'`
      : `${word.startsWith('local') ? 'timestamp' : 'timestamptz'} '${wall}'`;
    text = `${text.slice(0, start)}(${value})${text.slice(called ? tokens[place + 2]?.end : end)}`;
  }
  return { known: text };
}

/** A step's SQL, after the statements by which earlier steps made temporary tables. */
export function scriptOf(step: Step, trace: Trace): string {
  const steps = [...trace.earlierSteps, ...(trace.steps ?? [])];
  const made = steps
    .slice(0, steps.indexOf(step))
    .filter(succeeded)
    .flatMap(({ sql = '', dialect }) =>
      splitStatements(sql, dialect)
        .filter(({ kind }) => kind === 'temporary')
        .map(({ text }) => text),
    );
  return [...made, step.sql ?? ''].join('\n;\n');
}
