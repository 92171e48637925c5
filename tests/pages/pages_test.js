// The pages of `review` and `games report`, as a reader uses them. YUEQI_ENGINE names another program than build/yueqi.
'use strict';
const assert = require('node:assert/strict');
const { execFileSync } = require('node:child_process');
const fs = require('node:fs');
const os = require('node:os');
const path = require('node:path');
const { after, test } = require('node:test');
const { pathToFileURL } = require('node:url');
const { call, load, run, exceptions } = require('../support/browser.js');

const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'yueqi-'));
after(() => fs.rmSync(folder, { recursive: true }));
const engine = path.resolve(process.env.YUEQI_ENGINE ?? path.join(__dirname, '../../build/yueqi'));
const yueqi = (words, input) => execFileSync(engine, [...words.split(' '), '--lang', 'en'], { cwd: folder, input });

// Red hangs a rook with its fourth move.
const shuffle = (rounds) => 'a0a1 a9a8 a1a0 a8a9 '.repeat(rounds);
const short = `[Red "Ann"] [Black "Bo"] h2e2 $3 h9g7 $14 (h7e7 ${`a0a1 (${shuffle(5)}) a9a8 a1a0 a8a9 `.repeat(17)})
  h0g2 i9h9 i0h0 h7i7 h0h6 $5 h9h6 0-1\n\n`;
const long = `[Red "Ann"] [Black "Cy"] h2e2 h9g7 h0g2 i9h9 i0h0 g6g5 h0h6 b9c7 b2d2 a9b9 b0c2 b7a7 e3e4 h7h8 d2d1 h8e8 h6g6
  c6c5 g2e3 h9h7 a0a1 a6a5 d1g1 c7d5 g6g5 d5e3 c2e3 c9e7 g5d5 h7h3 e3g4 e8g8 d5d7 a7a8 g4f6 f9e8 d7d3 e8f7 g1g7 a8f8 e4e5
  f8f6 e5e6 f6f4 e6e7 f4e4 d3e3 e4e2 e7f7 g8e8 f7f8 1-0\n\n`;
yueqi('review --depth 3 --hash 1 -o short.html', short);
yueqi('review --depth 3 --hash 1 -o club.html', short + long);
yueqi('review --nodes 50 --hash 1 -o star.html', '[Variant "checkers 3"] 1. 3444 9d9c 9495 2. 4445 *');
yueqi('games import - --db club.db', `${short}${long}[Red "Ann"] c3c4 g6g5 1-0\n\n[Black "Ann"] g0e2 h7e7 0-1`);
yueqi('games report --db club.db --player Ann -o report.html');

const sizes = { wide: [1280, 800], narrow: [390, 720] };
async function open(page, size, media = {}) {
  const [width, height] = sizes[size];
  await call('Emulation.setDeviceMetricsOverride', { width, height, deviceScaleFactor: 1, mobile: size === 'narrow' });
  await call('Emulation.setEmulatedMedia', media);
  await load('Page.navigate', { url: 'about:blank' });
  await load('Page.navigate', { url: `${pathToFileURL(folder)}/${page}` });
}

const find = (selector) => `document.querySelector(${JSON.stringify(selector)})`;
const textOf = (selector) => run(`${find(selector)}.textContent`);
const count = (selector) => run(`document.querySelectorAll(${JSON.stringify(selector)}).length`);
const boxOf = (selector) => run(`${find(selector)}.getBoundingClientRect().toJSON()`);
const address = () => run('location.hash');
const board = () => run("[...$('board').querySelectorAll('[data-square]')].map((g) => g.dataset.piece + g.dataset.square).sort().join()");
const goBack = () => run("new Promise((done) => { addEventListener('hashchange', () => done()); history.back(); })");

// Whether a finger at its middle would touch it.
const isInSight = (selector) => run(`(() => {
  const element = ${find(selector)}, { x, y, width, height } = element.getBoundingClientRect();
  return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
})()`);

async function click(selector, times = 1) {
  const { x, y, width, height } = await boxOf(selector);
  for (let clickCount = 1; clickCount <= times; ++clickCount) {
    for (const type of ['mousePressed', 'mouseReleased']) {
      await call('Input.dispatchMouseEvent', { type, x: x + width / 2, y: y + height / 2, button: 'left', clickCount });
    }
  }
}

async function press(key, modifiers = 0) {
  for (const type of ['keyDown', 'keyUp']) await call('Input.dispatchKeyEvent', { type, key, modifiers });
}

function check(name, body) {
  test(name, { timeout: 120_000 }, async () => {
    await body();
    assert.deepEqual(exceptions.splice(0), []);
  });
}

for (const size of Object.keys(sizes)) {
  check(`${size}: the address follows the move, through a reload and Back`, async () => {
    await open('club.html#2/0', size);
    for (let step = 0; step < 4; ++step) await click('#next');
    assert.equal(await address(), '#2/2b');
    const position = await board();
    await load('Page.reload');
    assert.equal(await board(), position);
    await press('End');
    assert.match(await textOf('#heading'), /^26\. f7f8/);
    await goBack();
    assert.equal(await board(), position);
    await open('club.html#2/14', size);
    assert.match(await textOf('#heading'), /^14\. c2e3/);
  });

  check(`${size}: the board and the move are in view, and a click moves no list`, async () => {
    await open('club.html#2/14', size);
    for (const part of ['#board', '#next', '#graph', '#moves [aria-current]']) assert.ok(await isInSight(part), part);
    assert.ok((await boxOf('#board')).height > 300);
    const earlier = '#moves button:nth-of-type(24)';
    const before = await boxOf(earlier);
    await click(earlier, 2);
    assert.equal(await address(), '#2/12b');
    assert.deepEqual(await boxOf(earlier), before);
    for (const page of ['club.html', 'star.html', 'report.html']) {
      await open(page, size);
      assert.ok(await run('document.documentElement.scrollWidth') <= sizes[size][0], page);
    }
  });

  check(`${size}: a side line has a heading, an address and a way back`, async () => {
    await open('short.html#4', size);
    await run(`${find('.better button')}.scrollIntoView({ block: 'nearest' })`);
    await click('.better button');
    const position = await board();
    await load('Page.reload');
    assert.equal(await board(), position);
    assert.match(await textOf('#heading'), /^Better than 4\. h0h6/);
    await click('#leave');
    assert.equal(await address(), '#4');
  });

  check(`${size}: a report steps through its tree, and keeps its place`, async () => {
    await open('report.html', size);
    for (let step = 0; step < 6; ++step) await press('ArrowRight');
    await press('ArrowDown');
    const [place, position] = [await address(), await board()];
    assert.match(place, /^#red\/h2e2-h9g7-h0g2-i9h9-i0h0-(g6g5|h7i7)$/);
    await load('Page.reload');
    assert.equal(await board(), position);
    for (const part of ['#board', '#lists [aria-current]']) assert.ok(await isInSight(part), part);
    await click('#colours button:last-child');
    assert.match(await textOf('#lists .row'), /^1\. g0e2/);
    await goBack();
    assert.equal(await address(), place);
    assert.equal(await board(), position);
  });
}

check('keys go to marks and blunders, with Shift or without', async () => {
  await open('short.html#3b', 'wide');
  await press('b');
  assert.match(await textOf('#heading'), /^4\. h0h6\?\? \(!\?\) Blunder/);
  await press('End');
  await press('p');
  assert.equal(await address(), '#4');
  await press('Home');
  await press('M', 8);
  assert.match(await textOf('#heading'), /Inaccuracy|Mistake|Blunder/);
});

check("a record's signs are shown, and its large variations fold", async () => {
  await open('short.html#1b', 'wide');
  assert.match(await textOf('#moves'), /h2e2.*!!.*h9g7.*\+=/);
  assert.equal(await count('#note details details:not([open])'), 17);
  await open('short.html#1b.300', 'wide');
  assert.ok(await isInSight('#note [aria-current]'));
  assert.equal(await count('#note details details[open]'), 1);
});

check('print has one game, and arrows that start on pieces and match their key', async () => {
  await open('club.html', 'wide', { media: 'print' });
  await run("dispatchEvent(new Event('beforeprint'))");
  assert.equal((await boxOf('#roster')).height, 0);
  assert.equal(await count('#sheet .ghost'), 0);
  const look = (selector) => run(`((style) => style.stroke + style.strokeDasharray)(getComputedStyle(${find(selector)}))`);
  assert.notEqual(await look('#sheet .board .solid .shaft'), await look('#sheet .board .broken .shaft'));
  for (const style of ['.solid', '.broken']) {
    assert.equal(await look(`#sheet .board ${style} .shaft`), await look(`#sheet .key ${style} .shaft`));
  }
});

check('checkers has a light chart in the dark, and a number for each move', async () => {
  await open('star.html#1b', 'wide', { features: [{ name: 'prefers-color-scheme', value: 'dark' }] });
  assert.match(await run(`getComputedStyle(${find('#graph rect')}).fill`), /^rgb\(2\d\d, 2\d\d, 2\d\d\)/);
  assert.match(await textOf('#heading'), /^1\.③/);
  await press('ArrowRight');
  assert.match(await textOf('#heading'), /^1\.⑤/);
});
