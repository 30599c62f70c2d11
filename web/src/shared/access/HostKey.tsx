import { useSignal } from "@preact/signals";
import type { TableLinks } from "../../generated/protocol";
import { type Failure, request } from "../net/http";
import { token } from "../net/store";
import { tableOf } from "../net/tokens";
import { Button } from "../ui/Button";
import { Form } from "../ui/fields";

const DEFAULT_TABLE = "home";
const WRONG_KEY = 401;

/** Recovers a lost or revoked DM link with the host key. The key is never stored. */
export function HostKey() {
  const key = useSignal("");
  const problem = useSignal("");

  async function recover() {
    const table = encodeURIComponent(tableOf(token.value) || DEFAULT_TABLE);
    try {
      const response = await request("POST", `tables/${table}/links`, undefined, {
        secret: key.value.trim(),
      });
      const { tokens }: TableLinks = await response.json();
      location.assign(`/dm#${tokens.dm}`);
    } catch (error) {
      const { status, message } = error as Failure;
      problem.value = status === WRONG_KEY ? "That is not this Roundkeeper's host key." : message;
    }
  }

  return (
    <details class="recovery">
      <summary>Lost the DM link?</summary>
      <Form onSubmit={recover}>
        <p class="hint">
          The terminal prints it each time Roundkeeper starts. Or give the host key: it is in the file{" "}
          <code>host-key</code>, in Roundkeeper's data folder.
        </p>
        <label class="field">
          <span>Host key</span>
          <input
            type="password"
            required
            autocomplete="off"
            value={key.value}
            onInput={(event) => (key.value = event.currentTarget.value)}
          />
        </label>
        {problem.value && (
          <p class="fault" role="alert">
            {problem.value}
          </p>
        )}
        <Button submit tone="primary">
          Open the console
        </Button>
      </Form>
    </details>
  );
}
