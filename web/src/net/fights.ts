import type { Created } from "../generated/protocol";
import { request } from "./http";
import { randomId } from "./tokens";

/** It stays until an answer arrives, so that a second try after a lost one adds no second fight. */
let key = randomId();

/** For every route that adds a fight to the table. Answers its id. */
export async function postFight(path: string, body?: object): Promise<string> {
  const response = await request("POST", path, body, { headers: { "Idempotency-Key": key } });
  const { id }: Created = await response.json();
  key = randomId();
  return id;
}
