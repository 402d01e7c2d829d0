import assert from 'node:assert/strict';
import { test } from 'node:test';
import { useDaemon } from './support/daemon.mjs';
import { assertCost, cheapest, putMap, randomFrom, rowsOf, RULES, table } from './support/maps.mjs';

const daemon = useDaemon();
const field = (body) => daemon.ok('/v1/path/field', body);
const chase = (body) => daemon.ok('/v1/path/chase', body);

test('a field holds the cheapest cost from every cell, at both addresses', async () => {
  const random = randomFrom(5);
  const costs = table(9, 6, (x, y) => (x + y ? random(5) : 1));
  await putMap(daemon, 'field', { grid: rowsOf(costs) });
  for (const diagonal of RULES) {
    const carried = await field({ grid: rowsOf(costs), goals: [[0, 0]], diagonal });
    table(9, 6, (x, y) => assertCost(carried.costs[y][x], cheapest(costs, diagonal, [x, y], [0, 0])));
    const stored = await daemon.ok('/v1/maps/field/field', { goals: [[0, 0]], diagonal });
    assert.deepEqual([stored.costs, stored.directions], [carried.costs, carried.directions]);
  }
});

test('a movement range is outward, limited and cropped', async () => {
  await putMap(daemon, 'range', { grid: ['..3.2..', '#######'], origin: [-3, 10] });
  const range = await daemon.ok('/v1/maps/range/field', { goals: [[0, 10]], max_cost: 3, outward: true, crop: true });
  assert.deepEqual([range.origin, range.costs], [[-1, 10], [[3, 0, 2, 3]]]);
  assert.deepEqual(range.directions, [[[1, 0], [0, 0], [-1, 0], [-1, 0]]]);
  const rounded = await field({ grid: ['..', '..'], goals: [[0, 0]], diagonal: 'always', max_cost: 1.41421356 });
  assert.equal(rounded.costs[1][1], 1.41421356);
});

test('a field honours changes and agent_size, and says when every goal is a wall', async () => {
  const query = { grid: ['...', '...'], goals: [[0, 0]] };
  assert.deepEqual((await field({ ...query, agent_size: 2 })).costs, [[0, 1, null], [null, null, null]]);
  const blocked = await field({ ...query, changes: [{ at: [0, 0], cost: 'wall' }], crop: true });
  assert.deepEqual([blocked.status, blocked.reason, blocked.costs], ['no_path', 'goal_blocked', []]);
  await daemon.refused('/v1/path/field', { grid: ['.'] }, { pointer: '/goals' });
});

test('a large map needs crop, and its work is bounded by time_ms', async () => {
  await putMap(daemon, 'large', { grid: Array(2050).fill('.'.repeat(2050)) });
  await daemon.refused('/v1/maps/large/field', { goals: [[0, 0]] }, { code: 'reply_too_large' });
  const near = await daemon.ok('/v1/maps/large/field', { goals: [[900, 900]], max_cost: 2, crop: true });
  assert.deepEqual([near.origin, near.stats.expanded], [[898, 898], 13]);
  const late = await daemon.ok('/v1/maps/large/chase', { chasers: [[0, 0]], target: [2049, 2049], time_ms: 1 });
  assert.deepEqual([late.status, late.moves], ['timeout', [[]]]);
});

test('chasers queue in a corridor, and one catches the target', async () => {
  const { moves, caught, caught_by, distances } = await chase({ grid: ['....'], chasers: [[0, 0], [1, 0]], target: [3, 0], steps: 3 });
  assert.deepEqual(moves, [[[1, 0], [2, 0], [2, 0]], [[2, 0], [3, 0], [3, 0]]]);
  assert.deepEqual([caught, caught_by, distances], [true, 1, [1, 0]]);
});

test('a chaser follows a moving target on a stored map, and waits at a closed door', async () => {
  await putMap(daemon, 'yard', { grid: ['..#..', '.....'], origin: [10, -1] });
  const step = async (more) => daemon.ok('/v1/maps/yard/chase', { chasers: [[11, 0]], target: [14, 0], ...more });
  assert.deepEqual((await step()).moves, [[[12, 0]]]);
  assert.deepEqual((await step({ target: [10, 0] })).moves, [[[10, 0]]]);
  assert.deepEqual((await step({ flee: true, steps: 3 })).moves[0].at(-1), [10, -1]);
  const shut = await step({ changes: [{ at: [12, 0], cost: 'wall' }] });
  assert.deepEqual([shut.moves, shut.distances, shut.caught], [[[[11, 0]]], [null], false]);
});

test('large chasers that block each other give way until one catches the target', async () => {
  const jams = [
    // Each one's cheapest way is through the other, so one must take a dearer way.
    { grid: ['9.5..99.', '.59.9955', '.55..5.9', '95..5..9', '5995...9', '95.9995.'], chasers: [[2, 3], [5, 2]], target: [4, 1] },
    // The farther one cannot clear the way in one step, so the nearer must.
    { grid: ['.......', '.......', '.......', '.......', '.......', '#......', '..#....'], chasers: [[3, 3], [0, 2]], target: [2, 5] },
  ];
  for (const jam of jams) {
    assert.equal((await daemon.ok('/v1/path/chase', { ...jam, agent_size: 3, steps: 10 })).caught, true);
  }
});

test('chasers that overlap are refused', async () => {
  const query = { grid: ['....', '....'], chasers: [[0, 0], [1, 0]], target: [3, 1], agent_size: 2 };
  await daemon.refused('/v1/path/chase', query, { code: 'chasers_overlap', pointer: '/chasers/1' });
});
