import { readdirSync, renameSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { hasWriter, lockFolder } from '../../src/store/lock.js';
import { scratch } from '../support/cli.js';

test('a folder has one writer until that one lets go', async () => {
  const dir = scratch();
  const unlock = await lockFolder(dir);
  expect(hasWriter(dir)).toBe(true);
  await expect(lockFolder(dir)).rejects.toThrow(`process ${process.pid} is writing to this run`);
  unlock();
  expect(readdirSync(dir)).toEqual([]);
  (await lockFolder(dir))();
});

test.runIf(process.platform === 'linux')("a dead writer's lock is void though another process now has its id", async () => {
  const dir = scratch();
  const unlock = await lockFolder(dir);
  const [name] = readdirSync(dir);
  renameSync(join(dir, name), join(dir, name.replace(/-\d+-(\w+)$/, '-1-$1')));
  unlock();
  expect(hasWriter(dir)).toBe(false);
  (await lockFolder(dir))();
  expect(readdirSync(dir)).toEqual([]);
});

test("another machine's lock holds while its heartbeat does", async () => {
  const dir = scratch();
  const lock = join(dir, '.lock-elsewhere-7-1-abcd');
  writeFileSync(lock, '');
  await expect(lockFolder(dir)).rejects.toThrow('on another machine');
  utimesSync(lock, 0, 0);
  (await lockFolder(dir))();
  expect(readdirSync(dir)).toEqual([]);
});
