import { effect, signal } from "@preact/signals";
import type { Marks, View } from "../../generated/protocol";
import { ask, type Failure } from "../net/http";
import { lookBackAt } from "../net/pictures";
import { coalesced } from "./coalesce";

const STEP_MS = 1600;

/** Where a replay gets its moments from. */
export interface Recording {
  timeline(): Promise<Marks>;
  view(position: number): Promise<View>;
}

export function storedFight(fight: string): Recording {
  return {
    timeline: () => ask<Marks>("GET", `encounters/${fight}/timeline`),
    async view(position) {
      const view = await ask<View>("GET", `encounters/${fight}?at=${position}`);
      lookBackAt({ encounter: fight, at: position });
      return view;
    },
  };
}

export type Playhead = ReturnType<typeof playhead>;

/**
 * A position in a fight's past. `at` follows the user at once, and `seen` as fast as the server answers.
 * Nothing here reads the live view, so no push can move it.
 */
export function playhead(recording: Recording, from?: number) {
  const timeline = signal<Marks | null>(null);
  const at = signal(0);
  const seen = signal<View | null>(null);
  const playing = signal(false);
  const speed = signal(1);
  const failure = signal("");
  const end = () => timeline.value?.position ?? 0;

  function fail(error: unknown) {
    playing.value = false;
    failure.value = (error as Failure).message;
  }

  const fetchView = coalesced(async (position: number) => {
    try {
      seen.value = await recording.view(position);
      failure.value = "";
    } catch (error) {
      fail(error);
    }
  });

  function move(position: number) {
    at.value = Math.max(0, Math.min(position, end()));
    fetchView(at.value);
  }

  function seek(position: number) {
    playing.value = false;
    move(position);
  }

  async function opening(latest: number): Promise<number> {
    const { turn } = await recording.view(latest);
    return turn.phase === "ended" ? 0 : latest;
  }

  /** Loads the timeline. Called again, it adds what has happened since, or retries after a failure. */
  async function load() {
    try {
      const marks = await recording.timeline();
      const position = timeline.value ? at.value : (from ?? (await opening(marks.position)));
      timeline.value = marks;
      move(position);
    } catch (error) {
      fail(error);
    }
  }

  /** Returns the function that stops the playhead. */
  function start(): () => void {
    load();
    const stop = effect(() => {
      // Each moment gets its full time on the screen, however slowly it arrived.
      if (!playing.value || seen.value?.position !== at.value) return;
      if (at.value >= end()) {
        playing.value = false;
        return;
      }
      const timer = setTimeout(() => move(at.value + 1), STEP_MS / speed.value);
      return () => clearTimeout(timer);
    });
    return () => {
      stop();
      lookBackAt();
    };
  }

  function toggle() {
    if (!playing.value) move(at.value >= end() ? 0 : at.value + 1);
    playing.value = !playing.value;
  }

  function skipTurn(direction: -1 | 1) {
    const starts = timeline.value?.marks.map((mark) => mark.position) ?? [];
    if (direction > 0) seek(starts.find((position) => position > at.value) ?? end());
    else seek(starts.filter((position) => position < at.value).pop() ?? 0);
  }

  return { timeline, at, seen, playing, speed, failure, start, load, seek, toggle, skipTurn };
}
