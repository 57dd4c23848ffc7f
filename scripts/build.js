// Bundles the CLI, the library, each *.worker.ts (a thread's entry) and each *.browser.tsx (a page's script) into dist/.
// The development dependencies that they import are bundled with them.
import { chmodSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename } from 'node:path';
import { build } from 'esbuild';
import { globSync } from 'tinyglobby';
import { licencesOf } from './licences.js';

const manifest = JSON.parse(readFileSync('package.json', 'utf8'));
const entries = (pattern) => Object.fromEntries(globSync(pattern).map((path) => [basename(path).replace(/\.tsx?$/, ''), path]));
const common = { outdir: 'dist', bundle: true, metafile: true, logLevel: 'warning' };
const forNode = { ...common, format: 'esm', platform: 'node', target: 'node20' };

rmSync('dist', { recursive: true, force: true });
const builds = await Promise.all([
  build({
    ...forNode,
    entryPoints: { cli: 'src/cli/main.ts', index: 'src/index.ts', ...entries('src/**/*.worker.ts') },
    splitting: true,
    external: Object.keys({ ...manifest.dependencies, ...manifest.peerDependencies }),
  }),
  build({ ...forNode, entryPoints: ['src/demo/scripted-agent.ts'] }),
  build({ ...common, entryPoints: entries('src/**/*.browser.tsx'), minify: true }),
]);
chmodSync('dist/cli.js', 0o755);
writeFileSync('dist/THIRD-PARTY-LICENCES.txt', licencesOf(builds.flatMap(({ metafile }) => Object.keys(metafile.inputs))));

const { suiteJsonSchema } = await import('../dist/index.js');
writeFileSync('dist/suite.schema.json', `${JSON.stringify(suiteJsonSchema(), null, 2)}\n`);
