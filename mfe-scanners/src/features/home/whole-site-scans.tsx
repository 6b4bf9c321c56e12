import { useEffect, useRef, useState, type ComponentType, type ReactElement } from "react";
import styles from "./whole-site-scans.module.css";

/** The first page's script has a budget, so this part is fetched only when the visitor scrolls to it. */
export function WholeSiteScans(): ReactElement {
  const place = useRef<HTMLDivElement>(null);
  const [Loaded, setLoaded] = useState<ComponentType>();

  useEffect(() => {
    const observer = new IntersectionObserver((entries) => {
      if (!entries.some(({ isIntersecting }) => isIntersecting)) return;
      // If it fails, the page is whole without it, and it is tried again when its place next comes into view.
      import("./depths-and-sample.tsx").then(
        ({ DepthsAndSample }) => setLoaded(() => DepthsAndSample),
        () => undefined,
      );
    });
    if (place.current) observer.observe(place.current);
    return () => observer.disconnect();
  }, []);

  return Loaded ? <Loaded /> : <div ref={place} className={styles.place} />;
}
