import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { afterAll, beforeAll, expect, it, onTestFinished } from 'vitest';
import { writeFiles } from '../../src/author/scaffold.js';
import { exampleFiles } from '../../src/demo/files.js';
import { run } from '../../src/run/run.js';
import { CLI, scratch } from '../support/cli.js';
import { type Block, blocksOf, commandsOf, PAGES } from './manual.js';
import { bringFiles, shopAgent } from './reader.js';

const AGENT_URL = 'http://localhost:8000/ask';
/** Installing and benchmarks are too slow to run here, and the queue has its own tests, on a Redis that they start. */
const NOT_RUN = /^npm |--queue /;

type Start = 'empty' | 'marketplace' | 'retail';

/** What the reader's folder holds at the top of a page, or from a heading on. A page that is not listed starts empty. */
const STARTS: Record<string, Start> = {
  'From logs alone': 'empty',
  'docs/suites.md': 'marketplace',
  'Auditing contracts': 'empty',
  'docs/grading.md': 'marketplace',
  Paraphrases: 'retail',
  'Answers that are right by luck': 'empty',
  'docs/agents.md': 'marketplace',
  'docs/deciding.md': 'marketplace',
  'docs/scale.md': 'marketplace',
  'docs/library.md': 'marketplace',
};

const marketplace = mkdtempSync(join(tmpdir(), 'tieout-test-'));
afterAll(() => rmSync(marketplace, { recursive: true, force: true }));
beforeAll(async () => {
  await writeFiles(marketplace, await exampleFiles('marketplace'));
  // One domain, asked once, keeps the test quick.
  const suite = join(marketplace, 'tieout.yaml');
  writeFileSync(suite, readFileSync(suite, 'utf8').replace('repeats: 3', 'repeats: 1'));
  for (const domain of ['growth', 'marketplace', 'supply']) rmSync(join(marketplace, `questions/${domain}.yaml`));
  await run({ suite });
});

async function startingFolder(start: Start = 'empty') {
  const dir = scratch();
  if (start === 'retail') await writeFiles(dir, await exampleFiles('retail'));
  if (start === 'marketplace') cpSync(marketplace, dir, { recursive: true });
  mkdirSync(join(dir, 'node_modules'));
  symlinkSync(resolve('.'), join(dir, 'node_modules/tieout'));
  return dir;
}

async function interruptedRun(dir: string) {
  const stop = new AbortController();
  await run({ suite: join(dir, 'tieout.yaml'), signal: stop.signal, onEvent: ({ type }) => type === 'trial' && stop.abort() });
}

function shell(command: string, cwd: string) {
  const script = `node() { "$NODE" "$@"; }; tieout() { node "$CLI" "$@"; }; ${command}`;
  return new Promise<{ status: number; printed: string }>((done) => {
    execFile('sh', ['-c', script], { cwd, env: { ...process.env, NODE: process.execPath, CLI } }, (error, stdout, stderr) =>
      done({ status: error ? Number(error.code ?? -1) : 0, printed: stdout + stderr }),
    );
  });
}

async function view(cwd: string) {
  const viewer = spawn(process.execPath, [CLI, 'view', '--port', '0'], { cwd });
  onTestFinished(() => void viewer.kill());
  const [said] = await Promise.race([once(viewer.stdout, 'data'), once(viewer.stderr, 'data')]);
  expect(String(said)).toMatch(/http:\/\/127\.0\.0\.1/);
  expect((await fetch(String(/http:\/\/127\.0\.0\.1:\d+/.exec(said)))).status).toBe(200);
}

async function runCommands(block: Block, dir: string, agentUrl: string) {
  let all = '';
  for (const written of commandsOf(block)) {
    if (NOT_RUN.test(written)) continue;
    const command = written.replace(AGENT_URL, agentUrl);
    expect(command.replace(agentUrl, ''), 'An example may contact only the servers of this test').not.toMatch(/:\/\//);
    await bringFiles(command, dir);
    if (command.includes('--resume')) await interruptedRun(dir);
    if (command === 'tieout view') {
      await view(dir);
      continue;
    }
    const ended = await shell(command, dir);
    // An example that finds a fault exits 1, and shows what it prints.
    expect(block.output ? [0, 1] : [0], `${command}\n${ended.printed}`).toContain(ended.status);
    all += ended.printed;
  }
  if (block.output) expect(all).toContain(block.output);
}

const runnable = (page: string) => blocksOf(page).some(({ language }) => language === 'sh' || language === 'js');

it.each(PAGES.filter(runnable))('the examples of %s run, in order', async (page) => {
  const agent = await shopAgent();
  let dir = await startingFolder(STARTS[page]);
  let section = '';
  for (const block of blocksOf(page)) {
    if (block.section !== section && STARTS[block.section]) dir = await startingFolder(STARTS[block.section]);
    section = block.section;
    if (block.language === 'sh') {
      await runCommands(block, dir, agent.url);
    } else if (block.title) {
      writeFileSync(join(dir, block.title), `${block.text}\n`);
    } else if (block.language === 'js') {
      writeFileSync(join(dir, 'example.mjs'), block.text);
      const { status, printed } = await shell('node example.mjs', dir);
      expect(status, printed).toBe(0);
    }
  }
});
