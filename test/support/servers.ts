// Throwaway database servers on loopback, from the binaries that Debian's packages install.
import { execFile, execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { chownSync, existsSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { promisify } from 'node:util';
import { afterAll, beforeAll, describe } from 'vitest';

export interface Server {
  /** With a login that may do anything. Set once the server is up, so read it inside a test or a hook. */
  url: string;
  port: number;
}

interface Recipe {
  package: string;
  programs: string[];
  /** The account to run as in place of root, which the server refuses. */
  account?: string;
  prepare?: (dir: string) => string[];
  start: (dir: string, port: number) => string[];
  ready: RegExp;
  stop: NodeJS.Signals;
  url: (port: number) => string;
}

const MARIADB = ['--no-defaults', '--innodb-log-file-size=4M', '--innodb-buffer-pool-size=16M', '--skip-name-resolve'];

const RECIPES = {
  postgres: {
    package: 'postgresql',
    programs: ['postgres', 'initdb'],
    account: 'nobody',
    prepare: (dir) => ['-D', join(dir, 'data'), '-U', 'postgres', '-A', 'trust', '-E', 'UTF8', '--no-locale', '--no-sync'],
    start: (dir, port) => ['-D', join(dir, 'data'), '-h', '127.0.0.1', '-p', `${port}`, '-k', '', '-F'],
    ready: /ready to accept connections/,
    stop: 'SIGQUIT',
    url: (port) => `postgres://postgres@127.0.0.1:${port}/postgres`,
  },
  mysql: {
    package: 'mariadb-server',
    programs: ['mariadbd', 'mariadb-install-db'],
    account: 'nobody',
    prepare: (dir) => [...MARIADB, `--datadir=${join(dir, 'data')}`, '--auth-root-authentication-method=normal'],
    start: (dir, port) => [
      ...MARIADB,
      `--datadir=${join(dir, 'data')}`,
      `--socket=${join(dir, 'socket')}`,
      '--bind-address=127.0.0.1',
      `--port=${port}`,
      '--character-set-server=utf8mb4',
    ],
    ready: /ready for connections/,
    stop: 'SIGKILL',
    url: (port) => `mysql://root@127.0.0.1:${port}/test`,
  },
  redis: {
    package: 'redis-server',
    programs: ['redis-server'],
    start: (dir, port) => ['--bind', '127.0.0.1', '--port', `${port}`, '--dir', dir, '--save', ''],
    ready: /Ready to accept connections/,
    stop: 'SIGKILL',
    url: (port) => `redis://127.0.0.1:${port}`,
  },
} satisfies Record<string, Recipe>;

/**
 * A `describe` block with a server of its own. Where the server is not installed the block is skipped and says so,
 * unless TIEOUT_REQUIRE_SERVICES=1, which makes that a failure.
 */
export function describeWithServer(kind: keyof typeof RECIPES, title: string, tests: (server: Server) => void) {
  const recipe: Recipe = RECIPES[kind];
  const programs = recipe.programs.map(findProgram);
  const server: Server = { url: '', port: 0 };
  if (programs.includes(undefined)) {
    const message = `"${title}" needs ${recipe.programs.join(' and ')} (apt-get install ${recipe.package})`;
    if (process.env.TIEOUT_REQUIRE_SERVICES === '1') throw new Error(message);
    process.stderr.write(`Skipped: ${message}\n`);
    describe.skip(title, () => tests(server));
    return;
  }
  describe(title, () => {
    const cleanups: (() => unknown)[] = [];
    beforeAll(async () => {
      server.port = await freePort();
      server.url = recipe.url(server.port);
      await start(recipe, programs as string[], server.port, cleanups);
    });
    afterAll(async () => {
      for (const cleanup of cleanups.reverse()) await cleanup();
    });
    tests(server);
  });
}

async function start(recipe: Recipe, [daemon, installer]: string[], port: number, cleanups: (() => unknown)[]) {
  const dir = mkdtempSync(join(tmpdir(), 'tieout-server-'));
  cleanups.push(() => rmSync(dir, { recursive: true, force: true, maxRetries: 5 }));
  const id = (flag: string) => Number(execFileSync('id', [flag, recipe.account ?? '']));
  const owner = recipe.account && process.getuid?.() === 0 ? { uid: id('-u'), gid: id('-g') } : undefined;
  if (owner) chownSync(dir, owner.uid, owner.gid);
  const options = { cwd: dir, env: { PATH: process.env.PATH, HOME: dir, TMPDIR: dir, LC_ALL: 'C' }, ...owner };
  if (recipe.prepare) await promisify(execFile)(installer, recipe.prepare(dir), options);

  const child = spawn(daemon, recipe.start(dir, port), options);
  const exited = once(child, 'exit');
  cleanups.push(() => child.kill(recipe.stop) && exited);
  let log = '';
  await new Promise((resolve, reject) => {
    for (const stream of [child.stdout, child.stderr]) {
      stream.on('data', (chunk) => {
        log = (log + chunk).slice(-10_000);
        if (recipe.ready.test(log)) resolve(undefined);
      });
    }
    exited.then(() => reject(new Error(`${daemon} did not start:\n${log}`)), reject);
  });
}

function findProgram(name: string) {
  const postgres = '/usr/lib/postgresql';
  const versions = existsSync(postgres) ? readdirSync(postgres).sort((a, b) => Number(b) - Number(a)) : [];
  const folders = [...versions.map((version) => join(postgres, version, 'bin')), '/usr/sbin'];
  return [...(process.env.PATH ?? '').split(delimiter), ...folders].map((folder) => join(folder, name)).find(existsSync);
}

/** A loopback port on which nothing listens. */
export async function freePort() {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), 'close');
  return port;
}
