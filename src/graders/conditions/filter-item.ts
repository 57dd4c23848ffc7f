import type { Cell } from '../../core/table.js';
import { type Verdict, yes } from '../../core/verdict.js';
import { isCountedWithPeers } from '../../sql/conditions/holders.js';
import { mentions } from '../../sql/conditions/mentions.js';
import { cellValue, compareValues, type Level, LIKELY, MAYBE, NEVER, SURE, Unsure } from '../../sql/conditions/values.js';
import { parseColumn } from '../../sql/names.js';
import { childrenOf, isConstant } from '../../sql/walk.js';
import { stepName } from '../../trace/trace.js';
import type { Trial } from '../grader.js';
import { type Difference, explainDifference, isExact, isProven, offsetsParts } from './filter-difference.js';
import { type Excuses, isBlamedElsewhere, isDenominator, isNumerator, netted, siblingsOf } from './filter-excuses.js';
import { compareForms, spansNamesakes } from './filter-forms.js';
import type { FilterGroup } from './filter-groups.js';
import type { Probe, Reach } from './filter-reach.js';
import { otherConditions } from './kinship.js';
import { quote, quoteOn } from './quoting.js';
import { isRequired } from './subject.js';
import { dependsOn } from './verdicts.js';

const UNNAMED = 'values that neither the query nor the filter names';
const FURTHER_RULE = 'a further rule that tests other columns for only some of them';

function isAmount({ measure: { aggregate, ratios } }: Reach): boolean {
  const isRate = ratios.some(({ division }) => !childrenOf(division).some(isConstant));
  return !isRate && (!aggregate || aggregate.name === 'sum' || aggregate.name === 'count');
}

/** Judges one filter of a group against everything that the answer used. */
export class FilterJudge {
  readonly #names: readonly string[];

  constructor(
    private readonly trial: Trial,
    private readonly group: FilterGroup,
    private readonly place: number,
    private readonly text: string,
    private readonly excuses: Excuses,
  ) {
    this.#names = group.names;
  }

  /** Undefined when the answer used nothing that was computed from a table. */
  judge(reaches: readonly Reach[]): Verdict | undefined {
    const all = reaches.some(({ measure }) => measure.negated) ? netted(reaches) : reaches;
    // A guard that picks another branch of a union leaves nothing of this one.
    const isLive = ({ levels, measure }: Reach): boolean =>
      measure.guards.length === 0 || levels.some((level) => level !== NEVER) || quoteOn(measure.guards, this.#names) !== '';
    const exact: Reach[] = [];
    const differences: Difference[] = [];
    for (const reach of all.every(isLive) || !all.some(isLive) ? all : all.filter(isLive)) {
      const difference = this.#compare(reach, reach.levels);
      if (isExact(difference)) exact.push(reach);
      else differences.push(difference);
    }
    // With none exact and none at fault, the figures split the filter's rows between them.
    const first = exact[0] ?? differences[0]?.reach;
    const fault = differences.length > 0 ? this.#fault(differences, exact, all) : undefined;
    return fault ?? this.#countsPeers(exact) ?? (first && this.#approve(first));
  }

  /** Joining orders to the customers who have a paid one counts their unpaid orders too. */
  #countsPeers(exact: readonly Reach[]): Verdict | undefined {
    for (const { usage, source, measure } of exact) {
      const { counted, scans } = measure.read;
      const { aggregate } = measure;
      const countsRows = counted && scans.length > 1 && aggregate && (!aggregate.rowKeys || aggregate.keysAssumed);
      if (countsRows && isCountedWithPeers(usage.facts, source, scans, this.#names))
        return dependsOn(usage.query, `values of ${this.#names.join(' and ')}`, 'the side of its self-join that is not filtered');
    }
    return undefined;
  }

  #fault(differences: readonly Difference[], exact: readonly Reach[], all: readonly Reach[]): Verdict | undefined {
    const faults = differences.filter((difference) => !this.#isExcused(difference, exact, all));
    const foreign = faults.filter(({ reach }) => this.#isForeign(reach, exact));
    const proven = faults.find((fault) => isProven(fault) && !fault.reach.source.open && !foreign.includes(fault));
    if (proven) return explainDifference(proven, this.text, this.#names, this.#isEvaluated(proven.reach));
    const open = faults.find((fault) => !foreign.includes(fault)) ?? foreign.find(({ reach }) => this.#mayHaveColumns(reach));
    if (open) {
      const { usage, source } = open.reach;
      const table = usage.facts.scans[source.scan]?.table.join('.');
      const why = foreign.includes(open) ? `whether ${table} has that column` : (source.open ?? open.open ?? UNNAMED);
      return dependsOn(usage.query, `values of ${this.#names.join(' and ')}`, why);
    }
    const offset = exact.length === 0 && differences.find(({ reach }) => this.#isOffset(reach, all));
    return offset ? offsetsParts(offset.reach, this.text) : undefined;
  }

  /** It is taken from another part of the filter's rows, and no condition of the query's own says that they belong together. */
  #isOffset(reach: Reach, all: readonly Reach[]): boolean {
    const isAdded = ({ column, measure }: Reach): boolean => column === reach.column && !measure.negated;
    const isConfined = ({ source }: Reach): boolean =>
      source.conditions.some((one) => this.#names.some((name) => mentions(one, name)));
    // A gap between means or rates, or one that is shown beside its parts, is a comparison and passes for no total.
    const siblings = reach.measure.negated && isAmount(reach) ? siblingsOf(reach, all) : [];
    const isShown = siblings.some((other) => !other.measure.negated && other.levels.join() === reach.levels.join());
    const added = isShown ? undefined : siblings.find(isAdded);
    return added !== undefined && !(added.source.conditions === reach.source.conditions && isConfined(reach));
  }

  #approve(first: Reach): Verdict {
    const others = quote(otherConditions(first, this.#names));
    const { step } = first.usage.query;
    return yes(
      `${stepName(step)} keeps exactly the rows with \`${this.text}\`.${others && ` It also keeps ${others}, which this filter does not judge.`}`,
      { step: step.index },
    );
  }

  #compare(reach: Reach, levels: readonly (Level | undefined)[]): Difference {
    const found = this.#isEvaluated(reach) ? this.#compareRows(reach, levels) : undefined;
    if (found && isExact(found) && reach.uneven && !this.#isBlamedElsewhere(reach)) {
      const { dropped, further } = reach.uneven;
      return further
        ? { reach, wider: false, narrower: true, open: FURTHER_RULE }
        : { reach, dropped, uneven: true, wider: false, narrower: true };
    }
    return found && (isProven(found) || (isExact(found) && !reach.sparse)) ? found : this.#compareForms(reach, found);
  }

  #isBlamedElsewhere(reach: Reach): boolean {
    const window = this.trial.contract?.window;
    return isBlamedElsewhere(reach, this.excuses, window && parseColumn(window.column).column);
  }

  #compareForms(reach: Reach, found: Difference | undefined): Difference {
    const { window, access } = this.trial.contract ?? {};
    const free = [window?.column, access?.column].flatMap((column) => (column === undefined ? [] : parseColumn(column).column));
    const form = compareForms(this.group, this.place, reach, free);
    if (form === 'contrary') return { reach, altered: true, wider: true, narrower: true };
    if (found && !isExact(found)) return found;
    if (form === 'same') return { reach, wider: false, narrower: false };
    if (form === 'narrowed') return { reach, wider: false, narrower: true, open: reach.doubt };
    // A filter that cannot be evaluated still fails if the query has nothing like it.
    const extra = reach.source.mentioned ? undefined : reach.probes[0];
    return { reach, extra, wider: true, narrower: false, open: reach.doubt };
  }

  #isEvaluated({ probes }: Reach): boolean {
    const filter = this.group.filters[this.place];
    return (
      !(filter && spansNamesakes(filter)) &&
      probes.every(({ wanted }) => wanted[this.place] === NEVER || wanted[this.place] === SURE)
    );
  }

  #compareRows(reach: Reach, levels: readonly (Level | undefined)[]): Difference {
    const { probes } = reach;
    const agrees = probes.every(({ wanted }, at) => wanted[this.place] === levels[at]);
    return agrees ? { reach, wider: false, narrower: false } : this.#differenceOf(reach, levels);
  }

  #differenceOf(reach: Reach, levels: readonly (Level | undefined)[]): Difference {
    const { probes } = reach;
    const extras = probes.filter(({ wanted }, at) => wanted[this.place] === NEVER && (levels[at] ?? NEVER) !== NEVER);
    const drops = probes.filter((probe, at) => levels[at] === NEVER && this.#isNeeded(probe));
    // With no condition at all, even a value that nobody names shows that the filter is missing.
    const missing = probes.every(({ row }, at) => row.includes(null) || levels[at] === SURE);
    const confined = probes.every(({ named }, at) => named || levels[at] === NEVER) && probes.some(({ named }) => !named);
    const sure = new Set(probes.filter((_, at) => (levels[at] ?? NEVER) >= (confined ? LIKELY : SURE)));
    const extra = extras.find((probe) => probe.named && sure.has(probe)) ?? (missing ? extras[0] : undefined);
    const keepsNoValue = !reach.sparse && probes.every(({ row }, at) => row.includes(null) || levels[at] === NEVER);
    const hazy = levels.includes(MAYBE) || extras.some((probe) => !sure.has(probe));
    const open = hazy ? (reach.doubt ?? 'data') : undefined;
    return {
      reach,
      extra,
      dropped: drops.find(({ named }) => named) ?? (keepsNoValue ? drops[0] : undefined),
      wider: extras.length > 0,
      narrower: drops.length > 0,
      open,
    };
  }

  /** All the filters keep it, and the contract's window and access rule do not call for narrowing its column. */
  #isNeeded({ wanted, row }: Probe): boolean {
    const { window, access } = this.trial.contract ?? {};
    const slotOf = (column: string | undefined): number =>
      column === undefined ? -1 : this.#names.indexOf(parseColumn(column).column);
    const value = row[slotOf(access?.column)];
    const isAllowed = (cell: Cell): boolean =>
      cell !== null &&
      value !== null &&
      value !== undefined &&
      !(value instanceof Unsure) &&
      compareValues(cellValue(cell) ?? '', value) === 0;
    return (
      !wanted.includes(NEVER) && slotOf(window?.column) < 0 && (value === undefined || (access?.allowed.some(isAllowed) ?? true))
    );
  }

  #isExcused({ reach, wider, narrower }: Difference, exact: readonly Reach[], all: readonly Reach[]): boolean {
    if (reach.shared && exact.some(({ measure }) => measure === reach.measure)) return true;
    if (wider) return !narrower && exact.length > 0 && isDenominator(reach, exact, all, this.excuses.denominators());
    if (!narrower) return false;
    if (isNumerator(reach, exact)) return true;
    const siblings = siblingsOf(reach, all);
    const together = reach.levels.map((own, at) =>
      own === undefined ? own : (Math.max(...siblings.map(({ levels }) => levels[at] ?? NEVER)) as Level),
    );
    return isExact(this.#compare(reach, together));
  }

  /** It reads another table than the one that is filtered, such as targets beside sales, and nothing shows that it has the column. */
  #isForeign({ source, usage, measure }: Reach, exact: readonly Reach[]): boolean {
    const table = usage.facts.scans[source.scan]?.table ?? [];
    const stem = (name: readonly string[]): string => name.at(-1)?.replace(/[_\d]+$/, '') ?? '';
    const isKin = (other: Reach): boolean =>
      (other.usage === usage && (other.measure === measure || (measure.choices.size > 0 && other.measure.choices.size > 0))) ||
      [other.source.scan, ...other.source.holders].some(
        (scan) => stem(other.usage.facts.scans[scan]?.table ?? []) === stem(table),
      );
    const lacks = this.group.subjects.every((subject) => this.trial.evidence.columnsOf(table)?.has(subject.name) === false);
    return (
      !source.mentioned &&
      exact.length > 0 &&
      this.group.subjects.every((subject) => !subject.isIn(table)) &&
      (lacks || !exact.some(isKin))
    );
  }

  #mayHaveColumns({ source, usage }: Reach): boolean {
    const table = usage.facts.scans[source.scan]?.table ?? [];
    const named = (this.trial.contract?.sources?.required.length ?? 0) > 0;
    const lacks = this.group.subjects.every(
      (subject) => subject.excludes(table) || this.trial.evidence.columnsOf(table)?.has(subject.name) === false,
    );
    return !lacks && (!named || isRequired(this.trial, table));
  }
}
