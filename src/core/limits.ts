/** Sizes past which input is refused. A suite changes them under `limits`. */
export interface Limits {
  readonly traceBytes: number;
  readonly steps: number;
  readonly sqlBytes: number;
  readonly sqlDepth: number;
  readonly answerBytes: number;
  readonly workbookBytes: number;
}

const MB = 1024 * 1024;

export const DEFAULT_LIMITS: Limits = {
  traceBytes: 64 * MB,
  steps: 2000,
  sqlBytes: MB,
  sqlDepth: 200,
  answerBytes: MB,
  workbookBytes: 1024 * MB,
};

/** The most digits in a number. */
export const MAX_DIGITS = 100;
