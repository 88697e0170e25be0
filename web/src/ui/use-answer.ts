import { useEffect, useMemo, useState } from "preact/hooks";
import { messageOf } from "./notices.ts";

export interface Answer<T> {
  value?: T;
  error?: string;
}

/** Asks again whenever an input changes. It never gives an answer to earlier inputs. */
export function useAnswer<T>(
  ask: (signal: AbortSignal) => Promise<T>,
  inputs: unknown[],
): Answer<T> {
  const question = useMemo(() => Symbol(), inputs);
  const [answer, setAnswer] = useState<Answer<T> & { question: symbol }>();
  useEffect(() => {
    const controller = new AbortController();
    const settle = (result: Answer<T>): void => {
      if (!controller.signal.aborted) setAnswer({ ...result, question });
    };
    ask(controller.signal).then(
      (value) => settle({ value }),
      (error: unknown) => settle({ error: messageOf(error) }),
    );
    return () => controller.abort();
  }, [question]);
  return answer?.question === question ? answer : {};
}
