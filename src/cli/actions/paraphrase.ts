import { listParaphrases, proposeParaphrases, referencesNamed } from '../../author/paraphrase/propose.js';
import { ruleOnParaphrases } from '../../author/paraphrase/rule.js';
import type { Terms } from '../../author/paraphrase/terms.js';
import { InputError } from '../../core/errors.js';
import { counted, type Language } from '../../core/words.js';
import { loadSuite } from '../../suite/load.js';
import type { Paraphrase } from '../../suite/paraphrases.js';
import type { Suite } from '../../suite/suite.js';
import { printResult } from '../output.js';

interface Options {
  readonly lang?: readonly Language[];
  readonly templates?: boolean;
  readonly term?: Terms;
  readonly add?: readonly string[];
  readonly list?: boolean;
  readonly accept?: readonly string[] | true;
  readonly reject?: readonly string[];
  readonly clarify?: readonly string[];
  readonly by?: string;
  readonly basis?: string;
  readonly suite?: string;
  readonly json?: boolean;
}

const DONE = { accept: 'accepted', reject: 'rejected', clarify: 'made a clarify question of' } as const;

export async function paraphraseAction(references: readonly string[], options: Options): Promise<void> {
  const suite = await loadSuite(options.suite);
  if (options.accept || options.reject || options.clarify) return rule(suite, references, options);

  const { lang: languages, templates, term: terms, add: wordings } = options;
  const proposed = options.list
    ? undefined
    : await proposeParaphrases(suite, { references, languages, templates, terms, wordings });
  const wanted = new Set(referencesNamed(suite, references).map(({ id }) => id));
  const shown = (await listParaphrases(suite)).filter(
    ({ proposal, state }) => (references.length === 0 || wanted.has(proposal.reference)) && (options.list || state === 'pending'),
  );
  const paraphrases = shown.map(({ proposal: { format: _format, action: _action, ...proposal }, state, ruling }) => ({
    ...proposal,
    state,
    ruling,
  }));
  await printResult(
    options.json,
    { written: proposed?.proposals.length ?? 0, skipped: proposed?.skipped ?? [], paraphrases },
    () =>
      [
        ...shown.flatMap(describe),
        ...(proposed?.skipped ?? []).map(({ id, reason, fix }) => `${id} is skipped: it ${reason}. ${fix}`),
        proposed ? `Wrote ${counted(proposed.proposals.length, 'new paraphrase')}.` : `${counted(shown.length, 'paraphrase')}.`,
        ...(shown.some(({ state }) => state === 'pending')
          ? [
              'Rule on the pending ones: tieout paraphrase --accept ID… --reject ID… --clarify ID… --by NAME',
              'With no ID, --accept takes all that have no flag.',
            ]
          : []),
      ].join('\n'),
  );
}

function describe({ proposal: { id, style, origin, question, flags }, state }: Paraphrase): string[] {
  return [
    `${id}  ${state}, ${style ?? origin}`,
    `  ${question.replace(/\s+/g, ' ')}`,
    ...flags.map(({ check, message }) => `  ! ${check}: ${message}`),
    '',
  ];
}

async function rule(suite: Suite, references: readonly string[], options: Options): Promise<void> {
  if (references.length > 0) {
    throw new InputError({
      message: `${references[0]} has no ruling.`,
      fix: 'Put each id after --accept, --reject or --clarify.',
    });
  }
  const accept = options.accept === true ? referencesNamed(suite, []).map(({ id }) => id) : options.accept;
  const { rulings, file } = await ruleOnParaphrases(suite, { ...options, accept, by: options.by ?? '' });
  await printResult(options.json, { file, rulings }, () =>
    [
      ...rulings.map(({ by, action, id }) => `${by} ${DONE[action]} ${id}.`),
      `Commit ${file}.${rulings.some(({ action }) => action !== 'reject') ? ' New questions are drafts until `tieout approve`.' : ''}`,
    ].join('\n'),
  );
}
