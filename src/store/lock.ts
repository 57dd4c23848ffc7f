import { randomBytes } from 'node:crypto';
import { readdirSync, readFileSync, rmSync, statSync, utimes, writeFileSync } from 'node:fs';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { InputError } from '../core/errors.js';
import { hashBytes } from '../core/hash.js';

// A lock is an empty file whose name says who holds it, so that no crash can leave half of one.
const LOCK_NAME = /^\.lock-(?<host>\w+)-(?<pid>\d+)-(?<born>\d*)-\w+$/;
const HOST = hashBytes(hostname()).slice(0, 8);
const HEARTBEAT_MS = 5000;
/** Another machine's process cannot be looked up, so its lock lasts this long after its last heartbeat. */
const FOREIGN_LIFE_MS = 60_000;
const TRIES = 4;

/**
 * Makes this process the folder's one writer, and gives the function that ends that.
 * Each contender first writes its own lock and then looks for others, so two can never both find none.
 */
export async function lockFolder(dir: string): Promise<() => void> {
  const own = `.lock-${HOST}-${process.pid}-${birthOf(process.pid) ?? ''}-${randomBytes(4).toString('hex')}`;
  const path = join(dir, own);
  for (let attempt = 1; ; attempt += 1) {
    writeFileSync(path, '');
    const others = locksIn(dir).filter((name) => name !== own);
    const holder = others.find((name) => isHeld(dir, name));
    if (holder === undefined) {
      for (const name of others) rmSync(join(dir, name), { force: true });
      break;
    }
    rmSync(path);
    if (attempt === TRIES) throw refusal(dir, holder);
    // Two that came at the same moment both step back; a random wait lets one of them in.
    await sleep(5 + Math.random() * 50);
  }
  const heartbeat = setInterval(() => utimes(path, new Date(), new Date(), () => {}), HEARTBEAT_MS).unref();
  return () => {
    clearInterval(heartbeat);
    rmSync(path, { force: true });
  };
}

export function hasWriter(dir: string): boolean {
  return locksIn(dir).some((name) => isHeld(dir, name));
}

function isLockName(name: string): boolean {
  return LOCK_NAME.test(name);
}

function locksIn(dir: string): string[] {
  return readdirSync(dir).filter(isLockName);
}

function isHeld(dir: string, name: string): boolean {
  const { host, pid, born } = LOCK_NAME.exec(name)?.groups ?? {};
  if (host === HOST) return born ? birthOf(Number(pid)) === born : exists(Number(pid));
  return Date.now() - (statSync(join(dir, name), { throwIfNoEntry: false })?.mtimeMs ?? 0) < FOREIGN_LIFE_MS;
}

/** When a living process started, where Linux tells: a zombie, or a new process with an old one's id, holds no lock. */
function birthOf(pid: number): string | undefined {
  try {
    const stat = readFileSync(`/proc/${pid}/stat`, 'utf8');
    const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
    return fields[0] === 'Z' ? undefined : fields[19];
  } catch {
    return undefined;
  }
}

function exists(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

function refusal(dir: string, holder: string): InputError {
  const { host, pid } = LOCK_NAME.exec(holder)?.groups ?? {};
  return new InputError({
    file: dir,
    message: `process ${pid}${host === HOST ? '' : ' on another machine'} is writing to this run, and a run has one writer.`,
    fix: `Wait for it or stop it, or name another folder. If no Tieout is running there, delete ${join(dir, holder)}.`,
  });
}
