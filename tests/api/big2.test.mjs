import assert from 'node:assert/strict';
import { test } from 'node:test';
import { useDaemon } from './support/daemon.mjs';

const daemon = useDaemon();
const PLAY = '/v1/big2/play';
const PASS = '/v1/big2/pass';
const ARRANGE = '/v1/big2/arrange';

const HAND = '4C 4S 5H 7D 8C 9S TD JH QC KD KH AS 2C';
const OPENER = '3D 3S 5H 5S 7C 7D 9S 9H JH QC KD KH 2C';
const ENDING = { hand: '5D 9C KS', opponent_counts: [4, 6, 4] };

/** @param {string[][]} plays */
const spelled = (plays) => plays.map((cards) => cards.join(' '));

/** @param {object} body */
async function arranged(body) {
  const { plays } = await daemon.ok(ARRANGE, body);
  return spelled(plays.map((/** @type {{cards: string[]}} */ play) => play.cards));
}

/** @param {object} body */
const played = async (body) => (await daemon.ok(PLAY, body)).cards.join(' ');

test('greedy arranges the worked examples', async () => {
  assert.deepEqual(await arranged({ hand: '3D 3C 3H 9D 9C 9S KH KS' }), ['3D 3C 9D 9C 9S', 'KH KS', '3H']);
  assert.deepEqual(await arranged({ hand: '7D 7C 7H 7S' }), ['7H 7S', '7D 7C']);
  assert.deepEqual(await arranged({ hand: '7D 7C 7H 7S KD 4S' }), ['4S 7D 7C 7H 7S', 'KD']);
  assert.deepEqual(await arranged({ hand: '7d,7♣,7H', rules: { triples: false } }), ['7D 7C', '7H']);
});

test('fewest finds the split that greedy misses', async () => {
  const hand = '3D 4C 5H 6S 7D 7C 8H 9S TD JC QH QS';
  assert.equal((await arranged({ hand })).length, 4);
  assert.deepEqual(await arranged({ hand, strategy: 'fewest' }), ['7C 8H 9S TD JC', '3D 4C 5H 6S 7D', 'QH QS']);
});

test('a hand with every rank is a dragon', async () => {
  const hand = '3D 4C 5H 6S 7D 8C 9H 10S JD QC KH AS 2D';
  assert.equal((await daemon.ok(ARRANGE, { hand })).dragon, true);
  assert.equal((await daemon.ok(ARRANGE, { hand, rules: { dragon: false } })).dragon, false);
  assert.equal((await daemon.ok(ARRANGE, { hand: HAND })).dragon, false);
  const advice = await daemon.ok(PLAY, { hand, opening: true });
  assert.equal(advice.status, 'dragon');
  assert.match(advice.reason, /the dragon wins at once/);
});

test('the reference strategies open, lead and follow as described', async () => {
  const pairs = { hand: '5D 5S 9C 9H KS', opponent_counts: [4, 6, 4] };
  assert.equal(await played({ hand: OPENER, history: [], strategy: 'greedy' }), '3D 3S');
  assert.equal(await played({ ...pairs, strategy: 'greedy' }), '5D 5S');
  assert.equal(await played({ ...pairs, table: '5H', strategy: 'greedy' }), 'KS');
  assert.equal(await played({ ...pairs, table: '5H', strategy: 'greedy_split' }), '5S');
  assert.equal(await played({ ...pairs, table: '2H', strategy: 'greedy_split' }), '');
});

test('a history and its snapshot give the same legal moves', async () => {
  const told = await daemon.ok(PLAY, { hand: HAND, history: ['3D 3H', 'pass', ['6C', '6S']] });
  const shown = await daemon.ok(PLAY, { hand: HAND, table: '6C 6S', opponent_counts: [11, 13, 11] });
  assert.deepEqual(spelled(told.legal), ['', 'KD KH']);
  assert.deepEqual(shown.legal, told.legal);
});

test('the opening must hold the lowest card unless the rules waive it', async () => {
  const bound = await daemon.ok(PLAY, { hand: OPENER, opening: true });
  assert.deepEqual(spelled(bound.legal), ['3D', '3D 3S']);
  const free = await daemon.ok(PLAY, { hand: OPENER, opening: true, rules: { open_with_lowest: false } });
  assert.equal(free.legal.length, 13 + 5);
});

test('a seat that is locked out has no entry in the history', async () => {
  const history = ['3D', [], '5D', '6D', '7H', '8D'];
  const reply = await daemon.ok(PLAY, {
    hand: '4C 4S 5H 7D 8C 9S TD JH QC KD KH AS',
    history,
    opponent_counts: [11, 13, 11],
    rules: { pass_locks_out: true },
  });
  assert.equal(reply.legal.length, 1 + 8);
});

test('discarded threes are worked out from the hand and the counts', async () => {
  const body = { hand: '4C 4S 5H 7D 8C 9S TD JH QC KD KH', history: ['6D'], rules: { discard_threes: true } };
  assert.equal(await played({ ...body, strategy: 'greedy_split' }), '7D');
  await daemon.ok(PLAY, { ...body, opponent_counts: [13, 13, 10] });
  await daemon.refused(PLAY, { ...body, opponent_counts: [13, 13, 12] });
  await daemon.ok(PLAY, { ...body, discarded: ['3H 3S', [], '3C', '3D'] });
  await daemon.refused(PLAY, { ...body, discarded: ['3H 3S', [], '3D', '3C'] }, { detail: /seat 3 is on turn/ });
  await daemon.refused(PLAY, { ...body, discarded: ['3H 3S', [], [], '3D'] }, { detail: /lacks 3C/ });
  await daemon.refused(PLAY, { ...body, discarded: ['3H 3S', '3S', '3C', '3D'] }, { pointer: '/discarded/1' });
});

test('a refereed deal gives hints that its own moves accept', async () => {
  const rules = { exchange: 2, discard_threes: true, play_until: 'last_out', hand_size: 17, dragon: false };
  const seats = [{ name: 'you' }, { name: 'a', bot: { level: 3 } }, { name: 'b', bot: { strategy: 'greedy' } }];
  let state = (await daemon.post('/v1/games', { game: 'big2', seats, rules, seed: 3 })).body;
  const path = `/v1/games/${state.id}`;
  const headers = { 'Seat-Token': state.seat_tokens[0] };
  state = (await daemon.send('GET', path, { headers })).body;
  while (state.status === 'playing') {
    const hint = (await daemon.send('POST', `${path}/hint`, { headers })).body;
    const body = { ply: state.ply, move: hint.cards.join(' ') || 'pass' };
    const reply = await daemon.send('POST', `${path}/moves`, { headers, body });
    assert.equal(reply.status, 200);
    state = reply.body;
  }
  assert.deepEqual(state.view.seats.map((/** @type {{place: number}} */ seat) => seat.place).sort(), [1, 2, 3]);
});

test('a finished deal is a status, not an error', async () => {
  const over = await daemon.ok(PLAY, { hand: '5D', opponent_counts: [3, 0, 2] });
  assert.deepEqual([over.status, over.legal], ['game_over', []]);
  const on = await daemon.ok(PLAY, { hand: '5D', opponent_counts: [3, 0, 2], rules: { play_until: 'last_out' } });
  assert.deepEqual([on.candidates[0].win_chance, on.candidates[0].expected_place], [0, 2]);
});

test('search repeats itself for a seed and keeps to its budget', async () => {
  const body = { hand: HAND, history: ['3D'], rollouts: 300, seed: 5 };
  const first = await daemon.ok(PLAY, body);
  await daemon.ok(PLAY, { ...ENDING, threads: 2 });
  assert.deepEqual((await daemon.ok(PLAY, body)).candidates, first.candidates);
  assert.deepEqual(first.candidates[0].cards, first.cards);
  assert.ok(first.stats.rollouts > 280 && first.stats.rollouts <= 300);
  const hurried = await daemon.ok(PLAY, { ...body, rollouts: 100000000, time_ms: 5 });
  assert.ok(spelled(hurried.legal).includes(hurried.cards.join(' ')));
});

test('search cashes an unbeatable card before its last one', async () => {
  const reply = await daemon.ok(PLAY, { hand: '4D 2S', opponent_counts: [1, 1, 1], seed: 1 });
  assert.deepEqual([reply.cards, reply.kind, reply.candidates[0].win_chance], [['2S'], 'single', 1]);
});

test('a low level makes mistakes, and says so', async () => {
  const replies = [];
  for (let seed = 0; seed < 12; seed++) replies.push(await daemon.ok(PLAY, { hand: HAND, history: ['3D'], level: 1, seed }));
  const slips = replies.filter((reply) => reply.cards.join() !== reply.candidates[0].cards.join());
  assert.ok(slips.length >= 3);
  for (const slip of slips) assert.match(slip.reason, /makes mistakes/);
});

test('every strategy hands on as many cards as the rules say', async () => {
  for (const strategy of ['search', 'greedy', 'greedy_split', 'random']) {
    const { cards } = await daemon.ok(PASS, { hand: HAND, rules: { exchange: 3 }, strategy, seed: 1 });
    assert.equal(cards.filter((/** @type {string} */ card) => HAND.includes(card)).length, 3);
  }
});

/** @type {[string, object, string, RegExp][]} */
const refusals = [
  [PLAY, {}, '/hand', /required/],
  [PLAY, { hand: '3D 3d', opening: true }, '/hand', /3D appears twice/],
  [PLAY, { ...ENDING, hand: [] }, '/hand', /empty/],
  [PLAY, { ...ENDING, hand: `${HAND} 2S` }, '/hand', /14 cards/],
  [PLAY, { hand: HAND }, '/opponent_counts', /Send history/],
  [PLAY, { ...ENDING, players: 3 }, '/opponent_counts', /needs 2/],
  [PLAY, { ...ENDING, opponent_counts: [4, 14, 4] }, '/opponent_counts/1', /14/],
  [PLAY, { ...ENDING, table: '4D 6D' }, '/table', /not a play/],
  [PLAY, { ...ENDING, table: 'KS' }, '/table', /KS is both/],
  [PLAY, { ...ENDING, table: '4D 4C 4S', rules: { triples: false } }, '/table', /triples/],
  [PLAY, { ...ENDING, played: '9C' }, '/played', /9C is both/],
  [PLAY, { ...ENDING, table_by: 2 }, '/table_by', /needs table/],
  [PLAY, { ...ENDING, table: '4D', table_by: 2, passed_seats: [2] }, '/passed_seats', /Seat 2/],
  [PLAY, { ...ENDING, table: '4D', passed_seats: [0] }, '/passed_seats/0', /seat 0/],
  [PLAY, { ...ENDING, twos_low: true }, '/twos_low', /two_low/],
  [PLAY, { ...ENDING, passed: '4D' }, '/passed', /exchange is 0/],
  [PLAY, { ...ENDING, opening: true }, '/hand', /13 cards dealt/],
  [PLAY, { ...ENDING, strategy: 'greedy', level: 3 }, '/level', /search/],
  [PLAY, { hand: HAND, table: '3D', opponent_counts: [13, 13, 13] }, '/opponent_counts', /Nobody/],
  [PLAY, { hand: HAND, played: '3D 3C', opponent_counts: [13, 13, 12] }, '/played', /only 1/],
  [PLAY, { hand: HAND, opening: true }, '/opening', /3D/],
  [PLAY, { hand: HAND, history: [] }, '/hand', /3D/],
  [PLAY, { hand: HAND, history: ['3D'], table: '3D' }, '/table', /either history/],
  [PLAY, { hand: HAND, history: ['3C'] }, '/history/0', /lowest card dealt, which is 3D/],
  [PLAY, { hand: HAND, history: [[]] }, '/history/0', /cannot pass/],
  [PLAY, { hand: HAND, history: ['3D', '6D', '5D'] }, '/history/2', /5D does not beat 6D/],
  [PLAY, { hand: HAND, history: ['3D', '6D 6C'] }, '/history/1', /play 1 card/],
  [PLAY, { hand: HAND, history: ['3D', '3D'] }, '/history/1', /played already/],
  [PLAY, { hand: HAND, history: ['3D', 'AS'] }, '/history/1', /still in hand/],
  [PLAY, { hand: HAND, history: ['3D', ['1X']] }, '/history/1/0', /not a card/],
  [PLAY, { hand: HAND, history: ['3D', [], [], []] }, '/hand', /holds 12/],
  [PLAY, { hand: HAND, history: ['3D'], opponent_counts: [13, 12, 13] }, '/opponent_counts/1', /holds 13/],
  [PLAY, { hand: OPENER, history: ['4D'], players: 2 }, '/history/0', /3D/],
  [PLAY, { hand: OPENER, opening: true, rules: { discard_threes: true } }, '/hand', /3D 3S/],
  [PLAY, { ...ENDING, rules: { suit_order: 'DDHS' } }, '/rules/suit_order', /once/],
  [PLAY, { ...ENDING, rules: { hand_size: 17 } }, '/rules/hand_size', /two or three/],
  [PLAY, { ...ENDING, rules: { bomb: 'off' } }, '/rules/bomb', /bombs/],
  [PASS, { hand: HAND }, '/rules/exchange', /1, 2 or 3/],
  [PASS, { hand: '3D 4D', rules: { exchange: 1 } }, '/hand', /all 13/],
  [ARRANGE, { hand: '' }, '/hand', /1 to 17/],
];

test('impossible input is named', async () => {
  for (const [path, body, pointer, detail] of refusals) await daemon.refused(path, body, { pointer, detail });
});
