// Uses the types that openapi-typescript generates, through openapi-fetch.

import createClient from "openapi-fetch";

import type { paths } from "./generated/api.js";

function expect(found: unknown, expected: unknown): void {
  if (JSON.stringify(found) !== JSON.stringify(expected)) throw new Error(`${JSON.stringify(found)} is not ${expected}`);
}

export async function check(baseUrl: string): Promise<void> {
  const client = createClient<paths>({ baseUrl });
  const { data, error } = await client.POST("/step", { body: { rows: ["...", "OOO", "..."] } });
  if (error) throw new Error(error.detail);
  expect(data.boards[0].rows, [".O.", ".O.", ".O."]);

  const headers = { Accept: "text/plain" };
  const file = await client.POST("/step", { body: { pattern: "block" }, headers, parseAs: "text" });
  expect(file.data?.endsWith("2o$2o!\n"), true);

  const created = await client.POST("/sessions", { body: { pattern: "glider", paused: true } });
  const params = { path: { id: created.data?.id ?? "" } };
  expect((await client.POST("/sessions/{id}/step", { params })).data?.generation, 1);
  expect((await client.GET("/sessions/{id}/board.png", { params, parseAs: "blob" })).data?.type, "image/png");
  await client.DELETE("/sessions/{id}", { params });
  expect((await client.GET("/sessions/{id}", { params })).error?.code, "not_found");
  console.log("The TypeScript client works.");
}
