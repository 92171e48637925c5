/* Yueqi's C interface: an engine for xiangqi and Chinese checkers that takes and gives the lines of its text protocol
 * (UCI, UCCI or CCP), in UTF-8.
 *
 * A process may hold any number of engines, and they do not affect each other. The library never prints, exits, throws
 * or handles a signal: a bad command is answered by a line, "info string error: ...". Later releases only add to this
 * file. */
#ifndef YUEQI_H
#define YUEQI_H

#if defined(__GNUC__) && !defined(_WIN32)
#define YUEQI_API __attribute__((visibility("default")))
#else
#define YUEQI_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

typedef struct yueqi_engine yueqi_engine;

/* Gets each line of output, without its newline. The text lasts until the callback returns.
 *
 * It is called on threads that the engine started, never on one of yours, and for one engine never twice at once. The
 * engine waits for it, so it should be brief. It may call yueqi_send() and yueqi_destroy(), and must not throw. */
typedef void (*yueqi_line_callback)(void* user, const char* line);

/* What yueqi_send() returns. */
enum {
  YUEQI_OK = 0,
  YUEQI_ENDED = 1,  /* the engine has carried out "quit", or is being destroyed */
  YUEQI_FULL = 2,   /* over 16 MiB of commands would be waiting, or memory has run out; nothing was taken */
  YUEQI_INVALID = 3 /* an argument is NULL */
};

/* Such as "0.9.0". */
YUEQI_API const char* yueqi_version(void);

/* Starts an engine, or returns NULL if the system refuses the memory or a thread. `user` is handed to `on_line`. If
 * `on_line` is NULL, the lines are kept for yueqi_read(). */
YUEQI_API yueqi_engine* yueqi_create(yueqi_line_callback on_line, void* user);

/* Queues a command, or several parted by newlines, and returns at once. Commands are carried out in order, and "stop"
 * and "isready" also during a search. Any thread may call it. */
YUEQI_API int yueqi_send(yueqi_engine* engine, const char* line);

/* The next line of an engine that has no callback. It waits up to `timeout_ms`, or without limit if that is negative.
 * NULL means that none came in time, or that "quit" has ended the output. The text lasts until the next yueqi_read() or
 * yueqi_destroy() of this engine, so read from one thread at a time. */
YUEQI_API const char* yueqi_read(yueqi_engine* engine, int timeout_ms);

/* Carries out the commands that are waiting, with every search cut short, and frees the engine. The callback gets
 * their lines, and is not called after this returns: so do not hold a lock that it needs. From within the callback it
 * returns at once, and the remaining lines are dropped.
 *
 * No other thread may be using the engine, except in the callback. Destroy every engine before the process exits or
 * unloads the library. NULL is ignored. */
YUEQI_API void yueqi_destroy(yueqi_engine* engine);

#ifdef __cplusplus
}
#endif

#endif
