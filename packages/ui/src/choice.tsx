import { useId, type ReactElement } from "react";
import styles from "./choice.module.css";
import { Icon, type IconName } from "./icon.tsx";
import { VisuallyHidden } from "./layout.tsx";

interface ChoiceProps<Value extends string> {
  legend: string;
  /** The field's name, in a form that the browser may send itself. */
  name?: string;
  /** An option with an icon shows only that, and keeps its label for screen readers and as a tooltip. */
  options: { value: Value; label: string; icon?: IconName }[];
  /** Undefined until one is chosen. */
  value: Value | undefined;
  onChange: (value: Value) => void;
  /** `answers` draws each option apart, so that they read as a choice even when none is chosen. */
  variant?: "answers";
}

/** One of a few, as native radio buttons drawn side by side. */
export function Choice<Value extends string>(props: ChoiceProps<Value>): ReactElement {
  const { legend, name, options, value, onChange, variant } = props;
  const id = useId();
  return (
    <div className={variant ? styles.answers : styles.choice} role="radiogroup" aria-label={legend}>
      {options.map((option) => (
        <label key={option.value} title={option.icon && option.label}>
          <input
            type="radio"
            name={name ?? id}
            value={option.value}
            checked={option.value === value}
            onChange={() => onChange(option.value)}
          />
          {option.icon && <Icon name={option.icon} />}
          {option.icon ? <VisuallyHidden>{option.label}</VisuallyHidden> : option.label}
        </label>
      ))}
    </div>
  );
}
