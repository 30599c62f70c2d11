/** A choice that needs a line of explanation. */
export function Offer({ name, about, onClick }: { name: string; about: string; onClick(): void }) {
  return (
    <button type="button" class="weapon" onClick={onClick}>
      <span class="weapon-text">
        <strong>{name}</strong>
        <small>{about}</small>
      </span>
    </button>
  );
}
