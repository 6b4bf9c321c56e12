import type { Fix, Snippet } from "@watchpost/contracts/report";
import { Choice } from "@watchpost/ui/choice";
import { CopyBlock } from "@watchpost/ui/copy";
import type { ReactElement } from "react";
import styles from "./fix-steps.module.css";

const SERVERS = [
  { value: "nginx", label: "nginx" },
  { value: "apache", label: "Apache" },
  { value: "header", label: "Other" },
] as const;

export type Server = (typeof SERVERS)[number]["value"];

/** One choice serves the whole report, since a site has one server. */
export interface ServerChoice {
  value: Server;
  onChange: (server: Server) => void;
}

export function FixSteps({ fix, server }: { fix: Fix; server: ServerChoice }): ReactElement {
  const formats = new Set(fix.steps.flatMap(({ snippets = [] }) => snippets.map(({ format }) => format)));
  const options = SERVERS.filter(({ value }) => formats.has(value));
  const chosen = options.find(({ value }) => value === server.value)?.value ?? options[0]?.value;
  const isShown = ({ format }: Snippet): boolean => format === chosen || !SERVERS.some(({ value }) => value === format);

  return (
    <div className={styles.fix}>
      <div className={styles.head}>
        <p>
          <b>Who can do it:</b> {fix.who}
        </p>
        {chosen && options.length > 1 && (
          <Choice legend="Your web server" options={options} value={chosen} onChange={server.onChange} />
        )}
      </div>
      <ol className={styles.steps}>
        {fix.steps.map(({ text, snippets = [] }, at) => (
          <li key={at}>
            <p>{text}</p>
            {snippets.filter(isShown).map(({ label, value }) => (
              <CopyBlock key={label} label={label} value={value} />
            ))}
          </li>
        ))}
      </ol>
    </div>
  );
}
