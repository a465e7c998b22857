import { onUse } from './library.js';

const of = onUse('yaml');

export const Composer = of('Composer');
export const isAlias = of('isAlias');
export const isCollection = of('isCollection');
export const isMap = of('isMap');
export const isNode = of('isNode');
export const isPair = of('isPair');
export const isScalar = of('isScalar');
export const Lexer = of('Lexer');
export const LineCounter = of('LineCounter');
export const Parser = of('Parser');
export const parseDocument = of('parseDocument');
export const stringify = of('stringify');
