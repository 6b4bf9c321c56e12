import {
  useRef,
  useState,
  type ComponentProps,
  type ReactElement,
  type ReactNode,
  type SubmitEvent,
  type SyntheticEvent,
} from "react";
import { Button } from "./button.tsx";
import { describeInvalid, FieldErrorsContext, listFieldErrors, type FieldErrors } from "./field-errors.tsx";
import { Cluster, Stack } from "./layout.tsx";
import { Notice } from "./tone.tsx";
import { useAction } from "./use-action.tsx";

/** Gives the text of one of a form's fields, by its name. */
export type Fields = (name: string) => string;

export interface ActionFormProps {
  submit: string;
  variant?: ComponentProps<typeof Button>["variant"];
  /**
   * An error that it throws is shown, and what was typed stays. Name each field as the operation's body does, and what
   * the server says of it is shown there.
   */
  action: (field: Fields, form: HTMLFormElement) => Promise<unknown>;
  /** Further buttons or links, beside the one that submits. */
  beside?: ReactNode;
  children?: ReactNode;
}

export function Failure({ error }: { error: Error | null }): ReactElement | null {
  if (!error) return null;
  return (
    <div role="alert">
      <Notice tone="bad" icon="warn">
        {error.message}
      </Notice>
    </div>
  );
}

export function ActionForm({ submit, variant = "primary", action, beside, children }: ActionFormProps): ReactElement {
  const form = useRef<HTMLFormElement>(null);
  const [fieldErrors, setFieldErrors] = useState<FieldErrors>({});
  const [formError, setFormError] = useState<Error | null>(null);

  const listControls = (): HTMLInputElement[] => [
    ...(form.current?.querySelectorAll<HTMLInputElement>("input, select, textarea") ?? []),
  ];
  const showErrors = (atFields: [string, string][], atForm: Error | null = null): void => {
    // Of two messages for one field, the first is shown.
    const byName: FieldErrors = Object.fromEntries(atFields.toReversed());
    setFieldErrors(byName);
    setFormError(atForm);
    listControls()
      .find(({ name }) => byName[name])
      ?.focus();
  };
  const { run, isPending } = useAction((error) => {
    const named = listFieldErrors(error);
    const atFields = named.filter(([name]) => form.current?.elements.namedItem(name));
    const isAllAtFields = named.length > 0 && atFields.length === named.length;
    showErrors(atFields, isAllAtFields ? null : error);
  });

  const onSubmit = (event: SubmitEvent<HTMLFormElement>): void => {
    event.preventDefault();
    const element = event.currentTarget;
    const data = new FormData(element);
    const field: Fields = (name) => [data.get(name)].find((value) => typeof value === "string") ?? "";
    showErrors([]);
    run(() => action(field, element));
  };
  // The browser's own bubble names one field at a time, and soon goes.
  const onInvalid = (event: SyntheticEvent): void => {
    const invalid = listControls().filter(({ validationMessage }) => validationMessage);
    if (invalid.some(({ name }) => !name)) return;
    event.preventDefault();
    showErrors(invalid.map((control) => [control.name, describeInvalid(control)]));
  };
  const onChange = ({ target }: SyntheticEvent): void => {
    const name = target instanceof Element && target.getAttribute("name");
    if (name && fieldErrors[name]) setFieldErrors({ ...fieldErrors, [name]: undefined });
  };

  // With that method, a prerendered form sends nothing before its script runs.
  return (
    <form ref={form} method="dialog" onSubmit={onSubmit} onInvalid={onInvalid} onChange={onChange}>
      <Stack>
        <FieldErrorsContext value={fieldErrors}>{children}</FieldErrorsContext>
        <Failure error={formError} />
        <Cluster>
          <Button type="submit" variant={variant} busy={isPending}>
            {submit}
          </Button>
          {beside}
        </Cluster>
      </Stack>
    </form>
  );
}
