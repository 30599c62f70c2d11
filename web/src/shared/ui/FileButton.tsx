import { useRef } from "preact/hooks";
import { Button, type ButtonProps } from "./Button";

interface Props extends Omit<ButtonProps, "onClick"> {
  /** The name of the file field behind the button. */
  field: string;
  accept?: string;
  multiple?: boolean;
  /** On a phone, opens the camera in place of the files. */
  capture?: "environment";
  onFiles(files: [File, ...File[]]): void;
}

export function FileButton({ field, accept, multiple, capture, onFiles, ...button }: Props) {
  const picker = useRef<HTMLInputElement>(null);

  function take(input: HTMLInputElement) {
    const [first, ...others] = input.files ?? [];
    // Clear the field, so that picking the same file again after editing it fires a change.
    input.value = "";
    if (first) onFiles([first, ...others]);
  }

  return (
    <>
      <Button {...button} onClick={() => picker.current?.click()} />
      <input
        ref={picker}
        type="file"
        hidden
        accept={accept}
        multiple={multiple}
        capture={capture}
        aria-label={field}
        onChange={(event) => take(event.currentTarget)}
      />
    </>
  );
}
