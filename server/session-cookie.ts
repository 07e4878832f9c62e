import { type RequestHeaders, SESSION_COOKIE } from "./access";

const THIRTY_DAYS_S = 30 * 86_400;

/** With no token, a cookie that removes the stored one. */
export function sessionCookie(token: string | null, headers: RequestHeaders): Record<string, string> {
  const secure = headers.get("origin")?.startsWith("https:") ? "; Secure" : "";
  return {
    "set-cookie": `${SESSION_COOKIE}=${token ?? ""}; Path=/; HttpOnly; SameSite=Lax; Max-Age=${token ? THIRTY_DAYS_S : 0}${secure}`,
  };
}
