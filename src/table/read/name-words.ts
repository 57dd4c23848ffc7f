const words = (list: string): Set<string> => new Set(list.trim().split(/\s+/));

/** Words that head a column when they stand alone, and are seldom a cell's value. */
const NAMES = words(`
  address airline airport area artist author campaign carrier channel city class color colour column comment company country county
  course currency day department dept device dimension district division domain field gender genre grade industry item key label
  language level location method metric month note period province quarter question reason region rep result role salesperson segment
  shop size sku source stage state store subject supplier symbol tag team territory ticker tier topic url username value week winner
  word year zone
  门店 店铺 城市 省份 省 国家 地区 区域 大区 商品 品类 类目 部门 供应商 商家 行业 地址 性别 职位 负责人 销售员 班级 科目 备注 原因 来源 标签
  等级 指标 月份 年份`);
/** These head columns too, but may as well be a channel, a department or a role. */
const NAMES_OR_VALUES = words(`
  account agent branch brand buyer client contact customer driver email employee event group manager market member merchant model
  owner page partner person phone plan platform player product project school seller site student table teacher text user vendor
  warehouse 客户 用户 会员 产品 品牌 渠道 员工 仓库 项目 平台 公司 邮箱 电话 学校 学生`);
/** Words that head a column at the end of any name. */
const ENDING =
  /(?:(?:^|[ .])(?:name|id|code|type|category|status|title|description|date)|名称|姓名|名字|编号|编码|代码|类型|类别|分类|状态|描述|日期|店名|品名|单号|账号)$/;
const SNAKE_CASE = /^[a-z]+(?:_[a-z]+)+$/i;

/** How much the text reads as the name of a column: 2 for `store`, `Customer Name`, `dept_no` and `门店名称`, and 1 for `Email`. */
export function nameLikeness(text: string): 0 | 1 | 2 {
  const spaced = text.replace(/([a-z])([A-Z])/g, '$1 $2').toLowerCase();
  const forms = [spaced, spaced.replace(/s$/, ''), spaced.replace(/es$/, ''), spaced.replace(/ies$/, 'y')];
  if (SNAKE_CASE.test(text) || forms.some((form) => NAMES.has(form) || ENDING.test(form))) return 2;
  return forms.some((form) => NAMES_OR_VALUES.has(form)) ? 1 : 0;
}
