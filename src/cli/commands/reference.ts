import type { Command } from 'commander';

export function declareReference(_program: Command): void {}
