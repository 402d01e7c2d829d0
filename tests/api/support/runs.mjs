import assert from 'node:assert/strict';
import { eventually } from './daemon.mjs';

/** Starts a benchmark run, and returns its path. */
export async function startRun(daemon, order) {
  const { status, body, headers } = await daemon.post('/v1/benchmarks', order);
  assert.equal(status, 202, JSON.stringify(body));
  return headers.get('location');
}

export async function finishedRun(daemon, order) {
  const path = await startRun(daemon, order);
  const ended = await eventually(async () => {
    const { body } = await daemon.get(path);
    return body.ended_at && body;
  }, 'the run to end');
  assert.equal(ended.status, 'finished', ended.error);
  return ended;
}
