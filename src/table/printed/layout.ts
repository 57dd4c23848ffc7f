// Printed tables line up by position. Some printers count characters, and some a terminal's columns, of which 店 fills two.

const WIDE =
  /[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Hangul}\p{Emoji_Presentation}\u3000-\u303f\uff01-\uff60]/gu;
const ASCII = /^[ -~]*$/;
const FILLER = '\0';

/** The lines, with a filler after each wide character if that is what makes them line up. */
export function laidOut(lines: readonly string[], linesUp: (lines: readonly string[]) => boolean): readonly string[] {
  if (lines.every((line) => ASCII.test(line))) return lines;
  const widened = lines.map((line) => line.replace(WIDE, (char) => char.padEnd(2, FILLER)));
  return linesUp(widened) ? widened : lines;
}

/** Cuts a line that `laidOut` gave at these offsets. */
export function cutAt(line: string, starts: readonly number[]): string[] {
  return starts.map((start, at) => line.slice(start, starts[at + 1]).replaceAll(FILLER, ''));
}

export function isBlankAt(lines: readonly string[], at: number): boolean {
  return lines.every((line) => (line[at] ?? ' ') === ' ');
}
