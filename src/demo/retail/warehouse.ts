/** A chain of stores, with the rows that tell right SQL from wrong placed on purpose. */
export const WAREHOUSE = `
create table stores as select * from (values
  ('S01', '南京西路店', '华东'), ('S02', '西湖店', '华东'), ('S03', '新街口店', '华东'), ('S04', '王府井店', '华北'),
  ('S05', '滨江道店', '华北'), ('S06', '天河店', '华南'), ('S07', '福田店', '华南')) stores(store_id, store_name, region);

create table products as select * from (values
  (1, '拿铁', '饮品', 28), (2, '美式', '饮品', 22), (3, '乌龙茶', '饮品', 18), (4, '可颂', '烘焙', 16),
  (5, '芝士蛋糕', '烘焙', 36), (6, '鸡肉卷', '轻食', 32), (7, '随行杯', '周边', 128)) products(product_id, product_name, category, price);

-- S07 opens in September, so its August is a zero base. S08 is missing from stores. Times are Beijing's.
create table orders as
select * from (
  select i as order_id, pick(i, 'store', ['S01', 'S01', 'S01', 'S02', 'S02', 'S03', 'S04', 'S04', 'S05', 'S06', 'S06', 'S07', 'S08']) as store_id,
    timestamp '2026-07-01' + to_seconds(floor(draw(i, 'moment') * 95 * 86400)::int) as paid_at,
    pick(i, 'channel', ['门店', '门店', '小程序', '外卖']) as channel, if(draw(i, 'status') < 0.06, '已取消', '已支付') as status
  from range(1, 9001) rows(i))
where store_id <> 'S07' or paid_at >= '2026-09-01'
union all values
  (9001, 'S01', timestamp '2026-09-30 23:59:30', '外卖', '已支付'), (9002, 'S02', timestamp '2026-10-01 00:00:00', '外卖', '已支付'),
  (9003, 'S01', timestamp '2026-08-31 23:59:59', '外卖', '已支付'), (9004, 'S04', timestamp '2026-09-01 00:00:00', '外卖', '已支付');

create table order_items as
select order_id, product_id, quantity, (quantity * price * (1 - floor(draw(item, 'discount') * 4) * 0.045))::decimal(12, 2) as line_amount,
  (quantity * price * (0.25 + price / 400))::decimal(12, 2) as line_cost
from (select order_id, order_id * 3 + line as item, 1 + floor(draw(item, 'product') * 7)::int as product_id,
        1 + floor(draw(item, 'quantity') * 3)::int as quantity
      from orders, range(3) lines(line) where line = 0 or draw(order_id * 3 + line, 'more') < 0.45)
join products using (product_id) order by item;

create or replace table orders as
select * from orders join (select order_id, sum(line_amount)::decimal(12, 2) as amount, sum(line_cost)::decimal(12, 2) as cost
                           from order_items group by 1) using (order_id) order by order_id;

-- Refunds come from the payment provider, which keeps UTC.
create table refunds as
select order_id as refund_id, store_id, paid_at - interval 6 hour as refunded_at, amount as refund_amount,
  pick(order_id, 'reason', ['配送超时', '口味问题', '重复下单']) as reason
from orders where status = '已支付' and (draw(order_id, 'refund') < 0.05 or order_id > 9000);

-- S03 and S04 tie for third place in September.
create table members as
select row_number() over (order by store_id, n) as member_id, store_id, date '2026-09-01' + (n % 30)::int as joined_on
from (values ('S01', 186), ('S02', 152), ('S03', 131), ('S04', 131), ('S05', 97), ('S06', 118), ('S07', 64)) joined(store_id, total), range(200) ns(n)
where n < total;
`;
