/**
 * Turns a task that reports its progress into a loop over that progress, and last over its result.
 *
 * A loop that falls behind skips to the newest value. It ends quietly when `signal` aborts, and the
 * task is aborted when the loop is left.
 */
export async function* newestValues<T>(
  signal: AbortSignal | undefined,
  run: (report: (value: T) => void, signal: AbortSignal) => Promise<T>,
): AsyncGenerator<T, void> {
  if (signal?.aborted) return;
  const task = new AbortController();
  const abort = (): void => task.abort();
  const state: { newest?: T; isDone?: true; wake?: () => void } = {};
  const report = (value: T): void => {
    state.newest = value;
    state.wake?.();
  };
  const finish = (): void => {
    state.isDone = true;
    state.wake?.();
  };
  const result = run(report, task.signal);
  result.then(finish, finish);
  signal?.addEventListener("abort", abort);
  try {
    while (!task.signal.aborted) {
      const { newest } = state;
      if (state.isDone) {
        yield await result;
        return;
      }
      if (newest === undefined) {
        await new Promise<void>((resolve) => (state.wake = resolve));
      } else {
        delete state.newest;
        yield newest;
      }
    }
  } finally {
    signal?.removeEventListener("abort", abort);
    abort();
  }
}
