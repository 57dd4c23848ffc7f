import { type Audit, audit } from '../../author/audit.js';
import { unaskedReferences } from '../../author/checkup.js';
import type { Tags } from '../../core/rubric.js';
import { counted } from '../../core/words.js';
import { loadSuite } from '../../suite/load.js';
import type { Suite } from '../../suite/suite.js';
import { listed } from '../layout.js';
import { EXIT, printResult } from '../output.js';

interface Options {
  readonly suite?: string;
  readonly where?: Tags;
  readonly json?: boolean;
}

export async function auditAction({ suite: path, where, json }: Options): Promise<void> {
  const suite = await loadSuite(path);
  const result = await audit(suite, { where });
  await printResult(json, result, () =>
    [
      ...findings(result, suite),
      ...totals(result),
      ...listed('Left out, since no question points to them', unaskedReferences(suite)),
    ].join('\n'),
  );
  if (result.survivors.length + result.false_alarms.length > 0) process.exitCode = EXIT.failed;
  else if (result.unaudited.length > 0 || result.contracts === 0) process.exitCode = EXIT.undecided;
}

function findings({ survivors, false_alarms, unaudited }: Audit, suite: Suite): string[] {
  const lines = new Map<string, string[]>();
  const add = (question: string, ...more: string[]): void => {
    lines.set(question, [...(lines.get(question) ?? []), ...more]);
  };
  survivors.forEach(({ question, fault, what, outcome, fix }, at) => {
    add(question, `  survivor, ${fault}: ${outcome === 'pass' ? 'passes' : 'is undecided'} although ${what}.`);
    const next = survivors[at + 1];
    if (next?.question !== question || next.fix !== fix) add(question, `    ${fix}`);
  });
  for (const { question, rewrite, what, grader, reason } of false_alarms) {
    add(question, `  false alarm, ${rewrite}: does not pass when ${what}.`, `    ${grader}: ${reason}`);
  }
  for (const { question, reason } of unaudited) add(question, `  not audited: ${reason}`);
  return [...lines].flatMap(([id, found]) => [`${id} (${placeOf(id, suite)})`, ...found, '']);
}

/** Where the contract is written, which for a reference is not where its question is. */
function placeOf(id: string, { entries, references }: Suite): string {
  const entry = entries.find(({ question }) => question.id === id);
  const reference = references.find((candidate) => candidate.id === entry?.question.reference);
  const { file, line } = (reference ?? entry)?.source.placeOf() ?? {};
  return `${file}:${line}`;
}

function totals({ contracts, injected, caught, rewrites, false_alarms, without_contract }: Audit): string[] {
  if (contracts === 0) return ['No question has a contract, so there is nothing to audit. `tieout draft` writes contracts.'];
  const passed = `${rewrites - false_alarms.length} of ${counted(rewrites, 'right answer')} passed`;
  return [
    `${counted(contracts, 'contract')}: ${caught} of ${counted(injected, 'planted fault')} caught, and ${passed}.`,
    ...(without_contract.length > 0 ? [`Left out for having no contract: ${counted(without_contract.length, 'question')}.`] : []),
  ];
}
