import { z } from 'zod';

export const STYLES = ['formal', 'colloquial', 'elliptical'] as const;
export type Style = (typeof STYLES)[number];

const proposal = z.looseObject({
  format: z.literal(1),
  action: z.literal('propose'),
  id: z.string(),
  reference: z.string(),
  /** A hash of the reference's conditions, so that a wording lapses when they change. */
  conditions: z.string(),
  question: z.string(),
  style: z.enum(STYLES).optional(),
  language: z.enum(['en', 'zh']),
  /** `templates`, `model NAME` or `person`. */
  origin: z.string(),
  /** What the checks found. */
  flags: z.array(z.looseObject({ check: z.string(), message: z.string() })),
  at: z.string(),
});

const ruling = z.looseObject({
  format: z.literal(1),
  action: z.enum(['accept', 'reject', 'clarify']),
  id: z.string(),
  by: z.string(),
  at: z.string(),
  basis: z.string().optional(),
});

/** One line of the paraphrases file: a wording, or a person's ruling on one. */
export const paraphraseLineSchema = z.discriminatedUnion('action', [proposal, ruling]);

export type Proposal = z.output<typeof proposal>;
export type Ruling = z.output<typeof ruling>;
