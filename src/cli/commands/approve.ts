import type { Command } from 'commander';

export function declareApprove(_program: Command): void {}
