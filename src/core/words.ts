export type Language = 'en' | 'zh';

/** Text for people, in English alone or in each language of the report. */
export type Words = string | Readonly<Record<Language, string>>;

export function inLanguage(words: Words, language: Language = 'en'): string {
  return typeof words === 'string' ? words : words[language];
}

/** "1 question", "2 questions". */
export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${count.toLocaleString('en-US')} ${count === 1 ? noun : plural}`;
}

/** Users' text on one line and at most `length` characters long, for quoting in a message. */
export function excerpt(text: string, length = 80): string {
  const line = text
    .slice(0, length * 8)
    .replace(/\s+/g, ' ')
    .trim();
  return line.length > length ? `${line.slice(0, length - 1)}…` : line;
}
