import { onUse } from './library.js';

const of = onUse('toml-patch');

export const parse = of('parse');
export const patch = of('patch');
export const TomlDocument = of('TomlDocument');
