import type { Command } from 'commander';

export function declareCalibrate(_program: Command): void {}
