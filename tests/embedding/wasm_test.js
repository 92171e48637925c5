// The npm package under Node, as a user installs it. Run `tools/scripts/package.sh wasm` first.
'use strict';
const assert = require('node:assert/strict');
const { execFileSync } = require('node:child_process');
const fs = require('node:fs');
const { createRequire } = require('node:module');
const os = require('node:os');
const path = require('node:path');
const { test } = require('node:test');
const embeddedData = require('./embedded_data.js');

const source = (name) => path.join(__dirname, '../..', name);
const project = fs.mkdtempSync(path.join(os.tmpdir(), 'yueqi-'));
process.on('exit', () => fs.rmSync(project, { recursive: true }));
const archive = fs.readdirSync(source('build-wasm')).find((name) => name.endsWith('.tgz'));
fs.writeFileSync(path.join(project, 'package.json'), '{}');
execFileSync('npm', ['install', '--offline', '--no-audit', '--no-fund', source(`build-wasm/${archive}`)], { cwd: project });
const installed = createRequire(path.join(project, 'app.js'));
const timeout = 120_000;

// ask(commands, last) gives the lines up to the one that starts with `last`.
async function start(context, name, config = {}) {
  let listen = () => {};
  const engine = await installed(name)({ onReceiveStdout: (line) => listen(line), ...config });
  context.after(() => engine.sendCommand('quit'));
  const ask = (commands, last, each = () => {}) =>
    new Promise((resolve) => {
      const lines = [];
      listen = (line) => {
        lines.push(line);
        each(line);
        if (line.startsWith(last)) resolve(lines.join('\n'));
      };
      engine.sendCommand(commands);
    });
  return { engine, ask };
}

for (const name of ['yueqi', 'yueqi/threads']) {
  const check = (title, body) => test(`${name}: ${title}`, { timeout }, body);

  check('bench gives the native signature', async (context) => {
    const { ask } = await start(context, name);
    const signature = fs.readFileSync(source('tests/bench-signature.txt'), 'utf8').trim();
    assert.match(await ask('bench\nisready', 'readyok'), new RegExp(`^${signature} nodes`, 'm'));
  });

  check('the download is within 1 MB of the networks and the vault', () => {
    const size = (...files) => files.reduce((sum, file) => sum + fs.statSync(file).size, 0);
    const script = installed.resolve(name);
    const more = size(script, script.replace(/js$/, 'wasm')) - embeddedData;
    assert.ok(more <= 1e6, `it is ${more} bytes more`);
  });

  check('the manual\'s example runs and ends', () => {
    const example = execFileSync(source('tests/embedding/example.sh'), ['js'], { encoding: 'utf8' });
    fs.writeFileSync(path.join(project, 'example.js'), example.replace("require('yueqi')", `require('${name}')`));
    assert.match(execFileSync(process.execPath, ['example.js'], { cwd: project, encoding: 'utf8', timeout }), /^bestmove a1/m);
  });

  check('the other names, locateFile, setStatus and onExit', async () => {
    const lines = [];
    const located = [];
    const statuses = [];
    const locateFile = (file, folder) => (located.push(file), folder + file);
    let engine;
    const code = await new Promise(async (onExit) => {
      engine = await installed(name)({ locateFile, onExit, setStatus: (text) => statuses.push(text) });
      engine.read_stdout = (line) => lines.push(line);
      for (const command of ['uci', 'quit', 'isready']) engine.send_command(command);
    });
    engine.send_command('isready');
    assert.deepEqual([code, located, statuses[0], lines.at(-1)], [0, ['yueqi.wasm'], 'Running...', 'uciok']);
  });

  check('a module can import it', () => {
    const script = `import Yueqi from '${name}'; (await Yueqi({ onReceiveStdout: console.log })).sendCommand('isready\\nquit');`;
    fs.writeFileSync(path.join(project, 'example.mjs'), script);
    assert.equal(execFileSync(process.execPath, ['example.mjs'], { cwd: project, encoding: 'utf8', timeout }), 'readyok\n');
  });

  check('many commands at once are answered in turn', async (context) => {
    const { ask } = await start(context, name);
    assert.equal((await ask(`${'isready\n'.repeat(50_000)}uci`, 'uciok')).match(/readyok/g).length, 50_000);
    const searches = await ask('setoption batch true\nsetoption name OwnBook value false\ngo depth 7\ngo depth 1\nisready', 'readyok');
    assert.match(searches, /^info depth 7 /m);
  });

  check('bad input is refused, and the engine goes on', async (context) => {
    const { engine, ask } = await start(context, name);
    assert.throws(() => engine.sendCommand(undefined), TypeError);
    assert.throws(() => engine.sendCommand('x'.repeat(17 << 20)), RangeError);
    assert.match(await ask('position startpos moves 炮二平五\nisready', 'readyok'), /error: .*炮二平五/);
    assert.match(await ask('setoption name EvalFile value pikafish.nnue\nisready', 'readyok'), /error: .*pikafish\.nnue/);
    assert.match(await ask('position startpos\ngo depth 3', 'bestmove'), /^bestmove [a-i]\d[a-i]\d/m);
  });

  check('Hash does not wrap, and memory that is refused is an error', async (context) => {
    const { ask } = await start(context, name);
    assert.match(await ask('setoption name Hash value 4096\nisready', 'readyok'), /Hash is now 1024/);
    assert.match(await ask('setoption name Hash value 1023\nisready', 'readyok'), /Hash stays 1024: cannot allocate/);
    assert.match(await ask('setoption name OwnBook value false\ngo depth 5', 'bestmove'), /depth 5 /);
  });

  check('a listener can stop a search without end', async (context) => {
    const { engine, ask } = await start(context, name);
    for (const end of ['stop', 'quit']) {
      const lines = await ask('go infinite', 'bestmove', (line) => line.startsWith('info depth 4 ') && engine.sendCommand(end));
      assert.match(lines, /^bestmove [a-i]\d/m);
    }
  });

  check('terminate() ends a search, the output and the process', () => {
    const script = `require('${name}')({ onExit: (code) => console.log('exit', code) }).then((engine) => {
      engine.onReceiveStdout = (line) => {
        console.log(line.split(' ', 3).join(' '));
        if (line.startsWith('info depth 2 ')) for (const _ of [1, 2]) engine.terminate();
      };
      for (const command of ['setoption name OwnBook value false', 'go infinite']) engine.sendCommand(command);
    });`;
    const output = execFileSync(process.execPath, ['-e', script], { cwd: project, encoding: 'utf8', timeout });
    assert.match(output, /info depth 2\nexit 0\n$/);
  });

  check('wasmBinary stands in for the download', async (context) => {
    const wasmBinary = fs.readFileSync(installed.resolve(name).replace(/js$/, 'wasm'));
    const { ask } = await start(context, name, { wasmBinary, locateFile: () => 'nowhere.wasm' });
    assert.equal(await ask('isready', 'readyok'), 'readyok');
  });

  check('a reply waits for ponderhit', async (context) => {
    const { ask } = await start(context, name);
    assert.doesNotMatch(await ask('go ponder depth 2\nisready', 'readyok'), /bestmove/);
    assert.match(await ask('ponderhit', 'bestmove'), /^bestmove [a-i]\d/m);
  });

  check('the mate solver, the vault and Chinese checkers', async (context) => {
    const { ask } = await start(context, name);
    assert.match(await ask('vault\nisready', 'readyok'), /^vault h2e2 /m);
    assert.match(await ask('fen 3k5/9/9/9/9/9/9/9/R8/4K4 w\ngo mate 1', 'bestmove'), /score mate 1 /);
    for (const armies of [2, 3, 6]) {
      assert.match(await ask(`variant checkers ${armies}\ngo depth 3`, 'bestmove'), /^info depth 3 [^]*^bestmove \w/m);
    }
  });

  check('networks, vaults and endgame tables come as bytes', async (context) => {
    const { engine, ask } = await start(context, name);
    const formats = source('tests/fixtures/formats');
    const copy = (ending, target) => {
      const file = fs.readdirSync(formats, { recursive: true }).sort().find((found) => found.endsWith(ending));
      engine.FS.writeFile(target ?? `/tables/${path.basename(file)}`, fs.readFileSync(path.join(formats, file)));
    };
    engine.FS.mkdir('/tables');
    copy('.yqnn', '/old.yqnn');
    copy('.vault', '/old.vault');
    copy('.yqtb');
    const options = ['EvalFile value /old.yqnn', 'BookFile value /old.vault', 'TablebasePath value /tables'];
    const lines = await ask(`${options.map((option) => `setoption name ${option}\n`).join('')}go depth 3`, 'bestmove');
    assert.doesNotMatch(lines, /error|left out/);
    assert.match(lines, /found 1 endgame table/);
    engine.FS.writeFile('/book.obk', 'SQLite format 3\0');
    assert.match(await ask('setoption name BookFile value /book.obk\nisready', 'readyok'), /reads no \.obk/);
  });
}

test('the single-threaded build has one thread', { timeout }, async (context) => {
  const { ask } = await start(context, 'yueqi');
  assert.match(await ask('setoption name Threads value 8\nisready', 'readyok'), /Threads is now 1/);
});

test('the threaded build searches on several, and answers meanwhile', { timeout }, async (context) => {
  const { ask } = await start(context, 'yueqi/threads');
  assert.doesNotMatch(await ask('setoption name Threads value 4\ngo infinite', 'info depth 8'), /error/);
  assert.doesNotMatch(await ask('isready', 'readyok'), /bestmove/);
  assert.match(await ask('stop', 'bestmove'), /^bestmove [a-i]\d/m);
});
