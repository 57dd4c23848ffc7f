import type { JSX } from 'preact';
import { counted, excerpt } from '../../../core/words.js';
import { findingHeadline } from '../../../scores/headline.js';
import type { Overview } from '../../model/overview.js';
import { type AgentFinding, graderOf, rankedFindings } from '../../model/standing.js';
import { usePage } from '../page-context.js';
import { Reason } from '../parts/reason.js';
import { Section } from '../parts/section.js';

const MOST_FINDINGS = 60;
const EXAMPLES = 3;

function HighRisk({ count }: { count: number }): JSX.Element | null {
  const { say } = usePage();
  return count > 0 ? <span class="badge bad">{say(`${count} high-risk`, `${count} 个高风险`)}</span> : null;
}

export function FixFirst({ overview }: { overview: Overview }): JSX.Element | null {
  const { say, label, language, trialLink } = usePage();
  const findings = rankedFindings(overview).slice(0, 5);
  if (findings.length === 0) return null;
  return (
    <Section title={say('Fix first', '优先修复')}>
      <ul class="lines">
        {findings.map((finding, at) => (
          <li key={at}>
            <span>
              <a data-stop href={finding.examples[0] && trialLink(finding.examples[0])}>
                {findingHeadline(finding, language)}
              </a>
              <span class="muted small block">
                {finding.agent} · {label(graderOf(overview, finding).mend)}
              </span>
            </span>
            <HighRisk count={finding.high_risk} />
          </li>
        ))}
      </ul>
    </Section>
  );
}

export function Failures({ overview }: { overview: Overview }): JSX.Element {
  const { say } = usePage();
  const findings = rankedFindings(overview).slice(0, MOST_FINDINGS);
  return (
    <Section
      title={say('Findings by cause', '按原因归类的问题')}
      note={findings.length > 0 ? undefined : say('No grader found a fault.', '未发现问题。')}
      kind="long"
    >
      {findings.map((finding, at) => (
        <Failure key={at} finding={finding} overview={overview} />
      ))}
    </Section>
  );
}

function Failure({ finding, overview }: { finding: AgentFinding; overview: Overview }): JSX.Element {
  const { say, label, language, link, trialLink } = usePage();
  const { agent, grader, trials, examples } = finding;
  const info = graderOf(overview, finding);
  const all = link({ page: 'trials', agent, grader: info === overview.consistency ? undefined : grader });
  return (
    <article class="finding">
      <h3>
        {findingHeadline(finding, language)} <HighRisk count={finding.high_risk} />
      </h3>
      <p class="muted small">
        {agent} · <code>{grader}</code> · <a href={all}>{say(counted(trials, 'trial'), `${trials} 次试验`)}</a> ·{' '}
        {label(info.failure_class)} · {say('Usual mend: ', '常见对策：')}
        {label(info.mend)}
      </p>
      <ul>
        {examples.slice(0, EXAMPLES).map((example) => (
          <li key={example.question}>
            <a data-stop href={trialLink(example)}>
              {excerpt(example.question, 60)}
            </a>{' '}
            <Reason text={excerpt(example.reason, 400)} />
          </li>
        ))}
      </ul>
    </article>
  );
}
