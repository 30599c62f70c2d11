import { atEncounter } from "../../../shared/net/http";
import { pictureAddress } from "../../../shared/net/pictures";
import { table } from "../../../shared/net/store";
import { Section } from "../../../shared/ui/fields";
import { PicturePicker } from "../../../shared/ui/PicturePicker";

export function BackdropPicker() {
  const picture = table.value?.backdrop;
  const address = pictureAddress(picture);
  return (
    <Section title="Backdrop">
      <p class="hint">The table screen shows it, dimmed, once the fight has started.</p>
      <PicturePicker
        path={atEncounter("backdrop")}
        present={!!picture}
        preview={address && <img class="backdrop-preview" src={address} alt="The backdrop" />}
      />
    </Section>
  );
}
