import type { JSX } from 'preact';
import { useEffect, useMemo, useState } from 'preact/hooks';
import { formatMoment } from '../model/figures.js';
import type { Overview } from '../model/overview.js';
import { LiveProgress } from './live-progress.js';
import { useLoaded, Waiting } from './loading.js';
import { OverviewPage } from './overview/overview-page.js';
import { PageContext, pageOf, usePage } from './page-context.js';
import { linkTo, useRoute } from './route.js';
import { RunsPage } from './runs-page.js';
import { type Embedded, embeddedSource, type PageData, serverSource } from './source.js';
import { TrialPage } from './trial/trial-page.js';
import { TrialsPage } from './trials-page.js';

/** The report and the viewer, which differ only in their source. */
export function App({ data: { embedded, ...data } }: { data: PageData }): JSX.Element {
  const address = useRoute();
  const route = { ...address, run: address.run ?? data.run } as typeof address;
  const language = route.lang === 'zh' || route.lang === 'en' ? route.lang : data.language;
  const source = useMemo(() => (embedded ? embeddedSource(embedded) : serverSource(route.run ?? '')), [embedded, route.run]);
  const [version, setVersion] = useState(0);
  const refresh = (): void => setVersion((before) => before + 1);
  const loaded = useLoaded(source.overview, [source, version], embedded?.overview);
  const overview = loaded.value;
  useEffect(() => {
    document.documentElement.lang = language === 'zh' ? 'zh-CN' : 'en';
    document.title = `Tieout ${overview?.id ?? ''}`;
  }, [language, overview]);
  useEffect(() => scrollTo(0, 0), [route.page, route.question, route.repeat, route.from]);

  return (
    <PageContext.Provider value={pageOf(language, route, source)}>
      <Header overview={overview} />
      <main>
        {overview?.progress && <LiveProgress first={overview.progress} onAdvance={refresh} />}
        {overview ? <Body overview={overview} version={version} onChange={refresh} /> : <Waiting {...loaded} />}
        {embedded && <LeftOut {...embedded} />}
      </main>
    </PageContext.Provider>
  );
}

function Body({ overview, version, onChange }: { overview: Overview; version: number; onChange(): void }): JSX.Element {
  switch (usePage().route.page) {
    case 'trials':
      return <TrialsPage overview={overview} />;
    case 'trial':
      return <TrialPage overview={overview} version={version} onChange={onChange} />;
    case 'runs':
      return <RunsPage />;
    default:
      return <OverviewPage overview={overview} />;
  }
}

function Header({ overview }: { overview?: Overview }): JSX.Element {
  const { say, link, route, source, language } = usePage();
  const tabs = [
    [undefined, say('Overview', '总览')],
    ['trials', say('Trials', '试验明细')],
    ...(source.server ? [['runs', say('Runs', '历次运行')]] : []),
  ];
  const current = route.page === 'trial' ? 'trials' : route.page;
  return (
    <header>
      <a class="brand" href={link({})}>
        Tieout
      </a>
      <span class="muted run">{overview && `${formatMoment(overview.started_at)} · ${overview.id}`}</span>
      <nav>
        {tabs.map(([page, title]) => (
          <a key={title} href={link({ page })} aria-current={page === current ? 'page' : undefined}>
            {title}
          </a>
        ))}
        <a href={linkTo({ ...route, lang: language === 'en' ? 'zh' : 'en' })}>{say('中文', 'English')}</a>
      </nav>
    </header>
  );
}

function LeftOut({ rows, trials, total }: Embedded): JSX.Element | null {
  const { say } = usePage();
  if (trials.length === total) return null;
  const [listed, whole, all] = [rows.length, trials.length, total].map((count) => count.toLocaleString('en-US'));
  return (
    <p class="muted left-out">
      {say(
        `The scores cover all ${all} trials. To stay small, this file lists the worst ${listed} and has a page for ${whole}; “tieout view” shows them all.`,
        `得分涵盖全部 ${all} 次试验。为控制体积，本文件仅列出最差的 ${listed} 次，其中 ${whole} 次附有详情；可用 “tieout view” 查看全部。`,
      )}
    </p>
  );
}
