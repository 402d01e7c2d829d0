// A typed client. `siasat.d.ts` is made from openapi.yaml by openapi-typescript.
import createClient from 'openapi-fetch';
import type { paths } from './siasat.js';

const siasat = createClient<paths>({ baseUrl: process.argv[2] ?? 'http://localhost:8080' });

const route = await siasat.POST('/v1/path/find', {
  body: { grid: ['..#.', '..#.', '....'], start: [0, 0], goal: [3, 0] },
});
if (route.error) throw new Error(route.error.detail);
console.log(`The path costs ${route.data.cost}.`);

const created = await siasat.POST('/v1/games', {
  body: { game: 'morris', seats: [{ name: 'Ana' }, { bot: { level: 4 } }] },
});
if (created.error) throw new Error(created.error.detail);
const { id, ply, seat_tokens: [token] } = created.data;

const moved = await siasat.POST('/v1/games/{id}/moves', {
  params: { path: { id }, header: { 'Seat-Token': token ?? '' } },
  body: { ply, move: 'd6' },
});
if (moved.error) throw new Error(moved.error.detail);
console.log(`The bot answers d6 with ${moved.data.moves.at(-1)?.move}.`);
