// An engine in a worker of its own, which answers calls in their order.

import type { Payload } from "../payload.ts";
import type { Calls, Checked, Files } from "./calls.ts";
import type { Reply } from "./worker.ts";

/** Its message is for the author. */
export class Refusal extends Error {}
/** Nobody waits for the answer any more. */
export class Cancelled extends Error {}

export class Engine {
  #payload: Payload;
  #worker: Worker | null = null;
  #waiting: { resolve(answer: string): void; reject(error: Error): void }[] = [];

  constructor(payload: Payload) {
    this.#payload = payload;
  }

  get isRunning() {
    return this.#worker !== null;
  }

  async call<Name extends keyof Calls>(
    name: Name,
    request: Calls[Name][0],
  ): Promise<Calls[Name][1]> {
    this.#worker ??= this.#start();
    // JSON would spell half a surrogate pair as an escape that the engine cannot read.
    const whole = (_: string, value: unknown) =>
      typeof value === "string" ? value.toWellFormed() : value;
    this.#worker.postMessage([name, JSON.stringify(request, whole)]);
    return JSON.parse(
      await new Promise((resolve, reject) => this.#waiting.push({ resolve, reject })),
    );
  }

  /** Ends the work in progress, if there is any. The next call starts a new worker. */
  cancel() {
    if (this.#waiting.length > 0) this.#stop();
  }

  #stop() {
    this.#worker?.terminate();
    this.#worker = null;
    for (const { reject } of this.#waiting.splice(0)) reject(new Cancelled());
  }

  #start() {
    const worker = new Worker(this.#payload.worker);
    worker.postMessage(this.#payload.module);
    worker.addEventListener("message", ({ data }: MessageEvent<Reply>) => {
      if (worker !== this.#worker) return;
      const caller = this.#waiting.shift();
      if ("answer" in data) return caller?.resolve(data.answer);
      caller?.reject(
        new Refusal("refusal" in data ? data.refusal : `the engine stopped (${data.crash})`),
      );
      if ("crash" in data) this.#stop();
    });
    return worker;
  }
}

/** The engine that knows the open project. Every call speaks of the files as they are now. */
export class Desk {
  #engine: Engine;
  #files: () => Files;
  #last: { files: Files; checked: Promise<Checked> } | null = null;

  constructor(payload: Payload, files: () => Files) {
    this.#engine = new Engine(payload);
    this.#files = files;
  }

  check() {
    const files = this.#files();
    if (this.#last?.files !== files || !this.#engine.isRunning) {
      const checked = this.#engine.call("check", { files, isNew: this.#last === null });
      this.#last = { files, checked };
    }
    return this.#last.checked;
  }

  async call<Name extends keyof Calls>(name: Name, request: Calls[Name][0]) {
    const [, answer] = await Promise.all([this.check(), this.#engine.call(name, request)]);
    return answer;
  }

  /** As `call`, for an answer that is of no use once the files have changed. */
  async callFresh<Name extends keyof Calls>(name: Name, request: Calls[Name][0]) {
    const files = this.#files();
    const answer = await this.call(name, request);
    if (files !== this.#files()) throw new Cancelled();
    return answer;
  }

  /** Before another project is opened. */
  forget() {
    this.#engine.cancel();
    this.#last = null;
  }
}

/** Bytes as a call takes them. */
export function asCharacters(bytes: Uint8Array) {
  let text = "";
  for (let at = 0; at < bytes.length; at += 8192) {
    text += String.fromCharCode(...bytes.subarray(at, at + 8192));
  }
  return text;
}
