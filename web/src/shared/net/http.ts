import type { Refused } from "../../generated/protocol";
import { errorNotice } from "../base/errorNotice";
import { lastControl, markBusy } from "../base/input";
import { encounter, token } from "./store";
import { tableOf } from "./tokens";

export class Failure extends Error {
  /** 0 when the server was not reached. */
  readonly status: number;
  readonly code?: Refused["code"];
  readonly path: Refused["path"];

  constructor(message: string, status: number, { code, path }: Partial<Refused> = {}) {
    super(message);
    this.status = status;
    this.code = code;
    this.path = path;
  }
}

export const atTable = (rest: string) => `tables/${encodeURIComponent(tableOf(token.value))}/${rest}`;
export const atEncounter = (rest: string) => `encounters/${encounter.value}/${rest}`;

export type Query = Record<string, string | number | undefined>;

export function withQuery(path: string, query: Query): string {
  const given = Object.entries(query).filter(([, value]) => value !== undefined && value !== "");
  return given.length ? `${path}?${new URLSearchParams(given as string[][])}` : path;
}

/** A file is sent as it is, since the server works out its encoding. */
export async function request(
  method: string,
  path: string,
  body?: object,
  { secret = token.value, headers = {}, abort = undefined as AbortSignal | undefined } = {},
): Promise<Response> {
  const isFile = body instanceof Blob;
  const response = await fetch(`/api/v1/${path}`, {
    method,
    signal: abort,
    headers: {
      ...headers,
      // A header holds bytes, and a host key may be in any script.
      Authorization: `Bearer ${String.fromCharCode(...new TextEncoder().encode(secret))}`,
      "Content-Type": isFile ? "application/octet-stream" : "application/json",
    },
    body: isFile ? body : JSON.stringify(body),
  }).catch(() => {
    throw new Failure("Roundkeeper cannot be reached. Check the connection, then try again.", 0);
  });
  if (response.ok) return response;
  const said = await response.json().catch(() => ({}));
  throw new Failure(
    said.message ?? `The server answered ${response.status}. Try again.`,
    response.status,
    said,
  );
}

export async function ask<T>(method: string, path: string, body?: object): Promise<T> {
  return (await request(method, path, body)).json();
}

/** Hands over each line of a streamed reply as it comes. */
export async function jsonLines<T>(response: Response, take: (line: T) => void): Promise<void> {
  const reader = (response.body as ReadableStream).pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const lines = (rest + chunk.value).split("\n");
    rest = lines.pop() ?? "";
    for (const line of lines.filter(Boolean)) take(JSON.parse(line));
  }
}

/** Runs a control's request. The control looks busy meanwhile, and a failure is shown beside it. */
export async function attempted<T>(work: () => Promise<T>): Promise<T | null> {
  const cause = lastControl();
  const release = markBusy(cause);
  errorNotice.value = null;
  try {
    return await work();
  } catch (failure) {
    errorNotice.value = { message: (failure as Failure).message, cause, remedies: [] };
    return null;
  } finally {
    release();
  }
}

export function attempt(...parts: Parameters<typeof request>): Promise<Response | null> {
  return attempted(() => request(...parts));
}
