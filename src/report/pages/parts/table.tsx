import type { ComponentChildren, JSX } from 'preact';

interface Props {
  readonly head: readonly ComponentChildren[];
  readonly rows: readonly (readonly ComponentChildren[])[];
  readonly kind?: string;
}

/** A table whose first column heads its rows. It scrolls sideways where the screen is too narrow. */
export function Table({ head, rows, kind = '' }: Props): JSX.Element {
  return (
    <div class="scroll">
      <table class={kind}>
        <thead>
          <tr>
            {head.map((title, at) => (
              <th key={at} scope="col">
                {title}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map(([first, ...cells], row) => (
            <tr key={row}>
              <th scope="row">{first}</th>
              {cells.map((cell, at) => (
                <td key={at}>{cell}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
