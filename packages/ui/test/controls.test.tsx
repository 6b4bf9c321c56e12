import { jest } from "@jest/globals";
import { render, screen, waitFor } from "@testing-library/react";
import { userEvent } from "@testing-library/user-event";
import { HostContext } from "@watchpost/host";
import { Button } from "../src/button.tsx";
import { CopyBlock } from "../src/copy.tsx";
import { Tabs } from "../src/tabs.tsx";

test("a browser that will not copy is reported, and not passed off as success", async () => {
  const toast = jest.fn();
  render(
    <HostContext value={{ toast }}>
      <CopyBlock label="Record" value="v=spf1" />
    </HostContext>,
  );
  await userEvent.click(screen.getByRole("button"));
  await waitFor(() => expect(toast).toHaveBeenCalledWith(expect.objectContaining({ tone: "error" })));
});

test("a busy button keeps the focus, and neither clicks nor submits", async () => {
  const acted = jest.fn();
  render(
    <form onSubmit={acted}>
      <Button type="submit" busy onClick={acted} />
    </form>,
  );
  await userEvent.click(screen.getByRole("button"));
  expect(screen.getByRole("button")).toHaveFocus();
  expect(acted).not.toHaveBeenCalled();
});

test("tabs follow the arrow keys, and wrap", async () => {
  render(
    <Tabs
      label="Kinds"
      tabs={["One", "Two", "Three"].map((label) => ({ label, icon: "globe", panel: `Panel ${label}` }))}
    />,
  );
  await userEvent.keyboard("{Tab}{ArrowLeft}");
  expect(screen.getByRole("tab", { name: "Three" })).toHaveFocus();
  expect(screen.getByRole("tabpanel")).toHaveTextContent("Panel Three");
});
