import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { connection } from "../connection";
import { reportError } from "../state/notices";
import { hello } from "../state/session";
import { shortcutGroups } from "../state/shortcuts";
import { Button, Keys } from "../ui";

/** The keys that work now, and the licences of what the page is made of. */
export function Help(): JSX.Element {
  const [licences, setLicences] = useState("");
  const showLicences = (): void => {
    connection
      .file("notices.txt")
      .then((file) => file.text())
      .then(setLicences, reportError);
  };
  return (
    <div class="help">
      <div class="key-groups">
        {shortcutGroups.value.map(({ title, shortcuts }) => (
          <section key={title}>
            <h3>{title}</h3>
            {shortcuts().map(({ keys, does }) => (
              <p key={does}>
                {does}
                <Keys keys={keys} />
              </p>
            ))}
          </section>
        ))}
      </div>
      <footer class="muted">
        Wits {hello.value?.version}
        <Button look="quiet" onClick={showLicences}>
          Licences
        </Button>
      </footer>
      {licences && <textarea class="licences" aria-label="Licences" readOnly value={licences} />}
    </div>
  );
}
