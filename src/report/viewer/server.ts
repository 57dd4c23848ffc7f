import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { getRequestListener } from '@hono/node-server';
import { type Context, Hono } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { HTTPException } from 'hono/http-exception';
import { secureHeaders } from 'hono/secure-headers';
import { InputError, messageOf } from '../../core/errors.js';
import type { Language } from '../../core/words.js';
import type { StoredRun } from '../../store/stored-run.js';
import { pageHtml } from '../formats/html.js';
import { searchTrials } from '../model/search.js';
import { review } from '../review.js';
import type { RunPages } from '../run-pages.js';
import { Shelf } from './shelf.js';

export interface ViewerOptions {
  /** The folder of the suite whose other runs make the trend. */
  readonly suiteDir?: string;
  /** 0, the default, takes any that is free. */
  readonly port?: number;
  readonly language?: Language;
}

export interface Viewer {
  readonly url: string;
  close(): Promise<void>;
}

const LOOPBACK_HOST = /^(?:127\.0\.0\.1|localhost|\[::1\])(?::\d+)?$/i;
const REVIEW_BYTES = 64 * 1024;

/** Serves a run's pages on this machine alone. */
export async function serveViewer(run: StoredRun, { suiteDir = '.', port = 0, language }: ViewerOptions = {}): Promise<Viewer> {
  const app = routes(new Shelf(run, suiteDir), pageHtml({ language: language ?? run.manifest.language ?? 'en', run: run.id }));
  const server = createServer(getRequestListener(app.fetch, { overrideGlobalObjects: false })).listen(port, '127.0.0.1');
  await once(server, 'listening').catch((error: unknown) => {
    throw new InputError({
      message: `The viewer cannot listen on port ${port}: ${messageOf(error)}`,
      fix: 'Give another with --port.',
    });
  });
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`,
    async close(): Promise<void> {
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
}

function routes(shelf: Shelf, page: string): Hono {
  const runOf = async (context: Context): Promise<StoredRun> => {
    const run = await shelf.find(context.req.query('run'));
    if (!run) throw new HTTPException(404, { message: 'There is no such run.' });
    return run;
  };
  const pagesOf = async (context: Context): Promise<RunPages> => shelf.pagesOf(await runOf(context));

  return new Hono()
    .use(secureHeaders({ xFrameOptions: 'DENY', referrerPolicy: 'same-origin', strictTransportSecurity: false }))
    .use(async (context, next) => {
      // Another site's page can send requests here, and can reach us under its own name by rebinding that to 127.0.0.1.
      const { host = '', origin } = context.req.header();
      const ownOrigin = origin === undefined ? context.req.method === 'GET' : origin === `http://${host}`;
      if (!LOOPBACK_HOST.test(host) || !ownOrigin)
        throw new HTTPException(403, { message: 'The viewer answers only its own pages.' });
      context.header('Cache-Control', 'no-store');
      await next();
    })
    .get('/', (context) => context.html(page))
    .get('/api/overview', async (context) => {
      const { overview, run } = await pagesOf(context);
      return context.json({ ...overview, progress: run.progress });
    })
    .get('/api/progress', async (context) => context.json((await runOf(context)).progress ?? null))
    .get('/api/trials', async (context) => context.json(searchTrials((await pagesOf(context)).rows, context.req.query())))
    .get('/api/trial', async (context) => {
      const { question = '', agent = '', repeat } = context.req.query();
      return context.json((await (await pagesOf(context)).trial({ question, agent, repeat: Number(repeat) })) ?? null);
    })
    .get('/api/runs', async (context) => context.json(await shelf.trend()))
    .post('/api/review', bodyLimit({ maxSize: REVIEW_BYTES }), async (context) =>
      context.json(await review((await runOf(context)).dir, { ...(await context.req.json()) })),
    )
    .onError((error, context) => {
      const status =
        error instanceof HTTPException ? error.status : error instanceof InputError || error instanceof SyntaxError ? 400 : 500;
      return context.json({ error: error.message }, status);
    });
}
