import { useHost } from "@watchpost/host";
import { Button } from "@watchpost/ui/button";
import { SubmitField } from "@watchpost/ui/submit-field";
import { useRef, useState, type ReactElement, type SubmitEvent } from "react";
import styles from "./target-form.module.css";

interface TargetFormProps {
  field: { label: string; placeholder: string; hint: string | ((text: string) => string) };
  initial?: string;
  /** When given, the button is disabled until this accepts the text. */
  canStart?: (text: string) => boolean;
  /** The request that the form last led to. Its error shows until the text is changed. */
  request?: { isPending: boolean; error: Error | null; reset: () => void };
  onStart: (text: string) => void;
}

/** The box that every scan starts from. It never clears or rewrites what was typed. */
export function TargetForm({
  field: { hint, ...field },
  initial = "",
  canStart,
  request,
  onStart,
}: TargetFormProps): ReactElement {
  const { demoTargets } = useHost().site;
  const [text, setText] = useState(initial);
  const input = useRef<HTMLInputElement>(null);

  const change = (next: string): void => {
    setText(next);
    if (request?.error) request.reset();
  };
  const submit = (event: SubmitEvent): void => {
    event.preventDefault();
    if (!text.trim()) input.current?.focus();
    else if (!request?.isPending) onStart(text);
  };
  const button = (
    <Button
      type="submit"
      variant="primary"
      size="large"
      busy={request?.isPending}
      disabled={canStart && !canStart(text)}
    >
      Start Security Scan
    </Button>
  );

  return (
    <form noValidate onSubmit={submit}>
      <SubmitField
        {...field}
        ref={input}
        value={text}
        onChange={(event) => change(event.target.value)}
        hint={typeof hint === "string" ? hint : hint(text)}
        error={request?.error?.message}
        button={button}
        inputMode="url"
        autoCapitalize="none"
        autoComplete="off"
        spellCheck={false}
      />
      {demoTargets && (
        <p className={styles.samples}>
          Try:
          {demoTargets.map((sample) => (
            <button
              key={sample}
              type="button"
              onClick={() => {
                change(sample);
                input.current?.focus();
              }}
            >
              {sample}
            </button>
          ))}
        </p>
      )}
    </form>
  );
}
