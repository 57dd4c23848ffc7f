import type { Language } from '../../core/words.js';

/** What to call a column or a metric in a question, by its name in the contract. */
export type Terms = Readonly<Record<string, string>>;

/** Common words of column names. Longer entries come first, and each Chinese word's first entry is its English. */
const GLOSSARY: readonly (readonly [english: string, chinese: string])[] =
  `average order value=客单价, gross margin=毛利率, gross profit=毛利, refund rate=退款率,
  conversion rate=转化率, repeat rate=复购率, active users=活跃用户数, order count=订单数, refund amount=退款金额, sales amount=销售额, units sold=销量, aov=客单价,
  sales=销售额, revenue=收入, gmv=成交额, orders=订单数, order=订单, refunds=退款额, refund=退款, profit=利润, margin=利润率, cost=成本, spend=花费, quantity=销量, units=销量, reason=原因,
  customers=客户数, customer=客户, buyers=下单人数, members=会员数, member=会员, users=用户数, user=用户, signups=注册数, visits=访问量, price=价格, discount=折扣,
  stock=库存, inventory=库存, amount=金额, count=数量, rate=率, share=占比, growth=增长率, net=净, gross=毛, total=总, average=平均, avg=平均, new=新, daily=每日,
  store=门店, shop=门店, region=区域, city=城市, country=国家, channel=渠道, category=品类, product=商品, sku=商品, brand=品牌, segment=客群, status=状态, type=类型,
  day=天, date=日期, week=周, month=月, quarter=季度, year=年, test=测试, internal=内部, deleted=已删除, paid=已支付, cancelled=已取消, refunded=已退款, completed=已完成`
    .split(',')
    .map((pair) => pair.trim().split('=') as [string, string]);

const TO_CHINESE = new Map(GLOSSARY);
const TO_ENGLISH = new Map(GLOSSARY.map(([english, chinese]) => [chinese, english] as const).reverse());

export function languageOf(text: string): Language {
  return /\p{Script=Han}/u.test(text) ? 'zh' : 'en';
}

/** A column or a metric as a person would say it: `orders.store_id` is "store", or 门店. What the glossary lacks stays as it is. */
export function spoken(name: string, language: Language, terms: Terms = {}): string {
  const given = Object.hasOwn(terms, name) ? terms[name] : undefined;
  if (given !== undefined && (languageOf(given) === language || language === 'zh')) return given;
  const plain = name
    .replace(/^\w+\./, '')
    .replace(/^(?:is|has)_|(?<=.)_(?:id|name|code|key)$/gi, '')
    .replace(/(?<=[a-z]{2})(?=[A-Z][a-z])|_/g, ' ')
    .trim();
  if (languageOf(plain) === language) return plain;
  return (
    (language === 'zh'
      ? translate(plain.toLowerCase().split(' '), ' ', TO_CHINESE, '')
      : translate([...plain], '', TO_ENGLISH, ' ')) ?? plain
  );
}

/** By the longest entries that fit, or not at all: half a translation reads worse than none. */
function translate(
  parts: readonly string[],
  joint: string,
  glossary: ReadonlyMap<string, string>,
  separator: string,
): string | undefined {
  const words: string[] = [];
  for (let from = 0; from < parts.length; ) {
    let to = Math.min(from + 6, parts.length);
    while (to > from && !glossary.has(parts.slice(from, to).join(joint))) to--;
    if (to === from) return undefined;
    words.push(glossary.get(parts.slice(from, to).join(joint)) as string);
    from = to;
  }
  return words.join(separator);
}

export function listed(items: readonly string[], language: Language): string {
  return new Intl.ListFormat(language === 'zh' ? 'zh' : 'en-GB').format(items);
}
