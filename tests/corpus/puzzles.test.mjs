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
