import { cleanUp } from './world.js';

export const mochaHooks = { afterEach: cleanUp };
