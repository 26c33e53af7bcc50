import { runCheck } from './run-check.js';

export const CHECK_TASKS = { check: runCheck };
