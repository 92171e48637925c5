// Runs the single-threaded engine off the page's thread: commands in, lines out.
importScripts('../yueqi.js');

const engine = Yueqi({ locateFile: (name) => `../${name}`, onReceiveStdout: (line) => postMessage(line) });
engine.catch((error) => postMessage(`info string error: ${error.message}`));
onmessage = async ({ data }) => (await engine).sendCommand(data);
