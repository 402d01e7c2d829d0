// Deals from DeepMind's OpenSpiel, with the legal cards before each play.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { corpusPath } from '../api/support/corpus.mjs';
import { useDaemon } from '../api/support/daemon.mjs';

/**
 * @typedef {object} Deal
 * @property {'hold' | 'left' | 'across' | 'right'} pass_direction
 * @property {string[]} dealt
 * @property {string[]} passed
 * @property {number} leader
 * @property {string} plays
 * @property {string[]} legal
 * @property {number[]} points
 */

const daemon = useDaemon();
const RANKS = '23456789TJQKA';
const SEATS_ON = { hold: 0, left: 1, across: 2, right: 3 };

/** @type {Deal[]} */
const deals = readFileSync(corpusPath('hearts/deals.jsonl'), 'utf8')
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line));

/** @param {string} text */
const cardsOf = (text) => (text === '-' ? [] : text.split(','));

/** @param {string[]} trick @returns {number} the place of the winning card */
function winnerOf(trick) {
  const strengths = trick.map((card) => (card[1] === trick[0][1] ? RANKS.indexOf(card[0]) : -1));
  return strengths.indexOf(Math.max(...strengths));
}

/** Each turn of a deal, as the player on turn would ask about it. @param {Deal} deal */
function* turnsOf(deal) {
  const plays = cardsOf(deal.plays);
  /** @type {string[][]} */
  const taken = [[], [], [], []];
  let leader = deal.leader;
  for (let ply = 0; ply < plays.length; ply++) {
    const seat = (leader + ply) % 4;
    const passed = cardsOf(deal.passed[seat]);
    const received = cardsOf(deal.passed[(seat + 4 - SEATS_ON[deal.pass_direction]) % 4]);
    const gone = [...passed, ...plays.slice(0, ply)];
    const hand = [...cardsOf(deal.dealt[seat]), ...received].filter((card) => !gone.includes(card));
    const trick = plays.slice(ply - (ply % 4), ply);
    const rules = { queen_breaks_hearts: true };
    const known = { hand, passed, received, pass_direction: deal.pass_direction, rules, rollouts: 16 };
    yield {
      ply,
      seat,
      history: { ...known, plays: plays.slice(0, ply) },
      snapshot: { ...known, trick, taken: taken.map((_, after) => taken[(seat + after) % 4]) },
    };
    if (trick.length === 3) {
      leader = (leader + winnerOf([...trick, plays[ply]])) % 4;
      taken[leader] = [...taken[leader], ...trick, plays[ply]];
    }
  }
}

for (const form of /** @type {const} */ (['history', 'snapshot'])) {
  test(`all 1,352 legal sets match, asked as a ${form}`, async () => {
    let checked = 0;
    for (const deal of deals) {
      for (const turn of turnsOf(deal)) {
        const reply = await daemon.ok('/v1/hearts/play', turn[form]);
        assert.deepEqual([...reply.legal].sort(), cardsOf(deal.legal[turn.ply]).sort());
        assert.ok(reply.legal.includes(reply.card));
        if (turn.ply === 51) assert.equal(reply.candidates[0].expected_points, deal.points[turn.seat]);
        checked++;
      }
    }
    assert.equal(checked, 1352);
  });
}
