import type { Command } from 'commander';

export function declareDraft(_program: Command): void {}
