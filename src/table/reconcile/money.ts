const MONEY =
  /amount|amt|sales|revenue|\brev\b|income|profit|cost|price|fees?\b|spen[dt]|paid|payment|refund|balance|premium|loss|booking|invoiced|billed|billing|collected|deposit|chargeback|salary|wage|payroll|budget|expense|tax|tips?\b|discount|gmv|\b[am]rr\b|ebit|cogs|cash|turnover|usd|eur\b|gbp|cny|rmb|jpy|\p{Sc}|额|收入|营收|利润|毛利|成本|费|价|款|支出|薪|税|元/iu;
const NOT_MONEY =
  /\b(?:id|no|number|num|code|count|cnt|qty|quantity|rate|ratio|pct|percent|share|rank|days?|date|year|month|orders|users|customers|units|seats|accounts)$|^(?:n|num|number|count)\b|%|[率比数量]$|笔数|排名|编号/i;
const IDENTIFIER = /\b(?:id|no|number|code|rank|year|zip)$|[号码]$|排名|名次/i;

function words(name: string): string {
  return name
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .replace(/[_.]/g, ' ')
    .trim();
}

/** Whether a column's name says that it holds money. */
export function namesMoney(name: string): boolean {
  return MONEY.test(words(name)) && !NOT_MONEY.test(words(name));
}

/** Whether a column's name says that it counts things, or is a rate. */
export function namesCountOrRate(name: string): boolean {
  return NOT_MONEY.test(words(name));
}

/** Whether a column's name says that its numbers are labels, which it makes no sense to add up. */
export function namesIdentifier(name: string): boolean {
  return IDENTIFIER.test(words(name));
}

const RATIO =
  /\b(?:rates?|ratio|avg|average|mean|median|per|pct|percent|share|margin|growth|price|yoy|mom|aov)\b|%|[率比均]|单价|增[长速幅]/i;

/** Whether a column's name says that it holds a quotient: a rate, a mean or a price. */
export function namesRatio(name: string): boolean {
  return RATIO.test(words(name));
}
