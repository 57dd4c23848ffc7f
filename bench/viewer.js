import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { CLI } from './measure.js';

/** From the start of the command until the first page has all its data, and then one trial's page. */
export async function timeViewer(cwd, run) {
  const start = performance.now();
  const viewer = spawn(process.execPath, [CLI, 'view', run, '--port', '0'], { cwd, stdio: ['ignore', 'pipe', 'inherit'] });
  const exited = once(viewer, 'exit');
  try {
    const failed = exited.then(([status]) => Promise.reject(new Error(`The viewer exited with ${status}.`)));
    const [line] = await Promise.race([once(createInterface(viewer.stdout), 'line'), failed]);
    const get = async (path) => {
      const response = await fetch(new URL(path, /http\S+/.exec(line)[0]));
      if (!response.ok) throw new Error(`The viewer answered ${path} with ${response.status}.`);
      await response.arrayBuffer();
      return (performance.now() - start) / 1000;
    };
    await get('/');
    await get('/api/overview');
    const opened = await get('/api/trials');
    const shown = await get('/api/trial?question=q1&agent=fast&repeat=1');
    return { 'view, first page': { seconds: opened }, 'view, a trial': { seconds: shown - opened } };
  } finally {
    viewer.kill();
    await exited;
  }
}
