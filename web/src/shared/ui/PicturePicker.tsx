import { useSignal } from "@preact/signals";
import { Camera, Check, ImagePlus, Trash2 } from "lucide";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { type Failure, request } from "../net/http";
import { Button } from "./Button";
import { type Crop, Cropper, USUAL_CROP } from "./Cropper";
import { FileButton } from "./FileButton";

const FRAMED_TYPES = /^image\/(jpeg|png|webp|gif|avif|bmp)$/;

/** Takes a file that is pasted or dropped anywhere, before the console would import it as creatures. */
function usePastedOrDropped(take: (file: File) => void): void {
  const latest = useRef(take);
  latest.current = take;
  useLayoutEffect(() => {
    function onFiles(event: ClipboardEvent | DragEvent) {
      const data = "clipboardData" in event ? event.clipboardData : event.dataTransfer;
      if (!data?.types.includes("Files")) return;
      event.preventDefault();
      event.stopPropagation();
      if (data.files[0]) latest.current(data.files[0]);
    }

    const names = ["paste", "dragover", "dragleave", "drop"] as const;
    for (const name of names) addEventListener(name, onFiles, true);
    return () => {
      for (const name of names) removeEventListener(name, onFiles, true);
    };
  }, []);
}

interface Props {
  /** The route that takes the file, and removes the picture. */
  path: string;
  query?: Record<string, boolean>;
  /** Whether there is a picture to remove. */
  present: boolean;
  /** The picture as it is now. */
  preview: ComponentChildren;
  /** A portrait is framed before it is sent. */
  framed?: boolean;
  onDone?(): void;
  children?: ComponentChildren;
}

export function PicturePicker({ path, query, present, preview, framed, onDone, children }: Props) {
  const chosen = useSignal<{ file: File; address: string } | null>(null);
  const crop = useSignal(USUAL_CROP);
  const sending = useSignal(false);
  const failure = useSignal("");
  const box = useRef<HTMLDivElement>(null);
  const draft = chosen.value;

  useLayoutEffect(() => {
    if (!draft) return;
    box.current?.querySelector<HTMLElement>(".primary")?.focus();
    return () => URL.revokeObjectURL(draft.address);
  }, [draft]);

  async function send(file?: File, framing?: Crop) {
    if (sending.value) return;
    sending.value = true;
    failure.value = "";
    const given = Object.entries({ ...query, ...framing }).map(([name, value]) => [name, `${value}`]);
    try {
      await request(file ? "PUT" : "DELETE", `${path}?${new URLSearchParams(given)}`, file);
      chosen.value = null;
      onDone?.();
    } catch (error) {
      const { message, status } = error as Failure;
      failure.value = message;
      // After a lost connection the picture stays framed, to be sent again.
      if (status === 400 || status === 413) chosen.value = null;
    }
    sending.value = false;
  }

  /** A file that cannot be framed is sent at once, so that the server says what is wrong with it. */
  function take(file: File) {
    if (sending.value) return;
    failure.value = "";
    crop.value = USUAL_CROP;
    chosen.value =
      framed && FRAMED_TYPES.test(file.type) ? { file, address: URL.createObjectURL(file) } : null;
    if (!chosen.value) send(file);
  }

  usePastedOrDropped(take);
  const hasCamera = framed && matchMedia("(pointer: coarse)").matches;
  const files = {
    accept: "image/*",
    disabled: sending.value,
    onFiles: ([file]: [File, ...File[]]) => take(file),
  };
  return (
    <div ref={box} class="picture-picker stack">
      {draft ? <Cropper address={draft.address} crop={crop} onError={() => send(draft.file)} /> : preview}
      {children}
      {draft ? (
        <div key="framing" class="row">
          <Button icon={Check} tone="primary" onClick={() => send(draft.file, crop.value)}>
            Use this picture
          </Button>
          <Button disabled={sending.value} onClick={() => (chosen.value = null)}>
            Cancel
          </Button>
        </div>
      ) : (
        <div key="choosing" class="row">
          {hasCamera && (
            <FileButton {...files} icon={Camera} field="A photo" capture="environment">
              Take a photo
            </FileButton>
          )}
          <FileButton {...files} icon={ImagePlus} field="A picture file">
            Choose a picture
          </FileButton>
          {present && (
            <Button icon={Trash2} tone="quiet" disabled={sending.value} onClick={() => send()}>
              Remove
            </Button>
          )}
        </div>
      )}
      {failure.value && (
        <p class="warning" role="alert">
          {failure.value}
        </p>
      )}
      <p class="hint" role="status">
        {sending.value
          ? "Sending…"
          : draft
            ? "Drag the picture to frame it."
            : "You can also paste or drop one."}
      </p>
    </div>
  );
}
