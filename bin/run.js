#!/usr/bin/env node
import module from 'node:module';
import { userInfo } from 'node:os';

// Without these two, oclif asks the password database as it loads, and that need not know a container's user.
try {
  userInfo();
} catch {
  process.env.SHELL ??= '/bin/sh';
  process.env.HOME ||= '/';
}

// Node 22 and later keep compiled code in the temporary folder. It covers only what is imported after this line.
module.enableCompileCache?.();
const { main } = await import('../dist/bundle/cli/main.js');

await main(process.argv.slice(2), new URL('..', import.meta.url));
