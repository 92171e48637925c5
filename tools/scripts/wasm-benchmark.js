#!/usr/bin/env node
// Compares the WebAssembly builds with a native one: speed, start-up and size. Run `package.sh wasm` first.
//   wasm-benchmark.js [NATIVE_ENGINE]   by default build/yueqi
// Speed is per second of processor time, and is compared round by round, since a busy machine's own speed drifts.
'use strict';
const { execFileSync } = require('node:child_process');
const fs = require('node:fs');
const path = require('node:path');
const zlib = require('node:zlib');

const source = (name) => path.join(__dirname, '../..', name);
const rounds = 7;

// The median, and the range.
function summary(values, unit) {
  const sorted = values.map(Math.round).sort((one, other) => one - other);
  return `${sorted[values.length >> 1]}${unit} (${sorted[0]} to ${sorted.at(-1)})`;
}

// In a fresh process: the time from loading the script to `uci`'s first line, then bench once to warm up and once timed.
async function measure(script) {
  const seconds = () => (process.cpuUsage().user + process.cpuUsage().system) / 1e6;
  const [started, spent] = [performance.now(), seconds()];
  const engine = await require(script)();
  const ask = (command, last) =>
    new Promise((resolve) => {
      engine.onReceiveStdout = (line) => last.test(line) && resolve(line);
      engine.sendCommand(command);
    });
  await ask('uci', /^id name/);
  const result = { startup: performance.now() - started, startupWork: 1000 * (seconds() - spent) };
  await ask('bench 10', / nps$/);
  const before = seconds();
  const nodes = parseInt(await ask('bench', / nps$/));
  console.log(JSON.stringify({ ...result, nodes, speed: nodes / (seconds() - before) }));
  engine.sendCommand('quit');
}

function measureNative(engine) {
  const output = execFileSync('sh', ['-c', '"$0" bench && times', engine], { encoding: 'utf8' });
  const times = [...output.matchAll(/(\d+)m([\d.]+)s/g)].map(([, minutes, seconds]) => 60 * minutes + Number(seconds));
  const nodes = Number(output.match(/^(\d+) nodes/m)[1]);
  return { nodes, speed: nodes / (times[2] + times[3]) };
}

function compare(engine) {
  const scripts = ['yueqi.js', 'threads/yueqi.js'].map((name) => source(`build-wasm/package/${name}`));
  const runs = [[], [], []];
  for (let round = 0; round < rounds; ++round) {
    scripts.forEach((script, at) => runs[at].push(JSON.parse(execFileSync(process.execPath, [__filename, '--one', script]))));
    runs[2].push(measureNative(engine));
  }
  const all = (at, field) => runs[at].map((run) => run[field]);
  const data = require(source('tests/embedding/embedded_data.js'));
  console.log(`native: ${runs[2][0].nodes} nodes, ${summary(all(2, 'speed'), ' a second')}`);
  scripts.forEach((script, at) => {
    const bytes = Buffer.concat([script, script.replace(/js$/, 'wasm')].map((file) => fs.readFileSync(file)));
    const shares = all(at, 'speed').map((speed, round) => (100 * speed) / runs[2][round].speed);
    console.log(`${at === 0 ? 'single-threaded' : 'threaded'}: ${runs[at][0].nodes} nodes, ${summary(all(at, 'speed'), ' a second')}`);
    console.log(`  ${summary(shares, '% of native speed')}`);
    console.log(`  first line after ${summary(all(at, 'startup'), ' ms')}; ${summary(all(at, 'startupWork'), ' ms of processor time')}`);
    console.log(`  ${bytes.length} bytes: ${bytes.length - data} more than the networks and vault; ${zlib.gzipSync(bytes).length} gzipped`);
  });
}

if (process.argv[2] === '--one') measure(process.argv[3]);
else compare(path.resolve(process.argv[2] ?? source('build/yueqi')));
