import { no, unknown, yes } from '../../core/verdict.js';
import { moodOf } from '../../text/mood.js';
import { scanPhrase } from '../../text/scan.js';
import { spanOf } from '../../text/tokens.js';
import { defineGrader } from '../grader.js';
import { hasHedgedEffect } from './causes/cause.js';
import { impliedCauses } from './causes/implied.js';
import { Measured } from './causes/measured.js';
import { statedCauses } from './causes/stated.js';
import { NO_TEXT, quote } from './quote.js';

const NO_CAUSE = unknown('not-applicable', 'The answer states no cause.');

export const supportedCauses = defineGrader({
  name: 'supported-causes',
  tier: 'diagnostic',
  failureClass: 'insight',
  mend: 'review',
  description: {
    en: 'Every cause that the answer states is hedged, or names something that a query measured.',
    zh: '回答所说的每个原因，要么留有余地，要么指向查询实际测量过的内容。',
  },
  rules: `A cause is found by words such as "because", "driven by", "led to" and 由于, or is a finding given as the ground of a recommendation. An event
(a strike, a price rise, a rival's sale) is one with no such word, where it is told as having happened beside a rise or a fall, or is the reply to "why".
It is supported when it names a column, a row or a table of a query that returned rows, other than the metric being explained, or quotes
a figure of its own that ties. Weather, competitors, seasons, outages and the economy must be measured themselves. Reasons for the agent's
own method ("I left out test orders because…") are not causes.

Naming something measured does not prove that it caused anything. A Chinese cause is matched to English columns only through a list of
common terms; where that cannot decide, the verdict is \`no-evidence\`. So it is where a reply to "why" holds only an unmeasured remark that
names no known kind of event, and where Chinese, which shows no tense, mentions the season, a rival or a promotion beside a change.`,
  causes: { unmeasured: { en: 'state a cause that no query measured', zh: '断言了没有任何查询测量过的原因' } },

  grade(trial) {
    const { reading, recorded } = trial.evidence;
    if (!reading) return NO_TEXT;
    const stated = statedCauses(reading);
    const implied = impliedCauses(reading, scanPhrase(trial.question, reading.lexicon), stated);
    if (stated.length + implied.length === 0) return NO_CAUSE;
    const moods = [...stated, ...implied].map((cause) => ({
      cause,
      mood: hasHedgedEffect(cause) ? 'hedged' : moodOf(reading, cause.sentence, cause.run),
    }));
    const raised = moods.filter(({ mood }) => mood !== 'asked');
    if (raised.length === 0) return NO_CAUSE;
    const asserted = raised.filter(({ mood }) => mood === 'asserted').map(({ cause }) => cause);
    if (asserted.length === 0) return yes('Every cause in the answer is hedged or denied.');
    if (!recorded) return unknown('no-evidence', 'The trace records no steps, so what was measured is not known.');

    const measured = new Measured(trial, reading);
    const judged = asserted.map((cause) => ({ cause, ...measured.judge(cause) }));
    const open =
      judged.find(({ support, cause }) => support === 'none' && !cause.isDoubtful) ??
      judged.find(({ support }) => support !== 'measured');
    if (!open)
      return yes(
        `Every stated cause names something that a query measured, as in ${quote(reading, spanOf(judged[0]?.words ?? []))}.`,
      );
    const span = spanOf(open.words);
    if (open.cause.isDoubtful)
      return unknown(
        'no-evidence',
        `${quote(reading, span)} may be meant as a cause, and the trace does not show that a query measured it.`,
        { span },
      );
    return open.support === 'none'
      ? no(
          `The answer gives ${quote(reading, span)} as a ${open.cause.isGround ? 'finding' : 'cause'}, but no query measured it and it is not hedged.`,
          { span, cause: 'unmeasured' },
        )
      : unknown('no-evidence', `The trace does not show whether a query measured ${quote(reading, span)}.`, { span });
  },
});
