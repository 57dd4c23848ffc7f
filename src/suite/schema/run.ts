import type { z } from 'zod';
import { count, positiveCount } from './fields.js';

/** The suite's top-level keys for how agents are asked. They become `suite.run`. */
export const runFields = {
  repeats: positiveCount.default(1).describe('How many times each question is asked.'),
  seed: count.default(1).describe('Shuffles the order of the questions in each repeat.'),
};

export type RunSettings = z.output<z.ZodObject<typeof runFields>>;
