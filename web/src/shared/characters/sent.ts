/** The character that this phone has sent to the DM. */
import { onDevice } from "../base/storage";
import { token } from "../net/store";
import { tableOf } from "../net/tokens";
import type { Picked } from "./Picker";

export type Sent = Picked & { key: string };

export const storageKey = () =>
  `submission.${document.documentElement.dataset.screen}.${tableOf(token.value)}`;
export const sentCharacter = () => onDevice.read<Sent | null>(storageKey(), null);
