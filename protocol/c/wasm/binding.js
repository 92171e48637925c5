// The JavaScript half of binding.cpp, as an Emscripten library. yueqi.d.ts describes what it gives a page.
addToLibrary({
  // A listener's exception must not unwind the engine, so it is thrown again afterwards.
  $tellPage: (name, value) => {
    try {
      Module[name]?.(value);
    } catch (error) {
      queueMicrotask(() => {
        throw error;
      });
    }
  },

  yueqi_page_line__proxy: 'async',
  yueqi_page_line__sig: 'vp',
  yueqi_page_line__deps: ['$tellPage', '$UTF8ToString', 'free', '$sendCommand'],
  yueqi_page_line: (text) => {
    const line = UTF8ToString(text);
    _free(text);
    if (!sendCommand.ended) tellPage(Module['onReceiveStdout'] ? 'onReceiveStdout' : 'read_stdout', line);
  },

  yueqi_page_end__proxy: 'async',
  yueqi_page_end__sig: 'v',
  yueqi_page_end__deps: ['$endEngine'],
  yueqi_page_end: () => endEngine(),

  $endEngine__deps: ['$tellPage', '$sendCommand'],
  // `quit` is for the single-threaded build, where a listener may call terminate() from inside a search.
  $endEngine__postset: `Module['terminate'] = () => { sendCommand('quit'); endEngine(); };`,
  $endEngine: () => {
    if (sendCommand.ended) return;
#if PTHREADS
    clearInterval(sendCommand.keepAlive);
    setTimeout(PThread.terminateAllThreads);
#endif
    sendCommand.ended = true;
    tellPage('onExit', 0);
  },

  $sendCommand__deps: ['$lengthBytesUTF8', '$stringToUTF8', 'malloc', 'free'],
  $sendCommand__postset: `Module['sendCommand'] = Module['send_command'] = sendCommand;`,
  $sendCommand: (line) => {
    if (typeof line !== 'string') throw new TypeError('a command for Yueqi must be a string');
    if (line.includes('\0')) throw new TypeError('a command for Yueqi must not hold a zero character');
    if (sendCommand.ended) return;
#if PTHREADS
    // Node does not wait for Emscripten's threads. With this it waits for `quit`, as it would for a child process.
    if (ENVIRONMENT_IS_NODE) sendCommand.keepAlive ??= setInterval(() => {}, 1e9);
#endif
    const full = 2; // YUEQI_FULL
    const size = lengthBytesUTF8(line) + 1;
    const text = _malloc(size);
    if (text) stringToUTF8(line, text, size);
    const status = text ? _yueqi_page_send(text) : full;
    _free(text);
    if (status === full) throw new RangeError('Yueqi is out of memory, or over 16 MiB of commands are waiting');
  },
});
