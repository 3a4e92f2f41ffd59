// Releases and holds iframes.

function frameURL(id, written) {
  let url;
  try {
    url = new URL(written);
  } catch {
    return null;
  }
  const { FrameHosts, HostParam } = services[id];
  const fits = (host) => [url.host, url.hostname].some((own) => (host[0] === "*" ? own.endsWith(host.slice(1)) : own === host));
  if (url.protocol !== "https:" || !FrameHosts.some(fits)) return null;
  if (HostParam && !url.searchParams.getAll(HostParam).includes(location.hostname)) url.searchParams.set(HostParam, location.hostname);
  return url.href;
}

// Policy.NoStyles leaves only the attributes. A script may set styles under any policy.
function size(frame, box = frame) {
  const [width, height] = [frame.getAttribute("width"), frame.getAttribute("height")];
  if (box.hasAttribute("style") || !height) return;
  Object.assign(box.style, { width: "100%" }, width ? { height: "auto", aspectRatio: `${width} / ${height}` } : { height: `${height}px` });
}

// A held player is only a template. Its frame exists while the service is allowed, and is made here,
// since Back and Forward restore the frames of a page's markup but not those that a script has added.
function syncHeldFrame(box) {
  const id = serviceOf(box), notice = box.querySelector(".feedhtml-notice");
  const original = box.querySelector("template")?.content.querySelector("iframe");
  if (!services[id] || !original || !notice) return;
  size(original, box);
  const url = allowed.has(id) && frameURL(id, original.dataset.feedhtmlFrame);
  let frame = box.querySelector("iframe");
  if (url) {
    frame ??= Object.assign(document.importNode(original), { hidden: false, title: original.title || services[id].Name });
    if (!frame.src && navigator.onLine) frame.src = url;
    if (!frame.isConnected) box.append(frame);
  } else if (frame) {
    if (frame === document.activeElement) focus(box);
    removeStandIn(frame);
    frame.remove();
  }
  notice.hidden = Boolean(url);
}

function syncOpenFrame(frame) {
  size(frame);
  for (const id of frame.hasAttribute("src") ? Object.keys(services) : []) {
    const url = services[id].HostParam && frameURL(id, frame.src);
    if (url && url !== frame.src) frame.src = url;
  }
}
