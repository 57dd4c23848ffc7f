/** Users' text without the characters that XML forbids, or that a terminal would obey. */
export function printable(text: string): string {
  return text.replace(/[^\P{Cc}\n\t]|\p{Cs}|[\u202a-\u202e\u2066-\u2069\ufffe\uffff]/gu, (character) =>
    character === '\r' ? '' : '\ufffd',
  );
}
