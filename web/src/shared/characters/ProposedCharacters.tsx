/** The characters that players have sent. One notice holds them all, since a whole group joins at once. */
import type { ProposalReview, ProposalView } from "../../generated/protocol";
import { counted } from "../base/words";
import { atTable, attempted, request } from "../net/http";
import { table } from "../net/store";
import { useFetched } from "../net/useLoaded";
import { Button } from "../ui/Button";
import { Changes, Preview } from "./Preview";

export function answer(proposals: readonly ProposalView[], agreed: boolean) {
  return attempted(async () => {
    const failures: unknown[] = [];
    for (const { id } of proposals)
      await request("PUT", atTable(`proposals/${id}/answer`), { agreed }).catch((one) => failures.push(one));
    if (failures.length) throw failures[0];
  });
}

function Proposed({ proposal }: { proposal: ProposalView }) {
  const { id, code, character: name, calling, renews, takes_over } = proposal;
  const { data, failure } = useFetched<ProposalReview>(atTable(`proposals/${id}`));
  const draft = data?.draft;
  const brief = [
    ...(draft?.block.figures.slice(0, -1).map(({ label, value }) => `${label} ${value}`) ?? []),
    draft?.warnings && counted(draft.warnings.length, "warning"),
    `phone\u00a0${code}`,
  ];
  return (
    <li class="proposed-character">
      <p>
        <strong>{name}</strong> {renews ? "A new sheet" : calling}
      </p>
      <Button tone="primary" label={`Accept ${name}`} onClick={() => answer([proposal], true)}>
        Accept
      </Button>
      <Button label={`Decline ${name}`} onClick={() => answer([proposal], false)}>
        Decline
      </Button>
      {takes_over && <p class="warning">Another phone plays {name} now, and would lose them.</p>}
      {draft?.changes && <Changes changes={draft.changes} />}
      <details>
        <summary>{brief.filter(Boolean).join(" · ")}</summary>
        {draft ? <Preview draft={draft} /> : <p class="hint">{failure?.message ?? "Opening…"}</p>}
      </details>
    </li>
  );
}

export function ProposedCharacters() {
  const waiting = table.value?.proposals?.filter(({ code }) => code) ?? [];
  // One that would shut another phone out needs a tap of its own.
  const harmless = waiting.filter(({ takes_over }) => !takes_over);
  if (!waiting.length) return null;
  return (
    <section class="notice proposed-characters" aria-label="Characters that wait">
      <div class="row">
        <strong class="grow">
          {waiting.length > 1 ? `${waiting.length} characters wait` : "A character waits"}
        </strong>
        {harmless.length > 1 && (
          <Button tone="primary" onClick={() => answer(harmless, true)}>
            {harmless.length < waiting.length ? `Accept the other ${harmless.length}` : "Accept all"}
          </Button>
        )}
      </div>
      <ul class="stack tight">
        {waiting.map((proposal) => (
          <Proposed key={proposal.id} proposal={proposal} />
        ))}
      </ul>
    </section>
  );
}
