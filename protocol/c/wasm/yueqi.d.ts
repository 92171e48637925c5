/** Starts an engine. As a plain script, yueqi.js gives this function the global names `Yueqi` and `Pikafish`. */
declare function Yueqi(config?: Yueqi.Config): Promise<Yueqi.Engine>;

declare namespace Yueqi {
  /** These are called on the thread that started the engine, and may also be set on the engine later. */
  interface Listeners {
    /** Gets each line of output, without its newline. It may send commands. */
    onReceiveStdout?: (line: string) => void;
    /** Another name for `onReceiveStdout`, used if that is not set. */
    read_stdout?: (line: string) => void;
    /** Called with 0 after `quit` or `terminate()`. */
    onExit?: (code: number) => void;
  }

  /** The object becomes the engine, so each engine needs its own. */
  interface Config extends Listeners {
    /** The address of `yueqi.wasm`. By default it is beside the script, or beside the Worker that imported it. */
    locateFile?: (name: string, folder: string) => string;
    /** The bytes of `yueqi.wasm`, in place of a download. */
    wasmBinary?: ArrayBuffer | Uint8Array;
    /** Threaded build: the script that its Workers load. */
    mainScriptUrlOrBlob?: string | Blob;
    /** Called with "Running..." and then with "". */
    setStatus?: (text: string) => void;
  }

  /** Files in memory, for the options `EvalFile`, `BookFile` and `TablebasePath`. */
  interface Files {
    writeFile(path: string, bytes: ArrayBufferView | string): void;
    mkdir(path: string): void;
    unlink(path: string): void;
  }

  interface Engine extends Listeners {
    /**
     * Sends a command, or several parted by newlines. The threaded build returns at once; the single-threaded one
     * returns when they are done, searches included. After `quit` it does nothing.
     */
    sendCommand(line: string): void;
    /** Another name for `sendCommand`. */
    send_command(line: string): void;
    /** Ends the engine and its threads at once. No line follows, not even the `bestmove` of a search. */
    terminate(): void;
    FS: Files;
  }
}

export = Yueqi;
export as namespace Yueqi;
