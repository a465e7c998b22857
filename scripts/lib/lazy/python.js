// Stands for the grammar in the bundle. Its tables are built as it loads, and few commands read a rules file.
import { createRequire } from 'node:module';

const load = createRequire(import.meta.url);

export const parser = { parse: (source) => load('./python.cjs').parser.parse(source) };
