import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { messageOf } from '../../core/errors.js';
import { usePage } from './page-context.js';

export interface Loaded<T> {
  readonly value?: T;
  readonly error?: string;
}

/** Loads again whenever `inputs` change. The last value stays until the next has come, so that a page does not flicker. */
export function useLoaded<T>(load: () => Promise<T>, inputs: readonly unknown[], initial?: T): Loaded<T> {
  const [loaded, setLoaded] = useState<Loaded<T>>({ value: initial });
  useEffect(() => {
    let wanted = true;
    load().then(
      (value) => wanted && setLoaded({ value }),
      (error: unknown) => wanted && setLoaded({ error: messageOf(error) }),
    );
    return () => {
      wanted = false;
    };
  }, inputs);
  return loaded;
}

export function Waiting({ error }: Loaded<unknown>): JSX.Element {
  const { say } = usePage();
  return <p class={error ? 'banner bad' : 'muted'}>{error ?? say('Loading…', '加载中…')}</p>;
}
