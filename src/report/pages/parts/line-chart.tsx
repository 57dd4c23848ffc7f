import type { JSX } from 'preact';
import { Legend } from './bars.js';

export interface Series {
  readonly name: string;
  /** A share for each label, or undefined where there is none. */
  readonly points: readonly ({ readonly share: number; readonly title: string } | undefined)[];
}

const [HEIGHT, LEFT, RIGHT, TOP, BOTTOM] = [190, 42, 30, 10, 26];
const MOST_LABELS = 8;

/** Shares from 0 to 100% over a row of labels. */
export function LineChart({
  title,
  labels,
  series,
  width = 460,
}: {
  title: string;
  labels: readonly string[];
  series: readonly Series[];
  width?: number;
}): JSX.Element {
  const x = (at: number): number =>
    LEFT + 14 + (labels.length > 1 ? at / (labels.length - 1) : 0.5) * (width - LEFT - RIGHT - 14);
  const y = (share: number): number => TOP + (1 - share) * (HEIGHT - TOP - BOTTOM);
  const every = Math.ceil(labels.length / MOST_LABELS);
  return (
    <>
      <svg class="chart" viewBox={`0 0 ${width} ${HEIGHT}`} role="img" aria-label={title}>
        {[0, 0.25, 0.5, 0.75, 1].map((share) => (
          <g key={share}>
            <line x1={LEFT} x2={width} y1={y(share)} y2={y(share)} />
            <text x={LEFT - 6} y={y(share) + 4} text-anchor="end">
              {share * 100}%
            </text>
          </g>
        ))}
        {labels.map(
          (text, at) =>
            at % every === 0 && (
              <text key={at} x={x(at)} y={HEIGHT - 6} text-anchor="middle">
                {text}
              </text>
            ),
        )}
        {series.map(({ name, points }, index) => (
          <g key={name} class={`series-${index % 6}`}>
            <polyline points={points.flatMap((point, at) => (point ? `${x(at)},${y(point.share)}` : [])).join(' ')} />
            {points.map(
              (point, at) =>
                point && (
                  <circle key={at} cx={x(at)} cy={y(point.share)} r="4">
                    <title>{`${name}: ${point.title}`}</title>
                  </circle>
                ),
            )}
          </g>
        ))}
      </svg>
      <Legend terms={series.map(({ name }, index) => [`series-${index % 6}`, name])} />
    </>
  );
}
