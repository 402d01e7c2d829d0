// Seeded maps, and a plain Dijkstra that shares nothing with the daemon. A cost of 0 is a wall.
import assert from 'node:assert/strict';

export const RULES = ['never', 'no_corners', 'one_corner', 'always'];

/** Gives whole numbers below its argument. */
export function randomFrom(seed) {
  return (bound) => {
    seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0;
    return Math.floor((seed / 2 ** 32) * bound);
  };
}

export const table = (width, height, cell) =>
  Array.from({ length: height }, (_, y) => Array.from({ length: width }, (_, x) => cell(x, y)));

export const rowsOf = (costs) => costs.map((row) => row.map((cost) => '#.23456789'[cost]).join(''));

/** The costs that a GET reply stands for. */
export function costsOf({ grid, legend = {}, changes = [], origin }) {
  const costs = grid.map((row) => [...row].map((symbol) => legend[symbol] ?? '#.23456789'.indexOf(symbol)));
  for (const { at, cost } of changes) costs[at[1] - origin[1]][at[0] - origin[0]] = cost;
  return costs;
}

export function cheapest(costs, rule, [startX, startY], [goalX, goalY]) {
  const free = (x, y) => costs[y]?.[x] > 0;
  const open = free(startX, startY) ? [[0, startX, startY]] : [];
  const closed = new Set();
  while (open.length) {
    const [cost, x, y] = open.sort((a, b) => b[0] - a[0]).pop();
    if (x === goalX && y === goalY) return cost;
    if (closed.has(`${x},${y}`)) continue;
    closed.add(`${x},${y}`);
    for (const [dx, dy] of table(3, 3, (column, row) => [column - 1, row - 1]).flat()) {
      const freeSides = Number(free(x + dx, y)) + Number(free(x, y + dy));
      const allowed = !dx || !dy || freeSides >= 3 - RULES.indexOf(rule);
      if (allowed && free(x + dx, y + dy) && !closed.has(`${x + dx},${y + dy}`)) {
        open.push([cost + costs[y + dy][x + dx] * Math.hypot(dx, dy), x + dx, y + dy]);
      }
    }
  }
  return null;
}

export function assertCost(actual, expected) {
  if (actual === null || expected === null) assert.equal(actual, expected);
  else assert.ok(Math.abs(actual - expected) < 1e-6, `${actual} is not ${expected}`);
}

export async function putMap(daemon, target, body) {
  const reply = await daemon.send('PUT', `/v1/maps/${target}`, { body });
  assert.ok(reply.status < 300, JSON.stringify(reply.body));
  return reply.body;
}
