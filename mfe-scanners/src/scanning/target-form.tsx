import { detectKind } from "@watchpost/contracts/target/detect-kind";
import { TARGET_KINDS, type TargetKind } from "@watchpost/contracts/target/target";
import { Button } from "@watchpost/ui/button";
import { SubmitField } from "@watchpost/ui/submit-field";
import { WithSite } from "@watchpost/ui/with-site";
import { useEffect, useRef, useState, type ReactElement, type ReactNode, type SubmitEvent } from "react";
import type { Scanner } from "./scanners.ts";
import { Suggestion } from "./suggestion.tsx";
import styles from "./target-form.module.css";

type Wording = string | ((text: string) => string);

export interface TargetFormProps {
  field: Omit<Scanner["field"], "hint"> & { hint: Wording };
  button?: Wording;
  /** The kinds that it takes, which decide the demo's samples that it offers. */
  kinds?: readonly TargetKind[];
  initial?: string;
  /** When given, the button is disabled until this accepts the text. */
  canStart?: (text: string) => boolean;
  /** The request that the form last led to. Its error shows until the text is changed. */
  request?: { isPending: boolean; error: Error | null; reset: () => void };
  /** Where the browser posts it before the page's script has arrived. Without this, a press waits for the script. */
  action?: string;
  onStart: (text: string) => void;
  /** Further controls, under the box. */
  children?: ReactNode;
}

/** The box that every scan starts from. It never clears or rewrites what was typed. */
export function TargetForm({ request, canStart, action, onStart, children, ...props }: TargetFormProps): ReactElement {
  const { button = "Start Security Scan", kinds = TARGET_KINDS, initial = "" } = props;
  const { hint, whenEmpty = "Please enter something to scan", ...field } = props.field;
  const [text, setText] = useState(initial);
  const [wasEmpty, setWasEmpty] = useState(false);
  const input = useRef<HTMLInputElement>(null);
  const resolveWording = (wording: Wording): string => (typeof wording === "string" ? wording : wording(text));
  const refusal = request?.error;
  useEffect(() => {
    if (refusal) input.current?.focus();
  }, [refusal]);

  const change = (next: string): void => {
    setText(next);
    setWasEmpty(false);
    if (refusal) request.reset();
  };
  const fill = (next: string): void => {
    change(next);
    input.current?.focus();
  };
  const submit = (event: SubmitEvent): void => {
    event.preventDefault();
    setWasEmpty(!text.trim());
    if (!text.trim()) input.current?.focus();
    else if (!request?.isPending) onStart(text);
  };
  const start = (
    <Button
      type="submit"
      variant="primary"
      size="large"
      busy={request?.isPending}
      disabled={canStart && !canStart(text)}
    >
      {resolveWording(button)}
    </Button>
  );
  const renderSamples = (samples: string[]): ReactElement => (
    <p className={styles.samples}>
      Try:
      {samples
        .filter((sample) => kinds.some((kind) => kind === detectKind(sample)))
        .map((sample) => (
          <button key={sample} type="button" onClick={() => fill(sample)}>
            {sample}
          </button>
        ))}
    </p>
  );

  return (
    <form noValidate method={action ? "post" : "dialog"} action={action} className={styles.form} onSubmit={submit}>
      <SubmitField
        {...field}
        ref={input}
        name="target"
        value={text}
        onChange={(event) => change(event.target.value)}
        hint={resolveWording(hint)}
        error={wasEmpty ? whenEmpty : refusal?.message}
        button={start}
        autoCapitalize="none"
        autoComplete="off"
        autoCorrect="off"
        spellCheck={false}
      />
      <Suggestion error={refusal} onUse={fill} />
      {children}
      <WithSite>{({ demoTargets }) => demoTargets && renderSamples(demoTargets)}</WithSite>
    </form>
  );
}
