import type { Tags } from '../core/rubric.js';
import { foldText } from '../core/words.js';

/** Gives a tag the spelling that it first had, whatever its letter case or width. Otherwise a question typed as `risk: High` would slip out of a gate on `risk: high`. */
export class TagSpellings {
  readonly #first = new Map([
    ['=risk', 'risk'],
    ['risk=high', 'high'],
  ]);

  unified(tags: Tags): Tags {
    return Object.fromEntries(
      Object.entries(tags).map(([written, value]) => {
        const name = this.#spelling('', written);
        return [name, this.#spelling(name, value)];
      }),
    );
  }

  #spelling(within: string, written: string): string {
    const key = `${within}=${foldText(written).replace(/[.。]$/, '')}`;
    const first = this.#first.get(key) ?? written;
    this.#first.set(key, first);
    return first;
  }
}
