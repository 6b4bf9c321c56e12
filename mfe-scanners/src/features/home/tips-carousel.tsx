import { Button } from "@watchpost/ui/button";
import { Card, Cluster, Section } from "@watchpost/ui/layout";
import { useEffect, useState, type ReactElement } from "react";
import row from "../../scanning/card-row.module.css";
import styles from "./tips-carousel.module.css";
import { TIPS } from "./tips.ts";

const SHOWN = 3;
const ADVANCE_MS = 4000;

export function TipsCarousel(): ReactElement {
  const [first, setFirst] = useState(0);
  const [isPaused, setIsPaused] = useState(() => matchMedia("(prefers-reduced-motion: reduce)").matches);
  const [isPointedAt, setIsPointedAt] = useState(false);

  useEffect(() => {
    const timer =
      isPaused || isPointedAt ? undefined : setInterval(() => setFirst((at) => (at + 1) % TIPS.length), ADVANCE_MS);
    return () => clearInterval(timer);
  }, [isPaused, isPointedAt]);

  const step = (by: number): void => {
    setIsPaused(true);
    setFirst((first + by + TIPS.length) % TIPS.length);
  };
  const controls = (
    <Cluster>
      <Button size="small" icon="back" aria-label="Previous tip" onClick={() => step(-1)} />
      <Button
        size="small"
        icon={isPaused ? "play" : "pause"}
        aria-label={isPaused ? "Play tips" : "Pause tips"}
        onClick={() => setIsPaused(!isPaused)}
      />
      <Button size="small" icon="forward" aria-label="Next tip" onClick={() => step(1)} />
    </Cluster>
  );

  return (
    <Section title="Ten security tips" aside={controls}>
      <div
        className={`${row.row} ${styles.tips}`}
        aria-live={isPaused ? "polite" : "off"}
        onPointerEnter={() => setIsPointedAt(true)}
        onPointerLeave={() => setIsPointedAt(false)}
      >
        {[...TIPS, ...TIPS].slice(first, first + SHOWN).map((tip) => (
          <Card key={tip.title}>
            <div className={row.words}>
              <span className={styles.number}>Tip {TIPS.indexOf(tip) + 1}</span>
              <h3>{tip.title}</h3>
              <p>{tip.text}</p>
            </div>
          </Card>
        ))}
      </div>
    </Section>
  );
}
