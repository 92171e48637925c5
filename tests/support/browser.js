// One tab of headless Chromium, for as long as the test file that requires this runs. CHROMIUM names the browser if it
// is not `chromium` on the path.
'use strict';
const assert = require('node:assert/strict');
const { spawn } = require('node:child_process');
const { once } = require('node:events');
const fs = require('node:fs');
const os = require('node:os');
const path = require('node:path');
const { after } = require('node:test');

const profile = fs.mkdtempSync(path.join(os.tmpdir(), 'yueqi-'));
const browser = spawn(
  process.env.CHROMIUM ?? 'chromium',
  ['--headless', '--disable-gpu', '--disable-quic', '--no-first-run', '--disable-background-networking',
    '--disable-component-update', '--disable-sync', '--no-proxy-server', '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
    '--remote-debugging-pipe', `--user-data-dir=${profile}`, ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []), 'about:blank'],
  { stdio: ['ignore', 'ignore', 'ignore', 'pipe', 'pipe'] },
);

// Chromium's DevTools protocol: JSON messages that end in a zero.
const awaited = new Map();
let unread = '';
let lastId = 0;
browser.stdio[4].setEncoding('utf8').on('data', (text) => {
  const messages = (unread + text).split('\0');
  unread = messages.pop();
  for (const message of messages.map((json) => JSON.parse(json))) awaited.get(message.id ?? message.method)?.(message);
});
async function send(method, params, sessionId) {
  browser.stdio[3].write(`${JSON.stringify({ id: ++lastId, method, params, sessionId })}\0`);
  const { result, error } = await new Promise((resolve) => awaited.set(lastId, resolve));
  assert.equal(error, undefined);
  return result;
}

const session = (async () => {
  const { targetId } = await send('Target.createTarget', { url: 'about:blank' });
  const { sessionId } = await send('Target.attachToTarget', { targetId, flatten: true });
  for (const domain of ['Page', 'Runtime']) await send(`${domain}.enable`, {}, sessionId);
  return sessionId;
})();

const call = async (method, params = {}) => send(method, params, await session);

// Makes the call, and waits for the page that it brings.
async function load(method, params) {
  await session;
  const loaded = new Promise((resolve) => awaited.set('Page.loadEventFired', resolve));
  await call(method, params);
  await loaded;
}

// Evaluates a script in the page.
async function run(expression) {
  const { result, exceptionDetails } = await call('Runtime.evaluate', { expression, awaitPromise: true, returnByValue: true });
  return exceptionDetails?.exception.description ?? result.value;
}

// What the pages' own scripts have thrown.
const exceptions = [];
awaited.set('Runtime.exceptionThrown', ({ params }) => exceptions.push(params.exceptionDetails.exception?.description));

after(async () => {
  send('Browser.close');
  await once(browser, 'exit');
  fs.rmSync(profile, { recursive: true, maxRetries: 5 });
});

module.exports = { call, load, run, exceptions };
