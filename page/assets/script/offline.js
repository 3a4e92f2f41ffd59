// Puts a stand-in in the place of what cannot play offline, and loads it again with the network.

// Media are looked after in posts, and wherever else the page asks for it, as around an enclosure.
const mediaScope = ":is(.feedhtml, [data-feedhtml-media])";

// The frames that were last seen, or last loaded, with a network. Any of them may be playing.
const onlineFrames = new WeakSet();
const hasFailed = (media) => Boolean(media.error) || media.networkState === media.NETWORK_NO_SOURCE;

function isUsableOffline(player) {
  // A frame's document can be read only while it is the empty one that it starts with.
  if (player instanceof HTMLIFrameElement) return onlineFrames.has(player) && !player.contentDocument;
  return !hasFailed(player) && (!player.paused || player.played.length > 0);
}

// refetch asks again for what the attributes of an element name: a browser never does.
function refetch(element, ...names) {
  for (const { name, value } of [...element.attributes].filter(({ name }) => names.includes(name))) {
    element.removeAttribute(name);
    element.setAttribute(name, value);
  }
}

function revive(player) {
  if (player instanceof HTMLIFrameElement) {
    const box = player.closest(".feedhtml-embed");
    return box ? unbox(box) : swap(player, player.cloneNode());
  }
  refetch(player, "poster");
  for (const failed of all("track", player).filter((track) => track.readyState === track.ERROR)) {
    const fresh = failed.cloneNode(), { mode } = failed.track;
    failed.replaceWith(fresh);
    fresh.track.mode = mode;
  }
  if (!hasFailed(player)) return;
  const { currentTime } = player;
  player.load();
  player.currentTime = currentTime;
}

function removeStandIn(player) {
  if (player.previousSibling?.className === "feedhtml-offline") player.previousSibling.remove();
}

function syncOffline(player) {
  if (navigator.onLine) onlineFrames.add(player);
  const isGone = !navigator.onLine && !player.hidden && !isUsableOffline(player);
  if (isGone === player.classList.contains("feedhtml-unavailable")) return;
  player.classList.toggle("feedhtml-unavailable", isGone);
  if (isGone) {
    player.pause?.();
    player.before(make("span", { className: "feedhtml-offline", textContent: label("offline") }));
  } else {
    removeStandIn(player);
    if (navigator.onLine && player.isConnected) revive(player);
  }
}
