import { Component, type ReactNode } from "react";

interface Props {
  /** A new one clears the error. */
  attempt: object;
  onThrow: () => void;
  fallback: ReactNode;
  children: ReactNode;
}

interface State {
  attempt?: object;
  hasThrown: boolean;
}

export class ScreenBoundary extends Component<Props, State> {
  override state: State = { hasThrown: false };

  static getDerivedStateFromProps({ attempt }: Props, state: State): State {
    return attempt === state.attempt ? state : { attempt, hasThrown: false };
  }

  static getDerivedStateFromError(): State {
    return { hasThrown: true };
  }

  override componentDidCatch(): void {
    this.props.onThrow();
  }

  override render(): ReactNode {
    return this.state.hasThrown ? this.props.fallback : this.props.children;
  }
}
