// Input past each limit, padded to nearly the size of a whole trace where that makes it costlier to refuse.
import { constants, deflateRawSync } from 'node:zlib';
import { Zip } from 'fflate';

const MB = 2 ** 20;
/** Just within the limit of a trace. */
const ROOM = 63 * MB;
const SQL = 'select sum(amount) as revenue from finance.revenue';
const ANSWER = '"answer":"Revenue was 101.50."';
const step = (sql) => `{"tool":"run_sql","sql":"${sql}","result":{"columns":["revenue"],"rows":[["101.50"]]}}`;
const filled = (item, bytes = ROOM) => `[${`${item},`.repeat(Math.floor(bytes / (item.length + 1)))}${item}]`;
const nested = (depth) => `${'select * from ('.repeat(depth)}${SQL}${') t'.repeat(depth)}`;

/** The fields of a reply that passes the suite below. */
export const SOUND = `"steps":[${step(SQL)}],${ANSWER}`;

export const QUESTIONS = [{ id: 'q', question: 'What was revenue?', contract: { sources: { required: ['finance.revenue'] } } }];

/** The `fields` of a trace or reply, and the words that refuse it. Deep SQL is only unreadable, so its trace is still `graded`. */
export const OVERSIZED = [
  { name: 'A trace of 65 MB', said: /limit of 64 MB/, fields: () => `${SOUND},"usage":"${'x'.repeat(65 * MB)}"` },
  { name: '2,001 steps', said: /limit of 2,?000/, fields: () => `"steps":[${Array(2001).fill(step(SQL))}],${ANSWER}` },
  { name: '63 MB of empty steps', said: /limit of 2,000 steps/, fields: () => `"steps":${filled('{}')},${ANSWER}` },
  { name: '63 MB of empty artifacts', said: /lists and objects/, fields: () => `${SOUND},"artifacts":${filled('{}')}` },
  {
    name: '63 MB of tool messages',
    said: /limit of 100,000 messages/,
    fields: () => `"messages":${filled('{"role":"tool","content":"nothing"}')}`,
  },
  {
    name: '63 MB of tool calls in one message',
    said: /limit of 100,000 messages/,
    fields: () => `"messages":[{"role":"assistant","content":${filled('{"type":"tool_use","id":"call_1","name":"run_sql"}')}}]`,
  },
  { name: '63 MB of zeros', said: /values/, fields: () => `${SOUND},"usage":${filled('0')}` },
  { name: '63 MB of open lists', said: /lists and objects/, fields: () => `${SOUND},"usage":${'['.repeat(ROOM)}` },
  {
    name: 'SQL of 63 MB',
    said: /SQL of step 1 is past the limit of 1 MB/,
    fields: () => `"steps":[${step(`${SQL} where store in (${'1,'.repeat(ROOM / 2)}1)`)}],${ANSWER}`,
  },
  { name: 'SQL 201 levels deep', said: /200 levels/, graded: true, fields: () => `"steps":[${step(nested(201))}],${ANSWER}` },
  {
    name: 'SQL 50,000 levels deep',
    said: /200 levels/,
    graded: true,
    fields: () => `"steps":[${step(nested(50_000))}],${ANSWER}`,
  },
  {
    name: 'An answer of 63 MB, and a long fraction',
    said: /answer is past the limit of 1 MB/,
    fields: () => `"answer":"${'Up 1.5%. '.repeat(ROOM / 9)}","cost":0.30000000000000004`,
  },
  {
    name: 'A number of 101 digits, after 63 MB',
    said: /100 digits/,
    fields: () => `${SOUND},"usage":"${'x'.repeat(ROOM)}","cost":${'9'.repeat(101)}`,
  },
  {
    name: 'A Chinese answer of 2 MB, after two million rows',
    said: /answer is past the limit of 1 MB/,
    fields: () =>
      `"steps":[{"sql":"${SQL}","result":{"rows":${filled('["West","2026-09-30",101.25]', 56 * MB)}}}],"answer":"${'收入'.repeat(MB / 3)}"`,
  },
  { name: 'A number of 63 MB', said: /100 digits/, fields: () => `${SOUND},"cost":${'9'.repeat(ROOM)}` },
];

/** A workbook of a megabyte, whose sheet unpacks to more than a gigabyte. */
export function swollenWorkbook() {
  const pieces = [];
  const zip = new Zip((_, piece) => pieces.push(piece));
  // Megabytes that are packed apart can be joined, so one is packed and then repeated.
  const packed = deflateRawSync(Buffer.alloc(MB, ' '), { finishFlush: constants.Z_FULL_FLUSH });
  const sheet = { filename: 'xl/worksheets/sheet1.xml', compression: 8, size: 1025 * MB, crc: 0 };
  zip.add(sheet);
  sheet.ondata(null, Buffer.concat([...Array(1025).fill(packed), deflateRawSync('')]), true);
  zip.end();
  return Buffer.concat(pieces);
}

/**
 * The command, with its data segment capped at 1 GB (`ulimit -d`). On Linux that counts all private writable memory: every thread's
 * heap and stack, buffers, WebAssembly and native code's allocations. A cap on address space would count what V8 only reserves.
 */
export function capped(command) {
  return ['sh', '-c', 'ulimit -d 1048576 && exec "$@"', 'sh', ...command];
}
