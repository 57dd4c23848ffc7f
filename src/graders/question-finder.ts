import type { Question } from '../core/rubric.js';

/**
 * Finds the question that a trace names, by its id or else its text, whatever the letter case, width and spacing.
 * A text that several questions share names none of them, unless their contracts are the same.
 */
export function questionFinder(questions: readonly Question[]): (name: string) => Question | undefined {
  const byId = new Map(questions.map((question) => [question.id, question]));
  const byText = new Map<string, Question | null>();
  for (const question of questions) {
    const rival = byText.get(fold(question.text));
    if (rival === undefined) byText.set(fold(question.text), question);
    else if (rival?.hash !== question.hash || rival.identity !== question.identity) byText.set(fold(question.text), null);
  }
  return (name) => byId.get(name) ?? byText.get(fold(name)) ?? undefined;
}

function fold(text: string): string {
  return text.normalize('NFKC').toLowerCase().replace(/\s+/g, ' ').trim();
}
