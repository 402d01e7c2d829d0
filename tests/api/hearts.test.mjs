import assert from 'node:assert/strict';
import { test } from 'node:test';
import { useDaemon } from './support/daemon.mjs';

const daemon = useDaemon();
const PLAY = '/v1/hearts/play';
const PASS = '/v1/hearts/pass';
const DEALT = '2C 7C KC 4D 9D AD 3H 8H QH 2S QS KS AS';
const TURN = { hand: '7C 4D 9D AD 3H 8H QH 3S 4S 9S KS AS', plays: '2C KC AC 5C 5S JS 2S' };
const STRATEGIES = [
  'search',
  'lowest_duck',
  'lowest_high_early',
  'shortest_duck',
  'shortest_high_early',
  'moon',
  'random',
];

test('the worked examples hold', async () => {
  const examples = [
    ['lowest_duck', '3S 4S QS KS AS', '5S 7H 2S', '4S'],
    ['lowest_high_early', '3D 9D AD 3C 4C 5C 6C 7S 8S 9H', '5D', 'AD'],
    ['shortest_duck', '9S 3C 4C 2D 5D 8D', '', '9S'],
  ];
  for (const [strategy, hand, trick, card] of examples) {
    const reply = await daemon.ok(PLAY, { strategy, hand, trick, hearts_broken: true });
    assert.equal(reply.card, card);
    assert.match(reply.reason, new RegExp(card));
  }
});

test('every strategy plays a legal card and passes three of its own', async () => {
  for (const strategy of STRATEGIES) {
    const play = await daemon.ok(PLAY, { ...TURN, strategy });
    assert.deepEqual(play.legal, ['3S', '4S', '9S', 'KS', 'AS']);
    assert.ok(play.legal.includes(play.card));
    const pass = await daemon.ok(PASS, { hand: DEALT, pass_direction: 'across', strategy });
    assert.equal(DEALT.split(' ').filter((card) => pass.cards.includes(card)).length, 3);
  }
});

test('cards are read as people write them', async () => {
  const reply = await daemon.ok(PLAY, { hand: 'q♠, 10h,3S', trick: ['a♠'], strategy: 'Lowest_Duck' });
  assert.deepEqual([reply.card, reply.legal], ['QS', ['3S', 'QS']]);
});

test('a seed fixes the answer', async () => {
  const first = await daemon.ok(PLAY, TURN);
  const again = await daemon.ok(PLAY, { ...TURN, seed: first.seed });
  assert.deepEqual({ ...again, stats: null }, { ...first, stats: null });
});

test('time_ms cuts a long search short, on any number of threads', async () => {
  for (const threads of [1, 2]) {
    const reply = await daemon.ok(PLAY, { ...TURN, rollouts: 1e8, time_ms: 20, threads });
    assert.ok(reply.stats.rollouts < 1e7);
    assert.equal(reply.candidates.length, 5);
  }
});

test('a finished deal is a status, not an error', async () => {
  const ranks = [...'23456789TJQKA'];
  const plays = ranks.flatMap((rank) => [...'CDHS'].map((suit) => rank + suit));
  const reply = await daemon.ok(PLAY, { hand: [], plays });
  assert.deepEqual([reply.status, reply.card, reply.legal], ['deal_over', null, []]);
});

test('impossible input is named, and the daemon serves on', async () => {
  await daemon.refused(PLAY, { hand: ['1X'] }, { pointer: '/hand/0', detail: /not a card/ });
  await daemon.refused(
    PLAY,
    { ...TURN, plays: ['2C', 'KD', 'AC', '5C', '5S', 'JS', '2S'] },
    { code: 'illegal_history', pointer: '/plays/1', detail: /KD does not follow suit.*7C/ },
  );
  await daemon.refused(PASS, { hand: TURN.hand }, { code: 'wrong_count', pointer: '/hand' });
  await daemon.ok(PLAY, TURN);
});
