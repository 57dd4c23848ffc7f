/** One command of a shell script, with its quoting taken off. */
export interface Command {
  readonly words: string[];
  /** A here-document or here-string. */
  stdin?: string;
  stdinFile?: string;
  stdoutFile?: string;
  appends?: boolean;
  /** Its output goes to the next command, or into `$(…)`. */
  piped?: boolean;
}

const OPERATOR = /&&|\|\||\$\(|[;|\n()]|<<<|<<-?|\d?>&\d|&?\d?>>?|<|&/y;
const BLANK = /(?:[ \t\r]|\\\r?\n)+|#[^\n]*/y;
const BARE = /(?:[^\s'"\\;|&<>()$]|\$(?![('])){1,4096}/y;
const ESCAPES: Readonly<Record<string, string>> = { n: '\n', t: '\t' };

/** Splits a script into its commands. Nothing is run, and only variables that the script sets are expanded. */
export function splitCommands(script: string): Command[] {
  const commands: Command[] = [];
  const variables = new Map<string, string>();
  let command: Command = { words: [] };
  let hereDocuments: { command: Command; delimiter: string }[] = [];
  let redirect: string | undefined;
  let depth = 0;
  let at = 0;

  const match = (pattern: RegExp): string | undefined => {
    pattern.lastIndex = at;
    const text = pattern.exec(script)?.[0];
    at += text?.length ?? 0;
    return text;
  };
  // A variable that doubles itself on each line would fill the memory.
  let budget = script.length * 4;
  const expand = (text: string): string =>
    text.replace(/\$\{?(\w+)\}?/g, (written, name: string) => {
      const value = variables.get(name) ?? written;
      budget -= value.length;
      return budget < 0 ? written : value;
    });
  const quoted = (quote: string, escapes: boolean): string => {
    const start = at;
    while (at < script.length && script[at] !== quote) at += escapes && script[at] === '\\' ? 2 : 1;
    return script.slice(start, at++);
  };
  const readWord = (): string => {
    let word = '';
    for (;;) {
      word += expand(match(BARE) ?? '');
      const opening = match(/\$?'|"|\\[\s\S]?/y);
      if (opening === "'") word += quoted("'", false);
      else if (opening === "$'") word += quoted("'", true).replace(/\\(.)/g, (_, char: string) => ESCAPES[char] ?? char);
      else if (opening === '"') word += expand(quoted('"', true)).replace(/\\(["\\$`])|\\\n/g, '$1');
      else if (opening !== undefined) word += opening.slice(1).replace('\n', '');
      else if (!/[^\s;|&<>()$]/.test(script[at] ?? ' ')) return word;
    }
  };
  const readHereDocuments = (): void => {
    for (const { command: reader, delimiter } of hereDocuments) {
      const lines: string[] = [];
      while (at < script.length) {
        const line = match(/[^\n]*\n?/y) ?? '';
        if (line.trim() === delimiter) break;
        lines.push(line);
      }
      reader.stdin = expand(lines.join(''));
    }
    hereDocuments = [];
  };

  while (at < script.length) {
    if (match(BLANK)) continue;
    const operator = match(OPERATOR);
    if (operator === undefined) {
      const start = at;
      const word = readWord();
      if (at === start) at++;
      const [, name, value] = (command.words.length === 0 && /^(\w+)=([\s\S]*)/.exec(word)) || [];
      if (redirect === '<<<') command.stdin = word;
      else if (redirect?.startsWith('<<')) hereDocuments.push({ command, delimiter: word });
      else if (redirect === '<') command.stdinFile = word;
      else if (redirect && !redirect.startsWith('2'))
        Object.assign(command, { stdoutFile: word, appends: redirect.endsWith('>>') });
      else if (name !== undefined) variables.set(name, value ?? '');
      else if (!redirect && (word !== 'export' || command.words.length > 0)) command.words.push(word);
      redirect = undefined;
    } else if (/[<>]/.test(operator)) redirect = operator.includes('>&') ? undefined : operator;
    else {
      command.piped = operator === '|' || depth > 0;
      if (operator === '$(') depth++;
      else if (operator === ')' && depth > 0) depth--;
      if (command.words.length > 0) commands.push(command);
      command = { words: [] };
      if (operator === '\n') readHereDocuments();
    }
  }
  return command.words.length > 0 ? [...commands, command] : commands;
}
