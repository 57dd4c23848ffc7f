// Bundles the CLI, the library, each *.worker.ts (a thread's entry) and each *.browser.tsx (a page's script) into dist/.
import { chmodSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename } from 'node:path';
import { build } from 'esbuild';
import { globSync } from 'tinyglobby';

const manifest = JSON.parse(readFileSync('package.json', 'utf8'));
const entries = (pattern) => Object.fromEntries(globSync(pattern).map((path) => [basename(path).replace(/\.tsx?$/, ''), path]));

rmSync('dist', { recursive: true, force: true });
await Promise.all([
  build({
    entryPoints: { cli: 'src/cli/main.ts', index: 'src/index.ts', ...entries('src/**/*.worker.ts') },
    outdir: 'dist',
    bundle: true,
    splitting: true,
    format: 'esm',
    platform: 'node',
    target: 'node20',
    external: Object.keys({ ...manifest.dependencies, ...manifest.peerDependencies }),
    logLevel: 'warning',
  }),
  build({ entryPoints: ['src/demo/scripted-agent.ts'], outdir: 'dist', format: 'esm', logLevel: 'warning' }),
  build({ entryPoints: entries('src/**/*.browser.tsx'), outdir: 'dist', bundle: true, minify: true, logLevel: 'warning' }),
]);
chmodSync('dist/cli.js', 0o755);
const { suiteJsonSchema } = await import('../dist/index.js');
writeFileSync('dist/suite.schema.json', `${JSON.stringify(suiteJsonSchema(), null, 2)}\n`);
