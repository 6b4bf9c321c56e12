import { useHost } from "@watchpost/host";
import type { ReactElement } from "react";
import { Button } from "./button.tsx";
import styles from "./copy.module.css";

/** Gives a function that copies text, and says whether that worked. */
export function useCopy(): (text: string, copied: string) => void {
  const { toast } = useHost();
  return (text, copied) => {
    // There is no clipboard at all on a page that is served over plain HTTP.
    Promise.resolve()
      .then(() => navigator.clipboard.writeText(text))
      .then(
        () => toast({ tone: "success", title: copied }),
        () =>
          toast({
            tone: "error",
            title: "Could not copy",
            description: "Your browser did not allow it. Select the text and copy it yourself.",
          }),
      );
  };
}

export function CopyBlock({ label, value }: { label: string; value: string }): ReactElement {
  const copy = useCopy();
  return (
    <div className={styles.block}>
      <div className={styles.caption}>
        <span>{label}</span>
        <Button
          variant="quiet"
          size="small"
          icon="copy"
          aria-label={`Copy: ${label}`}
          onClick={() => copy(value, "Copied")}
        >
          Copy
        </Button>
      </div>
      <pre>{value}</pre>
    </div>
  );
}
