// What the tests of the Debug workspace share.
export const graph = (page) => page.getByRole("tree", { name: "Graph of the brain" });
export const node = (page, name) => graph(page).getByRole("treeitem", { name }).first();
export const laidOut = (page) =>
  page.locator(".graph-stage[aria-busy=false] .graph-box").first().waitFor();
export const reasons = (page) => page.getByRole("list", { name: "Reasons" });
export const showPanel = (page, name) => page.getByRole("tab", { name }).click();
export const panelText = (page, text) =>
  page.getByRole("tabpanel").getByText(text).first().waitFor();
