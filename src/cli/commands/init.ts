import type { Command } from 'commander';

export function declareInit(_program: Command): void {}
