import assert from 'node:assert/strict';
import { test } from 'node:test';

import { useDaemon } from './support/daemon.mjs';

const daemon = useDaemon();
const FIND = '/v1/path/find';
const BATCH = '/v1/path/batch';
const RULES = ['never', 'no_corners', 'one_corner', 'always'];
const ALGORITHMS = ['auto', 'astar', 'dijkstra'];

/** @param {number} width @param {number} height */
const openGrid = (width, height) => Array(height).fill('.'.repeat(width));
/** @param {number} actual @param {number} expected */
const assertClose = (actual, expected) =>
  assert.ok(Math.abs(actual - expected) < 1e-7, `${actual} is not ${expected}`);

test('A* traces the dragon and the soldier as the textbook does', async () => {
  const query = { grid: openGrid(20, 12), start: [14, 6], goal: [6, 5], trace: true };
  const reply = await daemon.ok(FIND, query);
  assert.equal(reply.algorithm, 'astar');
  assert.deepEqual(reply.trace[0], {
    at: [14, 6],
    g: 0,
    h: 9,
    f: 9,
    neighbours: [
      { at: [15, 6], g: 1, h: 10, f: 11 },
      { at: [13, 6], g: 1, h: 8, f: 9 },
      { at: [14, 7], g: 1, h: 10, f: 11 },
      { at: [14, 5], g: 1, h: 8, f: 9 },
    ],
  });
  assert.deepEqual(reply.trace[1].at, [14, 5]);
  assert.equal(reply.cost, 9);
  assert.equal(reply.path.length, 10);
  assert.equal(reply.trace.length, reply.stats.expanded);
  assert.equal(reply.trace_truncated, false);
});

test('a long trace is cut, and says so', async () => {
  const reply = await daemon.ok(BATCH, {
    grid: openGrid(12, 12),
    queries: Array(1000).fill({ start: [0, 0], goal: [0, 0] }).fill({ start: [0, 0], goal: [11, 11] }, 0, 1),
    algorithm: 'dijkstra',
    trace: true,
  });
  const [long, short] = reply.results;
  assert.deepEqual([long.cost, long.trace.length, long.trace_truncated], [22, 50, true]);
  assert.deepEqual([short.cost, short.path, short.trace_truncated], [0, [[0, 0]], false]);
});

test('each diagonal rule takes the steps that it allows', async () => {
  const cases = [
    { grid: ['..', '..'], costs: [2, 1.41421356, 1.41421356, 1.41421356] },
    { grid: ['.#', '..'], costs: [2, 2, 1.41421356, 1.41421356] },
    { grid: ['.#', '#.'], costs: [null, null, null, 1.41421356] },
  ];
  for (const { grid, costs } of cases) {
    for (const [index, diagonal] of RULES.entries()) {
      for (const algorithm of ALGORITHMS) {
        const query = { grid, start: [0, 0], goal: [1, 1], diagonal, algorithm };
        const reply = await daemon.ok(FIND, query);
        assert.equal(reply.cost, costs[index], JSON.stringify(query));
        assert.equal(reply.reason, costs[index] ? null : 'unreachable');
      }
    }
  }
});

test('auto jumps on level ground and honours weights elsewhere', async () => {
  const ends = { start: [0, 0], goal: [2, 0], diagonal: 'no_corners' };
  const level = await daemon.ok(FIND, { grid: ['333', '333'], ...ends });
  assert.deepEqual([level.algorithm, level.cost], ['jump_points', 6]);
  const weighted = await daemon.ok(FIND, { grid: ['.9.', '...'], ...ends });
  assert.deepEqual(weighted.path, [[0, 0], [1, 1], [2, 0]]);
  assertClose(weighted.cost, 2 * Math.SQRT2);
});

test('a heuristic that can overestimate is flagged', async () => {
  const query = { grid: openGrid(4, 4), start: [0, 0], goal: [3, 2], heuristic: 'Manhattan' };
  assert.equal((await daemon.ok(FIND, query)).optimal, true);
  const reply = await daemon.ok(FIND, { ...query, diagonal: 'always' });
  assert.equal(reply.optimal, false);
  assert.match(reply.warning, /overestimates/);
});

test('numbers, legends and other alphabets describe the same map', async () => {
  const maps = [
    { grid: ['.#.', '.4.'] },
    { grid: [[0, 1, 0], [0, 7, 0]], legend: { 7: 4 } },
    { grid: [[1, 0, 1], [1, -300.5, 1]], legend: { 0: 'WALL', 1: 1, '-300.5': 4 } },
    { grid: [' █ ', ' 🌲 '], legend: { '█': 'wall', '🌲': 4, default: 1 } },
    { grid: ['.T.', '.4.'], legend: { default: 'wall', unused: null } },
  ];
  for (const map of maps) {
    const reply = await daemon.ok(FIND, { ...map, start: { x: 0, y: 0 }, goal: [2, 0] });
    assert.equal(reply.cost, 7);
    assert.deepEqual(reply.path, [[0, 0], [0, 1], [1, 1], [2, 1], [2, 0]]);
  }
});

test('a batch answers in order, the same on any number of threads', async () => {
  const grid = ['..#.', '..#.', '....'];
  const goals = [[3, 0], [2, 0], [0, 0]];
  const queries = Array.from({ length: 300 }, (_, i) => ({ start: [0, 0], goal: goals[i % 3] }));
  const alone = await daemon.ok(BATCH, { grid, queries, shape: 'none' });
  assert.equal(alone.status, 'complete');
  assert.deepEqual(alone.results.slice(297), [
    { status: 'found', reason: null, cost: 7 },
    { status: 'no_path', reason: 'goal_blocked', cost: null },
    { status: 'found', reason: null, cost: 0 },
  ]);
  const team = await daemon.ok(BATCH, { grid, queries, shape: 'none', threads: 4 });
  assert.deepEqual(team.results, alone.results);
});

test('time_ms stops a long search', async () => {
  const ends = { start: [0, 0], goal: [1499, 1499] };
  const slow = { grid: openGrid(1500, 1500), algorithm: 'dijkstra', time_ms: 1 };
  assert.equal((await daemon.ok(FIND, { ...slow, ...ends })).status, 'timeout');
  const batch = await daemon.ok(BATCH, { ...slow, queries: [ends, ends] });
  assert.deepEqual([batch.status, batch.results[1].status], ['timeout', 'timeout']);
});

test('bad input is refused with its cause', async () => {
  const sound = { grid: ['.....', '.....'], start: [0, 0], goal: [4, 1] };
  /** @type {[object, string, RegExp][]} */
  const cases = [
    [{ grid: null }, '/grid', /required/],
    [{ grid: [] }, '/grid', /one or more rows/],
    [{ grid: '.....' }, '/grid', /array/],
    [{ grid: [''] }, '/grid/0', /at least one cell/],
    [{ grid: ['.....', '....'] }, '/grid/1', /Row 1 has 4 cells, but row 0 has 5/],
    [{ grid: ['.....', '.'.repeat(5000)] }, '/grid/1', /5000 cells/],
    [{ grid: ['.....', [0, 0]] }, '/grid/1', /must be a string/],
    [{ grid: ['.....', '..é..'] }, '/grid/1', /"é".* x = 2.*legend/],
    [{ grid: [[0, 2]] }, '/grid/0/1', /is 2.*legend/],
    [{ grid: [[0, '.']] }, '/grid/0/1', /must be a number/],
    [{ grid: ['.'.repeat(4097)] }, '/grid', /4096/],
    [{ legend: [] }, '/legend', /object/],
    [{ legend: { '~': 0 } }, '/legend/~0', /0.01 to 1000/],
    [{ legend: { '/': 'water' } }, '/legend/~1', /"wall"/],
    [{ legend: { ab: 2 } }, '/legend/ab', /one character/],
    [{ grid: [[0]], legend: { x: 2 } }, '/legend/x', /number/],
    [{ start: [0.5, 0] }, '/start', /whole numbers/],
    [{ start: [0, 0, 0] }, '/start', /\[x, y\]/],
    [{ start: [-1, 0] }, '/start', /x = -1/],
    [{ start: [4294967296, 0] }, '/start', /x = 4294967296/],
    [{ goal: [1, 4] }, '/goal', /y = 4.*5 wide and 2 high.*swapped/],
    [{ goal: null }, '/goal', /required/],
    [{ diagonal: 'sometimes' }, '/diagonal', /no_corners/],
    [{ algorithm: 'dijkstra', heuristic: 'octile' }, '/heuristic', /no heuristic/],
    [{ diagonals: 'always' }, '/diagonals', /"diagonal"/],
  ];
  for (const [fault, pointer, detail] of cases) {
    await daemon.refused(FIND, { ...sound, ...fault }, { pointer, detail });
  }
  const { grid, start, goal } = sound;
  /** @type {[unknown, string][]} */
  const batches = [
    [[{ start, goal }, { start, goal: [9, 0] }], '/queries/1/goal'],
    [[{ start, goal, shape: 'none' }], '/queries/0/shape'],
    [[[start, goal]], '/queries/0'],
    [Array(10001).fill({ start, goal }), '/queries'],
  ];
  for (const [queries, pointer] of batches) {
    await daemon.refused(BATCH, { grid, queries }, { pointer });
  }
  assert.equal((await daemon.ok(FIND, sound)).cost, 5);
});
