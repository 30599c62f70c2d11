import { table } from "../net/store";

/** Only the stylesheet spaces the groups of digits, so that the hash is copied as one word. */
export function ClosingHash() {
  const groups = table.value?.closing_hash?.match(/.{1,4}/g);
  if (!groups) return null;
  return (
    <section class="closing-hash" aria-label="Closing hash">
      <p class="caption">Closing hash</p>
      <code>
        {groups.map((group, index) => (
          <span key={index}>{group}</span>
        ))}
      </code>
      <p class="hint">Take a photo: it shows later that the DM's audit log was not rewritten.</p>
    </section>
  );
}
