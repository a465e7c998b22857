#!/usr/bin/env node
import module from 'node:module';

// Node 22 and later keep compiled code in the temporary folder. It covers only what is imported after this line.
module.enableCompileCache?.();
const { main } = await import('../dist/bundle/cli/main.js');

await main(process.argv.slice(2), new URL('..', import.meta.url));
