import { says } from '../../../text/clauses.js';
import { FAMILIES, kinOf, METRICS } from '../../../text/families.js';
import type { Figure, Unit } from '../../../text/reading.js';
import { holds, is, spanOf, type Token } from '../../../text/tokens.js';
import type { ListName } from '../../../text/words/index.js';
import type { Claim } from './claims.js';
import type { Delivered } from './delivered.js';
import type { Fault } from './fault.js';
import type { Measure } from './measures.js';

/** The names that fit a measure, and those that are their rivals. */
interface Names {
  readonly right: readonly ListName[];
  readonly wrong: readonly ListName[];
}

/** East and highest say which row a figure is of, and not what it measures. */
const NAMING = FAMILIES.filter(({ members }) => !members.includes('topic.east') && !members.includes('topic.highest'));
const NAMES: readonly ListName[] = [...new Set([...METRICS, ...NAMING.flatMap(({ members }) => members)])];
/** Words that are used loosely: revenue is called earnings, and a median is so much "per" order. */
const LOOSE = /^(?:earnings|per|每)$/;
const MAY_BE_PROFIT = /profit|earn|income|margin|利/i;
const OUTLAYS: readonly ListName[] = ['topic.refunds', 'topic.tax', 'topic.discount'];

/** Most answers name no measure but the result's. Where one column is called by another's name, its figures do not fit. */
export function mayMisname({ reading, own }: Delivered): boolean {
  for (const topic of NAMES) if (says(reading, topic) && !own.measures.some((measure) => measure.speaksOf(topic))) return true;
  return false;
}

/** A figure of one measure that is called by a rival's name: revenue as refunds, or net sales as gross. */
export function checkName({ figure, wording }: Claim, measure: Measure, delivered: Delivered): Fault | undefined {
  for (const { right, wrong } of namesOf(measuredBy(measure, delivered), figure.unit)) {
    if (right.length === 0 || right.some((topic) => holds(METRICS.has(topic) ? wording.noun : wording.topics, topic))) continue;
    for (const topic of wrong) {
      const words = (METRICS.has(topic) ? wording.measure : wording.topics).filter((token) => is(token, topic));
      const [word] = words;
      if (
        !word ||
        LOOSE.test(word.text) ||
        isLooselySo(topic, word, figure, measure) ||
        mayBeCalled(topic, word, right, measure, delivered)
      )
        continue;
      const { start, end } = spanOf(words);
      const name = delivered.reading.text.slice(start, end).toLowerCase();
      const step = measure.series.output.step.index;
      const reason = `The answer gives "${figure.text}" as ${name}, but in step ${step} it is ${measure.name}.`;
      return { cause: 'wrong-column', reason, span: figure.span, step };
    }
  }
  return undefined;
}

/** An amount or a count may go by the name of its kin. Anything else is one member of its family. */
function namesOf(measured: readonly string[], unit: Unit): Names[] {
  const topics = NAMES.filter((topic) => measured.includes(topic));
  const kin = topics.flatMap((topic) => kinOf(topic, unit) ?? []);
  const names: Names[] = [{ right: kin, wrong: NAMES.filter((topic) => kinOf(topic, unit) && !kin.includes(topic)) }];
  for (const { members, units } of NAMING) {
    const isByKin = members.some((topic) => kinOf(topic, unit));
    if (!isByKin && units.includes(unit))
      names.push({ right: members.filter((topic) => topics.includes(topic)), wrong: members });
  }
  return names;
}

/** Refunds and taxes are costs. And "customers in Lyon brought in 5,000" does not count customers. */
function isLooselySo(topic: ListName, word: Token, { to }: Figure, measure: Measure): boolean {
  if (topic === 'topic.cost' || topic === 'topic.spend') return OUTLAYS.some((outlay) => measure.speaksOf(outlay));
  const isAmount = measure.meaning.some((some) => kinOf(some as ListName, 'money'));
  return isAmount && !kinOf(topic, 'money') && METRICS.has(topic) && !(word.index === to && measure.series.hasFractions);
}

/** The only column of a result measures what was asked for, where its name does not say. */
function measuredBy(measure: Measure, { own, asked }: Delivered): readonly string[] {
  const isNamed = measure.meaning.some((word) => METRICS.has(word as ListName));
  return isNamed || own.paired.length > 1 ? measure.meaning : [...measure.meaning, ...asked];
}

/** A column may be ill named. What the question asks for settles it or, where that is neither, what the SQL reads. */
function mayBeCalled(topic: ListName, word: Token, right: readonly ListName[], measure: Measure, delivered: Delivered): boolean {
  const { trial, question, asked } = delivered;
  if (topic === 'topic.profit' && MAY_BE_PROFIT.test(trial.question)) return true;
  for (const { tokens } of question.sentences) {
    if (tokens.some((token, at) => is(token, topic) && !holds(tokens.slice(Math.max(at - 3, 0), at), 'setting-aside')))
      return true;
  }
  const sql = measure.series.output.step.sql?.toLowerCase();
  return !right.some((some) => asked.includes(some)) && (sql === undefined || sql.includes(word.stem));
}
