import { onUse } from './library.js';

const of = onUse('unbash');

export const forEachChild = of('forEachChild');
export const parse = of('parse');
