import type { Known } from '../../core/known.js';
import { succeeded } from '../../evidence/steps.js';
import { formatWall } from '../../sql/conditions/calendar.js';
import { asStrftime, readPattern } from '../../sql/conditions/formats.js';
import type { Locale } from '../../sql/conditions/term.js';
import { wallAt } from '../../sql/conditions/zones.js';
import { splitStatements } from '../../sql/statements.js';
import { type Token, tokenize } from '../../sql/tokens.js';
import { translateSql } from '../../sql/translate.js';
import type { Step, Trace } from '../../trace/trace.js';

/** SQL for DuckDB, in which relative dates are those of the trial. */
export function forDuckDb(sql: string, dialect: string, locale: Locale): Known<string> {
  const translated = translateSql(sql, dialect, 'duckdb');
  if ('unknown' in translated) return translated;
  const tokens = tokenize(translated.known, 'duckdb');
  const texts = tokens.map(({ start, end }) => translated.known.slice(start, end));
  for (const [place, token] of tokens.entries()) {
    if (token.kind === 'name' && dialect === 'bigquery') texts[place] = token.text.replaceAll('.', '"."');
    if (token.kind !== 'word') continue;
    // DuckDB takes a negative amount only in parentheses.
    if (token.text === 'interval' && texts[place + 1] === '-') texts.splice(place + 1, 2, '(-', `${texts[place + 2]})`);
    if (locale.now !== undefined) fixPresent(texts, place, token.text, formatWall(wallAt(locale.now, locale.zone)));
    const pattern = /^(?:strftime|to_char|to_varchar)$/.test(token.text) ? lastArgument(tokens, place) : undefined;
    const written = pattern === undefined ? undefined : /^'([^'%]+)'$/.exec(texts[pattern] ?? '')?.[1];
    if (pattern === undefined || written === undefined || dialect === 'duckdb') continue;
    // The translation leaves a pattern such as YYYY-MM as it is, which DuckDB would print letter for letter.
    const fields = readPattern(written, 'oracle');
    const converted = fields && asStrftime(fields);
    if (converted === undefined) return { unknown: `DuckDB has no date pattern like '${written}'` };
    [texts[place], texts[pattern]] = ['strftime', `'${converted}'`];
  }
  return {
    known: tokens.map(({ start }, place) => translated.known.slice(tokens[place - 1]?.end ?? 0, start) + texts[place]).join(''),
  };
}

/** Puts the trial's own time in the place of `current_date` or one of its kin. */
function fixPresent(texts: string[], place: number, word: string, wall: string): void {
  const called = texts[place + 1] === '(' && texts[place + 2] === ')';
  if (!/^(?:current_(?:date|timestamp)|localtimestamp)$/.test(word) && !(called && /^(?:now|today)$/.test(word))) return;
  const type = /date|today/.test(word) ? 'date' : word.startsWith('local') ? 'timestamp' : 'timestamptz';
  texts[place] = `(${type} '${type === 'date' ? wall.slice(0, 10) : wall}')`;
  if (called) texts.fill('', place + 1, place + 3);
}

/** The place of a call's last argument, if it has several and that one is a single token. */
function lastArgument(tokens: readonly Token[], call: number): number | undefined {
  let depth = 0;
  for (let place = call + 1; place < tokens.length; place++) {
    depth += tokens[place]?.text === '(' ? 1 : tokens[place]?.text === ')' ? -1 : 0;
    if (depth === 0) return tokens[place - 2]?.text === ',' ? place - 1 : undefined;
  }
  return undefined;
}

/** A step's SQL, after the statements by which earlier steps made temporary tables. */
export function scriptOf(step: Step, trace: Trace): string {
  const steps = [...trace.earlierSteps, ...(trace.steps ?? [])];
  const earlier = steps.slice(0, steps.indexOf(step)).filter(succeeded);
  const made = earlier
    .flatMap(({ sql = '', dialect }) => splitStatements(sql, dialect))
    .filter(({ kind }) => kind === 'temporary');
  return [...made.map(({ text }) => text), step.sql ?? ''].join('\n;\n');
}
