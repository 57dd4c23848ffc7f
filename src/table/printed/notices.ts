// What tools say around a result: that it is empty, how long it is, or that it was cut.

const CUT_MARK =
  /(?:(?:\.{3}|…) ?[[(<]|[[<])(?:\.{3} ?)?(?:(?:\w+ ){0,2}truncated|\d[\d,]* (?:more |chars? |characters ))[^\n\])>]{0,80}[\])>](?:\.{3})?\s*$|(?:\.{3}|…) ?truncated\s*$|⚠️? +Output truncated[^\n]*\s*$/i;
const PREVIEW = /<persisted-output>[\s\S]*?Preview[^\n]*\n([\s\S]*?)(?:\n\.\.\.)?\s*(?:<\/persisted-output>|$)/;
const WITHHELD = /^(?:Error: )?[^\n]{0,120}exceeds maximum allowed tokens|^\s*<persisted-output>|^__REDACTED__$/;
const CUT_WORDS =
  /(?<!not |no |un)truncated(?!["']?\s*[:=]\s*(?:false|no)\b)|\b(?:more|remaining|additional) (?:rows?|records|results)\b|\b(?:rows?|records) (?:omitted|hidden|not shown)|\d shown\)|\b(?:row )?limit (?:of \d+ )?(?:was )?reached|\b(?:limited|capped) (?:to|at) \d|(?<![未没无])(?:被|已)?截断|[仅只](?:显示|展示|返回)|省略/i;
const FIRST_ROWS =
  /\b(?:showing|displaying|returning|returned|only)(?: only)?(?: the)? (?:first|top) \d|\bfirst \d+ (?:rows|of)\b|(?:显示|展示)前\s*\d/i;
const ROW_COUNT =
  /(?<![\d,]|(?:scanned|processed|read|examined):? )(\d[\d,]{0,14}) (?:total )?(?:rows?|records?|results?)\b(?! (?:scanned|processed|read|examined))|\b(?:rows?|row[_ ]count)\s*[:=]\s*(\d[\d,]*)|\d (?:rows )?(?:out )?of (\d[\d,]*)|(\d[\d,]{0,14}) ?[行条](?![业政件])|^shape: \(([\d_]+),/gim;
const NO_ROWS =
  /^[([]?(?:(?:the |your )?query (?:executed|ran|completed|succeeded)(?: successfully)?[.,:;]? (?:but |and |with )?|(?:the )?query |ok[.,] )?(?:(?:returned|found|produced) )?(?:(?:no|0|zero) (?:matching )?(?:rows?|results?|records?|data|matches)\b(?! affected)|empty (?:set|result))|^(?:查询(?:成功|完成)[，,。]?\s*)?(?:但)?(?:(?:查询)?结果为空|(?:共|返回)\s*0\s*[行条]|(?:暂无|无|没有|未)(?:查询到|查到|找到|返回)?(?:任何|匹配的?|符合条件的|相关)?(?:数据|结果|记录))/i;

/** Takes off the end of a text the mark that says it was cut there. */
export function withoutCutMark(text: string): { text: string; mark?: string } {
  const preview = text.includes('<persisted-output>') ? PREVIEW.exec(text.slice(0, 100_000))?.[1] : undefined;
  if (preview !== undefined) return { text: preview, mark: '...' };
  const mark = CUT_MARK.exec(text.slice(-300))?.[0];
  // A mark that counts rows follows a whole row, and is read as a footer.
  if (mark === undefined || /\brows?\b/i.test(mark)) return { text };
  return { text: text.slice(0, -mark.length).trimEnd(), mark: mark.trim() };
}

/** The tool ran, but its output was put somewhere else. */
export function isWithheld(text: string): boolean {
  return WITHHELD.test(text.slice(0, 200));
}

export function saysNoRows(text: string): boolean {
  return text.length < 300 && NO_ROWS.test(text.trim());
}

/** Whether the words around a table say that it had more rows than the `shown`. */
export function saysMoreRows(words: string, shown: number): boolean {
  if (CUT_WORDS.test(words)) return true;
  const counts = [...words.matchAll(ROW_COUNT)].map((match) => Number(match.slice(1).find(Boolean)?.replace(/[,_]/g, '')));
  if (counts.some((count) => count > shown)) return true;
  return FIRST_ROWS.test(words) && !/\bof \d|\btotal\b|共/.test(words);
}

/** A line that stands for rows left out. */
export function isEllipsis(line: string): boolean {
  return /^[\s|│┆,]*(?:(?:\.{2,3}|[…·⋮])[\s|│┆,]*)+$/.test(
    line
      .slice(0, 2000)
      .replace(/\.{4,}/g, 'x')
      .replace(/\.{2,3}/g, '…'),
  );
}

/** A line about the table, which would otherwise pass for a row of one. */
export function isFooter(line: string): boolean {
  return /^\s*(?:[[(](?:[\d,]+ (?:more )?rows?\b|showing|truncated|results? truncated|共)|(?:\.{3}|…) ?\S|[\d,]+ rows? (?:in set|returned|selected|affected)|[\d,]+ rows?\s*$|(?:total )?rows?(?: returned)?: \d|⚠|showing (?:the )?(?:first|top|\d)|Time: [\d.]+ ms|Run Time: |共\s*\d+\s*[行条])/i.test(
    line,
  );
}
