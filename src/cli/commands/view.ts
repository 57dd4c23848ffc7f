import type { Command } from 'commander';

export function declareView(_program: Command): void {}
