import { type Decided, decide, draftIds } from '../../author/approve.js';
import { InputError } from '../../core/errors.js';
import { isJsonObject } from '../../core/json.js';
import type { Tags } from '../../core/rubric.js';
import { counted } from '../../core/words.js';
import { loadSuite } from '../../suite/load.js';
import { toYaml } from '../../suite/yaml-text.js';
import { listed } from '../layout.js';
import { printResult } from '../output.js';

interface Options {
  readonly by: string;
  readonly all?: boolean;
  readonly where?: Tags;
  readonly basis?: string;
  readonly dissent?: string;
  readonly revoke?: boolean;
  readonly dispute?: boolean;
  readonly suite?: string;
  readonly json?: boolean;
}

const DONE = { approve: 'approved', revoke: 'revoked the approval of', dispute: 'disputed' } as const;

export async function approveAction(named: readonly string[], options: Options): Promise<void> {
  const suite = await loadSuite(options.suite);
  if (named.length === 0 && !options.all) {
    throw new InputError({
      message: 'Nothing is named.',
      fix: 'Name questions or references, or give --all. `tieout check` lists the drafts.',
    });
  }
  const ids = options.all ? [...named, ...draftIds(suite, options.where)] : named;
  if (ids.length === 0) return printResult(options.json, { decisions: [] }, () => 'There are no drafts to approve.');
  const action = options.revoke ? 'revoke' : options.dispute ? 'dispute' : 'approve';
  const decided = await decide(suite, { ...options, action, ids });
  await printResult(options.json, { file: decided.file, decisions: decided.decisions }, () =>
    [
      ...shown(decided),
      `${options.by} ${DONE[action]} ${counted(decided.decisions.length, 'entry', 'entries')}. Commit ${decided.file}.`,
      ...(action === 'approve' ? unsettled(decided) : []),
    ].join('\n'),
  );
}

function unsettled({ subjects }: Decided): string[] {
  const ids = subjects
    .filter(({ source }) => isJsonObject(source?.value) && [source.value.open_questions ?? []].flat().length > 0)
    .map(({ id }) => id);
  return listed('Approved with open questions', ids);
}

function shown({ subjects }: Decided): string[] {
  return subjects.map(({ kind, id, hash, source }) => {
    if (!source) return `# question ${id} was approved, and is no longer in the suite. Gates will go without it.\n`;
    const { file, line } = source.placeOf();
    return `# ${kind} ${id}, ${file}:${line}, hash ${hash.slice(0, 12)}\n${toYaml(source.value)}`;
  });
}
