import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertProblem, eventually, startDaemon, useDaemon } from './support/daemon.mjs';
import { assertCost, cheapest, costsOf, putMap, randomFrom, rowsOf, RULES, table } from './support/maps.mjs';

const daemon = useDaemon();
const door = { grid: ['..#..', '..#..', '.....'] };
const across = { start: [0, 0], goal: [4, 0] };

const patch = (id, changes, on = daemon) => on.send('PATCH', `/v1/maps/${id}`, { body: { changes } });
const read = async (target, on = daemon) => (await on.get(`/v1/maps/${target}`)).body;
const settled = (id, on = daemon) =>
  eventually(async () => {
    const map = await read(`${id}?grid=false`, on);
    return map.preparation !== 'pending' && map;
  });
const openGround = (side) => ({ grid: Array(side).fill('.'.repeat(side)) });

test('a map is stored, edited, replaced and deleted', async () => {
  const created = await daemon.send('PUT', '/v1/maps/door', { body: door });
  assert.deepEqual([created.status, created.headers.get('location')], [201, '/v1/maps/door']);
  const { id, width, height, origin, version, diagonal } = created.body;
  assert.deepEqual([id, width, height, origin, version, diagonal], ['door', 5, 3, [0, 0], 1, 'never']);
  assert.equal((await daemon.ok('/v1/maps/door/find', across)).cost, 8);

  assert.equal((await patch('door', [{ at: [2, 0], cost: 1 }])).body.version, 2);
  assert.equal((await daemon.ok('/v1/maps/door/find', across)).cost, 4);
  assert.equal((await patch('door', [])).body.version, 2);

  const replaced = await daemon.send('PUT', '/v1/maps/door?diagonal=always', { body: door });
  assert.deepEqual([replaced.status, replaced.body.version], [200, 3]);
  assertCost((await daemon.ok('/v1/maps/door/batch', { queries: [across] })).results[0].cost, 4 * Math.SQRT2);
  assert.equal((await daemon.ok('/v1/maps/door/find', { ...across, diagonal: 'never' })).cost, 8);

  assert.equal((await daemon.send('DELETE', '/v1/maps/door')).status, 204);
  for (const method of ['GET', 'PATCH', 'DELETE']) {
    await daemon.refused('/v1/maps/door', undefined, { method, status: 404, code: 'not_found' });
  }
  await daemon.refused('/v1/maps/door/find', across, { status: 404 });
});

test('a refused write changes nothing', async () => {
  await putMap(daemon, 'kept', door);
  await daemon.refused('/v1/maps/kept', { grid: ['..', '.'] }, { method: 'PUT', pointer: '/grid/1' });
  const changes = [{ at: [0, 0], cost: 'wall' }, { at: [2, 4], cost: 2 }];
  assertProblem(await patch('kept', changes), { pointer: '/changes/1/at', detail: /swapped/ });
  const { version, grid } = await read('kept');
  assert.deepEqual([version, grid], [1, door.grid]);
  for (const id of ['a.b', 'x'.repeat(65)]) {
    await daemon.refused(`/v1/maps/${id}`, door, { method: 'PUT', code: 'invalid_id' });
    await daemon.refused(`/v1/maps/${id}/find`, across, { status: 404 });
  }
});

test('a full store refuses the write and keeps the map', async (context) => {
  const small = await startDaemon(context, ['--max-store-mb', '1']);
  await putMap(small, 'kept', door);
  const tooLarge = { grid: Array(2048).fill('123456789#'.repeat(200)) };
  await small.refused('/v1/maps/kept', tooLarge, { method: 'PUT', status: 507 });
  assert.deepEqual((await read('kept', small)).grid, door.grid);
  assert.equal((await patch('kept', [{ at: [2, 0], cost: 1 }], small)).body.version, 2);
});

test('changes in a query last for that query only', async () => {
  await putMap(daemon, 'trial', door);
  await settled('trial');
  assert.equal((await daemon.ok('/v1/maps/trial/find', { ...across, changes: [{ at: [2, 0], cost: 1 }] })).cost, 4);
  assert.equal((await daemon.ok('/v1/maps/trial/find', across)).cost, 8);
});

test('a goal in another region is answered with no search', async () => {
  await putMap(daemon, 'split', { grid: ['..#..', '..#..'] });
  assert.equal((await settled('split')).prepared, true);
  const { status, stats } = await daemon.ok('/v1/maps/split/find', across);
  assert.deepEqual([status, stats.expanded], ['no_path', 0]);
});

for (const [index, rule] of RULES.entries()) {
  test(`queries are exact after random edits, prepared or not: ${rule}`, async () => {
    const random = randomFrom(index + 1);
    const point = () => [random(17), random(11)];
    const costs = table(17, 11, () => Number(random(10) > 2));
    await putMap(daemon, `${rule}?diagonal=${rule}`, { grid: rowsOf(costs) });
    for (let round = 0; round < 16; round++) {
      const choices = round < 8 ? ['wall', 1, 1] : ['wall', 1, 0.25, 7];
      const changes = table(4, 1, () => ({ at: point(), cost: choices[random(choices.length)] }))[0];
      for (const { at, cost } of changes) costs[at[1]][at[0]] = cost === 'wall' ? 0 : cost;
      assert.equal((await patch(rule, changes)).body.version, round + 2);
      if (round % 4 === 3) await settled(rule);
      const queries = table(6, 1, () => ({ start: point(), goal: point() }))[0];
      const { results } = await daemon.ok(`/v1/maps/${rule}/batch`, { queries });
      queries.forEach(({ start, goal }, i) => assertCost(results[i].cost, cheapest(costs, rule, start, goal)));
    }
    assert.deepEqual(costsOf(await read(rule)), costs);
  });
}

test('edits sent at once are all kept, also across a crash, and a batch sees one version', async () => {
  await putMap(daemon, 'busy', { grid: ['.'.repeat(61)] });
  const queries = Array(20).fill({ start: [0, 0], goal: [60, 0] });
  const edits = table(60, 1, (x) => patch('busy', [{ at: [x + 1, 0], cost: 2 }]))[0];
  const batches = table(10, 1, () => daemon.ok('/v1/maps/busy/batch', { queries, shape: 'none' }))[0];
  const versions = (await Promise.all(edits)).map((reply) => reply.body.version).sort((a, b) => a - b);
  assert.deepEqual(versions, table(60, 1, (x) => x + 2)[0]);
  for (const { results } of await Promise.all(batches)) assert.equal(new Set(results.map(({ cost }) => cost)).size, 1);

  await daemon.kill();
  const listed = (await daemon.get('/v1/maps?limit=1')).body.items[0];
  assert.deepEqual([listed.id, listed.version, listed.preparation], ['busy', 61, 'unloaded']);
  assert.deepEqual((await read('busy')).grid, [`.${'2'.repeat(60)}`]);
});

test('what GET gives, PUT and /v1/path/find take back, whatever the costs', async () => {
  const costs = table(110, 100, (x, y) => (x === 5 && y ? 0 : (y * 110 + x + 10) / 1000));
  const changes = costs.flatMap((row, y) => row.map((cost, x) => ({ at: [x - 7, y + 3], cost: cost || 'wall' })));
  await putMap(daemon, 'many?diagonal=one_corner', { grid: rowsOf(table(110, 100, () => 1)), origin: [-7, 3], changes });
  await daemon.restart();
  const original = await read('many');
  assert.deepEqual(costsOf(original), costs);
  await putMap(daemon, 'copy', original);
  const copy = await read('copy');
  assert.deepEqual([costsOf(copy), copy.origin, copy.diagonal], [costs, [-7, 3], 'one_corner']);

  const stored = await daemon.ok('/v1/maps/copy/find', { start: [-7, 5], goal: [2, 5] });
  const { grid, legend, diagonal } = copy;
  const carried = await daemon.ok('/v1/path/find', { grid, legend, diagonal, start: [0, 2], goal: [9, 2] });
  assert.deepEqual([stored.path[0], stored.cost], [[-7, 5], carried.cost]);
});

test('the list is paged, newest first', async (context) => {
  const fresh = await startDaemon(context);
  for (const id of ['a', 'b', 'c']) await putMap(fresh, id, door);
  const first = (await fresh.get('/v1/maps?limit=2')).body;
  const second = (await fresh.get(`/v1/maps?limit=2&cursor=${first.next}`)).body;
  assert.deepEqual([...first.items, ...second.items].map(({ id }) => id), ['c', 'b', 'a']);
  assert.equal(second.next, null);
});

test('a small cache unloads maps and skips preparation, and answers stay exact', async (context) => {
  const small = await startDaemon(context, ['--map-cache-mb', '1']);
  const weighted = { grid: Array(450).fill('12'.repeat(225)) };
  await putMap(small, 'first', weighted);
  await putMap(small, 'second', weighted);
  assert.equal((await settled('second', small)).preparation, 'too_large');
  assert.equal((await small.get('/v1/maps')).body.items[1].preparation, 'unloaded');
  const asked = ['first', 'second', 'first', 'second'].map((id) => small.ok(`/v1/maps/${id}/find`, across));
  assert.deepEqual((await Promise.all(asked)).map(({ cost }) => cost), [6, 6, 6, 6]);
  assert.equal((await patch('first', [{ at: [4, 0], cost: 3 }], small)).status, 200);
  assert.equal((await small.ok('/v1/maps/first/find', across)).cost, 8);
});

test('the largest map is stored, edited and loaded again', async () => {
  await putMap(daemon, 'largest', openGround(4096));
  await patch('largest', [{ at: [4094, 4095], cost: 'wall' }]);
  await daemon.restart();
  assert.equal((await daemon.ok('/v1/maps/largest/find', { start: [4093, 4095], goal: [4095, 4095] })).cost, 4);
  await daemon.refused('/v1/maps/wide', { grid: ['.'.repeat(4097)] }, { method: 'PUT', code: 'grid_too_large' });
});
