import type { JSX } from 'preact';
import { tokenize } from '../../../sql/tokens.js';

const KEYWORDS = new Set(
  `select from where group by order having limit with as on using join left right inner outer full cross union all distinct and or not
  in is null between like case when then else end over partition filter qualify desc asc exists interval true false`.split(/\s+/),
);

export function Sql({ sql, dialect }: { sql: string; dialect: string }): JSX.Element {
  let end = 0;
  const parts = tokenize(sql, dialect).flatMap((token) => {
    const kind = token.kind === 'word' && KEYWORDS.has(token.text) ? 'keyword' : token.kind;
    if (!['keyword', 'string', 'number', 'comment'].includes(kind)) return [];
    const before = sql.slice(end, token.start);
    end = token.end;
    return [
      before,
      <span key={end} class={`sql-${kind}`}>
        {sql.slice(token.start, end)}
      </span>,
    ];
  });
  return (
    <pre>
      {parts}
      {sql.slice(end)}
    </pre>
  );
}
