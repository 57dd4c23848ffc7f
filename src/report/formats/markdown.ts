import { excerpt, inLanguage, percent } from '../../core/words.js';
import { findingHeadline } from '../../scores/headline.js';
import { formatAmount, formatInterval, gateName } from '../model/figures.js';
import { labelOf } from '../model/labels.js';
import type { AgentOverview } from '../model/overview.js';
import { caveatsOf, graderOf, largestMoneyErrors, rankedFindings, unstableCount, validityOf } from '../model/standing.js';
import { printable } from '../printable.js';
import type { ReportContent } from './content.js';

const MOST_FINDINGS = 10;
const MOST_AGENTS = 30;

/** Users' text as plain words: no markup, link or mention survives. */
function plain(text: string, length = 400): string {
  return printable(excerpt(text, length))
    .replace(/[\\`*_[\]|#~$!]|:(?=\/\/|\w+:)|(?<=www)\.|^[-+=]/gi, '\\$&')
    .replace(/[&<>]/g, (character) => `&#${character.charCodeAt(0)};`)
    .replaceAll('@', '@\u200b');
}

function table(head: readonly string[], rows: readonly (readonly string[])[]): string {
  return [head, head.map((_name, at) => (at === 0 ? '---' : '---:')), ...rows]
    .map((cells) => `| ${cells.join(' | ')} |`)
    .join('\n');
}

/** Short enough for a comment on a pull request. */
export async function* markdown({ overview, language }: ReportContent): AsyncGenerator<string> {
  const say = (en: string, zh: string): string => inLanguage({ en, zh }, language);
  const label = (term: string): string => inLanguage(labelOf(term), language);
  const section = (title: string, items: readonly string[]): string[] =>
    items.length > 0 ? [`### ${title}`, items.map((item) => `- ${item}`).join('\n')] : [];
  const { headline, details } = validityOf(overview);

  const row = (agent: AgentOverview): string[] => [
    `${plain(agent.name, 60)}${agent.batch_valid ? '' : say(' (untrusted)', '（不可信）')}`,
    ...[agent.of_all.pass, agent.of_all.fail, agent.of_all.unknown].map(({ count, share }) => `${count} (${percent(share)})`),
    `${percent(agent.outcome.pass_rate)} (${formatInterval(agent.outcome.interval)})`,
    percent(agent.outcome.coverage),
    String(agent.hidden_failures),
    String(unstableCount(agent)),
  ];
  const head = [
    say('Agent', '智能体'),
    label('pass'),
    label('fail'),
    label('unknown'),
    say('Pass rate (95% CI)', '通过率（95% 区间）'),
    say('Coverage', '覆盖率'),
    say('Hidden failures', '隐性失败'),
    say('Unstable questions (at least)', '不稳定问题（下限）'),
  ];
  const findings = rankedFindings(overview)
    .slice(0, MOST_FINDINGS)
    .map((finding) => {
      const [example] = finding.examples;
      const mend = label(graderOf(overview, finding).mend);
      const instance = example ? `\n  - ${plain(example.question, 80)}${example.reason && `: ${plain(example.reason)}`}` : '';
      return `**${plain(findingHeadline(finding, language))}** (${plain(finding.agent, 60)}, ${plain(finding.grader)}). ${mend}.${instance}`;
    });
  const reviewed = Object.entries(overview.reviewed?.agents ?? {});

  const parts = [
    `## Tieout: ${plain(overview.id)}`,
    [`**${inLanguage(headline, language)}**`, ...details.map((detail) => plain(detail))].join(' '),
    table(head, overview.agents.slice(0, MOST_AGENTS).map(row)),
    ...section(
      say('Gates', '门禁'),
      overview.gates.map(
        (result) =>
          `**${label(result.status)}**: ${plain(gateName(result))}${result.uncalibrated ? say(' (uncalibrated)', '（未校准）') : ''}. ${plain(result.reason)}`,
      ),
    ),
    ...section(say('Fix first', '优先修复'), findings),
    ...section(
      say('Largest money errors', '最大金额误差'),
      largestMoneyErrors(overview).map(
        (error) => `${plain(formatAmount(error))}: ${plain(error.question, 80)} (${plain(error.agent, 60)})`,
      ),
    ),
    ...section(
      say('After review', '复核后'),
      reviewed.map(
        ([name, { outcome }]) =>
          `${plain(name, 60)}: ${percent(outcome.pass_rate)} (${say('coverage', '覆盖率')} ${percent(outcome.coverage)})`,
      ),
    ),
    ...section(
      say('Before you rely on this', '采信前请注意'),
      caveatsOf(overview).map((caveat) => plain(inLanguage(caveat, language))),
    ),
  ];
  yield `${parts.join('\n\n')}\n`;
}
