import type { Command } from 'commander';

export function declareDemo(_program: Command): void {}
