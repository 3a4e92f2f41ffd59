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

function syncHeldFrame(box) {
  const id = serviceOf(box), frame = box.querySelector("iframe"), notice = box.querySelector(".feedhtml-notice");
  if (!services[id] || !frame || !notice) return;
  size(frame, box);
  const url = allowed.has(id) && frameURL(id, frame.dataset.feedhtmlFrame);
  if (url && !frame.hasAttribute("src") && navigator.onLine) {
    frame.title ||= services[id].Name;
    frame.src = url;
  } else if (!url && frame.hasAttribute("src")) {
    frame.removeAttribute("src");
    swap(frame, frame.cloneNode()); // only a new element is sure to unload the old page
  }
  box.querySelector("iframe").hidden = !url;
  notice.hidden = Boolean(url);
}

function syncOpenFrame(frame) {
  size(frame);
  for (const id of frame.hasAttribute("src") ? Object.keys(services) : []) {
    const url = services[id].HostParam && frameURL(id, frame.src);
    if (url && url !== frame.src) frame.src = url;
  }
}
