// Raw connections to a daemon of the test's own, for what fetch() will not send.
import { once } from 'node:events';
import { connect, createServer } from 'node:net';

/** `whenClosed` resolves to all that was received. */
export async function openSocket({ port }) {
  const socket = connect(port, '127.0.0.1');
  await once(socket, 'connect');
  let received = '';
  socket.on('data', (bytes) => (received += bytes)).on('error', () => {});
  return Object.assign(socket, { whenClosed: new Promise((done) => socket.on('close', () => done(received))) });
}

/** Sends these bytes and returns all that comes back before the daemon closes the connection. */
export async function exchangeRaw(daemon, bytes) {
  const socket = await openSocket(daemon);
  socket.write(bytes);
  return socket.whenClosed;
}

export function rawPost(path, body) {
  const text = JSON.stringify(body);
  return `POST ${path} HTTP/1.1\r\nHost: localhost\r\nContent-Length: ${text.length}\r\n\r\n${text}`;
}

export async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await new Promise((done) => server.close(done));
  return port;
}
