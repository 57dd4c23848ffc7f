// The many ways in which an agent writes one query: other shapes, spellings, orders and names, and now and then a mistake.

const two = (number) => String(number).padStart(2, '0');

function windowOf({ year, month }, date, random, fault) {
  const first = `${year}-${two(month)}-01`;
  const next = month === 12 ? `${year + 1}-01-01` : `${year}-${two(month + 1)}-01`;
  const last = `${year}-${two(month)}-${new Date(Date.UTC(year, month, 0)).getUTCDate()}`;
  if (fault === 'window') return `${date} >= '${first}' and ${date} < '${last}'`;
  return random.pick([
    `${date} >= '${first}' and ${date} < '${next}'`,
    `${date} >= date '${first}' and ${date} < date '${next}'`,
    `${date} between '${first}' and '${last}'`,
    `${date} >= '${first}'::date and ${date} <= '${last}'::date`,
    `${date} >= date '${first}' and ${date} < date '${first}' + interval 1 month`,
    `date_trunc('month', ${date}) = date '${first}'`,
    `extract(year from ${date}) = ${year} and extract(month from ${date}) = ${month}`,
    `year(${date}) = ${year} and month(${date}) = ${month}`,
    `strftime(${date}, '%Y-%m') = '${year}-${two(month)}'`,
  ]);
}

function conditionsOf(facts, at, random, fault) {
  const markets = random.shuffle(facts.markets).map((market) => `'${market}'`);
  const conditions = [
    windowOf(facts, at(facts.date), random, fault),
    random.pick([
      `${at('market')} in (${markets.join(', ')})`,
      `(${markets.map((market) => `${at('market')} = ${market}`).join(' or ')})`,
    ]),
    fault !== 'filter' &&
      random.pick([`${at('is_test')} = false`, `not ${at('is_test')}`, `${at('is_test')} is false`, `${at('is_test')} <> true`]),
    random.chance(0.15) && `${at(facts.amount)} is not null`,
  ];
  return random.shuffle(conditions.filter(Boolean)).join('\n  and ');
}

const SHAPES = [
  ({ select, from, where, group, order }) => `select ${select(true)}\nfrom ${from}\nwhere ${where}\n${group(true)}\n${order}`,
  ({ select, from, where, group, order, needed, name }) =>
    `with ${name} as (\n  select ${needed}\n  from ${from}\n  where ${where}\n)\nselect ${select(false)}\nfrom ${name}\n${group(false)}\n${order}`,
  ({ select, from, where, group, order, name }) =>
    `select ${select(false)}\nfrom (select * from ${from} where ${where}) as ${name}\n${group(false)}\n${order}`,
  ({ select, from, where, group, order, name, names }) =>
    `with ${name} as (\n  select ${select(true)}\n  from ${from}\n  where ${where}\n  ${group(true)}\n)\nselect ${names.join(', ')} from ${name}\n${order}`,
  ({ select, from, where, group, order, name, needed }) =>
    `with ${name} as (select ${needed} from ${from} where ${where}),\n${name}_totals as (select ${select(false)} from ${name} ${group(false)})\nselect * from ${name}_totals\n${order}`,
  ({ select, from, where, group, order, qualifier }) =>
    `select ${select(true)}\nfrom ${from}\nleft join core.currencies cur on cur.code = ${qualifier}.currency\nwhere ${where}\n${group(true)}\n${order}`,
];

const KEYWORDS =
  /\b(?:select|from|where|and|or|not|in|is|as|with|group by|order by|between|left join|on|sum|count|distinct|desc|round|coalesce|false|true)\b/g;

export function finalQuery(facts, random, fault) {
  const { amount, entity, dimension, metric, noun } = facts;
  const table = fault === 'source' ? facts.decoy : facts.table;
  const shape = random.between(0, SHAPES.length - 1);
  const joins = shape === SHAPES.length - 1;
  const alias = joins || random.chance(0.6) ? random.pick(['t', 'f', 'src', 'fact', 'x', table.split('.')[1][0]]) : undefined;
  const at = (column) => (alias ? `${alias}.${column}` : column);
  const slug = metric.replace(' ', '_');
  const names = [
    dimension,
    random.pick([slug, `total_${slug}`, `${slug}_usd`, `sum_${slug}`, `monthly_${slug}`]),
    random.pick([noun, `n_${noun}`, `${noun}_count`, `distinct_${noun}`, `num_${noun}`]),
  ];
  const summed = random.pick([
    (x) => `sum(${x})`,
    (x) => `round(sum(${x}), 2)`,
    (x) => `coalesce(sum(${x}), 0)`,
    (x) => `cast(sum(${x}) as decimal(18, 2))`,
  ]);
  const column = (name, inner) => (inner ? at(name) : name);
  const byPosition = random.chance(0.4);
  const sql = SHAPES[shape]({
    names,
    qualifier: alias,
    name: random.pick(['base', 'scoped', 'filtered', 'month_rows', 'in_period', 'eligible']),
    from: alias ? `${table} ${random.pick(['', 'as '])}${alias}` : table,
    where: conditionsOf(facts, at, random, fault),
    needed: random.shuffle([dimension, amount, entity]).map(at).join(', '),
    select: (inner) =>
      `${column(dimension, inner)}, ${summed(column(amount, inner))} as ${names[1]}, count(distinct ${column(entity, inner)}) as ${names[2]}`,
    group: (inner) => `group by ${byPosition ? 1 : column(dimension, inner)}`,
    order: `order by ${random.pick([2, names[1]])} desc`,
  });
  return { sql: random.chance(0.5) ? sql.replace(KEYWORDS, (word) => word.toUpperCase()) : sql, columns: names };
}
