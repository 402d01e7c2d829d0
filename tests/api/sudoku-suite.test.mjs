import assert from 'node:assert/strict';
import { test } from 'node:test';
import { binary, eventually, run, scratchFolder, useDaemon } from './support/daemon.mjs';

const daemon = useDaemon();
const PUZZLE = '53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79';

async function runSuite(params, seed = 1) {
  const { id } = (await daemon.post('/v1/benchmarks', { suite: 'sudoku_solvers', params, seed })).body;
  return eventually(async () => {
    const { body } = await daemon.get(`/v1/benchmarks/${id}`);
    return !['queued', 'running'].includes(body.status) && body;
  });
}

test('generates a row for each layout, number of clues and algorithm, repeatably', async () => {
  const params = { clue_percents: [60, 75], count: 2, seeds: 3, nodes: 20000 };
  const { rows, params: resolved } = await runSuite(params);
  const levels = [['classic-9', 49], ['classic-9', 61], ['three-face-4', 29], ['three-face-4', 36]];
  const runs = [['deterministic', 2], ['nondeterministic', 6], ['fast', 2]];
  assert.deepEqual(
    rows.map((row) => [row.layout, row.clues, row.algorithm, row.runs]),
    levels.flatMap((level) => runs.map((run) => [...level, ...run])),
  );
  assert.equal(rows[0].backtracks_seed_sd, null);
  assert.ok(rows[1].backtracks_seed_sd > 0);
  const backtracks = (list) => list.map((row) => row.backtracks);
  assert.deepEqual(backtracks((await runSuite(resolved)).rows), backtracks(rows));
  assert.notDeepEqual(backtracks((await runSuite(params, 2)).rows), backtracks(rows));
});

test('supplied puzzles are grouped by clues, and measured as /solve measures them', async () => {
  const { stats } = await daemon.ok('/v1/sudoku/solve', { puzzle: PUZZLE, algorithm: 'deterministic' });
  const puzzles = [PUZZLE, '.'.repeat(81), PUZZLE];
  const { rows } = await runSuite({ puzzles, algorithms: 'deterministic' });
  assert.deepEqual(rows.map((row) => [row.clues, row.puzzles]), [[0, 1], [30, 2]]);
  assert.equal(rows[1].backtracks, stats.backtracks);
  assert.equal((await runSuite({ puzzles, algorithms: 'deterministic', nodes: 10 })).rows[1].timeouts, 2);
});

test('the command line takes one puzzle or several, with dots or zeros', async () => {
  const zeros = PUZZLE.replaceAll('.', '0');
  for (const puzzles of [[PUZZLE], [zeros], ['1200340000000000'], [zeros, PUZZLE]]) {
    const words = ['bench', 'sudoku_solvers', `puzzles=${puzzles}`, 'algorithms=fast', '--format', 'json'];
    const { status, stdout, stderr } = await run(binary, [...words, '--data', scratchFolder()]);
    assert.equal(status, 0, stderr);
    assert.deepEqual(JSON.parse(stdout).params.puzzles, puzzles);
  }
});

test('too few clues fail the run with a reason', async () => {
  const run = await runSuite({ layouts: 'classic-4', clues: 2, count: 1, time_ms: 50 });
  assert.equal(run.status, 'failed');
  assert.match(JSON.stringify(run), /classic-4 puzzle with 2 clues/);
});

test('bad parameters are named', async () => {
  const cases = [
    [{ clues: 60 }, '/params/clues'],
    [{ clues: 30, clue_percents: 50 }, '/params/clue_percents'],
    [{ puzzles: [PUZZLE], count: 3 }, '/params/count'],
    [{ puzzles: [] }, '/params/puzzles'],
    [{ puzzles: [PUZZLE, '123'] }, '/params/puzzles/1'],
    [{ puzzles: [PUZZLE], layouts: ['classic-9', 'classic-4'] }, '/params/layouts'],
  ];
  for (const [params, pointer] of cases) await daemon.refused('/v1/benchmarks', { suite: 'sudoku_solvers', params }, { pointer });
});
