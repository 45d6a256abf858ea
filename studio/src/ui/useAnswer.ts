import { useEffect, useState } from "preact/hooks";
import { connection } from "../connection";
import { reportError } from "../state/notices";

/** What a method answers, or null until it has. It is asked again whenever `version` changes. */
export function useAnswer<Result>(method: string, version?: unknown): Result | null {
  const [answer, setAnswer] = useState<Result | null>(null);
  const open = connection.link.value === "open";
  useEffect(() => {
    let wanted = true;
    const keep = (result: Result): void => {
      if (wanted) setAnswer(result);
    };
    if (open) connection.call<Result>(method).then(keep, reportError);
    return () => {
      wanted = false;
    };
  }, [method, version, open]);
  return answer;
}
