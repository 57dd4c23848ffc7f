import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, it, onTestFinished } from 'vitest';
import { serveViewer } from '../../src/report/viewer/server.js';
import { run } from '../../src/run/run.js';
import { StoredRun } from '../../src/store/stored-run.js';
import { describeInBrowser } from '../support/browser.js';
import { scratch } from '../support/cli.js';
import { SUITE, salesTrace, smallRun } from '../support/small-run.js';

async function served(dir: string) {
  const viewer = await serveViewer(new StoredRun(dir), { suiteDir: dir });
  onTestFinished(viewer.close);
  return viewer.url;
}

function withResolvers() {
  let resolve = () => {};
  const promise = new Promise<void>((settle) => {
    resolve = settle;
  });
  return { promise, resolve };
}

const PAGES = { report: async (dir: string) => pathToFileURL(join(dir, 'report.html')).href, viewer: served };

describeInBrowser('the pages', (open) => {
  it.each(Object.entries(PAGES))('of the %s lead from a failure to the cell behind a figure', async (_name, urlOf) => {
    const page = await open(await urlOf((await smallRun()).dir));
    expect(await page.locator('.shares .fail b').innerText()).toBe('50%');
    expect(await page.locator('.amount').innerText()).toMatch(/50\.00/);
    await page.locator('.finding li a').first().click();
    await page.getByRole('button', { name: '$7,350.75' }).click();
    expect(await page.locator('.origin').innerText()).toMatch(/Step 1, row 2, sales/);
    expect(await page.locator('.evidence .cited').innerText()).toBe('7350.75');
    expect(await page.locator('.diff tbody').innerText()).toMatch(/Westfold\s+sales\s+7300.75\s+7350.75\s+50/);
    expect(await page.locator('.repeats > div').count()).toBe(2);
    await page.reload();
    await page.getByRole('heading', { name: 'What were sales by region?' }).waitFor();
  });

  it.each(Object.entries(PAGES))(
    'of the %s search, filter and open trials from the keyboard, in Chinese too',
    async (_name, urlOf) => {
      const page = await open(`${await urlOf((await smallRun()).dir)}#page=trials&lang=zh`, {
        viewport: { width: 390, height: 800 },
      });
      await page.getByText('共 2 条').waitFor();
      await page.keyboard.press('/');
      await page.keyboard.type('refunds');
      await page.getByText('共 0 条').waitFor();
      await page.getByRole('searchbox').fill('REGION');
      await page.selectOption('[name=show]', 'pass');
      await page.getByText('共 1 条').waitFor();
      await page.locator('header').click({ position: { x: 2, y: 2 } });
      await page.keyboard.press('j');
      await page.keyboard.press('Enter');
      await page.getByText('analyst #1').waitFor();
      await page.getByText('约定与实际').waitFor();
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
    },
  );

  it('of the viewer record an override, which is still there after a reload', async () => {
    const { dir } = await smallRun();
    const page = await open(`${await served(dir)}#page=trial&question=sales&agent=analyst&repeat=2`);
    await page.selectOption('[name=kind]', 'reference-error');
    await page.fill('[name=reviewer]', 'checker');
    await page.fill('[name=reason]', 'The export predates a correction.');
    await page.fill('[name=evidence]', 'Step 1');
    await page.getByRole('button', { name: 'Record override' }).click();
    await page.getByText('After review: Right').waitFor();
    await page.reload();
    expect(await page.locator('.overrides').innerText()).toMatch(/The export predates a correction/);
    await page.getByRole('link', { name: 'Overview' }).click();
    expect(await page.locator('.agent dl').innerText()).toMatch(/50% at 100% coverage\s+After review\s+100% at 100% coverage/);
    await page.getByRole('link', { name: 'Runs' }).click();
    await page.getByText('Pass rate across runs').waitFor();
    expect(await page.locator('.chart circle').textContent()).toBe('analyst: 50% (coverage 100%)');
  });

  it.each(Object.entries(PAGES))("of the %s show users' markup as text", async (_name, urlOf) => {
    const markup = '</script><img src=x onerror=alert(1)><!--';
    const answer = `${markup} ![x](missing.png) [link](javascript:alert(1)) was $12.50`;
    const steps = [{ tool: markup, sql: `select '${markup}' from t`, result: { columns: [markup], rows: [[markup]] } }];
    const { dir } = await smallRun('{}', [salesTrace(1, { question: markup, agent: markup, answer, steps })]);
    const page = await open(await urlOf(dir));
    await page.locator('.finding li a').first().click();
    expect(await page.locator('.timeline td').innerText()).toBe(markup);
    expect(await page.locator('h1').innerText()).toBe(markup);
    expect(await page.locator('img, .prose a').count()).toBe(0);
  });

  it('of the viewer follow a run that is going on', async () => {
    const cwd = scratch({ 'tieout.yaml': SUITE });
    const { promise: released, resolve: release } = withResolvers();
    const { promise: started, resolve: start } = withResolvers();
    let asked = 0;
    const analyst = async () => {
      if (++asked === 2) start();
      if (asked === 2) await released;
      return salesTrace(1);
    };
    const running = run({
      suite: join(cwd, 'tieout.yaml'),
      out: join(cwd, 'run'),
      agents: { analyst },
      repeats: 2,
      concurrency: 1,
    });
    await started;
    const page = await open(await served(join(cwd, 'run')));
    await page.getByText(/Running: \d \/ 2/).waitFor();
    release();
    await running;
    await page.getByText('This run is valid: 2 of 2 trials').waitFor();
  });

  it('of the report can be read with no script', async () => {
    const page = await open(await PAGES.report((await smallRun()).dir), { javaScriptEnabled: false });
    expect(await page.locator('h1').innerText()).toMatch(/This run is valid/);
  });
});
