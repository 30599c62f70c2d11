import { useLayoutEffect, useRef } from "preact/hooks";
import { isWithin, type Path } from "./document";
import { type Fault, useForm } from "./formContext";

export const FAULT_ID = "form-fault";

/** The error at this path or, with `below`, anywhere under it. */
export function useFault(path: Path, below = false): Fault | null {
  const { fault } = useForm();
  return fault && isWithin(fault.path, path) && (below || fault.path.length === path.length) ? fault : null;
}

export function FieldError({ fault }: { fault: Fault | null }) {
  const note = useRef<HTMLParagraphElement>(null);
  useLayoutEffect(() => void note.current?.scrollIntoView({ block: "nearest" }), [fault]);
  return (
    fault && (
      <p ref={note} id={FAULT_ID} class="fault" role="alert">
        {fault.message}
      </p>
    )
  );
}
