import type { Signal } from "@preact/signals";

/** In percent, as the server takes it: `x` and `y` say how much of what is cut off lies left and above. */
export interface Crop {
  x: number;
  y: number;
  zoom: number;
}

export const USUAL_CROP: Crop = { x: 50, y: 25, zoom: 100 };

const SLIDERS = [
  ["zoom", "Zoom", 100, 500],
  ["x", "Left to right", 0, 100],
  ["y", "Top to bottom", 0, 100],
] as const;

interface Props {
  address: string;
  crop: Signal<Crop>;
  /** The browser cannot draw this file. */
  onError(): void;
}

/** Shows the square of a picture that will be kept. It is framed by dragging, or with sliders. */
export function Cropper({ address, crop, onError }: Props) {
  const { x, y, zoom } = crop.value;

  function grab(start: PointerEvent) {
    const frame = start.currentTarget as HTMLElement;
    const { naturalWidth, naturalHeight } = frame.firstElementChild as HTMLImageElement;
    const scale = (frame.clientWidth * zoom) / 100 / Math.min(naturalWidth, naturalHeight);
    const moved = (from: number, by: number, length: number) => {
      const spare = Math.max(1, length * scale - frame.clientWidth);
      return Math.round(Math.max(0, Math.min(100, from - (100 * by) / spare)));
    };
    frame.setPointerCapture(start.pointerId);
    frame.onpointermove = ({ clientX, clientY }) => {
      crop.value = {
        x: moved(x, clientX - start.clientX, naturalWidth),
        y: moved(y, clientY - start.clientY, naturalHeight),
        zoom,
      };
    };
    frame.onlostpointercapture = () => (frame.onpointermove = null);
  }

  const place = `${x}% ${y}%`;
  return (
    <>
      <div class="cropper" onPointerDown={grab}>
        <img
          src={address}
          alt="What will be kept"
          draggable={false}
          style={{ objectPosition: place, transformOrigin: place, transform: `scale(${zoom / 100})` }}
          onError={onError}
        />
      </div>
      <div class="crop-sliders">
        {SLIDERS.map(([name, label, min, max]) => (
          <label key={name}>
            <span>{label}</span>
            <input
              type="range"
              min={min}
              max={max}
              value={crop.value[name]}
              onInput={(event) => (crop.value = { ...crop.value, [name]: Number(event.currentTarget.value) })}
            />
          </label>
        ))}
      </div>
    </>
  );
}
