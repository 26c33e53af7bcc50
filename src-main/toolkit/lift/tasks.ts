import { lift } from './lift.js';

export const LIFT_TASKS = { lift };
