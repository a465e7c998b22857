import type { Action } from './action.js';
import { agent } from './agent.js';
import { edit } from './edit.js';
import { fetch } from './fetch.js';
import { mcp } from './mcp.js';
import { read } from './read.js';
import { run } from './run.js';
import { skill } from './skill.js';
import { write } from './write.js';

/** All that a model can do, by the key that test files and mock scripts give it. */
export const ACTIONS = {
  run,
  read,
  write,
  edit,
  mcp,
  fetch,
  skill,
  agent,
};

export type ActionName = keyof typeof ACTIONS;

export const ACTION_NAMES = Object.keys(ACTIONS) as [ActionName, ...ActionName[]];

export const isActionName = (name: string): name is ActionName => Object.hasOwn(ACTIONS, name);

export const actionOf = ({ kind }: { kind: string }): Action => ACTIONS[kind as ActionName] as Action;
