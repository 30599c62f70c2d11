import {
  Cog,
  Droplets,
  Eye,
  Flame,
  Ghost,
  HandFist,
  Handshake,
  type IconNode,
  PawPrint,
  Shell,
  Skull,
  Sparkles,
  Sprout,
  Sun,
  Swords,
  Tornado,
} from "lucide";
import type { CombatantView } from "../../generated/protocol";
import { classes, titled } from "../base/words";
import { pictureAddress } from "../net/pictures";
import { Icon } from "./Icon";

/** A combatant's row, a library's row and a character on the join page all have these. */
export type Face = Pick<CombatantView, "name" | "side" | "portrait" | "emblem"> & { defeated?: boolean };

const Dragon: IconNode = [
  ["path", { d: "M3 22c0-5 1-8 3.500-11L3 4l7 3.500L11 2l4 6.500 7 2.500v3h-6l4 4-7-1c-1.500 1-2 3-1 5" }],
  ["path", { d: "m12 11 1 .5" }],
];

const EMBLEMS: Record<Exclude<Face["emblem"], "humanoid">, IconNode> = {
  aberration: Eye,
  beast: PawPrint,
  celestial: Sun,
  construct: Cog,
  dragon: Dragon,
  elemental: Tornado,
  fey: Sparkles,
  fiend: Flame,
  giant: HandFist,
  monstrosity: Shell,
  ooze: Droplets,
  plant: Sprout,
  undead: Ghost,
};

/** A player character has its initial in place of an icon. */
function iconOf({ side, emblem }: Face): IconNode | null {
  if (side === "players") return null;
  if (emblem !== "humanoid") return EMBLEMS[emblem];
  return side === "allies" ? Handshake : Swords;
}

/**
 * A picture or, without one, a token. Each side has a shape as well as a colour.
 * It is as wide as `size` or, with none, as the CSS property `--portrait`, which is 1.7em unless set.
 */
export function Portrait({ of, size }: { of: Face; size?: string }) {
  const address = pictureAddress(of.portrait);
  const icon = of.defeated ? Skull : address ? null : iconOf(of);
  return (
    <span
      class={classes("side portrait", of.side, of.defeated && "fallen")}
      style={size ? { "--portrait": size } : undefined}
      title={titled(of.side)}
      data-emblem={of.emblem}
      data-initial={icon || address ? undefined : [...of.name][0]?.toUpperCase()}
      aria-hidden="true"
    >
      {address && <img src={address} alt="" draggable={false} />}
      {icon && <Icon of={icon} />}
    </span>
  );
}
