import { z } from 'zod';
import { context, numeric, some, text, texts } from './fields.js';

const price = z.strictObject({ input: numeric(z.number().min(0)), output: numeric(z.number().min(0)) });

const common = {
  context: context.optional().describe("Stamped on this agent's traces, and never sent."),
  price: price.optional().describe('The cost of a million tokens.'),
};

export const agentSchema = z.discriminatedUnion('type', [
  z.strictObject({ type: z.literal('http'), url: text, headers: texts.optional(), ...common }),
  z.strictObject({ type: z.literal('command'), command: some(text), cwd: text.optional(), ...common }),
]);

export const identitySchema = z.strictObject({
  headers: texts.optional(),
  context: context.optional().describe("Stamped on this identity's traces, and never sent."),
});

export type AgentConfig = z.output<typeof agentSchema>;
export type IdentityConfig = z.output<typeof identitySchema>;
