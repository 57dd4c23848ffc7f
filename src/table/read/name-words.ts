const words = (list: string): Set<string> => new Set(list.trim().split(/\s+/));

/** Words that head a column when they stand alone, and are seldom a cell's value. */
const NAMES = words(`
  address airline airport area artist assignee author campaign carrier channel city class color colour column comment company country county
  course currency day department dept device dimension district division domain field gender genre grade host hostname industry item key label
  language level location method metric month note origin period priority province quarter question reason region rep result role salesperson segment
  severity shop size sku source stage state store subject supplier symbol tag team territory ticker ticket tier topic url username value week winner
  word year zone
  abteilung anschrift artikel bezeichnung bundesland filiale kategorie kunde land lieferant ort stadt standort
  adresse catégorie fournisseur libellé magasin nom pays prénom région ville
  apellido categoria categoría cidade città ciudad estado loja negozio nombre nome país provincia región tienda
  naam plaats 氏名 名前 店舗 部署 住所 都道府県 이름 지역 부서 город имя магазин название регион
  门店 店铺 城市 省份 省 国家 地区 区域 大区 商品 品类 类目 部门 供应商 商家 行业 地址 性别 职位 负责人 销售员 班级 科目 备注 原因 来源 标签
  等级 指标 月份 年份`);
/** These head columns too, but may as well be a channel, a department or a role. */
const NAMES_OR_VALUES = words(`
  account agent branch brand buyer center centre client contact customer director driver email employee event group line manager
  market member merchant mode model owner page partner person phone plan platform player product project school seller site student table teacher text user vendor
  warehouse 经理 客户 用户 会员 产品 品牌 渠道 员工 仓库 项目 平台 公司 邮箱 电话 学校 学生`);
/** Words that head a column at the end of any name. */
const ENDING =
  /(?:(?:^|[ .])(?:name|id|code|type|category|status|title|description|date)|(?:kunden|firmen|vor|nach|produkt)name|名称|姓名|名字|编号|编码|代码|类型|类别|分类|状态|描述|日期|店名|品名|单号|账号)$/;
const SNAKE_CASE = /^[a-z]+(?:_[a-z]+)+(?:_?\d)?$/i;
/** What a database or a data frame calls a column that was given no name. */
const GENERATED =
  /^(?:(?:_?col(?:umn)?|_c|field|expr\$?|unnamed:) ?_?\d+|f\d+_|\?column\?|\(no column name\)|(?:min|max|upper|lower|trim|concat|coalesce|any_value)\(.+\))$/i;

/** How much the text reads as the name of a column: 2 for `store`, `Customer Name`, `dept_no` and `门店名称`, and 1 for `Email`. */
export function nameLikeness(text: string): 0 | 1 | 2 {
  const spaced = text.replace(/([a-z])([A-Z])/g, '$1 $2').toLowerCase();
  const forms = [spaced, spaced.replace(/s$/, ''), spaced.replace(/es$/, ''), spaced.replace(/ies$/, 'y')];
  if (SNAKE_CASE.test(text) || GENERATED.test(text) || forms.some((form) => NAMES.has(form) || ENDING.test(form))) return 2;
  return forms.some((form) => NAMES_OR_VALUES.has(form)) ? 1 : 0;
}

/** Whether the last of several words could be a name, as in `Sales Rep`, `所属区域` and `Kansas City`. */
export function endsAsName(text: string): boolean {
  const [, word, chinese] = /[ .-](\p{L}+)$|.(\p{sc=Han}{2})$/u.exec(text) ?? [];
  return nameLikeness(word ?? chinese ?? '') > 0;
}
