import type { JSX } from 'preact';
import type { Overview, TrialRow } from '../model/overview.js';
import { PAGE_SIZE } from '../model/search.js';
import { useLoaded, Waiting } from './loading.js';
import { usePage } from './page-context.js';
import { Badge, standingOf } from './parts/badge.js';
import { linkTo } from './route.js';

const SHOWN = ['fail', 'hidden', 'unknown', 'invalid', 'pass', 'ungrounded', 'reviewed'];

export function TrialsPage({ overview }: { overview: Overview }): JSX.Element {
  const { say, label, route, source } = usePage();
  const loaded = useLoaded(() => source.trials(route), [source, overview, linkTo(route)]);
  const tags = overview.agents.flatMap(({ by_tag }) =>
    Object.entries(by_tag).flatMap(([tag, values]) => Object.keys(values).map((value) => `${tag}=${value}`)),
  );
  const choose = (name: string, value: string): void => location.replace(linkTo({ ...route, from: undefined, [name]: value }));
  const filters: [name: string, any: string, choices: string[], words?: (choice: string) => string][] = [
    ['show', say('Any outcome', '全部结果'), SHOWN, label],
    ['agent', say('Any agent', '全部智能体'), overview.agents.map(({ name }) => name)],
    ['grader', say('Failing any grader, or none', '不限评分项'), overview.graders.map(({ name }) => name)],
    ['tag', say('Any tag', '全部标签'), [...new Set(tags)]],
  ];
  const search = say('Search questions  ( / )', '搜索问题（/）');
  return (
    <section class="card long">
      <div class="filters">
        <input
          type="search"
          placeholder={search}
          aria-label={search}
          defaultValue={route.search}
          onInput={({ currentTarget }) => choose('search', currentTarget.value)}
        />
        {filters.map(([name, any, choices, words = String]) => (
          <select
            key={name}
            name={name}
            aria-label={any}
            value={route[name] ?? ''}
            onChange={({ currentTarget }) => choose(name, currentTarget.value)}
          >
            <option value="">{any}</option>
            {choices.map((choice) => (
              <option key={choice} value={choice}>
                {words(choice)}
              </option>
            ))}
          </select>
        ))}
      </div>
      {loaded.value ? (
        <>
          <ul class="lines trials">
            {loaded.value.rows.map((row) => (
              <Row key={`${row.agent} ${row.question} ${row.repeat}`} row={row} />
            ))}
          </ul>
          <Pager total={loaded.value.total} />
        </>
      ) : (
        <Waiting {...loaded} />
      )}
    </section>
  );
}

function Row({ row }: { row: TrialRow }): JSX.Element {
  const { trialLink, label } = usePage();
  const about = [
    row.text === row.question ? '' : row.question,
    `${row.agent} #${row.repeat}`,
    row.layer && label(row.layer),
  ].filter(Boolean);
  return (
    <li>
      <span>
        <a data-stop href={trialLink(row)}>
          {row.text}
        </a>
        <span class="muted small block">
          {about.join(' · ')}{' '}
          {row.failed.map((name) => (
            <code key={name}>{name}</code>
          ))}
        </span>
      </span>
      <span class="badges">
        {row.reviewed && <Badge term="reviewed" />} <Badge term={standingOf(row)} />
      </span>
    </li>
  );
}

function Pager({ total }: { total: number }): JSX.Element {
  const { say, route } = usePage();
  const from = Number(route.from) || 0;
  const range = `${Math.min(total, from + 1)}–${Math.min(total, from + PAGE_SIZE)}`;
  const at = (start: number): string => linkTo({ ...route, from: start > 0 ? String(start) : undefined });
  return (
    <p class="pager">
      <span class="muted">
        {say(
          `${range} of ${total.toLocaleString('en-US')}, worst first. j and k move; Enter opens.`,
          `第 ${range} 条，共 ${total} 条，最差的在前。j、k 移动，Enter 打开。`,
        )}
      </span>
      {from > 0 && <a href={at(from - PAGE_SIZE)}>{say('Previous', '上一页')}</a>}
      {from + PAGE_SIZE < total && <a href={at(from + PAGE_SIZE)}>{say('Next', '下一页')}</a>}
    </p>
  );
}
