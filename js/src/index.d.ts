/** What relative URLs are resolved against. With neither, they are disallowed. */
export interface Base {
  /** The item's link. If it is relative, it is resolved against `feedURL`. */
  link?: string;
  /** Where the feed came from. */
  feedURL?: string;
}

/** A host of your choice whose iframes are kept. Never name one that shares an origin with your page. */
export interface Player {
  /** The host with its subdomains, and perhaps a port: "tube.example.org". */
  host: string;
  /** What the path must begin with: "/videos/embed/". */
  path?: string;
  /** The id in {@link Result.services}. The default is the host. */
  service?: string;
  /** The name in a placeholder. The default is the host. */
  name?: string;
  /** The usual height in pixels, for a player that is not a video. */
  height?: number;
}

/** The words of the placeholders that `hold` asks for. */
export interface Labels {
  /** "External content from {service}" */
  notice?: string;
  /** "Show and allow" */
  allow?: string;
  /** "Open on {service}" */
  open?: string;
}

/** The fields of Go's Policy. With none, the result is the RFC's subset. No option can let a feed's script through. */
export interface SanitizeOptions extends Base {
  /** Starts from the policy that most readers want. Any other option that is given overrules it. */
  extended?: boolean;

  /** Keeps abbr, dfn, ruby, rt, rp, wbr and bdi. */
  textElements?: boolean;
  /** Keeps language-* classes on code and pre. */
  codeLanguages?: boolean;
  /** Keeps formulas. */
  mathML?: boolean;
  /** Makes a link to an id in the same post jump there. */
  footnotes?: boolean;
  /** Keeps the players of services beyond the RFC's. */
  morePlayers?: boolean;
  /** Turns an inline SVG illustration into an img. */
  svgImages?: boolean;
  /** Turns a visible iframe that is not a player into a link. */
  frameLinks?: boolean;
  /** Shows the alt of an image that is refused. */
  altText?: boolean;
  /** Takes a missing source from data-src and similar attributes. */
  lazyImages?: boolean;
  /** Removes what the author hid by means that Feed HTML lacks. */
  dropHidden?: boolean;
  /** Turns the CSS property direction into dir. */
  cssDirection?: boolean;
  /** Turns checkboxes into ☑ and ☐. */
  taskBoxes?: boolean;
  /** Removes images of 1×1 or less. */
  dropPixels?: boolean;
  /** Removes utm_*, fbclid and similar parameters from links. */
  dropTracking?: boolean;
  /** Drops or completes colours that a light or a dark theme would make unreadable. */
  readableColors?: boolean;
  /** Makes every repair that no other option covers. */
  repairs?: boolean;
  /** Gives an empty link its host as a label. */
  labelEmptyLinks?: boolean;
  /** Truncates the result to this many bytes of UTF-8, end tags included. */
  maxBytes?: number;

  /** Gives images loading="lazy". */
  deferImages?: boolean;
  /** Sends no referrer for images, or to players that work without one. */
  noReferrer?: boolean;
  /** Gives links no target. */
  sameTab?: boolean;
  /** Turns every embed into a link to its public page. */
  embedLinks?: boolean;
  /** Writes no style attribute. */
  noStyles?: boolean;
  /** Goes before every id. The default is "uc-". A page of many posts needs one for each. */
  idPrefix?: string;
  /** The feed extensions that you support, whose fallbacks are removed. */
  extensions?: readonly string[];
  /** The host name of your page, which Twitch's player must be told. */
  readerHost?: string;
  /** Holds every embed behind a placeholder that loads nothing and links to the content. Never store such a result. */
  hold?: boolean;
  labels?: Labels;

  /** Keeps URLs on localhost and private networks. */
  allowPrivateHosts?: boolean;
  /** More hosts whose iframes are kept. */
  players?: readonly Player[];
  /** More schemes for links, such as "magnet". Those that run script or read local data are an error. */
  linkSchemes?: readonly string[];
}

export interface FixOptions extends Base {
  /** The text of the site's stylesheets, in the page's order. What Feed HTML allows moves into style attributes. */
  css?: string | readonly string[];
  /** The ids of rules whose findings are left as they are. */
  ignore?: readonly string[];
}

export interface Result {
  /** The sanitized body. Put it in an element that may hold paragraphs, such as a div. */
  html: string;
  /** The ids of the services whose embeds are in `html`, such as "youtube". */
  services: string[];
  /** Whether `maxBytes` cut the body short. */
  truncated: boolean;
  /** The URL of the lead image, or "". It is not escaped for HTML. */
  image: string;
}

/** Something in a body that readers will drop or change, or that the RFC advises against. Its texts are plain text. */
export interface Finding {
  /** A stable id, such as "img-alt". */
  rule: string;
  severity: "note" | "warning" | "error";
  /** What readers will do. */
  message: string;
  /** What the author can do. */
  fix: string;
  /** Whether {@link fix} can do that. */
  fixable: boolean;
  /** The source, shortened if it is long. */
  snippet: string;
  /** Indexes into the body, so that `body.slice(offset, end)` is the whole source. */
  offset: number;
  end: number;
  /** Lines and columns count from 1, and columns count code points. */
  line: number;
  column: number;
  endLine: number;
  endColumn: number;
}

/**
 * Turns the untrusted HTML of a feed item into HTML that is safe to show.
 * @throws {Error} if an option is wrong, or the body or the result is over 16 MiB.
 */
export function sanitize(body: string, options?: SanitizeOptions): Result;

/**
 * Reports what readers would drop or change in a body, in the order of the source.
 * @throws {Error} if an option is wrong, or the body is over 16 MiB.
 */
export function check(body: string, options?: Base): Finding[];

/**
 * Returns a body of your own with the edits that {@link check} suggests. It is no sanitizer.
 * @throws {Error} if an option or a stylesheet is wrong, or the body is too large.
 */
export function fix(body: string, options?: FixOptions): string;
