import { Button } from "@watchpost/ui/button";
import { Card, Cluster, Muted, Section } from "@watchpost/ui/layout";
import { useEffect, useState, useSyncExternalStore, type ReactElement } from "react";
import row from "../../scanning/card-row.module.css";
import styles from "./carousel.module.css";

const SHOWN = 3;
const ADVANCE_MS = 4000;
const LESS_MOTION = "(prefers-reduced-motion: reduce)";

interface CarouselProps {
  title: string;
  /** What one slide is, for the buttons' names. */
  noun: string;
  note?: string;
  slides: ReactElement[];
}

function followMotionSetting(onChange: () => void): () => void {
  const setting = matchMedia(LESS_MOTION);
  setting.addEventListener("change", onChange);
  return () => setting.removeEventListener("change", onChange);
}

export function Carousel({ title, noun, note, slides }: CarouselProps): ReactElement {
  const [first, setFirst] = useState(0);
  const prefersStillness = useSyncExternalStore(
    followMotionSetting,
    () => matchMedia(LESS_MOTION).matches,
    () => false,
  );
  const [choseToPause, setIsPaused] = useState<boolean>();
  const isPaused = choseToPause ?? prefersStillness;
  const [isPointedAt, setIsPointedAt] = useState(false);
  const count = slides.length;

  useEffect(() => {
    const timer =
      isPaused || isPointedAt ? undefined : setInterval(() => setFirst((at) => (at + 1) % count), ADVANCE_MS);
    return () => clearInterval(timer);
  }, [isPaused, isPointedAt, count]);

  const step = (by: number): void => {
    setIsPaused(true);
    setFirst((first + by + count) % count);
  };
  const controls = count > 1 && (
    <Cluster>
      <Button size="small" icon="back" aria-label={`Previous ${noun}`} onClick={() => step(-1)} />
      <Button
        size="small"
        icon={isPaused ? "play" : "pause"}
        aria-label={`${isPaused ? "Play" : "Pause"} ${noun}s`}
        onClick={() => setIsPaused(!isPaused)}
      />
      <Button size="small" icon="forward" aria-label={`Next ${noun}`} onClick={() => step(1)} />
    </Cluster>
  );

  return (
    <Section title={title} aside={controls}>
      <div
        className={`${row.row} ${styles.tips}`}
        aria-live={isPaused ? "polite" : "off"}
        onPointerEnter={() => setIsPointedAt(true)}
        onPointerLeave={() => setIsPointedAt(false)}
      >
        {[...slides, ...slides].slice(first, first + Math.min(SHOWN, count)).map((slide) => (
          <Card key={slide.key}>{slide}</Card>
        ))}
      </div>
      {note && <Muted>{note}</Muted>}
    </Section>
  );
}
