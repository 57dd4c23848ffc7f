import { z } from 'zod';
import { endpointFields } from './connections.js';
import { context, numeric, some, text, texts } from './fields.js';
import { askingFields } from './run.js';

const price = z.strictObject({ input: numeric(z.number().min(0)), output: numeric(z.number().min(0)) });

const common = {
  context: context.optional().describe("Stamped on this agent's traces, and never sent."),
  price: price.optional().describe('The cost of a million tokens.'),
  ...askingFields,
};

export const agentSchema = z.discriminatedUnion('type', [
  z.strictObject({ type: z.literal('http'), ...endpointFields, ...common }),
  z.strictObject({
    type: z.literal('command'),
    command: some(text).describe('The program and its arguments. No shell reads them.'),
    cwd: text.optional().describe('Its working folder. The default is a new, empty one.'),
    env: texts.optional().describe('More environment variables.'),
    history: z.boolean().optional().describe('With a follow-up, also send the earlier questions and answers.'),
    ...common,
  }),
  z.strictObject({
    type: z.literal('module'),
    path: text.describe('A JavaScript file whose default export is the agent: see defineAgent.'),
    options: context.optional().describe('Handed to the function.'),
    ...common,
  }),
]);

export const identitySchema = z.strictObject({
  headers: texts.optional().describe("Sent with this identity's questions, in place of the agent's own of the same name."),
  context: context.optional().describe("Stamped on this identity's traces, and never sent."),
});

export type AgentConfig = z.output<typeof agentSchema>;
export type AgentConfigOf<Type> = Extract<AgentConfig, { type: Type }>;
export type IdentityConfig = z.output<typeof identitySchema>;
