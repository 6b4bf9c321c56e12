import type { Grade } from "@watchpost/contracts/grade";
import { VisuallyHidden } from "@watchpost/ui/layout";
import { toneClass, type Tone } from "@watchpost/ui/tone";
import type { ReactElement } from "react";
import styles from "./grade-mark.module.css";

const TONES: Record<Grade, Tone> = { "A+": "good", A: "good", B: "accent", C: "caution", D: "bad", F: "bad" };

interface GradeMarkProps {
  grade: Grade | null;
  /** With a score, the mark is the large one that leads a report. */
  score?: number | null;
}

export function GradeMark({ grade, score }: GradeMarkProps): ReactElement {
  const isLarge = score !== undefined;
  return (
    <span className={`${isLarge ? styles.large : styles.small} ${toneClass(grade ? TONES[grade] : "neutral")}`}>
      {isLarge && (
        <svg viewBox="0 0 100 100" aria-hidden="true">
          <circle className={styles.track} cx="50" cy="50" r="46" />
          {Boolean(score) && (
            <circle className={styles.arc} cx="50" cy="50" r="46" pathLength="100" strokeDasharray={`${score} 100`} />
          )}
        </svg>
      )}
      <VisuallyHidden>{grade ? `Grade ${grade}${isLarge ? `, ${score} out of 100` : ""}` : "No grade"}</VisuallyHidden>
      <b aria-hidden="true">{grade ?? "–"}</b>
      {isLarge && <small aria-hidden="true">{grade ? `${score} / 100` : "No grade"}</small>}
    </span>
  );
}
