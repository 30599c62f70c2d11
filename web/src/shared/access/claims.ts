import type { SeatClaimed } from "../../generated/protocol";
import { onDevice } from "../base/storage";
import { token } from "../net/store";
import { randomId, rememberToken, tableOf } from "../net/tokens";

/** A claim is stored until it is answered, so that it can be sent again if the answer is lost. */
interface Claim {
  character: string;
  key: string;
  take_over?: boolean;
}

const storageKey = () => `claim.${tableOf(token.value)}`;

export const openClaim = () => onDevice.read<Claim | null>(storageKey(), null);
export const dropClaim = () => onDevice.write(storageKey(), null);
export const sit = (seat: string) => location.replace(`/player#${seat}`);

export function claimOf(character: string, takeOver: boolean): Claim {
  const earlier = openClaim();
  const claim = {
    character,
    key: earlier?.character === character ? earlier.key : randomId(),
    take_over: takeOver,
  };
  onDevice.write(storageKey(), claim);
  return claim;
}

export function takeSeat(seat: Pick<SeatClaimed, "token">): void {
  rememberToken("player", seat.token);
  dropClaim();
  sit(seat.token);
}
