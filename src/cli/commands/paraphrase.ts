import type { Command } from 'commander';

export function declareParaphrase(_program: Command): void {}
