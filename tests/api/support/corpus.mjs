import { existsSync } from 'node:fs';
import { join } from 'node:path';

/** The path of a file of public test data; `make corpus CORPUS=folder` says where that is. */
export function corpusPath(name) {
  const path = join(process.env.SIASAT_CORPUS ?? '../shared/data', name);
  if (!existsSync(path)) throw new Error(`${path} is missing: pass CORPUS=folder to make`);
  return path;
}
