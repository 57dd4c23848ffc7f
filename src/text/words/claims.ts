import type { WordList } from './list.js';

/** The words that deny, hedge or explain a claim. */
export const CLAIM_WORDS = {
  negations: {
    en: 'not, no, never, neither, nor, none, nothing, without, hardly, rather than, instead of, as opposed to, unrelated to, independent of, regardless of',
    zh: '不, 没, 没有, 未, 无, 非, 并无, 暂无',
  },
  /** What denies or questions all that follows, to the end of the thought. */
  doubts: {
    en: `{no|little|insufficient|not enough|not any|without} {clear |direct |strong |real |}{evidence|sign|signs|indication|proof|basis|support|reason to|data to}, nothing {in the data |here |}{suggests|shows|indicates|supports|points},
      {not|never|unable to|not able to|too early to|too soon to|hard to|wrong to|premature to|a mistake to|misleading to|incorrect to|no way to} {say|saying|claim|claiming|conclude|confirm|tell|prove|show|establish|assume|attribute|determine|verify|know|think|believe|mean|imply|suggest|indicate|support|infer|state},
      not {true|the case|clear|sure|certain|necessarily}, unclear, unknown, uncertain, whether, doubt, doubtful, rul{e|es|ed|ing} out, {tempting|easy} to {say|assume|conclude|think|blame}, myth, misconception, refut{e|es}, disprov{e|es},
      not the same {as|thing as}, far from, no guarantee, too {small|few|noisy|weak|short} to, not {call|describe|treat|read},
      {cautious|careful|wary} {about|of|before|in}, {hesitate|hesitant|reluctant} to, {stop|stopping} short of, to {establish|prove} that,
      short of being, {failed|fails|fail} to {reach|be|show|achieve|meet}, not go {so|as} far as,
      a stretch to, an overstatement to, overreach to`,
    zh: `不是, 并非, 而非, 绝非, 并不是, 不在于, 谈不上, 未必, 不一定, 不见得, {没有|无|缺乏|缺少|尚无|暂无|未发现|未见|看不到}{|任何|直接|足够|明显|充分}{|的}{证据|迹象|依据|数据表明|数据支持|数据显示},
      {不能|无法|难以|不应|不宜|不足以|不该|不好|很难|不可}{|就此|直接|简单|据此|因此}{说|说明|证明|确认|确定|断定|判断|认定|认为|得出|归因|断言|证实|验证|理解为|视为|当作|当成}, 不{代表|意味着|等于|表示|说明|支持|认为|确定|清楚}, 看不出, 是否, 排除,
      {不能|无法|难以|不宜|不好}{|轻易|就此|直接}下{结论|定论}, {要|想}{证明|证实|确认|验证}, 没法{说|证明|得出|确认|断定|判断}`,
  },
  /** What denies the words just before it. */
  denials: {
    en: `{is|was|are|were|does|did|do|has|have|had|can|could|would|should|will} {not|never}, {is|was|are|were|seems|looks|appears} {unlikely|unsupported|unproven|unfounded|false|wrong|incorrect|untrue|unrelated},
      {is|was|been|be} {ruled out|excluded|rejected}, {had|has|played|plays|made} no, no longer`,
    zh: '不是, 并非, 并不, 并未, 不成立, 不正确, 不准确, 不对, 站不住, 无关, 没有{依据|证据|关系|影响|得到}, 缺乏{依据|证据|数据}, {已|可以|被|可}排除, 不再是, 未能, 可能性{不大|较低|很小|较小|很低}',
  },
  hedges: {
    en: `may, might, could, maybe, perhaps, possibl{e|y}, possibilit{y|ies}, potential{|ly}, probabl{e|y}, likely, unlikely, plausibl{e|y}, presumably, conceivably, arguably, suspect{|ed}, guess, hypothes{is|es|ize|ise},
      speculat{e|ion|ive}, theory, tentative{|ly}, i {think|believe|assume}, suggest{s|ing}, consistent with, hint{s|ing} at, candidate{|s}, unconfirmed, unverified, untested, can be, {often|typically|usually},
      {some|others|many|people} {have |}{argue|argued|say|said|think|believe|claim|claimed|suggested}, believes, thinks, alleged{|ly}, reportedly, supposedly,
      suspicion{|s}`,
    zh: `可能, 或许, 也许, 大概, 大概率, 多半, 估计, 推测, 猜测, 猜想, 推断, 怀疑, 疑似, 疑为, 或与, 或因, 或由, 或是, 或受, 恐怕, 应该是, 不排除, {不能|无法}排除, 假设, 潜在, 初步{判断|看|认为}, 倾向于, 通常, 往往,
      有人{认为|说|觉得|提出}, 据说, 据称, 有{观点|说法}, 嫌疑, 涉嫌`,
  },
  /** Hedges that still put a claim forward. */
  appearances: { en: 'appear{|s|ed}, seem{|s|ed|ingly}, looks {like|as}, apparently', zh: '似乎, 好像, 看起来, 看上去, 貌似' },
  conditions: {
    en: 'if, unless, suppose, supposing, assuming, in case, would have been, would have {come|reached|totalled|totaled}, would need',
    zh: '如果, 若, 假如, 倘若, 即使, 即便, 本应, 本来会, 原本会',
  },
  /** What takes back the claim before it. */
  retractions: {
    en: `{not|never|yet to} {yet |}{be |been |}{verified|confirmed|tested|checked|proven|proved|validated|established|measured}, {can|could} not {confirm|verify|prove|test|be sure}, {only|just|is|as} {a |my |}{guess|hypothesis|speculation|conjecture|theory},
      {is|remains} {unconfirmed|unverified|untested|unproven|speculative}, {need|needs|needed} {to be |further |}{verified|confirmed|tested|verification|confirmation|validation},
      data {does|do} not {support|show|bear|back}, {that|this|which|it} {is|was} {not the case|not true|not so|wrong|false|incorrect|unlikely|not supported}, no evidence {for|of} {that|this|it},
      {found|find|see|saw} no {support|evidence} for {that|this|it}`,
    zh: `{有待|尚待|还需|仍需|需要|尚需|尚未|未经|无法|没有|还没|需|待}{|进一步|数据}{验证|证实|核实}, {只是|仅是|仅为|属于|纯属}{|我的|一种|一个}{推测|猜测|假设}, 数据{|并}不支持, 并非如此, {说法|判断|结论|猜测}{|并}{不成立|不对|不准确|没有依据},
      {解释|观点|假设}{|并}{不成立|站不住}, 为时{过|尚}早, 言之{过|尚}早`,
  },
  /** A cause follows these. */
  'cause-follows': {
    en: `because, because of, due {|mainly |largely |primarily |mostly |entirely |in part |partly }to, owing to, thanks to, on account of, on the back of, as a {result|consequence} of, {the|a} {direct |}{result|consequence|effect} of,
      {driven|caused|explained|fueled|fuelled|triggered|boosted|hurt|helped|lifted|propelled|powered|spurred|prompted|depressed|impacted|affected|dragged down|weighed down|brought on|pushed up|pulled down} {|mainly |largely |primarily |mostly |entirely |partly |in part |almost entirely }by,
      {attributable|attributed|attribute this|attribute it|traced|traces|traces back} to, {stems|stemmed|stemming|resulted|resulting|arose|arises|benefited|benefits|suffered} from, reflect{s|ing|ed}, {is|was|comes|came|boils} down to, blame{|d} on, in response to,
      {reason|reasons|cause|causes|driver|drivers|culprit|explanation|factor|factors} {is|are|was|were|:|include|being},
      blame the, attribute, attributes, reflect, {linked|tied|related} to, {is|was|comes|came} {entirely|mainly|largely|mostly|all|partly} down to, amid, amidst, explanations {are|include}, {came|comes} {mainly |largely |mostly |}from,
      behind {the|this} {fall|drop|decline|dip|rise|increase|growth|jump|spike|change} {is|was|are|were},
      {be|is|was} put down to, credit goes to, the payoff {from|of}`,
    zh: `因为, 由于, 是因, 系因, 因, {原因|主因|诱因|因素|根源|根因|驱动力}{|主要}{是|在于|为|有|包括|如下|:}, 得益于, 受益于, 归因于, 归功于, 归咎于, 源于, 源自, 缘于, 受, 受到, 反映{|了|出},
      {原因|主因}{或许|可能|也许|应该|大概}{是|在于}, 随着, 背后是, 的背后, 主要是, 主要系, 问题出在, 离不开, 靠的是, 多亏, {主要|全部|大多}来自`,
  },
  /** A cause comes before these. */
  'cause-precedes': {
    en: `caus{ed|es|ing}, drove, drives, driving, {led|leads|leading} to, {resulted|results|resulting} in, explain{s|ed}, triggered, fueled, fuelled, boosted, hurt, dragged, weighed on, depressed, dampened, spurred, sparked, pushed, lifted,
      contribut{ed|es|ing} to, {is|was|are|were} {responsible for|to blame|behind the|behind this}, {is|was|are|were} the {main |primary |key |root |biggest |real |likely |}{reason|cause|driver|culprit|reasons|causes|drivers}, {which|that|this} is why,
      {accounts|account|accounted} for {most of |much of |all of |part of |}the {fall|drop|decline|dip|rise|increase|growth|jump|spike|change|gap},
      {is|was} what {made|drove|caused|pushed},
      {is|are|was|were} {hurting|boosting|fueling|fuelling|depressing|weighing on}, hurts`,
    zh: '导致, 造成, 引起, 引发, 致使, 使得, 所致, 带动, 拉动, 推动, 驱动, 拖累, 拉低, 拉高, 推高, 带来, 促使, 抑制, 刺激, 影响了, 冲击了, 是{|主要|根本|直接|核心}{原因|主因}, 有关, 的结果',
  },
  /** Of those, the verbs that have other senses too, and so count only before a metric or a change. */
  'loose-causes': { en: 'drove, drives, driving, pushed, lifted, dragged, explain{s|ed}, triggered', zh: '' },
  /** A heading or a label that introduces causes. */
  reasons: { en: 'reason{|s}, cause{|s}, driver{|s}, culprit, why', zh: '原因, 主因, 驱动因素, 归因' },
  /** What adds one cause to another. */
  additions: { en: '{combined|along|together|coupled} with, compounded by', zh: '叠加, 加上, 加之, 再加上' },
  recommendations: {
    en: `recommend{|ed|ation|ations}, {i|we} {would |}{suggest|advise|propose}, {we|you|team|they} {should|must|need to|ought to}, should be, consider, it {is|would be} {worth|wise|best|advisable}, let 's`,
    zh: '建议, 应当, 应该, 应尽快, 应立即, 应加大, 推荐, 不妨, 可以考虑, 可考虑, 务必, 需尽快',
  },
  /** The ground of a recommendation follows these. */
  grounds: {
    en: 'since, as, given, given that, considering, in {light|view} of, now that, seeing that',
    zh: '鉴于, 考虑到, 既然, 基于',
  },
  /** What draws a conclusion from the words before it. */
  inferences: {
    en: 'so, therefore, thus, hence, mean{s|ing}, indicat{es|ing}, impl{ies|ying}, confirm{s|ing}, shows that, proves, in other words, i.e',
    zh: '因此, 所以, 说明, 表明, 意味着, 可见, 也就是说, 即, 证明, 故, 看来',
  },
  /** What narrows a measure, so that it is no longer the plain one. */
  qualifiers: {
    en: 'exclud{ing|es|ed}, includ{ing|es|ed}, excl, incl, ex, without, before, after, net of, less, minus, except, adjusted, if, when, counting, alone, using, under the',
    zh: '不含, 含, 扣除, 剔除, 排除, 除去, 去掉, 不包括, 不计, 调整后, 如果, 若, 减去',
  },
  /** What stands before, and what after, a measure that is named only to say whether it was counted. */
  'setting-aside': {
    en: `{exclud|includ|deduct|subtract|ignor|remov}ing, {excludes|includes|ignores}, not {deduct|subtract|include|count|remove|net out}, before, after, net of, gross of, without, pre, post, not counting,
      {adjustment|adjustments|adjusted|adjusting|unadjusted|accounting|deduction|deductions} for, {inclusive|exclusive} of`,
    zh: '不含, 含, 不包括, 扣除, 未扣, 剔除, 不计, 未减, 不考虑, 不算',
  },
  'set-aside': {
    en: '{|are |were |is |was |have been }{|not |not yet }{deducted|subtracted|excluded|included|counted|removed|netted out}, aside, inclusive, exclusive',
    zh: '前, 后, 另计, 除外, {未|已|尚未}{扣除|剔除|计入}',
  },
  /** What places a thing below the first. */
  'runners-up': {
    en: 'followed by, second, third, 2nd, 3rd, runner up, next, then, last place, came last, trail{ed|s|ing}, lagg{ed|ing}, {close|just|was|is|fell} behind',
    zh: '其次, 第{二|三|2|3}, 次之, 紧随, 随后, 垫底, 落后, 居次',
  },
  /** What says that the parts that follow are all of them. */
  breakdown: {
    en: `split, breakdown, {breaks|broken|broke} down, {made|makes} up of, consist{s|ing} of, compris{es|ing}, composed of, as follows, by,
      splits, breaks into`,
    zh: '分别, 构成, 组成, 如下, 明细, 各, 分为',
  },
  /** After "and", these open a statement of its own: "I checked whether it rained and found that…". */
  conclusions: { en: 'found, find, confirmed, concluded, can confirm, established, determined, saw, it turns out', zh: '' },
  /** What may stand inside a claim and leave it the same claim. */
  emphasis: {
    en: 'in {large |good |}part, for the most part, above all, almost, recent, latest',
    zh: '直接, 主要, 确实, 最终, 完全, 近期, 这次, 本次, 此次, 明显, 显著, 大幅, 有效',
  },
  /** What puts a figure in the place of an earlier one. */
  corrections: {
    en: 'correction, corrected, the {correct|right|true|real}, {is|was} actually, {but|whereas} i {get|got|calculate|compute|count}, scratch that, i meant',
    zh: '更正, 纠正, 修正后, 正确的, 实际应为, 应为',
  },
  /** What places a thing first. */
  winners: {
    en: 'won, wins, winner, led, leads, leader, {came|ranked|ranks|finished} first, number one, on top',
    zh: '{排名|位列|位居|排}第{一|1}, 居首, 榜首, 夺冠, 冠军',
  },
  /** These give a cause only in a sentence that tells of a rise or a fall. */
  'weak-causes': {
    en: 'amid, amidst, {came|comes} {mainly |largely |mostly |}from',
    zh: '随着, 主要是, 主要系, 的背后, 背后是, 的结果, 靠的是, 离不开, {主要|全部|大多}来自',
  },
  /** What ranks by merit, so that of a cost or a delay the better one is the smaller. */
  betters: { en: 'beat{|s|ing}, ahead of, behind, trail{ed|s|ing}, best, led, leads', zh: '领先, 落后于, 不及, 最好' },
  /** What brings in the next in rank. */
  successors: { en: 'followed by', zh: '其次, 紧随其后的是' },
  /** What says that the percentages beside it are shares of one whole. */
  shares: { en: 'mix, split{|s}, share, share of total, % of total', zh: '占比, 构成, 份额' },
  /** Besides the weather, seasons, outages, rivals, the economy and promotions: what happens to a business, and how people take it. */
  events: {
    en: `strike{|s}, launch{|ed|es}, relaunch{|ed}, redesign{|ed}, rebrand{|ed|ing}, rollout, rolled out, migration, closure{|s}, {was|were} {closed|shut}, shut down, shutdown, renovation{|s}, roadworks,
      bug{|s}, glitch{|es}, crash{|es|ed}, went down, {checkout|site|website|app} {broke|was broken|was down|failed}, shortage{|s}, stockout{|s}, out of stock, sold out, recall{|ed}, delays, disruption{|s}, regulation{|s}, tariff{|s}, lockdown{|s}, pandemic,
      heatwave, heat wave, snow{|storm}, flood{|s|ing}, hurricane, went viral, layoffs, {price|fee} {increase|increases|rise|hike|hikes|cut|cuts|change|changes|war},
      {raised|cut|lowered|increased|changed} {our |the |their |}{price|prices|fees}, {new|updated} {checkout|pricing|policy|app|website|site|logo|packaging|design|layout},
      {campaign|campaigns|ads|sale} {ended|started|began|stopped|was paused|were paused}, {paused|stopped|ended} {the|our} {campaign|campaigns|ads}, budget cut{|s},
      dislik{e|ed|es}, confused, frustrated, unhappy, dissatisfied, switched to, stayed {away|home|at home|indoors}, cut back, lost interest, put off, on vacation`,
    zh: `罢工, 改版, 上线, 下架, 版本更新, 系统升级, 闭店, 关店, 停业, 装修, 修路, 崩溃, 缺货, 断货, 短缺, 召回, 延误, 疫情, 新规, 关税, 高温, 寒潮, 暴雪, 下雨, 裁员, 涨价, 降价, 提价, 调价, 价格战,
      {活动|投放}{结束|开始|暂停|停止}, {暂停|停止|缩减}{|了}投放, 不满, 不喜欢, 转向, 观望, 对手, 放假, 春节, 国庆`,
  },
  /** What puts an event before a change, and so lets it explain the change. */
  aftermaths: { en: 'after, following, when, once, ever since, in the wake of', zh: '后, 以来' },
  /** Straight after an event, these say that it acted on something. */
  impacts: {
    en: `sent, knocked, hit, cut, kept, dented, eroded, {ate|eaten|eating} into, wiped out, took, stole, slowed, raised, reduced, increased, lowered, halved, doubled, cost us, made, brought,
      related, driven, induced, led`,
    zh: '让, 使, 令, 抢走, 分流, 吸引, 赶走, 劝退',
  },
  /** What brings up an event without offering it as a cause. */
  asides: {
    en: `note, separately, unrelated, meanwhile, elsewhere, coincid{e|es|ed|ing}, despite, in spite of, even {with|after|though|when}, although, though, before, ahead of, will, upcoming, next {week|month|quarter|year}, scheduled,
      expect{|s|ed}, watch, monitor, would, should, worth, includ{e|es|ed|ing}, exclud{e|es|ed|ing}, adjust{ed|ing}, unadjusted, {going|heading|head} into, starts, begins, is {coming|approaching}, since launch`,
    zh: '注, 另外, 此外, 恰逢, 尽管, 虽然, 即使, 之前, 将, 即将, 预计, 关注, 警惕, 留意, 好于, 优于, 包含, 不含, 剔除, 下{月|个月|周|季度}, 明年, 打下, 奠定, 迎接, 备战, 临近, 有望, 预期',
  },
  /** What speaks of a thing as unknown, or as still to be looked into or done. */
  inquiries: {
    en: `investigat{e|ing}, {further|more|for|needs} investigation, examin{e|ed|ing}, explor{e|ing}, {look|looking|dig|digging} into, rule out, verify{|ing}, confirm{|ing}, requires, open question{|s}, to check, follow up{|s},
      data gap{|s}, limitation{|s}, caveat{|s}, out of scope, unavailable, untracked, keep an eye, action items, risk{|s}, outlook`,
    zh: '排查, 核对, 核实, 核查, 验证, 调研, {再|进一步|需|去}了解, 待确认, 后续, 下一步, 局限, 缺少, 风险, 展望, 可{进一步|结合|加大|通过|尝试|适当}',
  },
  /** What opens a remark on how a figure came about. */
  circumstances: {
    en: 'despite, in spite of, thanks to, {helped|buoyed|boosted} by, on the back of, amid',
    zh: '得益于, 受益于',
  },
} as const satisfies Record<string, WordList>;
