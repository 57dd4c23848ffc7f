import type { Command } from 'commander';

export function declareProbe(_program: Command): void {}
