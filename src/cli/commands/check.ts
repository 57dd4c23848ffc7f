import type { Command } from 'commander';

export function declareCheck(_program: Command): void {}
