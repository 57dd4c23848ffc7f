import type { ComponentChildren, JSX } from 'preact';

interface Props {
  readonly title: string;
  readonly note?: string;
  readonly kind?: string;
  readonly children: ComponentChildren;
}

export function Section({ title, note, kind = '', children }: Props): JSX.Element {
  return (
    <section class={`card ${kind}`}>
      <h2>{title}</h2>
      {note && <p class="muted note">{note}</p>}
      {children}
    </section>
  );
}
