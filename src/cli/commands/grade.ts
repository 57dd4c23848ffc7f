import type { Command } from 'commander';

export function declareGrade(_program: Command): void {}
