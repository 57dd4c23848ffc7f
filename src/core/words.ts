export type Language = 'en' | 'zh';

/** Text for people, in English alone or in each language of the report. */
export type Words = string | Readonly<Record<Language, string>>;

export function inLanguage(words: Words, language: Language = 'en'): string {
  return typeof words === 'string' ? words : words[language];
}

/** "1 question", "2,000 questions". `toLocaleString` would take 10 ms to load its locale. */
export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${count < 1000 ? count : String(count).replace(/\B(?=(?:\d{3})+$)/g, ',')} ${count === 1 ? noun : plural}`;
}

/** Users' text on one line and at most `length` characters long, for quoting in a message. */
export function excerpt(text: string, length = 80): string {
  const line = text
    .slice(0, length * 8)
    .replace(/\s+/g, ' ')
    .trim();
  return line.length > length ? `${line.slice(0, length - 1)}…` : line;
}

/** A share as a percentage, never rounded to 0% or 100% unless it is exactly that. */
export function percent(share: number | null): string {
  if (share === null) return '–';
  const shown = Math.round(share * 1000) / 10;
  if (shown === 100 && share < 1) return '>99.9%';
  return shown === 0 && share > 0 ? '<0.1%' : `${shown}%`;
}

/** Whether a character's code is that of an ASCII digit. */
export function isDigit(code: number): boolean {
  return code >= 48 && code <= 57;
}

/** Orders text by its code units, the same in every locale. */
export function compareText(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0;
}

/** Text without the differences of letter case, width and spacing. */
export function foldText(text: string): string {
  return text.normalize('NFKC').toLowerCase().replace(/\s+/g, ' ').trim();
}

/** "a, b, c and 4 more". */
export function abridged(items: readonly string[], most = 5): string {
  return `${items.slice(0, most).join(', ')}${items.length > most ? ` and ${items.length - most} more` : ''}`;
}
