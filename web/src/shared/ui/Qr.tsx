import { useEffect, useState } from "preact/hooks";
import { atTable, request } from "../net/http";
import { connection } from "../net/store";

export function Qr({ text, label }: { text: string; label: string }) {
  const [image, setImage] = useState<{ text: string; address: string } | null>(null);
  const wanted = connection.value === "online" && image?.text !== text;

  useEffect(() => {
    if (!wanted) return;
    let current = true;
    request("POST", atTable("qr"), { text })
      .then((response) => response.blob())
      .then((blob) => current && setImage({ text, address: URL.createObjectURL(blob) }))
      // The image is requested again when the connection returns.
      .catch(() => undefined);
    return () => {
      current = false;
    };
  }, [text, wanted]);

  useEffect(() => () => void (image && URL.revokeObjectURL(image.address)), [image]);

  return <span class="qr">{image?.text === text && <img src={image.address} alt={label} />}</span>;
}
