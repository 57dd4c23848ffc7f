import type { WordList } from './list.js';

/** The words that shape a sentence. */
export const GRAMMAR_WORDS = {
  /** Phrases whose parts do not mean what they mean alone. No other list matches inside one. */
  idioms: {
    en: `no {doubt|question|wonder|surprise|matter}, without {a |any |}doubt, not {only|just|merely|surprisingly}, beyond doubt,
      {can not|could not} be {denied|doubted}, no denying, none other than, nothing but, {make|makes|made|making} up,
      {add|adds|added|adding|sum|sums|summed} up, {sign|signs|signed|pull|pulled|follow|set|look|looked|roll|rolled|pick|picked|took|take|takes|ended|end} up{|s},
      {break|breaks|broken|broke|breaking|drill|narrow} {it |this |that |}down, up to date, drop off{|s}, drop shipping, as well as,
      {past|amount|balance|payment|payments|invoices} due, due date{|s}, no one, one of, one by one, no {more|less|fewer} than,
      {lower|upper} {bound|case}, as you {may|might} {know|expect|recall}, as expected, mark down, down payment{|s}, per cent,
      bottom line, little doubt, as {you |we |i |}{suspected|guessed|feared|thought}, {i|we} could {confirm|see|verify|establish|trace},
      {confirm|confirms|confirmed|proves|proved|validates} {the|our|your|my} {hypothesis|theory|suspicion|guess},
      {keep|treat} {it|this|them|these} {as |}confidential, {if|in case} you {are|were} wondering, {can|should|must} not {ignore|overlook|dismiss}`,
    zh: `毫无疑问, 毫无悬念, 无疑, 毋庸置疑, 不可否认, 无可否认, 不仅, 不只, 不止, 不但, 不少, 不错, 不断, 不同, 不过, 不久, 不难{看出|发现}, 不得不,
      不到, 不足, 不超过, 不低于, 不少于, 不高于, 差不多, 无论, 不论, 不管, 非常, 未来, 无线, 无锡, 除非, 十分, 万一, 千万{不|别|要}, 万分, 百分比, 百分位,
      一{些|下|样|直|般|定|致|旦|起|共|切|律|方面|部分|系列|步|半|度|向|同|并|览|点点|线|级}, {统|唯|单|同|之|这|那|哪|每|另|某|任|逐|不|上|下}一, 进一步, {二|三|四}{线|级},
      {周|星期|礼拜}{一|二|三|四|五|六}, 双{十一|十二|11|12}, 五一, 三方, 四舍五入, 零{售|食|件|头}, 百{货|度}, 四川, 三{亚|星}, 万{达|象|科}, 两者, 二者,
      总和, 之和, 求和, 参与, 涉及, 及时, 比{例|率|重|如}, {占|同|环}比, 自{营|然|动|己|助}, 从而, 成{本|交|功|员|为|都}, 元{旦|数据}, 降{价|温|雨}, 涨价, 升级, 经济效益, 多少, 最{多|少|高|低},
      {正如|如}{您|你|我们|}所{怀疑|猜测|料|推测}, {证实|验证|印证}了{|您的|你的|我们的|这一|这个}{假设|猜测|推测}, {注意|请|做好}保密, {不能|不容|不可}{忽视|忽略}`,
  },
  /** Words that say nothing of what a figure measures. */
  fillers: {
    en: `a, an, the, of, in, on, at, for, to, by, from, with, as, and, or, is, are, was, were, be, been, being, has, have, had, do, does, did, it, its, 's,
      this, that, these, those, there, here, we, our, us, you, your, i, my, they, their, which, who, what, how, many, much, so, then, also, now, still,
      just, only, exactly, precisely, actually, really, again, during, across, into, will, would, respectively, {came|comes|come} {in|to|out},
      {stood|stands}, reach{|ed|es|ing}, hit, record{ed|ing}, post{ed|ing}, generat{ed|es|ing}, {brought|brings|bringing} in, saw, show{s|ed|n|ing}, report{ed},
      amount{ed|s|ing} to, land{ed|s}, end{ed} at, clos{ed} at, finish{ed}, made, got, earned, achieved, delivered a, equal{|s|ed|led}, went, moved, figure{|s},
      number of, value of, bottom line, in {short|summary|conclusion|brief}, summary, to {summarize|summarise|recap|sum up}, tl;dr, takeaway{|s}, conclusion,
      answer, result{|s}, note, key, final, based on, according to, data, query,
      led, became, topped, followed, took, totall{ed|ing}, to recap, in other words, as {noted|mentioned|shown} above,
      leads with, leads at`,
    zh: `的, 了, 是, 为, 在, 有, 达, 达到, 到, 至, 则, 也, 都, 均为, 已, 已经, 仍, 还, 其, 该, 这, 那, 我们, 我, 您, 你, 实现, 录得, 完成, 分别, 依次, 各为, 如下, 情况,
      数据, 显示, 根据, 查询, 结果, 结论, 总结, 小结, 综上, 综上所述, 总之, 总的来说, 总体来看, 简而言之, 也就是说, 即, 方面, 来看, 期间, 仅, 只有, 正好, 多少, 什么, 请问,
      位居, 录入, 如上, 所以`,
  },
  /** What joins the items of a list. */
  joiners: { en: 'and, &, or, plus, as well as', zh: '和, 与, 及, 以及, 跟, 或, 或者' },
  /** What opens a clause that stands apart from the one before it. */
  contrasts: {
    en: 'but, however, yet, although, though, while, whilst, whereas, instead, nevertheless, nonetheless, still, that said, even so',
    zh: '但, 但是, 不过, 然而, 可是, 却, 而是, 而, 虽然, 尽管, 只是, 其实, 实际上',
  },
  /** What opens any other clause. */
  connectives: {
    en: 'with, followed by, including, of which, out of, which, so, therefore, thus, hence, because, since, then, bringing, giving, leaving',
    zh: '其中, 其次, 包括, 因此, 所以, 因为, 由于, 并且, 同时, 另外, 此外, 然后',
  },
  /** What ties the words after a figure to it. */
  prepositions: { en: 'in, for, from, at, on, of, during, across, per, via, through, by', zh: '来自, 属于, 的' },
  /** What says that a subject has a value. */
  copulas: {
    en: 'is, are, was, were, be, been, at, of, to, totall{ed|ing}, total{ed|s|ing}, reached, hit, equals, :, =',
    zh: '是, 为, 达, 达到, 共, 有, 至, 到, 等于',
  },
  /** What can stand in a phrase that names a figure without turning its sense. */
  'plain-words': {
    en: `a, an, the, our, your, its, we, there, in, on, at, of, for, by, during, :, =, is, are, was, were, has, have, had, came {to|in at|out to|out at}, {works|worked} out {to|at}, ended up at, {ran|runs} at, throughout, {stood|stands} at,
      reached, hit, {amounted|amounts} to, booked, recorded, led on, amount, value, worth, number, {before|after} tax`,
    zh: '的, 了, 是, 为, 在, 有, 达, 达到, 各, 其中, 我们, 实现, 录得, 能, 金额, 总额, 数据, 如下, 含税',
  },
  /** What reports a finding, so that its clause starts afresh. */
  reporting: { en: '{show|shows|showed|found|indicates|reports|see}{| that}', zh: '显示, 表明, 可见, 可知' },
  /** What brings in the thing that a subject is held against. */
  comparisons: {
    en: `than, vs, vs., versus, against, compar{ed|ing} {with|to|against}, relative to, ahead of, behind, beat{|s|ing}, outs{old|ells}, outperform{ed|s|ing},
      trail{ed|s|ing}, exceed{ed|s|ing}, surpass{ed|es|ing}, overtook, edg{ed|ing} out, above, below, unlike`,
    zh: '比, 较, 相比, 相较, 相较于, 相比于, 对比, 高于, 低于, 多于, 少于, 领先, 落后于, 不及',
  },
  origins: { en: 'from', zh: '从, 由, 自' },
  destinations: { en: 'to, →, ->', zh: '至, 到, 变为, 变成' },
  /** What pairs a list of names with a list of figures. */
  respectively: { en: 'respectively, in that order', zh: '分别, 依次, 各为, 各是' },
  /** What stands for the subject of the sentence before. */
  pronouns: { en: 'it, its, this, that, they, their, these', zh: '该, 其, 这, 它, 此' },
  /** What stands for the first, and for the second, of two things just named. */
  former: { en: 'the former', zh: '前者' },
  latter: { en: 'the latter', zh: '后者' },
  /** What customers do, so that a figure after it counts their orders and not them. */
  buying: { en: 'placed, bought, ordered, purchased, submitted', zh: '下单, 下了, 购买, 买了' },
  totals: {
    en: 'total{|s|ed|led|ing|ling}, overall, combined, altogether, in all, sum, together, company wide, grand total, all',
    zh: '合计, 总计, 共计, 总共, 一共, 共, 总, 整体, 总体, 全部, 汇总, 加起来, 全公司',
  },
  /** What says that the items listed are only some of them. */
  samples: {
    en: `including, includes, such as, for example, e.g, top, largest, biggest, leading, led by, main, mainly, major, mostly, notably, among, rest, remainder,
      remaining, etc, ..., …, some, highlights, selected, sample, first, smallest, bottom, subtotal`,
    zh: '包括, 例如, 比如, 主要, 最大, 最高, 前, 其余, 剩余, 等, 部分, 靠前, 领先, 小计',
  },
  /** A period after one of these is not the figure's own. */
  sequences: { en: 'after, before, following, despite', zh: '继, 之后, 之前' },
  'whole-years': { en: 'full year, whole year, annual', zh: '全年' },
  /** What marks a part of another figure. */
  subsets: { en: 'of which, of these, of those, subtotal', zh: '其中, 小计' },
  /** What says that one thing may count under several items. */
  overlaps: {
    en: `overlap{|s|ping}, more than one, multiple, distinct, unique, de duplicated, deduplicated, double count{|ed|ing}, {do|does|will|may} not {add up|sum}, both,
      funnel, respondents, survey, market share`,
    zh: '去重, 重叠, 重复, 交叉, 多个, 不等于, 同时, 漏斗, 多选, 受访, 市场份额, 市占, 各自',
  },
  /** What counts from the start of the year. */
  'year-to-date': { en: 'year to date, ytd', zh: '年初至今, 今年以来, 本年累计, 年累计' },
  /** Praise, framing and neutral verbs, which narrow no measure. */
  remarks: {
    en: `{the|our} {business|company}, {a|an} {healthy|solid|strong|robust|impressive|respectable|modest|disappointing|record|whopping|mere|good|decent}, headline, highlight,
      {looking at|stepping back|zooming out}, {the |}{whole|big|bigger|full} picture, all in all, on the whole, to {conclude|reiterate|repeat}, in closing, net net, ultimately,
      sit{s|ting}, sat, standing, {coming|finishing|ending|closing} {in |out |}at, {ended|finished|closed} {up |out |}{the month|the quarter|the year|with}, clocked in, {pulled|raked} in, managed,
      executive summary, overview, finding{|s}, insight{|s}, analysis, details, observation{|s}, recap, processed, handled, logged, as you can see`,
    zh: `综合来看, 整体来看, 总体而言, 总的来看, 总而言之, 一句话, 最终, 全月, 当月, 高达, 收于, 维持在, 保持在, 处于, 再次强调, 可以看到, 可以看出, 值得注意的是,
      要点, 概览, 概况, 摘要, 核心结论, 主要发现, 分析, 详情, 简单来说, 的水平`,
  },
} as const satisfies Record<string, WordList>;
