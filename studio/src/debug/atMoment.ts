// Keeps a method's answer in step with the selected agent and the moment that is shown.
import { useEffect, useMemo, useState } from "preact/hooks";
import { connection } from "../connection";
import { playing, step } from "../state/playback";
import { selectedAgent, serial } from "../state/session";

export interface Answered<Result> {
  answer?: Result;
  error?: unknown;
}

interface Question {
  /** Answers on one topic may stand in for each other while the next is on its way. */
  topic: string;
  params: object;
}

// An exported page holds long answers only now and then, and in between names the last one's step.
async function ask<Result>(method: string, params: object): Promise<Result> {
  const answer = await connection.call<Result | number>(method, params);
  return typeof answer === "number" ? connection.call(method, { ...params, step: answer }) : answer;
}

/** Has one request under way at most, and skips the questions that come and go meanwhile. */
class Asker<Result> {
  private waiting: Question | null = null;
  private busy = false;

  constructor(
    private readonly method: string,
    private readonly restMilliseconds: number,
    private readonly tell: (topic: string, answered: Answered<Result>) => void,
  ) {}

  async want(question: Question): Promise<void> {
    this.waiting = question;
    if (this.busy) return;
    this.busy = true;
    while (this.waiting) {
      const { topic, params } = this.waiting;
      this.waiting = null;
      await ask<Result>(this.method, params).then(
        (answer) => this.tell(topic, { answer }),
        (error) => this.tell(topic, { error }),
      );
      if (playing.peek()) await new Promise((wake) => setTimeout(wake, this.restMilliseconds));
    }
    this.busy = false;
  }
}

/** Text that changes with every step cannot be read, so during play it rests between answers. */
export function useAtMoment<Result>(
  method: string,
  restMilliseconds: number,
  extra: object = {},
): Answered<Result> {
  const [told, setTold] = useState<{ topic?: string } & Answered<Result>>({});
  const asker = useMemo(
    () =>
      new Asker<Result>(method, restMilliseconds, (topic, answered) =>
        setTold({ topic, ...answered }),
      ),
    [method, restMilliseconds],
  );
  const params = { ...extra, agent: selectedAgent.value, step: step.value };
  const topic = JSON.stringify([serial.value, params.agent, extra]);
  const isOpen = connection.link.value === "open";
  useEffect(() => {
    if (isOpen && params.agent !== null) asker.want({ topic, params });
  }, [asker, topic, params.step, isOpen]);
  return told.topic === topic ? told : {};
}
