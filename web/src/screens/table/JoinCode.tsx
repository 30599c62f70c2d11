import { table } from "../../shared/net/store";
import { Qr } from "../../shared/ui/Qr";

/** A spectator is not given the code. */
export function JoinCode({ large }: { large?: boolean }) {
  const link = table.value?.links?.join;
  if (!link) return large ? <p class="join-code large">Waiting for the fight to start</p> : null;
  return (
    <div class={large ? "join-code large" : "join-code"}>
      <Qr text={link} label="QR code to join" />
      <p>{large ? "Scan to join, then tap your character" : "Join"}</p>
    </div>
  );
}
