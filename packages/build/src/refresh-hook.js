// Runs first in a development shell. Each remote has a hot reload runtime of its own, which loads after React does and
// finds it through this hook. The stand-in that the runtime would make does not remember React. DevTools' own does.
Reflect.set(
  globalThis,
  "__REACT_DEVTOOLS_GLOBAL_HOOK__",
  Reflect.get(globalThis, "__REACT_DEVTOOLS_GLOBAL_HOOK__") ?? {
    renderers: new Map(),
    supportsFiber: true,
    /** @param {object} renderer */
    inject(renderer) {
      return this.renderers.set(this.renderers.size + 1, renderer).size;
    },
    onCommitFiberRoot() {},
  },
);
