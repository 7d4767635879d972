import type { Goal } from "../claims/goal";
import type { Box } from "./box";

/** A box in which some goals are still open. */
export interface Task {
  readonly box: Box;
  /** Of all runs. */
  readonly share: number;
  readonly goals: readonly Goal[];
}

interface Queue {
  readonly tasks: Task[];
  /** Those before it have been taken. */
  head: number;
  turns: number;
  /** How many are not finished. Another goal may have taken some of those in the list. */
  left: number;
}

/**
 * The boxes that are left. Goals take turns, so that a hopeless one starves no other. Each takes
 * its oldest box and its newest in turn: one widens what is covered, and the other dives for a fault.
 */
export class Agenda {
  private readonly queues = new Map<Goal, Queue>();
  private readonly waiting = new WeakSet<Task>();

  constructor(goals: readonly Goal[]) {
    for (const goal of goals) this.queues.set(goal, { tasks: [], head: 0, turns: 0, left: 0 });
  }

  add(task: Task): void {
    this.waiting.add(task);
    for (const queue of task.goals.flatMap((goal) => this.queues.get(goal) ?? [])) {
      queue.tasks.push(task);
      queue.left++;
    }
  }

  /** Call it once the task's parts have been added. */
  finish(task: Task): void {
    for (const goal of task.goals) {
      const queue = this.queues.get(goal);
      if (queue && --queue.left === 0) goal.isExhausted = true;
    }
  }

  next(): Task | undefined {
    for (const [goal, queue] of this.queues) {
      this.queues.delete(goal);
      const task = goal.isOpen ? this.take(queue) : undefined;
      if (!task) continue;
      this.queues.set(goal, queue);
      return task;
    }
    return undefined;
  }

  private take(queue: Queue): Task | undefined {
    const dives = queue.turns++ % 2 === 1;
    while (queue.head < queue.tasks.length) {
      const task = dives ? queue.tasks.pop() : queue.tasks[queue.head++];
      if (task && this.waiting.delete(task)) return task;
    }
    return undefined;
  }
}
