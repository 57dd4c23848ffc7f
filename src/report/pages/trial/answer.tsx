import type { ComponentChildren, JSX } from 'preact';
import type { CellPlace, FigureView, TrialView } from '../../model/trial.js';
import { usePage } from '../page-context.js';
import { Section } from '../parts/section.js';
import { Cells } from './cells.js';
import { Markdown } from './markdown.js';

interface Props {
  readonly trial: TrialView;
  readonly chosen?: FigureView;
  onChoose(figure: FigureView): void;
}

// Each figure is swapped for a private-use placeholder, so that it can be found again after the Markdown has been parsed.
const PLACEHOLDER = /\ue000(\d+)\ue001/;
const MOST_CELLS = 4;

function withPlaceholders(answer: string, figures: readonly FigureView[]): string {
  const text = answer.replace(/[\ue000\ue001]/g, '\ufffd');
  let end = 0;
  const parts = figures.map(({ span }, at) => {
    if (span.start < end) return '';
    const before = text.slice(end, span.start);
    end = span.end;
    return `${before}\ue000${at}\ue001`;
  });
  return parts.join('') + text.slice(end);
}

export function Answer({ trial, chosen, onChoose }: Props): JSX.Element {
  const { say } = usePage();
  const { answer, figures, artifacts } = trial;
  const mark = (figure: FigureView | undefined): ComponentChildren =>
    figure && (
      <button
        type="button"
        data-stop
        class={`figure ${figure.status}`}
        aria-pressed={figure === chosen}
        onClick={() => onChoose(figure)}
      >
        {answer?.slice(figure.span.start, figure.span.end)}
      </button>
    );
  const words = (text: string): ComponentChildren =>
    text.split(PLACEHOLDER).map((part, at) => (at % 2 === 0 ? part : mark(figures[Number(part)])));
  const hint = figures.length > 0 ? say('Click a figure to see where it came from.', '点击数字查看其来源。') : undefined;
  const silent =
    answer === undefined
      ? say('This agent gives data only: its last query is its answer.', '该智能体只返回数据：最后一条查询即为回答。')
      : say('The agent said nothing.', '智能体没有作答。');
  return (
    <Section title={say('Answer', '回答')} note={answer ? hint : silent}>
      {answer && <Markdown text={withPlaceholders(answer, figures)} words={words} />}
      {chosen && <Origin trial={trial} figure={chosen} />}
      {artifacts.map(({ name, table }, at) => (
        <div key={at}>
          <h3>{name}</h3>
          {table && <Cells table={table} />}
        </div>
      ))}
    </Section>
  );
}

function Origin({
  trial: { answer, steps = [] },
  figure: { span, status, formula, cells },
}: {
  trial: TrialView;
  figure: FigureView;
}): JSX.Element {
  const { say } = usePage();
  const verdicts = {
    tied: say('ties to the evidence', '与证据一致'),
    untied: say('ties to nothing that a query returned', '在查询结果中找不到依据'),
    undecided: say('can be neither tied nor ruled out', '无法确认也无法排除'),
    exempt: say('restates the query, so needs no tie', '只是复述查询条件，无需依据'),
  };
  const describe = ({ step, row, column }: CellPlace): string => {
    const { index, table } = steps[step] ?? {};
    const [name, value] = [table?.columns[column] || `#${column + 1}`, table?.rows.find(({ at }) => at === row)?.cells[column]];
    if (value === undefined) return say(`Step ${index ?? '?'}`, `第 ${index ?? '?'} 步`);
    return `${say(`Step ${index}, row ${row + 1}, ${name}`, `第 ${index} 步，第 ${row + 1} 行，${name}`)}: ${value}`;
  };
  return (
    <div class={`origin ${status}`} role="status">
      <b>{answer?.slice(span.start, span.end)}</b> {verdicts[status]}
      {formula && <code class="block">{formula}</code>}
      {cells.slice(0, MOST_CELLS).map((cell, at) => (
        <span key={at} class="muted small block">
          {describe(cell)}
        </span>
      ))}
    </div>
  );
}
