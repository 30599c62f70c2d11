import { FolderOpen } from "lucide";
import { useRef } from "preact/hooks";
import { Button, type ButtonProps } from "../ui/Button";
import { takeFiles } from "./Dropping";

export function ChooseFiles(props: Pick<ButtonProps, "tone" | "children">) {
  const picker = useRef<HTMLInputElement>(null);

  function take(input: HTMLInputElement) {
    takeFiles([...(input.files ?? [])]);
    // The same file, mended, must count as a change when it is picked again.
    input.value = "";
  }

  return (
    <>
      <Button icon={FolderOpen} {...props} onClick={() => picker.current?.click()} />
      <input
        ref={picker}
        type="file"
        hidden
        multiple
        aria-label="Creature files"
        onChange={(event) => take(event.currentTarget)}
      />
    </>
  );
}
