// A link's payload is JSON in URL-safe Base64. One that was cut short is no longer JSON, so it cannot pass for another.

import { Link } from "./schemas";
import { seal, unseal } from "./seal";

const LONGEST = 32_000;
const TOO_LONG = "A link holds at most 32,000 characters, which is about 24 kB of rules and strategies.";

export function writeLink(content: Link): { payload: string } | { error: string } {
  const bytes = new TextEncoder().encode(seal(content));
  if ((bytes.length * 4) / 3 > LONGEST) return { error: `${TOO_LONG} Share the files instead.` };
  const base64 = btoa(String.fromCharCode(...bytes));
  return { payload: base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "") };
}

export function readLink(payload: string): { content: Link } | { error: string } {
  if (payload.length > LONGEST) return { error: `It is too long. ${TOO_LONG}` };
  const opened = unseal(Link, decoded(payload));
  if ("content" in opened) return opened;
  return opened.flaw === "newer"
    ? { error: "It was made by a newer version of this page. Close the page everywhere, and open it again online." }
    : { error: "It is damaged, or was cut short. Ask for it again, and copy all of it." };
}

/** Short, and the same only for the same link (FNV-1a). */
export function fingerprint(payload: string): string {
  let hash = 0xcbf29ce484222325n;
  for (const letter of payload) hash = BigInt.asUintN(64, (hash ^ BigInt(letter.charCodeAt(0))) * 0x100000001b3n);
  return hash.toString(36);
}

function decoded(payload: string): string {
  try {
    const bytes = atob(payload.replaceAll("-", "+").replaceAll("_", "/"));
    return new TextDecoder("utf-8", { fatal: true }).decode(Uint8Array.from(bytes, (byte) => byte.charCodeAt(0)));
  } catch {
    return "";
  }
}
