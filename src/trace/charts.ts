import { isJsonObject, type Json, type JsonObject } from '../core/json.js';
import { type Cell, cellText, type Table, toCell } from '../core/table.js';
import { tableOfJson } from '../table/printed/result-sets.js';
import { asList, asObject, asText, objectsIn } from './values.js';

interface Series {
  readonly name: string;
  readonly points: readonly (readonly [label: Json | undefined, value: Json | undefined])[];
}

/** The data of a Vega-Lite, Plotly, Chart.js or ECharts chart. */
export function chartTable(spec: Json): Table | undefined {
  if (!isJsonObject(spec)) return undefined;
  const data = asObject(spec.data ?? objectsIn(spec.layer)[0]?.data);
  const rows = data.values ?? asObject(spec.datasets)[asText(data.name) ?? ''];
  if (Array.isArray(rows) && isJsonObject(rows[0])) return tableOfJson(rows);
  const source = asObject(spec.dataset).source;
  if (Array.isArray(source))
    return tableOfJson(Array.isArray(source[0]) ? { columns: source[0], rows: source.slice(1) } : source);
  const series = [...chartJs(data.datasets ? data : spec), ...echarts(spec), ...plotly(spec)].filter(
    ({ points }) => points.length > 0,
  );
  return series.length > 0 ? tableOfSeries(series) : undefined;
}

function chartJs({ labels, datasets }: JsonObject): Series[] {
  return objectsIn(datasets).map(({ label, data }) => seriesOf(label, labels, data));
}

function echarts({ series, xAxis, yAxis, categories }: JsonObject): Series[] {
  const axes = objectsIn([xAxis ?? null, yAxis ?? null].flat()).map((axis) => axis.data ?? axis.categories);
  const labels = axes.find(Array.isArray) ?? categories;
  return objectsIn([series ?? null].flat()).map(({ name, data }) => seriesOf(name, labels, data));
}

function plotly({ data }: JsonObject): Series[] {
  return objectsIn(data).map(({ name, x, y, labels, values, orientation }) =>
    orientation === 'h' ? seriesOf(name, y, x) : seriesOf(name, x ?? labels, y ?? values),
  );
}

function seriesOf(name: Json | undefined, labels: Json | undefined, values: Json | undefined): Series {
  const points = asList(values).map((point, at): Series['points'][number] => {
    if (Array.isArray(point)) return [point[0], point[1]];
    const label = asList(labels)[at] ?? at + 1;
    return isJsonObject(point) ? [point.name ?? point.x ?? label, point.value ?? point.y] : [label, point];
  });
  return { name: asText(name) ?? 'value', points };
}

/** A row for each label and a column for each series. A label that recurs in one series gets another row. */
function tableOfSeries(series: readonly Series[]): Table {
  const rows = new Map<string, Cell[]>();
  series.forEach(({ points }, column) => {
    const seen = new Map<string, number>();
    for (const [label, value] of points) {
      const text = cellText(toCell(label));
      seen.set(text, (seen.get(text) ?? 0) + 1);
      const key = `${seen.get(text)} ${text}`;
      const row = rows.get(key) ?? [toCell(label), ...series.map(() => null)];
      row[column + 1] = toCell(value);
      rows.set(key, row);
    }
  });
  return { columns: ['', ...series.map(({ name }) => name)], rows: [...rows.values()], truncated: false };
}
