// A frontend's whole client, from the generated types: one chat and one approval.
import createClient from "openapi-fetch";
import type { paths } from "./api.js";

export async function studyOutage(baseUrl: string, bearer: string, message: string) {
  const api = createClient<paths>({ baseUrl, headers: { authorization: `Bearer ${bearer}` } });

  const asked = await api.POST("/api/v1/chat/", { body: { message } });
  if (asked.error) throw new Error(asked.error.detail);
  const { approval } = asked.data;
  if (!approval?.token) return asked.data;

  // A real frontend shows `approval.description`, and waits for the operator here.
  const approved = await api.POST("/api/v1/approve/", {
    body: { session_id: approval.session_id, token: approval.token },
    params: { header: { "Idempotency-Key": crypto.randomUUID() } },
  });
  if (approved.error) throw new Error(approved.error.detail);
  return approved.data;
}
