import type { TrialGrade } from '../core/grade.js';
import { rounded } from './intervals.js';
import type { AgentSummary } from './summary.js';

/** The time, tokens and money that one agent's trials took. What no trace recorded is null, never zero. */
export class Usage {
  readonly #latencies: number[] = [];
  #tokens: AgentSummary['tokens'] = null;
  #cost: number | null = null;

  add({ valid, latency_ms, input_tokens, output_tokens, cost }: TrialGrade): void {
    // A refused connection is quick, and says nothing of how fast the agent answers.
    if (valid && latency_ms !== undefined) this.#latencies.push(latency_ms);
    if (cost !== undefined) this.#cost = (this.#cost ?? 0) + cost;
    if (input_tokens === undefined && output_tokens === undefined) return;
    this.#tokens = {
      input: (this.#tokens?.input ?? 0) + (input_tokens ?? 0),
      output: (this.#tokens?.output ?? 0) + (output_tokens ?? 0),
    };
  }

  get summary(): Pick<AgentSummary, 'latency_ms' | 'tokens' | 'cost'> {
    const sorted = Float64Array.from(this.#latencies).sort();
    const ranked = (rank: number): number => sorted[Math.ceil(rank) - 1] ?? 0;
    const median = (ranked(sorted.length / 2) + ranked((sorted.length + 1) / 2)) / 2;
    return {
      latency_ms: sorted.length === 0 ? null : { median, p95: ranked(sorted.length * 0.95) },
      tokens: this.#tokens,
      cost: this.#cost === null ? null : rounded(this.#cost),
    };
  }
}
