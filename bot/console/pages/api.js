import { language, t } from "./words.js";

/** A GET, or with a body a POST. It throws an error whose message is for the reader. */
export async function api(path, { body, signal } = {}) {
  const sent = body instanceof Blob ? body : JSON.stringify(body);
  let response, value;
  try {
    const headers = { "Accept-Language": language };
    response = await fetch(`/api/${path}`, { method: sent ? "POST" : "GET", headers, body: sent, signal });
    value = await response.json();
  } catch {
    throw new Error(response ? t("error_status", { status: response.status }) : t("error_offline"));
  }
  if (response.ok) return value;
  if (value.error === "no_login") location.replace(`/login${location.hash}`);
  throw Object.assign(new Error(`${t(`error_${value.error}`)} ${value.detail}`.trim()), { status: response.status });
}

/** So long, and then until the tab is in view: a browser has only a few connections for all of its tabs. */
export async function pause(seconds) {
  await new Promise((resolve) => setTimeout(resolve, 1000 * seconds));
  while (document.hidden) {
    await new Promise((resolve) => document.addEventListener("visibilitychange", resolve, { once: true }));
  }
}
