// The example page, and the threaded build, in headless Chromium. Run `tools/scripts/package.sh wasm` first.
// YUEQI_SCREENSHOT names a PNG file for the page.
'use strict';
const assert = require('node:assert/strict');
const { once } = require('node:events');
const fs = require('node:fs');
const http = require('node:http');
const path = require('node:path');
const { after, before, test } = require('node:test');
const browser = require('../support/browser.js');

const folder = path.join(__dirname, '../../build-wasm/package');
const types = { '.html': 'text/html', '.js': 'text/javascript', '.wasm': 'application/wasm' };
const isolation = { 'Cross-Origin-Opener-Policy': 'same-origin', 'Cross-Origin-Embedder-Policy': 'require-corp' };
const timeout = 120_000;

// Uses the threaded build as a page written for Pikafish does.
const stoppedSearch = `new Promise(async (resolve, reject) => {
  const onReceiveStdout = (line) => {
    if (line.startsWith('info depth 6 ')) engine.sendCommand('stop');
    if (/^bestmove|error/.test(line)) resolve(line);
  };
  const engine = await Pikafish({ onReceiveStdout, locateFile: (name) => 'threads/' + name }).catch(reject);
  engine?.sendCommand('setoption name Threads value 3\\ngo infinite');
})`;
const madeUp = {
  'threads.html': '<script src="threads/yueqi.js"></script>',
  'threads-worker.js': `importScripts('threads/yueqi.js'); ${stoppedSearch}.then(postMessage, (error) => postMessage(error.message));`,
};

// The package is at /plain and, cross-origin isolated, at /isolated.
const server = http.createServer((request, response) => {
  const [, kind, ...rest] = new URL(request.url, 'http://127.0.0.1').pathname.split('/');
  const file = path.join(folder, ...rest);
  const body = madeUp[rest.join('/')] ?? (types[path.extname(file)] && fs.existsSync(file) && fs.readFileSync(file));
  if (!body) return response.writeHead(404).end();
  response.writeHead(200, { 'Content-Type': types[path.extname(file)], ...(kind === 'isolated' && isolation) }).end(body);
});

// Gives a function that evaluates a script in the page.
async function open(address) {
  await browser.load('Page.navigate', { url: `http://127.0.0.1:${server.address().port}/${address}` });
  return browser.run;
}

before(() => once(server.listen(0, '127.0.0.1'), 'listening'));
after(() => server.close());

test('the example analyses, stops, and reports a bad position', { timeout }, async () => {
  const run = await open('plain/example/index.html');
  const until = (condition) => run(`new Promise(function look(done) { ${condition} ? done() : setTimeout(look, 20, done); })`);
  const status = () => run("byId('status').textContent");
  const analyse = async (fen) => {
    await run(`byId('fen').value = ${JSON.stringify(fen)}; byId('analyse').click()`);
    await until("byId('stop').disabled");
    return status();
  };

  await run("byId('analyse').click()");
  await until("byId('lines').children.length >= 10 || byId('stop').disabled");
  assert.equal(await status(), 'Analysing…');
  await run("byId('stop').click()");
  assert.match(await status(), /^Best move: [a-i]\d[a-i]\d$/);
  if (process.env.YUEQI_SCREENSHOT) {
    fs.writeFileSync(process.env.YUEQI_SCREENSHOT, (await browser.call('Page.captureScreenshot')).data, 'base64');
  }

  assert.match(await analyse('3k5/9/9/9/9/9/9/9/R8/4K4 w'), /^Best move: a1/);
  assert.equal(await analyse('3k5/9/9/9/9/9/9/9/3R5/4K4 b'), 'The game is over.');
  assert.match(await analyse('<b>no</b>'), /^Error: /);
});

test('the threaded build stops, in a page and in a Worker', { timeout }, async () => {
  const run = await open('isolated/threads.html');
  assert.match(await run(stoppedSearch), /^bestmove [a-i]\d/);
  const inWorker = "new Promise((done) => (new Worker('threads-worker.js').onmessage = ({ data }) => done(data)))";
  assert.match(await run(inWorker), /^bestmove [a-i]\d/);
});

test('the threaded build says what a page lacks', { timeout }, async () => {
  const run = await open('plain/threads.html');
  assert.match(await run(stoppedSearch), /needs a cross-origin isolated page/);
});
