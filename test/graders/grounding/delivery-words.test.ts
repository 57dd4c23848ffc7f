import { delivery } from '../../../src/graders/grounding/delivery.js';
import { ran, testGrader } from '../../support/grader.js';

const MAY = "d >= '2026-05-01' and d < '2026-06-01'";

function about(question: string, column: string, sql = `select city, sum(b) from t where ${MAY} group by 1`, key = 'city') {
  const rows = [
    [key === 'city' ? 'Lyon' : '2026-05-04', 84210],
    [key === 'city' ? 'Porto' : '2026-05-05', 56930],
  ];
  const expected = rows.map(([name, amount]) => ({ [key]: name, [column]: amount }));
  return { question, contract: { result: { rows: expected, key: [key] } }, steps: [ran(sql, rows, [key, column])] };
}

const sales = about('What were sales by city in May 2026?', 'sales');
const net = about('What were sales net of refunds by city?', 'net_sales');
const unnamed = about('What were sales by city in May 2026?', 'total');
const refunds = about('What were refunds by city?', 'refunds');
const illNamed = about('How much was refunded in each city?', 'revenue');
const orders = about(
  'How many orders did each city take in May 2026?',
  'orders',
  `select city, count(*) from t where ${MAY} group by 1`,
);
const chinese = about('2026年5月各城市的销售额是多少？', '销售额');
const daily = about('What were sales on 4 and 5 May 2026?', 'sales', 'select d, sum(b) from t group by 1', 'd');
const oneDay = about(
  'What were sales by city on 4 May 2026?',
  'sales',
  "select city, sum(b) from t where d = '2026-05-04' group by 1",
);
const divided = about('What did each city sell in May 2026?', 'sales', `select city, sum(b) / 31 from t where ${MAY} group by 1`);
const mean = about('What does a shop make, by city?', 'avg_sales', 'select city, avg(b) from t group by 1');
const quarter = about('What were sales by city in Q1 2026?', 'sales', 'select city, sum(b) from t group by 1');
const mrr = about('What MRR did each city add in Q1 2026?', 'mrr', 'select city, sum(mrr) from t group by 1');

const yes = (answer: string, trial = sales) => ({ name: answer, answer, verdict: 'yes' as const, ...trial });
const no = (answer: string, reason: RegExp, trial = sales) => ({
  name: answer,
  answer,
  verdict: 'no' as const,
  reason,
  ...trial,
});

testGrader(delivery, {}, [
  no('Refunds in Lyon were $84,210.', /as refunds/),
  no('Lyon had $84,210 in refunds.', /as refunds/),
  no("Lyon's costs came to $84,210.", /as costs/),
  no('Lyon booked a profit of $84,210.', /as profit/),
  no('| City | Refund amount |\n|---|---|\n| Lyon | $84,210 |\n| Porto | $56,930 |', /as refund/),
  no('Refunds by city:\n- Lyon: $84,210\n- Porto: $56,930', /as refunds/),
  no('Refunds totalled $141,140.', /as refunds/),
  no('Lyon had $84,210 in refunds.', /as refunds/, net),
  no('Gross sales in Lyon were $84,210.', /as gross/, net),
  no('Refunds in Lyon were $84,210.', /as refunds/, unnamed),
  no('Lyon had $84,210 in sales.', /as sales/, refunds),
  no('Lyon had 84,210 customers.', /as customers/, orders),
  no('Lyon的退款金额为84,210元。', /as 退款/, chinese),
  no('Lyon had 84,210 complaints.', /as complaints/, orders),
  yes('Customers in Lyon brought in 84,210.'),
  yes('Revenue in Lyon was $84,210.'),
  yes('Lyon made $84,210 before refunds.'),
  yes('Lyon made $84,210 including tax.'),
  yes('After refunds Lyon made $84,210.'),
  yes('Net of refunds, Lyon made $84,210.', net),
  yes('Lyon made $84,210 thanks to discounts.'),
  yes('Discounts helped Lyon reach $84,210.'),
  yes('Discount stores in Lyon made $84,210.'),
  yes('For Lyon the query returns $84,210.'),
  yes('Customers in Lyon spent $84,210.'),
  yes('Refunds are excluded:\n- Lyon: $84,210\n- Porto: $56,930'),
  yes('Lyon cost us $84,210.', refunds),
  yes('Refunds in Lyon were $84,210.', illNamed),
  yes('Customers in Lyon placed 84,210.', orders),
  yes('Lyon扣除退款后为84,210元。', chinese),
  yes('Lyon含税84,210元。', chinese),

  yes('I compared Lyon and Porto. The former made $84,210 and the latter $56,930.'),
  no('I compared Lyon and Porto. The former made $56,930 and the latter $84,210.', /that figure is for Porto/),
  yes('Of Porto and Lyon, the latter led with $84,210.'),
  no('Of Porto and Lyon, the former led with $84,210.', /that figure is for Lyon/),
  no('Between Lyon and Porto, the latter had the highest sales. Lyon made $84,210.', /calls Porto the highest/),
  yes('比较了Lyon和Porto，前者84,210元，后者56,930元。', chinese),
  no('比较了Lyon和Porto，前者56,930元，后者84,210元。', /that figure is for Porto/, chinese),

  no('Lyon made $84,210 per day.', /for each day/),
  no('Lyon made $84,210 in sales a day.', /for each day/),
  no('Lyon: $84,210/day', /for each day/),
  no("Lyon's daily sales were $84,210.", /for each day/),
  no('| City | Sales per day |\n|---|---|\n| Lyon | $84,210 |\n| Porto | $56,930 |', /for each day/),
  no('Lyon made $84,210 a week.', /for each week/),
  no('Sales were $141,140 per day.', /for each day/),
  no('Lyon made $84,210 per month.', /for each month/, quarter),
  no('Lyon made $84,210 per order.', /for each order/),
  no('Average sales in Lyon were $84,210.', /as an average/),
  no('Lyon made $84,210 on average.', /as an average/),
  no('Lyon took 84,210 orders per day.', /for each day/, orders),
  no('Lyon日均销售额为84,210元。', /for each day/, chinese),
  no('Total sales in Lyon were $84,210.', /as a total/, mean),
  no('Average daily sales by city:\n- Lyon: $84,210\n- Porto: $56,930', /for each day/),
  yes('Sales were $84,210 per city in Lyon.'),
  yes('Lyon made $84,210 a month ago.', quarter),
  yes("Lyon's monthly sales were $84,210."),
  yes('Sales per city: Lyon $84,210, Porto $56,930.'),
  yes("Lyon's daily sales add up to $84,210."),
  yes('Lyon made $84,210, or $2,716 per day.'),
  yes('Summing the daily figures gives $84,210 for Lyon.'),
  yes('Daily sales report:\n- Lyon: $84,210\n- Porto: $56,930'),
  yes('Porto is the median city at $56,930.'),
  no('Lyon did well, with 84,210 orders a day.', /for each day/, orders),
  yes('Lyon made $84,210 per the ledger.'),
  yes('Lyon was above average at $84,210.'),
  yes('Lyon made $84,210, and the average was $70,570.'),
  yes('Daily sales were $84,210 on 4 May and $56,930 on 5 May.', daily),
  yes("Lyon's daily sales were $84,210.", oneDay),
  yes('Lyon made $84,210 per day.', divided),
  yes('Lyon added $84,210 per month.', mrr),
  yes('A shop in Lyon makes $84,210 on average.', mean),
]);

testGrader(delivery, {}, [
  no('Sales in Lyon came to $84,210 in refunds.', /as refunds/),
  no('Excluding tax, refunds were $84,210 in Lyon.', /as refunds/),
  no('Lyon ended May with refunds of $84,210.', /as refunds/),
  no('Profit after tax was $84,210 in Lyon.', /as profit/),
  no('Lyon含税成本为84,210元。', /as 成本/, chinese),
  no('Lyon sold $84,210 an hour.', /each hour/),
  no('Lyon sold $84,210 on a typical day.', /each day/),
  no('Revenue per order in Lyon was $84,210.', /each order/),
  yes('Lyon含税84,210元。', chinese),
  yes('Lyon sold $84,210, which is roughly $113 an hour.'),
  yes('Sales and daily average by city:\n- Lyon: $84,210 ($2,716 a day)'),
  yes('Returned sales in Lyon came to $84,210.', refunds),
]);
