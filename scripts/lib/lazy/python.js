import { load } from './library.js';

export const parser = { parse: (source) => load('python').parser.parse(source) };
