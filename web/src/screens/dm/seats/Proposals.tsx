/** What players ask for their characters. Each notice says what it would do, and stays until it is answered. */
import type { EntryText, ProposalReview, ProposalView } from "../../../generated/protocol";
import { listed } from "../../../shared/base/words";
import { answer } from "../../../shared/characters/ProposedCharacters";
import { EntryArticle } from "../../../shared/fight/EntryText";
import { atTable } from "../../../shared/net/http";
import { table } from "../../../shared/net/store";
import { useFetched } from "../../../shared/net/useLoaded";
import { Button } from "../../../shared/ui/Button";

function Added({ text }: { text: EntryText }) {
  const costs = text.facts.filter(([label]) => ["Takes", "Lasts", "Uses"].includes(label));
  return (
    <details>
      <summary>
        <strong>{text.name}</strong> ({[text.subtitle, ...costs.map(([, value]) => value)].join("; ")}).{" "}
        {text.summary.join(" ")} {text.left && "A part is left to the table."}
      </summary>
      <EntryArticle text={{ ...text, summary: [] }} />
    </details>
  );
}

function Proposal({ proposal }: { proposal: ProposalView }) {
  const { id, character, added, removed } = proposal;
  const { data, failure } = useFetched<ProposalReview>(atTable(`proposals/${id}`));
  const asks = [
    added.length && `for ${listed(added, 6)}`,
    removed.length && `to give up ${listed(removed, Infinity)}`,
  ];
  return (
    <section class="notice proposal" aria-label={`Proposal of ${character}`}>
      <strong>
        {character} asks {asks.filter(Boolean).join(", and ")}.
      </strong>
      <div class="row">
        <Button tone="primary" onClick={() => answer([proposal], true)}>
          Accept
        </Button>
        <Button onClick={() => answer([proposal], false)}>Decline</Button>
      </div>
      {data?.added?.map((text) => (
        <Added key={text.name} text={text} />
      ))}
      {failure && <p class="hint">{failure.message}</p>}
    </section>
  );
}

export function Proposals() {
  return (
    <>
      {table.value?.proposals
        ?.filter(({ code }) => !code)
        .map((proposal) => (
          <Proposal key={proposal.id} proposal={proposal} />
        ))}
    </>
  );
}
