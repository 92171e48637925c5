// Runs at the start of the threaded build's factory.
if (typeof SharedArrayBuffer === 'undefined') {
  throw new Error("Yueqi's threaded build needs a cross-origin isolated page; the single-threaded one does not");
}
// Imported by a page's Worker, Emscripten would start that Worker's script on each thread, and not its own.
if (ENVIRONMENT_IS_WORKER && !ENVIRONMENT_IS_NODE && !ENVIRONMENT_IS_PTHREAD) {
  Module['mainScriptUrlOrBlob'] ??= new Blob([`var _scriptName; (${Yueqi})();`], { type: 'text/javascript' });
}
