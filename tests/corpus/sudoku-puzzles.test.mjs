import assert from 'node:assert/strict';
import { readFileSync, readdirSync } from 'node:fs';
import { test } from 'node:test';
import { corpusPath } from '../api/support/corpus.mjs';
import { useDaemon } from '../api/support/daemon.mjs';

const daemon = useDaemon();

const asSets = (groups) => groups.map((group) => [...group].sort((a, b) => a - b).join()).sort();

for (const file of readdirSync(corpusPath('sudoku/layouts'))) {
  test(`${file} has the reference groups and solution`, async () => {
    const { name, symbols, cells, groups, puzzle, solution } = JSON.parse(
      readFileSync(corpusPath(`sudoku/layouts/${file}`), 'utf8'),
    );
    const { body } = await daemon.get(`/v1/sudoku/layouts/${name}`);
    assert.deepEqual([body.symbols, body.cells, asSets(body.groups)], [symbols, cells, asSets(groups)]);

    const picture = async (layout) => (await daemon.ok('/v1/sudoku/render', { puzzle, solution, layout })).toString();
    assert.equal((await picture({ symbols, cells, groups })).replace('custom', name), await picture(name));
  });
}

test('graded: the difficulty is that of the reference, and every step is true', async () => {
  const graded = [...readFileSync(corpusPath('sudoku/graded.txt'), 'utf8').matchAll(/^([.\d]{81}) ([\d.]+)/gm)];
  const { results } = await daemon.ok('/v1/sudoku/batch', graded.map(([, puzzle]) => puzzle).join('\n'));
  let agreeing = 0;
  for (const [index, [, puzzle, reference]] of graded.entries()) {
    const { difficulty, steps } = await daemon.ok('/v1/sudoku/rate', { puzzle, time_ms: 10000 });
    const band = [1.5, 2.5, 4, 6.4].filter((limit) => Number(reference) > limit).length;
    agreeing += difficulty === ['easy', 'medium', 'hard', 'expert', 'extreme'][band];
    const isTrue = ({ cell, symbol }) => results[index].solution[cell] === symbol;
    assert.ok(steps.every((step) => step.placements.every(isTrue) && !step.eliminations.some(isTrue)), puzzle);
  }
  assert.ok(agreeing >= 0.99 * 956, `${agreeing} agree`);
});
