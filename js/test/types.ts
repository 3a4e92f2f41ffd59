// tsc checks this file, and fails if a line that expects an error has none.

import { check, fix, sanitize, type Finding } from "feedhtml";

const link = "https://example.com/";
const { html, services, image } = sanitize("<p>", { link, extended: true, players: [{ host: "tube.example.org" }] });
export const texts: string[] = [html, image, ...services, fix(html, { link, css: "p {}", ignore: ["h1"] })];
export const errors: Finding[] = check(html, { link }).filter(({ severity }) => severity === "error");

// @ts-expect-error: the name is feedURL
sanitize("", { feedUrl: link });
// @ts-expect-error: check has no policy
check("", { extended: true });
// @ts-expect-error: a player needs a host
sanitize("", { players: [{ path: "/" }] });
