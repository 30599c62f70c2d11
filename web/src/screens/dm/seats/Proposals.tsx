/** What players ask for their characters. Each notice says what it would do, and stays until it is answered. */
import type { EntryText, ProposalTexts, ProposalView } from "../../../generated/protocol";
import { listed } from "../../../shared/base/words";
import { EntryArticle } from "../../../shared/fight/EntryText";
import { atTable, attempt } from "../../../shared/net/http";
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
  const path = atTable(`proposals/${encodeURIComponent(id)}`);
  const { data, failure } = useFetched<ProposalTexts>(path);
  const answer = (agreed: boolean) => () => attempt("PUT", `${path}/answer`, { agreed });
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
        <Button tone="primary" onClick={answer(true)}>
          Accept
        </Button>
        <Button onClick={answer(false)}>Decline</Button>
      </div>
      {data?.added.map((text) => (
        <Added key={text.name} text={text} />
      ))}
      {failure && <p class="hint">{failure.message}</p>}
    </section>
  );
}

export function Proposals() {
  return (
    <>
      {table.value?.proposals?.map((proposal) => (
        <Proposal key={proposal.id} proposal={proposal} />
      ))}
    </>
  );
}
