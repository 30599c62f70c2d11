import type { Created } from "../../generated/protocol";
import { request } from "./http";
import { randomId } from "./tokens";

/** The idempotency key. It changes only after an answer, so that a retry adds no second fight. */
let key = randomId();

/** Posts to a route that adds a fight to the table, and returns the fight's id. */
export async function postFight(path: string, body?: object): Promise<string> {
  const response = await request("POST", path, body, { headers: { "Idempotency-Key": key } });
  const { id }: Created = await response.json();
  key = randomId();
  return id;
}
