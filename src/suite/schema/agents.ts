import { z } from 'zod';
import { endpointFields, modelFields, params } from './connections.js';
import { choice, context, json, list, numeric, positiveCount, some, text, texts } from './fields.js';
import { askingFields } from './run.js';

const price = z.strictObject({ input: numeric(z.number().min(0)), output: numeric(z.number().min(0)) });

const common = {
  context: context.optional().describe("Stamped on this agent's traces, and never sent."),
  price: price.optional().describe('The cost of a million tokens.'),
  ...askingFields,
};

const ASKS = /\{\{\s*(?:question|messages)\s*\}\}/;
const REPLY_PARTS =
  `answer steps messages artifacts stop error usage cost conversation_id sql result columns rows steps.tool steps.sql
  steps.input steps.output steps.result steps.columns steps.rows steps.truncated steps.error steps.round`.split(/\s+/);
const replyPaths = z.strictObject(Object.fromEntries(REPLY_PARTS.map((part) => [part, text.optional()]))) as z.ZodType<
  Record<string, string>
>;

export const agentSchema = z.discriminatedUnion('type', [
  z
    .strictObject({
      type: z.literal('http'),
      ...endpointFields,
      method: z.enum(['POST', 'PUT', 'GET']).optional(),
      body: json
        .optional()
        .describe(
          'What to send. Texts in it may hold {{question}}, {{session_id}}, {{identity}}, {{conversation_id}} and {{messages}}.',
        ),
      reply: replyPaths.optional().describe('Where each part of a trace is in the reply, such as data.choices[0].text.'),
      stream: z
        .strictObject({
          end: text.optional().describe('The name or the data of the last event. A stream that lacks it has failed.'),
          events: replyPaths.optional().describe('The only kind of event from which each part is read.'),
        })
        .optional(),
      ...common,
    })
    .refine(
      ({ url, body, method }) => ASKS.test(url) || (method !== 'GET' && (body === undefined || ASKS.test(JSON.stringify(body)))),
      {
        path: ['body'],
        message: 'Put "{{question}}", with its quotes, where the question goes.',
      },
    )
    .refine(({ body }) => typeof body !== 'string', {
      path: ['body'],
      message: 'Write keys and values, such as { query: "{{question}}" }. They are sent as JSON.',
    }),
  z.strictObject({
    type: z.literal('openai'),
    ...modelFields,
    api: choice('chat', 'responses').optional().describe('The default is chat, unless `url` ends in /responses.'),
    stream: z.boolean().optional(),
    ...common,
  }),
  z.strictObject({ type: z.literal('hermes'), ...endpointFields, model: text.optional(), params, ...common }),
  z.strictObject({
    type: z.literal('dify'),
    ...endpointFields,
    inputs: context.optional().describe("The app's variables."),
    ...common,
  }),
  z
    .strictObject({
      type: z.literal('cortex'),
      ...endpointFields,
      agent: text
        .refine((name) => /^[^.]+\.[^.]+\.[^.]+$|\$\{/.test(name), 'Write DATABASE.SCHEMA.NAME.')
        .optional()
        .describe('A Cortex agent, as DATABASE.SCHEMA.NAME.'),
      semantic_view: text.optional().describe('Asks Cortex Analyst about this view.'),
      semantic_model_file: text.optional().describe('Asks Cortex Analyst about this staged file.'),
      params,
      ...common,
    })
    .refine(
      ({ url, agent, semantic_view, semantic_model_file }) =>
        [agent ?? /:run$/.test(url), semantic_view, semantic_model_file].filter(Boolean).length === 1,
      { path: ['agent'], message: 'Give one of `agent`, `semantic_view` and `semantic_model_file`.' },
    ),
  z.strictObject({
    type: z.literal('genie'),
    ...endpointFields,
    space: text.describe("The space's id."),
    poll: askingFields.timeout.describe(
      'The seconds between the first polls; later ones wait up to five times that. The default is 1.',
    ),
    ...common,
  }),
  z.strictObject({
    type: z.literal('llm'),
    ...modelFields,
    instructions: text.optional().describe('Added to the system prompt.'),
    context_files: list(text).optional().describe('Text files for the system prompt, such as a dictionary of metrics.'),
    rounds: positiveCount.optional().describe('The most rounds of tool calls. The default is 15.'),
    max_rows: positiveCount.optional().describe('The most rows of a result that the model is shown. The default is 200.'),
    ...common,
  }),
  z.strictObject({
    type: z.literal('command'),
    command: some(text).describe('The program and its arguments. No shell reads them.'),
    cwd: text.optional().describe('Its working folder. The default is a new, empty one.'),
    env: texts.optional().describe('More environment variables.'),
    stdin: choice('json', 'question').optional().describe("With `question`, it reads only the question's text."),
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
