import type { Tags } from '../../core/rubric.js';
import { type Statement, splitStatements } from '../../sql/statements.js';
import { type Token, tokenize } from '../../sql/tokens.js';

/** A statement of a file, with what the comments above it say. */
export interface CommentedStatement {
  readonly statement: Statement;
  readonly line: number;
  readonly question?: string;
  readonly id?: string;
  readonly tags?: Tags;
}

const FIELD = /^(id|name|tags|question|q|问题)\s*[:：]\s*(.*)$/i;
const MARKS = /^(?:--+|#+|\/\/+|\/\*+|\{#|\*+(?!\/))|\*+\/$|#\}$/g;
const NUMBERING = /^(?:\d+[.)]\s+|\d+、|Q\d+[.:)]\s+)/;

/** The statements of a file. The block of comments directly above each gives its question, and perhaps `id:` and `tags:`. */
export function readSqlFile(text: string, dialect: string): CommentedStatement[] {
  const comments = tokenize(text, dialect).filter(({ kind }) => kind === 'comment');
  const breaks = (from: number, to: number): number => text.slice(from, to).split(/\r\n?|\n/).length - 1;
  let [line, counted, previousEnd, next] = [1, 0, -1, 0];
  return splitStatements(text, dialect).map((statement) => {
    let block: Token[] = [];
    for (let comment = comments[next]; comment && comment.start < statement.start; comment = comments[++next]) {
      const trails =
        previousEnd >= 0 && (comment.start < previousEnd || (block.length === 0 && breaks(previousEnd, comment.start) === 0));
      if (trails) continue;
      block = breaks(block.at(-1)?.end ?? comment.start, comment.start) > 1 ? [comment] : [...block, comment];
    }
    line += breaks(counted, statement.start);
    counted = statement.start;
    previousEnd = statement.start + statement.text.length;
    return { statement, line, ...fieldsOf(block) };
  });
}

function fieldsOf(block: readonly Token[]): Pick<CommentedStatement, 'question' | 'id' | 'tags'> {
  const lines = block
    .flatMap(({ text }) => text.split(/\r\n?|\n/))
    .map((line) =>
      line
        .trim()
        .replace(MARKS, '')
        .replace(/^\s*[=*-]{3,}|[=*-]{3,}\s*$/g, '')
        .trim(),
    )
    .filter((line) => /[\p{L}\p{N}]/u.test(line));
  const fieldNamed = (...names: string[]): string | undefined =>
    lines.map((line) => FIELD.exec(line)).find((field) => names.includes(field?.[1]?.toLowerCase() ?? ''))?.[2] || undefined;
  const prose = lines.filter((line) => !FIELD.test(line)).join(' ');
  // What follows the question mark is a remark for analysts, and could give the agent a hint.
  const question = fieldNamed('question', 'q', '问题') ?? (/^.*[?？]/.exec(prose)?.[0] ?? prose).replace(NUMBERING, '');
  const pairs = (fieldNamed('tags') ?? '').split(/[,，]/).map((pair) => pair.split(/[=:]/).map((part) => part.trim()));
  const tags = pairs.filter(([name]) => name).map(([name, value]) => [name, value || 'true']);
  return {
    question: question || undefined,
    id: fieldNamed('id', 'name'),
    tags: tags.length > 0 ? Object.fromEntries(tags) : undefined,
  };
}
