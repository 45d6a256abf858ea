import { useEffect, useState } from "preact/hooks";
import { connection } from "../../connection";

interface Answer<Result> {
  result?: Result;
  error?: unknown;
}

/** What a method says of a run. The last answer stays until the next has come. */
export function useRunAnswer<Result>(method: string, run: number, step?: number): Answer<Result> {
  const [answer, setAnswer] = useState<Answer<Result>>({});
  useEffect(() => {
    let isWanted = true;
    connection.call<Result>(method, { run, step }).then(
      (result) => isWanted && setAnswer({ result }),
      (error) => isWanted && setAnswer({ error }),
    );
    return () => {
      isWanted = false;
    };
  }, [method, run, step]);
  return answer;
}
