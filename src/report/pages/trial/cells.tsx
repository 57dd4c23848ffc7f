import type { JSX } from 'preact';
import { counted } from '../../../core/words.js';
import type { CellPlace, TableView } from '../../model/trial.js';
import { usePage } from '../page-context.js';

/** A result's rows, with the cited cells lit. */
export function Cells({
  table: { columns, rows, total, truncated },
  cited = [],
}: {
  table: TableView;
  cited?: readonly CellPlace[];
}): JSX.Element {
  const { say } = usePage();
  const classOf = (cell: string | null, row: number, column: number): string =>
    [
      cell === null ? 'muted' : /^-?[\d.]+$/.test(cell) && 'number',
      cited.some((place) => place.row === row && place.column === column) && 'cited',
    ]
      .filter(Boolean)
      .join(' ');
  const numeric = (column: number): boolean =>
    rows.some(({ at, cells }) => classOf(cells[column] ?? null, at, column).includes('number'));
  return (
    <div class="scroll">
      <table class="cells">
        <thead>
          <tr>
            {columns.map((name, at) => (
              <th key={at} class={numeric(at) ? 'number' : ''}>
                {name}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map(({ at, cells }) => (
            <tr key={at}>
              {cells.map((cell, column) => (
                <td key={column} class={classOf(cell, at, column)}>
                  {cell ?? 'NULL'}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      {(total === 0 || rows.length < total || truncated) && (
        <p class="muted small">
          {total === 0
            ? say('No rows.', '没有数据行。')
            : say(`${rows.length} of ${counted(total, 'row')} shown.`, `共 ${total} 行，显示 ${rows.length} 行。`)}
          {truncated && say(' The tool cut the result short.', '工具截断了结果。')}
        </p>
      )}
    </div>
  );
}
