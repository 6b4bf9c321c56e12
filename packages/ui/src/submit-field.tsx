import { useId, type ComponentProps, type ReactElement, type ReactNode } from "react";
import { Icon } from "./icon.tsx";
import styles from "./submit-field.module.css";

interface SubmitFieldProps extends Omit<ComponentProps<"input">, "className" | "id"> {
  label: string;
  hint: ReactNode;
  /** Takes the hint's place, and is read out at once. */
  error: string | undefined;
  button: ReactNode;
}

/** One text box with its form's button beside it. */
export function SubmitField({ label, hint, error, button, ...input }: SubmitFieldProps): ReactElement {
  const id = useId();
  return (
    <div className={styles.field}>
      <label htmlFor={id}>{label}</label>
      <input id={id} aria-describedby={`${id}-note`} aria-invalid={Boolean(error)} {...input} />
      <div id={`${id}-note`} className={styles.note}>
        <p aria-live="polite">{!error && hint}</p>
        {error && (
          <p role="alert" className={styles.error}>
            <Icon name="warn" />
            <span>{error}</span>
          </p>
        )}
      </div>
      {button}
    </div>
  );
}
