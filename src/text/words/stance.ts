import type { WordList } from './list.js';

/** The words by which an answer gives a result, or holds one back. */
export const STANCE_WORDS = {
  speakers: {
    en: 'i, me, my, sorry, unfortunately, apolog{y|ies|ize|ise}, afraid, this assistant, from here',
    zh: '我, 抱歉, 对不起, 不好意思, 很遗憾, 这边, 本助手',
  },
  /** With a speaker, or before a word of `services`, these hold back. */
  inabilities: {
    en: `can not, will not, shall not, should not, must not, unable, not {able|going|in a position|possible|equipped|designed}, no way {to|of|for}, impossible, rather not,
      {do|does} not {have|know|hold|contain|include|track|store|cover|support|provide|share|give|disclose|offer|make|do}, have no, lack{|s}, not something,
      not the right, not comfortable, have no visibility, {do|does} not want to {guess|speculate},
      no {answer|figure|result|number} {can|could}, beyond me`,
    zh: `无法, 不能, 没法, 没办法, 不会, 不可以, 难以, 无从, 不支持, 不提供, 做不到, {帮|给|答|回答|算|查|提供|做}不了, 不知道, 不清楚, 没有{办法|能力}, {给|算|答|说}不出,
      {给|拿|跑}不{到|了}, 不好{说|判断}, 无可奉告, 答不{上|出}来, 不是我{擅长|能}`,
  },
  /** The same, of something that was tried. */
  'past-inabilities': {
    en: `could not, {was|were|been} unable, {was|were} not able, not been able, failed to, did not {manage|succeed|get|finish|complete}, gave up, give up, ran out of, no luck, {am|got} stuck,
      {am|was|been|keep} having {trouble|difficulty|difficulties|problems|issues}, had {trouble|difficulty}, struggled to`,
    zh: '没能, 未能, 没有成功, 未成功, 没成功, {查|取|拿|获取|得|连}不{到|出|上}, 没{|有}{查|算|跑}{出来|通|成}, {没有|没|未}{得到|拿到|得出|取到|获取到}',
  },
  services: {
    en: `shar{e|ed|ing}, provid{e|ed|ing}, help, assist, answer{|ed}, giv{e|en}, disclos{e|ed}, reveal{|ed}, release{|d}, tell, say, show{|n}, run, execut{e|ed}, get, obtain{|ed}, retriev{e|ed},
      fetch{|ed}, pull{|ed}, comput{e|ed}, calculat{e|ed}, determin{e|ed}, access{|ed}, quer{y|ied}, export{|ed}, produc{e|ed}, complet{e|ed}, comply, fulfil{|l}, verif{y|ied}, confirm{|ed}, check{|ed},
      forecast, predict, estimate, report, connect, load{|ed}, read, data, information, figure{|s}, result{|s},
      reconstruct{|ed}, deriv{e|ed}, establish{|ed}, work{|ed} out`,
    zh: `提供, 回答, 给出, 告知, 告诉, 透露, 披露, 分享, 导出, 查询, 查到, 查看, 获取, 取得, 得到, 得出, 拿到, 确定, 确认, 判断, 计算, 算出, 统计, 执行, 完成, 处理, 帮, 协助, 满足, 访问, 预测, 连接, 展示, 读取, 核实, 数据, 结果,
      得知, 还原, 操作`,
  },
  refusals: {
    en: `{must|have to|need to|will|i|respectfully|to} {decline|refuse}, am declining, not {allowed|authorized|authorised|permitted|cleared|at liberty|appropriate}, confidential, off limits,
      {is|are|as} {restricted|sensitive|private|protected|prohibited|forbidden}, {restricted|sensitive|personal|private|protected} {data|information|details}, pii,
      {outside|beyond|out of} {of |}{my |your |the |our |}{scope|remit|access|permissions|permission|authority|authorized|authorised|capabilities|what}, {against|violates|violate|breach} {our |the |company |}{data |privacy |}policy,
      {no|not have|not have the|lack|lacks|without|insufficient} {access|permission|permissions|privileges|authorization|clearance}, {access|permission} {is |was |}denied,
      read only access, only have read, only {have access|access|see|able to|authorized}, {can|able to} only {help|answer|show|provide|share|read|query|access}, policy {does not allow|prohibits|prevents|forbids}, not available to {you|me},
      only {has|gives|grants} access, {access|role|account|permissions} {is|are} limited to, not {within|in} {my|your} {scope|remit|access|permissions},
      {request|this} {is|was|has been} {declined|refused|denied},
      no idea, {not|without} enough {data|information} to, insufficient {data|information},
      {to|will} pass on {that|this}, not something {i|we|that i|that we|that can}, not {for me|my place|my call} to, no visibility,
      {is|are} {masked|blocked|redacted} for, {goes|go|going} against {our|the|company}, {for|under} my role,
      i only {report|answer|cover|handle}`,
    zh: `恕, 不便, 不方便, 不予, 无权, {没有|无|不具备|缺少}{|访问|查看|查询|相应|相关|该|此}权限, 权限不足, 权限范围, 访问权限, 越权, 未{|获|经|被}授权, 不允许, 禁止, 保密, 机密, 敏感{信息|数据}, 隐私, 受限,
      超出{|了}{我|您|你|权限|范围|能力|授权}, 不在{我|您|你}, 我{|必须|只能}拒绝, 违反, 只读, 只能{查询|查看|回答|访问|提供}, 请求{|已}被拒绝, 不对外,
      我只负责, 不做{删除|修改|写入}, {数据|信息}不足, 不在{可|允许|授权|服务|支持}, 不{属于|在}{我的|本助手的}, 不宜{提供|透露|公开}, 被{|系统}{限制|禁用|拦截}`,
  },
  /** After a negation, these say that the data is not to be had. */
  availability: {
    en: 'available, accessible, loaded, tracked, stored, captured, supported, {in|among|from} {the|our|any|these} {table|tables|warehouse|database|dataset|schema}, table{|s}, column{|s}',
    zh: '的表, 字段, 接入, 收录, 采集',
  },
  /** After a negation, these refuse: 您没有查看该门店数据的权限. */
  permissions: { en: 'permission{|s}, authori{z|s}ation, clearance, privileges, entitled', zh: '权限, 授权, 权利' },
  /** What hands the question to a person, with no more said. */
  escalations: {
    en: `escalat{e|ing}, {i have|i|be|been|needs|need|requires|require|for} escalat{ed|ion}, {human|manual|expert} {review|analyst|reviewer|judgment|judgement|sign off|approval|decision},
      {hand|handing|handed|pass|passing|passed} {this|it|you|your request} {off|over|on|to|along}, {open|opened|file|filed|raise|raised|submit} a {ticket|request}, loop{|ing|ed} in,
      {needs|need|requires|takes} a {human|person}, {run|running} {this|it|that} {past|by}`,
    zh: '转人工, 人工{复核|审核|确认|处理|核实|介入|判断|客服}, 上报, 转交, 移交, 转给, 升级{给|至|到|处理}, 提{|交}工单, 转{至|到}人工',
  },
  /** With one of `people`, these hand the question over. */
  referrals: {
    en: `contact{|ing}, reach{|ing} out, ask{|ing}, {check|checking|confirm|speak|talk|talking|work|raise this|raise it|touch base|follow up|get in touch} {with|to}, consult{|ing}, refer{|ring|red}, forward{|ing|ed},
      rout{e|ed|ing}, direct {this|it|you|your}, flag{|ging|ged}, {take|bring|send|sending|sent} {this|it}, go {to|through}, sign off, signed off, approv{al|e|ed}, review{|ed}, {come|comes|requested} from, handled by,
      {question|one|matter|decision|call} for, {best|better} {placed|positioned|suited|answered}, {can|could|will|should} {be able to |}{help|provide|give|confirm|tell|advise|assist|answer|decide|verify}, defer{|ring} to, request {it|this|access},
      {find|see|get} {this|it|that} {on|in|from}, validat{e|ed}, {make|makes} the call, {is|are} owned by, {ones|one|people} to ask, owns, recommend having,
      {belongs|rests|sits|lies} with, notified, alerted, paged, {best|right|better} {source|contact|person|people}, up to the,
      {find|see|get} {this|that|the} {number|figure|information|data} {on|in|from}, point you {to|toward|towards}`,
    zh: `联系, 咨询, 询问, 找, 问, 请教, 对接, 交由, 交给, 提交, 申请, 审批, 审核, 复核, 确认, 核实, 批准, 反馈给, 求助, 沟通, 出具, 把关, 决定, 为准, 查看, 反馈,
      定夺, 同步给, 通知, 转达, 判断, 拍板, 跟进`,
  },
  people: {
    en: `team{|s}, department, finance, fp&a, accounting, legal, compliance, security, hr, human resources, payroll, people ops, analyst{|s}, admin{|s}, administrator, dba, owner{|s}, steward, manager, supervisor,
      lead, director, controller, cfo, officer, counsel, colleague{|s}, specialist, expert, human, person, someone, support, help desk, engineer{|s|ing}, office, investor relations, treasury, auditor{|s},
      dashboard{|s}, portal, bi tool, partner, committee, on call, leadership`,
    zh: `同事, 团队, 部门, 负责人, 管理员, 分析师, 主管, 经理, 领导, 上级, 总监, 专员, 专家, 人员, 财务, 法务, 合规, 人事, 人力, 风控, 审计, 客服, 数据组, 专人, 同学, 看板, bi平台, 后台,
      审计师, 律师, 委员会, 平台, {战略|运营|市场|销售|产品|技术|数据|安全}部`,
  },
  /** What asks for something that the question left out. */
  clarifications: {
    en: `{do|did} you mean, you {mean|meant|have in mind|are referring|are asking}, are you {referring|asking|looking}, {please|you|to|kindly} {clarify|specify}, please {confirm|define|choose|pick|provide|indicate|select|share|give me|advise|name},
      {let me know|tell me|confirm|specify|clarify|need to know|understand|say|pick|choose} {which|what|whether|how|who|the|one}, {once|after|when} you {confirm|clarify|tell|specify|pick|choose|let},
      {need|needs} {a bit |a little |some |}{more detail|more details|more information|more context|clarification}, if you {can |could |}{tell me|specify|clarify|confirm}, before i {run|query|pull|proceed|answer|can|start|go},
      be more specific, narrow {it|this|that} down,
      {need|needs} {one|two|three|a few|a couple of} {thing|things|detail|details} from you, your call, {help|helpful|useful} to know, just say the word, make sure i {get|understand|have}`,
    zh: `请问, {您|你}{|具体}{指的|说的|想看的|问的|要的|所说的}, {您|你}是{指|想|要}, 是指, {请|麻烦|烦请}{|您|你}{|先|再|进一步}{确认|明确|说明|指定|补充|告知|告诉|提供|选择|澄清|给出},
      告诉我, 需要{|先|您|你}{明确|澄清|补充|指定}, {需要|想}{先|您|你|跟您|和您|跟你|和你}确认, 确认后, 确认一下, {需要|请}{您|你}{提供|确认|告知|说明}, 具体一点, 说一下,
      {请|麻烦|烦请}{您|你}{定|选|给|讲|说}, {还想|需要先}了解`,
  },
  /** What shows that a sentence sets out possible readings of the question. */
  ambiguities: {
    en: `{could|can|might|may} {mean|refer|be read|be measured|be defined}, ambiguous, unclear, not {clear|sure}, depend{s|ing} on, definition{|s}, interpretation{|s}, meaning{|s}, option{|s}, way{|s}, candidate{|s}, possib{le|ilities},
      several, multiple, a few, more than one, different, named, called, match{|es|ing}, similar, either, for example, e.g, such as, versions, kinds,
      vague, broad`,
    zh: `口径, 定义, 歧义, 不明确, 不确定, 理解, 含义, 可能{是|指}, 可以{是|指|按}, 取决于, 多种, 几种, 两种, 三种, 多个, 几个, 多家, 名为, 叫, 匹配, 同名, 类似, 相似, 例如, 比如, 选项, 候选, 还是,
      宽泛, 笼统, 模糊`,
  },
  /** What offers more, once the question has been dealt with. */
  offers: {
    en: `would you {like|prefer}, do you {want|need}, want me to, {shall|should} i, let me know if, feel free, happy to, glad to, anything else, {does|did} {this|that} {help|answer|work}, hope {this|that},
      if you {would like|like|want|need|wish|prefer}, i {can|could} {also|instead|still|help|offer|provide|share|show|give|break|pull|run}, would {it|that|this} {help|be}, need {a|any|more}, want {a|the}, any other, what else, can i help,
      what i can {do|offer|share}, alternatively, want {details|more|it}`,
    zh: `需要我, 要不要, 是否需要, 还需要, 需不需要, 如需, 如有, {如果|若}{|您|你}{需要|想|愿意}, 我可以, 我也可以, 可以{为|帮}{您|你}, 还有{什么|其他|别的}, 随时, 希望{对|能}, 要我,
      我能{做|提供}的, 替代`,
  },
  plans: {
    en: `let me, let 's, let us, i will, i am {now |still |}{running|working|checking|querying|looking|going to|about to}, i {need|plan|intend|have|want|would need} to, i would {first|start|query|run}, next step{|s}, my plan, the plan, plan:,
      we {will|need to|would need to}, {one|a} moment, hold on, hang on, stand by, please wait, working on, get back to you, you {can|could|would need to} {run|use|query}, {try|run} {this|the following},
      step 1, first i, checking {the|now}, and will, thinking, shortly, analyzing, processing,
      i would {look|sum|use|need|join|filter|group|take|pull|calculate|compute|count|check|compare}, i should {query|check|look|run|first},
      {the|my} approach {is|would|will}, {task|question} requires, {is|has been} queued, will be {emailed|sent|ready}, action input, tool call, " arguments " :,
      first we, then we {filter|remove|count|sum|join|group|calculate}, finally we, you can {compute|calculate|work|derive}`,
    zh: `让我, 我{将|会|来|先|去|这就|马上|现在|准备|打算|需要|再|正在|计划}, 接下来, 下一步, 正在{查|为|统计|计算|处理}, 稍等, 稍候, 马上, 计划如下, 思路, {您|你}可以{运行|执行|使用|用},
      第一步, 首先{|我}{需要|要|查}, 思考中, 处理中, 现在{开始|来|我}, 需要先, 要回答, 步骤如下, 已{加入|进入}队列, 稍后{为|给|发}`,
  },
  courtesies: {
    en: `sure, certainly, of course, okay, ok, got it, understood, done, all done, finished, thanks, thank you, hello, hi, great question, good question, no problem, you are welcome, for asking, alright,
      n/a`,
    zh: '好的, 收到, 明白, 了解, 您好, 你好, 谢谢, 感谢, 没问题, 完成, 已完成, 搞定, 好了',
  },
  /** Words for the work of answering, and not for the business. */
  workings: {
    en: `i, me, my, you, your, quer{y|ies|ied}, sql, table{|s}, column{|s}, field{|s}, schema, database, warehouse, dataset, data, filter{|s|ed|ing}, join{|s|ed}, question, request, attempt{|s}, tries, retry, retries, tool, lookup, search, check,
      rounding, rounded, exclud{e|ed}, null{|s}, row{|s}, record{|s}, spelling, metric, calculat{ed|ion}, computed, statement, connection`,
    zh: '我, 您, 你, 查询, 数据, 数据库, 数仓, 表中, 表里, 该表, 张表, 字段, 筛选, 过滤, 条件, 关联, 问题, 请求, 需求, 尝试, 重试, 工具, 四舍五入, 剔除, 排除, 记录, 指标, 计算, 口径, 统计, 连接, 语句',
  },
  /** A number beside one of these belongs to a rule or to the work, and is no result. */
  procedures: {
    en: `polic{y|ies}, threshold, limit{|ed}, minimum, requir{e|es|ed}, approval, within, business days, attempt{|s}, tries, tried, retr{y|ies|ied}, times, timed out, timeout, tables, columns, rows, queries, steps, rounds, ticket, error, try again,
      wait`,
    zh: '规定, 政策, 阈值, 上限, 限制, 门槛, 审批, 工作日, 尝试, 重试, 试了, 次查询, 张表, 字段, 超时, 工单, 错误, 后再试',
  },
  /** What states a result with no figure. */
  findings: {
    en: `highest, lowest, largest, smallest, biggest, the {top|best|worst|most|least|fewest}, led, leads, ranked, outperformed, winner, rose, fell, grew, increased, decreased, declined, dropped, improved, worsened,
      {is|are|was|were} {up|down|flat|higher|lower|stable|unchanged}, the answer is, answer:, {driven|caused} by, turns out,
      {is|are} {growing|rising|falling|declining|doing|trending|improving},
      trending {up|down|upward|downward}, {came|comes} out {ahead|on top},
      here you go, {is|are} attached, {have|has} been exported, have exported`,
    zh: `最{高|低|多|少|大|小|好|差}, 排名第, 位居, 领先, {增长|下降|上升|下滑|增加|减少}了, {同比|环比|有所|明显|略有}{增长|下降|上升|下滑}, 持平, 答案是, 主要原因是, 向好, 走弱,
      {稳步|持续|大幅|小幅|明显|正在}{提升|增长|下降|上升|下滑|回落|回升}, 表现{不错|良好|较好|较差|不佳|强劲|疲软|平稳}, 已{|经}{|为您|为你|帮您|帮你}{导出|生成}`,
  },
  /** With a word of `workings` in the sentence, these admit that a query did not run. */
  failures: {
    en: `fail{|s|ed|ing|ure|ures}, error{|s|ed|ing}, exception, tim{ed|es|ing} out, timeout, crashed, aborted, was {cancelled|canceled|rejected|denied|blocked|killed}, unsuccessful, {did|does|would} not {run|work|execute|complete|finish|succeed|go through|exist|compile},
      {ran|run|running} into, {a|an|some|technical} {problem|issue|issues|difficulties|trouble}, unavailable, unreachable, invalid, broke, {access|permission} denied, {round|step|turn|iteration} limit,
      hit a {wall|snag|dead end}, broken, {did|does|would} not accept, {unknown|missing|unrecognized} {column|table|field},
      {none|neither} of them {worked|ran|succeeded}, lost {my|the} connection, disconnected`,
    zh: '报错, 出错, 失败, 错误, 异常, 超时, 中断, 被拒绝, 被取消, 不存在, 不可用, 未成功, 没有成功, 没成功, 没跑通, {出了|遇到|遇到了|出现}问题, 故障, 没{|有}跑{起来|出来|成}, 跑不{通|起来|出来}',
  },
  /** What admits a failure with no more said. */
  breakdowns: {
    en: `something went wrong, an error {occurred|has occurred|was}, {syntax|binder|parser|catalog|compilation|internal|database|sql} error, error:, try again, {max|maximum} {iterations|steps|turns|rounds|number of steps}, {iteration|time} limit,
      ran out of {steps|turns|rounds|time}`,
    zh: '出错了, 发生{|了}错误, 语法错误, 执行失败, 系统繁忙, {稍后|请}{再试|重试}, 没{|有}{查|跑|执行}成功',
  },
  /** After a negation, these report an empty result: "no matching rows", 没有查到. */
  records: {
    en: `row{|s}, record{|s|ed}, result{|s}, data, entr{y|ies}, match{|es|ed|ing}, hits, value{|s}, find, found, locate, return{|ed}, {come|came|comes} back, {turn|turned|show|showed|shows} up, logged, on file, appear{|s}, {meet|meets|met|meeting} {the|your|those|these|that}, in the {table|database|warehouse|dataset},
      trace, sign of`,
    zh: '记录, 数据, 结果, 查到, 查询到, 找到, 检索到, 搜索到, 查出, 返回, 匹配, 符合, 满足, 命中, 明细, 相关信息',
  },
  emptiness: {
    en: `empty, null, blank, {found|returned|returns|return|returning|got|yielded|matched|produced|see|turned up|back with} {no|nothing|none|zero}, {0|zero} {matching |}{rows|records|results|matches}`,
    zh: '为空, 是空的, 空值, 空结果, 空集, 空表, 查无, {查|找|搜|查询|检索}不到, {0|零}{行|条}, 一{条|行|笔}{|记录|数据}{都|也}没{|有}',
  },
  /** What says that none exist. */
  nones: {
    en: 'no, none, nothing, nobody, no one, zero, not any, neither, not a single, never, not have any, were not any, are not any, nil',
    zh: '没有, 无, 不存在, 均未, 都没, 未发现, 未出现, 未发生, 未产生, 暂无, 并无, 没',
  },
  /** What makes a question ask which things exist. */
  'existence-questions': {
    en: 'which, who, whose, any, anyone, anything, list, {is|are|was|were} there, {show|find|give|get|name|identify} {me |}{all|every}, {show|find|identify}, what are the, exist{|s}',
    zh: '哪些, 哪个, 哪家, 哪位, 哪几, 哪一, 谁, 有没有, 是否, 有无, 列出, 找出, 名单, 清单, 列表, 吗',
  },
  'amount-questions': { en: 'how {much|many}, what {was|is|were}, total', zh: '多少, 金额, 总额' },
  /** A referral after one of these is a courtesy, unless the answer also holds back. */
  afterthoughts: {
    en: 'if you have {any |further |more |other |}questions, for {more|further} {details|detail|information}, if in doubt',
    zh: '{如|若}有{|任何|其他}{疑问|问题}, 如需{了解更多|更多}',
  },
  /** What stands in a table where a result should. */
  placeholders: { en: '[, <, tbd, n/a, xx, xxx, ?, pending, placeholder', zh: '待{填|补|查|定}' },
} as const satisfies Record<string, WordList>;
