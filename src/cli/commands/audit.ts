import type { Command } from 'commander';

export function declareAudit(_program: Command): void {}
