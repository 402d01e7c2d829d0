// Nothing that was answered is lost: to SIGKILL, to a full disk, or to SIGTERM under load.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { assertProblem, eventually, run, startDaemon } from '../api/support/daemon.mjs';
import { Game, person, pickMove, seededRandom, weakBot } from '../api/support/games.mjs';

const KILLS = 100;
const PLAYERS = 8;
const MOVES_A_LIFE = 500;

async function assertSound(daemon) {
  const { stdout } = await run('sqlite3', [join(daemon.data, 'siasat.db'), 'PRAGMA integrity_check; PRAGMA foreign_key_check']);
  assert.equal(stdout, 'ok\n');
}

/** Plays until the daemon goes away, and notes in `answered` each log that a reply showed. */
async function keepPlaying(daemon, player, answered, onMove) {
  const { child } = daemon;
  try {
    for (let moves = 0; moves < MOVES_A_LIFE && !child.killed; moves++) {
      player.game ??= await Game.create(daemon, { game: 'morris', seats: [person, player.opponent] });
      const { game } = player;
      if (child.killed) return;
      const { status, to_move: [seat], ply, ...state } = await game.state();
      if (status === 'finished') player.game = null;
      if (child.killed || !game.created.seat_tokens[seat]) continue;
      answered.set(game, (await game.move(seat, ply, pickMove(state, player.random))).moves);
      onMove();
    }
  } catch (error) {
    if (!child.killed) throw error;
  }
}

async function endUnderLoad(daemon, end, times) {
  const random = seededRandom(1);
  const players = Array.from({ length: PLAYERS }, (_, i) => ({ random, opponent: i % 4 ? person : weakBot }));
  const answered = new Map();
  for (let life = 0; life < times; life++) {
    await daemon.start();
    let playing;
    await new Promise((onMove, failed) => {
      playing = Promise.all(players.map((player) => keepPlaying(daemon, player, answered, onMove)));
      playing.catch(failed);
    });
    await sleep(random(40));
    await daemon[end]();
    await playing;
  }
  for (const [game, moves] of answered) assert.deepEqual((await game.state()).moves.slice(0, moves.length), moves);
  assert.ok([...answered.values()].flat().length >= times);
  await assertSound(daemon);
}

test(`every answered move survives ${KILLS} SIGKILLs`, async (context) => {
  await endUnderLoad(await startDaemon(context), 'kill', KILLS);
});

test('SIGTERM under load exits 0 and loses nothing', async (context) => {
  await endUnderLoad(await startDaemon(context), 'stop', 10);
});

test('a disk that refuses writes gives a 507, and the daemon recovers by itself', async (context) => {
  const daemon = await startDaemon(context);
  const limitFiles = (size) => run('prlimit', ['--pid', daemon.child.pid, `--fsize=${size}:`]);
  const game = await Game.create(daemon, { game: 'morris', seats: [person, weakBot] });
  const before = await game.move(0, 0, 'd6');

  assert.equal((await limitFiles(1)).status, 0);
  assertProblem(await game.send(0, 2, pickMove(before)), { status: 507, code: 'store_full' });
  await daemon.refused('/v1/benchmarks', { suite: 'match' }, { status: 507 });
  assert.deepEqual(await game.state(0), before);
  assert.equal((await daemon.ok('/v1/morris/best-move', { depth: 2 })).status, 'playing');

  await limitFiles('unlimited');
  assert.equal((await game.move(0, 2, pickMove(before))).ply, 4);
  assert.deepEqual((await daemon.get('/v1/benchmarks')).body.items, []);
  await eventually(() => daemon.log.some((line) => line.includes('store_failure')));
  await assertSound(daemon);
});

test('a store at its size limit gives a 507 until games are deleted', async (context) => {
  const daemon = await startDaemon(context, ['--max-store-mb', '1']);
  const options = { game: 'morris', seats: [person, person], tags: [...'abcdefghijklmnop'].map((tag) => tag.repeat(100)) };
  const ids = [];
  let reply;
  while ((reply = await daemon.post('/v1/games', options)).status === 201 && ids.length < 1000) ids.push(reply.body.id);
  assertProblem(reply, { status: 507, detail: /--max-store-mb/ });
  assert.equal((await daemon.get('/v1/games?limit=1000')).body.items.length, ids.length);
  for (const id of ids.slice(0, 20)) assert.equal((await daemon.send('DELETE', `/v1/games/${id}`)).status, 204);
  await Game.create(daemon, options);
});
