import pg from 'pg';
import { expect, it } from 'vitest';
import { scratch, tieout } from '../support/cli.js';
import { describeWithServer } from '../support/servers.js';

const SETUP = `create table clinics (code text primary key, city text not null);
create table visits (ref bigint primary key, clinic text not null references clinics, seen_at timestamptz, fee numeric(9, 2), patient text);
insert into clinics values ('n1', '上海'), ('n2', '杭州');
insert into visits values (1, 'n1', '2026-09-10 12:00+08', 80.50, 'Ada'), (2, 'n2', '2026-09-11 12:00+08', 19.50, 'Bo');`;

const REFERENCE = "select sum(fee) as fees from visits where seen_at >= '2026-09-01' and seen_at < '2026-10-01'";
const AGENTS = {
  joined:
    "select sum(v.fee) as fees from visits v join clinics c on c.code = v.clinic where to_char(v.seen_at, 'YYYY-MM') = '2026-09'",
  utc: "select sum(fee) as fees from visits where seen_at >= '2026-09-01 00:00:00+00' and seen_at < '2026-10-01 00:00:00+00'",
};

describeWithServer('postgres', 'probe on Postgres', (server) => {
  it('respects declared constraints, finds a wrong zone, masks rows and changes nothing', async () => {
    const client = new pg.Client(server.url);
    await client.connect();
    try {
      await client.query(SETUP);
      const suite = {
        dialect: 'postgres',
        timezone: 'Asia/Shanghai',
        warehouse: { type: 'postgres', url: server.url },
        redact: { columns: ['patient'] },
        questions: [{ id: 'fees', question: 'September fees?', contract: { result: { sql: REFERENCE } } }],
      };
      const result = { columns: ['fees'], rows: [['100.00']] };
      const traces = Object.entries(AGENTS).map(([agent, sql]) =>
        JSON.stringify({ agent, question: 'fees', steps: [{ tool: 'run_sql', sql, result }] }),
      );
      const cwd = scratch({ 'tieout.yaml': JSON.stringify(suite), 'traces.jsonl': traces.join('\n') });
      await tieout(['grade', 'traces.jsonl'], { cwd });
      const { stdout, stderr } = await tieout(['probe', '--json'], { cwd });

      expect(stderr).toBe('');
      expect(JSON.parse(stdout).trials, stdout).toMatchObject([
        { agent: 'joined', verdict: 'holds' },
        { agent: 'utc', verdict: 'lucky', reason: /seen_at = 2026-09-01 00:00/ },
      ]);
      expect(stdout).not.toContain('Ada');
      expect((await client.query('select count(*)::int as n from visits')).rows).toEqual([{ n: 2 }]);
    } finally {
      await client.end();
    }
  }, 120_000);
});
