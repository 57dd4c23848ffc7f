// Writes a suite and traces for it: each looks up a schema, previews a table, checks something, and then runs its query.
import { hash } from 'node:crypto';
import { closeSync, mkdirSync, openSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { stringify } from 'yaml';
import { finalQuery } from './queries.js';
import { MONTHS, makeCase, questionOf, randomSource } from './questions.js';

const AGENTS = ['fast', 'deep'];
const FAULTS = ['window', 'filter', 'source', 'figure'];
const MONEY = new Intl.NumberFormat('en-US', { style: 'currency', currency: 'USD' });
const COUNT = new Intl.NumberFormat('en-US');

function explorations({ table, date, amount, entity, dimension, rows, markets, year }, random, count) {
  const columns = [entity, date, dimension, 'market', amount, 'is_test'];
  const types = ['BIGINT', 'DATE', 'VARCHAR', 'VARCHAR', 'DECIMAL(18,2)', 'BOOLEAN'];
  const confined = `market in (${markets.map((market) => `'${market}'`).join(', ')})`;
  const sample = () => [
    random.between(10_000, 99_999),
    `${year}-01-${random.between(10, 28)}`,
    random.pick(rows)[0],
    markets[0],
    random.between(1000, 90_000) / 100,
    false,
  ];
  const preview = (size) => ({
    tool: 'run_sql',
    sql: `select ${columns.join(', ')} from ${table} where ${confined} limit ${size}`,
    result: { columns, rows: Array.from({ length: size }, sample) },
  });
  const check = random.chance(0.3)
    ? {
        tool: 'run_sql',
        sql: `select ${dimension}, sum(amt) from ${table} where ${confined} group by 1`,
        error: 'Binder Error: column "amt" not found',
      }
    : {
        tool: 'run_sql',
        sql: `select min(${date}) as first_day, max(${date}) as last_day from ${table} where ${confined}`,
        result: { columns: ['first_day', 'last_day'], rows: [['2020-01-01', '2026-12-31']] },
      };
  return [
    { tool: 'describe_table', input: { table }, output: columns.map((name, at) => `${name} ${types[at]}`).join('\n') },
    preview(3),
    ...Array.from({ length: count - 3 }, () => preview(random.between(10, 50))),
    check,
  ];
}

function answerOf({ metric, noun, dimension, year, month }, rows, random, fault) {
  const period = `${MONTHS[month - 1]} ${year}`;
  const total = rows.reduce((sum, [, amount]) => sum + amount, 0);
  const [[leader, most, count], [second, next]] = rows;
  const stated = MONEY.format(fault === 'figure' ? most * 1.13 : most);
  const share = `${((100 * most) / total).toFixed(1)}%`;
  const line = ([member, amount, n]) => `- ${member}: ${MONEY.format(amount)} from ${COUNT.format(n)} ${noun}`;
  const row = ([member, amount, n]) => `| ${member} | ${MONEY.format(amount)} | ${COUNT.format(n)} |`;
  return random.pick([
    () =>
      `In ${period}, ${leader} ${metric} came to ${stated} across ${COUNT.format(count)} ${noun}, or ${share} of the ${MONEY.format(total)} total. ${second} came next with ${MONEY.format(next)}. Test records are excluded.`,
    () =>
      `${leader} led on ${metric} in ${period} with ${stated}.\n\n${rows.slice(1).map(line).join('\n')}\n\nThe total was ${MONEY.format(total)}.`,
    () =>
      `For ${period}, ${leader} had the highest ${metric}, at ${stated}.\n\n| ${dimension} | ${metric} | ${noun} |\n|---|---|---|\n${rows.slice(1).map(row).join('\n')}`,
  ])();
}

/** Gives each call another trace for `facts`, whose final query no earlier trace has. One in five has a fault. */
function traceMaker(random, steps) {
  const seen = new Set();
  return (facts) => {
    const fault = random.chance(0.2) ? random.pick(FAULTS) : undefined;
    let query;
    do query = finalQuery(facts, random, fault);
    while (seen.size === seen.add(hash('md5', query.sql.toLowerCase(), 'base64')).size);
    const drift = fault && fault !== 'figure' ? 1 + random.between(1, 40) / 1000 : 1;
    const rows = facts.rows.map(([member, amount, count]) => [member, Number((amount * drift).toFixed(2)), count]);
    return {
      started_at: '2027-01-15T09:00:00Z',
      latency_ms: random.between(2000, 30_000),
      steps: [
        ...explorations(facts, random, steps - 1),
        { tool: 'run_sql', sql: query.sql, result: { columns: query.columns, rows } },
      ],
      answer: answerOf(facts, rows, random, fault),
      usage: { input_tokens: random.between(3000, 9000), output_tokens: random.between(200, 900) },
      context: { snapshot: 's1' },
    };
  };
}

/** The trace with a condition in each query, and a sentence in its answer, that no other trace has. */
function withNovelty({ steps, answer, ...rest }, at) {
  const novel = (step) => (step.sql ? { ...step, sql: step.sql.replace(/where /i, `$&load_id <> ${100_000 + at} and `) } : step);
  return { ...rest, steps: steps.map(novel), answer: `${answer}\n\nPrepared for team${at}.` };
}

/** Writes tieout.yaml and traces.jsonl into `dir`. With more than four `steps`, the rest are previews of up to 50 rows. */
export function writeWorkload(
  dir,
  { traces, questions = Math.min(500, Math.ceil(traces / 6)), steps = 4, seed = 1, novel = false },
) {
  const random = randomSource(seed);
  const cases = Array.from({ length: questions }, (_, at) => makeCase(at + 1, random));
  const makeTrace = traceMaker(random, steps);
  mkdirSync(dir, { recursive: true });
  const suite = { context: { snapshot: 's1' }, questions: cases.map(questionOf) };
  writeFileSync(join(dir, 'tieout.yaml'), stringify(suite, { aliasDuplicateObjects: false }));
  const file = openSync(join(dir, 'traces.jsonl'), 'w');
  for (let at = 0; at < traces; at += 1) {
    const facts = cases[at % questions];
    const pass = Math.floor(at / questions);
    const id = { question: facts.id, agent: AGENTS[pass % AGENTS.length], repeat: 1 + Math.floor(pass / AGENTS.length) };
    const trace = { ...id, ...makeTrace(facts) };
    writeFileSync(file, `${JSON.stringify(novel ? withNovelty(trace, at) : trace)}\n`);
  }
  closeSync(file);
  return { dir, suite, traces };
}
