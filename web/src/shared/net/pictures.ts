/** Pictures are fetched with the screen's token, which an `img` could not send, and kept as blobs. */
import { type Signal, signal } from "@preact/signals";
import { atTable, type Failure, request } from "./http";

const RETRY_MS = 3000;
const addresses = new Map<string, Signal<string>>();
let moment = "";

/** Names the earlier view that is on screen, whose creatures may be out of sight by now. */
export function lookBackAt(earlier?: { encounter: string; at: number }): void {
  moment = earlier ? `?encounter=${earlier.encounter}&at=${earlier.at}` : "";
}

async function load(id: string, address: Signal<string>): Promise<void> {
  try {
    const response = await request("GET", atTable(`pictures/${id}${moment}`));
    address.value = URL.createObjectURL(await response.blob());
  } catch (failure) {
    // A refused picture is asked for again when it is next drawn, since it may have been revealed.
    const isRefused = [401, 403, 404].includes((failure as Failure).status);
    setTimeout(() => (isRefused ? addresses.delete(id) : load(id, address)), RETRY_MS);
  }
}

/** An address for an `img`: empty until the picture has come, which draws the caller again. */
export function pictureAddress(id: string | undefined): string {
  if (!id) return "";
  let address = addresses.get(id);
  if (!address) {
    address = signal("");
    addresses.set(id, address);
    void load(id, address);
  }
  return address.value;
}
