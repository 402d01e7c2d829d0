import { setTimeout as sleep } from 'node:timers/promises';

/** Asks for the endgame tables, which are built in the background, and waits for them.
 * @param {ReturnType<typeof import('./daemon.mjs').useDaemon>} daemon */
export async function awaitEndgameTables(daemon) {
  for (let tries = 0; tries < 2400; tries++) {
    const { stats } = await daemon.ok('/v1/morris/best-move', { depth: 1 });
    if (stats.tablebase_stones >= 4) return;
    await sleep(50);
  }
  throw new Error('the endgame tables were not built');
}
