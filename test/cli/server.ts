import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { createServer, type RequestListener, type Server } from 'node:http';
import { createServer as createSecureServer } from 'node:https';
import type { AddressInfo } from 'node:net';
import { afterAll } from 'vitest';

/** A sound for a page to play. */
export const SILENCE = 'data:audio/wav;base64,UklGRiYAAABXQVZFZm10IBAAAAABAAEAQB8AAEAfAAABAAgAZGF0YQIAAACAgA==';

const servers: Server[] = [];
afterAll(() => {
  for (const server of servers) server.close().closeAllConnections();
});

function selfSigned() {
  const request = 'req -x509 -newkey rsa:2048 -nodes -subj /CN=game -days 1 -keyout -';
  const pem = execFileSync('openssl', request.split(' '), { stdio: 'pipe' });
  return { key: pem, cert: pem };
}

/** Serves on a free local port until the file's tests end, and returns the origin. */
export async function listen(handler: RequestListener, scheme: 'http' | 'https' = 'http') {
  const server = scheme === 'http' ? createServer(handler) : createSecureServer(selfSigned(), handler);
  servers.push(server);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return `${scheme}://127.0.0.1:${(server.address() as AddressInfo).port}`;
}

/** Answers with the text under each path. */
export const servePages =
  (pages: Record<string, string>): RequestListener =>
  ({ url }, response) => {
    const type = url.endsWith('.js') ? 'text/javascript' : 'text/html';
    response.writeHead(pages[url] ? 200 : 404, { 'content-type': type }).end(pages[url] ?? 'Not found');
  };
