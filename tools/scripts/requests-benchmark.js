#!/usr/bin/env node
// Times `yueqi analyse --json` on requests of one node each, so that all of the time is overhead. For Linux.
//   requests-benchmark.js [YUEQI [REQUESTS]]   by default build/yueqi and 100000
'use strict';
const { spawn } = require('node:child_process');
const fs = require('node:fs');
const readline = require('node:readline');

const [program = 'build/yueqi', count = 100_000] = process.argv.slice(2);
const server = spawn(program, ['analyse', '--json'], { stdio: ['pipe', 'pipe', 'inherit'] });
const rows = readline.createInterface({ input: server.stdout })[Symbol.asyncIterator]();
const moves = 'h2e2 h9g7 h0g2 i9h9 i0h0 b9c7 c3c4 g6g5 h0h6 h7i7'.split(' ');

const send = (id) => server.stdin.write(`${JSON.stringify({ id, moves: moves.slice(0, id % (moves.length + 1)), nodes: 1 })}\n`);
const status = (name) => fs.readFileSync(`/proc/${server.pid}/${name}`, 'utf8');
// The kernel counts these two fields in hundredths of a second.
const cpuMilliseconds = () => 10 * status('stat').split(' ').slice(13, 15).reduce((sum, ticks) => sum + Number(ticks), 0);
const megabytes = () => status('status').match(/VmRSS:\s*(\d+)/)[1] / 1024;

async function receive() {
  const { value } = await rows.next();
  if (!value?.includes('"bestmove":"')) throw new Error(`no move in ${value}`);
}

async function main() {
  const trips = [];
  for (let id = 0; id < 1000; ++id) {
    const start = performance.now();
    send(id);
    await receive();
    trips.push(performance.now() - start);
  }
  console.log(`one at a time: median ${trips.sort((a, b) => a - b)[trips.length / 2].toFixed(2)} ms from request to answer`);

  const before = cpuMilliseconds();
  for (let id = 0; id < count; ++id) send(id);
  for (let done = 1; done <= count; ++done) {
    await receive();
    if ([10, 2, 1].some((part) => done === Math.floor(count / part))) console.log(`after ${done} requests: ${megabytes().toFixed(1)} MB`);
  }
  console.log(`all at once: ${((cpuMilliseconds() - before) / count).toFixed(2)} ms of CPU a request`);
}

main().finally(() => server.stdin.end());
