const REGIONS = "['East', 'East', 'West', 'West', 'West', 'North', 'South']";
const CATEGORIES = "['Cleaning', 'Cleaning', 'Moving', 'Plumbing', 'Tutoring', 'Landscaping']";
// From 1 January 2025 to the end of September 2026, a little denser toward the end, so that the business grows.
const DAY = "date '2025-01-01' + floor(pow(draw(i, 'day'), 0.9) * 638)::int";
const MOMENT = `(${DAY})::timestamp + to_seconds(floor(draw(i, 'second') * 86400)::int)`;
const IS_TEST = "draw(i, 'test') < 0.04 as is_test";

/** A services marketplace. Each certified table has a plausible twin in `raw` or `scratch` that is slightly off. */
export const WAREHOUSE = `
create schema finance; create schema marketplace; create schema growth; create schema supply; create schema support;
create schema raw; create schema scratch;

create table finance.revenue as
select i as revenue_id, i // 2 as project_id,
  (${DAY.replace('draw(i,', 'draw(i // 2,')}) as booked_on,
  pick(i // 2, 'region', ${REGIONS}) as region, pick(i // 2, 'category', ${CATEGORIES}) as category,
  (60 + pow(draw(i, 'amount'), 2) * 1900)::decimal(12, 2) as amount, 0::decimal(12, 2) as fee, ${IS_TEST}
from range(12000) rows(i) where i % 2 = 0 or draw(i, 'second line') < 0.4;
update finance.revenue set fee = amount * (0.2 - least(amount, 1500) / 15000);

create table finance.refunds as
select i as refund_id, ${DAY} as refunded_on, pick(i, 'region', ${REGIONS}) as region,
  pick(i, 'reason', ['No show', 'Quality', 'Quality', 'Duplicate charge']) as reason,
  (25 + draw(i, 'amount') * 420)::decimal(12, 2) as amount, ${IS_TEST}
from range(20000, 23000) rows(i);

create table marketplace.requests as
select i as request_id, floor(draw(i, 'customer') * 5000)::int as customer_id, ${MOMENT} as created_at,
  pick(i, 'region', ${REGIONS}) as region, pick(i, 'category', ${CATEGORIES}) as category,
  (draw(i, 'hired') < 0.42)::int as hired, floor(draw(i, 'quotes') * 7)::int as quotes, ${IS_TEST}
from range(30000, 42000) rows(i);

create table growth.signups as
select i as customer_id, ${DAY} as signed_up_on, pick(i, 'region', ${REGIONS}) as region,
  pick(i, 'channel', ['Search', 'Search', 'Social', 'Referral', 'Direct']) as channel,
  (draw(i, 'activated') < 0.57)::int as activated, (4 + draw(i, 'cost') * 38)::decimal(12, 2) as acquisition_cost, ${IS_TEST}
from range(50000, 58000) rows(i);

create table supply.pros as
select i as pro_id, ${DAY} as joined_on, pick(i, 'region', ${REGIONS}) as region, pick(i, 'category', ${CATEGORIES}) as category,
  (draw(i, 'verified') < 0.71)::int as verified, (30 + draw(i, 'rate') * 95)::decimal(12, 2) as hourly_rate, ${IS_TEST}
from range(60000, 65000) rows(i);

create table support.tickets as
select i as ticket_id, ${MOMENT} as opened_at, pick(i, 'topic', ['Billing', 'Billing', 'Scheduling', 'Safety', 'Account']) as topic,
  pick(i, 'channel', ['Chat', 'Chat', 'Email', 'Phone']) as channel, (draw(i, 'reopened') < 0.13)::int as reopened,
  (0.5 + pow(draw(i, 'hours'), 2) * 70)::decimal(6, 1) as resolution_hours, ${IS_TEST}
from range(70000, 78000) rows(i);

-- Payments include tips, which puts their total about 0.2% above revenue.
create table raw.payments as
select * replace ((amount * if(draw(revenue_id, 'tip') < 0.1, 1.02, 1))::decimal(12, 2) as amount) from finance.revenue;
create table raw.refund_events as select * from finance.refunds where draw(refund_id, 'lost') > 0.06;
create table raw.request_events as select * from marketplace.requests where draw(request_id, 'lost') > 0.06;
create table scratch.signups_v2 as select * from growth.signups where draw(customer_id, 'lost') > 0.06;
create table scratch.pros_backup as select * from supply.pros where draw(pro_id, 'lost') > 0.06;
create table raw.ticket_log as select * from support.tickets where draw(ticket_id, 'lost') > 0.06;
`;
