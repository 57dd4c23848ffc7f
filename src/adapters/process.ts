import { type ChildProcess, spawn } from 'node:child_process';
import { decodeText } from '../table/read/decode.js';
import { quote } from './quote.js';
import { type Bounds, tooLarge } from './transport.js';

export interface Launch {
  readonly command: readonly string[];
  readonly cwd: string;
  readonly env: NodeJS.ProcessEnv;
  readonly stdin: string;
}

const STDERR_KEPT = 20_000;
const running = new Set<ChildProcess>();

// A group of its own does not get the terminal's Ctrl-C, so it would outlive us.
process.once('exit', () => running.forEach(endGroup));

/** Runs a program without a shell and gives its stdout. However it ends, its whole process group ends with it. */
export function runProcess({ command, cwd, env, stdin }: Launch, { signal, limits }: Bounds): Promise<string> {
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    const [program = '', ...args] = command;
    const child = spawn(program, args, { cwd, env, detached: process.platform !== 'win32', windowsHide: true });
    const stdout: Buffer[] = [];
    let stderr = '';
    let bytes = 0;
    const release = (): void => {
      child.stdout.destroy();
      child.stderr.destroy();
    };
    const fail = (error: unknown): void => {
      reject(error);
      endGroup(child);
      release();
    };
    const abort = (): void => fail(signal.reason);
    running.add(child);
    signal.addEventListener('abort', abort);
    child.stdout.on('data', (chunk: Buffer) => {
      bytes += chunk.length;
      if (bytes > limits.traceBytes) fail(tooLarge(limits));
      else stdout.push(chunk);
    });
    child.stderr.setEncoding('utf8').on('data', (text: string) => {
      stderr = (stderr + text).slice(-STDERR_KEPT);
    });
    // A program may exit without reading its input; its status says whether that was a failure.
    child.stdin.on('error', () => {}).end(stdin);
    child.on('error', (error) => fail(new Error(`The command cannot be started: ${error.message}`)));
    child.on('exit', () => {
      endGroup(child);
      // A daemon that left the group may still hold the pipes open.
      setTimeout(release, 2000).unref();
    });
    child.on('close', (status, killedBy) => {
      signal.removeEventListener('abort', abort);
      if (status === 0) return resolve(decodeText(Buffer.concat(stdout)));
      const how = status === null ? `was ended by ${killedBy}` : `exited with status ${status}`;
      const lastLines = quote(stderr.trimEnd().split('\n').slice(-4).join('\n'));
      reject(new Error(`The command ${how}${lastLines ? `: ${lastLines}` : '.'}`));
    });
  });
}

function endGroup(child: ChildProcess): void {
  if (!running.delete(child) || child.pid === undefined) return;
  try {
    process.kill(process.platform === 'win32' ? child.pid : -child.pid, 'SIGKILL');
  } catch {
    // The group has ended already.
  }
}
