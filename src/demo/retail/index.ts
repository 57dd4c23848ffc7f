import { toYaml } from '../../suite/yaml-text.js';
import type { Example } from '../example.js';
import { type Play, runSql, type Script } from '../script.js';
import { exportOf } from './exports.js';
import { IDENTITIES, REPORTS, type Report, SNAPSHOT } from './reports.js';
import { WAREHOUSE } from './warehouse.js';

const ALL_STORES = ['all'];

function playOf({ sql, say, slip }: Report, hasty: boolean): Play {
  if (!hasty || !slip) return { steps: [runSql(sql)], say, faults: [] };
  const [fault, right, wrong] = slip;
  return { steps: [runSql(sql.replace(right, wrong))], say, faults: [fault] };
}

function agentScript(hasty: boolean): Script[string] {
  return Object.fromEntries(REPORTS.flatMap((report) => report.questions.map((text) => [text, [playOf(report, hasty)]])));
}

function referenceOf(
  { id, title, metric, key, contract, rules, identity, sql, snapshot = SNAPSHOT }: Report,
  file: string,
): object {
  const given = { metric: `${metric}@v1`, unit: 'CNY', scope: identity ? IDENTITIES[identity] : ALL_STORES, snapshot };
  return {
    id,
    version: 1,
    provenance: { report: title, collected_by: 'tieout demo', collected_at: snapshot },
    contract: { given, ...contract, result: { file, sql: snapshot === SNAPSHOT ? sql : undefined, key: key && [key], ...rules } },
  };
}

function questionsOf({ id, metric, questions, identity }: Report): object[] {
  return questions.map((question, at) => ({
    id: at === 0 ? id : `${id}-${at + 1}`,
    question,
    reference: id,
    identity,
    tags: { metric, wording: at === 0 ? 'plain' : 'paraphrase', risk: identity || metric === 'sales' ? 'high' : 'low' },
  }));
}

export const retail: Example = {
  about: 'A chain of stores, with generated data and report exports. One scripted agent is careful, and the other hasty.',
  warehouse: WAREHOUSE,
  script: { 'scripted-careful': agentScript(false), 'scripted-hasty': agentScript(true) },

  async build(query) {
    const files: Record<string, string | Uint8Array> = { 'questions/retail.yaml': toYaml(REPORTS.flatMap(questionsOf)) };
    for (const [position, report] of REPORTS.entries()) {
      const { file, bytes } = await exportOf(report, await query(report.sql), position);
      files[file] = bytes;
      files[`references/${report.id}.yaml`] = toYaml(referenceOf(report, file));
    }
    const identities = Object.fromEntries(Object.entries(IDENTITIES).map(([name, scope]) => [name, { context: { scope } }]));
    const context = { snapshot: SNAPSHOT, unit: 'CNY', scope: ALL_STORES };
    const entries = { references: ['references/*.yaml'], questions: ['questions/*.yaml'] };
    return { settings: { timezone: 'Asia/Shanghai', repeats: 2, context, identities, ...entries }, files };
  },
};
