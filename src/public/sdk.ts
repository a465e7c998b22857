export type * from '../sdk/index.js';
