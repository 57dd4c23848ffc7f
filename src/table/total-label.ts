const TOTALS = [
  '(?:grand |report |overall )?totals?(?: general| général| geral| all)?|sum',
  'gesamt(?:summe|ergebnis)?|summe|totale|totaal',
  '合 *[计計]|[总總] *[计計]|[总總]合?[和计計]|汇总|匯總|全部合计|共计',
].join('|');
const TOTAL = new RegExp(`^[\\s*]*(?:${TOTALS})(?: ?[(（][^()（）]{1,30}[)）])?[\\s:：*]*$`, 'i');
const SUBTOTAL =
  /^[\s*]*(?:sub-? ?totals?|zwischensumme|.{0,60}小 *[计計]|.{1,60} (?:sub)?total|.{1,60}(?:合计|汇总))[\s:：*]*$/i;
/** Found, whatever the case, in every such label, and far quicker to look for. */
const HINT = /totaa?l|\bsum\b|summe\b|gesamt|[计計总總]/i;

/** Whether a cell labels a row as a total ("Total", "合计") or may label it as a subtotal ("East Total", "小计"). */
export function totalLabel(text: string): 'total' | 'subtotal' | undefined {
  if (!HINT.test(text)) return undefined;
  if (TOTAL.test(text)) return 'total';
  return SUBTOTAL.test(text) ? 'subtotal' : undefined;
}
