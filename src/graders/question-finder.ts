import type { Question } from '../core/rubric.js';
import { foldText } from '../core/words.js';

/**
 * Finds the question that a trace names, by its id or else its text, whatever the letter case, width and spacing.
 * A text that several questions share names none of them, unless their contracts are the same.
 */
export function questionFinder(questions: readonly Question[]): (name: string) => Question | undefined {
  const byId = new Map(questions.map((question) => [question.id, question]));
  const byText = new Map<string, Question | null>();
  for (const question of questions) {
    const rival = byText.get(foldText(question.text));
    if (rival === undefined) byText.set(foldText(question.text), question);
    else if (rival?.hash !== question.hash || rival.identity !== question.identity) byText.set(foldText(question.text), null);
  }
  return (name) => byId.get(name) ?? byText.get(foldText(name)) ?? undefined;
}
