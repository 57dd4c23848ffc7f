import type { TrialGrade, TrialId } from '../core/grade.js';
import type { Question, Rubric } from '../core/rubric.js';
import type { GraderMetadata } from '../graders/grader.js';
import { AgentBoard, sortedRecord } from './agent-board.js';
import { judgeGate } from './gates.js';
import { CONSISTENCY } from './repeats.js';
import type { GateResult, GraderInfo, Summary } from './summary.js';

export interface RunState {
  readonly finished: boolean;
  readonly badLines?: number;
  /** The trials that the run set out to ask. Recorded traces have no plan. */
  readonly planned?: Iterable<TrialId>;
}

type Counts = Map<string, number>;

/** Scores a run from its grades, one at a time and in any order. */
export class Scoreboard {
  readonly #boards = new Map<string, AgentBoard>();
  readonly #questions: ReadonlyMap<string, Question>;

  constructor(
    private readonly rubric: Rubric,
    private readonly graders: readonly GraderMetadata[],
  ) {
    this.#questions = new Map(rubric.questions.map((question) => [question.id, question]));
  }

  add(grade: TrialGrade): void {
    this.#boardOf(grade.agent).add(grade);
  }

  #boardOf(agent: string): AgentBoard {
    const board = this.#boards.get(agent) ?? new AgentBoard(agent, this.graders, this.#questions);
    this.#boards.set(agent, board);
    return board;
  }

  /** The scores so far. More grades may be added afterwards. */
  summary({ finished, badLines = 0, planned = [] }: RunState): Summary {
    const { rubric } = this;
    const notRun = this.#notRun(planned);
    const agents = sortedRecord(this.#boards, (board, agent) => board.summary(rubric.settings, notRun.get(agent) ?? new Map()));
    const gates = rubric.gates.flatMap((gate) => {
      const grader = this.graders.find(({ name }) => name === gate.metric);
      // A gate with no agent to judge is undecided, not absent.
      return (gate.agents ?? (this.#boards.size > 0 ? Object.keys(agents) : [''])).map((agent): GateResult => {
        const { tally } = this.#boards.get(agent) ?? new AgentBoard(agent, this.graders, this.#questions);
        const untrusted = finished ? agents[agent]?.batch_problems[0] : 'The run is unfinished.';
        return judgeGate(gate, { agent, tally, notRun: notRun.get(agent) ?? new Map(), untrusted }, rubric, grader);
      });
    });
    return {
      finished,
      agents,
      graders: this.graders.map(describeGrader),
      consistency: describeGrader(CONSISTENCY),
      gates,
      questions: this.#describeQuestions(),
      single_approval: rubric.singleApproval,
      readiness: rubric.readiness,
      bad_lines: badLines,
    };
  }

  #notRun(planned: Iterable<TrialId>): Map<string, Counts> {
    const byAgent = new Map<string, Counts>();
    for (const { agent, question } of planned) {
      const counts: Counts = byAgent.get(agent) ?? new Map();
      const before = counts.get(question) ?? -(this.#boardOf(agent).tally.questions.get(question)?.trials.length ?? 0);
      byAgent.set(agent, counts.set(question, before + 1));
    }
    for (const counts of byAgent.values()) for (const [question, count] of counts) if (count <= 0) counts.delete(question);
    return byAgent;
  }

  #describeQuestions(): Summary['questions'] {
    const { questions } = this.rubric;
    const asked = new Set([...this.#boards.values()].flatMap(({ tally }) => [...tally.questions.keys()]));
    const notInSuite = [...asked].filter((id) => !this.#questions.has(id)).length;
    const contracted = questions.filter(({ contract }) => contract);
    return {
      total: questions.length + notInSuite,
      independent: new Set(questions.map(({ cluster }) => cluster)).size + notInSuite,
      with_contract: contracted.length,
      drafts: contracted.filter(({ approval }) => approval === 'draft').length,
      not_tested: questions.filter(({ id }) => !asked.has(id)).map(({ id }) => id),
      not_in_suite: notInSuite,
    };
  }
}

function describeGrader({ name, version = 1, tier, failureClass, mend, description }: GraderMetadata): GraderInfo {
  return { name, version, tier, failure_class: failureClass, mend, description };
}
