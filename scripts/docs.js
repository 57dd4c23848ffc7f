// Writes the reference pages from the code. A test fails when they are out of date.
import { writeFileSync } from 'node:fs';
import { build } from 'esbuild';

await build({
  entryPoints: ['src/cli/reference-pages.ts'],
  outfile: 'dist/reference-pages.js',
  bundle: true,
  format: 'esm',
  platform: 'node',
  packages: 'external',
});
const { referencePages } = await import('../dist/reference-pages.js');
for (const [path, text] of Object.entries(referencePages())) writeFileSync(path, text);
