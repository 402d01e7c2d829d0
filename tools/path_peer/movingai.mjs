// Reads the maps and scenarios of the Moving AI benchmarks.
import { readFileSync } from 'node:fs';

/** @typedef {{start: number[], goal: number[], length: number}} Scenario */

/** @param {string} path */
const linesOf = (path) => readFileSync(path, 'utf8').split(/\r?\n/).filter(Boolean);

/** The map's rows. @param {string} path */
export function readMap(path) {
  const lines = linesOf(path);
  return lines.slice(lines.indexOf('map') + 1);
}

/** @param {string} path @returns {Scenario[]} */
export function readScenarios(path) {
  return linesOf(path)
    .slice(1)
    .map((line) => {
      const [startX, startY, goalX, goalY, length] = line.trim().split(/\s+/).slice(-5).map(Number);
      return { start: [startX, startY], goal: [goalX, goalY], length };
    });
}

/** The files round their lengths to about six digits. @param {number | null} cost @param {Scenario} scenario */
export const meetsLength = (cost, { length }) =>
  cost !== null && Math.abs(cost - length) <= 1e-6 + 5e-6 * length;
