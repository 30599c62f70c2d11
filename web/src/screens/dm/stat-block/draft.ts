import { useSignal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { FieldView, Refused } from "../../../generated/protocol";
import { inTab } from "../../../shared/base/storage";
import { type Document, type Path, withValue } from "../../../shared/forms/document";
import { type Fault, faultOf } from "../../../shared/forms/formContext";

/** Form input that the server does not have yet. It survives closing the dialog, and a reload. */
export function useDraft(name: string, fields: readonly FieldView[]) {
  const key = `draft.${name}`;
  const draft = useSignal(inTab.read<Document | null>(key, null));
  const fault = useSignal<Fault | null>(null);
  const open = useRef(true);
  useLayoutEffect(
    () => () => {
      open.current = false;
    },
    [],
  );

  return {
    draft,
    fault,
    type(base: Document, path: Path, value: unknown) {
      draft.value = withValue(draft.value ?? base, path, value) as Document;
      fault.value = null;
      inTab.write(key, draft.value);
    },
    discard() {
      draft.value = fault.value = null;
      inTab.write(key, null);
    },
    /** Callbacks for `send`. They restore the draft if a queued command is refused later. */
    outcomes(sent: Document) {
      const stored = () => JSON.stringify(inTab.read(key, null));
      return {
        taken: () => void (stored() === JSON.stringify(sent) && inTab.write(key, null)),
        placed(refusal: Refused) {
          if (stored() === "null") inTab.write(key, sent);
          // Only a refusal of the input is shown in the form. Others come with a remedy, such as trying again.
          const inPlace = open.current && (!!refusal.path?.length || refusal.code === "invalid");
          if (inPlace) fault.value = faultOf(refusal, fields);
          return inPlace;
        },
      };
    },
  };
}
