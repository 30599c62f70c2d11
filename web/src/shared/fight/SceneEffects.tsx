import { CloudFog } from "lucide";
import { send } from "../net/outbox";
import { isDm, shown } from "../net/store";
import { Icon } from "../ui/Icon";
import { ConditionChip } from "./vitals";

/** The effects that apply to the whole fight. */
export function SceneEffects() {
  const effects = shown.value?.scene ?? [];
  if (!effects.length) return null;
  return (
    <section class="surroundings" aria-label="The scene">
      <Icon of={CloudFog} />
      {effects.map((effect) => (
        <ConditionChip
          key={effect.id}
          condition={effect}
          onClear={isDm.value ? () => send({ type: "scene", name: effect.id, clear: true }) : undefined}
        />
      ))}
    </section>
  );
}
