import { Decimal } from '../../core/decimal.js';
import { InputError, messageOf } from '../../core/errors.js';
import type { Cell } from '../../core/table.js';
import type { WarehouseOf } from '../../suite/schema/connections.js';

/** A driver that only some users need, and so install themselves. */
export async function loadDriver<T>(name: string, load: () => Promise<T>): Promise<T> {
  try {
    return await load();
  } catch (error) {
    if (!/MODULE_NOT_FOUND/.test((error as NodeJS.ErrnoException).code ?? '')) throw error;
    throw new InputError({
      message: `this warehouse needs the package "${name}".`,
      fix: `Install it beside Tieout: npm install ${name}`,
    });
  }
}

/** The server's address with its password. It must name a host, since a driver would otherwise choose one itself. */
export function serverUrl({ type, url, password }: WarehouseOf<'postgres' | 'mysql'>): URL {
  const parsed = URL.canParse(url) ? new URL(url) : undefined;
  if (!parsed?.hostname || !(type === 'mysql' ? /^(?:mysql|mariadb):/ : /^postgres(?:ql)?:/).test(parsed.protocol)) {
    const fix = `Write ${type}://USER@HOST:PORT/DATABASE. Put a password that has any of @ / # ? % under \`password\`.`;
    throw new InputError({ message: `"url" is not the address of a ${type} server.`, fix });
  }
  if (password !== undefined) parsed.password = encodeURIComponent(password);
  return parsed;
}

/** Shorter than a query's time, so that a server which never answers is not taken for a slow query. */
export function connectTimeoutMs(queryTimeoutMs: number): number {
  return Math.min(20_000, Math.ceil(queryTimeoutMs * 0.9));
}

export function connectionFailure(error: unknown): Error {
  return new Error(`The connection to the warehouse failed: ${messageOf(error) || (error as NodeJS.ErrnoException).code}`);
}

/** NaN and the infinities stay text. */
export function numberCell(text: string): Cell {
  return Decimal.parse(text) ?? text;
}
