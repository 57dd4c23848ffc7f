/** A word, so that SQL which held a secret still parses. It tells nothing of the secret, not even which it was. */
export const SECRET_MASK = 'redacted_secret';

/** A shorter secret is in every text by chance. */
const MIN_LENGTH = 4;
/** A shorter one is masked only where it stands as a word. */
const DISTINCT_LENGTH = 8;
const ENTITIES: Readonly<Record<string, string>> = { '&': 'amp', '<': 'lt', '>': 'gt', '"': 'quot', "'": 'apos' };
const CONTROLS: Readonly<Record<string, string>> = { '\n': 'n', '\r': 'r', '\t': 't' };

/** Matches each secret as it is, escaped for JSON, a URL or HTML, in hexadecimal, and anywhere inside base64. */
export function secretPattern(secrets: readonly string[]): RegExp | undefined {
  const distinct = [...new Set(secrets.map((secret) => secret.trim()))].filter(({ length }) => length >= MIN_LENGTH);
  const spellings = distinct
    .sort((a, b) => b.length - a.length)
    .flatMap((secret) => {
      const escaped = [...secret].map(spellingsOf).join('');
      const encoded = [...inBase64(secret), anyCase(Buffer.from(secret).toString('hex'))];
      const asWord = `(?<!(?<!\\\\|%[\\dA-F])[A-Za-z\\d]|\\d[.,])${escaped}(?![A-Za-z\\d]|[.,]\\d)`;
      return [secret.length < DISTINCT_LENGTH ? asWord : escaped, ...(secret.length < 6 ? [] : encoded)];
    });
  return spellings.length > 0 ? new RegExp(spellings.join('|'), 'g') : undefined;
}

function spellingsOf(char: string): string {
  if (/[A-Za-z\d]/.test(char)) return char;
  const hex = (code: number, width: number): string => code.toString(16).padStart(width, '0');
  const units = Array.from({ length: char.length }, (_, at) => hex(char.charCodeAt(at), 4));
  const code = char.codePointAt(0) ?? 0;
  const spellings = [
    // Each level of JSON doubles the backslashes.
    units.map((unit) => `\\\\{1,8}u${anyCase(unit)}`).join(''),
    [...Buffer.from(char)].map((byte) => `%(?:25)?${anyCase(hex(byte, 2))}`).join(''),
    `&(?:#0?${code}|#x${anyCase(hex(code, 2))}${ENTITIES[char] ? `|${ENTITIES[char]}` : ''});`,
    ...(CONTROLS[char] ? [`\\\\{1,8}${CONTROLS[char]}`] : char === ' ' ? ['\\+'] : char === "'" ? ["''"] : []),
    `\\\\{0,7}${units.map((unit) => `\\u${unit}`).join('')}`,
  ];
  return `(?:${spellings.join('|')})`;
}

/** Base64 spells a text in one of three ways, by where it starts. The characters at its edges depend on its neighbours too. */
function inBase64(secret: string): string[] {
  const bytes = Buffer.from(secret);
  return [0, 1, 2].map((lead) => {
    const encoded = Buffer.concat([Buffer.alloc(lead), bytes]).toString('base64');
    const core = encoded.slice(Math.ceil((lead * 4) / 3), Math.floor(((lead + bytes.length) * 4) / 3));
    const spelled = core.replaceAll('+', '(?:[+-]|%2[Bb])').replaceAll('/', '(?:\\\\?[/_]|%2[Ff])');
    return `${spelled}${(lead + bytes.length) % 3 === 0 ? '' : '[\\w+/-]?={0,2}'}`;
  });
}

function anyCase(hex: string): string {
  return hex.replace(/[a-f]/g, (digit) => `[${digit}${digit.toUpperCase()}]`);
}
