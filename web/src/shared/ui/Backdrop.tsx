import { pictureAddress } from "../net/pictures";
import { table } from "../net/store";

/** The fight's picture, behind the whole screen. It is faint enough for any text to be read over it. */
export function Backdrop() {
  const address = pictureAddress(table.value?.backdrop);
  return address ? <img class="backdrop" src={address} alt="" /> : null;
}
