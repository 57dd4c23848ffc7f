import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { packageFile } from '../../src/core/package.js';

const root = packageFile('.');
const work = mkdtempSync(join(tmpdir(), 'tieout-package-'));
const source = join(work, 'source');
// Without what `npm test` sets, which would tie the installs below to this checkout.
const env = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^npm_(?:package|config_local_prefix|lifecycle)/i.test(name)),
);
const sh = (cwd: string, command: string, ...args: string[]) =>
  execFileSync(command, args, { cwd, env, encoding: 'utf8', stdio: 'pipe' });

const PROGRAM = `
import { defineAgent, defineGrader, grade, loadSuite, reconcile, run, yes } from 'tieout';

export const agent = defineAgent(({ question }) => question.toUpperCase());
export const grader = defineGrader({
  name: 'own', tier: 'diagnostic', failureClass: 'method', mend: 'review', description: '',
  grade: ({ trace }) => yes(trace.question),
});
// @ts-expect-error An agent is never sent a contract.
defineAgent(({ contract }) => contract);
const { status }: { status: string } = await reconcile([{ a: 1 }], [{ a: '1.00' }]);
console.log(status, typeof loadSuite, typeof run, typeof grade);
`;

// A copy, since packing builds, and other tests are using this checkout's build.
beforeAll(() => {
  for (const file of sh(root, 'git', 'ls-files', '--cached', '--others', '--exclude-standard').split('\n')) {
    if (!file || !existsSync(join(root, file))) continue;
    mkdirSync(dirname(join(source, file)), { recursive: true });
    cpSync(join(root, file), join(source, file));
  }
  sh(source, 'git', 'init', '--quiet');
  sh(source, 'git', 'add', '.');
  sh(source, 'git', '-c', 'user.name=test', '-c', 'user.email=test@localhost', 'commit', '--quiet', '--message', 'Test');
});
afterAll(() => rmSync(work, { recursive: true, force: true }));

const SOURCES = {
  'a packed file'() {
    sh(source, 'npm', 'ci', '--prefer-offline', '--ignore-scripts');
    return join(source, sh(source, 'npm', 'pack', '--silent').trim().split('\n').at(-1) ?? '');
  },
  'a git URL': () => `git+${pathToFileURL(source)}`,
};

describe('installed outside the checkout', () => {
  it.each(Object.entries(SOURCES))(
    'from %s, it runs the demo and imports with its types',
    { timeout: 600_000 },
    (name, locate) => {
      const cwd = join(work, name.replaceAll(' ', '-'));
      mkdirSync(cwd);
      writeFileSync(join(cwd, 'package.json'), '{ "type": "module" }');
      sh(cwd, 'npm', 'install', '--prefer-offline', locate());
      const summary = JSON.parse(sh(cwd, join(cwd, 'node_modules/.bin/tieout'), 'demo', '--json'));
      expect(Object.values(summary.agents)).toMatchObject([{ trials: 150 }, { trials: 150 }]);

      writeFileSync(join(cwd, 'program.ts'), PROGRAM);
      const types = ['--typeRoots', join(root, 'node_modules/@types'), '--types', 'node'];
      sh(
        cwd,
        join(root, 'node_modules/.bin/tsc'),
        '--strict',
        '--module',
        'nodenext',
        '--target',
        'es2023',
        ...types,
        'program.ts',
      );
      expect(sh(cwd, process.execPath, 'program.js')).toBe('pass function function function\n');
    },
  );
});
